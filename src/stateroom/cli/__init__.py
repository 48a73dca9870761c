"""The `stateroom` command. Each subcommand imports what it needs, so that all of them start fast."""

import gc
import io
import secrets
import sys
from pathlib import Path
from typing import Any

import rich_click as click
from click import Command, Context

from stateroom.engine import Malformed
from stateroom.engine.plugins import Plugins
from stateroom.engine.words import _


def _fit_command(_name: str, command: object) -> Command:
    if not isinstance(command, Command):
        raise TypeError(_("It is not a Click command."))
    return command


BROUGHT = Plugins("stateroom.commands", _fit_command)


class Commands(click.RichGroup):
    """Ours, and those that games bring, which are looked for only when none of ours will do."""

    def list_commands(self, ctx: Context) -> list[str]:
        return sorted({*self.commands, *BROUGHT.working()})

    def get_command(self, ctx: Context, cmd_name: str) -> Command | None:
        if cmd_name not in self.commands and cmd_name in BROUGHT:
            self.add_command(BROUGHT.load(cmd_name), cmd_name)
        return super().get_command(ctx, cmd_name)


PATH = click.Path(path_type=Path, readable=False)  # each command says for itself what is wrong with a file
file = click.argument("file", type=PATH)
database = click.option(
    "--db",
    envvar="STATEROOM_DB",
    help=_("sqlite:///PATH or postgresql://USER@HOST/NAME. By default, a file in your data folder."),
)


@click.group(cls=Commands, help=_("A game master for games of government and nations."))
@click.version_option(package_name="stateroom")
def stateroom() -> None:
    pass


@stateroom.command(help=_("Run the server. This is what `stateroom` alone does."))
@click.option(
    "--host",
    envvar="STATEROOM_HOST",
    default="0.0.0.0",
    show_default=True,
    help=_("The address to listen on."),
)
@click.option(
    "--port", envvar="STATEROOM_PORT", type=click.IntRange(0, 65535), default=8000, show_default=True
)
@database
@click.option("--public-url", envvar="STATEROOM_PUBLIC_URL", help=_("The address that players use."))
@click.option(
    "--proxy", envvar="STATEROOM_PROXY", metavar="ADDRESS", help=_("The proxy whose forwarded headers count.")
)
@click.option("--no-browser", envvar="STATEROOM_NO_BROWSER", is_flag=True, help=_("Do not open a browser."))
def serve(
    host: str, port: int, db: str | None, public_url: str | None, proxy: str | None, no_browser: bool
) -> None:
    from stateroom.cli.serve import run_server

    run_server(host, port, db, public_url, proxy, open_browser=not no_browser)


@stateroom.command(help=_("List the games and their bots, or one game’s options and measures."))
@click.argument("game", required=False)
def games(game: str | None) -> None:
    from stateroom.cli.games import describe_game, list_games

    describe_game(game) if game else list_games()


@stateroom.command(help=_("Watch bots play one short game."))
@click.argument("game", required=False)
@click.option("--seed", help=_("The same seed gives the same game."))
def demo(game: str | None, seed: str | None) -> None:
    from stateroom.cli.demo import run_demo

    run_demo(game, seed or secrets.token_hex(4))


@stateroom.command(help=_("Play scripts, check what they expect, and tell their story."))
@click.argument("scripts", nargs=-1, required=True, type=PATH)
@click.option("--json", "as_json", is_flag=True, help=_("Print the final measures, one object a line."))
def play(scripts: tuple[Path, ...], as_json: bool) -> None:
    from stateroom.cli.play import play_script

    sys.exit(max([play_script(path, as_json) for path in scripts]))


bots = click.option(
    "--bots", multiple=True, metavar="[SEAT=]NAME", help=_("For all seats, or one. By default, the best.")
)
options = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    help=_("In YAML. `stateroom games GAME` lists them."),
)
seats = click.option("--seats", type=int, help=_("How many. By default, the usual number."))


@stateroom.command(help=_("Have bots play many games. GAME is a name or a script; give two to compare them."))
@click.argument("sources", metavar="GAME...", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(1, 10**12),
    default=1000,
    show_default=True,
    metavar="N",
    help=_("For each setting."),
)
@click.option("--seed", default="0", show_default=True, help=_("The same seed gives the same results."))
@bots
@options
@seats
@click.option("--sweep", metavar="NAME=A,B,…", help=_("Try each value of an option, of seats or of bots."))
@click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="NAME",
    help=_("Report its mean at the end: s1.points, or points for all."),
)
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help=_("By default, one for each core."))
@click.option("--scheduler", metavar="ADDRESS", help=_("Play on a Dask cluster."))
@click.option("--json", "as_json", is_flag=True, help=_("Print JSON, one object for each setting."))
@click.option("--csv", "as_csv", is_flag=True, help=_("Print CSV, one figure a row."))
@click.option("--charts", type=PATH, help=_("Also write a page of charts, as HTML."))
@click.option(
    "--save",
    type=(click.IntRange(1), PATH),
    metavar="N FILE",
    help=_("Only write game N, as a script."),
)
def simulate(
    sources: tuple[str, ...],
    bots: tuple[str, ...],
    options: tuple[str, ...],
    seats: int | None,
    sweep: str | None,
    **others: Any,
) -> None:
    from stateroom.cli.setups import setups_of
    from stateroom.cli.simulate import run_simulation

    sys.exit(run_simulation(setups_of(sources, bots, options, seats, sweep), **others))


@stateroom.command(
    help=_("Work out exact odds, by playing every fall of the dice. GAME is a name or a script.")
)
@click.argument("game")
@bots
@options
@seats
@click.option("--json", "as_json", is_flag=True, help=_("Print JSON, with each chance as a fraction."))
def odds(
    game: str, bots: tuple[str, ...], options: tuple[str, ...], seats: int | None, as_json: bool
) -> None:
    from stateroom.cli.odds import show_odds
    from stateroom.cli.setups import setup_of

    show_odds(setup_of(game, bots, options, seats), as_json)


@stateroom.command(help=_("Play a game at random, and check that it keeps the engine’s rules."))
@click.argument("game")
@click.option("--games", type=click.IntRange(1), default=20, show_default=True, metavar="N")
@options
def check(game: str, games: int, options: tuple[str, ...]) -> None:
    from stateroom.cli.setups import read_option
    from stateroom.conformance import Nonconforming, check_game

    try:
        check_game(game, games, dict(map(read_option, options)))
    except Nonconforming as fault:
        click.echo(fault, err=True)
        sys.exit(1)
    click.echo(_("{game} conforms.").format(game=game))


@stateroom.command(help=_("Show how a class list reads."))
@file
@click.option("--json", "as_json", is_flag=True, help=_("Print a list of names and teams as JSON."))
def roster(file: Path, as_json: bool) -> None:
    from stateroom.cli.roster import show_roster

    show_roster(file, as_json)


@stateroom.command(help=_("Write a table, given by its code or id, to an archive."))
@click.argument("table")
@file
@database
@click.option("--anonymous", is_flag=True, help=_("Replace people’s names."))
def export(table: str, file: Path, db: str | None, anonymous: bool) -> None:
    from stateroom.cli.records import export_table

    export_table(table, file, db, anonymous)


@stateroom.command("import", help=_("Make a new table from an archive."))
@file
@database
@click.option("--json", "as_json", is_flag=True, help=_("Print its id, code and new tokens as JSON."))
def import_(file: Path, db: str | None, as_json: bool) -> None:
    from stateroom.cli.records import import_archive

    import_archive(file, db, as_json)


@stateroom.command(help=_("Check the dice in a table’s archive."))
@file
@click.option("--hash", "noted", help=_("A seed’s hash, as you noted it during the game."))
def verify(file: Path, noted: str | None) -> None:
    from stateroom.cli.records import verify

    sys.exit(verify(file, noted))


@stateroom.command(help=_("Copy the database, even while the server runs."))
@file
@database
def backup(file: Path, db: str | None) -> None:
    from stateroom.cli.database import back_up

    back_up(file, db)


def main() -> None:
    gc.set_threshold(20_000)  # games make many short-lived objects, and few cycles
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.argv[1:2] == [] or (sys.argv[1].startswith("--") and sys.argv[1] not in ("--help", "--version")):
        sys.argv.insert(1, "serve")
    try:
        stateroom()
    except Malformed as error:
        click.echo(error, err=True)
        sys.exit(2)
