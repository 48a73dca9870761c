"""`stateroom play`."""

import sys
import traceback
from collections import deque
from pathlib import Path

import msgspec
import rich_click as click

from stateroom.cli import files
from stateroom.cli.script_file import read_script
from stateroom.cli.telling import console, printable, show_standings, tell_story
from stateroom.engine import Malformed, _
from stateroom.engine.script import Failed, Playthrough


@click.command(help=_("Play scripts, check what they expect, and tell their story."))
@click.argument("scripts", nargs=-1, required=True, type=files.PATH)
@click.option("--json", "as_json", is_flag=True, help=_("Print the final measures, one object a line."))
def play_command(scripts: tuple[Path, ...], as_json: bool) -> None:
    sys.exit(max([play_script(path, as_json) for path in scripts]))


def play_script(path: Path, as_json: bool) -> int:
    """Returns the exit code."""
    place = str(path)
    playthrough = None
    try:
        script, lines = read_script(path)
        playthrough = Playthrough(script)
        if as_json:
            deque(playthrough.play(), maxlen=0)
            click.echo(msgspec.json.encode(playthrough.measures()))
        else:
            console.rule(printable(path.name))
            tell_story(playthrough.play(), playthrough.names)
            show_standings(playthrough.game, playthrough.names)
    except BrokenPipeError:
        raise
    except Exception as error:
        if playthrough and lines:
            step = playthrough.step
            place = _("{path}, line {line}, step {step}").format(path=path, line=lines[step], step=step + 1)
        print(printable(f"{place}: {_reason(error)}"), file=sys.stderr)
        return 2 if isinstance(error, Malformed) else 1
    return 0


def _reason(error: Exception) -> str:
    if isinstance(error, Failed | Malformed):
        return str(error)
    where = traceback.extract_tb(error.__traceback__)[-1]
    message = _("The game raised {error!r} in {function} ({file}, line {line}).")
    return message.format(error=error, function=where.name, file=where.filename, line=where.lineno)
