"""Servers that share one PostgreSQL database, with nothing to keep a person on one of them."""

import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle

import pytest

from stateroom.tables.actions.publishing import SetNotified
from stateroom.tables.mail.letters import ADDRESS
from stateroom.tables.mail.outbox import LETTER
from tests.server import STATEROOM, Server
from tests.server_side.clients import Api, ApiTable, Browser, closing_code, hear, until, words
from tests.server_side.headers import ballot
from tests.server_side.receiver import Receiver


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    """They start at the same moment, on an empty database."""
    url = postgres.new_database()
    servers = [Server(tmp_path_factory.mktemp("server"), database=url) for _server in range(2)]
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        yield [stack.enter_context(Api(server)) for server in threads.map(stack.enter_context, servers)]
        assert not any(server.faults for server in servers)


@pytest.fixture
def database(postgres):
    return postgres.new_database()


def on_both(pair, header, start=True):
    here = pair[0].table(header, start)
    return here, ApiTable(pair[1], here.id, here.code, here.tokens)


def test_what_one_server_has_acknowledged_the_other_shows_at_once(pair):
    here, there = on_both(pair, ballot(3))
    for votes, seat, (writer, reader) in zip(
        range(1, 31), cycle(["s0", "s1", "s2"]), cycle([(here, there), (there, here)])
    ):
        writer.do(seat, "vote", key=str(votes), choice=1)
        assert reader.measure("table.votes") == votes
        reader.do(seat, "vote", key=str(votes), choice=1)
    assert here.everything() == there.everything()
    assert here.measure("table.votes") == 30


def test_forty_ballots_at_once_through_both_all_count(pair):
    tables = on_both(pair, ballot(40))
    with ThreadPoolExecutor(40) as threads:
        list(threads.map(lambda seat: tables[seat % 2].do(f"s{seat}", "vote", choice=2), range(40)))
    assert [told["event"]["tally"] for told in tables[0].told("tallied")] == [[0, 0, 40]]


def test_a_socket_on_one_hears_of_a_step_and_of_a_deletion_on_the_other(pair):
    here, there = on_both(pair, ballot())
    with there.live("s1") as socket, Browser(pair[0].server) as host:
        hear(socket)
        here.do("s0", "vote", choice=1)
        assert hear(socket)["measures"]["table.votes"] == 1
        host.become_host().submit(f"{here.page}/delete")
        assert closing_code(socket) == 4401
    assert there.send("s1", "vote", choice=1).status_code == 404


def test_each_takes_the_others_host_key_and_knows_who_is_there(pair):
    here, _there = on_both(pair, ballot())
    with Browser(pair[0].server) as phone, Browser(pair[1].server) as host:
        host.get("/host", params={"key": pair[0].server.host_key}).raise_for_status()
        away = words(host.get(f"{here.page}/class").text).count("away")
        phone.sit(here, "s0").get(here.page)
        assert until(lambda: words(host.get(f"{here.page}/class").text).count("away") < away)


def test_bots_that_both_watch_make_each_move_once(pair):
    here, there = on_both(pair, ballot(rounds=20, pace=0, bots={"s0": "random", "s1": "random"}), start=False)
    with here.live("s0") as first, there.live("s1") as second:
        there.do("moderator", "start")
        for socket in (first, second):
            while not (measures := hear(socket)["measures"])["table.ending"]:
                pass
    assert (measures["table.votes"], len(here.told("tallied"))) == (40, 20)


def test_an_action_is_not_refused_by_a_server_that_is_behind(venue, open_venue):
    here = venue.table(ballot(), start=False)
    there = open_venue().find(here.id)
    here.moderate("start")
    there.do("s0", "vote", choice=1)
    assert there.views() == open_venue().find(here.id).views()


def test_a_transaction_that_stalls_loses_its_lock_and_cannot_overwrite_the_newer_move(venue, open_venue):
    here = venue.table(ballot())
    engine = open_venue().store.database.engine
    with engine.connect() as stalled:
        copy = "SELECT table_id, number + 1, at, actor, action, rolls, state FROM steps WHERE number = 1"
        stalled.exec_driver_sql(f"INSERT INTO steps {copy}")
        here.do("s0", "vote", choice=1)
        with pytest.raises(Exception, match=r"terminating|closed"):
            stalled.commit()
    assert open_venue().find(here.id).measures["table.votes"] == 1


def test_a_letter_that_two_servers_find_is_sent_once(venue, open_venue):
    receiver, table = Receiver(), venue.table(ballot(), start=False)
    venue.run(venue.store.attach(table.id, ADDRESS, "s0", receiver.address("s0").encode()))
    table.table.outbox.wake = lambda *_arguments: None  # as if this server had died after saving it
    table.act("moderator", SetNotified("s0", True))

    def send(other):
        other.run(other.caretaker.tidy())
        other.until(lambda: not other.run(other.store.tables_with(LETTER)))
        other.run(asyncio.sleep(0.1))

    with ThreadPoolExecutor() as threads:
        list(threads.map(send, [open_venue() for _server in range(3)]))
    receiver.close()
    assert len(receiver.letters("s0")) == 1


def test_a_dump_restores_to_the_same_table(venue, database, postgres, tmp_path):
    table, dump, restored = venue.table(ballot()), tmp_path / "stateroom.dump", postgres.new_database()
    table.do("s0", "vote", choice=2)
    advice = subprocess.run([STATEROOM, "backup", dump, "--db", database], capture_output=True, text=True)
    assert (advice.returncode, "pg_dump --format=custom" in advice.stderr) == (2, True)
    subprocess.run([postgres.programs / "pg_dump", "--format=custom", f"--file={dump}", database], check=True)
    subprocess.run([postgres.programs / "pg_restore", "--no-owner", f"--dbname={restored}", dump], check=True)
    other = type(venue)(restored)
    assert other.find(table.id).views() == table.views()
    other.close()


def test_a_database_that_cannot_be_reached_is_named_without_its_password(postgres):
    url = postgres.url("missing").replace("@", ":hunter2@") + "?password=hunter2"
    result = subprocess.run([STATEROOM, "export", "X", "x", "--db", url], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n"), "hunter2" in result.stderr) == (2, 1, False)
    assert "does not exist" in result.stderr
