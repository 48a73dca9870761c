"""Ids that read as names, for those who would rather not make one up."""

from collections.abc import Container
from itertools import count

NATIONS = (
    *("Avaria", "Borland", "Cressia", "Dunmark", "Elvany", "Farrow"),
    *("Galdor", "Hesper", "Istrel", "Jorvia", "Kestria", "Lorne"),
)
_STEMS = (
    *("Ald", "Bram", "Cor", "Dun", "Elm", "Fen", "Glen", "Har", "Ivy", "Jun", "Kes", "Lark"),
    *("Mar", "Nor", "Oak", "Pen", "Quar", "Rook", "Stan", "Thorn", "Ul", "Ver", "Wyn"),
)
_ENDINGS = ("moor", "ford", "wick", "haven", "gate", "mere", "stead", "holt", "by", "dale", "ton")


def town(place: int, used: Container[str] = ()) -> str:
    """For the seat in this place. No two seats get the same, so two that build at once never clash."""
    return next(id for id in map(_town, count(place, len(NATIONS))) if id not in used)


def _town(number: int) -> str:
    lap = number // (len(_STEMS) * len(_ENDINGS))
    return _STEMS[number % len(_STEMS)] + _ENDINGS[number % len(_ENDINGS)] + (f"_{lap + 1}" if lap else "")


def unused(name: str, joint: str, used: Container[str]) -> str:
    """The name itself, or else with a number."""
    return numbered(name + joint, used, 2) if name in used else name


def numbered(stem: str, used: Container[str], first: int = 1) -> str:
    return next(id for number in count(first) if (id := f"{stem}{number}") not in used)


def name_of(id: str) -> str:
    return (id[:1].upper() + id[1:]).replace("_", " ")
