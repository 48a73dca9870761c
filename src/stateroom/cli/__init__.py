"""The `stateroom` command. Only the subcommand that is asked for is imported, so each starts fast."""

import gc
import io
import sys
from importlib import import_module

import rich_click as click
from click import Command, Context

from stateroom.cli.database import database
from stateroom.engine import Malformed
from stateroom.engine.plugins import Plugins
from stateroom.engine.words import _


def _fit_command(_name: str, command: object) -> Command:
    if not isinstance(command, Command):
        raise TypeError(_("It is not a Click command."))
    return command


BROUGHT = Plugins("stateroom.commands", _fit_command)
MODULES = {
    **{name: name for name in ("demo", "games", "odds", "play", "roster", "simulate")},
    **dict.fromkeys(("backup", "export", "import", "verify"), "records"),
    "check": "games",
}


class Commands(click.RichGroup):
    """Ours, and those that games bring, which are looked for only when none of ours will do."""

    def list_commands(self, ctx: Context) -> list[str]:
        return sorted({*self.commands, *MODULES, *BROUGHT.working()})

    def get_command(self, ctx: Context, cmd_name: str) -> Command | None:
        if cmd_name in MODULES:
            module = import_module(f"stateroom.cli.{MODULES[cmd_name]}")
            self.add_command(getattr(module, f"{cmd_name}_command"), cmd_name)
        elif cmd_name not in self.commands and cmd_name in BROUGHT:
            self.add_command(BROUGHT.load(cmd_name), cmd_name)
        return super().get_command(ctx, cmd_name)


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
    "--port",
    envvar="STATEROOM_PORT",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=8000,
    show_default=True,
)
@database
@click.option(
    "--public-url", envvar="STATEROOM_PUBLIC_URL", metavar="URL", help=_("The address that players use.")
)
@click.option(
    "--proxy", envvar="STATEROOM_PROXY", metavar="ADDRESS", help=_("The proxy whose forwarded headers count.")
)
@click.option("--no-browser", envvar="STATEROOM_NO_BROWSER", is_flag=True, help=_("Do not open a browser."))
def serve(
    host: str, port: int, db: str | None, public_url: str | None, proxy: str | None, no_browser: bool
) -> None:
    gc.disable()  # until the server is ready, since all that it loads is kept
    from stateroom.cli.serve import run_server

    run_server(host, port, db, public_url, proxy, open_browser=not no_browser)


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
