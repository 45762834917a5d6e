"""Parties on the whole prop."""

import shutil

import pytest

from firmware.game.commands import NotNowError
from firmware.party.commands import End, Join, Next, Skip
from firmware.runtime import dealing
from tests.party.table import beginning
from tests.support.puzzles import asked

ROOM = """
[game]
minutes = 45
start = "operator"
starts_disabled = true
auto_reset_minutes = 1
win_message = "4711"
[puzzle]
flashes = "RWYBPR"
"""


def tell(box, command):
    done = box.prop.submit(command)
    box.step()
    done.result(timeout=0)


def deal(box):
    box.prop.dealing.worker.job()
    box.step()


def begin(box, **plan):
    tell(box, beginning(**plan))
    deal(box)


def party(box):
    return box.prop.state.party


def move_on(box, kind=Next):
    tell(box, kind(call=party(box).call))
    deal(box)


def test_two_teams_play_with_their_own_hands(box):
    begin(box, rounds=1, puzzles=["pointmore", "alliances"])
    assert box.prop.view.notice == "\u2068Lions\u2069: \u2068Ana\u2069 holds the box"
    box.press("select")
    for _ in range(3):
        box.answer_wrongly()
        box.skip(4)
    move_on(box)
    box.press("select")
    box.skip(100)
    box.win()
    lions, dragons = party(box).results
    assert (lions.outcome, lions.seconds, lions.strikes) == ("struck_out", 360, 3)
    assert (dragons.outcome, dragons.seconds) == ("won", int(box.state["seconds_played"]))
    assert [entry.team for _, entry in box.store.history(9)] == ["Dragons", "Lions"]


@pytest.mark.parametrize("ending", ["podium", "end"])
def test_the_rooms_settings_stay_out_of_a_party_and_come_back_after_it(build_box, ending):
    box = build_box(ROOM)
    room = box.game
    begin(box, rounds=1)
    assert asked(box.game).flashes != asked(room).flashes
    box.press("select")
    box.win()
    box.skip(120)
    assert (box.state["phase"], box.game.settings.win_message) == ("won", "")
    if ending == "podium":
        move_on(box)
        move_on(box, Skip)
    else:
        tell(box, End())
    assert (box.game.settings, asked(box.game).flashes) == (room.settings, asked(room).flashes)
    assert (box.state["phase"], box.state["enabled"], box.prop.view.notice) == ("ready", False, "")


def test_only_the_host_deals_again(box):
    begin(box)
    box.press("select")
    dealt = box.game.deal
    box.press("reset", hold=2.5)
    with pytest.raises(NotNowError, match="/party/host"):
        box.command("reset")
    assert box.state["phase"] == "running"
    box.command("solve")
    box.press("select", hold=5.5)
    assert (box.game.deal, box.prop.view.select_deals) == (dealt, False)
    assert [(result.outcome, result.assisted) for result in party(box).results] == [("won", True)]
    tell(box, End())
    assert box.prop.view.select_deals


def test_a_game_that_a_party_interrupts_goes_into_the_history(box):
    box.press("select")
    begin(box)
    assert [(entry.result, entry.team) for _, entry in box.store.history(9)] == [("abandoned", "")]


def test_a_power_cut_at_any_stage_loses_nothing_and_counts_no_turn_twice(box):
    def cut():
        before = party(box), box.game.deal
        box.restart()
        assert (party(box), box.game.deal) == before
        stages.append(party(box).stage)

    stages = []
    tell(box, beginning(rounds=1))
    cut()
    deal(box)
    tell(box, Join(phone="f00d", team_id=0, player="Bo"))
    cut()
    box.press("select")
    cut()
    box.win()
    cut()
    move_on(box)
    move_on(box, Skip)
    cut()
    assert stages == ["dealing", "ready", "playing", "reveal", "podium"]
    assert [result.outcome for result in party(box).results] == ["won", "skipped"]


def test_a_result_is_in_the_same_commit_as_its_game(box, monkeypatch):
    begin(box)
    box.press("select")
    commits, commit = [], box.store.commit
    monkeypatch.setattr(box.store, "commit", lambda *both: (commits.append(both[0]), commit(*both)))
    box.win()
    ending = next(records for records in commits if records["game"]["phase"] == "won")
    assert ending["party"]["party"]["stage"] == "reveal"
    assert sum("party" in records for records in commits) == 1


def test_a_turn_outlasts_a_restart_with_another_seed_and_other_settings(box):
    begin(box)
    dealt = box.game.deal
    box.switch_off()
    box.switch_on(ROOM, seed=99)
    assert box.game.deal == dealt


def test_the_box_returns_to_normal_if_the_saved_party_is_unreadable(box):
    begin(box)
    box.store.commit({"party": {"format": 1, "party": {"plan": 7}}})
    box.restart()
    assert (party(box), box.game.deal.team) == (None, "")
    assert box.state["health"]["store"] == "damaged data set aside"


def test_the_turn_is_dealt_again_if_the_saved_game_is_unreadable(box):
    begin(box)
    move_on(box, Skip)
    box.store.commit({"game": {}})
    box.restart()
    deal(box)
    assert (box.game.deal.team, len(party(box).results)) == ("Dragons", 1)


def test_a_second_party_gets_other_puzzles(box):
    begin(box, puzzles=["alliances"])
    first = asked(box.game)
    tell(box, End())
    begin(box, puzzles=["alliances"])
    assert asked(box.game) != first


def test_one_error_in_dealing_is_reported_and_got_over(box, monkeypatch):
    seeds, deal_turn = [], dealing.deal_turn

    def fail_on_the_first_seed(party, types, seed, number):
        seeds.append(seed)
        if seed == seeds[0]:
            raise RuntimeError("bad luck")
        return deal_turn(party, types, seed, number)

    monkeypatch.setattr(dealing, "deal_turn", fail_on_the_first_seed)
    tell(box, beginning())
    for stage, health in (("dealing", "dealing has failed"), ("ready", None)):
        box.prop.dealing.worker.run()
        box.wait(0.1)
        assert (party(box).stage, box.state["health"].get("dealer")) == (stage, health)


def test_a_party_outlasts_the_deletion_of_the_state_folder(box):
    begin(box)
    shutil.rmtree(box.state_dir)
    box.command("start")
    assert box.state["health"]["store"] == "saved data was deleted"
    before = party(box)
    box.restart()
    assert (party(box), box.state["phase"]) == (before, "running")


def test_an_unknown_key_does_not_cost_the_saved_party(box):
    begin(box)
    before, record = party(box), box.store.load("party", dict)
    record["party"]["plan"]["from_a_later_release"] = 2
    box.store.commit({"party": record})
    box.restart()
    assert party(box) == before
