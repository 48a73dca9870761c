"""A simulation's results as JSON, as CSV, as tables in the terminal, or as a page of charts."""

import csv
import sys

from msgspec import json

from stateroom.cli.telling import console, print_table, printable
from stateroom.engine import _
from stateroom.reports.slides import Cell, Slide
from stateroom.web.files.findings import Runs, slides_of, summary


def print_json(runs: Runs) -> None:
    sys.stdout.buffer.write(json.Encoder().encode_lines(runs.values()))


def print_csv(runs: Runs) -> None:
    from stateroom.reports.figures import as_text

    rows = csv.writer(sys.stdout, lineterminator="\n")
    rows.writerow(["setting", "games", "figure", "name", "value", "low", "high"])
    for run, results in runs.items():
        for group, name, estimate in results.figures():
            rows.writerow(map(as_text, (run, results.games, group, name, *estimate)))


def print_tables(runs: Runs) -> None:
    for line in _preamble(runs):
        console.print(printable(line), soft_wrap=True)
    for slide in slides_of(runs, charts=False):
        rows = ([_text(each, is_crowded=len(row) > 2) for each in row] for row in slide.rows)
        print_table([slide.title, *slide.headings[1:]], rows)


def _text(cell: object, is_crowded: bool) -> str:
    """Beside other settings, an interval goes under its value, lest the terminal break it in the middle."""
    if not isinstance(cell, Cell):
        return printable(str(cell))
    return printable(cell.text).replace(" (", "\n(" if is_crowded else " (")


def page_of(runs: Runs) -> bytes:
    from stateroom.web.files.report import page_of_slides
    from stateroom.web.look import look_of

    look = look_of(next(iter(runs.values())).game)
    opening = Slide(_("What was played"), headings=[""], rows=[[line] for line in _preamble(runs)])
    return page_of_slides(look, _(look.game.title), [opening, *slides_of(runs, charts=True)]).encode()


def _preamble(runs: Runs) -> list[str]:
    lines = [f"{run}: {summary(each)}" if len(runs) > 1 else summary(each) for run, each in runs.items()]
    return [*lines, _("In brackets: the interval of 95% confidence.")]
