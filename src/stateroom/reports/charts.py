"""The measures through the rounds."""

from collections.abc import Iterator
from typing import Any

from stateroom.engine import _
from stateroom.reports.lesson import Lesson
from stateroom.reports.slides import Cell, Chart, Panel, Slide, decimal, listed

MOST_BY_DEFAULT = 4


def series(lesson: Lesson[Any]) -> dict[str, dict[str, list[int | None]]]:
    """Each charted measure that the debrief may show and that changed, by its name and then its owner."""
    rounds = [lesson.measures.get(round, {}) for round in range(lesson.game.round + 1)]
    found: dict[str, dict[str, list[int | None]]] = {}
    for measure in {measure: None for measures in rounds for measure in measures}:
        owner, name = measure.split(".")
        if owner in lesson.seats or (owner == "table" and name != "round"):
            values = [value if type(value := each.get(measure)) is int else None for each in rounds]
            if any(value is not None for value in values):
                found.setdefault(name, {})[owner] = values
    moving = [name for name in found if any(len({*each} - {None}) > 1 for each in found[name].values())]
    return {name: found[name] for name in lesson.charted or moving[:MOST_BY_DEFAULT] if name in moving}


def chart_slides(lesson: Lesson[Any]) -> Iterator[Slide]:
    """One for each measure of the seats, and one for all those of the table."""
    shared = []
    for name, owners in series(lesson).items():
        if "table" in owners:
            shared.append(Panel(Cell(lesson.label(name)), owners["table"]))
        else:
            panels = [Panel(lesson.who(seat), owners[seat]) for seat in lesson.seats if seat in owners]
            yield _slide(lesson, lesson.label(name), panels)
    if shared:
        yield _slide(lesson, _("Round by round"), shared)


def _slide(lesson: Lesson[Any], title: str, panels: list[Panel]) -> Slide:
    values = [*lesson.scale, *(value for panel in panels for value in panel.values if value is not None)]
    last = [(panel.values[-1] or 0, panel.heading.text) for panel in panels]
    ends = [
        text.format(who=listed(who), value=decimal(end))
        for text, end in (
            (_("Ended highest: {who} ({value})."), max(last)[0]),
            (_("Lowest: {who} ({value})."), min(last)[0]),
        )
        if len(who := [name for value, name in last if value == end]) <= min(2, len(last) - 1)
    ]
    note = _("From the start to the end of {round}, all on one scale.")
    return Slide(
        title,
        " ".join(ends),
        chart=Chart(panels, min(values), max(values)),
        note=note.format(round=lesson.game.round_name(lesson.game.round)),
    )
