"""Clocks on waits, with a time that passes only when a test says so."""

from math import inf

import pytest

from tests.server_side.headers import NEVER, autocracy, ballot, government, kingdom, team
from tests.server_side.revolutions import (
    ACTIONS,
    ADVANCE,
    LAWMAKING,
    REAL_DICE,
    TO_GOALS,
    revolution,
    step,
    take,
    under,
)


@pytest.fixture
def wait(calendar):
    def pass_time(table, seconds):
        """Gives the seconds that are then left."""
        calendar.jump(table, seconds)
        return table.room.clock and table.room.clock.left_at(calendar.now)

    return pass_time


@pytest.fixture
def timed(venue, wait):
    return venue.table(ballot(3, clocks=True, seconds=30))


def test_a_table_has_no_clock_unless_it_asks(api):
    for header in (ballot(), government(), kingdom(), kingdom(minutes=45)):
        assert "clock" not in api.table(header).view()
    assert api.table(ballot(clocks=True)).view("s0")["clock"]["ends"]


def test_when_time_is_up_the_wait_is_skipped_and_the_next_has_a_new_clock(timed, wait):
    timed.do("s0", "vote", choice=1)
    assert (wait(timed, 29), timed.game.round) == (1, 1)
    assert (wait(timed, 1), timed.game.round) == (30, 2)
    assert (len(timed.told("TimeRanOut")), timed.told("Skipped")) == (1, [])
    assert timed.told("Tallied")[0].event.tally == [0, 1, 0]


def test_a_table_that_asks_waits_for_the_moderator_and_still_takes_answers(timed, wait):
    timed.moderate("configure_table", timeout="ask")
    assert (wait(timed, 30), wait(timed, 500), timed.game.round) == (0, 0, 1)
    screens = timed.screens()
    assert "Time is up" in screens["moderator"]["desk"]
    assert "1 table needs you" in screens["/class"]["helm"]
    timed.do("s0", "vote", choice=1)
    assert wait(timed, 0) == 0
    timed.moderate("extend_clock", seconds=20)
    assert wait(timed, 5) == 15


def test_a_pause_stops_the_clock_and_play_but_a_hold_only_the_clock(timed, wait):
    wait(timed, 10)
    timed.moderate("pause_table", paused=True)
    timed.moderate("extend_clock", seconds=60)
    assert wait(timed, 500) == 80
    timed.moderate("pause_table", paused=False)
    assert wait(timed, 5) == 75
    timed.moderate("hold_clock", held=True)
    timed.do("s0", "vote", choice=1)
    assert wait(timed, 500) == 75
    timed.moderate("hold_clock", held=False)
    assert (wait(timed, 5), timed.game.round) == (70, 1)


def test_more_time_puts_a_clock_on_one_wait_only(venue, wait):
    table = venue.table(ballot())
    assert "no clock" in table.refusal("moderator", "hold_clock", held=True)
    table.moderate("extend_clock", seconds=60)
    assert (wait(table, 60), table.game.round) == (None, 2)


def test_a_clock_that_ran_out_unattended_is_held_at_its_full_time(timed, wait):
    assert (wait(timed, 3600), wait(timed, 3600), timed.game.round) == (30, 30, 1)


def test_a_rewind_and_a_new_setting_each_start_the_clock_afresh(timed, wait):
    timed.do("s0", "vote", choice=1)
    wait(timed, 20)
    timed.moderate("rewind", to=1)
    assert wait(timed, 1) == 29
    timed.moderate("configure_table", seconds=90)
    assert wait(timed, 1) == 89
    timed.moderate("configure_table", clocks=False)
    assert (wait(timed, 500), timed.game.round) == (None, 1)


def test_the_clock_ends_with_the_game(timed, wait):
    timed.moderate("end")
    assert (wait(timed, 500), timed.venue.run(timed.venue.store.due_tables(before=inf))) == (None, [])


def test_answers_talk_and_latecomers_do_not_restart_the_clock(timed, wait):
    wait(timed, 10)
    timed.do("s0", "vote", choice=1)
    timed.do("s1", "say", text="Hurry", to=["table"])
    timed.join("Zoë")
    assert wait(timed, 0) == 20


def test_each_of_governments_questions_has_its_own_clock_and_the_moderator_has_none(venue, wait):
    table = venue.table(government(team("south", "democracy", *"abcde"), autocracy("north"), clocks=True))
    assert wait(table, 500) is None
    assert "not waiting for any player" in table.refusal("moderator", "extend_clock", seconds=5)
    table.moderate("skip")
    assert wait(table, 10) == 50
    table.do("a", "propose", policy="pass")
    assert wait(table, 10) == 50
    table.do("b", "vote", approve=True)
    assert wait(table, 0) == 50
    wait(table, 50)
    assert table.told("Voted")[0].event.count.ayes == 2


def test_the_authors_clocks_run_through_a_round_whatever_one_faction_does(venue, wait):
    table = venue.table(kingdom(clocks=True, authors_clocks=True))
    table.do("ann", "ready")
    assert wait(table, 100) == 200
    table.do("bo", "ready", ready=False)
    assert (wait(table, 200), table.measures["table.phase"]) == (900, "negotiation")
    left = wait(table, 900) - 5
    wait(table, 5)
    for choices in ("AB", "BB"):
        table.do("ann", "ballot", choices=list(choices))
    assert wait(table, 0) == left
    wait(table, wait(table, left))
    assert (table.game.round, len(table.told("Rolled"))) == (2, 4)


def test_the_last_faction_gains_no_time_by_taking_its_answer_back(venue, wait):
    table = venue.table(kingdom(clocks=True))
    wait(table, 290)
    for who in ("ann", "military", "social", "entrepreneurs"):
        table.do(who, "ready")
    assert wait(table, 500) is None
    table.do("social", "ready", ready=False)
    assert wait(table, 0) == 10


def test_the_clock_stands_still_while_real_dice_are_awaited(venue, wait):
    table = venue.table(kingdom(clocks=True, real_dice=True, pace=NEVER))
    for do in ("advance", "advance", "tally"):
        table.moderate(do)
    left = wait(table, 5)
    table.do("ann", "roll", "awaiting_dice")
    assert wait(table, 500) == left
    table.moderate("enter_dice", faces=[3])
    wait(table, left)
    assert (table.game.round, table.now.waiting_for) == (1, ["moderator"])
    table.moderate("enter_dice", faces=[3, 3, 3])
    assert [told.by_hand for told in table.told("Rolled")] == [True] * 4
    assert (table.game.round, wait(table, 0)) == (2, 300)


def test_the_first_lawmaking_gets_ten_minutes_and_the_next_three(venue, wait):
    table = take(venue.table(revolution(clocks=True)), LAWMAKING)
    assert wait(table, 0) == 600
    assert wait(take(table, [ADVANCE, *TO_GOALS, ADVANCE]), 0) == 180


@pytest.mark.parametrize(
    ("steps", "asks"),
    [
        ([step("ann", "petition", text="A bridge")], False),
        ([step("ann", "petition", item="granary")], False),
        ([*TO_GOALS, step("di", "set_goal", text="Be loved")], True),
        ([*TO_GOALS, step("di", "set_goal", conditions=[{"figure": "tiles", "amount": 3}])], False),
    ],
)
def test_a_clock_asks_rather_than_drop_what_needs_judgement(venue, wait, steps, asks):
    table = take(venue.table(revolution(clocks=True, timeout="skip")), [*ACTIONS, *steps])
    wait(table, wait(table, 0))
    assert (len(table.told("TimeRanOut")), table.room.clock.is_out) == (0 if asks else 1, asks)


def test_a_clock_runs_on_over_secret_dice_and_does_not_roll_them(venue, wait):
    table = take(venue.table(revolution(clocks=True, timeout="skip")), [*under([]), ADVANCE, REAL_DICE])
    table.do("di", "crime", "awaiting_dice", tile="alley", law="law")
    left = wait(table, 0)
    assert (wait(table, 1), wait(table, left - 1)) == (left - 1, 0)
    assert (bool(table.room.pending), table.told("TimeRanOut")) == (True, [])
