"""A turn that all take at once waits only for the seats that a person or a bot holds."""

import pytest

from tests.peaceman.nations import founding
from tests.server_side.calendar import HOUR
from tests.server_side.clients import words
from tests.server_side.headers import NEVER


def four_seats(venue, game="peaceman", **options):
    options = {"schedule": {}, "fill_with_bots": False, "pace": NEVER} | options
    seats = [{"id": seat, "members": []} for seat in ("ann", "bo", "cy", "di")]
    return venue.table({"game": game, "seats": seats, "options": options, "seed": 1}, start=False)


@pytest.mark.parametrize("game", ["peaceman", "nationgame"])
def test_the_first_turn_closes_early_once_the_people_are_done(venue, calendar, game):
    table = four_seats(venue, game)
    people = {seat: table.join(name, seat) for seat, name in (("ann", "Ann"), ("bo", "Bo"))}
    for seat, member in people.items() if game == "peaceman" else ():
        for who, action in founding(seat):
            table.do(member if who == seat else who, **action)
    table.moderate("start")
    assert table.now.waiting_for == [*people.values()]
    assert "Waiting for Ann, Bo" in words(table.screens()[None]["status"])
    for member in people.values():
        table.do(member, "ready")
    calendar.run(table, HOUR)
    assert (table.game.round, table.now.waiting_for) == (2, [*people.values()])


def test_whoever_takes_an_empty_place_is_awaited_until_they_leave_it(venue):
    table = four_seats(venue)
    ann = table.join("Ann", "ann")
    table.moderate("start")
    bo, (chair,) = table.join("Bo", "bo"), table.seats["cy"]
    table.moderate("hand_to_bot", member=chair, bot="sensible")
    assert table.now.waiting_for == [ann, bo, chair]
    table.moderate("remove_member", member=bo)
    assert table.now.waiting_for == [ann, chair]
    table.moderate("answer_for", member=table.seats["bo"][0], action={"do": "ready"})


def test_months_do_not_run_away_at_a_table_that_nobody_has_joined(venue, calendar):
    table = four_seats(venue)
    table.moderate("start")
    calendar.run(table, HOUR)
    assert table.game.round == 1


def test_with_no_devices_every_team_is_awaited(venue):
    table = four_seats(venue, no_devices=True)
    table.moderate("start")
    assert len(table.now.waiting_for) == 4
