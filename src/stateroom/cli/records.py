"""`stateroom export`, `import`, `verify` and `backup`."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import rich_click as click
from msgspec import json

from stateroom.cli import files
from stateroom.cli.database import database, database_url
from stateroom.cli.telling import printable
from stateroom.engine import Malformed, _, ngettext
from stateroom.engine.limits import ARCHIVE_BYTES
from stateroom.reports.anonymity import anonymous
from stateroom.reports.archive import archive_of, read_archive
from stateroom.reports.audit import audit
from stateroom.reports.moving import record_with_seeds
from stateroom.reports.record import Record
from stateroom.store import Store, StoreError
from stateroom.store.sqlite import SQLite
from stateroom.store.store import database_at
from stateroom.tables.hosting.founding import Tokens
from stateroom.tables.server import Server
from stateroom.tables.table import Table
from stateroom.tables.tokens import HOST

T = TypeVar("T")


@click.command(help=_("Write a table, given by its code or id, to an archive."))
@click.argument("name", metavar="TABLE")
@files.argument
@database
@click.option("--anonymous", "without_names", is_flag=True, help=_("Replace people’s names."))
def export_command(name: str, path: Path, db: str | None, without_names: bool) -> None:
    async def read(store: Store) -> Record:
        server = Server(store)
        table = await Table.load(server, "id", name) or await Table.load(server, "code", name.upper())
        if not table:
            raise Malformed(_("{path} has no table {name!r}.").format(path=store.database.name, name=name))
        with closing(table):
            return await record_with_seeds(table)

    record = _at(db, read)
    files.write(path, archive_of(anonymous(record, for_audit=True) if without_names else record))


@click.command(help=_("Make a new table from an archive."))
@files.argument
@database
@click.option("--json", "as_json", is_flag=True, help=_("Print its id, code and new tokens as JSON."))
def import_command(path: Path, db: str | None, as_json: bool) -> None:
    from stateroom.web.pages.exports import import_checked
    from stateroom.web.site import Site

    async def bring_in(store: Store) -> tuple[str, str, Tokens]:
        try:
            return await import_checked(Site.unserved(store), record, HOST)
        except Malformed as error:
            raise Malformed(printable(f"{path}: {error}")) from None

    record, _hashes = _read(path)
    table_id, code, tokens = _at(db, bring_in)
    if as_json:
        click.echo(json.encode({"id": table_id, "code": code, "tokens": tokens}))
    else:
        done = _("“{title}” is now table {code} (id {id}). The host finds it on the front page.")
        print(printable(done.format(title=record.now.room.name, code=code, id=table_id)))


@click.command(help=_("Check the dice in a table’s archive."))
@files.argument
@click.option("--hash", "noted", help=_("A seed’s hash, as you noted it during the game."))
def verify_command(path: Path, noted: str | None) -> None:
    record, hashes = _read(path)
    found = audit(record, hashes)
    if noted is not None and noted.strip().lower() not in hashes:
        found.faults.append(_("No seed of this table has the hash {hash}.").format(hash=noted))
    lines = [_("Seed {number} has the hash {hash}").format(number=n, hash=h) for n, h in enumerate(hashes, 1)]
    for step, _position, told in found.interventions:
        dice = _("(entered by hand: {faces})").format(faces=", ".join(map(str, told.dice))) * told.by_hand
        sentence = f"{told.event.sentence(record.names)} {dice}".strip()
        lines.append(_("Step {step}: {fault}").format(step=step, fault=sentence))
    if found.by_hand:
        by_hand = ngettext(
            "{count} die was entered by hand, and cannot be checked.",
            "{count} dice were entered by hand, and cannot be checked.",
            found.by_hand,
        )
        lines.append(by_hand.format(count=found.by_hand))
    if not record.now.game.outcome:
        lines.append(_("The game was not over when this archive was made."))
    sound = ngettext(
        "{count} die follows from the seeds.", "All {count} dice follow from the seeds.", found.checked
    )
    lines += [f"{path}: {fault}" for fault in found.faults] or [sound.format(count=found.checked)]
    print("\n".join(map(printable, lines)))
    sys.exit(1 if found.faults else 0)


@click.command(help=_("Copy the database, even while the server runs."))
@files.argument
@database
def backup_command(path: Path, db: str | None) -> None:
    source = database_at(database_url(db))
    if not isinstance(source, SQLite):
        raise Malformed(_("For PostgreSQL, use its own tool: pg_dump --format=custom --file=FILE URL"))
    source.back_up(path)
    print(_("{path} is copied to {target}.").format(path=source.path, target=path))


def _read(path: Path) -> tuple[Record, list[str]]:
    with files.naming(path):
        return read_archive(files.read(path, ARCHIVE_BYTES))


def _at(db: str | None, work: Callable[[Store], Coroutine[None, None, T]]) -> T:
    with closing(Store(database_url(db))) as store:
        try:
            return asyncio.run(work(store))
        except StoreError as error:
            raise Malformed(f"{store.database.name}: {error}") from None
