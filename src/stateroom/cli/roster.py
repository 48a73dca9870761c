"""`stateroom roster`."""

import sys
from pathlib import Path

import msgspec

from stateroom.cli import files
from stateroom.cli.telling import printable
from stateroom.engine.limits import ROSTER_BYTES
from stateroom.engine.words import ngettext
from stateroom.roster import read_roster


def show_roster(path: Path, as_json: bool) -> None:
    with files.naming(path):
        people = read_roster(files.read(path, ROSTER_BYTES))
    if as_json:
        sys.stdout.buffer.write(msgspec.json.encode(people) + b"\n")
        return
    width = max(len(person.name) for person in people)
    for person in people:
        print(printable(f"{person.name:{width}}  {person.team or ''}").rstrip())
    print("\n" + ngettext("{count} person", "{count} people", len(people)).format(count=len(people)))
