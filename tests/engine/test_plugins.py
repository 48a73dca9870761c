"""A broken plug-in is named and left out, and everything else works."""

import os
import re
import subprocess
from contextlib import closing

import httpx
import pytest

from stateroom import Malformed, Match, installed_games
from tests.engine.plugging import plug_in, write_package
from tests.server import STATEROOM, Server

GAME = "from stateroom.engine import *\nfrom stateroom_ballot import Ballot\n"
LOOK = "from stateroom.web.look import Look\n"
GAMES = {
    "raises": ("raise RuntimeError('no <luck>')", "RuntimeError: no <luck>"),
    "exits": ("raise SystemExit(3)", "SystemExit: 3"),
    "garbled": ("def (", "SyntaxError"),
    "absent": ("", "has no attribute 'It'"),
    "function": ("def It(): pass", "not a subclass of stateroom.engine.Game"),
    "untitled": (GAME + "class It(Game): pass", "'title'"),
    "seatless": (GAME + "class It(Ballot): seat_counts = range(0)", "seat_counts"),
    "odd_state": (GAME + "class Deck: pass\nclass It(Ballot): deck: Deck | None = None", "Deck"),
    "odd_action": (GAME + "class It(Ballot): pass\nclass Bid(Action): sum: complex", "complex"),
    "odd_event": (
        GAME + "class It(Ballot): pass\nclass Won(Event): what: list[int] | set[int]",
        "array-like",
    ),
    "twin_events": (GAME + "class It(Ballot): pass\nclass Started(Event): pass", "unique"),
}
SHORT = f"""{GAME}import msgspec
class Three(Options):
    rounds: int = 3
    is_open: bool = True
class It(Ballot):
    "Vote.\\n\\nThen <count>."
    options: Three = msgspec.field(default_factory=Three)
"""
PAGE = f"""{LOOK}from litestar import get
@get(%r)
async def page() -> str: return "mine"
class It(Look): routes = [page]
"""
LOOKS = {
    "look_raises": "import no_such_module",
    "look_wrong": "It = 3",
    "look_folder": LOOK + "class It(Look): folder = 'here'",
    "look_routes": LOOK + "class It(Look): routes = [print]",
    "look_same_page": PAGE % "/t/{code:str}/story",
    "look_hiding_page": PAGE % "/games/look_hiding_page/rules",
    "look_anothers_page": PAGE % "/t/{code:str}/map",
    "look_page_astray": PAGE % "/t/{name:str}/mine",
}


def write_modules(folder, sources):
    for name, source in sources.items():
        (folder / f"plug_{name}.py").write_text(source)
    return {name: f"plug_{name}:It" for name in sources}


@pytest.mark.parametrize("name", GAMES)
def test_a_broken_game_is_named_once_and_left_out(name, monkeypatch, tmp_path, caplog):
    source, cause = GAMES[name]
    plug_in(monkeypatch, tmp_path, **write_modules(tmp_path, {name: source}))
    assert name not in installed_games()
    assert "ballot" in installed_games()
    (warning,) = caplog.messages
    assert f"{name!r} (plug_{name}:It" in warning
    assert cause in warning
    with pytest.raises(Malformed) as caught:
        Match(name)
    assert str(caught.value) == warning


def test_no_package_can_take_the_name_of_one_of_our_games(monkeypatch, tmp_path):
    plug_in(monkeypatch, tmp_path, government="stateroom_ballot:Ballot")
    assert installed_games()["government"].title == "Government"


def test_the_command_names_what_is_broken_and_does_the_rest(tmp_path):
    broken = write_modules(tmp_path, {"raises": GAMES["raises"][0], "plain": "It = 3"})
    write_package(tmp_path, games={"raises": broken["raises"]}, commands=broken)

    def run(*arguments):
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run([STATEROOM, *arguments], env=env, capture_output=True, text=True)
        return done.returncode, [line.split("'")[1] for line in done.stderr.splitlines()]

    assert run("--help") == (0, ["plain", "raises"])
    assert run("plain") == (2, ["plain"])
    assert run("demo") == (0, ["raises"])
    assert run("demo", "raises") == (2, ["raises"])


def test_the_server_tells_the_host_and_serves_the_rest(tmp_path):
    games = write_modules(tmp_path, {"fragile": GAME + "class It(Ballot): pass"})
    games |= dict.fromkeys(LOOKS, "stateroom_ballot:Ballot")
    games |= write_modules(tmp_path, {"short": SHORT + PAGE.replace("It", "Its") % "/t/{code:str}/mine"})
    games["variant"] = games["short"]
    looks = write_modules(tmp_path, LOOKS) | dict.fromkeys(["short", "variant"], "plug_short:Its")
    write_package(tmp_path, games=games, looks=looks)
    server = Server(tmp_path, env={"PYTHONPATH": str(tmp_path), "STATEROOM_HOST_KEY": "k" * 32})
    host = httpx.Client(base_url=server.url, headers={"Authorization": f"Bearer {'k' * 32}"}, trust_env=False)

    def open_table(game):
        return host.post("/api/tables", json={"game": game, "seats": [{"id": "a"}, {"id": "b"}]})

    with server:
        stored = open_table("fragile").json()["code"]
    write_modules(tmp_path, {"fragile": GAMES["raises"][0]})
    with server, closing(host):
        front = host.get("/host", params={"key": "k" * 32}, follow_redirects=True).text
        assert all(f"plug_{name}:It" in front for name in ["fragile", *LOOKS])
        assert "no &lt;luck&gt;" in front
        assert "Its game is not installed, is broken, or has changed" in front
        assert "plug_" not in httpx.get(server.url, trust_env=False).raise_for_status().text
        for answer in (host.get(f"/t/{stored}"), open_table("fragile")):
            assert (answer.status_code, "could not be loaded" in answer.text) == (422, True)
            assert "luck" not in answer.text
        for game in LOOKS:
            assert host.get(f"/t/{open_table(game).json()['code']}/projector").status_code == 200
        form = host.get("/games/short/new").text
        assert re.search(r'name="options.rounds"[^>]*value="3"', form)
        assert 'name="options.is_open" value="true" checked' in form
        assert "<p>Then &lt;count&gt;.</p>" in host.get("/games/short/rules").text
        assert re.search(r'<body class="[^"]*\bballot\b', host.get("/games/variant/rules").text)
        assert "mine" not in host.get("/games/look_hiding_page/rules").text
        pages = [
            host.get(f"/t/{open_table(game).json()['code']}/mine") for game in ("short", "variant", "ballot")
        ]
        assert [page.status_code for page in pages] == [200, 200, 404]
        assert host.get("/api/openapi.json").status_code == 200
    assert "'fragile' (plug_fragile:It" in server.output
    assert not server.faults
