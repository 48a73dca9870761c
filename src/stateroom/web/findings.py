"""The lab's results as slides, which the terminal prints and a page draws. Several stand side by side."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from math import ceil

from stateroom.engine import _, ngettext
from stateroom.engine.library import find_game
from stateroom.lab import Estimate, Results
from stateroom.reports.slides import Cell, Chart, Panel, Row, Slide, decimal

MOST_BARS = 12

Runs = Mapping[str, Results]
"""By what sets each apart."""


def slides_of(runs: Runs, charts: bool) -> Iterator[Slide]:
    titles = {
        "ending": _("Endings"),
        "seat": _("Wins by seat"),
        "role": _("Wins by role"),
        "rounds": _("Mean length"),
        "minutes": _("Mean time for people"),
        "measure": _("Mean at the end"),
    }
    groups: dict[str, dict[str, dict[str, Estimate]]] = {}
    for run, results in runs.items():
        for group, name, estimate in results.figures():
            groups.setdefault(group, {}).setdefault(name, {})[run] = estimate
    for group, figures in groups.items():
        rows = [(_label(group, name, runs), _by_run(group, found, runs)) for name, found in figures.items()]
        is_share = group in ("ending", "seat", "role")
        if not is_share or any(each and each.value for _name, estimates in rows for each in estimates):
            yield _slide(titles[group], list(runs), rows, is_share, charts)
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
    bots = Counter(results.bots[seat] for seat in results.names)
    setting = _("Seed: {seed}. Bots: {bots}.")
    seated = ", ".join(f"{count} {bot}" for bot, count in bots.items())
    return f"{played} {setting.format(seed=results.seed, bots=seated)}"


def _by_run(group: str, found: dict[str, Estimate], runs: Runs) -> list[Estimate | None]:
    """An ending that a run never met is a share of 0, but a seat that it lacks is nothing."""
    return [found.get(run) or (each.never if group == "ending" else None) for run, each in runs.items()]


def _label(group: str, name: str, runs: Runs) -> str:
    kind = find_game(next(iter(runs.values())).game)
    names = {seat: text for results in runs.values() for seat, text in results.names.items()}
    owner, _dot, measure = name.partition(".")
    if group == "measure":
        return f"{names[owner]}: {kind.label(measure)}" if owner in names else kind.label(measure)
    return names[name] if group == "seat" else kind.label(name)


def _slide(
    title: str, runs: list[str], rows: list[tuple[str, list[Estimate | None]]], is_share: bool, charts: bool
) -> Slide:
    scale, unit = (100, "%") if is_share else (1, "")

    def cell(estimate: Estimate | None, sign: bool = False) -> Cell:
        if not estimate:
            return Cell("–")
        value, low, high = (decimal(scale * each, sign=sign) for each in estimate)
        text = _("{value} ({low} to {high})").format(value=value + unit * (not sign), low=low, high=high)
        bar = estimate.value if charts and is_share and len(runs) == 1 else None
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
        slide.chart = _chart(rows, lambda estimate: round(scale * estimate.value))
        slide.note = _("Each line runs from {first} to {last}.").format(first=runs[0], last=runs[-1])
    return slide


def _chart(rows: list[tuple[str, list[Estimate | None]]], height: Callable[[Estimate], int]) -> Chart:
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
