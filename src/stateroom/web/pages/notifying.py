"""Where a table's letters go. Only the host may give the server an address."""

import asyncio

from litestar import get, post
from msgspec import Struct

from stateroom.engine import MODERATOR, Malformed, Prose, _
from stateroom.tables.actions.admission import people_of
from stateroom.tables.actions.publishing import SetNotified
from stateroom.tables.mail.letters import ADDRESS, SHARED
from stateroom.tables.mail.outbox import service_at
from stateroom.tables.table import Table
from stateroom.web.forms import posted_as
from stateroom.web.replies import Reply, WebRequest
from stateroom.web.screens.visit import AT_THE_DESK, AT_THE_TABLE, Visiting


class _Addressing(Struct):
    reader: str
    address: Prose = ""


def _readers(table: Table) -> list[str]:
    return [SHARED, MODERATOR, *filter(table.now.game.seat_of, people_of(table.now))]


async def _addresses(table: Table) -> dict[str, str]:
    stored = await table.store.attachments(table.id, ADDRESS)
    return {
        reader: address.decode() for reader, address in stored.items() if reader in table.now.room.notified
    }


@get("/t/{code:str}/notifications", dependencies=AT_THE_DESK)
async def notifications(visit: Visiting) -> Reply:
    table, addresses = visit.table, await _addresses(visit.table)
    services = await asyncio.to_thread(
        lambda: {reader: str(service_at(address).service_name) for reader, address in addresses.items()}
    )
    return visit.page("notifications", readers=_readers(table), services=services)


@post("/t/{code:str}/notifications", dependencies=AT_THE_TABLE)
async def set_address(request: WebRequest, visit: Visiting) -> Reply:
    form = await posted_as(request, _Addressing)
    table, address = visit.table, form.address.strip()
    if form.reader not in _readers(table):
        raise Malformed(_("That person is not at the table."))
    if address:
        await asyncio.to_thread(service_at, address)
        if address in (other for reader, other in (await _addresses(table)).items() if reader != form.reader):
            raise Malformed(_("Someone else has that address, and would be sent these secrets."))
    await table.store.attach(table.id, ADDRESS, form.reader, address.encode() or None)
    table.outbox.failures.pop(form.reader, None)
    await visit.act(MODERATOR, SetNotified(form.reader, bool(address)))
    return visit.go_to("notifications")


routes = [notifications, set_address]
