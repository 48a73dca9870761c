"""Plays a game step by step, through the referee, with the dice that a test gives."""

from copy import deepcopy

import msgspec
import pytest

from stateroom.engine import MODERATOR, Refused, Scene, View, referee
from stateroom.engine.dice import Dice
from stateroom.engine.library import actions_of, read_action


class Driver:
    """A subclass sets up `game` and `names`. A measure is written `ann_food`."""

    def copy(self):
        return deepcopy(self, {id(self.game.options): self.game.options, id(self.story): []})

    def view(self, viewer):
        return View(self.game, viewer, referee.awaited(self.game))

    def __getitem__(self, measure):
        return self.view(MODERATOR).measures.get(measure.replace("_", ".", 1))

    def expect(self, **measures):
        measured = self.view(MODERATOR).measures
        found = {name: measured[name.replace("_", ".", 1)] for name in measures}
        assert found == measures, found

    def waiting(self):
        return {who for offer in referee.awaited(self.game) for who in offer.who}

    def do(self, by, do, *dice, **fields):
        """One action, which must roll exactly these dice."""
        source = Dice(dice)
        scene = Scene(self.game, source)
        referee.act(self.game, by, read_action({"do": do, **fields}, actions_of(type(self.game))), scene)
        assert not source.unused
        self.story = scene.story
        return self

    def gm(self, do, *dice, **fields):
        return self.do(MODERATOR, do, *dice, **fields)

    def refusal(self, by, do, **fields):
        """The reason why the action is refused. It must change nothing."""
        before = msgspec.msgpack.encode(self.game)
        with pytest.raises(Refused) as refused:
            self.do(by, do, **fields)
        assert msgspec.msgpack.encode(self.game) == before
        return refused.value.refusal.sentence(self.names)

    def set(self, **measures):
        for name, to in measures.items():
            self.gm("adjust", measure=name.replace("_", ".", 1), to=to)
        return self

    def seen_by(self, viewer):
        """All that a seat, or a watcher, knows now and was just told."""
        view = self.view(viewer)
        told = [told for told in self.story if not told.audience or viewer in told.audience]
        known = (view.measures, view.details, told, sorted(self.waiting()))
        return msgspec.to_builtins(known), repr([*view.awaited, *view.optional])
