"""An offer says who may take an action now, and with what values."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, convert, to_builtins

from stateroom.engine.actions import Action, attribute_of


class Between(Struct, frozen=True):
    """The whole numbers from `min` to `max`."""

    min: int
    max: int

    def __contains__(self, value: Any) -> bool:
        return isinstance(value, int) and self.min <= value <= self.max

    def __bool__(self) -> bool:
        return self.min <= self.max


class ListOf(Struct, frozen=True):
    """A list of `min` to `max` items, each of them one of these values."""

    each: Sequence[Any]
    min: int
    max: int

    def __contains__(self, items: Any) -> bool:
        return self.min <= len(items) <= self.max and all(item in self.each for item in items)


Allowed = Sequence[Any] | Between | ListOf


class Offer(Struct):
    """An action that these people may take now, with the values that its fields allow."""

    action: type[Action]
    who: Sequence[str]
    fields: dict[str, Allowed] = {}
    question: str = ""
    """Changes when the question closes, so that a late answer is refused. By default, the round."""
    shared: bool = False
    """The first answer settles it for them all, so a bot leaves it to a person."""
    standing: bool = False
    """It answers no question, so it is never stale, and stays open while real dice are awaited."""
    open_ended: bool = False
    """Its fields do not say it all, so the rules may still refuse an answer."""
    needs_judgement: bool = False
    """The automatic moderator leaves it to a person."""
    holds_deadline: bool = False
    """No clock moves play on while it waits for a person as moderator."""
    closes_turn: bool = False
    """The moderator's, once all are ready. By post, the deadline takes it."""

    @property
    def has_answer(self) -> bool:
        return all(self.fields.values())

    def answer(self, **fields: Any) -> Action:
        """The action, checked against its type. So plain data will do for a `Term` or a nested field."""
        given = {name.removesuffix("_"): value for name, value in fields.items()}
        return convert(to_builtins(given), self.action)

    def allows(self, action: Action) -> bool:
        if type(action) is not self.action:
            return False
        for name, allowed in self.fields.items():
            if getattr(action, attribute_of(name)) not in allowed:
                return False
        return True
