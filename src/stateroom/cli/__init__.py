"""The `stateroom` command. Each subcommand imports what it needs, so that all of them start fast."""

import gc
import io
import os
import secrets
import sys
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import rich_click as click
from click import Command, Context

from stateroom.engine import Malformed
from stateroom.engine.words import _


class Commands(click.RichGroup):
    """Ours, and those that games bring, which are looked for only when none of ours will do."""

    def list_commands(self, ctx: Context) -> list[str]:
        return sorted({*self.commands, *entry_points(group="stateroom.commands").names})

    def get_command(self, ctx: Context, cmd_name: str) -> Command | None:
        if cmd_name not in self.commands:
            for entry in entry_points(group="stateroom.commands", name=cmd_name):
                self.add_command(entry.load(), cmd_name)
        return super().get_command(ctx, cmd_name)


database = click.option(
    "--db", envvar="STATEROOM_DB", help=_("sqlite:///PATH. By default, a file in your data folder.")
)


@click.group(cls=Commands, help=_("A game master for games of government and nations."))
@click.version_option(package_name="stateroom")
def stateroom() -> None:
    pass


@stateroom.command(help=_("Run the server. This is what `stateroom` alone does."))
@click.option("--host", envvar="STATEROOM_HOST", default="0.0.0.0", help=_("The address to listen on."))
@click.option(
    "--port", envvar="STATEROOM_PORT", type=click.IntRange(0, 65535), default=8000, show_default=True
)
@database
@click.option("--public-url", envvar="STATEROOM_PUBLIC_URL", help=_("The address that players use."))
@click.option("--no-browser", envvar="STATEROOM_NO_BROWSER", is_flag=True, help=_("Do not open a browser."))
def serve(host: str, port: int, db: str | None, public_url: str | None, no_browser: bool) -> None:
    from stateroom.cli.serve import run_server

    run_server(host, port, db, public_url, open_browser=not no_browser)


@stateroom.command(help=_("Watch bots play one short game."))
@click.argument("game", required=False)
@click.option("--seed", help=_("The same seed gives the same game."))
def demo(game: str | None, seed: str | None) -> None:
    from stateroom.cli.demo import run_demo

    run_demo(game, seed or secrets.token_hex(4))


@stateroom.command(help=_("Play scripts, check what they expect, and tell their story."))
@click.argument("scripts", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help=_("Print the final measures, one object a line."))
def play(scripts: tuple[Path, ...], as_json: bool) -> None:
    from stateroom.cli.play import play_script

    sys.exit(max([play_script(path, as_json) for path in scripts]))


@stateroom.command(help=_("Have bots play many games, and count how they went."))
@click.argument("game")
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--seed", default="0")
@click.option("--bots", multiple=True)
@click.option("--option", "options", multiple=True)
@click.option("--seats", type=int)
@click.option("--measure", "measures", multiple=True)
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count())
@click.option("--json", "as_json", is_flag=True)
def simulate(**given: Any) -> None:
    from stateroom.cli.simulate import run_simulation

    sys.exit(run_simulation(**given))


@stateroom.command(help=_("Show how a class list reads."))
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help=_("Print a list of names and teams as JSON."))
def roster(file: Path, as_json: bool) -> None:
    from stateroom.cli.roster import show_roster

    show_roster(file, as_json)


@stateroom.command(help=_("Write a table, given by its code or id, to an archive."))
@click.argument("table")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@database
@click.option("--anonymous", is_flag=True, help=_("Replace people’s names."))
def export(table: str, file: Path, db: str | None, anonymous: bool) -> None:
    from stateroom.cli.records import export_table

    export_table(table, file, db, anonymous)


@stateroom.command("import", help=_("Make a new table from an archive."))
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@database
@click.option("--json", "as_json", is_flag=True, help=_("Print its id, code and new tokens as JSON."))
def import_(file: Path, db: str | None, as_json: bool) -> None:
    from stateroom.cli.records import import_archive

    import_archive(file, db, as_json)


@stateroom.command(help=_("Check the dice in a table’s archive."))
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--hash", "noted", help=_("A seed’s hash, as you noted it during the game."))
def verify(file: Path, noted: str | None) -> None:
    from stateroom.cli.records import verify

    sys.exit(verify(file, noted))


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
