# shellcheck shell=bash
# The service: its account, settings, state and units.

UNITS=(tiltyard.service tiltyard-shutdown.path)
SETTLING_SECONDS=8
declare -A PLACES=(
    [tiltyard.service]=/etc/systemd/system/tiltyard.service
    [tiltyard-shutdown.path]=/etc/systemd/system/tiltyard-shutdown.path
    [tiltyard-shutdown.service]=/etc/systemd/system/tiltyard-shutdown.service
    [modules-load.conf]=/etc/modules-load.d/tiltyard.conf
    [modprobe.conf]=/etc/modprobe.d/tiltyard.conf
    [pio.rules]=/etc/udev/rules.d/99-tiltyard.rules
)
PRIVILEGES=/etc/systemd/system/tiltyard.service.d/10-privileges.conf
WIFI_RULES=/etc/polkit-1/rules.d/50-tiltyard.rules
service_stopped=false

systemctl() {
    system /usr/bin/systemctl "$@"
}

has_account() {
    grep -q "^$1:" "$root/etc/passwd"
}

prepare_settings() {
    step "Checking the settings"
    has_account "$account" ||
        run system /usr/sbin/useradd --system --user-group --no-create-home \
            --home-dir /var/lib/tiltyard --shell /usr/sbin/nologin "$account"
    # The service may make links in this folder, so it is shut out while root works there.
    [[ ! -d ${settings%/*} ]] || run chmod 750 "${settings%/*}"
    [[ -e $settings ]] || write "$settings" <"$wiring/system/tiltyard.toml"
    # The folder keeps a broker's password private, so the file can be replaced without a thought for its mode.
    [[ -L $settings ]] || run chmod 644 "$settings"
    run chmod 770 "${settings%/*}"
    run system /usr/bin/chown "root:$account" "${settings%/*}"
    # What `check` prints includes a fixed puzzle's answer.
    $dry_run || "$environment/bin/tiltyard" check "$settings" >/dev/null
}

stop_service() {
    systemctl is-active --quiet tiltyard.service || return 0
    step "Stopping the old version"
    service_stopped=true
    run systemctl stop tiltyard.service
}

prepare_state() {
    # A new version may convert the database, which the old one could then not open.
    ! $service_stopped || remember "$state"
    run mkdir -p "$state"
    run chmod 700 "$state"
    run system /usr/bin/chown -hR "$account:" "$state"
}

install_service() {
    step "Installing the service"
    local name script
    for name in "${!PLACES[@]}"; do
        write "$root${PLACES[$name]}" <"$wiring/system/$name"
    done
    write "$root$PRIVILEGES" <"$wiring/system/privileges-$extra.conf"
    # NetworkManager asks nothing of root.
    if [[ $account == root ]]; then
        remove "$root$WIFI_RULES"
    else
        write "$root$WIFI_RULES" <"$wiring/system/wifi.rules"
    fi
    script=$(<"$wiring/system/tiltyard.sh")
    write "$wrapper" 755 <<<"${script//@ROOT@/"$root"}"
}

start_service() {
    step "Starting Tiltyard"
    run systemctl daemon-reload
    run systemctl enable --quiet "${UNITS[@]}"
    if run systemctl restart "${UNITS[@]}" && stays_up; then
        return
    fi
    system /usr/bin/journalctl --unit tiltyard.service --lines 15 --no-pager >&2
    $service_stopped && fail "The new version does not stay running. Its log is above."
    # There is no working version to go back to, and the builder needs `doctor`.
    keep_changes
    remove_old_environments
    fail "Tiltyard is installed, but does not stay running. Its log is above." \
        "Restart the Pi, then run: sudo tiltyard doctor"
}

stays_up() {
    $dry_run && return
    system /usr/bin/sleep "$SETTLING_SECONDS"
    systemctl is-active --quiet tiltyard.service &&
        [[ $(systemctl show --property NRestarts --value tiltyard.service) == 0 ]]
}

say_how_to_reach_it() {
    echo
    echo "Tiltyard is installed, and starts at power-on."
    "$environment/bin/python" -I "$wiring/installer/addresses.py" "$settings" | sed 's/^/  Console:   /'
    echo "  Password:  $("$wrapper" password 2>/dev/null || echo "run sudo tiltyard password")"
    echo "  Settings:  $settings"
    if [[ -e $root/run/tiltyard-reboot-required ]]; then
        echo "Next, restart the Pi to put its new set-up into effect: sudo reboot"
    fi
    echo "To check the box: sudo tiltyard doctor"
}

remove_service() {
    local place
    if [[ -e $root${PLACES[tiltyard.service]} ]]; then
        run systemctl disable --quiet --now "${UNITS[@]}"
    fi
    for place in "${PLACES[@]}" "$PRIVILEGES" "$WIFI_RULES"; do
        remove "$root$place"
    done
    remove "$wrapper"
    [[ ! -d $root${PRIVILEGES%/*} ]] || run rmdir --ignore-fail-on-non-empty "$root${PRIVILEGES%/*}"
    run systemctl daemon-reload
}

remove_settings_and_history() {
    run rm -rf "${settings%/*}" "$state"
    ! has_account tiltyard || run system /usr/sbin/userdel tiltyard
}
