"""Dealing a fixed puzzle for the Settings page."""

from types import SimpleNamespace

from firmware.puzzles.fixed import PuzzleSettings
from firmware.settings.last_good import LastGood
from firmware.settings.live import MOST_DEALS, LiveSettings
from firmware.web.address import Address


def test_a_warning_that_always_holds_is_shown_with_the_last_deal(tmp_path, monkeypatch):
    judged = []

    def always_warn(puzzle, _):
        judged.append(puzzle)
        assert len(judged) < 2 * MOST_DEALS, "it never stops dealing"
        return iter(["Too easy."])

    last_good = LastGood(tmp_path / "room.toml", tmp_path, optional=True, unattended=False)
    box = SimpleNamespace(settings=last_good.settings_to_start_with())
    monkeypatch.setattr(PuzzleSettings, "warnings", always_warn)
    dealt = LiveSettings(last_good, box, Address("127.0.0.1", 8080), "127.0.0.1").deal({})
    assert dealt["puzzle"] == judged[MOST_DEALS - 1].model_dump(mode="json")
    assert "Too easy." in dealt["warnings"]
