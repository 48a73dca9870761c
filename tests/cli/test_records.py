import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from stateroom.engine.dice import commitment, seeded_face
from stateroom.web.look import look_of
from tests.server_side.headers import government
from tests.server_side.in_process import Venue
from tests.server_side.records import parts_of, with_a_die_changed

HERE, THERE = "--db=sqlite:///here.db", "--db=sqlite:///there.db"


@pytest.fixture
def table(tmp_path):
    with closing(Venue(tmp_path / "here.db")) as venue:
        table = venue.table(government())
        table.moderate("roll_event")
        yield table


def test_a_table_moves_to_another_database(stateroom, table, tmp_path):
    table.moderate("end")
    assert stateroom("export", table.table.code.lower(), "table.zip", HERE) == (0, "", "")
    new = json.loads(stateroom("import", "table.zip", THERE, "--json").out)
    assert new["tokens"].keys() == set(table.room.tokens.values())
    with closing(Venue(tmp_path / "there.db")) as venue:
        assert venue.find(new["id"]).views() == table.views()
    assert "“Government” is now table " in stateroom("import", "table.zip", THERE).out


def test_a_server_that_has_the_table_open_rolls_no_more_from_the_exported_seed(stateroom, table):
    table.moderate("skip")
    assert stateroom("export", table.id, "table.zip", HERE).code == 0
    table.moderate("roll_event")
    faces = [seeded_face(table.room.seeds[1], "", number, 6) for number in (2, 3)]
    assert [told.dice for told in table.story() if told.dice][-1] == faces
    assert "was not over" in stateroom("verify", "table.zip").out


def test_verify_passes_a_true_table_and_names_a_changed_die(stateroom, table):
    table.moderate("adjust", measure="north.points", to=3)
    table.moderate("end")
    stateroom("export", table.id, "table.zip", HERE)
    code, out, _err = stateroom("verify", "table.zip", "--hash", commitment("fixed"))
    assert (code, out.splitlines()) == (
        0,
        [
            f"Seed 1 has the hash {commitment('fixed')}",
            "Step 3: The moderator sets Points for north to 3.",
            "All 2 dice follow from the seeds.",
        ],
    )
    assert stateroom("verify", "table.zip", "--hash", commitment("another")).code == 1
    Path("changed.zip").write_bytes(with_a_die_changed(Path("table.zip").read_bytes(), 2, 1))
    code, out, _err = stateroom("verify", "changed.zip")
    assert (code, "changed.zip: Step 2: die 1 shows" in out, "follow from" in out) == (1, True, False)


def test_the_manuals_own_check_agrees(stateroom, table):
    manual = (Path(__file__).parents[2] / "docs/reference/records.md").read_text(encoding="utf-8")
    (check,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    table.moderate("rewind", to=1)
    table.moderate("roll_event")
    stateroom("export", table.id, "table.zip", HERE)
    exec(check, {})
    Path("table.zip").write_bytes(with_a_die_changed(Path("table.zip").read_bytes(), 4, 0))
    with pytest.raises(AssertionError):
        exec(check, {})


def test_what_cannot_be_used_gets_one_line(stateroom, table):
    Path("notes.txt").write_text("Not an archive")
    for arguments, reason in {
        ("export", "NONE", "table.zip", HERE): "has no table 'NONE'",
        ("export", table.id, "no/folder.zip", HERE): "no/folder.zip: ",
        ("import", "notes.txt", THERE): "notes.txt: This is not a Stateroom archive",
        ("verify", "missing.zip"): "missing.zip: ",
        ("verify", "."): ".: ",
    }.items():
        code, out, err = stateroom(*arguments)
        assert (code, out, err.count("\n"), reason in err) == (2, "", 1, True), err
    assert not Path("there.db").exists()


def test_an_archive_whose_screens_cannot_be_drawn_is_not_imported(stateroom, table, monkeypatch):
    stateroom("export", table.id, "table.zip", HERE)
    monkeypatch.setattr(look_of("government"), "board", lambda _view: {})
    code, out, err = stateroom("import", "table.zip", THERE)
    assert (code, out, "table.zip: This is not a Stateroom archive, or it is damaged" in err) == (2, "", True)
    with closing(sqlite3.connect("there.db")) as database:
        assert database.execute("SELECT id FROM tables").fetchall() == []


def test_an_archive_without_names_has_no_code_either(stateroom, table):
    assert stateroom("export", table.id, "table.zip", "--anonymous", HERE).code == 0
    assert table.table.code.encode() not in b"".join(parts_of(Path("table.zip").read_bytes()).values())
