"""Sends a table's letters through Apprise. Each is saved with its step, and kept until it has gone."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import msgpack, structs

from stateroom.engine import N_, Malformed, _
from stateroom.store import Attachment, Store, StoreError
from stateroom.tables.mail import outline
from stateroom.tables.mail.letters import ADDRESS, Letter
from stateroom.tables.state import codec

if TYPE_CHECKING:
    from apprise import NotifyBase

    from stateroom.tables.table import Table

LETTER = "letter"
FIRST_PAUSE, LONGEST_PAUSE = 2, 1800
SECONDS_TO_SEND = 60
SECONDS_TAKEN = 10
SECONDS_KEPT = 7 * 24 * 3600
# Their own, since a service can keep one waiting for a minute.
_couriers = ThreadPoolExecutor(16)
log = logging.getLogger(__name__)


def service_at(address: str) -> "NotifyBase":
    from apprise import Apprise, OverflowMode

    logging.getLogger("apprise").propagate = False  # its warnings may quote an address, which is a secret
    if not (service := Apprise.instantiate(address)):
        raise Malformed(_("Apprise does not know that as an address."))
    service.overflow_mode = OverflowMode.SPLIT
    return service


def stamped(table_id: str, letters: list[Letter], step: int, now: float) -> list[Attachment]:
    return [
        Attachment(
            table_id, LETTER, f"{step:010} {place}", codec.encode(structs.replace(letter, written=now))
        )
        for place, letter in enumerate(letters)
    ]


class Outbox:
    """Each reader's letters go in order, and wait for nobody else's."""

    def __init__(self) -> None:
        self._rounds: dict[str, tuple[asyncio.Event, asyncio.Task[None]]] = {}
        self.failures: dict[str, str] = {}
        """Why each reader's last letter did not go. It is empty if it did."""

    def wake(self, table: "Table", reader: str) -> None:
        if reader not in self._rounds:
            self._rounds[reader] = asyncio.Event(), asyncio.create_task(self._serve(table, reader))
        self._rounds[reader][0].set()

    async def resume(self, table: "Table") -> None:
        """With the letters that a server left unsent."""
        for reader in {letter.reader for _stored, letter in await _letters(table)} - self._rounds.keys():
            self.wake(table, reader)

    def close(self) -> None:
        for _woken, task in self._rounds.values():
            task.cancel()

    async def _serve(self, table: "Table", reader: str) -> None:
        woken, pause = self._rounds[reader][0], 0
        while pause or woken.is_set():
            woken.clear()
            try:
                failure = await self._send_all(table, reader)
            except Exception:
                log.exception("A letter could not be sent", extra={"table": table.id})
                failure = N_("Something went wrong on the server.")
            if failure is not None and failure != self.failures.get(reader):
                self.failures[reader] = failure
                table.notify()
            if pause := min(2 * pause or FIRST_PAUSE, LONGEST_PAUSE) if failure else 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), pause)
        del self._rounds[reader]

    async def _send_all(self, table: "Table", reader: str) -> str | None:
        """Returns the reason if it must stop, and None if there was nothing for this server to send."""
        # With none left of those that failed, another server has sent them.
        store, failure = table.store, "" if self.failures.get(reader) else None
        for stored, letter in await _letters(table):
            if letter.reader != reader:
                continue
            if letter.taken_until > time.time() or not await _take(store, stored, letter):
                return None
            address = await store.attachment(table.id, ADDRESS, reader)
            if address and reader in table.now.room.notified and time.time() < letter.written + SECONDS_KEPT:
                link = f"{table.server.url()}/t/{table.code}{letter.page}"
                sending = asyncio.wrap_future(
                    _couriers.submit(_send, address.decode(), table.now.room.heading, letter, link)
                )
                while not (await asyncio.wait([sending], timeout=SECONDS_TAKEN / 2))[0]:
                    with suppress(StoreError):
                        await _take(store, stored, letter)
                if failure := sending.result():
                    await store.swap(stored, codec.encode(letter))
                    return failure
            else:
                failure = None
                self.failures.pop(reader, None)
            await store.attach(table.id, LETTER, stored.name, None)
        return failure


async def _take(store: Store, stored: Attachment, letter: Letter) -> bool:
    """Keeps other servers from sending it for a while, unless one of them is first."""
    return await store.swap(
        stored, codec.encode(structs.replace(letter, taken_until=time.time() + SECONDS_TAKEN))
    )


async def _letters(table: "Table") -> list[tuple[Attachment, Letter]]:
    return [
        (Attachment(table.id, LETTER, name, body), msgpack.decode(body, type=Letter))
        for name, body in (await table.store.attachments(table.id, LETTER)).items()
    ]


def _send(address: str, title: str, letter: Letter, link: str) -> str:
    """Returns why it failed. It counts the pieces that arrive, so that a retry does not repeat them."""
    from apprise import Apprise, NotifyFormat
    from apprise.plugins.discord import NotifyDiscord

    service = service_at(address)
    if isinstance(service, NotifyDiscord):
        # Discord reads Markdown whatever it is told, and a title would take from a message's length.
        pieces, title = outline.discord(f"{outline.HEADING}{title}\n{letter.text}", link), ""
        form, service.parse = NotifyFormat.MARKDOWN, False  # and tell it to ping nobody
    else:
        pieces, title, form = outline.plain(letter.text, link), outline.defused(title), NotifyFormat.TEXT
    for piece in pieces[letter.pieces_sent :]:
        with Apprise(service).notify(piece, title, body_format=form, timeout=SECONDS_TO_SEND) as result:
            if not result:
                return next((entry.message for entry in result.logs()), N_("The service did not answer."))
        letter.pieces_sent += 1
    return ""
