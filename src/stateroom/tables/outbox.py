"""Sends a table's letters through Apprise. Each is saved with its step, and kept until it has gone."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import msgpack, structs

from stateroom.engine import Malformed, _
from stateroom.store import Attachment
from stateroom.tables import codec, outline
from stateroom.tables.letters import ADDRESS, Letter

if TYPE_CHECKING:
    from apprise import NotifyBase

    from stateroom.tables.table import Table

LETTER = "letter"
FIRST_PAUSE, LONGEST_PAUSE = 2, 1800
SECONDS_TO_SEND = 60
SECONDS_KEPT = 7 * 24 * 3600
# Not the loop's own threads, which save the moves.
_couriers = ThreadPoolExecutor(16)
log = logging.getLogger(__name__)


def service_at(address: str) -> "NotifyBase":
    from apprise import Apprise, OverflowMode

    logging.getLogger("apprise").propagate = False  # its warnings may quote an address, which is a secret
    if not (service := Apprise.instantiate(address)):
        raise Malformed(_("Apprise does not know that as an address."))
    service.overflow_mode = OverflowMode.SPLIT
    return service


class Outbox:
    """Each reader's letters go in order, and wait for nobody else's."""

    def __init__(self, table: "Table") -> None:
        self._table = table
        self._rounds: dict[str, tuple[asyncio.Event, asyncio.Task[None]]] = {}
        self.failures: dict[str, str] = {}
        """Why each reader's last letter did not go. It is empty if it did."""

    def stamped(self, letters: list[Letter], step: int, now: float) -> list[Attachment]:
        return [
            Attachment(
                self._table.id,
                f"{LETTER} {letter.reader}",
                f"{step:010} {place}",
                codec.encode(structs.replace(letter, written=now)),
            )
            for place, letter in enumerate(letters)
        ]

    def wake(self, readers: list[str]) -> None:
        for reader in readers:
            if reader not in self._rounds:
                self._rounds[reader] = asyncio.Event(), asyncio.create_task(self._serve(reader))
            self._rounds[reader][0].set()

    def close(self) -> None:
        for _woken, task in self._rounds.values():
            task.cancel()

    async def _serve(self, reader: str) -> None:
        woken, pause = self._rounds[reader][0], 0
        while True:
            woken.clear()
            try:
                failure = await self._send_all(reader)
            except Exception:
                log.exception("Table %s could not send a letter", self._table.id)
                failure = _("Something went wrong on the server.")
            if failure is not None:
                self.failures[reader] = failure
                self._table.notify()
            pause = min(2 * pause or FIRST_PAUSE, LONGEST_PAUSE) if failure else 0
            with suppress(TimeoutError):
                await asyncio.wait_for(woken.wait(), pause or None)

    async def _send_all(self, reader: str) -> str | None:
        """Returns the reason if it must stop, and None if there was nothing to send."""
        table, store, kind, failure = self._table, self._table.store, f"{LETTER} {reader}", None
        for name, body in (await store.attachments(table.id, kind)).items():
            letter = msgpack.decode(body, type=Letter)
            address = await store.attachment(table.id, ADDRESS, reader)
            if address and reader in table.now.room.notified and time.time() < letter.written + SECONDS_KEPT:
                link = f"{table.server.url()}/t/{table.code}{letter.page}"
                sending = _couriers.submit(_send, address.decode(), table.now.room.heading, letter, link)
                if failure := await asyncio.wrap_future(sending):
                    await store.attach(table.id, kind, name, codec.encode(letter))
                    return failure
            else:
                self.failures.pop(reader, None)
            await store.detach(table.id, kind, name)
        return failure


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
                return next((entry.message for entry in result.logs()), _("The service did not answer."))
        letter.pieces_sent += 1
    return ""
