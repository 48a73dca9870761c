"""The schema, and what happens when a write fails."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from stateroom_ballot import Ballot, Vote

from stateroom.engine.actions import Malformed, Skip
from stateroom.engine.limits import ACTIONS_A_SECOND
from stateroom.store import Change, Conflict, Receipt, Store, StoreError, schema, writer
from stateroom.store.database import open_database
from stateroom.tables import table as table_module
from tests.server_side.clients import PATIENCE, Api
from tests.server_side.headers import ballot

BOTS = {"s0": "random", "s1": "random"}


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def fail_once(monkeypatch, owner, name, error, after=False):
    """The next call raises, before or after doing its work."""
    real = getattr(owner, name)

    def failing(*arguments):
        monkeypatch.setattr(owner, name, real)
        if after:
            real(*arguments)
        raise error

    monkeypatch.setattr(owner, name, failing)


async def until_it_ends(table):
    with table.watch(asyncio.Event()) as changed:
        async with asyncio.timeout(PATIENCE):
            while not table.now.game.outcome:
                changed.clear()
                await changed.wait()


def test_the_migrations_make_exactly_the_schema(tmp_path):
    config = Config()
    config.set_main_option("script_location", "stateroom.store:migrations")
    assert ScriptDirectory.from_config(config).get_heads() == [schema.REVISION]
    engine = open_database(f"sqlite:///{tmp_path}/new/folder/tables.db")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    engine.dispose()


def test_a_database_from_a_newer_stateroom_is_refused_and_left_as_it_is(tmp_path):
    path = tmp_path / "tables.db"
    Store(f"sqlite:///{path}").close()
    sql(path, "UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes(), path.stat().st_mtime_ns
    with pytest.raises(Malformed, match="newer Stateroom"):
        Store(f"sqlite:///{path}")
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "statements",
    [
        ["CREATE TABLE steps (theirs)"],
        ["CREATE TABLE alembic_version (version_num)", "INSERT INTO alembic_version VALUES ('0000fe')"],
    ],
    ids=["a table of ours", "a revision"],
)
def test_another_programs_database_gets_a_reason_and_no_half_made_schema(tmp_path, statements):
    path = tmp_path / "other.db"
    for statement in statements:
        sql(path, statement)
    with pytest.raises(Malformed, match="Cannot open"):
        Store(f"sqlite:///{path}")
    assert len(sql(path, "SELECT name FROM sqlite_master")) == 1


def test_a_locked_database_gets_503_changes_nothing_and_play_resumes(own_server):
    with Api(own_server) as api:
        table = api.table(ballot())
        before = table.everything()
        with closing(sqlite3.connect(own_server.db)) as database:
            database.execute("BEGIN IMMEDIATE")
            assert "nothing has changed" in table.do("s0", "vote", 503, key="a", choice=1)["reason"]
            assert table.everything() == before
        table.do("s0", "vote", key="a", choice=1)
        assert table.measure("table.votes") == 1
        responses = api.get("/api/openapi.json").json()["paths"]["/api/tables"]["post"]["responses"]
        assert "503" in responses


@pytest.mark.parametrize("error", [OverflowError(), MemoryError()], ids=repr)
def test_a_failed_commit_tells_nobody_and_play_resumes(venue, open_venue, monkeypatch, error):
    table = venue.table(ballot())
    before = table.views()
    fail_once(monkeypatch, writer, "_write", error, after=True)
    with table.table.watch(asyncio.Event()) as changed, pytest.raises(StoreError):
        venue.run(asyncio.wait_for(table.table.act("moderator", Skip(), key="a"), 10))
    assert not changed.is_set()
    assert table.views() == open_venue().find(table.id).views() == before
    table.moderate("skip", key="a")
    assert table.measures["table.round"] == 2


def test_a_rule_that_raises_half_way_changes_nothing(venue, monkeypatch):
    table = venue.table(ballot())
    before = table.views()
    fail_once(monkeypatch, Ballot, "apply", ZeroDivisionError(), after=True)
    with pytest.raises(ZeroDivisionError):
        table.send("s0", "vote", choice=1)
    assert table.views() == before
    table.do("s0", "vote", choice=1)
    assert table.measures["table.votes"] == 1


def test_one_conflict_does_not_fail_the_changes_committed_with_it(venue):
    async def save_together():
        saves = [venue.store.save(Change(receipt=Receipt("table", key, b"answer"))) for key in "aab"]
        return await asyncio.gather(*saves, return_exceptions=True)

    assert [type(result) for result in venue.run(save_together())] == [type(None), Conflict, type(None)]
    assert sql(venue.path, "SELECT key FROM receipts") == [("a",), ("b",)]


def test_of_two_writers_the_loser_reloads_and_is_judged_again(venue, open_venue):
    here = venue.table(ballot(3))
    there = open_venue().find(here.id)
    here.do("s0", "vote", choice=0)
    there.do("s0", "vote", "refused", choice=1)
    here.do("s1", "vote", key="a", choice=1)
    there.do("s1", "vote", key="a", choice=1)
    there.do("s2", "vote", choice=2)
    assert [told.event.tally for told in there.told("Tallied")] == [[1, 1, 1]]
    assert open_venue().find(here.id).views() == there.views()


def test_an_action_whose_caller_gave_up_is_still_told_once_it_is_saved(venue):
    table = venue.table(ballot())

    async def give_up_then_vote():
        first = asyncio.create_task(table.table.act("s0", Vote(0)))
        await asyncio.sleep(0)
        first.cancel()
        await table.table.act("s1", Vote(1))

    venue.run(give_up_then_vote())
    assert [told.event.tally for told in table.told("Tallied")] == [[1, 1, 0]]


def test_bots_play_on_after_the_store_has_failed_them(venue, monkeypatch, caplog):
    monkeypatch.setattr(table_module, "RETRY_SECONDS", 0)
    table = venue.table(ballot(rounds=2, pace=0, bots=BOTS), start=False)
    table.moderate("start")
    fail_once(monkeypatch, venue.store, "save", Conflict())
    fail_once(monkeypatch, venue.store, "table", StoreError())
    venue.run(asyncio.wait_for(until_it_ends(table.table), 10))
    assert table.measures["table.votes"] == 4
    assert "could not play on by itself" in caplog.text
    caplog.clear()


def test_deleting_a_table_stops_its_bots_and_leaves_no_row(venue):
    table = venue.table(ballot(pace=0, bots=BOTS))

    async def delete_and_wait():
        await venue.hall.delete(table.table.code)
        others = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.wait_for(asyncio.gather(*others), 10)

    venue.run(delete_and_wait())
    assert "closed" in table.refusal("moderator", "skip", key="a")
    assert venue.run(venue.hall.find("code", table.table.code)) is None
    for name in ("tables", "steps", "events", "receipts"):
        assert sql(venue.path, f"SELECT * FROM {name}") == []


def test_a_table_that_cannot_be_read_does_not_stop_the_others_resuming(venue, open_venue, caplog):
    broken, sound = (venue.table(ballot(rounds=2, pace=0.2, bots=BOTS)) for _table in range(2))
    sql(venue.path, f"UPDATE steps SET state = x'c1' WHERE table_id = '{broken.id}'")
    restarted = open_venue()
    restarted.run(restarted.hall.resume())
    restarted.run(until_it_ends(restarted.find(sound.id).table))
    assert broken.id in caplog.text
    caplog.clear()


def test_a_member_who_acts_too_fast_is_made_to_wait_and_nobody_else_is(venue, monkeypatch):
    table, waits = venue.table(ballot()), []

    async def note(seconds):
        waits.append(seconds)

    async def flood():
        with monkeypatch.context() as patch:
            patch.setattr(asyncio, "sleep", note)
            patch.setattr(table_module.time, "monotonic", lambda: 1e9)
            for _action in range(ACTIONS_A_SECOND + 50):
                await table.table.act("s0", Skip())
            return await table.table.act("s1", Vote(0))

    assert venue.run(flood()).status == "done"
    assert len(waits) == pytest.approx(50, abs=1)
    assert waits == sorted(waits)
