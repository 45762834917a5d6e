"""The guest has no network, so a second disk brings it the project, its wheels and a few system packages."""

import hashlib
import shutil
import sys
import tomllib

from packaging.requirements import Requirement

from tests.machine.host import INSIDE, PROJECT, SUITE, cached, guest_apt, run

# What the installer asks apt for, and the image does not have.
FONTS = ("fontconfig", "fonts-noto-cjk", "fonts-noto-color-emoji", "fonts-noto-core", "libfribidi0")
SYSTEM_PACKAGES = ("alsa-utils", "dnsmasq-base", *FONTS)
PYTHON, GLIBC_MINOR = "3.13", 41
MARKERS = {"python_version": PYTHON, "sys_platform": "linux", "platform_machine": "aarch64"}
COMPILED = "rpi-ws281x"


def make_supplies(folder, revision, find_mirror):
    """With no revision, the project is the working tree as it is now."""
    contents, disk = folder / "supplies", folder / "supplies.img"
    copy_project(contents / "tiltyard", revision)
    shutil.copytree(wheels(contents / "tiltyard"), contents / "wheels")
    shutil.copytree(system_packages(find_mirror), contents / "apt")
    shutil.copytree(INSIDE, contents / "inside")
    run("mke2fs", "-q", "-t", "ext4", "-d", contents, disk, "1G")
    shutil.rmtree(contents)
    return disk


def copy_project(folder, revision):
    folder.mkdir(parents=True)
    if revision:
        archive = folder.with_suffix(".tar")
        run("git", "archive", "--output", archive, revision, cwd=PROJECT)
        run("tar", "-xf", archive, "-C", folder)
        archive.unlink()
        return
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=PROJECT).split("\0"):
        if (PROJECT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(PROJECT / name, folder / name)


def wheels(project):
    """From whichever index this computer's pip uses."""
    constraints, needed = project / "constraints.txt", requirements(project)

    def download(folder):
        pip = [sys.executable, "-m", "pip", "download", "--dest", folder, "--constraint", constraints]
        tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, GLIBC_MINOR + 1))]
        guest = [f"--python-version={PYTHON}", *(f"--platform={tag}_aarch64" for tag in tags)]
        run(*pip, *guest, "--only-binary=:all:", *needed)
        run(*pip, "--no-deps", f"--no-binary={COMPILED}", COMPILED)

    return cached("wheels", (PYTHON, needed, constraints.read_text()), download)


def requirements(project):
    """pip would judge their markers by this computer, even when it downloads for another."""
    described = tomllib.loads((project / "pyproject.toml").read_text())
    extras = described["project"]["optional-dependencies"]
    lines = [*described["project"]["dependencies"], *extras["pi"], *extras["pi4"], *extras["pi5"]]
    lines += [*described["build-system"]["requires"], "setuptools", "wheel"]
    return sorted(
        f"{each.name}{each.specifier}"
        for each in map(Requirement, lines)
        if each.name not in ("tiltyard", COMPILED) and (not each.marker or each.marker.evaluate(MARKERS))
    )


def system_packages(find_mirror):
    """A flat repository, for the guest's own apt."""

    def download(folder):
        with guest_apt(folder / "apt", find_mirror()) as options:
            fetch = ["install", "--download-only", "--yes", "--no-install-recommends", *SYSTEM_PACKAGES]
            run("apt-get", *options, *fetch)
            for number, package in enumerate(sorted(folder.glob("apt/archives/*.deb"))):
                package.rename(folder / f"{number}.deb")
        (folder / "Packages").write_text("\n".join(map(_index_entry, folder.glob("*.deb"))))

    return cached("packages", (SUITE, SYSTEM_PACKAGES), download)


def _index_entry(package):
    data = package.read_bytes()
    control = run("dpkg-deb", "--field", package)
    return (
        f"{control}Filename: {package.name}\nSize: {len(data)}\nSHA256: {hashlib.sha256(data).hexdigest()}\n"
    )
