"""What must hold of any table's exports."""

import io
import json
from collections import deque
from zipfile import ZipFile

import yaml
from msgspec import to_builtins
from python_calamine import CalamineWorkbook

from stateroom.engine.library import convert
from stateroom.engine.script import Playthrough, Script
from stateroom.engine.yaml_text import read_yaml
from stateroom.reports.archive import archive_of, read_archive
from stateroom.reports.audit import audit
from stateroom.reports.moving import import_table, record_with_seeds
from stateroom.reports.record import record_of
from stateroom.reports.script import script_of
from stateroom.tables.tokens import HOST
from stateroom.web.files.report import report_of


def record(table):
    return table.venue.run(record_of(table.table))


def archive(table):
    return archive_of(table.venue.run(record_with_seeds(table.table)))


def imported(venue, source):
    return venue.find(venue.run(import_table(venue.store, read_archive(source)[0], HOST))[0])


def played(source):
    playthrough = Playthrough(convert(read_yaml(source)[0], Script))
    deque(playthrough.play(), maxlen=0)
    return playthrough


def assert_script_plays(record):
    game = played(source := script_of(record)).game
    assert yaml.safe_load(source)["steps"][-1]["expect"] == to_builtins(record.now.view("moderator").measures)
    # A script has no draw for the order of play, and no file from a step that was undone.
    game.rolls, game.files = record.now.game.rolls, record.now.game.files
    assert to_builtins(game) == to_builtins(record.now.game)


def assert_travels(table):
    """Returns the copy."""
    assert_script_plays(record(table))
    copy = imported(table.venue, source := archive(table))
    assert copy.views() == table.views()
    assert report_of(record(copy)) == report_of(record(table))
    assert not audit(*read_archive(source)).faults
    return copy


def parts_of(source):
    with ZipFile(io.BytesIO(source)) as file:
        return {name: file.read(name) for name in file.namelist()}


def sheets_of(workbook):
    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    }


def edited(source, part, change):
    """A part that becomes None is left out."""
    parts = parts_of(source)
    parts[part] = change(parts[part])
    with ZipFile(file := io.BytesIO(), "w") as changed:
        for name, body in parts.items():
            if body is not None:
                changed.writestr(name, body)
    return file.getvalue()


def with_a_die_changed(source, step, place):
    def change(log):
        lines = [json.loads(line) for line in log.splitlines()]
        roll = lines[step]["rolls"][place]
        roll[3] = roll[3] % roll[2] + 1
        return "\n".join(map(json.dumps, lines))

    return edited(source, "log.jsonl", change)
