"""Deadlines at a table that plays by post."""

import sys

import pytest

from tests.server_side.calendar import DAY, HOUR
from tests.server_side.clients import Api, until, words
from tests.server_side.headers import ballot, four_governments, kingdom
from tests.server_side.revolutions import ACTIONS, TO_GOALS, revolution, step, take

FACTIONS = ("ann", "military", "social", "entrepreneurs")


@pytest.fixture
def left(calendar):
    """The hours until the deadline, once these have passed."""

    def after(table, hours=0):
        calendar.run(table, hours * HOUR)
        return table.room.clock.left_at(calendar.now) / HOUR

    return after


def all_ready(table):
    for who in FACTIONS:
        table.do(who, "ready")


def phase(table):
    return table.measures["table.phase"]


def extensions(table):
    return [told.event.reason for told in table.told("DeadlineExtended")]


def test_a_turn_closes_at_its_deadline_with_the_answers_that_it_has(venue, left):
    table = venue.table(ballot(schedule={"every": 2}))
    table.do("s0", "vote", choice=1)
    assert (left(table, 47), table.game.round) == (1, 1)
    assert (left(table, 1), table.game.round) == (48, 2)
    assert table.told("Tallied")[0].event.tally == [0, 1, 0]


def test_deadlines_keep_to_the_schedule_into_summer_time(venue, left):
    table, shown = venue.table(ballot(schedule={"first": "2027-03-26T18:00", "zone": "Europe/Berlin"})), []
    hours = []
    for _round in range(3):
        shown.append(words(table.screens()["s0"]["deadline"]))
        hours.append(left(table))
        left(table, hours[-1])
    assert hours == [5, 24, 23]
    assert shown == [f"Deadline: {day} Mar, 18:00 (Europe/Berlin)" for day in ("Fri 26", "Sat 27", "Sun 28")]


@pytest.mark.parametrize("automatic", [False, True])
@pytest.mark.parametrize(
    ("schedule", "hours"),
    [({}, 0), ({"early_hours": 2}, 2), ({"early_hours": 50}, 24), ({"close_early": False}, 24)],
)
def test_once_all_are_ready_a_turn_closes_when_the_schedule_says(venue, calendar, automatic, schedule, hours):
    table = venue.table(kingdom(schedule=schedule, automatic=automatic))
    all_ready(table)
    calendar.run(table, hours * HOUR - 1)
    assert (phase(table), table.now.moderators_queue) == ("strategy", [])
    calendar.run(table, 1)
    assert (phase(table), table.told("TimeRanOut")) == ("negotiation", [])


def test_taking_an_answer_back_calls_off_the_early_close_and_gains_no_time(venue, calendar, left):
    table = venue.table(kingdom(schedule={"early_hours": 2}))
    all_ready(table)
    screen = table.screens()["ann"]
    assert words(screen["deadline"]) == "All are ready. It closes: Fri 26 Mar, 14:00 (UTC)"
    assert f'data-ends="{calendar.now + 2 * HOUR}"' in screen["clock"]
    left(table, 1)
    table.do("social", "ready", ready=False)
    assert (left(table, 5), phase(table)) == (18, "strategy")


def test_a_schedule_that_is_set_when_all_are_ready_still_closes_the_turn(venue, left):
    table = venue.table(kingdom())
    all_ready(table)
    table.moderate("set_schedule", schedule={"close_early": False})
    assert (left(table, 24), phase(table)) == (24, "negotiation")


def test_the_late_get_their_grace_once(venue, left):
    table = venue.table(ballot(schedule={"grace_hours": 3}))
    assert (left(table, 24), table.game.round, extensions(table)) == (3, 1, ["grace"])
    assert "Grace ends" in table.screens()["s0"]["deadline"]
    assert (left(table, 3), table.game.round) == (24, 2)


def test_grace_is_only_for_the_late_and_ends_when_they_come(venue, left):
    table = venue.table(kingdom(schedule={"grace_hours": 3, "close_early": False}))
    all_ready(table)
    assert (left(table, 24), phase(table), extensions(table)) == (24, "negotiation", [])
    left(table, 25)
    all_ready(table)
    assert (left(table), phase(table)) == (24, "voting")


def test_a_deadline_that_was_slept_through_is_put_back_by_the_time_lost_and_only_once(venue, calendar, left):
    table = venue.table(ballot(schedule={}))
    left(table, 20)
    venue.run(venue.hall.server.beat())
    calendar.jump(table, 3 * DAY)
    assert (left(table), table.game.round, extensions(table)) == (4, 1, ["outage"])
    calendar.jump(table, 3 * DAY)
    assert (left(table), table.game.round, extensions(table)) == (24, 2, ["outage"])


def test_an_outage_leaves_the_grace_to_come_and_gives_no_more_than_the_turn_had(venue, calendar, left):
    table = venue.table(ballot(schedule={"grace_hours": 3}))
    calendar.jump(table, 9 * DAY)
    assert (left(table), left(table, 24), extensions(table)) == (24, 3, ["outage", "grace"])


def test_an_outage_does_not_put_back_a_close_that_all_had_agreed_to(venue, calendar):
    table = venue.table(kingdom(schedule={"early_hours": 2}))
    all_ready(table)
    calendar.jump(table, 3 * DAY)
    assert (phase(table), extensions(table)) == ("negotiation", [])


def test_a_machine_that_has_slept_notices_the_deadline_unprompted(venue, calendar):
    table = venue.table(ballot(schedule={}))
    calendar.now += DAY
    venue.run(venue.caretaker.look_round())
    assert venue.until(lambda: table.game.round == 2)


def test_a_deadline_that_passes_after_a_kill_is_put_back_at_the_restart(own_server):
    next_week = f"import time; now = time.time; time.time = lambda: now() + {7 * DAY}"
    with Api(own_server) as api:
        table = api.table(ballot(schedule={}))
        table.do("s0", "vote", choice=2)
        before = table.view()
        own_server.kill()
        own_server.command[:1] = [
            sys.executable,
            "-c",
            f"{next_week}; from stateroom.cli import main; main()",
        ]
        own_server.start()
        until(lambda: table.told("deadline_extended"))
        after = table.view()
        assert round((after.pop("clock")["ends"] - before.pop("clock")["ends"]) / HOUR) == 7 * 24
        assert after == before


def test_a_restarted_server_knows_when_it_last_ran(venue, open_venue, calendar, left):
    async def run_and_stop():
        async with venue.caretaker.at_work():
            pass

    table = venue.table(ballot(schedule={}))
    left(table, 19)
    venue.run(run_and_stop())
    calendar.now += 2 * DAY
    again = open_venue()
    again.run(again.hall.server.recall())
    assert left(again.find(table.id)) == 5


def test_the_moderator_can_extend_pause_and_drop_the_schedule(venue, calendar, left):
    table = venue.table(ballot(schedule={}))
    table.moderate("extend_clock", seconds=HOUR)
    table.moderate("pause_table", paused=True)
    assert left(table, 100) == 25
    table.moderate("pause_table", paused=False)
    table.moderate("set_schedule", schedule={})
    assert left(table, 1) == 24
    table.moderate("set_schedule")
    calendar.run(table, 9 * DAY)
    assert (table.room.clock, table.game.round) == (None, 1)


def test_a_deadline_waits_for_a_ruling_that_only_she_can_give(venue, left):
    table = venue.table(revolution(schedule={}, automatic=True))
    take(table, [*ACTIONS, *TO_GOALS, step("di", "set_goal", text="Be loved")])
    assert (left(table, 100), table.game.round) == (0, 1)
    assert "Time is up" in table.desk()["desk"]


@pytest.mark.parametrize("absent", [0, 1, 99], ids=["all bots", "one absent", "all absent"])
@pytest.mark.parametrize(
    "header",
    [ballot(3, rounds=2), four_governments(rounds=2), kingdom(), revolution(rounds=1)],
    ids=lambda header: header["game"],
)
def test_bots_the_automatic_moderator_and_deadlines_finish_any_game(venue, calendar, header, absent):
    members = [member for seat in header["seats"] for member in seat.get("members", [seat["id"]])]
    bots = dict.fromkeys(members[absent:], "random" if header["game"] == "ballot" else "sensible")
    options = {"schedule": {"grace_hours": 1}, "automatic": True, "pace": 1, "bots": bots}
    table = venue.table(header | {"options": header["options"] | options})
    calendar.run(table, 999 * DAY if absent else HOUR)
    assert table.game.outcome
    assert "outage" not in extensions(table)


def test_the_new_table_form_takes_a_schedule_only_by_post(host):
    form = host.form("/games/government/new")
    assert "Stop playing by post" not in form(**{"schedule.zone": "Etc/Unknown"}).raise_for_status().text
    assert "no time zone" in form(by_post="true", **{"schedule.zone": "Etc/Unknown"}).text
    desk = form(by_post="true", **{"schedule.every": "36", "schedule.unit": "hours"})
    kept = host.form(desk, do="set_schedule").values
    assert (kept["schedule.every"], kept["schedule.unit"], kept["schedule.zone"]) == ("36", "hours", "UTC")
