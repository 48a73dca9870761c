"""Deals a class list into the seats of its tables."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from stateroom.engine import Game, Malformed, Names, _
from stateroom.engine.limits import MOST_MEMBERS, MOST_TABLES
from stateroom.engine.words import visible
from stateroom.roster import Person
from stateroom.tables.state.room import Room

USUAL_TEAM = 2.5

Method = Literal["evenly", "team_seats", "team_tables"]
Deal = dict[str, list[Person]]
"""The people of each seat at one table."""


def suggest_deal(people: Sequence[Person], game: type[Game]) -> tuple[int, Method]:
    """How many tables, and how to fill them. It goes by the teams only if that leaves no seat empty."""
    teams, seats = Counter(person.team for person in people if person.team), game.usual_seats
    if teams and not len(teams) % seats:
        return len(teams) // seats, "team_seats"
    if len(teams) > 1 and min(teams.values()) >= seats:
        return len(teams), "team_tables"
    return suggest_tables(len(people), game), "evenly"


def suggest_tables(people: int, game: type[Game]) -> int:
    at_each = game.usual_seats * (1 if game.seats_are_people else USUAL_TEAM)
    return max(1, min(MOST_TABLES, round(people / at_each)))


def suggest_seats(people: int, tables: int, game: type[Game]) -> int:
    """One each, where seats are people. Otherwise fewer than usual, if there are not two for each."""
    seats = people // tables if game.seats_are_people else min(game.usual_seats, people // (2 * tables))
    return max(game.seat_counts[0], min(game.seat_counts[-1], seats))


def deal(people: Sequence[Person], method: Method, tables: int, names: Names) -> list[Deal]:
    """A team that has the name of a seat plays that seat, at every table."""
    deals: list[Deal] = [{seat: [] for seat in names.seats} for _table in range(tables)]
    heads = [0] * tables
    seat_called = {name.casefold(): seat for seat in names.seats for name in (seat, names.seat(seat))}

    def place(group: list[Person], among: Sequence[int], seats: Sequence[str]) -> None:
        places = ((table, seat) for table in among for seat in seats)
        table, seat = min(places, key=lambda at: (len(deals[at[0]][at[1]]), heads[at[0]]))
        deals[table][seat] += group
        heads[table] += len(group)

    def spread(group: list[Person], among: Sequence[int], seats: Sequence[str]) -> None:
        for person in group:
            place([Person(person.name)], among, seats)

    teams: dict[str, list[Person]] = {}
    for person in people:
        teams.setdefault(person.team or "" if method != "evenly" else "", []).append(person)
    loners, every_table, every_seat = teams.pop("", []), range(tables), list(names.seats)
    if method == "team_tables":
        for group in teams.values():
            spread(group, [heads.index(min(heads))], every_seat)
    else:
        for team, group in sorted(teams.items(), key=lambda each: -len(each[1])):
            if seat := seat_called.get(team.casefold()):
                spread(group, every_table, [seat])
            else:
                place(group, every_table, every_seat)
    spread(loners, every_table, every_seat)
    if max(heads) > MOST_MEMBERS:
        raise Malformed(_("A table takes at most {most} members.").format(most=MOST_MEMBERS))
    return deals


def expect(room: Room, game: Game, people: Deal) -> None:
    """Puts them on the table's list."""
    for seat in game.seats:
        for person in people[seat.id]:
            member = f"m{len(room.names.members) + 1}"
            room.names.members[member], room.listed[member] = visible(person.name), seat.id
        teams = dict.fromkeys(visible(person.team) for person in people[seat.id] if person.team)
        room.teams[seat.id] = ", ".join(teams)
