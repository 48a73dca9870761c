"""`stateroom roster`."""

from pathlib import Path

import msgspec
import rich_click as click

from stateroom.cli import files
from stateroom.cli.telling import printable
from stateroom.engine import _, ngettext
from stateroom.engine.limits import ROSTER_BYTES
from stateroom.roster import read_roster


@click.command(help=_("Show how a class list reads."))
@files.argument
@click.option("--json", "as_json", is_flag=True, help=_("Print a list of names and teams as JSON."))
def roster_command(path: Path, as_json: bool) -> None:
    with files.naming(path):
        people = read_roster(files.read(path, ROSTER_BYTES))
    if as_json:
        click.echo(msgspec.json.encode(people))
        return
    width = max(len(person.name) for person in people)
    for person in people:
        print(printable(f"{person.name:{width}}  {person.team or ''}").rstrip())
    print("\n" + ngettext("{count} person", "{count} people", len(people)).format(count=len(people)))
