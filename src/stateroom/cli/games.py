"""`stateroom games`: the names that the other commands take."""

from msgspec import json, structs

from stateroom.cli.telling import print_table
from stateroom.engine import _
from stateroom.engine.bots import bots_of
from stateroom.engine.library import installed_games
from stateroom.engine.match import Match

LONGEST_VALUE = 24


def list_games() -> None:
    rows = [[name, _(game.title), ", ".join(bots_of(game))] for name, game in installed_games().items()]
    print_table([_("Game"), "", _("Bots")], rows)


def describe_game(name: str) -> None:
    game = Match(name, start=False).game
    options = structs.asdict(game.options).items()
    print_table(
        [_("Option"), _("Default"), ""], [[key, _shown(each), game.label(key)] for key, each in options]
    )
    match = Match(name, options={"rounds": 2}, seed=0)
    settable = {key: match.measures.get(key) for key in match.game.adjustable() if key.startswith("table.")}
    if rows := [[key, _shown(each), game.label(key.partition(".")[2])] for key, each in settable.items()]:
        print_table([_("Set at the start"), _("Default"), ""], rows)
    match.finish()  # some measures appear only in play
    numbers = {key.partition(".")[2] for key, value in match.measures.items() if isinstance(value, int)}
    print_table([_("Measure"), ""], [[key, game.label(key)] for key in sorted(numbers)])


def _shown(value: object) -> str:
    text = "–" if value is None else json.encode(value).decode()
    return text if len(text) <= LONGEST_VALUE else "…"
