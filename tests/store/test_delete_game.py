import pytest

from firmware.store import HistoryEntry, Store, Tally

WON = HistoryEntry("2026-01-02T03:04:05+00:00", "won", 90.0, 1, 2, False, "easy", "alliances", "", "")
LOST = WON._replace(ended="2026-01-02T04:00:00+00:00", result="lost")


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "box.db") as store:
        store.commit({}, [WON, WON._replace(seconds=30), WON._replace(assisted=True), LOST])
        yield store


def test_the_totals_follow_a_deletion_for_good_and_go_on_counting(store):
    assert store.delete_game(2, WON.ended)
    assert store.delete_game(4, LOST.ended)
    store.close()
    assert [number for number, _ in store.history(9)] == [3, 1]
    assert sorted(store.tallies()) == [Tally("won", False, 1, 90), Tally("won", True, 1, 90)]
    assert store.wins_before(9, 9) == [True, True]
    store.commit({}, [WON])
    assert Tally("won", False, 2, 180) in store.tallies()


def test_a_later_game_that_took_the_number_is_not_deleted_in_its_place(store):
    assert store.delete_game(4, LOST.ended)
    later = LOST._replace(ended="2026-01-02T05:00:00+00:00")
    store.commit({}, [later])
    before = sorted(store.tallies())
    assert not store.delete_game(4, LOST.ended)
    assert (store.history(1), sorted(store.tallies())) == ([(4, later)], before)
