"""`stateroom map`."""

import sys
from pathlib import Path

import msgspec
import rich_click as click

from stateroom.cli import files
from stateroom.cli.telling import printable
from stateroom.engine import _
from stateroom.engine.limits import PICTURE_BYTES
from stateroom.games.nationgame.maps.terrain import size_fault

FACTS = ("width", "height", "land_km2", "terrain", "colours")


@click.command("map", help=_("Show how a Nationgame map reads."))
@click.argument("file", type=files.PATH)
@click.option("--json", "as_json", is_flag=True, help=_("Print its size, terrains and colours as JSON."))
def map_command(file: Path, as_json: bool) -> None:
    from stateroom.games.nationgame.maps.reader import read_map

    with files.naming(file):
        reading = read_map(files.read(file, PICTURE_BYTES))
    if as_json:
        print(msgspec.json.encode({fact: getattr(reading, fact) for fact in FACTS}).decode())
    else:
        size = _("{width:,} × {height:,} pixels, with {land:,} km² of land")
        print(size.format(width=reading.width, height=reading.height, land=reading.land_km2), end="\n\n")
        for terrain, pixels in reading.terrain.items():
            colours = " ".join(swatch.colour for swatch in reading.colours if swatch.terrain is terrain)
            print(f"{terrain.label:12}{pixels:12,}  {colours}".rstrip())
    if fault := size_fault(reading.land_km2):
        click.echo(printable(f"{file}: {fault}"), err=True)
        sys.exit(1)
