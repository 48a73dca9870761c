"""Markup, a formula and direction marks go into every text field, and come out everywhere as text."""

import csv
import html
import io
import re
from collections import Counter
from contextlib import suppress
from functools import cache
from html.parser import HTMLParser
from itertools import count
from random import Random
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
import yaml
from msgspec import inspect, to_builtins

from stateroom.engine import MODERATOR, Malformed, Refused, View
from stateroom.engine.bots import attempts, best_bot, bots_of
from stateroom.engine.header import Header
from stateroom.engine.library import convert, installed_games, read_action
from stateroom.engine.words import field_types
from stateroom.tables.actions.vocabulary import vocabulary
from stateroom.tables.draft import Draft, Sent, TableAction
from stateroom.web.forms import cleaned
from stateroom.web.look import look_of
from stateroom.web.pages.exports import FORMATS
from tests.guards.in_process import Local
from tests.guards.text_fields import least, variants
from tests.length import LONG
from tests.server_side.bot_games import header_of
from tests.server_side.clients import bearer
from tests.server_side.headers import KINGDOM, NEVER
from tests.server_side.records import parts_of

TURN_ROUND = "\u202e"
TEXT = f"=<x-y>\"'x-z=1 {{0}}%s[s]_x_@x{TURN_ROUND}ש\u200f\0"
NAMING = {"Adjust.to", "FormForce.outpost", "Forgo.goods", "OfferTrade.good"}
"""As long as free text may be, but they name something, so no such text is taken."""
RARE = {"revolution": {"Crime.text"}, KINGDOM: {"AddSeat.member"}}
"""Tried, but the game may never allow the action."""
HINTS = {"split_force": {"counts": {"soldiers": 1}}}
"""What an action needs before its text will be taken, where neither its offer nor a bot gives it."""
TRIES, STEPS = (40, 1500) if LONG else (6, 90)
type_info = cache(inspect.type_info)
numbers = count()


def text():
    """No two are alike, since names may not be."""
    return f"{TEXT}{next(numbers) % 10_000}"


class Page(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert "x-y" not in tag
        assert not [name for name, _value in attributes if "x-z" in name]


def check_page(page, where):
    faults = re.findall(f".{{0,60}}(?:<x-y|&amp;lt;x-y|{TURN_ROUND}|\0).{{0,20}}", page)
    assert not faults, where
    for tag in re.findall(r"<[^<>]*x-z[^<>]*>", page):
        Page().feed(tag)


def check_dispatch(page):
    """What is to be pasted into a forum."""
    for format, markup in {
        "BBCode": r"\[s\]",
        "Markdown": r"(?<!\\)[<_]x",
        "Discord": r"(?<!\\)[<_]x",
    }.items():
        pieces = html.unescape(" ".join(re.findall(f'<textarea id="[^"]*{format}[^>]*>([^<]*)', page)))
        assert "x-y" in pieces, format
        assert not re.search(f"{markup}|@x", pieces), format


def check_export(format, body):
    if format == "html":
        check_page(body.decode(), format)
    elif format == "csv":
        cells = [cell for row in csv.reader(io.StringIO(body.decode())) for cell in row]
        assert not [cell for cell in cells if cell.startswith("=") or TURN_ROUND in cell]
    elif format == "xlsx":
        sheets = [ElementTree.fromstring(part) for part in parts_of(body).values()]
        assert not [
            node for sheet in sheets for node in sheet.iter() if node.tag.endswith(("}f", "}hyperlink"))
        ]
    elif format == "script":
        assert yaml.load(body, yaml.CSafeLoader)["steps"]
    else:
        assert format == "archive"


class Trial:
    """Bots play, and each text goes into the first actions that will take it."""

    def __init__(self, venue, name):
        self.local, self.kind, self.rng = Local(venue), installed_games()[name], Random(1)
        self.host, self.tried, self.taken, self.seen = self.local.host(), Counter(), set(), set()
        self.actions = vocabulary(self.kind)
        created = self.host.post("/api/tables", json=self.header(name), headers=bearer("key"))
        assert created.status_code == 201, created.text
        self.tokens, self.table = created.json()["tokens"], venue.find(created.json()["id"])
        self.page, self.member = f"/t/{self.table.table.code}", self.local.client()
        self.member.get(f"{self.page}/link", params={"key": self.tokens[self.table.game.seats[0].members[0]]})

    def header(self, name):
        header = header_of(name, pace=NEVER) | {"title": text()}
        for seat in header["seats"]:
            seat |= {"name": text(), "members": [text() for _member in seat["members"]]}
        if document := look_of(name).document:
            header["options"][document.option] = to_builtins(next(iter(document.shipped().values())))
        options = self.filled(
            field_types(self.kind)["options"],
            header["options"],
            lambda options: convert(cleaned(header | {"options": options}), Header).ready(),
        )
        return header | {"options": options}

    def filled(self, kind, data, check, source=None):
        """With text in each field that has not had any, as far as `check` lets it."""
        for field in [*dict(variants(type_info(kind), data, ""))]:
            if field not in self.taken and self.tried[field, kind, source] < TRIES:
                self.tried[field, kind, source] += 1
                for variant in (
                    new for found, new in variants(type_info(kind), data, text()) if found == field
                ):
                    with suppress(Malformed, Refused):
                        check(variant)
                        self.taken.add(field)
                        data = variant
                        break
        return data

    def attempt(self, by, data, source):
        def check(variant):
            Draft(self.table.now, Sent(by, read_action(cleaned(variant), self.actions))).perform()

        if (new := self.filled(self.actions[data["do"]], data, check, source)) is not data:
            path = f"/api/tables/{self.table.id}/actions"
            self.host.post(path, json=new, headers=bearer(self.tokens[by])).raise_for_status()
            self.look_at_screens()
        return new is not data

    def try_what_is_offered(self):
        for by in self.rng.sample(list(self.tokens), len(self.tokens)):
            view = self.table.now.view(by)
            for offer in (*view.awaited, *view.optional):
                allowed = {
                    name: self.rng.choice(each)
                    for name, each in offer.fields.items()
                    if each and isinstance(each, list)
                }
                self.attempt(
                    by,
                    least(type_info(offer.action)) | to_builtins(allowed) | HINTS.get(offer.action.do(), {}),
                    "an offer",
                )

    def try_the_rest(self):
        seat = self.table.game.seats[0]
        known = {"seat": seat.id, "member": seat.members[0], "to": ["table"], "name": "A name"}
        for action in self.actions.values():
            data = least(type_info(action))
            if issubclass(action, TableAction):
                data |= {name: known[name] for name in known.keys() & action.__struct_fields__}
            self.attempt(MODERATOR, data, "its type")

    def play_a_step(self):
        table, asked = self.table, self.table.now.invited or self.table.now.waiting
        by = self.rng.choice(self.rng.choice(asked).who)
        bot = bots_of(self.kind)[self.rng.choice(["random", best_bot(self.kind)])]
        tries = attempts(bot, View(table.game, by, asked), self.rng)
        assert any(
            (by in self.tokens and self.attempt(by, to_builtins(each), "a bot"))
            or not table.act(by, each).reason
            for each in tries
        )

    def look_at_screens(self):
        for viewer, parts in self.table.screens().items():
            for name, part in parts.items():
                check_page(str(part), (viewer, name))
                self.follow(self.host, str(part), only="sheet=")

    def look_at_pages(self, *clients):
        self.seen.clear()
        routes = [
            route.path_format for route in self.local.app.routes if "GET" in getattr(route, "methods", ())
        ]
        paths = {path.replace("/t/{code}", self.page) for path in routes if not path.endswith(".png")}
        for client in clients if clients and not LONG else (self.host, self.member):
            for path in sorted(path for path in paths if "{" not in path and not path.startswith("/api")):
                self.visit(client, path)

    def follow(self, client, page, only=""):
        for link in map(html.unescape, re.findall(r'href="(t/[^"#]*)', page)):
            if only in link and "/link" not in link and not re.search(r"\.(png|jpg)", link):
                self.visit(client, f"/{link}")

    def visit(self, client, path):
        """One page of each shape."""
        address = urlsplit(path)
        query = parse_qs(address.query)
        shape = (client, address.path, *query, *query.get("sheet", ()), *query.get("format", ()))
        if shape not in self.seen:
            self.seen.add(shape)
            # The client passes for our script, which is given a bare sheet and a reason in JSON.
            request = client.build_request("GET", path)
            del request.headers["X-CSRFToken"]
            reply = client.send(request)
            assert reply.status_code < 500, path
            check_page(reply.text, path)
            self.follow(client, reply.text)

    def write_after_the_end(self):
        posts = [
            (self.host, "debrief/teacher", {"questions": text()}),
            (self.member, "debrief", {"answers.0.question": text(), "answers.0.words": text()}),
            (self.host, "debrief/slides", {}),
            (self.host, "dispatch?round=1", {"then": "publish"}),
            (self.host, "link", {"member": MODERATOR, "name": text()}),
        ]
        for client, path, form in posts:
            reply = client.post(f"{self.page}/{path}", data=form)
            assert reply.status_code in (200, 303), reply.text
            check_page(reply.text, path)


@pytest.mark.parametrize("name", installed_games() if LONG else ["government", "peaceman"])
def test_every_text_stays_text_everywhere(venue, name):
    trial = Trial(venue, name)
    table, host, page = trial.table, trial.host, trial.page
    trial.try_the_rest()
    trial.try_what_is_offered()
    if LONG:
        trial.look_at_pages()
    table.moderate("start")
    trial.try_the_rest()
    for step in range(STEPS):
        if step % 3 == 0 and table.game.playing:
            trial.try_what_is_offered()
        if table.game.playing:
            trial.play_a_step()
        if LONG and step % 300 == 50:
            trial.look_at_pages()
    trial.look_at_pages(trial.member)
    table.send(MODERATOR, "end")
    trial.write_after_the_end()
    trial.look_at_pages(host)

    check_dispatch(host.get(f"{page}/dispatch?round=1").text)
    for format in FORMATS:
        for anonymous in ("false", "true")[: 1 + LONG]:
            export = host.post(f"{page}/export", data={"format": format, "anonymous": anonymous})
            check_export(format, export.raise_for_status().content)
    assert host.get(f"{page}/board.png").content.startswith(b"\x89PNG") == look_of(name).draws_board

    kinds = [field_types(trial.kind)["options"], *trial.actions.values()]
    fields = {field for kind in kinds for field, _value in variants(type_info(kind), None, "")}
    assert fields <= {field for field, _kind, _source in trial.tried}
    never_taken = {field.name for field in fields - trial.taken if field.is_free}
    assert never_taken <= NAMING | RARE.get(name, set())
