# shellcheck shell=bash
# How every change is made: shown in a dry run, and undone if the installer stops short.

doing="Starting"
remembered=()

refuse() {
    echo "$*" >&2
    exit 2
}

fail() {
    echo "$*" >&2
    exit 1
}

step() {
    doing=$1
    echo "==> $1"
}

# Under --root this is the scratch root's own stand-in, so a test cannot reach the real system.
system() {
    "$root$1" "${@:2}"
}

run() {
    if $dry_run; then
        local words=$*
        echo "    would run: ${words#system }"
    else
        "$@"
    fi
}

remember() {
    $dry_run && return
    if [[ -e $1 || -L $1 ]]; then
        cp -a "$1" "$undo/${#remembered[@]}"
    fi
    remembered+=("$1")
}

# Writes standard input to a file. The rename means that a power cut leaves the old file or the new.
write() {
    local text
    text=$(cat && echo .)
    if cmp -s "$1" <(printf %s "${text%.}"); then
        return
    elif $dry_run; then
        echo "    would write: $1"
        return
    fi
    remember "$1"
    mkdir -p "$(dirname "$1")"
    rm -f "$1.new"
    printf %s "${text%.}" >"$1.new"
    [[ -z ${2:-} ]] || chmod "$2" "$1.new"
    sync "$1.new"
    mv -T "$1.new" "$1"
}

remove() {
    [[ -e $1 ]] || return 0
    remember "$1"
    run rm "$1"
}

# /run is emptied at boot, so a second run still knows whether the Pi has been restarted.
ask_for_restart() {
    write "$root/run/tiltyard-reboot-required" </dev/null
}

begin_changes() {
    $dry_run && return
    mkdir -p "$home"
    exec {lock}<"$home"
    flock --nonblock "$lock" || fail "Another installer is running. Wait for it to finish."
    undo=$(mktemp -d "$home/undo-XXXXXX")
    trap undo_changes EXIT
    trap 'exit 1' INT TERM HUP PIPE
}

keep_changes() {
    trap - EXIT
}

undo_changes() {
    set +e
    trap '' INT TERM HUP PIPE
    local number path whole=true
    ! $service_stopped || systemctl stop tiltyard.service
    for ((number = ${#remembered[@]} - 1; number >= 0; number--)); do
        path=${remembered[number]}
        rm -rf "$path" "$path.new"
        if [[ -e $undo/$number || -L $undo/$number ]]; then
            mv -T "$undo/$number" "$path" || whole=false
        fi
    done
    if $service_stopped; then
        systemctl daemon-reload
        systemctl start tiltyard.service || whole=false
    fi
    if $whole; then
        rm -rf "$undo"
        echo "Failed at '$doing'. Tiltyard is as it was before."
    else
        echo "Failed at '$doing', and not everything could be put back."
    fi >&2
    echo "Mend what is wrong above, and run the installer again." >&2
    exit 1
}
