"""One emulated computer: switching it on and off, running commands in it, and talking to its Tiltyard."""

import json
import socket
import subprocess
import time
from contextlib import suppress
from http.client import HTTPConnection

import pytest

from tests.machine.host import run
from tests.machine.image import BOARD, ZERO, qemu_command

PATIENCE_SECONDS = 600
INSTALL_SECONDS = 3600
INSTALLER = "/mnt/tiltyard/wiring/install.sh"
SAME_CODE = "diff -r -x __pycache__ /mnt/tiltyard/firmware /opt/tiltyard/current/lib/*/site-packages/firmware"


def eventually(check, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := check()):
        assert time.monotonic() < deadline, f"{what} never happened"
        time.sleep(1)
    return result


class Guest:
    """Its disk, in `folder`, holds only what differs from the disk that it starts from.

    The installer takes it for a Pi by its model's name. Blinka does not, unless it has a `revision_code` too.
    """

    def __init__(self, folder, image, start_from, supplies, revision_code=None, model=ZERO):
        self.disk, self._log = folder / "disk.qcow2", folder / "console.log"
        self._image, self._supplies, self._tree = image, supplies, folder / "board.dtb"
        self._qemu = self._password = None
        kind = "qcow2" if start_from.suffix == ".qcow2" else "raw"
        run("qemu-img", "create", "-f", "qcow2", "-F", kind, "-b", start_from, self.disk)
        run(*BOARD, "-nodefaults", "-display", "none", "-machine", "dumpdtb=board.dtb", cwd=folder)
        run("fdtput", "-t", "s", self._tree, "/", "model", model)
        if revision_code:
            run("fdtput", "-p", "-t", "x", self._tree, "/system", "linux,revision", revision_code)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.is_on:
            self.pull_the_plug()

    @property
    def is_on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def switch_on(self, kernel_options=""):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._agent, theirs = socket.socketpair()
        self._replies = self._agent.makefile("rb")
        command = [
            *qemu_command(self._image, self.disk, self._log, kernel_options),
            *("-dtb", self._tree),
            *("-drive", f"if=virtio,file={self._supplies},format=raw,readonly=on"),
            # "restrict" cuts the guest off from everything but this one port.
            *("-netdev", f"user,id=wire,restrict=on,hostfwd=tcp:127.0.0.1:{self._port}-:8080"),
            *("-device", "virtio-net-pci,netdev=wire,romfile="),
            *("-chardev", f"socket,id=agent,fd={theirs.fileno()}"),
            *("-device", "virtio-serial-pci", "-device", "virtserialport,chardev=agent,name=agent"),
        ]
        with theirs:
            self._qemu = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()])
        assert self._reply(PATIENCE_SECONDS) == "ready"
        self.run("udevadm wait /dev/vda && mount -o ro /dev/vda /mnt")

    def pull_the_plug(self):
        self._qemu.kill()
        self.wait_until_off()

    def switch_off(self):
        self.run("systemd-run --on-active=1 --timer-property=AccuracySec=1 systemctl poweroff")
        self.wait_until_off()

    def wait_until_off(self):
        self._qemu.wait(PATIENCE_SECONDS)
        self._replies.close()
        self._agent.close()

    @property
    def console(self):
        return self._log.read_text(errors="replace")

    def attempt(self, script, seconds=PATIENCE_SECONDS):
        """Runs in bash, as root. Gives the exit status, and what was printed."""
        self._agent.sendall(json.dumps(script).encode() + b"\n")
        status, said = self._reply(seconds)
        return status, said.strip()

    def run(self, script, seconds=PATIENCE_SECONDS):
        status, said = self.attempt(script, seconds)
        assert status == 0, f"{script}\n{said}"
        return said

    def _reply(self, seconds):
        self._agent.settimeout(seconds)
        with suppress(OSError):
            if line := self._replies.readline():
                return json.loads(line)
        self.pull_the_plug()
        pytest.fail(f"The guest stopped, or was silent for {seconds} s:\n{self.console[-3000:]}")

    def install(self, options=""):
        return self.run(f"{INSTALLER} {options}", INSTALL_SECONDS)

    def service(self, name):
        """One of systemd's properties of the service."""
        return self.run(f"systemctl show --value --property {name} tiltyard.service")

    def log(self, options="--boot"):
        return self.run(f"journalctl --unit tiltyard.service --output cat {options}")

    def wait_for_tiltyard(self):
        def serving():
            with suppress(OSError):
                return self.request("GET", "/api/state")[0] in (200, 401)

        eventually(serving, "Tiltyard's answer")
        self._password = self._password or self.run("tiltyard password 2>/dev/null")

    def request(self, method, path, body=None, password=None):
        """As the operator. Gives the status and the body."""
        status, said = self.exchange(method, path, None if body is None else json.dumps(body), password)
        return status, said.decode(errors="replace")

    def exchange(self, method, path, payload=None, password=None):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=60)
        password = password or self._password
        try:
            headers = {"Authorization": f"Bearer {password}"} if password else {}
            connection.request(method, path, payload, headers)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def api(self, path, body=None):
        status, said = self.request("GET" if body is None else "POST", f"/api/{path}", body)
        assert status == 200, said
        return json.loads(said)

    def command(self, name, **details):
        return self.api("command", {"command": name, **details})
