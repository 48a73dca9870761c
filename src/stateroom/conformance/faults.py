"""How a check says what is wrong. Its words are for a programmer, and are not translated."""

from typing import Any, Literal

from msgspec import Struct, structs

Kind = Literal["offers", "refusals", "saving", "secrecy", "ending", "words"]


class Fault(Exception):
    def __init__(self, kind: Kind, cause: str) -> None:
        super().__init__(cause)
        self.kind = kind


def difference(one: Any, other: Any, path: str) -> str:
    """Where two unequal values first differ, and how."""
    if isinstance(one, Struct) and type(one) is type(other):
        fields = structs.asdict(one), structs.asdict(other)
        parts = [(f"{path}.{name}", *(each[name] for each in fields)) for name in fields[0]]
    elif isinstance(one, dict) and isinstance(other, dict):
        parts = [(f"{path}[{key!r}]", one.get(key), other.get(key)) for key in one | other]
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        parts = [(f"{path}[{at}]", *pair) for at, pair in enumerate(zip(one, other, strict=True))]
    else:
        parts = []
    for place, first, second in parts:
        if first != second:
            return difference(first, second, place)
    return f"{path} is {one!r:.200} and then {other!r:.200}"
