"""The emulated machine's options, and guests at each stage of their life. See docs/machine.md."""

import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.machine import host
from tests.machine.guest import Guest
from tests.machine.image import PI_5, ZERO, base_image
from tests.machine.supplies import make_supplies

RELEASE = "b23d2f2"
REPORT = pytest.StashKey[list]()


def pytest_addoption(parser):
    parser.addoption("--debian-mirror", metavar="URL", help="In place of the one that apt uses here.")
    parser.addoption("--revision", metavar="COMMIT", help="Install this, in place of the working tree.")


def pytest_terminal_summary(terminalreporter, config):
    if lines := config.stash.get(REPORT, None):
        terminalreporter.section("measured on the emulated machine")
        terminalreporter.write_line("\n".join(lines))


@pytest.fixture(scope="session")
def report(pytestconfig):
    return pytestconfig.stash.setdefault(REPORT, []).append


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    """Makes folders that go at the end, since the disks in them are large."""
    parent = tmp_path_factory.mktemp("machine")

    def make(name):
        return Path(tempfile.mkdtemp(prefix=f"{name}-", dir=parent))

    yield make
    shutil.rmtree(parent)


@pytest.fixture(scope="session")
def find_mirror(pytestconfig):
    host.check_programs()
    return lambda: pytestconfig.getoption("debian_mirror") or host.debian_mirror()


@pytest.fixture(scope="session")
def image(find_mirror):
    return base_image(find_mirror)


@pytest.fixture(scope="session")
def supplies(pytestconfig, scratch, find_mirror):
    return make_supplies(scratch("supplies"), pytestconfig.getoption("revision"), find_mirror)


class Install(NamedTuple):
    disk: Path
    said: str
    service_state: str
    seconds: float


def install_afresh(folder, image, supplies, model=ZERO):
    with Guest(folder, image, image / "disk.img", supplies, model=model) as guest:
        guest.switch_on()
        guest.run("/mnt/inside/imitate_pi.sh")
        began = time.monotonic()
        said = guest.install()
        install = Install(guest.disk, said, guest.service("ActiveState"), time.monotonic() - began)
        guest.switch_off()
    return install


@pytest.fixture(scope="session")
def fresh_install(supplies, image, scratch, report):
    install = install_afresh(scratch("install"), image, supplies)
    report(f"A fresh install: {install.seconds:.0f} s")
    return install


@pytest.fixture(scope="session")
def pi_5_install(supplies, image, scratch):
    return install_afresh(scratch("install"), image, supplies, PI_5)


@pytest.fixture(scope="session")
def released_disk(image, scratch, find_mirror):
    """The release does not change, so its install is cached."""

    def install(folder):
        install_afresh(folder, image, make_supplies(scratch("release"), RELEASE, find_mirror))

    recipe = (RELEASE, image, (host.INSIDE / "imitate_pi.sh").read_text())
    return host.cached("release", recipe, install) / "disk.qcow2"


@pytest.fixture(scope="module")
def boot(supplies, image, scratch):
    """Starts a guest from a copy of a disk, and waits for its service. One runs at a time."""
    with ExitStack() as last:

        def start(disk, service=True, **board):
            last.close()
            guest = last.enter_context(Guest(scratch("guest"), image, disk, supplies, **board))
            if service:
                guest.switch_on()
                guest.wait_for_tiltyard()
            else:
                guest.switch_on("systemd.mask=tiltyard.service")
            return guest

        yield start


@pytest.fixture(scope="module", params=["tiltyard", "root"])
def either_account(request, boot):
    """A Pi 5, whose service has an account of its own, and then a Zero."""
    install, model = ("fresh_install", ZERO) if request.param == "root" else ("pi_5_install", PI_5)
    guest = boot(request.getfixturevalue(install).disk, model=model)
    assert guest.service("User") == request.param
    return guest
