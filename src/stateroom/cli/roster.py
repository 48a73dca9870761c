"""`stateroom roster`."""

import sys
from pathlib import Path

import msgspec

from stateroom.cli.telling import printable
from stateroom.engine import Malformed
from stateroom.engine.limits import ROSTER_BYTES
from stateroom.engine.words import ngettext
from stateroom.roster import read_roster


def show_roster(path: Path, as_json: bool) -> None:
    try:
        with path.open("rb") as file:
            people = read_roster(file.read(ROSTER_BYTES + 1))
    except (OSError, Malformed) as error:
        raise Malformed(printable(f"{path}: {getattr(error, 'strerror', error)}")) from None
    if as_json:
        sys.stdout.buffer.write(msgspec.json.encode(people) + b"\n")
        return
    width = max(len(person.name) for person in people)
    for person in people:
        print(printable(f"{person.name:{width}}  {person.team or ''}").rstrip())
    print("\n" + ngettext("{count} person", "{count} people", len(people)).format(count=len(people)))
