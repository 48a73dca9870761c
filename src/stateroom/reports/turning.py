"""The few moments that mattered most: weighty events, large swings, and changes of the lead."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from msgspec import structs

from stateroom.engine import Event, View, _
from stateroom.engine.events import Ended, Started
from stateroom.reports.lesson import Lesson
from stateroom.reports.slides import Line, decimal
from stateroom.tables.story import Entry

TAKING_THE_LEAD = 3


class Moment(NamedTuple):
    weight: float
    round: int
    event: Event
    sequel: str = ""


def concerns(event: Event, seat: str) -> bool:
    return any(value == seat or (type(value) is list and seat in value) for value in structs.astuple(event))


def moments(lesson: Lesson[Any], story: Iterable[Entry]) -> list[Moment]:
    return [
        Moment(weight, told.round, told.event)
        for _step, _position, told in story
        if not isinstance(told.event, Started | Ended) and (weight := lesson.weight(told.event))
    ]


def weighed_moments(lesson: Lesson[Any], score: str | None) -> list[Moment]:
    """One counts for up to double by how far it moved the `score`, and more if it changed the lead."""

    def scores(step: int) -> dict[str, int]:
        measures = View(lesson.game_at(step), lesson.record.now.knower(None), ()).measures
        return {seat: value for seat in lesson.seats if type(value := measures.get(f"{seat}.{score}")) is int}

    found, swings, leader = [], {}, None
    for step, entries in groupby(lesson.story, lambda entry: entry.step):
        found += (told := moments(lesson, entries))
        if not (told and score):
            continue
        before, after = scores(step - 1), scores(step)
        best = [seat for seat in after if after[seat] == max(after.values())]
        for at, moment in enumerate(told, len(found) - len(told)):
            if not (own := [seat for seat in before.keys() & after if concerns(moment.event, seat)]):
                continue
            swings[at] = max(abs(after[seat] - before[seat]) for seat in own)
            if len(best) == 1 and best[0] in own and best[0] != leader and swings[at]:
                sequel = _("{seat} takes the lead, with {value}.").format(
                    seat=lesson.seats[best[0]], value=decimal(after[best[0]])
                )
                # A lead means more the later it is taken.
                weight = TAKING_THE_LEAD * moment.round / lesson.game.round
                found[at], leader = moment._replace(weight=moment.weight + weight, sequel=sequel), best[0]
        leader = best[0] if len(best) == 1 else leader
    largest = max([1, *swings.values()])
    for at, swing in swings.items():
        found[at] = found[at]._replace(weight=found[at].weight * (1 + swing / largest))
    return found


def highlights(lesson: Lesson[Any], found: list[Moment], count: int) -> list[Line]:
    """The weightiest, in their order. Each counts for less if its kind or its round is there already."""
    chosen, seen = set[int](), Counter[object]()

    def worth(at: int) -> tuple[float, int]:
        return found[at].weight / (1 + seen[type(found[at].event)] + seen[found[at].round] / 2), at

    for _line in range(min(count, len(found))):
        chosen.add(at := max(set(range(len(found))) - chosen, key=worth))
        seen.update([type(found[at].event), found[at].round])
    return [
        Line(
            lesson.game.round_name(each.round) if each.round else _("Before play"),
            f"{each.event.sentence(lesson.names)} {each.sequel}".strip(),
        )
        for each in map(found.__getitem__, sorted(chosen))
    ]
