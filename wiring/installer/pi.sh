# shellcheck shell=bash
# Which Pi this is, and the system packages that it needs.

WANTED="64-bit Raspberry Pi OS, Bookworm or Trixie"
REIMAGE="Write $WANTED to the card with Raspberry Pi Imager."

identify_pi() {
    local model="" release bits group
    [[ ! -r $root/proc/device-tree/model ]] || model=$(tr -d '\0' <"$root/proc/device-tree/model")
    # Before the Pi 5, the lights are driven through /dev/mem, by a library that has no wheel.
    case $model in
        "Raspberry Pi "[34]* | "Raspberry Pi Zero 2"*)
            extra=pi4 account=root packages=(gcc libc6-dev python3-dev)
            ;;
        "Raspberry Pi 5"*) extra=pi5 account=tiltyard packages=() ;;
        "Raspberry Pi"*) refuse "This is a $model. Tiltyard needs a Zero 2 W, 3, 4 or 5." ;;
        *) refuse "This is not a Raspberry Pi. For the simulated box, run: python3 start.py" ;;
    esac
    packages+=(python3-venv alsa-utils)
    # So that the screen can draw any name. Pillow joins and orders letters only where it finds FriBiDi.
    packages+=(fontconfig fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core libfribidi0)
    # Not NetworkManager itself: on a system that lacks it, it could take the network from under us.
    if [[ -e $root/usr/sbin/NetworkManager ]]; then
        packages+=(dnsmasq-base)
        [[ $account == root ]] || packages+=(polkitd)
    fi

    release=$(sed -n 's/^VERSION_CODENAME=//p' "$root/etc/os-release")
    [[ $release == bookworm || $release == trixie ]] ||
        refuse "This system's release is ${release:-unknown}. $REIMAGE"
    # Not uname: the 32-bit system runs a 64-bit kernel on a Pi 4 or 5.
    bits=$(system /usr/bin/dpkg --print-architecture)
    [[ $bits == arm64 ]] || refuse "This system is 32-bit ($bits). $REIMAGE"
    for group in gpio i2c spi; do
        grep -q "^$group:" "$root/etc/group" ||
            refuse "This is not Raspberry Pi OS: it has no $group group. $REIMAGE"
    done
    echo "Found a $model, running ${release^}."
}

install_packages() {
    local package missing=()
    for package in "${packages[@]}"; do
        system /usr/bin/dpkg --status "$package" 2>/dev/null | grep "^Status: .* installed$" >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    step "Installing system packages"
    export DEBIAN_FRONTEND=noninteractive
    run system /usr/bin/apt-get update
    run system /usr/bin/apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}
