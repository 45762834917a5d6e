"""The record of the opening check outlives a release. Never change these fixtures."""

import shutil

import pytest

from firmware.checks.record import FORMAT
from tests.promises.recordings import broken, label, read, recorded
from tests.promises.saves import DATABASE


@pytest.mark.parametrize("recording", recorded("opening-check.json"), ids=label)
def test_a_saved_check_opens(recording, build_box, tmp_path):
    shutil.copy(recording.with_suffix(".db"), tmp_path / DATABASE)
    assert broken(read(recording), build_box().prop.opening_check.status["last"]) == []


def test_every_format_up_to_the_one_written_now_is_recorded():
    folders = {path.parent.name for path in recorded("opening-check.db")}
    assert folders >= {f"opening-check-{number}" for number in range(1, FORMAT + 1)}
