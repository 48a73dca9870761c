"""What a screen says of the rules is true of the game that it shows."""

import pytest

from tests.server_side.clients import words
from tests.server_side.headers import autocracy, government, kingdom, team


@pytest.mark.parametrize(
    ("points", "allowed"),
    [(0, "pass, rebel or use your own government’s policies at home."), (10, "pass or rebel.")],
)
def test_g14_an_occupied_country_is_told_what_it_may_still_do(venue, points, allowed):
    table = venue.table(government(*map(autocracy, ("north", "south", "east"))))
    table.moderate("adjust", measure="north.tech", to=99)
    table.moderate("adjust", measure="south.points", to=points)
    table.moderate("skip")
    table.do("north", "propose", policy="invade", target="south")
    assert f"north occupies you. You may only {allowed}" in words(table.screens()["south"]["standing"])


@pytest.mark.parametrize("rounds", [2, 3])
def test_a_kingdom_too_short_for_anyone_to_reach_the_inner_circle_says_so_before_the_start(venue, rounds):
    screens = venue.table(kingdom(rounds=rounds), start=False).screens()
    assert ("nobody wins" in screens["moderator"]["status"]) == (rounds < 3)


@pytest.mark.parametrize(("form", "term"), [("republic", 5), ("communist", 8)])
def test_a_leaders_term_counts_down_to_the_next_election(venue, form, term):
    seats = team("south", form, "ann", "bo"), autocracy("north")
    table = venue.table(government(*seats, failure_level=-99, utopia_level=99))
    for voter in ("ann", "bo"):
        table.do(voter, "elect", candidate="ann")
    for left in range(term, 0, -1):
        screens, said = table.screens(), f"ann ({left} turn{'s' * (left > 1)} left)"
        assert said in screens["bo"]["standing"]
        assert said in screens[None]["standings"]
        for _seat in seats:
            table.moderate("roll_event")
            table.moderate("skip")
    assert table.game.races
    assert " left)" not in table.screens()[None]["standings"]
