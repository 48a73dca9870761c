"""Guessing is slowed, and nobody else is. Here a server hears from many addresses through a named proxy."""

import json
import subprocess
from itertools import count
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus

from stateroom.engine.limits import ADDRESSES_KEPT, MISSES_A_SECOND, MISSES_AT_ONCE, SECONDS_SLOWED
from stateroom.tables import pace
from stateroom.web.guards.guessing import Guesses, address_of
from tests.guards.capped import command
from tests.server import STATEROOM, Server
from tests.server_side.clients import Api, Browser, bearer, closing_code, hear, link_in, open_socket
from tests.server_side.headers import ballot

FEW = 3
# No try may wait, so an address that would be slowed is refused, and no test needs a stopwatch.
IMPATIENT = command(60, MISSES_AT_ONCE=FEW, MISSES_A_SECOND=1e-6, SECONDS_SLOWED=0)
addresses = (f"192.0.2.{number}" for number in count(1))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, env = tmp_path_factory.mktemp("guessing"), {"STATEROOM_HOST_KEY": "short"}
    with Server(folder, "--proxy", "127.0.0.1", command=IMPATIENT, env=env) as running:
        yield running
        assert not running.faults


@pytest.fixture
def table(api):
    return api.table(ballot())


@pytest.fixture
def behind(browser):
    """Opens browsers that share one new address."""
    forwarded = {"X-Forwarded-For": next(addresses)}

    def open_one():
        client = browser()
        client.headers.update(forwarded)
        return client

    return open_one


def socket_of(client, path):
    headers = client.build_request("GET", path).headers
    passed = {name: headers[name] for name in ("cookie", "x-forwarded-for") if name in headers}
    return open_socket(client.server, path, origin=client.server.url, additional_headers=passed)


def page_socket(client, path):
    with socket_of(client, path) as socket:
        return closing_code(socket)


def api_socket(client, table, token):
    with socket_of(client, f"{table.path}/live") as socket:
        socket.send(json.dumps({"token": token}))
        return closing_code(socket)


def with_cookie(client, table, purpose, value):
    name = next(iter(client.get("/").cookies or client.cookies)).replace("csrf", purpose)
    return client.get(f"{table.page}/moderator", headers={"Cookie": f"{name}={value}"})


WAYS = {
    "typed code": lambda client, table, guess: client.get(f"/join?code={guess}"),
    "second code": lambda client, table, guess: client.get(f"/join?code={table.code}&code={guess}"),
    "page": lambda client, table, guess: client.get(f"/t/{guess}/story"),
    "form": lambda client, table, guess: client.submit(f"/t/{guess}/join"),
    "page's socket": lambda client, table, guess: page_socket(client, f"/t/{guess}/projector"),
    "link": lambda client, table, guess: client.get(f"{table.page}/link?key={guess}"),
    "host's link": lambda client, table, guess: client.get(f"/host?key={guess}"),
    "host's link with a code": lambda client, table, guess: client.get(f"/host?code=AAAAA&key={guess}"),
    "cookie": lambda client, table, guess: with_cookie(client, table, "table", guess),
    "host's cookie": lambda client, table, guess: with_cookie(client, table, "host", guess),
    "host's key": lambda client, table, guess: client.post("/api/tables", headers=bearer(guess)),
    "token": lambda client, table, guess: client.get(table.path, headers=bearer(guess)),
    "table's id": lambda client, table, guess: client.get(f"/api/tables/{guess}", headers=bearer("x")),
    "API's socket": api_socket,
}


def use_up(client):
    for number in range(FEW):
        assert client.get(f"/t/A{number}").status_code == 404


@pytest.mark.parametrize("way", WAYS)
def test_a_miss_counts_wherever_it_is_made(table, behind, way):
    guesser = behind()
    for number in range(FEW):
        assert behind().get(table.page).is_success
        WAYS[way](guesser, table, f"A{number}")
    assert behind().get(table.page).status_code == 429


def test_a_slowed_address_cannot_tell_right_from_wrong(table, behind, browser):
    use_up(guesser := behind())
    pairs = [("/t/", table.code), ("/join?code=", table.code), ("/host?key=", "short")]
    replies = [guesser.get(path + guess) for path, right in pairs for guess in (right, "AAAAA")]
    assert len({(reply.status_code, reply.text) for reply in replies}) == 1
    assert "Too many wrong codes" in replies[0].text
    assert {guesser.post("/api/tables", headers=bearer(key)).status_code for key in ("short", "x")} == {429}
    assert api_socket(guesser, table, "wrong") == 4429
    for code in (table.code, "AAAAA"):
        with pytest.raises(InvalidStatus):
            page_socket(guesser, f"/t/{code}/projector")
    assert browser().get(table.page).is_success


def test_people_who_are_signed_in_are_never_slowed(table, behind):
    member, host = behind().sit(table, "s0"), behind().become_host()
    use_up(behind())
    assert member.form(table.page, do="vote")(choice=1).is_success
    assert [host.get(path).status_code for path in ("/", f"{table.page}/moderator")] == [200, 200]
    assert behind().sit(table, "s1").get(table.path, headers=bearer(table.tokens["s1"])).is_success
    with socket_of(member, table.page) as socket:
        assert "controls" in hear(socket)
    assert member.get("/join?code=AAAAA").status_code == 429


def test_whoever_scans_the_invitation_joins_while_their_address_is_shut_out(api, table, behind, host):
    invitation = link_in(host.get(f"{table.page}/moderator")).partition("/t/")[2]
    phone = behind()
    use_up(behind())
    assert phone.get(f"{api.table(ballot()).page}?{invitation.partition('?')[2]}").status_code == 429
    assert phone.get(f"{table.page}?pass=0").status_code == 429
    assert 'id="me"' in phone.join(f"/t/{invitation}", "Ann").text


def test_a_short_key_cannot_be_tried_as_a_cookie(table, behind):
    assert with_cookie(behind(), table, "host", "short").status_code == 403


def test_a_room_that_asks_for_one_deleted_table_misses_once(table, behind):
    phone = behind()
    assert {phone.get("/t/AAAAA").status_code for _phone in range(3 * FEW)} == {404}
    assert phone.get(table.page).is_success


def test_forwarded_headers_count_only_from_the_named_proxy(tmp_path):
    for proxy in ([], ["--proxy", "192.0.2.0/24, ::1"]):
        env = {"FORWARDED_ALLOW_IPS": "*"}
        with Server(tmp_path, *proxy, command=IMPATIENT, env=env) as server, Api(server) as client:
            replies = [
                client.get(f"/t/A{number}", headers={"X-Forwarded-For": next(addresses)})
                for number in range(FEW + 1)
            ]
            assert replies[-1].status_code == 429


def test_a_guesser_cannot_name_an_address_through_the_proxy(browser):
    client, real = browser(), next(addresses)
    claims = [{"X-Forwarded-For": f"{next(addresses)}, {real}"} for _miss in range(FEW + 1)]
    assert [client.get(f"/t/A{at}", headers=each).status_code for at, each in enumerate(claims)][-1] == 429


def test_a_proxy_that_is_no_address_is_refused():
    done = subprocess.run([STATEROOM, "serve", "--proxy", "*"], capture_output=True, text=True, timeout=60)
    assert (done.returncode, "The proxy must be an IP address" in done.stderr) == (2, True)


@pytest.mark.parametrize("origin", ["", "null", "http://[", "http://example.org", "http://127.0.0.1:1"])
def test_a_socket_that_relies_on_a_cookie_checks_its_origin(server, table, origin):
    with (
        Browser(server) as member,
        pytest.raises(InvalidStatus),
        member.sit(table, "s0").socket(table.page, origin),
    ):
        pass


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1e6, monotonic=lambda: clock.now)
    monkeypatch.setattr(pace, "time", clock)
    return clock


def test_a_class_of_three_hundred_with_typos_never_waits(clock):
    guesses = Guesses()
    for student in range(300):
        clock.now += 60 / 300
        tries = [f"typo {student}", f"slip {student}", None, None]
        assert [guesses.admit("school", miss) for miss in tries] == [0] * 4


def test_however_many_guess_at_once_right_and_wrong_wait_alike_and_the_rate_holds(clock):
    guesses, answered, misses = Guesses(), 0, count(1)
    for _second in range(600):
        clock.now += 1
        for _guess in range(50):
            right, wrong = guesses.admit("guesser", None), guesses.admit("guesser", next(misses))
            assert right == wrong
            answered += wrong is not None
    assert answered == pytest.approx(MISSES_AT_ONCE + (600 + SECONDS_SLOWED) * MISSES_A_SECOND, abs=3)
    clock.now += SECONDS_SLOWED + 1
    assert guesses.admit("guesser", None) == 0


def test_its_memory_is_bounded():
    guesses = Guesses()
    for number in range(ADDRESSES_KEPT + 100):
        guesses.admit(str(number), "miss")
    assert len(guesses._guessers) == ADDRESSES_KEPT


def test_one_network_of_ipv6_is_one_address():
    hosts = ["2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    a, b, c, d, e = (address_of(SimpleNamespace(client=SimpleNamespace(host=host))) for host in hosts)
    assert a == b != c != d == e
