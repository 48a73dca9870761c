"""An archive moves a table whole or not at all, gives nothing away, and shows a changed die."""

import io
import json
import sqlite3
import zlib
from contextlib import closing
from http.client import HTTPConnection
from random import Random
from unittest.mock import Mock
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from msgspec import msgpack

from stateroom.engine import MODERATOR, Malformed
from stateroom.engine.dice import commitment, seeded_face
from stateroom.engine.limits import STATE_BYTES
from stateroom.reports import archive as archives
from stateroom.reports.archive import read_archive
from stateroom.reports.audit import audit
from stateroom.reports.moving import fork
from stateroom.store import StoreError
from stateroom.tables.actions.people import NameDeputy
from stateroom.tables.actions.publishing import DISPATCH, Publish
from stateroom.tables.mail.letters import ADDRESS
from stateroom.tables.mail.outbox import LETTER
from tests.length import LONG
from tests.server_side.clients import bearer, words
from tests.server_side.headers import government
from tests.server_side.records import archive, edited, imported, parts_of, with_a_die_changed


@pytest.fixture
def table(venue):
    table = venue.table(government() | {"seed": "the first seed"})
    for do in ("roll_event", "skip", "roll_event"):
        table.moderate(do)
    return table


def test_it_has_the_talk_and_the_dispatches_but_no_credentials(venue, table):
    table.do("ann", "say", text="Psst", to=["north"])
    table.act(MODERATOR, Publish(1, "The news", {}))
    table.act(MODERATOR, NameDeputy("Dee", "d" * 64))
    table.join("Latecomer")
    table.join("ann")
    table.join("bo")
    table.moderate("turn_away", knocks=(knocks := list(table.room.knocks))[:1])
    venue.run(venue.store.attach(table.id, ADDRESS, "ann", b"json://private.invalid"))
    source = archive(table)
    everything = b"".join(parts_of(source).values())
    for credential in (*table.room.tokens, *knocks, "private.invalid", table.id):
        assert credential.encode() not in everything
    copy = imported(venue, source)
    assert (copy.talk("north"), copy.room.knocks, copy.room.deputies) == (["Psst"], {}, {})
    assert venue.run(venue.store.attachments(copy.id, DISPATCH)) == {"1": b"The news"}
    assert not copy.room.tokens.keys() & table.room.tokens.keys()


def test_an_address_or_a_letter_that_was_put_into_one_is_not_taken_in(venue, table):
    planted = [{"table_id": "", "kind": kind, "name": "ann", "body": b"x"} for kind in (ADDRESS, LETTER, "x")]
    copy = imported(venue, edited(archive(table), "state.msgpack", stored_with(attachments=planted)))
    assert [each.kind for each in venue.run(venue.store.attachments_but(copy.id, []))] == ["x"]


def test_in_mid_game_no_seed_in_it_rolls_another_die(venue, table):
    ask = table.offers(MODERATOR)[0]
    source = archive(table)
    copy, known = imported(venue, source), json.loads(parts_of(source)["table.json"])["seeds"]
    assert known == table.room.seeds[:1] == copy.room.seeds[:1]
    assert len({*known, table.room.seeds[-1], copy.room.seeds[-1]}) == 3
    assert table.room.seeds[-1].encode() not in b"".join(parts_of(source).values())
    assert table.offers(MODERATOR)[0] == ask, "a form that was open still works"
    for each in (table, copy):
        for do in ("skip", "roll_event"):
            each.moderate(do)
        first = each.game.rolls[""] - 2
        faces = [seeded_face(each.room.seeds[-1], "", number, 6) for number in (first, first + 1)]
        assert [told.dice for told in each.story() if told.dice][-1] == faces


def test_an_imported_clock_waits_for_the_moderator(venue):
    table = venue.table(government(clocks=True))
    table.moderate("roll_event")
    assert table.room.clock.ends
    assert not imported(venue, archive(table)).room.clock.ends


def stored_with(**changes):
    return lambda body: msgpack.encode(msgpack.decode(body) | changes)


def last_state(state):
    return lambda body: stored_with(states=[*msgpack.decode(body)["states"][:-1], state])(body)


FAULTS = {
    "newer": ("table.json", lambda body: body.replace(b'"version": 1', b'"version": 2'), "version 2"),
    "foreign": ("table.json", lambda _body: b"{}", "not a Stateroom archive"),
    "another game": ("table.json", lambda body: body.replace(b"government", b"chess"), "no game called"),
    "no log": ("log.jsonl", lambda _body: None, "'log.jsonl' is missing"),
    "a step lost": ("log.jsonl", lambda body: body.partition(b"\n")[2], "do not match"),
    "a bad line": ("log.jsonl", lambda body: body.replace(b'"step":2', b'"step":'), "log.jsonl:3: "),
    "an unknown event": ("log.jsonl", lambda body: body.replace(b'"started"', b'"x"'), "damaged"),
    "no room": ("state.msgpack", stored_with(room=b""), "damaged"),
    "no state": ("state.msgpack", last_state(b"\x80"), "damaged"),
    "a bomb in a state": ("state.msgpack", last_state(zlib.compress(bytes(STATE_BYTES + 1))), "16 MB"),
}


@pytest.mark.parametrize(("part", "change", "reason"), FAULTS.values(), ids=FAULTS)
def test_a_bad_one_is_refused_with_the_reason(table, part, change, reason):
    with pytest.raises(Malformed, match=reason):
        read_archive(edited(archive(table), part, change))


def test_one_that_was_unpacked_and_packed_again_is_read(table):
    source = archive(table)
    saved_again = edited(source, "log.jsonl", lambda log: log.replace(b"\n", b"\r\n") + b"\r\n")
    with ZipFile(file := io.BytesIO(), "w") as packed:
        for name, body in ({"": b"", "files/": b""} | parts_of(saved_again)).items():
            packed.writestr(f"Period 3/{name}", body)
            packed.writestr(f"__MACOSX/Period 3/._{name}", b"")
    again, first = read_archive(file.getvalue())[0], read_archive(source)[0]
    assert (again.steps, again.entries, again.now.game) == (first.steps, first.entries, first.now.game)


def test_an_oversized_one_is_refused_before_it_is_unpacked(table, monkeypatch):
    monkeypatch.setattr(archives, "UNPACKED_BYTES", 2**20)
    for compression, size, reason in (
        (ZIP_DEFLATED, 2**20, "unpacks to more than 1 MB"),
        (ZIP_BZIP2, 1, "Deflate"),
    ):
        with ZipFile(file := io.BytesIO(archive(table)), "a", compression) as bomb:
            bomb.writestr("files/bomb", bytes(size))
        with pytest.raises(Malformed, match=reason):
            read_archive(file.getvalue())
    whole = archive(table)
    monkeypatch.setattr(archives, "HISTORY_BYTES", 100)
    with pytest.raises(Malformed, match="unpacks to more"):
        read_archive(whole)
    monkeypatch.setattr(archives, "ARCHIVE_BYTES", 100)
    with pytest.raises(Malformed, match="at most"):
        read_archive(whole)
    with pytest.raises(Malformed, match="too large for an archive"):
        archive(table)


def test_damage_anywhere_is_refused_or_harmless(table):
    source, rng, refused = archive(table), Random(0), 0
    whole = read_archive(source)[0]
    for _trial in range(2000 if LONG else 100):
        at = rng.randrange(len(source))
        try:
            record = read_archive(source[:at] + rng.choice([b"", rng.randbytes(1) + source[at + 1 :]]))[0]
        except Malformed:
            refused += 1
        else:
            assert (record.steps, record.entries, record.now.room) == (
                whole.steps,
                whole.entries,
                whole.now.room,
            )
    assert refused > 80


@pytest.mark.parametrize("is_fork", [False, True], ids=["import", "fork"])
def test_a_copy_that_fails_at_its_end_leaves_nothing(venue, table, monkeypatch, is_fork):
    def rows():
        with closing(sqlite3.connect(venue.path)) as database:
            return list(database.iterdump())

    table.moderate("end")
    source, before = archive(table), rows()
    monkeypatch.setattr(venue.store.database, "announce", Mock(side_effect=OSError("the disk is full")))
    with pytest.raises(StoreError):
        venue.run(fork(table.table, 2)) if is_fork else imported(venue, source)
    assert rows() == before


def test_a_fork_that_cannot_take_the_seed_from_a_game_in_play_is_not_made(venue, table, monkeypatch):
    async def fail(*_arguments):
        raise StoreError("the disk is full")

    monkeypatch.setattr(table.table, "act", fail)
    with pytest.raises(StoreError):
        venue.run(fork(table.table, 2))
    with closing(sqlite3.connect(venue.path)) as database:
        assert database.execute("SELECT id FROM tables").fetchall() == [(table.id,)]


def test_the_host_imports_in_the_browser(api, host, browser):
    table = api.table(government() | {"title": "Period 3"})
    source = api.get(f"{table.path}/export?format=archive", headers=bearer(table.tokens[MODERATOR])).content
    upload = next(form for form in host.forms("/") if form.target.endswith("/import"))
    desk = upload(source)
    assert desk.url.path.endswith("/moderator")
    assert ("Period 3" in desk.text, table.code in desk.text) == (True, False)
    assert "damaged" in words(upload(source[:-30]).text)
    assert browser().sit(table, MODERATOR).submit("/import").status_code == 403


def test_a_strangers_import_is_refused_before_its_body_has_come(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as stranger:
        promised = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": str(2**27)}
        stranger.request("POST", "/import", headers=promised)
        assert stranger.getresponse().status == 403


def faults_of(source):
    return audit(*read_archive(source)).faults


def test_any_changed_die_is_named(table):
    table.moderate("rewind", to=3)
    table.moderate("roll_event")
    source = archive(table)
    assert not faults_of(source)
    dice = [
        (step.number, at, roll)
        for step in read_archive(source)[0].steps
        for at, roll in enumerate(step.rolls)
    ]
    assert [roll.number for _step, _at, roll in dice] == [0, 1, 2, 3, 2, 3]
    for step, at, roll in dice:
        named = f"Step {step}: die {roll.number} shows {roll.face % 6 + 1}, but the seed gives {roll.face}."
        assert faults_of(with_a_die_changed(source, step, at))[0] == named


@pytest.mark.parametrize(
    ("part", "old", "new", "fault"),
    [
        ("table.json", b"the first seed", b"a kinder seed", "Seed 1 does not have the hash"),
        ("log.jsonl", b'["",2,6', b'["",7,6', "Step 4: die 7 is out of turn: number 2 was due."),
        ("log.jsonl", b'"dice":[', b'"dice":[6,', "Step 2: the story shows the dice [6, "),
        ("log.jsonl", b'{"do":"skip"}', b'{"do":"rewind"}', "do not match in number"),
    ],
)
def test_other_tampering_is_named(table, part, old, new, fault):
    assert fault in faults_of(edited(archive(table), part, lambda body: body.replace(old, new, 1)))[0]


def test_the_page_lists_what_the_moderator_did_and_shows_the_seeds_only_at_the_end(api, browser):
    table, watcher = api.table(government() | {"seed": "the first seed"}), browser()
    table.do(MODERATOR, "roll_event")
    table.do(MODERATOR, "rewind", to=1)
    table.do(MODERATOR, "adjust", measure="north.points", to=3)
    table.do(MODERATOR, "configure_table", real_dice=True)
    table.do(MODERATOR, "roll_event", status=202)
    table.do(MODERATOR, "enter_dice", faces=[3, 4])
    during = words(watcher.get(f"{table.page}/dice").text)
    table.do(MODERATOR, "end")
    after, seeds = words(watcher.get(f"{table.page}/dice").text), table.get(MODERATOR, "")["seeds"]
    for seed in seeds:
        assert (commitment(seed) in during, seed in during, seed in after) == (True, False, True)
    for line in ("has rewound", "sets Points for north to 3", "2 dice were entered by hand"):
        assert (line in during, line in after) == (True, True)
    assert "All 2 dice follow from the seed" in after
