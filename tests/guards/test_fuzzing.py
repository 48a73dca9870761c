"""No input gets a 500 or a traceback.

Nothing here sets an address for notifications, and an import keeps none.
"""

import json
import logging
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import get_args
from urllib.parse import urlencode

import pytest
import schemathesis
import yaml
from hypothesis import given
from hypothesis import strategies as st
from msgspec import msgpack, structs, to_builtins
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from stateroom.cli.play import play_script
from stateroom.engine import MODERATOR, Malformed
from stateroom.engine.header import Header
from stateroom.engine.library import installed_games
from stateroom.games.revolution.setup import examples as example_laws
from stateroom.roster import read_roster
from stateroom.tables.hosting.dealing import Method
from stateroom.tables.state import codec
from stateroom.tables.table import Table
from stateroom.web.look import look_of
from tests.guards.in_process import Local
from tests.guards.wild import TEXTS, changed, damaged, examples, randoms
from tests.length import LONG
from tests.server_side.bot_games import header_of
from tests.server_side.clients import bearer
from tests.server_side.headers import KINGDOM, NEVER
from tests.server_side.in_process import Venue
from tests.server_side.records import archive, edited, parts_of
from tests.server_side.revolutions import LAWMAKING, revolution, step, take

TESTS = Path(__file__).parents[1]
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
HOST = bearer("key")


@pytest.fixture
def local(postgres, monkeypatch, caplog):
    """On PostgreSQL, which refuses more than SQLite does."""
    monkeypatch.setattr(Table, "wake", lambda _table: None)  # or bots would play on behind the test
    with closing(Venue(postgres.new_database())) as venue:
        yield Local(venue)
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


def sound(reply):
    assert reply.status_code < 500, reply.request.url
    return reply


def as_yaml(data):
    """JSON can write half a character, which YAML's own writer cannot."""
    return json.dumps(data).replace("Infinity", ".inf").replace("NaN", ".nan").encode()


@cache
def read_yaml(path):
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


def look_round(host, page):
    for path in ("moderator", "projector", "story", "print")[: 4 if LONG else 2]:
        sound(host.get(f"{page}/{path}"))


def test_the_api_keeps_to_its_document(local):
    client = local.client()
    schema = schemathesis.openapi.from_dict(client.get("/api/openapi.json").json())
    tables = [
        client.post("/api/tables", json=header_of(game), headers=HOST).json() for game in installed_games()
    ]
    for table in tables[:-1]:
        path = f"/api/tables/{table['id']}/actions"
        client.post(path, json={"do": "start"}, headers=bearer(table["tokens"][MODERATOR])).raise_for_status()

    for operation in (each.ok() for each in schema.get_all_operations()):
        has_body = operation.method.upper() == "POST"

        @examples(*((20, 500) if has_body else (5, 40)))
        @given(st.one_of([operation.as_strategy(mode) for mode in GenerationMode]), randoms)
        def call(case, rng):
            table, headers = rng.choice(tables), dict(case.headers or {})
            if "table_id" not in case.path:
                headers |= HOST
                if isinstance(case.body, dict) and rng.random() < 0.7:
                    case.body["game"] = rng.choice(list(installed_games()))
            elif rng.random() < 0.9:
                case.path_parameters = {"table_id": table["id"]}
                headers |= bearer(table["tokens"][rng.choice([MODERATOR, rng.choice([*table["tokens"]])])])
            sent = case.as_transport_kwargs(base_url=local.venue.site.url)
            headers = {name: str(value).encode() for name, value in headers.items()}
            body = sent.get("data") or json.dumps(sent.get("json"))
            reply = client.request(
                case.method, sent["url"], params=sent["params"], headers=headers, content=body
            )
            case.validate_response(reply, checks=CHECKS)

        call()


@pytest.mark.parametrize("game", installed_games())
def test_headers(local, game):
    host, header = local.host(), header_of(game, pace=NEVER, clocks=True)
    header["options"] |= to_builtins(plain_options(game))

    @examples(6, 120)
    @given(randoms)
    def create(rng):
        reply = sound(host.post("/api/tables", content=json.dumps(changed(header, rng)), headers=HOST))
        if reply.is_success:
            table = local.venue.find(reply.json()["id"])
            for do in ("start", "skip", "skip"):
                table.send(MODERATOR, do)
            look_round(host, f"/t/{table.table.code}")

    create()


def plain_options(game):
    """With their defaults, so that they can be changed."""
    options = Header(**header_of(game)).lay_out()[0].options
    return {name: value for name, value in structs.asdict(options).items() if isinstance(value, int | str)}


@examples(150, 4000)
@given(st.sampled_from(sorted(TESTS.glob("playthroughs/*/*.yaml"))), randoms)
def test_scripts(tmp_path, path, rng):
    source = (
        damaged(path.read_bytes(), rng) if rng.random() < 0.25 else as_yaml(changed(read_yaml(path), rng))
    )
    (script := tmp_path / "script.yaml").write_bytes(source)
    assert play_script(script, as_json=rng.random() < 0.9) in (0, 1, 2)


@pytest.mark.parametrize("game", [game for game in installed_games() if look_of(game).document])
def test_scenarios_and_catalogues(local, game):
    host, look = local.host(), look_of(game)
    shipped = json.loads(json.dumps(to_builtins(list(look.document.shipped().values()))))

    @examples(10, 150)
    @given(randoms)
    def load(rng):
        document = rng.choice(shipped)
        source = as_yaml(changed(document, rng)) if rng.random() < 0.8 else damaged(as_yaml(document), rng)
        reply = sound(host.post(f"/games/{game}/documents", files={"file": source}))
        if editor := reply.headers.get("location"):
            assert host.get(editor).is_success
            assert host.get(f"{editor}/file").is_success
            header = header_of(game)
            header["options"][look.document.option] = to_builtins(
                yaml.safe_load(host.get(f"{editor}/file").text)
            )
            if (created := sound(host.post("/api/tables", json=header, headers=HOST))).is_success:
                table = local.venue.find(created.json()["id"])
                for do in ("start", *["skip"] * 12):
                    table.send(MODERATOR, do)
                look_round(host, f"/t/{table.table.code}")

    load()


def test_laws(local):
    host, laws = local.host(), to_builtins(list(example_laws().values()))
    picks = {"tile": "quarry", "against": "bo", "to": "ann"}

    @examples(8, 120)
    @given(randoms)
    def enact(rng):
        created = host.post("/api/tables", json=revolution(), headers=HOST).json()
        table = local.venue.find(created["id"])
        take(take(table, [step(MODERATOR, "start")]), LAWMAKING)
        for law in rng.sample(laws, 8):
            clauses = [
                {
                    name: picks.get(name, value) if value in ("self", "target") else value
                    for name, value in clause.items()
                }
                for clause in json.loads(json.dumps(law["clauses"]))
            ]
            action = {"do": "announce_law"} | changed({"title": law["title"], "clauses": clauses}, rng)
            path, token = f"/api/tables/{table.id}/actions", bearer(created["tokens"]["ann"])
            sound(host.post(path, content=json.dumps(action), headers=token))
        while table.game.round < 3 and table.game.playing:
            table.moderate("skip")
        look_round(host, f"/t/{table.table.code}")

    enact()


@examples(40, 600)
@given(st.sampled_from(sorted(TESTS.glob("roster/samples/[!.]*"))), randoms, st.text())
def test_class_lists(path, rng, text):
    for source in (damaged(path.read_bytes(), rng), rng.choice(TEXTS).join(text.split(" "))):
        with suppress(Malformed):
            assert all(person.name.encode() and "\0" not in person.name for person in read_roster(source))


def test_class_lists_as_forms(local):
    host, form = local.host(), {"seats": 4, "tables": 2, "deal": "evenly", "title": "A class"}
    form |= {f"people.{row}.{column}": f"{column} {row}" for row in range(4) for column in ("name", "team")}

    @examples(10, 100)
    @given(randoms)
    def open_class(rng):
        fields = changed(form | {"deal": rng.choice(get_args(Method))}, rng)
        body, kind = urlencode(fields, errors="surrogatepass"), "application/x-www-form-urlencoded"
        reply = sound(host.post(f"/games/{KINGDOM}/new", content=body, headers={"Content-Type": kind}))
        assert reply.status_code == 422 or host.get(reply.headers["location"]).is_success

    open_class()


def changed_archive(source, rng):
    def lines(part):
        log = [json.loads(line) for line in part.splitlines()]
        return "\n".join(map(json.dumps, changed(log, rng)))

    def packed(body):
        with suppress(OverflowError, UnicodeError):
            return msgpack.encode(changed(msgpack.decode(codec.unpacked(body)), rng))
        return body

    def state(part):
        stored = msgpack.decode(part)
        holder, key = rng.choice(
            [(stored, "room"), (stored, "room"), (stored, "options"), (stored["states"], -1)]
        )
        holder[key] = packed(holder[key])
        return msgpack.encode(stored)

    ways = [
        ("table.json", lambda part: json.dumps(changed(json.loads(part), rng))),
        *[("log.jsonl", lines), ("state.msgpack", state), ("state.msgpack", state)] * 2,
        ("state.msgpack", packed),
        (rng.choice(list(parts_of(source))), lambda part: damaged(part, rng)),
    ]
    return edited(source, *rng.choice(ways)) if rng.random() < 0.9 else damaged(source, rng)


@pytest.mark.parametrize("game", installed_games() if LONG else ["government"])
def test_archives(local, game):
    host, table = local.host(), local.venue.table(header_of(game))
    for _step in range(8):
        table.send(MODERATOR, "skip")
    table.moderate("post", text="Hello")
    sources = [archive(table)]
    table.send(MODERATOR, "end")
    sources.append(archive(table))

    @examples(30, 120)
    @given(randoms)
    def bring_in(rng):
        reply = sound(host.post("/import", files={"file": changed_archive(rng.choice(sources), rng)}))
        if page := reply.headers.get("location", "").removesuffix("/moderator"):
            look_round(host, page)

    bring_in()
