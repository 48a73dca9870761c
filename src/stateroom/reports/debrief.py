"""A table's debrief: slides for the whole room, a summary for each seat, and each person's part."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from stateroom.engine import View, _
from stateroom.reports import luck
from stateroom.reports.charts import chart_slides, series
from stateroom.reports.lesson import Lesson
from stateroom.reports.participation import Part, parts_of
from stateroom.reports.slides import Line, Row, Slide, listed
from stateroom.reports.turning import concerns, highlights, moments, weighed_moments

TURNING_POINTS = 5
TO_DISCUSS = 5
Board = Callable[[View], dict[str, Any]]


class Debrief(NamedTuple):
    slides: list[Slide]
    """As a watcher may know it, since they are for a projector."""
    summaries: dict[str, Slide]
    """For each seat alone."""
    parts: dict[str, Part]
    glance: dict[str, str]


def debrief_of(lesson: Lesson[Any], board: Board | None) -> Debrief:
    summaries = {
        seat.id: _summary(lesson, seat.id, seat.members[0]) for seat in lesson.game.seats if seat.members
    }
    glance = {
        _("Ending"): _ending(lesson),
        _("Winners"): _winners(lesson) or "–",
        _("Rounds"): str(lesson.game.round),
    }
    return Debrief(slides_of(lesson, board), summaries, parts_of(lesson), glance | lesson.glance())


def slides_of(lesson: Lesson[Any], board: Board | None) -> list[Slide]:
    if not lesson.game.round:
        return [Slide(_("The game has not started yet."))]
    own, turning, fortunes = list(lesson.slides()), list(_turning(lesson)), list(_luck(lesson))
    slides = [_standings(lesson, board), *chart_slides(lesson), *turning]
    if lesson.sealed and not lesson.is_open:
        own.append(Slide(_("The secrets are still shut"), _(lesson.sealed), is_seal=True))
    for slide in [*own, *fortunes][:1]:
        slide.anchor = "lesson"  # where the slides go on once the secrets are opened
    general = [slide.question for slide in (*[each for each in fortunes if each.question][:1], *turning)]
    questions = [*(slide.question for slide in own if slide.question), *lesson.questions]
    usual = _("What would you do differently, if you played again?")
    questions = [*questions[: TO_DISCUSS - len(general)], *general, usual][:TO_DISCUSS]
    lines = [Line(str(number), question) for number, question in enumerate(questions, 1)]
    return [*slides, *own, *fortunes, Slide(_("For discussion"), lines=lines)]


def _ending(lesson: Lesson[Any]) -> str:
    outcome = lesson.game.outcome
    return str(lesson.game.label(outcome.ending)) if outcome else _("The game is not over")


def _winners(lesson: Lesson[Any]) -> str:
    winners = lesson.game.outcome.winners if lesson.game.outcome else []
    return _("everyone") if len(winners) == len(lesson.seats) else listed([*map(lesson.names.seat, winners)])


def _standings(lesson: Lesson[Any], board: Board | None) -> Slide:
    game, names = lesson.game, lesson.names
    measures = View(game, lesson.record.now.knower(None), ()).measures
    shown = [
        name
        for name in lesson.listed or series(lesson)
        if any(f"{seat}.{name}" in measures for seat in lesson.seats)
    ]
    rows: list[Row] = []
    for seat in game.ranking() or lesson.seats:
        values = (measures.get(f"{seat}.{name}") for name in shown)
        rows.append([lesson.who(seat), *(each if type(each) is int else names.show(each) for each in values)])
    winners = _winners(lesson)
    verdict = _("Victory: {winners}.").format(winners=winners) if winners else _("Nobody wins.")
    return Slide(
        _ending(lesson),
        f"{game.round_name(game.round)}. {verdict if game.outcome else ''}",
        ["", *map(lesson.label, shown)],
        rows,
        boards=[("", board(View(game, None, ())))] if board else [],
    )


def _turning(lesson: Lesson[Any]) -> Iterator[Slide]:
    score = next((name for name, owners in series(lesson).items() if "table" not in owners), None)
    if found := weighed_moments(lesson, score):
        question = _("{when}. {text} What led up to that, and what did it change?")
        yield Slide(
            _("Turning points"),
            lines=highlights(lesson, found, TURNING_POINTS),
            question=question.format_map(highlights(lesson, found, 1)[0]._asdict()),
        )


def _stakes(lesson: Lesson[Any]) -> dict[str, luck.Stake]:
    return lesson.stakes or {name: luck.Stake(lesson.game.measure_text(name)) for name in series(lesson)}


def _luck(lesson: Lesson[Any]) -> Iterator[Slide]:
    for name, stake in _stakes(lesson).items():
        if slide := luck.luck_slide(list(lesson.throws.values()), name, stake, lesson.seats):
            yield slide


def _summary(lesson: Lesson[Any], seat: str, member: str) -> Slide:
    game = lesson.game
    place, has_won = game.ranking().get(seat), game.outcome and seat in game.outcome.winners
    lead = [_("You won.") if has_won else _("You did not win.")]
    lead += [_("Place {place} of {count}.").format(place=place, count=len(game.seats))] if place else []
    story = (entry for entry in lesson.record.story(member) if concerns(entry.told.event, seat))
    rows = [
        [_(stake.label), *luck.cells(fortune, stake)]
        for name, stake in _stakes(lesson).items()
        if (fortune := luck.total(lesson.throws.values(), name, seat)).is_chancy
    ]
    return Slide(
        _("Your game: {seat}").format(seat=lesson.seats[seat]),
        " ".join(lead),
        luck.headings(),
        rows,
        lines=highlights(lesson, moments(lesson, story), TURNING_POINTS),
    )


def side_by_side(debriefs: dict[int, Debrief]) -> Slide:
    """A class's tables, by their numbers."""
    headings = list({heading: None for each in debriefs.values() for heading in each.glance})
    endings = {each.glance[headings[0]] for each in debriefs.values()}
    lead = (
        _("The same rules led to different endings. Was it their choices, or their dice?")
        if len(endings) > 1
        else _("Every table came to the same ending. Did the rules make it so, or did the players?")
    )
    rows: list[Row] = [
        [number, *(each.glance.get(heading) or "–" for heading in headings)]
        for number, each in debriefs.items()
    ]
    return Slide(_("The tables side by side"), lead, [_("Table"), *headings], rows)
