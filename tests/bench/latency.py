"""From a button to the lights and the screen, and the flashes' rhythm: python -m tests.bench.latency [GAMES]

The whole program runs in real time, with SPI and I2C at their real speeds, and is timed at the fake wires.
"""

import asyncio
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import ExitStack
from math import inf
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np

from firmware.game.commands import Reset, Solve
from firmware.puzzles.pointmore.screen import LEAD_IN_SECONDS
from firmware.runtime import app
from firmware.runtime.hardware import open_wires
from firmware.runtime.inputs import RESTING_SAMPLE_SECONDS
from firmware.runtime.launch import Launch
from firmware.runtime.prop import POLL_SECONDS
from firmware.settings.model import Settings
from firmware.store import Store
from rules.pointmore import GAP_SECONDS
from tests.bench.floor import bare_loop
from tests.support.broker import reserved_port
from tests.support.puzzles import asked

FRAME_BYTES = 320 * 240 * 2
SLOW_DISK_SECONDS = 0.5
LIGHTS, AT_REST = "Button to the pixel wire (in play), ms", "Button to the pixel wire (start), ms"
ALONE, LOADED = "Alone", "With 20 phones, a console, no broker and a slow disk"
HUNG = "Alone, with the sensor's bus hung"


def delay(since, moments):
    """In ms. What never came is a miss, and counts as slower than any other."""
    return 1000 * (min(moments, default=inf) - since)


def summary(values):
    median, p99, most = np.percentile(values, [50, 99, 100], method="higher")
    return (
        f"median {median:.1f}, p99 {p99:.1f}, most {most:.1f} (of {len(values)}, {values.count(inf)} missed)"
    )


class Probe:
    """Notes when the wires change, and what the prop was showing then."""

    def __init__(self, bench, prop):
        self.bench, self.prop = bench, prop
        self.figures = defaultdict(list)
        self.hinge_changes, self.paints = [], []
        self._hinges, self._lit, self._scene = None, False, prop.outputs.painted
        self._transfers = []
        self._paint, prop.outputs.worker.job = prop.outputs.worker.job, self._paint_and_note
        bench.pixels.observers.append(self._note_pixels)
        bench.panel.observers.append(lambda transfer: self._transfers.append((time.monotonic(), transfer)))

    def _note_pixels(self):
        # The lights follow the game itself, which is ahead of `prop.view` until it is saved.
        now, pixels, game = time.monotonic(), self.bench.pixels, self.prop._game
        if pixels.hinges != self._hinges:
            self._hinges = pixels.hinges
            self.hinge_changes += [now] if game.in_play else []  # The idle comet answers no button.
        into_flashes = game.clock.played_at(now) - LEAD_IN_SECONDS
        if any(pixels.monitor) != self._lit and game.phase == "running" and into_flashes > -0.1:
            # Every edge falls on a multiple of the gap.
            error = abs((into_flashes + GAP_SECONDS / 2) % GAP_SECONDS - GAP_SECONDS / 2)
            self.figures["Error of a flash's start and end, ms"].append(1000 * error)
        self._lit = any(pixels.monitor)

    def _paint_and_note(self):
        self._transfers = []
        self._paint()
        before, self._scene = self._scene, self.prop.outputs.painted
        changes = [(at, transfer.size) for at, transfer in self._transfers if transfer.changed]
        if not (before and changes):
            return
        if before.body != self._scene.body:
            self.paints.append(changes[-1][0])
        elif _only_the_clock_moved(before, self._scene):
            share = sum(size for _, size in changes) / FRAME_BYTES
            self.figures["SPI bytes for a clock tick, % of a frame"].append(100 * share)

    def press(self, button, screen, lights=None, rest=0.3):
        self.hinge_changes, self.paints = [], []
        closed = time.monotonic()
        self.bench.press(button)
        time.sleep(0.15)
        self.bench.release(button)
        time.sleep(rest)
        if lights:
            self.figures[lights].append(delay(closed, self.hinge_changes))
        if screen:
            for presses in (screen, "all"):
                self.figures[f"Button to the screen ({presses}), ms"].append(delay(closed, self.paints))

    def solve(self):
        asked = time.monotonic()
        self.prop.submit(Solve())
        while self.bench.lock_energized and time.monotonic() - asked < 1:
            time.sleep(0.001)
        opened = [] if self.bench.lock_energized else [time.monotonic()]
        self.figures["Solve to the lock, ms"].append(delay(asked, opened))


def _only_the_clock_moved(before, after):
    same = (before.footer, before.marble) == (after.footer, after.marble)
    return same and before.header and before.header.flash == after.header.flash


def play(probe, games):
    chance = Random(1)
    for _ in range(games):
        probe.prop.submit(Reset()).result()
        time.sleep(chance.uniform(0.2, 0.3))
        probe.press("select", "start", lights=AT_REST, rest=chance.uniform(0.1, 0.3))
        probe.press("right", "arrow", rest=chance.uniform(0.1, 0.3))
        probe.press("select", "listen", lights=LIGHTS, rest=chance.uniform(0.1, 0.3))
        probe.press("select", None, rest=chance.uniform(0.2, 0.3))
        _, second, third = asked(probe.prop.view.game).alliances.actions
        probe.press(second, "right answer", lights=LIGHTS, rest=chance.uniform(0.6, 0.8))
        wrong = "attack" if third == "pass" else "pass"
        probe.press(wrong, "strike", lights=LIGHTS, rest=chance.uniform(0.1, 0.3))
        probe.solve()


def measure(games, scenario):
    with ExitStack() as stack:
        figures, tables = {}, {"lock": {"kind": "maglock"}}
        if scenario == LOADED:
            commit = Store.commit
            stack.enter_context(
                patch.object(Store, "commit", lambda *given: (time.sleep(SLOW_DISK_SECONDS), commit(*given)))
            )
            tables["mqtt"] = {
                "host": "127.0.0.1",
                "port": stack.enter_context(reserved_port()).getsockname()[1],
            }
        bench = open_wires(settings := Settings.model_validate(tables), simulated=True)
        stack.enter_context(patch.object(app, "open_wires", return_value=bench))

        def visit(site):
            try:
                with ExitStack() as visitors:
                    if scenario == LOADED:
                        visitors.callback(_let_the_crowd_in(site).terminate)
                    time.sleep(2)
                    bench.fault("imu_bus_hang", scenario == HUNG)
                    play(probe := Probe(bench, site.prop), games)
                    bench.pixels.observers.clear()
                    figures.update(probe.figures)
            finally:
                signal.raise_signal(signal.SIGTERM)

        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        launch = Launch(settings, True, folder, 1, "127.0.0.1", 0)
        asyncio.run(app.run(launch, lambda site: threading.Thread(target=visit, args=[site]).start()))
    return figures


def measure_floor(presses):
    chance, delays, lit = Random(1), [], []
    with bare_loop(POLL_SECONDS, RESTING_SAMPLE_SECONDS) as bench:
        pixels = bench.pixels
        pixels.observers.append(
            lambda: any(map(any, pixels.hinges.values())) and lit.append(time.monotonic())
        )
        for _ in range(presses):
            time.sleep(chance.uniform(0.06, 0.1))
            lit.clear()
            closed = time.monotonic()
            bench.press("attack")
            time.sleep(0.06)
            bench.release("attack")
            delays.append(delay(closed, lit))
    return delays


def _let_the_crowd_in(site):
    command = [sys.executable, "-m", "tests.bench.crowd", site.address.local_url]
    crowd = subprocess.Popen(command, stdout=subprocess.PIPE)
    assert crowd.stdout.readline()
    return crowd


def main(games=100):
    floor = measure_floor(3 * int(games))
    print(f"The floor\n  {LIGHTS}: {summary(floor)}")
    for scenario in (ALONE, LOADED, HUNG):
        figures = measure(int(games), scenario)
        print(scenario)
        for name, values in sorted(figures.items()):
            print(f"  {name}: {summary(values)}")
        ours, least = (np.percentile(each, 99, method="higher") for each in (figures[LIGHTS], floor))
        print(f"  The pixel wire's p99 is {ours / least:.2f} times the floor's", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
