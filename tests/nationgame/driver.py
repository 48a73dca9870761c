"""A game of Nationgame, played by the rules alone."""

from stateroom.engine import Scene, referee
from stateroom.engine.dice import Dice
from stateroom.engine.library import actions_of, read_action
from tests.driver import Driver


def patch(terrain, x, y=0, width=1, height=1):
    return {"terrain": terrain, "x": x, "y": y, "width": width, "height": height}


def header(capitols, *paint, fill="temperate", size=(200, 1), **options):
    """A capitol that is given as one number lies on the top row."""
    seats = [
        {"id": seat, "capitol": at if isinstance(at, list) else [at, 0]} for seat, at in capitols.items()
    ]
    world = {"width": size[0], "height": size[1], "fill": fill, "paint": list(paint)}
    return {"game": "nationgame", "seats": seats, "options": options | {"world": world}}


class Table(Driver):
    """Its `story` is the whole game's."""

    def __init__(self, capitols=None, *paint, start=True, **more):
        super().__init__(**header(capitols or {"a": 0, "b": 199}, *paint, **more), start=False)
        if start:
            self.gm("start")

    def do(self, by, do, *dice, **fields):
        """Dice that are not given are ones, which are harmless in fewer than six zones."""
        written = {"do": do} | {name.removesuffix("_"): value for name, value in fields.items()}
        action = read_action(written, actions_of(type(self.game)))
        referee.act(copy := self.game.copy(), by, action, scene := Scene(copy, Dice([*dice, *[1] * 999])))
        self.act(by, action, dice=[roll.face for roll in scene.rolls])
        return self

    def turn(self, *dice, times=1):
        """The number of dice that the last one rolled."""
        for _turn in range(times):
            self.gm("end_turn", *dice)
        return len(self.history[-1].get("dice", ()))

    def army(self, seat, id, count, to, city=None):
        city = city or f"{seat}_capitol"
        self.set(**{f"{city}__garrison": self[f"{city}.garrison"] + count, f"{seat}__resources": 10**6})
        self.do(seat, "march", id=id, city=city, count=count, to=to)

    def cities(self, seat, **sites):
        """Builds them in two turns, after which the seat's capitol is as it was, and it is rich."""
        before = self[f"{seat}_capitol.residents"]
        self.set(**{f"{seat}__resources": 10**6})
        for id, x in sites.items():
            self.do(seat, "found_city", id=id, at=[x, 0])
        self.turn(times=2)
        self.set(**{f"{seat}_capitol__residents": before, f"{seat}__resources": 10**6})

    def ally(self, *pairs):
        for one, other in pairs:
            self.do(one, "ally", with_=other)
            self.do(other, "ally", with_=one)
