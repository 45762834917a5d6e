"""The test's end of a process that poses as a Pi."""

import json
import os
import re
import subprocess
import sys
import time
from http.client import HTTPConnection
from multiprocessing import Pipe
from pathlib import Path

import pytest

from tests.pi.root import Root

PROJECT = Path(__file__).parents[2]
PATIENCE_SECONDS = 180


def on(*models):
    return pytest.mark.parametrize("pi", models, indirect=True)


class Pi:
    """Change `root` and `environment`, then `start` a command, or `run` the prop."""

    def __init__(self, folder, model):
        self.folder = folder
        self.root = Root(folder / "root").install(model)
        self.state_dir = folder / "state"
        self.process = None
        self.cwd = folder
        foreign = ("TILTYARD_", "BLINKA_", "GPIOZERO_", "NOTIFY_", "RUNTIME_")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
        self.environment |= {
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.root / 'run/no-bus'}",  # Not our own Wi-Fi.
            "PATH": f"{self.root / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(PROJECT),
            "SDL_AUDIODRIVER": "dummy",
            "TILTYARD_CONFIG": str(folder / "settings.toml"),
            "TILTYARD_STATE_DIR": str(self.state_dir),
        }

    def start(self, *arguments, settings="", stdin=subprocess.PIPE, **build):
        """`build` is for `pose`: how the box is built, and what is wrong with it."""
        (self.folder / "settings.toml").write_text(settings)
        self._pipe, far_end = Pipe()
        command = [sys.executable, "-m", "tests.pi.pose", self.root.path, str(far_end.fileno())]
        with far_end, (self.folder / "out").open("w") as out, (self.folder / "err").open("w") as err:
            self.process = subprocess.Popen(
                [*command, json.dumps(build), *arguments],
                stdin=stdin,
                stdout=out,
                stderr=err,
                cwd=self.cwd,
                env=self.environment,
                pass_fds=[far_end.fileno()],
            )

    def run(self, settings="", **build):
        self.start("run", "--host", "127.0.0.1", "--port", "0", "--seed", "1", settings=settings, **build)
        self.port = int(self.until(lambda: re.search(r"ready at \S+:(\d+)/", self.out), "the greeting")[1])

    def doctor(self, *arguments, typed="", **build):
        self.start("doctor", *arguments, **build)
        self.process.communicate(typed.encode(), timeout=PATIENCE_SECONDS)
        return self.process.returncode

    def ended(self):
        return self.process.wait(PATIENCE_SECONDS)

    def close(self):
        if self.process:
            self.process.kill()
            with self.process, self._pipe:
                assert "Traceback" not in self.err, self.err

    @property
    def out(self):
        return (self.folder / "out").read_text()

    @property
    def err(self):
        return (self.folder / "err").read_text()

    @property
    def lock_levels(self):
        """Each level that the lock's pin has been driven to, such as "010"."""
        levels = self.root / "run/lock-levels"
        return re.sub(r"(.)\1+", r"\1", levels.read_text()) if levels.exists() else ""

    # Waiting

    def until(self, check, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := check()):
            assert self.process.poll() is None, f"it ended before {what}:\n{self.out}{self.err}"
            assert time.monotonic() < deadline, f"{what} never came:\n{self.out}{self.err}"
            time.sleep(0.02)
        return result

    def wait(self, seconds):
        """On the game's own clock."""
        end = self.inside("now") + seconds
        self.until(lambda: self.inside("now") >= end, "that time")

    # The box, and the operator's view of it

    def inside(self, path, *arguments):
        self._pipe.send((path, arguments))
        assert self._pipe.poll(PATIENCE_SECONDS), self.err
        return self._pipe.recv()

    def tap(self, button):
        self.inside("bench.press", button)
        self.inside("bench.release", button)

    def request(self, method, path, body=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body and json.dumps(body))
            reply = connection.getresponse()
            return reply.status, reply.read()
        finally:
            connection.close()

    @property
    def state(self):
        return json.loads(self.request("GET", "/api/state")[1])

    @property
    def troubles(self):
        return {part: health for part, health in self.state["health"].items() if health != "ok"}

    @property
    def lit(self):
        return any(self.inside("bench.pixels.monitor"))

    @property
    def painted(self):
        """Whether there is a picture, right down to the last strip."""
        picture = self.inside("bench.panel.image")
        return bool(picture.crop((0, 216, 320, 240)).getbbox()) and picture.getcolors(16) is None
