"""A game of Nationgame, played by the rules alone."""

import pytest

from stateroom.engine import MODERATOR, Refused, Scene, View, referee
from stateroom.engine.dice import Dice
from stateroom.engine.header import Header
from stateroom.engine.library import actions_of, read_action


def patch(terrain, x, y=0, width=1, height=1):
    return {"terrain": terrain, "x": x, "y": y, "width": width, "height": height}


def header(capitols, *paint, fill="temperate", size=(200, 1), **options):
    """A capitol that is given as one number lies on the top row."""
    seats = [
        {"id": seat, "capitol": at if isinstance(at, list) else [at, 0]} for seat, at in capitols.items()
    ]
    world = {"width": size[0], "height": size[1], "fill": fill, "paint": list(paint)}
    return {"game": "nationgame", "seats": seats, "options": options | {"world": world}}


class Table:
    def __init__(self, capitols=None, *paint, start=True, **more):
        self.game, self.names = Header(**header(capitols or {"a": 0, "b": 199}, *paint, **more)).ready()
        self.story = []
        if start:
            self.do(MODERATOR, "start")

    def do(self, by, do, dice=(), **fields):
        """Dice that are not given are ones, which are harmless in fewer than six zones."""
        scene = Scene(self.game, Dice([*dice, *[1] * 999]))
        fields = {name.rstrip("_"): value for name, value in fields.items()}
        referee.act(self.game, by, read_action({"do": do, **fields}, actions_of(type(self.game))), scene)
        self.story += scene.story
        return scene

    def refusal(self, by, do, **fields):
        before = self.view(MODERATOR).measures, len(self.story)
        with pytest.raises(Refused) as refused:
            self.do(by, do, **fields)
        assert (self.view(MODERATOR).measures, len(self.story)) == before
        return refused.value.refusal.sentence(self.names)

    def turn(self, *dice, times=1):
        """The number of dice that the last one rolled."""
        return [len(self.do(MODERATOR, "end_turn", dice).rolls) for _turn in range(times)][-1]

    def set(self, **measures):
        for name, value in measures.items():
            self.do(MODERATOR, "adjust", measure=name.replace("__", "."), to=value)

    def view(self, who):
        return View(self.game, who, referee.awaited(self.game))

    def __getitem__(self, names):
        values = [self.view(MODERATOR).measures.get(name) for name in names.split()]
        return values if len(values) > 1 else values[0]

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

    def heard(self, seat=None):
        return [
            told.event.sentence(self.names)
            for told in self.story
            if not told.audience or seat in told.audience
        ]
