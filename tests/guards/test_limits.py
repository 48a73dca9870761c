"""Past each limit the refusal is quick: the process that refuses has caps on memory and processor time."""

import io
import json
import re
import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from PIL import Image
from websockets.exceptions import InvalidStatus

from stateroom.engine import limits
from stateroom.engine.limits import DEEPEST, GB, KB, MB
from stateroom.games.nationgame.orders import MOST_ORDERS
from stateroom.tables import draft, pace
from tests.guards.capped import MEMORY_BYTES, command
from tests.nationgame import driver as nationgame
from tests.server import Server
from tests.server_side.clients import PATIENCE, bearer, closing_code, hear, until
from tests.server_side.headers import KINGDOM, ballot

SOCKETS = {"SOCKETS_EACH": 3, "MOST_SOCKETS": 8}
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
YAML = {
    "aliases": LAUGHS,
    "merges": "a0: &a0 {x: 1}\n"
    + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(60)),
    "an alias of itself": "game: &a [*a]",
    "nesting": "game: " + "[" * 500_000,
    "nesting by aliases": "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(1500)),
    "a number": "game: " + "9" * 500_000,
    "a number in sixties": "game: 1" + ":59" * 300_000,
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("limits"), command=command(20, **SOCKETS)) as running:
        yield running
        assert running.process.poll() is None
        assert not running.faults


@pytest.fixture
def table(api):
    return api.table(ballot())


def test_the_manual_gives_every_limit():
    manual = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text(encoding="utf-8")
    units = {"": 1, "KB": KB, "MB": MB, "GB": GB}
    rows = re.findall(r"\| ([\d,]+) ?(\w*) \| `(\w+)` \|", manual)
    stated = {name: int(figure.replace(",", "")) * units[unit] for figure, unit, name in rows}
    assert stated == {
        name: most for name, most in vars(limits).items() if name.isupper() and name not in units
    }


def nested(depth):
    return (
        '{"do": "answer_for", "member": "s0", "action": ' * (depth - 1) + '{"do": "skip"}' + "}" * (depth - 1)
    )


BODIES = {
    "size": (" " * (limits.REQUEST_BYTES + 1), 413, "256 kB"),
    "nesting": (nested(DEEPEST + 1), 422, "nest 32 deep"),
    "endless nesting": ('{"a":' + "[" * 200_000, 422, "JSON object"),
    "a number": (json.dumps({"do": "rewind", "to": limits.LARGEST_NUMBER + 1}), 422, "<= 1000000000"),
    "digits": ('{"do": "rewind", "to": ' + "9" * 200_000 + "}", 422, "JSON object"),
    "a message": (json.dumps({"do": "say", "text": "x" * 1001, "to": ["table"]}), 422, "1000 characters"),
    "a post": (json.dumps({"do": "post", "text": "x" * 10_001}), 422, "10000 characters"),
    "a name": (json.dumps({"do": "rename_member", "member": "s0", "name": "x" * 200}), 422, "A name needs"),
    "half a character": ('{"do": "post", "text": "\\ud800"}', 422, "JSON object"),
}


@pytest.mark.parametrize(("body", "status", "reason"), BODIES.values(), ids=BODIES)
def test_an_action_past_a_limit(api, table, body, status, reason):
    reply = api.post(f"{table.path}/actions", content=body, headers=bearer(table.tokens["moderator"]))
    assert (reply.status_code, reason in reply.text) == (status, True), reply.text


@pytest.mark.parametrize(
    "header",
    [
        ballot(10_000),
        ballot(rounds=limits.MOST_ROUNDS + 1),
        ballot() | {"seats": [{"id": "a", "members": [f"m{at}" for at in range(20_000)]}, {"id": "b"}]},
        ballot() | {"seats": [{"id": "x" * (limits.LONGEST_ID + 1)}, {"id": "b"}]},
        nationgame.header({"a": 0, "b": 20}, size=(100_000, 100_000)),
    ],
    ids=["seats", "rounds", "members", "an id", "a world"],
)
def test_a_table_past_a_limit(api, header):
    assert api.create(header).status_code == 422


def flood(server, start, more):
    """Whether the server hung up before it had been sent more than it has memory for."""
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        try:
            line.sendall(start)
            for _piece in range(MEMORY_BYTES // len(more)):
                line.sendall(more)
        except ConnectionError:
            return True
    return False


@pytest.mark.parametrize(
    ("start", "more"),
    [
        (b"GET /", b"x"),
        (b"GET / HTTP/1.1\r\nCookie: ", b"x"),
        (b"GET / HTTP/1.1\r\n", b"A: b\r\n"),
        (b"POST /import HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nA: ", b"x"),
    ],
    ids=["address", "header", "headers", "trailer"],
)
def test_headers_without_end(server, api, start, more):
    assert flood(server, start, more * 10_000)
    assert api.get("/healthz", headers={"A": "x" * limits.HEADER_BYTES}).status_code == 400
    assert api.get("/healthz", headers={"A": "x" * (limits.HEADER_BYTES - KB)}).is_success


def test_headers_that_never_come(tmp_path):
    with Server(tmp_path, command=command(20, HEADER_SECONDS=1)) as server, ExitStack() as stack:
        starts = [b"", b"GET / HTTP/1.1\r\n", b"GET /healthz HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n"]
        lines = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
            for _ in starts
        ]
        for line, start in zip(lines, starts, strict=True):
            line.sendall(start)
        assert [stack.enter_context(line.makefile("rb")).read()[-2:] for line in lines] == [b"", b"", b"ok"]


@pytest.mark.parametrize("charset", ["utf-8", "zz"])
def test_a_form_that_is_not_in_its_encoding(api, table, charset):
    head = (
        f'--e\r\nContent-Disposition: form-data; name="name"\r\nContent-Type: text/plain; charset={charset}'
    )
    body, kind = head.encode() + b"\r\n\r\n\xff\r\n--e--\r\n", "multipart/form-data; boundary=e"
    assert api.post(f"{table.page}/join", content=body, headers={"Content-Type": kind}).status_code == 422


def test_a_body_without_a_length_or_without_its_end(server, api, table):
    pieces, token = (b" " * 64 * KB for _piece in range(16)), bearer(table.tokens["s0"])
    assert api.post(f"{table.path}/actions", content=pieces, headers=token).status_code == 413
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(f"POST {table.path}/actions HTTP/1.1\r\nContent-Length: 9\r\n\r\n{{".encode())
    assert api.get("/healthz").is_success


def test_large_forms_are_not_kept(host, table):
    form, filler = {"Content-Type": "application/x-www-form-urlencoded"}, b"x" * (limits.DISPATCH_BYTES - KB)
    for number in range(MEMORY_BYTES // limits.DISPATCH_BYTES // 2):
        reply = host.post(f"{table.page}/dispatch", content=b"%d=" % number + filler, headers=form)
        assert reply.status_code == 403


def test_a_form_of_countless_fields_and_a_strangers_large_form(api, host, table):
    form, fields = {"Content-Type": "application/x-www-form-urlencoded"}, b"a=1&" * (2 * MB - 1)
    for _again in range(5):
        assert host.post(f"{table.page}/dispatch", content=fields, headers=form).status_code == 422
        assert (
            api.post(f"{table.page}/dispatch", content=b"a=" + b"%41" * 2 * MB, headers=form).status_code
            == 403
        )


def test_a_form_past_a_limit(host, table):
    path = f"{table.page}/moderator"
    assert host.submit(path, do="skip", **{"a." * 50_000: "1"}).status_code == 422
    assert host.submit(path, do="announce", text="x" * limits.REQUEST_BYTES).status_code == 413


@pytest.mark.parametrize("source", YAML.values(), ids=YAML)
def test_yaml_past_a_limit(host, tmp_path, source):
    assert host.form(f"/games/{KINGDOM}/documents")(source.encode()).status_code == 422
    (script := tmp_path / "script.yaml").write_text(source)
    done = subprocess.run([*command(3), "play", script], capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr


def zipped(name, size):
    with (
        ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(name, "w") as part,
    ):
        for _piece in range(size // MB + 1):
            part.write(bytes(MB))
    return file.getvalue()


def upload(host, path, body, **fields):
    return host.post(path, data={"_csrf_token": host.csrf, **fields}, files={"file": ("upload", body)})


def test_a_file_past_a_limit(api, host):
    studio = api.table(nationgame.header({"a": 0, "b": 20}), start=False).page + "/map"
    Image.new("1", (9000, 9000)).save(picture := io.BytesIO(), "PNG")
    packed, roster = zipped("table.json", limits.UNPACKED_BYTES), f"/games/{KINGDOM}/class"
    cases = [
        ("/import", packed, "unpacks to more than 512 MB"),
        (roster, packed, "too large once opened"),
        (roster, b"Ann Lee\n" * 500_000, "100,000"),
        (roster, b"," * 5_000_000, "20,000"),
        (roster, b"x" * 6 * MB, "The limit is 5 MB"),
        (studio, picture.getvalue(), "64 million"),
        (studio, bytes(limits.PICTURE_BYTES + MB), "The limit is 50 MB"),
        (f"/games/{KINGDOM}/documents", b" " * (limits.DOCUMENT_BYTES + 1), "The limit is 1 MB"),
    ]
    for path, body, reason in cases:
        reply = upload(host, path, body, do="upload")
        assert (reply.status_code in (413, 422), reason in reply.text) == (True, True), reason


def test_sockets_past_a_limit(table, browser):
    def watch():
        with suppress(InvalidStatus):
            return "board" in hear(stack.enter_context(watcher.socket(f"{table.page}/projector")))

    def sign_in(who, times):
        for _socket in range(times):
            assert "measures" in hear(stack.enter_context(table.live(who)))
        with table.live(who) as one_more:
            return closing_code(one_more)

    watcher = browser()
    with ExitStack() as stack:
        assert sign_in("s0", 3) == 4429
        assert [watch() for _socket in range(4)] == [True, True, True, None]
        for who in ("s1", "s1"):
            assert "controls" in hear(stack.enter_context(browser().sit(table, who).socket(table.page)))
        with pytest.raises(InvalidStatus):
            stack.enter_context(browser().sit(table, "s1").socket(table.page))
        assert watcher.get(f"{table.page}/projector").is_success
    with ExitStack() as stack:
        assert until(watch)


def test_a_member_who_talks_too_fast_is_slowed_and_can_still_play(venue, monkeypatch):
    async def sleep(seconds):
        waits.append(seconds)

    table, waits = venue.table(ballot()), []
    monkeypatch.setattr(pace, "asyncio", type("Still", (), {"sleep": sleep}))
    monkeypatch.setattr(pace, "time", type("Still", (), {"monotonic": lambda: 1e9}))
    for _message in range(limits.MESSAGES_AT_ONCE):
        table.do("s0", "say", text="Hi", to=["table"])
    table.do("s0", "post", text="Hi")
    table.do("s0", "say", text="Hi", to=["table"])
    table.do("s0", "vote", choice=1)
    table.do("s1", "post", text="Hi")
    assert waits == [1 / limits.MESSAGES_A_SECOND, 2 / limits.MESSAGES_A_SECOND]
    flood = [table.send("s0", "say", text="Hi", to=["table"]) for _message in range(100)]
    assert (max(waits), "too many" in flood[-1].reason) == (limits.SECONDS_SLOWED, True)


def test_a_member_cannot_grow_a_game_past_its_limit_but_the_moderator_can_end_it(venue, monkeypatch):
    table = venue.table(ballot())
    monkeypatch.setattr(draft, "STATE_BYTES", len(table.now.state))
    assert "as large as it may" in table.refusal("s0", "vote", choice=1)
    table.moderate("end")


def test_a_nation_has_so_many_orders_a_turn_with_those_that_it_takes_back():
    table, recruit = nationgame.Table(), {"city": "a_capitol", "count": 1}
    for number in range(1, MOST_ORDERS):
        table.do("a", "recruit", **recruit)
        table.do("a", "take_back", order=number)
    table.do("a", "recruit", **recruit)
    assert "as many orders as one turn allows" in table.refusal("a", "ally", with_="b")
    table.do("a", "take_back", order=MOST_ORDERS)
    table.turn()
    table.do("a", "recruit", **recruit)
