import re
import shutil
import sys

import httpx
import pytest

from run import ROOT, find_uv, program
from tests.server import Server
from tests.server_side.clients import Browser, bearer
from tests.setup.project import copy_checkout, output_of, uv

NEWEST_PYTHON = "3.15"
SEATS = [{"id": "north"}, {"id": "south"}]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    return copy_checkout(tmp_path_factory.mktemp("checkout"))


def install(venv, *packages):
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--no-compile-bytecode", "--python", venv, *packages)
    return program("stateroom", venv)


def as_host(server):
    host = Browser(server).become_host()
    host.headers.update(bearer(server.host_key))
    return host


def check_that_it_works(host, game, seats):
    table = host.post("/api/tables", json={"game": game, "seats": seats}).raise_for_status().json()
    moderator = {"Authorization": f"Bearer {table['tokens']['moderator']}"}
    host.post(
        f"/api/tables/{table['id']}/actions", json={"do": "start"}, headers=moderator
    ).raise_for_status()
    screens = [f"/t/{table['code']}{screen}" for screen in ("?as=north", "/projector", "/moderator")]
    for path in ("/", f"/games/{game}/rules", f"/games/{game}/new", *screens):
        page = host.get(path).raise_for_status().text
        assert game.title() in page
        files = re.findall(r'"(static/[^"]+)"', page)
        assert all(host.get(file).raise_for_status().content for file in files)
    font = host.get(files[0].rpartition("/")[0] + "/fraunces.ttf")
    assert font.content == (ROOT / "src/stateroom/web/static/fraunces.ttf").read_bytes()


def check_government(host):
    check_that_it_works(host, "government", [seat | {"government": "autocracy"} for seat in SEATS])


def test_it_runs_from_a_wheel_with_no_other_game(checkout, tmp_path):
    uv("build", "--out-dir", tmp_path, cwd=checkout)
    stateroom = install(tmp_path / "venv", *tmp_path.glob("*.whl"))

    assert "Government, played by bots" in output_of(stateroom, "demo", cwd=tmp_path)
    with Server(tmp_path, command=[stateroom]) as server:
        host = as_host(server)
        check_government(host)
        assert "Ballot" not in host.get("/").text
        assert "Nueva mesa" in host.get("/", headers={"Accept-Language": "es"}).text
        assert host.get("/games/ballot/rules").status_code == 404
        assert host.post("/api/tables", json={"game": "ballot", "seats": SEATS}).status_code == 422


@pytest.mark.long
def test_it_runs_from_a_git_url_with_a_second_game_beside_it(checkout, tmp_path):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "Add everything"]):
        output_of("git", *author, *command, cwd=checkout)
    stateroom = install(tmp_path / "venv", f"git+{checkout.as_uri()}", checkout / "examples/ballot")

    assert "Government, played by bots" in output_of(stateroom, "demo", cwd=tmp_path)
    assert "Ballot, played by bots" in output_of(stateroom, "demo", "ballot", cwd=tmp_path)
    with Server(tmp_path, command=[stateroom]) as server:
        host = as_host(server)
        check_government(host)
        check_that_it_works(host, "ballot", SEATS)


@pytest.mark.long
def test_run_py_installs_once_then_needs_no_network_and_becomes_the_server(tmp_path):
    checkout = copy_checkout(tmp_path / "a folder")
    command, venv = [sys.executable, checkout / "run.py"], checkout / ".venv"
    (tools := tmp_path / "bin").mkdir()
    (tools / "uv").symlink_to(find_uv())
    (tools / "python3").symlink_to(shutil.which(sys.executable))
    env = {"PATH": str(tools), "UV_COMPILE_BYTECODE": "0"}

    assert output_of(*command, "--version", cwd=tmp_path, env=env).startswith("stateroom, version")
    assert not program("pytest", venv).exists()

    assert "Ballot" in output_of(*command, "--add", "ballot", cwd=checkout / "examples", env=env)
    offline = env | {"UV_OFFLINE": "1", "UV_CACHE_DIR": str(tmp_path / "empty")}
    with Server(tmp_path, command=command, env=offline) as server:
        assert "Ballot" in as_host(server).get("/").text
        assert server.output.startswith("Stateroom is running")
    with pytest.raises(httpx.ConnectError):
        httpx.get(server.url, trust_env=False)


@pytest.mark.parametrize("python", ["3.11", NEWEST_PYTHON])
@pytest.mark.parametrize("system", ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin"])
def test_every_dependency_has_a_wheel(system, python):
    target = ["--python-platform", system, "--python-version", python, "--only-binary", ":all:"]
    pins = uv("pip", "compile", "pyproject.toml", "--no-python-downloads", *target)
    assert "litestar==" in pins
    assert ("uvloop==" in pins) == ("windows" not in system)
