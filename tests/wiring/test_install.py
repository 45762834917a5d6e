import json
import os
import re
import shutil
import stat
import tomllib

import pytest

from firmware.runtime.pi_power import SHUTDOWN_REQUEST
from firmware.settings.model import Settings, load_settings, warnings
from tests.support.fonts import NOTO_PACKAGES
from tests.support.programs import program
from tests.wiring.scratch import MODELS, WIRING

UNITS = "etc/systemd/system"
PROJECT = tomllib.loads((WIRING.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
@pytest.mark.parametrize(
    ("model", "extra", "user", "compiles"),
    [
        ("zero", "pi4", "root", True),
        ("3", "pi4", "root", True),
        ("4", "pi4", "root", True),
        ("5", "pi5", "tiltyard", False),
    ],
)
def test_each_model_gets_its_back_ends_and_privileges(build_pi, release, model, extra, user, compiles):
    pi = build_pi(MODELS[model], release)
    pi.install()
    [apt], [pip] = pi.calls("apt-get install"), pi.calls("python -m pip")
    assert {"python3-venv", "alsa-utils"} <= set(apt.split())
    assert {"fontconfig", "libfribidi0", *NOTO_PACKAGES} <= set(apt.split())
    assert ({"gcc", "libc6-dev", "python3-dev"} <= set(apt.split())) == compiles
    assert pip.endswith(f"--constraint constraints.txt .[{extra}]")
    assert extra in PROJECT["optional-dependencies"]
    privileges = (pi.root / UNITS / "tiltyard.service.d/10-privileges.conf").read_text().splitlines()
    assert f"User={user}" in privileges
    assert f"CapabilityBoundingSet={'CAP_SYS_RAWIO' if user == 'root' else ''}" in privileges
    assert bool(pi.calls("useradd")) == (user != "root")
    assert f"chown -hR {user}: {pi.state}" in pi.calls()
    assert "systemctl enable --quiet tiltyard.service tiltyard-shutdown.path" in pi.calls()
    assert pi.running == pi.current


def test_the_service_can_read_its_program_but_others_cannot_read_its_secrets(pi):
    pi.install()
    home = pi.root / "opt/tiltyard"
    assert [mode(path) for path in (home, home / "current", home / "current/bin", pi.wrapper)] == [0o755] * 4
    assert (mode(pi.settings.parent), mode(pi.settings), mode(pi.state)) == (0o770, 0o644, 0o700)
    assert f"chown root:tiltyard {pi.settings.parent}" in pi.calls()


def test_a_link_in_the_settings_folder_cannot_open_up_another_file(installed):
    private = installed.write("etc/private", "")
    private.chmod(0o600)
    installed.settings.unlink()
    installed.settings.symlink_to(private)
    installed.install()
    assert mode(private) == 0o600


def test_the_service_is_shut_out_of_the_settings_folder_while_root_works_there(installed, monkeypatch):
    spy = installed.write(
        "stand-in/chmod",
        f'#!/bin/sh\n[ "$2" != "{installed.settings}" ] || stat -c %a "${{2%/*}}" >"$0.saw"\n'
        f'exec {shutil.which("chmod")} "$@"\n',
    )
    spy.chmod(0o755)
    monkeypatch.setenv("PATH", str(spy.parent), prepend=os.pathsep)
    installed.settings.chmod(0o600)
    installed.install()
    assert spy.with_suffix(".saw").read_text() == "750\n"
    assert (mode(installed.settings.parent), mode(installed.settings)) == (0o770, 0o644)


@pytest.mark.parametrize(
    ("model", "has_network_manager", "added"),
    [("4", True, {"dnsmasq-base"}), ("5", True, {"dnsmasq-base", "polkitd"}), ("5", False, set())],
)
def test_what_wifi_needs_is_added_only_beside_network_manager(build_pi, model, has_network_manager, added):
    pi = build_pi(MODELS[model])
    if has_network_manager:
        pi.write("usr/sbin/NetworkManager", "")
    pi.install()
    [apt] = pi.calls("apt-get install")
    assert set(apt.split()) & {"dnsmasq-base", "polkitd", "network-manager"} == added


def test_only_a_pi_5_has_the_wifi_rule_and_only_while_it_is_installed(pi):
    rule = pi.root / "etc/polkit-1/rules.d/50-tiltyard.rules"
    pi.install()
    assert mode(rule) == 0o644
    pi.install("--uninstall")
    assert not rule.exists()
    pi.install()
    pi.write("proc/device-tree/model", MODELS["4"])
    pi.install()
    assert not rule.exists()


def test_it_prints_the_consoles_address_and_the_services_password(pi):
    pi.use_the_real_tiltyard()
    pi.write(pi.settings, "[web]\nport = 9090\n")
    said = pi.install().stdout
    assert re.search(r"Console: +http://\S+\.local:9090/console", said)
    assert f"Password:  {json.loads((pi.state / 'password.json').read_text())['password']}\n" in said


def test_it_asks_for_a_restart_until_there_has_been_one(pi):
    assert "sudo reboot" in pi.install().stdout
    assert "sudo reboot" in pi.install().stdout
    (pi.root / "run/tiltyard-reboot-required").unlink()
    assert "sudo reboot" not in pi.install().stdout


def test_the_first_settings_are_the_defaults_and_each_suggestion_works(tmp_path):
    first = WIRING / "system/tiltyard.toml"
    assert load_settings(first).model_dump() == Settings().model_dump()
    text, suggestions = re.subn(r"(?m)^# (\w+ = )", r"\1", first.read_text())
    (tmp_path / "all.toml").write_text(text)
    assert suggestions and not list(warnings(load_settings(tmp_path / "all.toml")))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("proc/device-tree/model", "Orange Pi 5\0", "not a Raspberry Pi"),
        ("proc/device-tree/model", "Raspberry Pi Zero W Rev 1.1\0", "Zero W Rev 1.1. Tiltyard needs"),
        ("etc/os-release", "VERSION_CODENAME=bullseye\n", "release is bullseye"),
        ("stand-in/architecture", "armhf", "32-bit"),
        ("etc/group", "root:x:0:\n", "not Raspberry Pi OS"),
        ("stand-in/uid", "1000", "Run: sudo"),
        ("boot/firmware/config.txt", "# Tiltyard: begin\nmine=1\n", "only one of the lines"),
    ],
)
def test_another_system_is_refused_with_the_cause_and_left_alone(pi, name, text, cause):
    pi.write(name, text)
    before = pi.files()
    assert cause in pi.install(status=2).stderr
    assert pi.files() == before
    assert not pi.calls("apt-get")


@pytest.mark.parametrize(
    ("missing", "cause"),
    [
        ("proc/device-tree/model", "not a Raspberry Pi"),
        ("boot/firmware/config.txt", "boot partition"),
        ("usr/bin/systemctl", "stand-in system commands"),
    ],
)
def test_a_missing_file_is_explained(pi, missing, cause):
    (pi.root / missing).unlink()
    assert cause in pi.install(status=2).stderr


@pytest.mark.parametrize(("option", "cause"), [("--force", "no option --force"), ("--purge", "--uninstall")])
def test_a_wrong_option_is_refused(pi, option, cause):
    assert cause in pi.install(option, status=2).stderr


@pytest.mark.parametrize("options", [(), ("--uninstall", "--purge")])
@pytest.mark.parametrize("box", ["pi", "installed"])
def test_a_dry_run_needs_no_root_and_changes_nothing(request, box, options):
    pi = request.getfixturevalue(box)
    pi.note(uid=1000)
    before = pi.files(), sorted(pi.root.rglob("*"))
    assert "would run: " in pi.install("--dry-run", *options).stdout
    assert (pi.files(), sorted(pi.root.rglob("*"))) == before
    assert all(call.startswith(("dpkg --", "systemctl is-active")) for call in pi.calls())


def test_without_sudo_the_command_asks_for_it_only_where_it_is_needed(installed):
    installed.note(uid=1000, calls="")
    assert (
        "Run: sudo tiltyard doctor --only imu"
        in installed.run(installed.wrapper, "doctor", "--only", "imu").stderr
    )
    installed.run(installed.wrapper, "solve", "two words")
    assert installed.calls("tiltyard") == ["tiltyard solve two words"]


def test_the_path_unit_watches_for_the_file_that_the_console_makes():
    service, watch = (
        (WIRING / "system" / name).read_text() for name in ("tiltyard.service", "tiltyard-shutdown.path")
    )
    [folder] = re.findall(r"(?m)^RuntimeDirectory=(.+)", service)
    assert f"PathExists=/run/{folder}/{SHUTDOWN_REQUEST}\n" in watch


def test_shellcheck_finds_nothing(pi):
    scripts = [WIRING / "install.sh", WIRING / "system/tiltyard.sh"]
    result = pi.run(program("shellcheck"), "--external-sources", "--check-sourced", *scripts)
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize("model", ["4", "5"])
def test_systemd_accepts_the_units(build_pi, model):
    pi = build_pi(MODELS[model])
    pi.install()
    pi.write("usr/bin/rm", "").chmod(0o755)
    pi.write("usr/lib/systemd/system/sysinit.target", "[Unit]\n")
    units = [path.name for path in (pi.root / UNITS).iterdir() if path.is_file()]
    verify = (program("systemd-analyze"), "verify", f"--root={pi.root}", "--man=no", *units)
    result = pi.run(*verify)
    assert (len(units), result.returncode, result.stderr) == (3, 0, "")
    pi.write(f"{UNITS}/tiltyard.service.d/typo.conf", "[Service]\nWatchdog=15\n")
    assert "Watchdog" in pi.run(*verify).stderr
