"""A match with the shorthands that the rules' tests want, in which every die is given."""

from copy import deepcopy

import msgspec
import pytest

from stateroom import MODERATOR, Match, Refused


def dotted(name):
    """`ann_food` is `ann.food`, and `a_capitol__garrison` is `a_capitol.garrison`."""
    return name if "." in name else name.replace("__" if "__" in name else "_", ".", 1)


class Driver(Match):
    """Its `story` is that of the last action alone."""

    def copy(self):
        """With whatever a subclass keeps of the state."""
        shared = {id(self.game.options): self.game.options, id(self.header): self.header}
        return deepcopy(self, shared | {id(self.story): [], id(self.history): []})

    def __getitem__(self, names):
        """One measure, or a list of several."""
        measures = self.measures
        values = [measures.get(dotted(name)) for name in names.split()]
        return values if len(values) > 1 else values[0]

    def expect(self, **measures):
        measured = self.measures
        found = {name: measured[dotted(name)] for name in measures}
        assert found == measures, found

    def waiting(self):
        return {who for offer in self.offers() for who in offer.who}

    def asked(self):
        """Each action that the table is waiting for, and from whom."""
        return {offer.action.do(): list(offer.who) for offer in self.offers()}

    def do(self, by, do, *dice, **fields):
        """One action, which must roll exactly these dice."""
        self.story = self.act(by, do, dice=dice, **fields)
        return self

    def gm(self, do, *dice, **fields):
        return self.do(MODERATOR, do, *dice, **fields)

    def refusal(self, by, do, **fields):
        """The reason why the action is refused. It must change nothing."""
        before = self.game.to_bytes()
        with pytest.raises(Refused) as refused:
            self.do(by, do, **fields)
        assert self.game.to_bytes() == before
        return refused.value.refusal.sentence(self.names)

    def adjust(self, measure, to):
        return self.gm("adjust", measure=dotted(measure), to=to)

    def set(self, **measures):
        for name, to in measures.items():
            self.adjust(name, to)
        return self

    def told(self):
        return self.sentences(MODERATOR)

    def seen_by(self, viewer):
        """All that a seat, or a watcher, knows now and was just told."""
        view = self.view(viewer)
        told = [told for told in self.story if not told.audience or viewer in told.audience]
        known = (view.measures, view.details, told, sorted(self.waiting()))
        return msgspec.to_builtins(known), repr([*view.awaited, *view.optional])
