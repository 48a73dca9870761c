"""`stateroom serve`, started as a person starts it. Whatever it listens on, only loopback is called."""

import re
import signal
import socket
import sqlite3
import subprocess
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from stateroom.store import Store
from tests.server import STATEROOM, Server, free_port
from tests.setup.project import ENV

HEADER = {"game": "ballot", "seats": [{"id": "north"}, {"id": "south"}]}


@pytest.fixture
def env(tmp_path):
    """A new user, with no display, whose browser only writes down its link."""
    browser = tmp_path / "browser"
    browser.write_text(
        f'#!/bin/sh\necho "$1" > "{tmp_path}/half" && mv "{tmp_path}/half" "{tmp_path}/opened"\n'
    )
    browser.chmod(0o755)
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_DATA_HOME", "PYTHONUNBUFFERED")
    own = {"HOME": str(tmp_path / "Zoë’s 100%25?"), "BROWSER": str(browser), "STATEROOM_PORT": "0"}
    return {name: value for name, value in ENV.items() if name not in unset} | own


@pytest.fixture
def serve(env, tmp_path):
    """Reads what it prints through a pipe, and so waits for ever for a line that is not flushed."""

    @contextmanager
    def serving(*arguments, before=(), **variables):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(
            [*before, STATEROOM, *arguments], env=env | variables, cwd=tmp_path, **pipes
        ) as run:
            (patience := threading.Timer(60, run.kill)).start()
            try:
                printed = "".join(run.stdout.readline() for _line in range(3))
                assert "Players go to" in printed, run.stderr.read()
                link, players = re.findall(r"http\S+", printed)
                yield SimpleNamespace(process=run, link=link, players=players, url=link.partition("/host")[0])
            finally:
                patience.cancel()
                run.kill()

    return serving


def get(url):
    assert httpx.URL(url).host == "127.0.0.1"
    return httpx.get(url, trust_env=False, verify=False, timeout=30)


def stop(server, how=signal.SIGINT):
    server.process.send_signal(how)
    return server.process.wait(), server.process.stderr.read()


def test_the_bare_command_serves_from_the_users_data_folder(serve, env, tmp_path):
    with serve() as server:
        assert "Government" in get(server.url).text
        assert get(server.link).status_code == 303
        assert server.players.endswith(f":{httpx.URL(server.url).port}")
        assert "0.0.0.0" not in server.players
    (database,) = tmp_path.rglob("*.db")
    assert str(database).startswith(env["HOME"])
    assert database.parts[-2:] == ("stateroom", "stateroom.db")


def test_every_start_prints_a_link_and_the_last_one_still_works(serve):
    port = str(free_port())
    with serve("serve", "--port", port) as first:
        assert get(first.link).status_code == 303
    with serve("serve", "--port", port) as second:
        assert second.link != first.link
        assert [get(link).status_code for link in (first.link, second.link, second.link + "x")] == [
            303,
            303,
            403,
        ]


def test_every_option_is_also_a_variable(serve, tmp_path):
    port = free_port()
    variables = {
        "STATEROOM_HOST": "127.0.0.1",
        "STATEROOM_PORT": str(port),
        "STATEROOM_DB": "sqlite:///class/7b.db",
        "STATEROOM_NO_BROWSER": "1",
        "STATEROOM_HOST_KEY": "a key&more",
    }
    with serve(DISPLAY=":0", **variables) as server:
        assert server.players == f"http://127.0.0.1:{port}"
        assert server.link == f"{server.players}/host?key=a%20key%26more"
        assert get(server.link).status_code == 303
        assert stop(server) == (0, "")
    assert [*tmp_path.rglob("*.db")] == [tmp_path / "class/7b.db"]
    assert not (tmp_path / "opened").exists()


def test_the_public_address_is_the_one_printed(serve):
    with serve(STATEROOM_PUBLIC_URL="https://example.org/games/") as server:
        assert server.url == server.players == "https://example.org/games"


def test_no_browser_opens_without_a_display(serve, tmp_path):
    with serve() as server:
        assert get(server.link).status_code == 303
        assert stop(server) == (0, "")
    assert not (tmp_path / "opened").exists()


def test_with_a_display_the_browser_opens_the_hosts_link(serve, tmp_path):
    with serve(DISPLAY=":0") as server:
        while not (tmp_path / "opened").exists() and server.process.poll() is None:
            time.sleep(0.05)
        assert (tmp_path / "opened").read_text().strip() == server.link


def test_a_low_limit_on_open_files_does_not_keep_phones_out(serve):
    with serve(before=["sh", "-c", 'ulimit -Sn 64 && exec "$@"', "sh"]) as server, ExitStack() as phones:
        for _phone in range(100):
            phones.enter_context(socket.create_connection(("127.0.0.1", httpx.URL(server.url).port)))
        assert get(server.url).status_code == 200


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_sockets_open(how, tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as host:
        table = host.post(
            "/api/tables", json=HEADER, headers={"Authorization": f"Bearer {server.host_key}"}
        ).json()
        address, printed = server.url.replace("http", "ws"), server.output
        with (
            connect(f"{address}/t/{table['code']}/projector", origin=server.url, proxy=None) as projector,
            connect(f"{address}/api/tables/{table['id']}/live", proxy=None) as _not_signed_in,
        ):
            assert projector.recv(30)
            server.process.send_signal(how)
            assert server.process.wait(30) == 0
            with pytest.raises(ConnectionClosed, match="1012"):
                projector.recv(30)
        assert server.output == printed
        assert not [*tmp_path.glob("*.db-wal")]


def refusal(env, folder, *options):
    command = [STATEROOM, "serve", "--host", "127.0.0.1", *options]
    done = subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    return done.stderr


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_a_port_in_use_gets_a_plain_message(host, env, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        assert refusal(env, tmp_path, "--host", host, "--port", port).startswith(f"Port {port} is in use.")


@pytest.mark.parametrize(
    ("option", "value", "reason"),
    [
        ("--db", "games.db", "sqlite:///PATH"),
        ("--db", "mysql:///games", "sqlite:///PATH"),
        ("--db", "sqlite:///.", "Cannot open the database ."),
        ("--db", "sqlite:///browser/games.db", "Cannot open the database browser/games.db"),
        ("--db", "sqlite:///browser", "not a database"),
        ("--host", "not a host", "Cannot listen on not a host"),
        ("--host", "é" * 100, "Cannot listen on é"),
        ("--public-url", "example.org", "public address"),
        ("--public-url", "http://[", "public address"),
        ("--public-url", "http://example.org:port", "public address"),
        ("--public-url", "http://example.org/?a=b", "public address"),
    ],
    ids=lambda value: value[:24],
)
def test_an_option_that_cannot_be_used_gets_one_line(option, value, reason, env, tmp_path):
    assert reason in refusal(env, tmp_path, option, value)


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE tables",
        "CREATE TRIGGER t BEFORE INSERT ON settings BEGIN SELECT RAISE(FAIL, 'read-only'); END",
    ],
    ids=["unreadable", "unwritable"],
)
def test_a_database_that_opens_but_cannot_be_used_gets_one_line(damage, env, tmp_path):
    Store(f"sqlite:///{tmp_path}/games.db").close()
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        database.execute(damage)
    assert refusal(env, tmp_path, "--db", "sqlite:///games.db").startswith(
        "Cannot open the database games.db:"
    )


def test_a_fixed_key_ends_the_earlier_ones_and_does_not_outlive_its_variable(serve):
    with serve() as first:
        keys = [first.link.partition("key=")[2], "fixed"]
    with serve(STATEROOM_HOST_KEY="fixed") as server:
        assert [get(f"{server.url}/host?key={key}").status_code for key in keys] == [403, 303]
    with serve() as server:
        assert [get(f"{server.url}/host?key={key}").status_code for key in keys] == [403, 403]


def test_a_second_server_on_the_same_database_says_why_not(serve, env, tmp_path):
    with serve():
        assert "already serving" in refusal(env, tmp_path)
