"""Clients that are too slow, or too many."""

import asyncio
import json
import re
import socket
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.faults.load import ENDLESS, Load
from tests.server import Server
from tests.server_side.clients import PATIENCE, Api, hear, open_socket
from tests.server_side.headers import ballot

RESTARTING = 1012
PHONES_A_TABLE = 40
DEAF = 10


def never_read(folder, _postgres, announcements):
    """Each announcement is pushed to sockets whose buffers are soon full."""
    with Server(folder) as server, Api(server) as api, ExitStack() as sockets:
        table = api.table(ballot())
        deaf = [sockets.enter_context(_deaf_socket(server, table)) for _socket in range(DEAF)]
        with Load([server]).running() as load:
            before = _megabytes(server)
            for number in range(announcements):
                table.do("moderator", "announce", text=(notice := f"{number:😀<1000}"))
            load.goes_on()
            growth = _megabytes(server) - before
        heard = 1
        with suppress(ConnectionClosed):  # after forty seconds it is dropped, for answering no ping
            while hear(deaf[0]).get("notice") != notice:
                heard += 1
        assert heard < announcements, "The server has kept every push for it, or its buffers never filled."
        return {
            "sockets that never read": DEAF,
            "pushes of 4 kB due to each": announcements,
            "pushes that were kept for it": heard,
            "growth of the server's memory, MB": growth,
            **load.audit(),
        }


@contextmanager
def _deaf_socket(server, table):
    """The client stops taking messages from the system once it has one in hand."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)  # the sender sizes its buffer by it
    line.connect(("127.0.0.1", server.port))
    deafness = {"sock": line, "max_queue": 1, "ping_interval": None, "close_timeout": 0}
    with open_socket(server, f"{table.path}/live", **deafness) as opened:
        opened.send(json.dumps({"token": table.tokens["s0"]}))
        yield opened


def _megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) // 1024


def reconnect_at_once(folder, _postgres, phones):
    """The server is stopped and started. Every phone comes back to it at one moment, and votes."""
    with Server(folder) as server, Api(server) as api:
        tables = [
            api.table(ballot(PHONES_A_TABLE, rounds=ENDLESS)) for _table in range(phones // PHONES_A_TABLE)
        ]
        seconds = asyncio.run(_come_back(server, tables))
        assert all(table.measure("table.votes") == PHONES_A_TABLE for table in tables)
        assert not server.logged
    return {"sockets": phones, "seconds until each had its view, and its vote was saved": seconds}


async def _come_back(server, tables):
    async def sign_in(table, who):
        address = f"ws://127.0.0.1:{server.port}{table.path}/live"
        phone = await connect(address, proxy=None, open_timeout=PATIENCE, max_queue=None)
        await phone.send(json.dumps({"token": table.tokens[who]}))
        assert json.loads(await phone.recv())["offers"][0]["do"] == "vote"
        return phone

    async def vote(table, who):
        async with await sign_in(table, who) as phone:
            await phone.send(json.dumps({"do": "vote", "choice": 0, "idempotency_key": "vote"}))
            while "status" not in (message := json.loads(await phone.recv())):
                pass
            assert message["status"] == 200

    seats = [(table, f"s{seat}") for table in tables for seat in range(PHONES_A_TABLE)]
    phones = await asyncio.gather(*(sign_in(*seat) for seat in seats))
    server.process.terminate()
    await asyncio.gather(*(phone.wait_closed() for phone in phones))
    assert {phone.close_code for phone in phones} == {RESTARTING}
    assert server.process.wait(PATIENCE) == 0
    server.start()
    start = time.monotonic()
    await asyncio.wait_for(asyncio.gather(*(vote(*seat) for seat in seats)), 2 * PATIENCE)
    return time.monotonic() - start
