"""A game that any release has stored opens whole in this one."""

import json
import lzma
from importlib.metadata import version
from pathlib import Path

import pytest

from stateroom.reports.archive import read_archive
from stateroom.reports.audit import audit
from stateroom.web.pages.exports import FORMATS
from tests.server import Server
from tests.server_side.clients import Api, ApiTable, Browser, link_in

HERE = Path(__file__).parent
PAGES = [
    "moderator",
    "projector",
    "story",
    "rewind",
    "replay",
    "dice",
    "dispatch",
    "debrief",
    "debrief/teacher",
]


def test_this_release_has_stored_its_games():
    assert len(json.loads((HERE / f"{version('stateroom')}.json").read_text())) == 5


@pytest.mark.parametrize("release", sorted(file.stem for file in HERE.glob("*.json")))
def test_each_stored_game_opens_whole_and_can_be_played_on(release, tmp_path):
    server = Server(tmp_path)
    server.db.write_bytes(lzma.decompress((HERE / f"{release}.db.xz").read_bytes()))
    with server, Browser(server) as host, Api(server) as api:
        front_page = host.become_host().get("/").text
        for game in json.loads((HERE / f"{release}.json").read_text()).values():
            assert game["code"] in front_page
            _assert_opens(game, host, api)
    assert not server.logged


def _assert_opens(game, host, api):
    page = f"/t/{game['code']}"
    token = link_in(host.submit(f"{page}/link", member="moderator", name="Deputy")).partition("key=")[2]
    table = ApiTable(api, game["id"], game["code"], {"moderator": token})
    assert game["measures"].items() <= table.view()["measures"].items()
    for path in PAGES:
        host.get(f"{page}/{path}").raise_for_status()
    players_page = host.get(page, params={"as": game["member"]}).raise_for_status().text
    assert "Zoë" in players_page
    assert "Good luck" in host.get(f"{page}/story?talk=true").text

    files = {name: host.submit(f"{page}/export", format=name).raise_for_status().content for name in FORMATS}
    record, hashes = read_archive(files["archive"])
    sentences = [entry.told.event.sentence(record.names) for entry in record.story("moderator")]
    assert len([*filter(None, sentences)]) >= game["events"]
    assert not audit(record, hashes).faults

    table.do("moderator", "rewind", to=game["middle"])
    table.do("moderator", "skip")
