"""Revolution at a small table and a large one, with an empty statute book and a thick one."""

import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

import msgspec

from benchmarks.ways import Api, Client, Engine, Page, milliseconds
from benchmarks.workload import Move, first_answer
from stateroom.engine import MODERATOR, Advance, Scene, referee
from stateroom.engine.actions import Start
from stateroom.engine.bots import play_out
from stateroom.engine.dice import Dice
from stateroom.engine.header import Header
from stateroom.games.revolution.actions import Pass, Produce
from stateroom.games.revolution.bots import random_bot
from stateroom.games.revolution.game import Revolution
from stateroom.games.revolution.law.drafting import law_from
from stateroom.games.revolution.setup import examples

ROLES = ["revolutionary"] * 3 + ["farmer"] * 3 + ["citizen"] * 14
# A repeal would thin the book.
LAWS = [name for name in examples() if name != "repeal"]
RULER, FARMER = "s1", "s4"
ADVANCE = Move(MODERATOR, Advance())


class Script:
    """The moves up to the lawmaking of round 2, with so many of the example laws in force, and its turns."""

    def __init__(self, seats: int, laws: int) -> None:
        players = [{"id": f"s{at + 1}", "role": role} for at, role in enumerate(ROLES[:seats])]
        self.header, self.laws = Header("revolution", players, seed="benchmark"), laws
        self.game = self.new_game()
        self.opening = [play(self.game, move) for move in self._opening()]
        assert len(self.game.world.laws) == laws
        self.farm = self.game.world.tiles(FARMER)[0]
        self.bill = msgspec.to_builtins(law_from("treasury", self.game.world, RULER))
        play(self.game, ADVANCE)
        self.turns = [play(self.game, move) for move in self._turns()]

    def new_game(self) -> Revolution:
        game = self.header.ready()[0]
        assert isinstance(game, Revolution)
        return game

    def _opening(self) -> Iterator[Move]:
        world = self.game.world
        yield Move(MODERATOR, Start())
        while world.placing:
            yield first_answer(referee.awaited(self.game)[0])
        for example in islice(cycle(LAWS), self.laws):
            yield Move(RULER, law_from(example, world, RULER))
        while world.round == 1:
            yield Move(world.turn, Pass()) if world.turn else ADVANCE

    def _turns(self) -> Iterator[Move]:
        """Each seat works its tile if it can, and passes."""
        while self.game.world.turn:
            passing, *others = referee.awaited(self.game)
            yield first_answer(next((offer for offer in others if offer.action is Produce), passing))


def play(game: Revolution, move: Move) -> Move:
    referee.act(game, *move, Scene(game, Dice()))
    return move


def bots_actions_a_second(script: Script, rounds: int) -> float:
    """Round 2, over and over. It is cut short when an uprising revokes the laws."""
    count, took = 0, 0.0
    for seed in range(rounds):
        game = script.new_game()
        scenes = play_out(game, random_bot, str(seed))
        next(scenes)  # the start
        for move in script.opening[1:]:
            play(game, move)
        start = time.process_time()
        for _scene in scenes:
            count += 1
            if game.round > 2 or len(game.world.laws) < script.laws:
                break
        took += time.process_time() - start
    return count / took


def time_sheets(script: Script, table: Page) -> Iterator[tuple[str, float]]:
    """The law builder in the lawmaking, and then a farm's sheet."""
    for _trial in range(3):
        yield "law", milliseconds(table.post, RULER, script.bill | {"_redraw": "add forbid"}, "?sheet=law")
    table.act(ADVANCE)
    path = f"{table.screen(FARMER)}?sheet=tile&tile={script.farm}"
    for _trial in range(3):
        yield "tile", milliseconds(table.client.ask, path, table.browsers[FARMER])


def time_round(way: type[Engine], script: Script, client: Client) -> Iterator[tuple[str, float]]:
    table = way(script.header, client)
    for move in script.opening:
        table.act(move)
    table.arrive()
    if isinstance(table, Page):
        yield from time_sheets(script, table)
    else:
        table.act(ADVANCE)
    for move in script.turns:
        yield way.__name__.lower(), milliseconds(table.act, move)
    table.leave()


def report_revolution(client: Client, quick: bool) -> None:
    sizes = [(7, 50), (20, 0)] if quick else [(7, 0), (7, 50), (20, 0), (20, 50)]
    trials, columns = 1 if quick else 5, ("engine", "api", "page", "tile", "law")
    print("\nRevolution in round 2: random bots in the engine, and in median ms an action and two sheets")
    print("".join(f"{heading:>10}" for heading in ("seats", "laws", "actions/s", *columns)))
    for seats, laws in sizes:
        script, times = Script(seats, laws), defaultdict(list)
        for way in (Engine, Api, Page) * trials:
            for column, took in time_round(way, script, client):
                times[column].append(took)
        speed = bots_actions_a_second(script, 2 if quick else 50)
        figures = "".join(f"{median(times[column]):10.3f}" for column in columns)
        print(f"{seats:10}{laws:10}{speed:10.0f}{figures}", flush=True)
