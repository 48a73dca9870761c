"""Text, tables, and a game's story and standings, in the terminal."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from stateroom.engine import MODERATOR, Game, Names, View, _
from stateroom.engine.events import AnyTold
from stateroom.engine.view import by_owner

MOST_COLUMNS = 12
console = Console(markup=False, highlight=False, emoji=False)


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]], **style: Any) -> None:
    style = style or {"show_edge": False, "pad_edge": False}
    table = Table(*map(printable, headings), box=box.SIMPLE_HEAD, **style)
    for row in rows:
        table.add_row(*("\n".join(map(printable, cell.split("\n"))) for cell in row))
    console.print()
    console.print(table)


def tell_story(story: Iterable[AnyTold], names: Names) -> None:
    for told in story:
        dice = " ".join(f"[{face}]" for face in told.dice)
        line = Text(printable(told.event.sentence(names)), "dim" if told.event.minor else "")
        console.print(line.append(f"  {dice}", "cyan") if dice else line, soft_wrap=True)


def show_standings(game: Game, names: Names) -> None:
    measures = by_owner(View(game, MODERATOR, ()).measures)
    places = game.ranking() or dict.fromkeys(seat.id for seat in game.seats)
    rows = {seat: measures.get(seat, {}) for seat in places}
    columns = {name: None for row in rows.values() for name, value in row.items() if value is not None}
    lines = [["", "", *map(game.label, columns)]]
    for seat, row in rows.items():
        cells = str(places[seat] or ""), names.seat(seat), *map(names.show, map(row.get, columns))
        lines.append([*map(printable, cells)])
    if len(columns) > max(MOST_COLUMNS, len(rows)):
        place, name, *figures = map(list, zip(*lines, strict=True))
        lines = [name, place, *figures]
    print_table(lines[0], lines[1:], title=_("Standings"), padding=(0, 0, 0, 1))
    if game.outcome:
        console.print(_("Ending: {ending}.").format(ending=game.label(game.outcome.ending)), style="bold")
