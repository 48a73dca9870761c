"""How data becomes a sentence: in the reader's language, with today's names."""

import re
from contextvars import ContextVar
from enum import StrEnum
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import Annotated, Any, Self, get_args

from msgspec import Meta, Struct, structs

catalogue = ContextVar("catalogue", default=NullTranslations())  # noqa: B039

# Controls, the marks that would turn the text after a name round, and what else no SVG may hold.
_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

SeatId = Annotated[str, Meta(description="A seat's id")]
MemberId = Annotated[str, Meta(description="A member's id")]
Text = Annotated[str, Meta(description="A text of the catalogue, in English")]


def _(text: str) -> str:
    # A catalogue keeps its own heading under the empty text.
    return text and catalogue.get().gettext(text)


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalogue.get().ngettext(singular, plural, count)


def locale_name() -> str:
    return catalogue.get().info().get("language") or "en"


def N_(text: str) -> str:
    """Marks a text for Babel to collect. It is translated later, when someone reads it."""
    return text


def visible(name: str) -> str:
    return " ".join(_UNSEEN.sub("", " ".join(name.split())).split())


def grouped(number: float) -> str:
    """With its thousands marked as the reader marks them."""
    return _grouped(number or 0, locale_name())  # -0.0 would be kept for 0


@lru_cache(maxsize=4096)
def _grouped(number: float, locale: str) -> str:
    from babel.numbers import format_decimal

    return format_decimal(number, locale=locale)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


class Term(StrEnum):
    """An enumeration whose values are for programs and whose labels are for people."""

    text: str

    def __new__(cls, value: str, text: str = "") -> Self:
        term = str.__new__(cls, value)
        term._value_, term.text = value, text
        return term

    @property
    def label(self) -> str:
        return _(self.text)


class Aside(Struct, array_like=True):
    """Someone's own words, if there are any, to set into a sentence."""

    words: str

    @property
    def label(self) -> str:
        return f" (“{' '.join(_(self.words).split())}”)" if self.words else ""


@cache
def field_types(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in structs.fields(kind)}


class Names(Struct):
    """What people see in place of ids."""

    seats: dict[str, str] = {}
    members: dict[str, str] = {}
    stock: list[str] = []
    """The names that nobody typed. They are kept in English, and each reads them in their own language."""

    def read(self, name: str) -> str:
        return _(name) if name in self.stock else name

    def seat(self, seat: str) -> str:
        return self.read(self.seats.get(seat, seat))

    def member(self, member: str) -> str:
        return self.read(self.members.get(member, member))

    def stocked(self, text: str) -> str:
        """Marks a text of the catalogue, to be used as a name."""
        if text not in self.stock:
            self.stock.append(text)
        return text

    def show(self, value: object, kind: object = None) -> str:
        """A value of the given type in words. With no type, whatever looks like an id is one."""
        kinds = (kind, *get_args(kind))
        match value:
            case None:
                return "–"
            case bool():
                return _("Yes") if value else _("No")
            case int():
                return (grouped(value) if abs(value) >= 10_000 else str(value)).replace("-", "−")
            case list() | tuple():
                return ", ".join(self.show(item, kinds[-1]) for item in value)
            case _ if hasattr(value, "sentence"):
                return str(value.sentence(self))
            case _ if hasattr(value, "label"):
                return str(value.label)
            case str() if Text in kinds:
                return _(value)
            case str() if SeatId in kinds or (kind is None and value in self.seats):
                return self.seat(value)
            case str() if MemberId in kinds or kind is None:
                return self.member(value)
        return str(value)

    def fill(self, text: str, data: Struct) -> str:
        """Translates the text, and puts each of the data's fields in its {place}."""
        fields = field_types(type(data)).items()
        return _(text).format_map({name: self.show(getattr(data, name), kind) for name, kind in fields})
