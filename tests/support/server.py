"""The real `tiltyard sim`, in a process of its own on loopback."""

import json
import os
import re
import ssl
import subprocess
import sys
import time
from http.client import HTTPConnection, HTTPSConnection
from itertools import takewhile
from typing import NamedTuple

import pytest

from firmware.languages import MORE_LANGUAGES

PATIENCE_SECONDS = 30


def eventually(check, what="it"):
    """Wait for another process or thread to get there. Returns the check's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := check()):
        assert time.monotonic() < deadline, f"{what} never happened"
        time.sleep(0.01)
    return result


def past_the_warning():
    """A client that takes any certificate."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        return self.body.decode()


class Server:
    """With `https=True`, or however else it is turned on, `https_port` and `https_url` say where it is.

    With None for its settings it is given no file. Unless it `gives_port`, the settings choose one.
    """

    def __init__(
        self, folder, settings="", *, seed=1, password=None, arguments=(), https=False, gives_port=True
    ):
        self._gives_port = gives_port
        self.folder, self.password, self.port = folder, password, 0
        self._https, self.https_port = https, 0
        self.state_dir = folder / "state"
        self.errors = folder / "stderr.txt"
        self.config = self.state_dir / "settings.toml" if settings is None else folder / "settings.toml"
        self._arguments = ["--state-dir", self.state_dir, *arguments]
        if settings is not None:
            self.config.write_text(settings, encoding="utf-8")
            self._arguments += ["--config", self.config]
        self._arguments += [] if seed is None else ["--seed", seed]
        self.start()

    @property
    def arguments(self):
        https = ["--https-port", self.https_port] if self._https else []
        port = ["--port", self.port] if self._gives_port else []
        return ["sim", "--no-browser", *port, *https, *self._arguments]

    def start(self):
        """A restart takes the same ports, so that open pages can find it again."""
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TILTYARD_")}
        if more := os.environ.get(MORE_LANGUAGES):
            environment[MORE_LANGUAGES] = more
        if self.password:
            environment["TILTYARD_PASSWORD"] = self.password
        command = [sys.executable, "-m", "firmware.cli", *self.arguments]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*map(str, command)],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env=environment,
            )
        self.wait_until_ready()

    def wait_until_ready(self):
        """Also after it has restarted by itself."""
        self.greeting = "".join(takewhile(lambda line: "Ctrl+C" not in line, self.process.stdout))
        assert "ready" in self.greeting, self.errors.read_text()
        self.port = int(re.search(r":(\d+)/", self.greeting)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        https = re.search(r"https on port (\d+)", self.greeting)
        self.https_port = https and int(https[1])
        self.https_url = https and f"https://127.0.0.1:{self.https_port}"

    def stop(self):
        if sys.platform == "win32":
            pytest.skip("Windows cannot ask another process to exit cleanly")
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE_SECONDS)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.kill()
        assert "Traceback" not in self.errors.read_text(), self.errors.read_text()

    def request(self, method, path, body=None, headers=None, *, https=False):
        """As the operator, unless `headers` are given."""
        if headers is None:
            headers = {"Authorization": f"Bearer {self.password}"} if self.password else {}
        if https:
            connection = HTTPSConnection(
                "127.0.0.1", self.https_port, timeout=PATIENCE_SECONDS, context=past_the_warning()
            )
        else:
            connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            payload = body if isinstance(body, bytes | None) else json.dumps(body)
            connection.request(method, path, payload, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, headers=None):
        return self.request("GET", path, None, headers)

    def post(self, path, body, headers=None):
        return self.request("POST", path, body, headers)

    def command(self, name, **details):
        reply = self.post("/api/command", {"command": name, **details})
        assert reply.status == 200, reply.text
        return reply.json

    @property
    def state(self):
        return self.get("/api/state").json
