"""Tables that share one code. Each is a table like any other, and keeps its own part of the class list."""

import asyncio
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from stateroom.engine import MODERATOR, _
from stateroom.engine.words import locale_name
from stateroom.roster.words import plain
from stateroom.tables.actions.admission import Arrive, Depart, JoinTable, TurnAway, namesake, people_of
from stateroom.tables.actions.people import MoveMember
from stateroom.tables.table import Answer, Table

VISITOR = ""


class Place(NamedTuple):
    """A person of the class, and where they sit or will."""

    name: str
    id: str
    table: int
    seat: str
    is_claimed: bool
    key: str
    """The name as it is sorted and sought."""


class Classroom:
    def __init__(self, tables: list[Table]) -> None:
        self.tables = sorted(tables, key=number_of)
        self._door = asyncio.Lock()
        self._claims = WeakValueDictionary[str, asyncio.Lock]()

    def table(self, code: str | None) -> Table | None:
        return next((table for table in self.tables if table.code == code), None)

    @property
    def size(self) -> int:
        """Those who have joined, and those who are expected. A moderator and her deputies have tokens too."""
        rooms = (table.now.room for table in self.tables)
        return sum(len(room.tokens) - 1 - len(room.deputies) + len(room.listed) for room in rooms)

    @property
    def expected(self) -> int:
        return sum(len(table.now.room.listed) for table in self.tables)

    def places(self, sought: str = "") -> list[Place]:
        """Those whose names have this in them, whatever the capitals and accents."""
        tables = (
            table.remember(("places", locale_name()), partial(_places_at, table)) for table in self.tables
        )
        sought = plain(sought)
        found = (place for places in tables for place in places if sought in place.key)
        return sorted(found, key=lambda place: place.key)

    def table_of(self, token_digest: str) -> Table | None:
        return next((table for table in self.tables if table.signed_in(token_digest)), None)

    def knocked_at(self, token_digest: str) -> Table | None:
        return next((table for table in self.tables if token_digest in table.now.room.knocks), None)

    async def join(self, joining: JoinTable, table: Table | None = None) -> Answer:
        """At that table, or where the name is known, or where there are fewest."""
        # A crowd must not all see the same table as the emptiest. A claim waits only for its own double tap.
        async with self._claims.setdefault(joining.token_digest, asyncio.Lock()) if table else self._door:
            if self.table_of(joining.token_digest):
                return Answer("done")
            table = table or min(self.tables, key=lambda table: _fitness(table, joining.name))
            if (earlier := self.knocked_at(joining.token_digest)) and earlier is not table:
                await earlier.act(MODERATOR, TurnAway([joining.token_digest]))
            return await table.act(VISITOR, joining)

    async def move(self, source: Table, member: str, target: Table, seat: str) -> Answer:
        """They arrive before they depart, so that a crash between the two loses nobody."""
        async with self._door:
            room = source.now.room
            if member not in people_of(source.now):
                return Answer("refused", _("That person is not at the table."))
            if source is target:
                return await source.act(MODERATOR, MoveMember(member, seat))
            link = next((token for token, owner in room.tokens.items() if owner == member), None)
            arriving = Arrive(room.names.member(member), seat, link, member in room.muted)
            there = link and target.signed_in(link)  # after a move that was cut short
            arrival = await target.act(MODERATOR, MoveMember(there, seat) if there else arriving)
            return arrival if arrival.reason else await source.act(MODERATOR, Depart(member))


def number_of(table: Table) -> int:
    in_class = table.now.room.in_class
    return in_class.number if in_class else 1


def _places_at(table: Table) -> list[Place]:
    now, room, places = table.now, table.now.room, []
    for member in people_of(now):
        seat = room.names.seat(room.listed.get(member) or str(now.game.seat_of(member)))
        name, is_claimed = room.names.member(member), member not in room.listed
        places.append(Place(name, f"{table.code}:{member}", number_of(table), seat, is_claimed, plain(name)))
    return places


def _fitness(table: Table, name: str) -> tuple[bool, bool, bool, int]:
    """The least is the best."""
    now, known = table.now, namesake(table.now, name)
    is_shut = now.room.locked or bool(now.game.outcome)
    return known not in now.room.listed, not known, is_shut, len(people_of(now)) + len(now.room.knocks)
