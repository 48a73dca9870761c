"""Peaceman at a small table and a large one, in its second month and after twenty years of bots."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from random import Random
from statistics import median
from typing import Self

from benchmarks.ways import Api, Client, Engine, milliseconds
from benchmarks.workload import Move
from stateroom.engine import MODERATOR, Refused, View, referee
from stateroom.engine.actions import Start
from stateroom.engine.bots import attempts
from stateroom.engine.header import Header
from stateroom.games.peaceman.bots import sensible

COLUMNS = ("engine", "action", "end", "desk", "battle", "player", "dispatch")


class Table:
    """Bots choose on a twin in this process, which has the table's seed, and so its dice."""

    def __init__(self, nations: int, client: Client) -> None:
        header = Header(
            "peaceman", [{"id": f"s{at}"} for at in range(nations)], {"guided": True}, seed="benchmark"
        )
        self.twin, self.api, self.rng = Engine(header, client), Api(header, client), Random(0)
        self.browsers = {who: self.api.sign_in(who) for who in (MODERATOR, "s0")}
        for way in (self.twin, self.api):
            way.act(Move(MODERATOR, Start()))

    def play_month(self) -> Iterator[tuple[str, float]]:
        game, month = self.twin.game, self.twin.game.round
        while game.round == month:
            asked = referee.invited(game) or referee.awaited(game)
            by = asked[0].who[0]
            for action in attempts(sensible, View(game, by, asked), self.rng):
                with suppress(Refused):
                    in_engine = milliseconds(self.twin.act, Move(by, action))
                    break
            yield "action" if game.round == month else "end", milliseconds(self.api.act, Move(by, action))
        yield "engine", in_engine

    def time_pages(self) -> Iterator[tuple[str, float]]:
        """Just after the month's end, when nothing of them has been drawn."""
        for column, who, path in (
            ("desk", MODERATOR, "/moderator"),
            ("battle", MODERATOR, "/moderator?sheet=battle"),
            ("player", "s0", ""),
            ("dispatch", MODERATOR, "/dispatch"),
        ):
            yield column, milliseconds(self.api.client.ask, f"/t/{self.api.code}{path}", self.browsers[who])

    def at_month(self, month: int) -> Self:
        while self.twin.game.round < month:
            list(self.play_month())
        return self


def report_peaceman(client: Client, quick: bool) -> None:
    sizes, late, trials = ((2, 4), 3, 1) if quick else ((4, 40), 240, 9)
    print(f"\nPeaceman, median ms: month 2 of {trials} new tables, in turn with the next month of an old one")
    print("".join(f"{heading:>10}" for heading in ("nations", "month", *COLUMNS)))
    for nations in sizes:
        old, times = Table(nations, client).at_month(late), defaultdict(list)
        for _trial in range(trials):
            for month, table in ((2, Table(nations, client).at_month(2)), (late, old)):
                for column, took in chain(table.play_month(), table.time_pages()):
                    times[month, column].append(took)
        for month in (2, late):
            figures = "".join(f"{median(times[month, column]):10.2f}" for column in COLUMNS)
            print(f"{nations:10}{month:10}{figures}", flush=True)
