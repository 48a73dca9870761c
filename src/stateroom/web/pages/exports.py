"""Taking a table away as a file, and bringing one in."""

import re
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from litestar import get, post
from msgspec import Struct

from stateroom.engine import Malformed, _
from stateroom.engine.limits import ARCHIVE_BYTES, REQUEST_BYTES
from stateroom.reports.anonymity import anonymous
from stateroom.reports.archive import archive_of, damaged, read_archive
from stateroom.reports.figures import csv_of
from stateroom.reports.moving import import_table, record_with_seeds
from stateroom.reports.record import Record, aside, record_of
from stateroom.reports.script import script_of, script_of_fault
from stateroom.reports.workbook import workbook_of
from stateroom.tables.hosting.founding import Tokens
from stateroom.tables.table import Table
from stateroom.web.files.report import report_of
from stateroom.web.forms import posted, posted_as, uploaded
from stateroom.web.look import look_of
from stateroom.web.replies import Reply, WebRequest, go_to, reply
from stateroom.web.screens.desk import desk
from stateroom.web.screens.painting import Painter, painter
from stateroom.web.screens.visit import AT_THE_DESK, Visiting
from stateroom.web.site import Site, owner_of, site_of


class Format(NamedTuple):
    write: Callable[[Record], bytes]
    suffix: str
    media_type: str


def _workbook_of(record: Record) -> bytes:
    return workbook_of(look_of(record.now.room.game).lesson(record))


FORMATS = {
    "html": Format(report_of, "html", "text/html"),
    "xlsx": Format(_workbook_of, "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "csv": Format(csv_of, "csv", "text/csv"),
    "script": Format(script_of, "yaml", "application/yaml"),
    "archive": Format(archive_of, "zip", "application/zip"),
}
FAULT = FORMATS["script"]._replace(write=script_of_fault)


class _Wanted(Struct):
    format: str
    anonymous: bool = False


async def download(table: Table, name: str, without_names: bool) -> Reply:
    """For the moderator alone, since most have the game's secrets."""
    if not (format := FAULT if name == "fault" else FORMATS.get(name)):
        raise Malformed(_("`format` must be one of: {formats}.").format(formats=", ".join(FORMATS)))
    is_archive = format.write is archive_of
    # The dice of an action that failed are those that the next will roll.
    foretells = is_archive or (format is FAULT and table.now.room.mishap)
    record = await (record_with_seeds if foretells else record_of)(table)
    if without_names:
        record = await aside(anonymous, record, is_archive)
    body = await aside(format.write, record)
    code = f"-{record.code}" if record.code and name != "html" else ""  # a report is handed out
    stem = re.sub(r"[^\w-]", "", record.now.room.game + code, flags=re.ASCII)
    return reply(body, format.media_type, saved_as=f"{stem}.{format.suffix}")


@get("/t/{code:str}/export", dependencies=AT_THE_DESK)
async def exports_page(visit: Visiting) -> Reply:
    return visit.page("exports", formats=FORMATS)


@post("/t/{code:str}/export", dependencies=AT_THE_DESK)
async def export_table(request: WebRequest, visit: Visiting) -> Reply:
    wanted = await posted_as(request, _Wanted)
    return await download(visit.table, wanted.format, wanted.anonymous)


@post("/import", request_max_body_size=ARCHIVE_BYTES + REQUEST_BYTES)
async def import_archive(request: WebRequest) -> Reply:
    record, _hashes = await aside(read_archive, await uploaded(await posted(request)))
    _id, code, _tokens = await import_checked(site_of(request), record, owner_of(request))
    return go_to(request, f"t/{code}/moderator")


async def import_checked(site: Site, record: Record, owner: str) -> tuple[str, str, Tokens]:
    """It is kept only if its screens can be drawn: an edited state may read well, and still be impossible."""
    table_id, code, tokens = await import_table(site.hall.store, record, owner)
    try:
        table = await Table.load(site.hall.server, "id", table_id)  # not from the hall, where bots would play
        assert table
        with closing(table):
            _draw_each_screen(painter(table), site)
    except Exception as error:
        await site.hall.delete(code)
        raise damaged(error) from None
    return table_id, code, tokens


def _draw_each_screen(drawing: Painter, site: Site) -> None:
    desk(drawing, site, is_owner=True, owns_server=True)
    drawing.projector(site)
    for seat in drawing.game.seats:
        for member in seat.members[:1]:
            drawing.player(member)
