"""Scenarios: copied, edited, saved as a file, loaded and played."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
import yaml
from msgspec import convert, structs, to_builtins

from stateroom.engine.limits import DOCUMENT_BYTES
from stateroom.games.forbidden_kingdom.scenario import Scenario
from stateroom.games.forbidden_kingdom.setup import SHIPPED, shipped
from tests.server_side.clients import words
from tests.server_side.headers import KINGDOM, MARKUP, kingdom

SHELF = f"/games/{KINGDOM}/documents"
CLASSIC = to_builtins(shipped("classic"))


def scenario_in(reply):
    assert reply.raise_for_status().headers["content-disposition"].startswith("attachment")
    return convert(yaml.safe_load(reply.content), Scenario)


def load(host, file):
    return host.forms(SHELF)[-1](file)


def on_the_shelf(host):
    return re.findall(r'documents/(\w+)/file"', host.get(SHELF).text)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_copy_survives_the_editor_a_file_and_loading_unchanged(host, name):
    file = host.form(f"{SHELF}/{name}")(title="Mine: 1 # é", then="file")
    assert scenario_in(file) == structs.replace(shipped(name), title="Mine: 1 # é")
    assert scenario_in(host.form(load(host, file.content))(then="file")) == scenario_in(file)
    assert scenario_in(host.get(f"{SHELF}/{name}/file")) == shipped(name)


def test_edits_are_kept_as_rounds_are_added_and_removed(host):
    changes = {"rounds.3.1.A.0": -7, "factions.social.brief": "One\r\nTwo", "setting": ""}
    editor = host.form(f"{SHELF}/classic")(then="grow rounds", **changes)
    grown = scenario_in(host.get(f"{editor.url}/file"))
    assert [issues[0].A[0] for issues in grown.rounds[2:]] == [-7, -7]
    assert (grown.factions.social.brief, grown.setting) == ("One\nTwo", "")
    for _round in range(3):
        editor = host.form(editor)(then="shrink rounds")
    assert host.form(editor)(then="shrink rounds").status_code == 422
    assert scenario_in(host.get(f"{editor.url}/file")).rounds == grown.rounds[:1]


@pytest.mark.parametrize(
    "change",
    [
        {"title": " "},
        {"rounds.1.1.A.0": ""},
        {"rounds.1.1.B.3": "1001"},
        {"rounds.1.2.party": "C"},
        {"x": "1"},
    ],
    ids=str,
)
def test_a_bad_edit_is_refused_and_keeps_nothing(host, change):
    before = on_the_shelf(host)
    assert host.form(f"{SHELF}/classic")(**change).status_code == 422
    assert on_the_shelf(host) == before


BAD_FILES = {
    "empty": (b"", "not a file that was saved"),
    "a list": (b"- 1", "not a file that was saved"),
    "a picture": (b"\x89PNG\0", "is not text"),
    "unclosed": (b"title: [", "line "),
    "a tag": (b"title: !!python/name:int", "Tags are not allowed"),
    "incomplete": (b"title: Mine", "missing required field"),
    "a date": (b"title: 2020-01-01", "title"),
    "half a character": (json.dumps(CLASSIC | {"title": "\ud800"}).encode(), "line 1"),
    "no rounds": (json.dumps(CLASSIC | {"rounds": []}).encode(), "rounds"),
    "too large": (b"#" * DOCUMENT_BYTES, "The limit is 1 MB"),
}


@pytest.mark.parametrize(("file", "reason"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_refused_with_the_reason(host, file, reason):
    before, reply = on_the_shelf(host), load(host, file)
    assert (reply.status_code in (413, 422), reason in words(reply.text)) == (True, True), words(reply.text)
    assert on_the_shelf(host) == before


def test_what_is_shipped_cannot_be_changed_and_what_is_not_there_is_not_found(host):
    assert host.submit(f"{SHELF}/classic", title="Mine").status_code == 404
    host.submit(f"{SHELF}/classic/delete")
    assert on_the_shelf(host)[: len(SHIPPED)] == SHIPPED
    for path in (f"{SHELF}/none", f"{SHELF}/none/file", "/games/government/documents", "/games/no/documents"):
        assert host.get(path).status_code == 404
    assert host.form(f"/games/{KINGDOM}/new")(**{"options.scenario": "none"}).status_code == 404


def test_a_game_keeps_its_scenario_when_the_copy_on_the_shelf_changes_or_goes(host):
    editor = host.form(f"{SHELF}/classic")
    desk = host.form(editor(then="play", **{"factions.social.brief": "Print the leaflets."}))()
    editor(**{"factions.social.brief": "Burn the leaflets."}).raise_for_status()
    host.submit(f"{editor.target}/delete")
    assert editor.target.rpartition("/")[2] not in on_the_shelf(host)
    assert "Print the leaflets." in host.form(desk, do="start")().text


def test_a_scenario_is_stored_with_the_table_and_not_with_each_step(venue, open_venue):
    table = venue.table(kingdom(scenario=CLASSIC | {"setting": "A land of lighthouses"}))
    table.moderate("advance")
    table.moderate("rewind", to=0)
    with closing(sqlite3.connect(venue.path)) as database:
        states = [state for (state,) in database.execute("SELECT state FROM steps")]
    assert (len(states), max(map(len, states)) < 1000) == (4, True)
    assert open_venue().find(table.id).game.scenario.setting == "A land of lighthouses"


def test_whatever_a_scenario_says_stays_text_and_can_be_drawn(host):
    editor = host.form(f"{SHELF}/classic")
    texts = {
        name: f"\x1b\0\uffff{MARKUP}" for name, value in editor.values.items() if re.search("[a-z]{2}", value)
    }
    del texts["_csrf_token"]
    replies = [editor(**texts), host.get(editor.target), editor(then="play", **texts)]
    desk = host.form(replies[-1])(**{"settings.no_devices": "true", "settings.automatic": "false"})
    page = desk.url.path.removesuffix("/moderator")
    for do in ("start", "advance", "advance", "tally", "skip", "end", "open_debrief"):
        host.submit(desk.url, do=do).raise_for_status()
        replies += [host.get(page + path) for path in ("/moderator", "/projector", "/wall", "?as=m1")]
    for reply in [*replies, host.get(f"{page}/print"), host.get(f"{page}/story")]:
        assert "<x-y" not in reply.text, reply.url
        assert "&lt;x-y" in reply.text, reply.url
    assert host.get(f"{page}/board.png").content.startswith(b"\x89PNG")
