"""Ids that read as names, for those who would rather not make one up."""

from collections.abc import Container, Iterator
from itertools import chain, count

NATIONS = (
    *("Avaria", "Borland", "Cressia", "Dunmark", "Elvany", "Farrow"),
    *("Galdor", "Hesper", "Istrel", "Jorvia", "Kestria", "Lorne"),
)
_STEMS = (
    *("Ald", "Bram", "Cor", "Dun", "Elm", "Fen", "Glen", "Har", "Ivy", "Jun", "Kes", "Lark"),
    *("Mar", "Nor", "Oak", "Pen", "Quar", "Rook", "Stan", "Thorn", "Ul", "Ver", "Wyn"),
)
_ENDINGS = ("moor", "ford", "wick", "haven", "gate", "mere", "stead", "holt", "by", "dale", "ton")


def towns(place: int) -> Iterator[str]:
    """For the seat in this place. No two seats get the same, so two that build at once never clash."""
    for number in count(place, len(NATIONS)):
        lap = number // (len(_STEMS) * len(_ENDINGS))
        yield _STEMS[number % len(_STEMS)] + _ENDINGS[number % len(_ENDINGS)] + (f"_{lap + 1}" if lap else "")


def numbered(stem: str) -> Iterator[str]:
    return (f"{stem}_{number}" for number in count(1))


def versions(name: str, joint: str) -> Iterator[str]:
    """The name itself, and then with a number."""
    return chain([name], (f"{name}{joint}{number}" for number in count(2)))


def first_free(ids: Iterator[str], used: Container[str]) -> str:
    return next(each for each in ids if each not in used)


def name_of(id: str) -> str:
    return (id[:1].upper() + id[1:]).replace("_", " ")
