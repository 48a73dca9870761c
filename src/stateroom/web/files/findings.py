"""The lab's results as slides, which the terminal prints and a page draws. Several stand side by side."""

from collections.abc import Callable, Iterator, Mapping
from math import ceil
from typing import NamedTuple

from stateroom.engine import _, ngettext
from stateroom.engine.library import find_game
from stateroom.lab import Estimate, Results
from stateroom.reports.slides import Cell, Chart, Panel, Row, Slide, decimal

MOST_BARS = 12

Runs = Mapping[str, Results]
"""By what sets each apart."""


class Group(NamedTuple):
    """Figures of one kind. Each row has a label, and an estimate for each run that has one."""

    title: str
    is_share: bool
    rows: list[tuple[str, list[Estimate | None]]]


def groups_of(runs: Runs) -> Iterator[Group]:
    titles = {
        "ending": _("Endings"),
        "seat": _("Wins by seat"),
        "role": _("Wins by role"),
        "length": _("Mean length"),
        "measure": _("Mean at the end"),
    }
    kinds: dict[str, dict[str, dict[str, Estimate]]] = {}
    for run, results in runs.items():
        for kind, name, estimate in results.figures():
            kinds.setdefault(kind, {}).setdefault(name, {})[run] = estimate
    for kind, figures in kinds.items():
        rows = [(_label(kind, name, runs), _by_run(kind, found, runs)) for name, found in figures.items()]
        is_share = kind in ("ending", "seat", "role")
        if not is_share or any(each and each.value for _name, estimates in rows for each in estimates):
            yield Group(titles[kind], is_share, rows)


def slides_of(runs: Runs, charts: bool) -> Iterator[Slide]:
    yield from (_slide(group, list(runs), charts) for group in groups_of(runs))
    if charts and len(runs) == 1:
        yield from _lengths(*runs.values())


def summary(results: Results) -> str:
    played = ngettext(
        "{count} game of {game}, with {actions} actions, in {seconds} s.",
        "{count} games of {game}, with {actions} actions, in {seconds} s.",
        results.games,
    ).format(
        count=decimal(results.games),
        game=_(find_game(results.game).title),
        actions=decimal(results.actions),
        seconds=decimal(results.seconds),
    )
    setting = _("Seed: {seed}. Bots: {bots}.")
    return f"{played} {setting.format(seed=results.seed, bots=_seating(results))}"


def _seating(results: Results) -> str:
    """The commonest bot is counted, and the seats of the others are named."""
    seats: dict[str, list[str]] = {}
    for seat, name in results.names.items():
        seats.setdefault(results.bots[seat], []).append(name)
    usual, *others = sorted(seats, key=lambda bot: -len(seats[bot]))
    named = (f"{len(seats[bot])} {bot} ({', '.join(seats[bot])})" for bot in others)
    return ", ".join([f"{len(seats[usual])} {usual}", *named])


def _by_run(kind: str, found: dict[str, Estimate], runs: Runs) -> list[Estimate | None]:
    """An ending that a run never met is a share of 0, but a seat that it lacks is nothing."""
    return [found.get(run) or (each.never if kind == "ending" else None) for run, each in runs.items()]


def _label(kind: str, name: str, runs: Runs) -> str:
    game = find_game(next(iter(runs.values())).game)
    match kind:
        case "seat":
            return _seat_name(name, runs)
        case "measure":
            owner, _dot, measure = name.partition(".")
            return ": ".join(filter(None, [_seat_name(owner, runs), game.label(measure)]))
        case "length" if name == "rounds":  # the game's own label is for its form
            return _("Rounds")
    return game.label(name)


def _seat_name(seat: str, runs: Runs) -> str:
    """Each setting may have its own name for a seat."""
    return " / ".join(dict.fromkeys(each.names[seat] for each in runs.values() if seat in each.names))


def _slide(group: Group, runs: list[str], charts: bool) -> Slide:
    title, is_share, rows = group
    scale, unit = (100, "%") if is_share else (1, "")

    def cell(estimate: Estimate | None, sign: bool = False) -> Cell:
        if not estimate:
            return Cell("–")
        value, low, high = (decimal(scale * each, sign=sign) for each in estimate)
        text = _("{value} ({low} to {high})").format(value=value + unit * (not sign), low=low, high=high)
        text = (
            text.replace(" ", "\N{NO-BREAK SPACE}").replace("\N{NO-BREAK SPACE}(", " (") if charts else text
        )
        bar = estimate.value if charts and is_share and len(runs) <= 2 and not sign else None
        return Cell(value + unit if estimate.low == estimate.high else text, tone="share", bar=bar)

    def difference(first: Estimate | None, second: Estimate | None) -> Cell:
        return cell(first and second and second - first, sign=True)

    compares = len(runs) == 2
    lines: list[Row] = [
        [name, *map(cell, each), *([difference(*each)] if compares else [])] for name, each in rows
    ]
    headings = ["", *runs, *[_("Difference")] * compares] if len(runs) > 1 else ["", ""]
    slide = Slide(title, headings=headings, rows=lines)
    if charts and len(runs) > 2:
        slide.chart = _chart(rows, lambda estimate: round(scale * estimate.value, 1))
        slide.note = _("Each line runs from {first} to {last}.").format(first=runs[0], last=runs[-1])
    return slide


def _chart(rows: list[tuple[str, list[Estimate | None]]], height: Callable[[Estimate], float]) -> Chart:
    panels = [Panel(Cell(name), [height(each) if each else None for each in row]) for name, row in rows]
    values = [0, 1, *(value for panel in panels for value in panel.values if value is not None)]
    return Chart(panels, min(values), max(values))


def _lengths(results: Results) -> Iterator[Slide]:
    if not results.rounds or len(games := results.rounds.games) < 2:
        return
    width = ceil((max(games) - min(games) + 1) / MOST_BARS)
    spans = [range(first, first + width) for first in range(min(games), max(games) + 1, width)]
    counts = [sum(games.get(length, 0) for length in span) for span in spans]
    rows: list[Row] = [
        [
            f"{span[0]}–{span[-1]}" if width > 1 else str(span[0]),
            Cell(decimal(count), tone="share", bar=count / max(counts)),
        ]
        for span, count in zip(spans, counts, strict=True)
    ]
    yield Slide(_("Games by their number of rounds"), headings=["", ""], rows=rows)
