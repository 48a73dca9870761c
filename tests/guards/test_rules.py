"""Who may use each route and socket. A new one fails here until it is given its rule."""

import json
import re
from contextlib import closing, suppress
from functools import cache
from typing import NamedTuple
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from stateroom.tables.tokens import new_token
from stateroom.web.app import create_app
from stateroom.web.screens.visit import SCREENS
from tests.server import Server
from tests.server_side.bot_games import header_of
from tests.server_side.clients import Api, ApiTable, Browser, bearer, hear, link_in, open_socket
from tests.server_side.headers import KINGDOM, NEVER
from tests.server_side.in_process import Venue

HOST = {"host"}
ITS_TEACHER = HOST | {"teacher"}
TEACHERS = ITS_TEACHER | {"another teacher"}
MODERATORS = ITS_TEACHER | {"moderator"}
MEMBER = {"member"}
WITH_THE_CODE = MODERATORS | TEACHERS | MEMBER | {"watcher", "removed member", "another table's moderator"}
ANYONE = WITH_THE_CODE | {"stranger"}
WITH_A_TOKEN = {"moderator", "member"}


class Rule(NamedTuple):
    who: set[str]
    sent: dict = {}
    """A form or a query that is sound enough to get as far as the rule."""
    at: str = "government"
    """The table."""
    mark: str = ""
    """Where the others are sent to the door instead of being refused, what only those who pass are shown."""


SAY = {"do": "say", "text": "Hello", "to[]": "table"}
RULES = {
    "GET /": Rule(TEACHERS, mark='action="import"'),
    "GET /healthz": Rule(ANYONE),
    "GET /static/{file_path}": Rule(ANYONE),
    "GET /language/{language}": Rule(ANYONE),
    "GET /host": Rule(TEACHERS),
    "GET /join": Rule(WITH_THE_CODE),
    "POST /import": Rule(TEACHERS),
    "GET /teachers": Rule(HOST),
    "POST /teachers": Rule(HOST),
    "POST /teachers/{teacher}": Rule(HOST),
    "GET /games/{game}/rules": Rule(ANYONE),
    "GET /games/{game}/new": Rule(TEACHERS),
    "POST /games/{game}/new": Rule(TEACHERS),
    "GET /games/{game}/class": Rule(TEACHERS),
    "POST /games/{game}/class": Rule(TEACHERS),
    "POST /games/{game}/try": Rule(TEACHERS),
    "POST /games/{game}/rehearsal": Rule(TEACHERS),
    "POST /games/forbidden-kingdom/odds": Rule(TEACHERS),
    "GET /games/{game}/documents": Rule(TEACHERS),
    "POST /games/{game}/documents": Rule(TEACHERS),
    "GET /games/{game}/documents/{name}": Rule(TEACHERS),
    "POST /games/{game}/documents/{name}": Rule(TEACHERS),
    "GET /games/{game}/documents/{name}/file": Rule(TEACHERS),
    "POST /games/{game}/documents/{name}/delete": Rule(TEACHERS),
    "GET /api/openapi.json": Rule(ANYONE),
    "POST /api/tables": Rule(TEACHERS),
    "GET /api/tables/{table_id}": Rule(WITH_A_TOKEN),
    "POST /api/tables/{table_id}/actions": Rule(WITH_A_TOKEN),
    "GET /api/tables/{table_id}/view": Rule(WITH_A_TOKEN),
    "GET /api/tables/{table_id}/events": Rule(WITH_A_TOKEN),
    "GET /api/tables/{table_id}/export": Rule({"moderator"}, {"format": "csv"}),
    "WS /api/tables/{table_id}/live": Rule(WITH_A_TOKEN),
    "GET /t/{code}": Rule(MEMBER, mark='id="controls"'),
    "POST /t/{code}": Rule(MEMBER, SAY),
    "WS /t/{code}": Rule(MEMBER),
    "GET /t/{code}/player": Rule(MEMBER, mark='id="controls"'),
    "POST /t/{code}/player": Rule(MEMBER, SAY),
    "WS /t/{code}/player": Rule(MEMBER),
    "GET /t/{code}?as": Rule(MODERATORS),
    "POST /t/{code}?as": Rule(MODERATORS, SAY),
    "WS /t/{code}?as": Rule(MODERATORS),
    "GET /t/{code}/moderator": Rule(MODERATORS),
    "POST /t/{code}/moderator": Rule(MODERATORS, SAY),
    "WS /t/{code}/moderator": Rule(MODERATORS),
    "GET /t/{code}/class": Rule(ITS_TEACHER),
    "POST /t/{code}/class": Rule(ITS_TEACHER),
    "WS /t/{code}/class": Rule(ITS_TEACHER),
    "GET /t/{code}/projector": Rule(WITH_THE_CODE),
    "POST /t/{code}/projector": Rule(set(), SAY),
    "WS /t/{code}/projector": Rule(WITH_THE_CODE),
    "GET /t/{code}/wall": Rule(WITH_THE_CODE),
    "POST /t/{code}/wall": Rule(set(), SAY),
    "WS /t/{code}/wall": Rule(WITH_THE_CODE),
    "POST /t/{code}/join": Rule(WITH_THE_CODE),
    "POST /t/{code}/guide": Rule(WITH_THE_CODE),
    "GET /t/{code}/link": Rule(WITH_A_TOKEN),
    "POST /t/{code}/link": Rule(MODERATORS),
    "GET /t/{code}/me": Rule(MEMBER, mark='id="link"'),
    "GET /t/{code}/story": Rule(WITH_THE_CODE),
    "GET /t/{code}/replay": Rule(WITH_THE_CODE),
    "GET /t/{code}/replay?seat=moderator": Rule(MODERATORS),
    "GET /t/{code}/dice": Rule(WITH_THE_CODE),
    "GET /t/{code}/news": Rule(WITH_THE_CODE),
    "GET /t/{code}/board.png": Rule(WITH_THE_CODE),
    "GET /t/{code}/files/{name}": Rule(WITH_THE_CODE),
    "GET /t/{code}/rewind": Rule(MODERATORS),
    "GET /t/{code}/print": Rule(MODERATORS),
    "GET /t/{code}/export": Rule(MODERATORS),
    "POST /t/{code}/export": Rule(MODERATORS, {"format": "csv"}),
    "GET /t/{code}/dispatch": Rule(MODERATORS),
    "POST /t/{code}/dispatch": Rule(MODERATORS, {"then": "save"}),
    "GET /t/{code}/debrief": Rule(WITH_THE_CODE),
    "POST /t/{code}/debrief": Rule(MEMBER),
    "GET /t/{code}/debrief/slides": Rule(WITH_THE_CODE),
    "POST /t/{code}/debrief/slides": Rule(MODERATORS, at=KINGDOM),
    "GET /t/{code}/debrief/class": Rule(ITS_TEACHER),
    "GET /t/{code}/debrief/teacher": Rule(MODERATORS),
    "POST /t/{code}/debrief/teacher": Rule(MODERATORS),
    "POST /t/{code}/rename": Rule(ITS_TEACHER, {"text": "Renamed"}),
    "POST /t/{code}/fork": Rule(ITS_TEACHER),
    "POST /t/{code}/keep": Rule(ITS_TEACHER),
    "POST /t/{code}/delete": Rule(ITS_TEACHER, at="ballot"),
    "POST /t/{code}/address": Rule(HOST),
    "GET /t/{code}/notifications": Rule(HOST),
    "POST /t/{code}/notifications": Rule(HOST),
    "GET /t/{code}/map": Rule(MODERATORS, at="nationgame"),
    "POST /t/{code}/map": Rule(MODERATORS, at="nationgame"),
    "GET /t/{code}/map/{name}": Rule(MODERATORS, at="nationgame"),
    "POST /t/{code}/world": Rule(MODERATORS, at="peaceman"),
}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with closing(Venue(tmp_path_factory.mktemp("rules") / "tables.db")) as venue:
        return create_app(venue.site)


def test_every_route_names_its_rule(app):
    routes = {
        f"{method} {re.sub(r'^/static/[^/]+', '/static', route.path_format).replace('{screen}', screen)}"
        for route in app.routes
        for method in (route.methods or {"WS"}) - {"OPTIONS", "HEAD"}
        for screen in SCREENS
    }
    assert routes == {name.partition("?")[0] for name in RULES}


class School:
    """One teacher's tables, each with a member and a removed one, and the people who might try them."""

    def __init__(self, host, api, client):
        self.api, self.client, self.csrf = api, client, client.csrf
        self.cookie = next(iter(client.cookies)).removesuffix("csrf")
        self.static = re.search(r'href="(static/[^"]+)"', client.get("/").text)[1]
        links = {who: link_in(host.submit("/teachers", name=new_token()[:9])) for who in TEACHERS - HOST}
        self.keys = {who: link.partition("key=")[2] for who, link in links.items()}
        self.keys["host"], self.table = api.server.host_key, cache(self.open_table)
        self.other = self.open_table("ballot")

    def open_table(self, game):
        created = self.api.post(
            "/api/tables", json=header_of(game, pace=NEVER), headers=bearer(self.keys["teacher"])
        )
        table = ApiTable(self.api, **created.raise_for_status().json())
        table.member, *_others, table.removed = (who for who in table.tokens if who != "moderator")
        table.do("moderator", "remove_member", member=table.removed)
        for do in ("start", "end") if game in ("government", KINGDOM) else ():
            table.do("moderator", do)
        return table

    def passes(self, who, name, rule):
        """Each shows what they have in every way at once: as cookies, a bearer's token and a link's key."""
        table, (method, path) = self.table(rule.at), name.split()
        tokens = {
            "moderator": table.tokens["moderator"],
            "member": table.tokens[table.member],
            "removed member": table.tokens[table.removed],
            "another table's moderator": self.other.tokens["moderator"],
        }
        secret, code = (tokens | self.keys).get(who, ""), "AAAAA" if who == "stranger" else table.code
        path = path.replace("?as", f"?as={table.member}").replace("static/{file_path}", self.static)
        path = path.format(
            code=code, table_id=table.id, game=KINGDOM, name="classic", teacher="nobody", language="en"
        )
        query = urlencode(
            {"code": code}
            if path == "/join"
            else {"key": secret}
            if path.endswith(("/host", "/link"))
            else {}
        )
        cookies = {"csrf": self.csrf, "table": secret, "host": secret}
        headers = {"Cookie": "; ".join(f"{self.cookie}{name}={value}" for name, value in cookies.items())}
        if method == "WS":
            return self.hears(path, headers, secret)
        if method == "GET" and (query := query or urlencode(rule.sent)):
            path += f"?{query}"
        form = {"_csrf_token": self.csrf, **rule.sent} if method == "POST" else None
        headers |= bearer(secret) if secret else {}
        reply = self.client.request(method, path, data=form, headers=headers, follow_redirects=False)
        assert reply.status_code < 500
        assert "form has expired" not in reply.text
        refusals = (401, 403, 404) if who == "stranger" else (401, 403)
        return reply.status_code not in refusals and rule.mark in reply.text

    def hears(self, path, headers, token):
        server = self.api.server
        with (
            suppress(InvalidStatus, ConnectionClosed),
            open_socket(server, path, origin=server.url, additional_headers=headers) as socket,
        ):
            socket.send(json.dumps({"token": token}))
            return bool(hear(socket))
        return False


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with (
        Server(tmp_path_factory.mktemp("school")) as server,
        Browser(server) as host,
        Api(server) as api,
        Browser(server) as client,
    ):
        yield School(host.become_host(), api, client)
        assert not server.faults


@pytest.mark.parametrize(("name", "rule"), RULES.items(), ids=RULES)
def test_only_those_whom_its_rule_names_may_use_it(school, name, rule):
    table = school.table(rule.at)
    before = table.everything()
    assert [who for who in ANYONE - rule.who if school.passes(who, name, rule)] == []
    assert table.everything() == before
    assert [who for who in sorted(rule.who, reverse=True) if not school.passes(who, name, rule)] == []
