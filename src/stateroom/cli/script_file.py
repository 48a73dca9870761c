"""Reads a script's file, and remembers the line of each step."""

from pathlib import Path

from stateroom.engine import Malformed, _
from stateroom.engine.library import convert
from stateroom.engine.limits import SCRIPT_BYTES
from stateroom.engine.script import Script
from stateroom.engine.yaml_text import read_yaml


def read_script(path: Path) -> tuple[Script, list[int]]:
    try:
        with path.open("rb") as file:
            source = file.read(SCRIPT_BYTES + 1)
    except OSError as error:
        raise Malformed(error.strerror) from None
    if len(source) > SCRIPT_BYTES:
        raise Malformed(_("A script may have at most {size} MB.").format(size=SCRIPT_BYTES >> 20))
    data, root = read_yaml(source)
    if not isinstance(data, dict):
        raise Malformed(_("This is not a script: it needs `game`, `seats` and `steps`."))
    script = convert(data, Script)
    steps = {key.value: value for key, value in root.value}["steps"]
    return script, [step.start_mark.line + 1 for step in steps.value]
