"""Actions, the offers that allow them, and the refusals that do not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from keyword import iskeyword
from typing import Any, ClassVar

from msgspec import Struct, convert, to_builtins

from stateroom.engine.limits import Name, Number
from stateroom.engine.words import N_, MemberId, Names, SeatId, _


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


@cache
def attribute_of(name: str) -> str:
    """The field `with` is the attribute `with_`."""
    return f"{name}_" if iskeyword(name) else name


class Data(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A part of an action, of the options or of the state."""


class Action(Struct, tag_field="do", tag=snake_case, forbid_unknown_fields=True):
    """What someone does. The class `RollEvent` is `do: roll_event`."""

    label: ClassVar[str] = ""

    @classmethod
    @cache
    def do(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def caption(cls) -> str:
        return _(cls.label) if cls.label else cls.do().replace("_", " ").capitalize()


class ModeratorAction(Action):
    """One that is never offered to anyone else, who is told so."""


class Start(ModeratorAction):
    label = N_("Start the game")


class Adjust(ModeratorAction):
    label = N_("Adjust")
    measure: str
    to: Number | Name | None


class Skip(ModeratorAction):
    label = N_("Skip")


class End(ModeratorAction):
    label = N_("End the game")


class Advance(ModeratorAction):
    """For a game whose phases end when the moderator says so. It lists this among its `shared_actions`."""

    label = N_("Go on to the next phase")


class Ready(Action):
    """A seat needs no more of such a phase's time, or does after all."""

    label = N_("Ready")
    ready: bool = True

    def mark(self, seat: str, ready: list[str]) -> None:
        """Among those who are."""
        if self.ready:
            ready.append(seat)
        else:
            ready.remove(seat)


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


@dataclass(init=False, unsafe_hash=True)
class Refusal:
    """Why not, and by which ruling. The text may name the {seat}, the {member} and any of the facts."""

    text: str
    rule: str | None
    seat: str | None
    member: str | None
    facts: dict[str, Any] = field(hash=False)

    def __init__(
        self,
        text: str,
        rule: str | None = None,
        seat: str | None = None,
        member: str | None = None,
        **facts: Any,
    ) -> None:
        self.text, self.rule, self.seat, self.member, self.facts = text, rule, seat, member, facts

    def sentence(self, names: Names) -> str:
        words = {name: names.show(fact, str) for name, fact in self.facts.items()}
        words |= {"seat": names.show(self.seat, SeatId), "member": names.show(self.member, MemberId)}
        reason = _(self.text).format_map(words)
        return _("{reason} (Rule {rule})").format(reason=reason, rule=self.rule) if self.rule else reason


class Refused(Exception):
    """The action is against the rules, and has changed nothing. It takes a `Refusal`, or the parts of one."""

    def __init__(self, why: Refusal | str, rule: str | None = None, **facts: Any) -> None:
        self.refusal = Refusal(why, rule, **facts) if isinstance(why, str) else why

    def __str__(self) -> str:
        return self.refusal.sentence(Names())


def require(condition: object, text: str, rule: str | None = None, **facts: Any) -> None:
    if not condition:
        raise Refused(text, rule, **facts)


class Malformed(Exception):
    """The input cannot be used. The message says why, in one line."""
