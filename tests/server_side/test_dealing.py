"""How a class list is dealt into tables and seats."""

from collections import Counter

import pytest

from stateroom.engine import Malformed, Names
from stateroom.engine.limits import MOST_MEMBERS
from stateroom.games.forbidden_kingdom import ForbiddenKingdom
from stateroom.roster import Person
from stateroom.tables.hosting.dealing import deal, suggest_deal

NAMES = Names({"n": "North", "e": "East", "s": "South", "w": "West"})


def people(loners=0, **teams):
    listed = [Person(f"{team} {number}", team) for team, size in teams.items() for number in range(size)]
    return listed + [Person("Sam")] * loners


def sizes(tables):
    return [[len(team) for team in table.values()] for table in tables]


@pytest.mark.parametrize("tables", [1, 3, 7])
def test_an_even_deal_loses_nobody_and_no_table_or_seat_has_two_more_than_another(tables):
    for count in range(60):
        listed = people(count // 2, Reds=count - count // 2)
        dealt = deal(listed, "evenly", tables, NAMES)
        names = [person.name for table in dealt for team in table.values() for person in team]
        assert Counter(names) == Counter(person.name for person in listed)
        for counts in ([*map(sum, sizes(dealt))], [size for table in sizes(dealt) for size in table]):
            assert max(counts) - min(counts) <= 1


def test_each_team_shares_a_seat_and_those_without_one_fill_the_gaps():
    dealt = deal(people(2, A=3, B=3, C=2, D=2, F=2, G=2), "team_seats", 2, NAMES)
    assert sizes(dealt) == [[3, 2, 2, 1]] * 2
    assert all(len({person.team for person in team}) == 1 for table in dealt for team in table.values())


def test_a_team_with_a_seats_name_plays_that_seat_at_every_table():
    assert sizes(deal(people(WEST=4, east=2), "team_seats", 2, NAMES)) == [[0, 1, 0, 2]] * 2


def test_each_team_can_have_a_table():
    dealt = deal(people(A=5, B=4), "team_tables", 2, NAMES)
    assert [{person.name[0] for team in table.values() for person in team} for table in dealt] == [
        {"A"},
        {"B"},
    ]
    assert sizes(dealt) == [[2, 1, 1, 1], [1, 1, 1, 1]]


@pytest.mark.parametrize(
    ("listed", "suggestion"),
    [
        (people(30), (3, "evenly")),
        (people(2), (1, "evenly")),
        (people(A=9, B=9), (2, "team_tables")),
        (people(**dict.fromkeys("ABCDEF", 5)), (6, "team_tables")),
        (people(**dict.fromkeys("ABCDEF", 2)), (1, "evenly")),
        (people(**dict.fromkeys("ABCDEFGH", 3)), (2, "team_seats")),
    ],
)
def test_the_suggestion_fits_the_list(listed, suggestion):
    assert suggest_deal(listed, ForbiddenKingdom) == suggestion


def test_too_many_for_one_table_are_refused():
    with pytest.raises(Malformed, match=f"at most {MOST_MEMBERS}"):
        deal(people(MOST_MEMBERS + 1), "evenly", 1, NAMES)
