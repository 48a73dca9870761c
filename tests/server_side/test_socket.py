"""The API's WebSocket."""

import asyncio
import json
from contextlib import suppress
from socket import socketpair

import pytest
from websockets.exceptions import ConnectionClosed

from stateroom.engine.limits import ACTIONS_A_SECOND, REQUEST_BYTES
from stateroom.web.screens.protocol import Inbox
from stateroom.web.screens.sockets import SIGNED_OUT
from tests.server_side.clients import PATIENCE, closing_code, hear, open_socket
from tests.server_side.headers import ballot, government


def say(socket, do, **fields):
    socket.send(json.dumps({"do": do, **fields}))


def result(socket):
    """The next message that is no view."""
    return next(message for message in iter(lambda: hear(socket), None) if "status" in message)


def test_a_token_with_no_origin_gets_the_view_and_then_each_change(api):
    table = api.table(ballot())
    with table.live("s0") as socket:
        assert hear(socket) == table.view("s0")
        table.do("s1", "vote", choice=2)
        assert hear(socket) == table.view("s0")


def test_a_step_that_leaves_the_view_as_it_was_is_not_pushed(api):
    table = api.table(government())
    with table.live("north") as socket:
        first = hear(socket)
        table.do("ann", "mark", policy="develop")
        table.do("moderator", "lock_table", locked=True)
        table.do("moderator", "pause_table", paused=True)
        assert hear(socket) == first | {"paused": True, "offers": []}


def test_a_socket_says_nothing_until_it_has_this_tables_token(api):
    table, other = api.table(ballot()), api.table(ballot())
    wrong = [{"token": other.tokens["s0"]}, {"token": 7}, {"token": None}, {"do": "end"}, []]
    tries = [(table.path, first) for first in [*map(json.dumps, wrong), "", "{", "[" * 5000, b"\xff"]]
    for path, first in [*tries, ("/api/tables/nowhere", json.dumps({"token": table.tokens["s0"]}))]:
        with open_socket(api.server, f"{path}/live") as socket:
            socket.send(first)
            with pytest.raises(ConnectionClosed) as closed:
                socket.recv(PATIENCE)
            assert closed.value.rcvd.code == SIGNED_OUT


def test_a_socket_takes_actions_and_outlives_bad_ones(api):
    table = api.table(ballot())
    with table.live("s0") as socket:
        hear(socket)
        for message in ["{", "[]", b"\xff", "[" * 5000, '{"do": "vote", "choice": 1, "by": "s1"}']:
            socket.send(message)
            assert hear(socket)["status"] == 422
        say(socket, "vote", choice=1, ask="stale")
        assert hear(socket)["status"] == 409
        say(socket, "vote", choice=1)
        assert hear(socket)["measures"]["s0.choice"] == 1
    assert table.measure("table.votes") == 1


def test_a_key_is_the_same_key_on_a_socket(api):
    table = api.table(ballot())
    with table.live("moderator") as socket:
        for _copy in range(2):
            say(socket, "skip", idempotency_key="a")
            assert result(socket) == {"status": 200, "idempotency_key": "a"}
    table.do("moderator", "skip", key="a")
    assert table.measure("table.round") == 2


def test_a_message_that_is_too_large_closes_the_socket(api):
    table = api.table(ballot())
    with table.live("s0") as socket:
        hear(socket)
        with suppress(ConnectionClosed):
            socket.send(json.dumps({"do": "vote", "choice": 1}) + " " * REQUEST_BYTES)
        closing_code(socket)
    assert table.measure("table.votes") == 0


def test_a_socket_closes_when_its_member_is_removed_even_in_mid_sentence(api):
    table = api.table(ballot())
    with table.live("s0") as socket:
        hear(socket)
        for number in range(200):
            say(socket, "end", idempotency_key=str(number))
        table.do("moderator", "remove_member", member="s0")
        assert closing_code(socket) == SIGNED_OUT
    assert table.send("s0", "vote", choice=0).status_code == 403


def test_a_socket_closes_when_its_table_is_deleted(api, host):
    table = api.table(ballot())
    with table.live("moderator") as socket:
        hear(socket)
        host.submit(f"{table.page}/delete")
        assert closing_code(socket) == SIGNED_OUT


def test_a_member_who_acts_too_fast_loses_no_action(api):
    table, count = api.table(ballot()), ACTIONS_A_SECOND + 200
    with table.live("moderator") as socket:
        for _action in range(count - 1):
            say(socket, "skip")
        say(socket, "skip", idempotency_key="last")
        assert result(socket) == {"status": 200, "idempotency_key": "last"}
    assert table.measure("table.round") == count + 1


def test_a_socket_is_not_read_while_a_message_waits_so_none_pile_up():
    first, second, third = ({"type": "websocket.receive", "text": text} for text in "abc")

    async def talk(end):
        loop = asyncio.get_running_loop()
        transport, _protocol = await loop.create_connection(asyncio.Protocol, sock=end)
        inbox = Inbox(transport, loop)
        awaited = inbox.get()
        inbox.put_nowait(first)
        assert (await awaited, transport.is_reading()) == (first, True)
        inbox.put_nowait(second)
        inbox.put_nowait(third)
        assert (await inbox.get(), transport.is_reading()) == (second, False)
        assert (await inbox.get(), transport.is_reading()) == (third, True)
        transport.close()

    ours, theirs = socketpair()
    with theirs:
        asyncio.run(talk(ours))
