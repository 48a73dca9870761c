"""Peaceman at a small table and a large one, in its second month and after twenty years of bots."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import median

from benchmarks.ways import Api, Client, Engine, milliseconds
from benchmarks.workload import Move
from stateroom.engine import MODERATOR, View, referee
from stateroom.engine.actions import Start
from stateroom.engine.header import Header
from stateroom.games.peaceman.actions import EndMonth
from stateroom.games.peaceman.bots import sensible

COLUMNS = ("engine", "action", "end", "desk", "battle", "player", "dispatch")


def moves_of(twin: Engine) -> Iterator[Move]:
    """The twin has the table's seed, and so its dice."""
    rng = Random(0)
    yield Move(MODERATOR, Start())
    while True:
        asked = referee.invited(twin.game) or referee.awaited(twin.game)
        by = asked[0].who[0]
        yield Move(by, sensible(View(twin.game, by, asked), rng))


def time_months(nations: int, months: set[int], client: Client) -> Iterator[tuple[int, str, float]]:
    """Each page is asked for just after the month's end, when nothing of it has been drawn."""
    header = Header(
        "peaceman", [{"id": f"s{at}"} for at in range(nations)], {"guided": True}, seed="benchmark"
    )
    twin, table = Engine(header, client), Api(header, client)
    browsers = {who: table.sign_in(who) for who in (MODERATOR, "s0")}
    for move in moves_of(twin):
        if (month := twin.game.round) > max(months):
            return
        in_engine, at_table = milliseconds(twin.act, move), milliseconds(table.act, move)
        if month in months and not isinstance(move.action, EndMonth):
            yield month, "action", at_table
        elif month in months:
            yield from ((month, "engine", in_engine), (month, "end", at_table))
            for column, who, path in (
                ("desk", MODERATOR, "/moderator"),
                ("battle", MODERATOR, "/moderator?sheet=battle"),
                ("player", "s0", ""),
                ("dispatch", MODERATOR, f"/dispatch?round={month}"),
            ):
                yield month, column, milliseconds(client.ask, f"/t/{table.code}{path}", browsers[who])


def report_peaceman(client: Client, quick: bool) -> None:
    sizes, late, span = ((2, 4), 3, 1) if quick else ((4, 40), 240, 7)
    print(f"\nPeaceman, median ms over {span} months: the month's end in the engine, then over HTTP")
    print("".join(f"{heading:>10}" for heading in ("nations", "month", *COLUMNS)))
    for nations in sizes:
        times = defaultdict(list)
        for month, column, took in time_months(
            nations, {*range(2, 2 + span), *range(late, late + span)}, client
        ):
            times[late if month >= late else 2, column].append(took)
        for month in (2, late):
            figures = "".join(f"{median(times[month, column]):10.2f}" for column in COLUMNS)
            print(f"{nations:10}{month:10}{figures}", flush=True)
