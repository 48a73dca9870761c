"""A sheet's form while it is being filled in, when it may hold anything at all."""

from collections.abc import Container, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import Struct, structs

from stateroom.engine import MODERATOR, Malformed, View, _
from stateroom.engine.library import convert
from stateroom.tables.state.snapshot import OpenOffer

S = TypeVar("S", bound=Struct)
T = TypeVar("T")


class Sheets:
    """Each method of a subclass gives the inputs of `sheets/NAME.html`, besides the common ones.

    An action under `draft` is tried out, and the template is given its `problem` or what is `foreseen`.
    """

    def __init__(self, view: View, offers: list[OpenOffer], form: Mapping[str, Any]) -> None:
        self.view, self.offers, self.form = view, offers, form
        self.seat, self.is_moderator = view.seat or "", view.viewer == MODERATOR

    def inputs(self, name: str) -> dict[str, Any]:
        common = {"seat": self.seat, "is_moderator": self.is_moderator, "asks": asks(self.offers)}
        own: dict[str, Any] = getattr(self, name, dict)()
        return common | own

    def read(self, name: str, kind: Any, default: T) -> T:
        return _usable(self.form.get(name), kind, default)

    def one_of(self, name: str, known: Container[str], default: str = "") -> str:
        if (given := self.read(name, str, default)) not in known:
            raise Malformed(_("That is no longer there."))
        return given


def asks(offers: list[OpenOffer]) -> dict[str, str]:
    """What a form needs of each action that is on offer."""
    return {offer.do: offer.ask for offer in offers}


def salvage(start: S, given: object) -> S:
    """`start`, with as much of a half-filled form as can be used."""
    changes, form = {}, given if isinstance(given, dict) else {}
    for field in structs.fields(start):
        old, new = getattr(start, field.name), form.get(field.encode_name)
        changes[field.name] = salvage(old, new) if isinstance(old, Struct) else _usable(new, field.type, old)
    return structs.replace(start, **changes)


def _usable(given: object, kind: Any, default: T) -> T:
    if given is not None:
        with suppress(Malformed):
            default = convert(given, kind, strict=False)
    return default
