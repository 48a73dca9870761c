"""A part of a screen is drawn once for all who share its inputs, and sent as what changed in it."""

from collections import deque
from collections.abc import Callable, Hashable
from functools import lru_cache
from weakref import WeakValueDictionary

from markupsafe import Markup
from msgspec import Raw, json

Parts = dict[str, Markup]
RECENT = 1024


class Part(Markup):
    rows: list[Markup]
    """The parts that it was drawn from, so that they last as long as it does."""


# A part lasts while a socket shows it, however many tables there are. The recent ones serve those who poll.
_drawn = WeakValueDictionary[Hashable, Markup]()
_recent = deque[Markup](maxlen=RECENT)


def recall(key: Hashable, draw: Callable[..., Markup], *inputs: object) -> Markup:
    if (part := _drawn.get(key)) is None:
        part = _drawn[key] = draw(*inputs)
        _recent.append(part)
    return part


def changes(shown: Parts, parts: Parts) -> dict[str, Raw]:
    """Only those that differ from what is shown."""
    return {
        name: _patch(old or "", html)
        for name, html in parts.items()
        if (old := shown.get(name)) is not html and old != html
    }


@lru_cache(maxsize=256)
def _patch(old: str, new: str) -> Raw:
    """The new text or, if there was an old one, a list of new lines and of ranges of the old lines."""
    if not old:
        return Raw(json.encode(str(new)))
    lines, pieces = str(old).split("\n"), list[str | list[int]]()
    places, run = {line: place for place, line in enumerate(lines)}, [0, len(lines)]
    for line in str(new).split("\n"):
        if pieces and pieces[-1] is run and lines[run[1] : run[1] + 1] == [line]:
            run[1] += 1
        elif line in places:
            pieces.append(run := [places[line], places[line] + 1])
        else:
            pieces.append(line)
    return Raw(json.encode(pieces))
