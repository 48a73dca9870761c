"""`stateroom play`."""

import sys
from collections import deque
from pathlib import Path

import msgspec

from stateroom.cli.script_file import read_script
from stateroom.cli.telling import console, printable, show_standings, tell_story
from stateroom.engine import Malformed, _
from stateroom.engine.script import Failed, Playthrough


def play_script(path: Path, as_json: bool) -> int:
    """Returns the exit code."""
    place = str(path)
    playthrough = None
    try:
        script, lines = read_script(path)
        playthrough = Playthrough(script)
        if as_json:
            deque(playthrough.play(), maxlen=0)
            sys.stdout.buffer.write(msgspec.json.encode(playthrough.measures()) + b"\n")
        else:
            console.rule(printable(path.name))
            tell_story(playthrough.play(), playthrough.names)
            show_standings(playthrough.game, playthrough.names)
    except (Failed, Malformed) as error:
        if playthrough:
            step = playthrough.step
            place = _("{path}, line {line}, step {step}").format(path=path, line=lines[step], step=step + 1)
        print(printable(f"{place}: {error}"), file=sys.stderr)
        return 1 if isinstance(error, Failed) else 2
    return 0
