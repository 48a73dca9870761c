"""`stateroom games` and `stateroom check`."""

import sys

import rich_click as click
from msgspec import json, structs

from stateroom.cli.setups import options_option, read_option
from stateroom.cli.telling import print_table
from stateroom.conformance import Nonconforming, check_game
from stateroom.engine import _
from stateroom.engine.bots import bots_of
from stateroom.engine.library import find_game, installed_games
from stateroom.engine.match import Match

LONGEST_VALUE = 24


@click.command(help=_("List the games and their bots, or one game’s options and measures."))
@click.argument("name", metavar="[GAME]", required=False)
def games_command(name: str | None) -> None:
    if name:
        _describe(name)
    else:
        rows = [[key, _(game.title), ", ".join(bots_of(game))] for key, game in installed_games().items()]
        print_table([_("Game"), "", _("Bots")], rows)


@click.command(help=_("Play a game at random, and check that it keeps the engine’s rules."))
@click.argument("game")
@click.option("--games", type=click.IntRange(1), default=20, show_default=True, metavar="N")
@options_option
def check_command(game: str, games: int, options: tuple[str, ...]) -> None:
    try:
        check_game(game, games, dict(map(read_option, options)))
    except Nonconforming as fault:
        click.echo(fault, err=True)
        sys.exit(1)
    click.echo(_("{game} conforms.").format(game=game))


def options_of(name: str) -> list[list[str]]:
    """Each one's name, default and label."""
    game = Match(name, start=False).game
    return [[key, _shown(each), game.label(key)] for key, each in structs.asdict(game.options).items()]


def _describe(name: str) -> None:
    print_table([_("Option"), _("Default"), ""], options_of(name))
    match = Match(name, options=find_game(name).short_options, seed=0)
    label, values = match.game.label, match.measures
    if figures := [key for key in match.game.adjustable() if key.startswith("table.")]:
        rows = [[key, _shown(values.get(key)), label(key.removeprefix("table."))] for key in figures]
        print_table([_("Set at the start"), _("Default"), ""], rows)
    match.finish()  # some measures appear only in play
    numbers = {key.partition(".")[2] for key, value in match.measures.items() if isinstance(value, int)}
    print_table([_("Measure"), ""], [[key, label(key)] for key in sorted(numbers)])


def _shown(value: object) -> str:
    text = "–" if value is None else json.encode(value).decode()
    return text if len(text) <= LONGEST_VALUE else "…"
