"""Builds the guest's disk and kernel: a minimal Debian for arm64."""

from tests.machine.host import INSIDE, KEYRING, SUITE, cached, guest_apt, run

ZERO, PI_5 = "Raspberry Pi Zero 2 W Rev 1.0", "Raspberry Pi 5 Model B Rev 1.0"
PACKAGES = (
    "systemd-sysv",
    "udev",
    "dbus",
    "kmod",
    "procps",
    "python3-venv",
    "python3-dev",
    "gcc",
    "libc6-dev",
    "initramfs-tools-core",
    # As in Raspberry Pi OS.
    *("network-manager", "wpasupplicant", "polkitd", "iproute2", "iw", "rfkill"),
    "hostapd",  # The tests' router.
)
# Not the cloud kernel, which has no Wi-Fi.
KERNEL = "linux-image-arm64"
BOARD = ("qemu-system-aarch64", "-machine", "virt", "-cpu", "cortex-a53", "-smp", "2", "-m", "512")

# The journal's folder needs a machine ID that lasts, and mmdebstrap leaves none.
MAKE_DISK = """
mkdir root
tar -xf root.tar -C root
tr -d - </proc/sys/kernel/random/uuid >root/etc/machine-id
mke2fs -q -t ext4 -E lazy_itable_init=0 -d root disk.img 6G
rm -r root root.tar kernel
"""
BOOTSTRAP = (
    *("mmdebstrap", "--arch=arm64", "--variant=minbase", f"--keyring={KEYRING}"),
    f"--include={','.join(PACKAGES)}",
    *(f"--dpkgopt=path-exclude=/usr/share/{unread}/*" for unread in ("doc", "locale", "man")),
    "--customize-hook=copy-in kernel/usr/lib/modules /usr/lib",
    "--customize-hook=copy-in kernel/agent.py kernel/set_up.sh /",
    "--customize-hook=sync-in kernel/boot /boot",
    '--customize-hook=chroot "$1" /set_up.sh',
    "--customize-hook=download /initrd.img initrd.img",
    *(SUITE, "root.tar"),
)
FILES = (INSIDE / "agent.py", INSIDE / "set_up.sh")


def base_image(find_mirror):
    recipe = (KERNEL, BOOTSTRAP, MAKE_DISK, [file.read_text() for file in FILES])
    return cached("debian", recipe, lambda folder: build(folder, find_mirror()))


def build(folder, mirror):
    fetch_kernel(folder, mirror)
    run("cp", *FILES, folder / "kernel")
    run(*BOOTSTRAP, f"deb {mirror} {SUITE} main", cwd=folder)
    # One fakeroot for all of it, so that the disk's files keep their owners.
    run("fakeroot", "sh", "-ec", MAKE_DISK, cwd=folder)


def fetch_kernel(folder, mirror):
    with guest_apt(folder / "apt", mirror) as options:
        package = run("apt-cache", *options, "depends", KERNEL).partition("Depends:")[2].split()[0]
        run("apt-get", *options, "download", package, cwd=folder / "apt")
        run("dpkg-deb", "--extract", *(folder / "apt").glob("*.deb"), folder / "kernel")
    next(folder.glob("kernel/boot/vmlinuz-*")).rename(folder / "vmlinuz")


def qemu_command(image, disk, log, kernel_options=""):
    return [
        *BOARD,
        *("-nodefaults", "-display", "none", "-no-reboot", "-serial", f"file:{log}"),
        *("-kernel", f"{image}/vmlinuz", "-initrd", f"{image}/initrd.img"),
        *("-append", f"root=/dev/nvme0n1 rootwait rw console=ttyAMA0 quiet panic=-1 {kernel_options}"),
        # "unsafe" only spares the host's disk. What the guest has not written out is still lost in a kill.
        *("-drive", f"id=card,if=none,file={disk},format=qcow2,cache=unsafe"),
        *("-device", "nvme,drive=card,serial=card"),
    ]
