"""`stateroom backup`, and restoring as the manual says."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server import STATEROOM, Server
from tests.server_side.clients import Api
from tests.server_side.headers import ballot


def back_up(target, database):
    return subprocess.run([STATEROOM, "backup", target, "--db", database], capture_output=True, text=True)


def test_a_copy_made_during_play_restores_with_every_earlier_move_and_link(tmp_path):
    copy = tmp_path / "copy.db"
    with Server(tmp_path) as server, Api(server) as api, ThreadPoolExecutor() as threads:
        table = api.table(ballot())
        table.do("moderator", "skip")
        copying = threads.submit(back_up, copy, server.database)
        while not copying.done():
            table.do("moderator", "skip")
        assert (copying.result().returncode, copy.stat().st_mode & 0o777) == (0, 0o600)
        events = table.events()
        server.kill()
        for file in tmp_path.glob("stateroom.db*"):
            file.unlink()
        shutil.copy(copy, server.db)
        server.start()
        restored = table.events()
        assert (restored, table.measure("table.round") >= 2) == (events[: len(restored)], True)
        table.do("s0", "vote", choice=1)


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("missing.db", "old.db", "no such file"),
        ("notes.txt", "old.db", "not a database"),
        ("notes.txt", "notes.txt", "the database itself"),
        ("notes.txt", "nowhere/copy.db", "No such file"),
    ],
)
def test_a_copy_that_cannot_be_made_says_why_and_changes_no_file(tmp_path, source, target, cause):
    files = {tmp_path / "old.db": "an older backup", tmp_path / "notes.txt": "no database " * 20}
    for path, text in files.items():
        path.write_text(text)
    result = back_up(tmp_path / target, f"sqlite:///{tmp_path / source}")
    assert (result.returncode, cause in result.stderr, result.stderr.count("\n")) == (2, True, 1)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == files
