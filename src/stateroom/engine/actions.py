"""What an action is, and those that any game may use."""

import re
from functools import cache
from keyword import iskeyword
from typing import ClassVar

from msgspec import Struct

from stateroom.engine.limits import Name, Number
from stateroom.engine.words import N_, _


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
