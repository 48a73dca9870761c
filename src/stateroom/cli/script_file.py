"""Reads a script's file, and remembers the line of each step."""

from pathlib import Path
from typing import Any

from stateroom.cli import files
from stateroom.engine import Malformed, _
from stateroom.engine.header import Header
from stateroom.engine.library import convert
from stateroom.engine.limits import SCRIPT_BYTES
from stateroom.engine.script import Script
from stateroom.engine.yaml_text import read_yaml


def read_script(path: Path) -> tuple[Script, list[int]]:
    data, root = _read_mapping(path)
    script = convert(data, Script)
    steps = {key.value: value for key, value in root.value}["steps"]
    return script, [step.start_mark.line + 1 for step in steps.value]


def read_header(path: Path) -> Header:
    """It needs no steps, and no seats if the usual ones will do."""
    script = convert({"seats": [], "steps": []} | _read_mapping(path)[0], Script)
    return Header(script.game, script.seats, script.options, title=script.title)


def _read_mapping(path: Path) -> tuple[dict[str, Any], Any]:
    data, root = read_file(path)
    if not isinstance(data, dict):
        raise Malformed(_("This is not a script: it needs `game`, `seats` and `steps`."))
    return data, root


def read_file(path: Path) -> tuple[Any, Any]:
    try:
        source = files.read(path, SCRIPT_BYTES)
    except OSError as error:
        raise Malformed(error.strerror) from None
    if len(source) > SCRIPT_BYTES:
        raise Malformed(_("A script may have at most {size} MB.").format(size=SCRIPT_BYTES >> 20))
    return read_yaml(source)
