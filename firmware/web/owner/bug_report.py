"""A report for a bug: one zip, which anyone may read."""

import json
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

from firmware.invocation import SERVICE_STATE_DIR
from firmware.private_file import read_private
from firmware.report.about import about
from firmware.report.recent_log import OWN_LINES, journal_lines
from firmware.report.redaction import REMOVED, Redactor
from firmware.store import SAVING_FAILED
from firmware.tilt import Calibration
from firmware.web.route_context import Site
from firmware.wifi import hotspot
from rules import TiltyardError
from rules.house_rules import STANDARD_HOUSE

MODEL_FILE = Path("/proc/device-tree/model")


def bug_report(site: Site, simulated: bool) -> bytes:
    prop, redactor = site.prop, Redactor(_secrets(site))
    calibration = _calibration(site)
    motion = prop.inputs.recent_motion.trace(calibration or Calibration())
    journal = journal_lines() if site.auth.password.state_dir == SERVICE_STATE_DIR else []
    lines = journal or OWN_LINES.lines()
    texts = redactor.lines(line.text for line in lines)
    facts = about(_model(), prop.settings) | {
        "simulated": simulated,
        "calibration": calibration.to_record() if calibration else "unknown, so the motion is not corrected",
        "health": {
            part: {"problem": redactor.text(health.problem), "cure": redactor.text(health.cure)}
            for part, health in prop.view.health.items()
        },
    }
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as files:
        files.writestr("README.txt", _contents(bool(journal), bool(motion)))
        files.writestr("report.json", json.dumps(facts, indent=2))
        log = "".join(f"{line.heading}{text}\n" for line, text in zip(lines, texts, strict=True))
        files.writestr("log.txt", log.encode(errors="replace"))
        if motion:
            files.writestr("motion.csv", motion)
    return packed.getvalue()


def _contents(has_journal: bool, has_motion: bool) -> str:
    log = "the service's journal, with earlier runs" if has_journal else "this run's warnings and errors only"
    motion = "the tilt sensor's last minute, for `tiltyard replay`"
    return (
        "A report from a Tiltyard box.\n\n"
        "report.json: versions, how the box is built, and each part's health.\n"
        f"log.txt: {log}.\n"
        f"motion.csv: {motion if has_motion else 'left out, as the tilt sensor has given nothing'}.\n\n"
        f"{REMOVED} stands for whatever might have been a password, a key or an answer.\n"
    )


def _calibration(site: Site) -> Calibration | None:
    """A failing disk is a reason for a report, and may never answer, so it is not asked."""
    if site.prop.view.health["store"].problem == SAVING_FAILED:
        return None
    return site.store.load("calibration", Calibration.from_record) or Calibration()


def _model() -> str | None:
    with suppress(OSError):
        return MODEL_FILE.read_text(errors="replace").rstrip("\0\n")
    return None


def _secrets(site: Site) -> Iterator[str]:
    settings, password = site.prop.settings, site.auth.password
    yield password.from_environment
    with suppress(TiltyardError):
        yield from password.read() or ()
    with suppress(TiltyardError):
        yield str(read_private(password.state_dir / hotspot.FILE).get("key", ""))
    if site.auth.locked:
        yield from password.current()
    yield settings.mqtt.username or ""
    yield from (
        each.get_secret_value() for each in (settings.mqtt.password, settings.web.trigger_secret) if each
    )
    for url in (webhook.url.get_secret_value() for webhook in settings.webhooks):
        parts = urlsplit(url)
        yield from (url, parts.hostname or "", parts.password or "", parts.query, parts.path.strip("/"))
    if edgework := settings.puzzle.edgework:
        yield edgework.serial
    for fixed in settings.puzzle.model_dump(mode="json", include={"flashes", "edgework", "castles"}).values():
        yield from fixed if isinstance(fixed, list) else [fixed or ""]
    for game in (settings.game, site.prop.view.game.settings):
        yield game.win_message
        yield from (hint for _, ladder in game.hints for hint in ladder)
        if game.house_rules != STANDARD_HOUSE:
            yield str(game.house_rules)
