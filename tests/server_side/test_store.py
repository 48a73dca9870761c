"""The schema, and what happens when a write fails, on each kind of database."""

import asyncio
import gc
import shutil
import threading
import time
import weakref
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from msgspec import structs
from sqlalchemy import inspect
from stateroom_ballot import Ballot, Vote

from stateroom.engine.actions import Skip
from stateroom.engine.limits import ACTIONS_A_SECOND
from stateroom.engine.refusals import Malformed
from stateroom.store import Attachment, Change, Conflict, Receipt, Store, StoreError, schema
from stateroom.store import database as database_module
from stateroom.store.funnel import FUNNEL_ROWS, Funnel
from stateroom.store.owners import Shelf
from stateroom.store.store import database_at
from stateroom.store.writer import ROWS_AT_ONCE
from stateroom.tables import table as table_module
from stateroom.tables.actions.admission import JoinTable
from stateroom.tables.actions.mishaps import GameFault
from stateroom.tables.actions.people import IssueLink
from stateroom.tables.hosting import hall
from tests.server_side.clients import PATIENCE
from tests.server_side.headers import ballot

HOLD_STEPS = "SET LOCAL idle_in_transaction_session_timeout=0; LOCK TABLE steps IN EXCLUSIVE MODE"
BOTS = {"s0": "random", "s1": "random"}


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/tables.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def engine(database):
    yield (engine := database_at(database).engine)
    engine.dispose()


@pytest.fixture
def sql(engine):
    def run(statement):
        with engine.begin() as connection:
            result = connection.exec_driver_sql(statement)
            return list(result) if result.returns_rows else None

    return run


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
    with table.watch((changed := asyncio.Event()).set):
        async with asyncio.timeout(PATIENCE):
            while not table.now.game.outcome:
                changed.clear()
                await changed.wait()


def test_the_migrations_make_exactly_the_schema(engine, sql):
    config = Config()
    config.set_main_option("script_location", database_module.MIGRATIONS)
    assert ScriptDirectory.from_config(config).get_heads() == [schema.REVISION]
    with engine.begin() as connection:
        database_module.run_migrations(connection)
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    question, durable = {
        "sqlite": ("PRAGMA synchronous", 2),
        "postgresql": ("SHOW synchronous_commit", "on"),
    }[engine.name]
    assert sql(question) == [(durable,)]


def test_a_later_migration_runs_at_the_start_after_a_backup_of_a_file(
    venue, open_venue, engine, sql, tmp_path, monkeypatch
):
    table, later = venue.table(ballot()), tmp_path / "migrations"
    shutil.copytree(Path(schema.__file__).with_name("migrations"), later)
    (later / "versions/9999_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', '{schema.REVISION}'\n"
        "def upgrade(): op.execute('CREATE TABLE later (id integer)')"
    )
    backup = tmp_path / f"tables.db.{schema.REVISION}.backup"
    with monkeypatch.context() as patch:
        patch.setattr(database_module, "MIGRATIONS", str(later))
        patch.setattr(schema, "REVISION", "9999")
        assert open_venue().find(table.id).views() == table.views()
    assert sql("SELECT * FROM later") == []
    if engine.name == "sqlite":
        with closing(type(venue)(backup)) as restored:
            assert restored.find(table.id).views() == table.views()


def test_a_database_from_a_newer_stateroom_is_refused_and_left_as_it_is(database, engine, sql, tmp_path):
    def everything():
        rows = [sql(f"SELECT * FROM {name}") for name in inspect(engine).get_table_names()]
        engine.dispose()
        return rows, {path: path.read_bytes() for path in tmp_path.iterdir()}

    Store(database).close()
    sql("UPDATE alembic_version SET version_num = '9999'")
    before = everything()
    with pytest.raises(Malformed, match="newer Stateroom"):
        Store(database)
    assert everything() == before


@pytest.mark.parametrize(
    "statements",
    [
        ["CREATE TABLE steps (theirs text)"],
        ["CREATE TABLE alembic_version (version_num text)", "INSERT INTO alembic_version VALUES ('0000fe')"],
    ],
    ids=["a table of ours", "a revision"],
)
def test_another_programs_database_gets_a_reason_and_no_half_made_schema(database, engine, sql, statements):
    for statement in statements:
        sql(statement)
    with pytest.raises(Malformed, match="Cannot open"):
        Store(database)
    assert len(inspect(engine).get_table_names()) == 1


def test_a_locked_database_refuses_the_action_and_play_resumes(venue, engine):
    table = venue.table(ballot())
    before = table.views()
    with engine.connect() as other:
        other.exec_driver_sql({"sqlite": "BEGIN IMMEDIATE", "postgresql": HOLD_STEPS}[engine.name])
        with pytest.raises(StoreError, match="lock"):
            table.send("s0", "vote", key="a", choice=1)
    assert table.views() == before
    table.do("s0", "vote", key="a", choice=1)
    assert table.measures["table.votes"] == 1


@pytest.mark.parametrize("error", [OverflowError(), MemoryError()], ids=repr)
def test_a_failed_commit_tells_nobody_and_play_resumes(venue, open_venue, monkeypatch, error):
    table = venue.table(ballot())
    before = table.views()
    is_shared = venue.store.database.is_shared
    fail_once(
        monkeypatch, venue.store.database, "announce" if is_shared else "write_at_once", error, is_shared
    )
    with table.table.watch((changed := asyncio.Event()).set), pytest.raises(StoreError):
        venue.run(asyncio.wait_for(table.table.act("moderator", Skip(), key="a"), 10))
    assert not changed.is_set()
    assert table.views() == open_venue().find(table.id).views() == before
    table.moderate("skip", key="a")
    assert table.measures["table.round"] == 2


def test_a_transaction_that_fails_at_its_end_leaves_nothing(venue, sql, monkeypatch):
    table = venue.table(ballot())
    change = Change(
        receipt=Receipt(table.id, "a", b""), attachments=[Attachment(table.id, "draft", "s0", b"")]
    )

    async def save():
        await venue.store.save(Change())
        fail_once(monkeypatch, venue.store.database, "announce", MemoryError(), after=True)
        await venue.store.save(change)

    with pytest.raises(StoreError, match="MemoryError"):
        venue.run(save())
    assert sql("SELECT * FROM receipts") == sql("SELECT * FROM attachments") == []


def test_the_funnel_syncs_each_commit(tmp_path):
    with closing(Funnel(database_at(f"sqlite:///{tmp_path}/db").engine).connection) as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_a_store_that_is_closed_during_a_commit_finishes_it(venue, database, sql, monkeypatch):
    table, store, is_under_way = venue.table(ballot()), Store(database), threading.Event()
    write_at_once = store.database.write_at_once

    def slowly(statements):
        is_under_way.set()
        time.sleep(0.1)
        return write_at_once(statements)

    async def begin_to_save():
        store.save(Change(receipt=Receipt(table.id, "a", b"")))
        await asyncio.to_thread(is_under_way.wait)

    monkeypatch.setattr(store.database, "write_at_once", slowly)
    asyncio.run(begin_to_save())
    store.close()
    assert sql("SELECT key FROM receipts") == [("a",)]


def test_a_rule_that_raises_half_way_changes_nothing(venue, monkeypatch, caplog):
    table = venue.table(ballot())
    before = table.views()
    fail_once(monkeypatch, Ballot, "apply", ZeroDivisionError(), after=True)
    with pytest.raises(GameFault):
        table.send("s0", "vote", choice=1)
    caplog.clear()
    assert table.views() == before
    table.do("s0", "vote", choice=1)
    assert table.measures["table.votes"] == 1


def test_one_conflict_does_not_fail_the_changes_committed_with_it(venue, sql):
    table = venue.table(ballot())

    async def save_together():
        saves = [venue.store.save(Change(receipt=Receipt(table.id, key, b"answer"))) for key in "aab"]
        return await asyncio.gather(*saves, return_exceptions=True)

    assert [type(result) for result in venue.run(save_together())] == [type(None), Conflict, type(None)]
    assert sql("SELECT key FROM receipts ORDER BY key") == [("a",), ("b",)]


@pytest.mark.parametrize("told", [1, FUNNEL_ROWS + 1, ROWS_AT_ONCE + 1])
def test_a_move_of_any_length_is_written_whole_or_not_at_all(venue, sql, told):
    table = venue.table(ballot())
    (last,) = venue.run(venue.store.steps(table.id, table.now.step, 1))
    step = structs.replace(last, number=last.number + 1)

    def stored():
        counts = (sql(f"SELECT count(*) FROM {name}")[0][0] for name in ("steps", "events", "receipts"))
        return [*counts, *sql("SELECT room, due FROM tables")[0]]

    async def save(audiences):
        events = [([""], 1, b"body")] * (told - 1) + [(audiences, 1, b"last")]
        await venue.store.save(
            Change(step, events, {"room": b"new", "due": 0.5}, Receipt(table.id, "a", b""))
        )

    steps, events, *_rest = before = stored()
    with pytest.raises(Conflict):
        venue.run(save(["twice", "twice"]))
    assert stored() == before
    venue.run(save(["once"]))
    assert stored() == [steps + 1, events + told, 1, b"new", 0.5]
    assert venue.run(venue.store.steps(table.id, step.number, 1)) == [step]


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


def test_deleting_a_table_stops_its_bots_and_leaves_no_row(venue, sql):
    table = venue.table(ballot(pace=0, bots=BOTS))

    async def delete_and_wait():
        await venue.hall.delete(table.table.code)
        others = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.wait_for(asyncio.gather(*others), 10)

    venue.run(delete_and_wait())
    assert "closed" in table.refusal("moderator", "skip", key="a")
    assert venue.run(venue.hall.find("code", table.table.code)) is None
    for name in ("tables", "steps", "events", "receipts"):
        assert sql(f"SELECT * FROM {name}") == []


def test_a_server_that_has_not_heard_of_a_deletion_adds_nothing_to_the_table(venue, open_venue, sql):
    here = venue.table(ballot())
    there = open_venue().find(here.id)
    venue.run(venue.hall.delete(here.table.code))
    with pytest.raises(Conflict):
        there.venue.run(there.venue.store.attach(here.id, "draft", "s0", b"words"))
    assert "closed" in there.send("s0", "vote", choice=1).reason
    assert sql("SELECT * FROM steps") == sql("SELECT * FROM attachments") == []


def test_any_text_can_be_kept_and_looked_up(venue):
    shelf, store = Shelf("host", "ballot"), venue.store
    for title in ("A\0'; --", "Zoë 🦊 100%"):
        venue.run(store.documents.keep(shelf, "one", title, b"body"))
    assert venue.run(store.documents.titles(shelf)) == {"one": "Zoë 🦊 100%"}
    assert venue.run(store.documents.titles(Shelf("another", "ballot"))) == {}
    assert venue.run(store.table("code", "\0%")) is None


def test_of_two_who_would_swap_one_attachment_only_the_first_does(venue):
    store, letter = venue.store, (venue.table(ballot()).id, "letter", "1", b"new")
    venue.run(store.attach(*letter))
    assert [venue.run(store.swap(Attachment(*letter), taker)) for taker in (b"a", b"b")] == [True, False]
    assert venue.run(store.attachment(*letter[:3])) == b"a"


def test_an_idle_table_leaves_memory_at_once_and_a_watched_one_stays(venue, monkeypatch):
    idle, watched = (venue.table(ballot(schedule={})) for _table in range(2))
    table_id, views, in_memory = idle.id, idle.views(), weakref.ref(idle.table)
    idle.screens()
    del idle
    monkeypatch.setattr(hall, "IDLE_SECONDS", 1e-9)
    gc.collect()
    gc.disable()  # the next full collection may be hours away
    try:
        with watched.table.watch(print):
            venue.run(venue.caretaker.tidy())
            assert (in_memory(), venue.hall.tables) == (None, {watched.table})
    finally:
        gc.enable()
    assert venue.find(table_id).views() == views


def test_a_link_that_ends_while_its_action_waits_does_not_act(venue, open_venue):
    here = venue.table(ballot())
    there, link = (
        open_venue().find(here.id),
        next(each for each, who in here.room.tokens.items() if who == "s0"),
    )
    here.act("moderator", IssueLink("s0", "another"))
    answer = there.venue.run(there.table.act("s0", Vote(1), link=link))
    assert ("no longer works" in answer.reason, there.measures["table.votes"]) == (True, 0)


def test_a_double_tap_through_two_servers_joins_once(venue, open_venue):
    here = venue.table(ballot(), start=False)
    there = open_venue().find(here.id)
    for table in (here, there):
        assert table.act("", JoinTable("Ann", "digest")).status == "done"
    assert (there.room.tokens, there.room.knocks) == (here.room.tokens, {})


def test_a_table_that_cannot_be_read_does_not_stop_the_others_resuming(venue, open_venue, engine, caplog):
    broken, sound = (venue.table(ballot(rounds=200, pace=0, bots=BOTS)) for _table in range(2))
    venue.hall.close()
    venue.run(
        venue.store.attach(sound.id, "draft", "s0", None)
    )  # or a bot's last move could land after the damage
    with engine.begin() as connection:
        connection.execute(schema.steps.update().values(state=b"\xc1").filter_by(table_id=broken.id))
    restarted = open_venue()
    restarted.run(restarted.caretaker.look_round())
    restarted.until(lambda: restarted.hall.if_open(sound.id).now.step > sound.now.step + 2)
    assert [record.table for record in caplog.records] == [broken.id]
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


def test_a_page_of_events_counts_each_once_however_many_of_its_audiences_were_told(venue):
    table = venue.table(ballot())
    (last,) = venue.run(venue.store.steps(table.id, table.now.step, 1))
    change, step = Change(structs.replace(last, number=last.number + 1)), last.number + 1
    change.events = [(list(told), 1, told.encode()) for told in ("ab", "c", "b", "abc", "a")]

    async def save():
        await venue.store.save(change)

    venue.run(save())
    page = venue.run(venue.store.events(table.id, ["a", "b"], 0, skip=1, count=2))
    assert page == [(step, 2, b"b"), (step, 3, b"abc")]
