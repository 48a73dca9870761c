"""What a debrief is made of. It is all plain text and figures, for one template to draw."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from babel.lists import format_list
from babel.numbers import format_decimal
from msgspec import Struct

from stateroom.engine.words import locale_name

WORDY = 40


class Cell(NamedTuple):
    text: str
    seat: str | None = None
    """Its badge goes before the text."""
    tone: Literal["", "good", "bad", "share"] = ""
    bar: float | None = None
    """From −1 to 1, or from 0 for a share."""


class Line(NamedTuple):
    when: str
    text: str


class Panel(NamedTuple):
    """One figure through the rounds. Each has a panel of its own, so that no line is told by its colour."""

    heading: Cell
    values: list[int | None]


class Chart(NamedTuple):
    panels: list[Panel]
    low: int
    high: int

    def height(self, value: int) -> float:
        """Down from the top, of 100."""
        return round(100 * (self.high - value) / (self.high - self.low), 1)

    def points(self, panel: Panel) -> list[tuple[float, float]]:
        last = max(1, len(panel.values) - 1)
        known = ((at, value) for at, value in enumerate(panel.values) if value is not None)
        return [(round(100 * at / last, 1), self.height(value)) for at, value in known]


Row = Sequence[Cell | str | int]


class Slide(Struct):
    title: str
    lead: str = ""
    """What it shows, in a sentence or two."""
    headings: Sequence[str] = ()
    rows: Sequence[Row] = ()
    rows_at_once: int = 8
    """On a projector."""
    lines: Sequence[Line] = ()
    chart: Chart | None = None
    boards: Sequence[tuple[str, dict[str, Any]]] = ()
    """Each a caption, and the inputs of `parts/board.html`."""
    note: str = ""
    """How it was worked out, and what it does not show."""
    question: str = ""
    """For the discussion at the end."""
    anchor: str = ""
    is_seal: bool = False
    """It stands for what is still secret."""

    @property
    def layout(self) -> str:
        """How a phone, which has no room for a wide table, should set its rows."""
        if any(len(cell) > WORDY for row in self.rows for cell in row[1:] if isinstance(cell, str)):
            return "many wordy"
        return "many" if len(self.headings) > 3 else ""


def decimal(number: float, *, sign: bool = False) -> str:
    """To one place, unless it is large."""
    rounded = round(number, 1 if abs(number) < 100 else 0) or 0
    text = format_decimal(rounded, locale=locale_name()).replace("-", "−")
    return f"+{text}" if sign and rounded > 0 else text


def percent(chance: float) -> str:
    """Only the certain and the impossible are shown as such."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{float(chance):.0%}"


def listed(texts: Sequence[str]) -> str:
    return format_list(texts, locale=locale_name())
