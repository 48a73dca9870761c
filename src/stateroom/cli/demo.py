"""`stateroom demo`."""

import secrets
from itertools import count

import rich_click as click

from stateroom.cli.telling import console, printable, show_standings, tell_story
from stateroom.engine import _
from stateroom.engine.bots import best_bot, bots_of, play_out
from stateroom.engine.header import header_of
from stateroom.engine.library import find_game, installed_games


@click.command(help=_("Watch bots play one short game."))
@click.argument("name", metavar="[GAME]", required=False)
@click.option("--seed", help=_("The same seed gives the same game."))
def demo_command(name: str | None, seed: str | None) -> None:
    name = name or next(iter(installed_games()))
    kind = find_game(name)
    game, names = header_of(name, kind.short_options, kind.short_seats).lay_out()
    numbers = count(1)
    for seat in game.seats:
        seat.members = [
            _("Bot {number}").format(number=next(numbers)) for _place in range(seat.team_size().of_bots)
        ]
    game.prepare()
    seed = printable(seed or secrets.token_hex(4))
    console.rule(_("{game}, played by bots with seed {seed}").format(game=_(kind.title), seed=seed))
    for scene in play_out(game, bots_of(kind)[best_bot(kind)], seed):
        tell_story(scene.story, names)
    show_standings(game, names)
