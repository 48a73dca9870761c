"""A table whole, as one ZIP file. `docs/reference/records.md` describes it."""

import io
import zlib
from typing import Annotated, Literal, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from msgspec import DecodeError, Meta, Raw, Struct, json, msgpack, structs

from stateroom.engine import MODERATOR, Malformed, _
from stateroom.engine.dice import commitment
from stateroom.engine.library import find_game
from stateroom.engine.limits import ARCHIVE_BYTES, HISTORY_BYTES, STATE_BYTES, UNPACKED_BYTES
from stateroom.reports.record import Record, Step, left_by
from stateroom.store import Attachment, StepRow
from stateroom.tables.state import codec

VERSION = 1
FILES = "files/"

T = TypeVar("T")


class _Label(Struct):
    """What every version will have."""

    format: Literal["stateroom-archive"]
    version: Annotated[int, Meta(ge=1)]


class _Manifest(_Label):
    game: str
    code: str
    seed_hashes: list[str]
    seeds: Annotated[list[str], Meta(min_length=1)]


class _Line(Step):
    events: list[Raw]


class _Stored(Struct):
    room: bytes
    options: bytes
    states: list[bytes]
    attachments: list[Attachment]


def archive_of(record: Record) -> bytes:
    record = record.without_credentials()
    room, game = record.now.room, record.now.game
    hashes = [commitment(seed) for seed in room.seeds]
    manifest = _Manifest("stateroom-archive", VERSION, room.game, record.code, hashes, room.seeds)
    lines = [_Line(**structs.asdict(step), events=[]) for step in record.steps]
    for step, _position, body in record.event_rows:
        lines[step].events.append(Raw(json.encode(codec.read_told(type(game), body))))
    bare = codec.encode(structs.replace(room, seeds=[])), codec.encode(game.options)
    stored = _Stored(*bare, [row.state for row in record.step_rows], record.attachments)
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("table.json", json.format(json.encode(manifest)))
        archive.writestr("log.jsonl", b"".join(json.encode(line) + b"\n" for line in lines))
        is_packed = 2 * sum(map(codec.is_packed, stored.states)) > len(stored.states)
        archive.writestr("state.msgpack", msgpack.encode(stored), ZIP_STORED if is_packed else None, 1)
        for name, body in game.files.items():
            archive.writestr(FILES + name, body)
    if file.tell() > ARCHIVE_BYTES or sum(part.file_size for part in archive.infolist()) > UNPACKED_BYTES:
        raise Malformed(
            _("This table is too large for an archive that could be read back. Copy the database.")
        )
    return file.getvalue()


def read_archive(source: bytes) -> tuple[Record, list[str]]:
    """The table, and the hashes that it published. All of it is read now, so that none fails later."""
    if len(source) > ARCHIVE_BYTES:
        raise Malformed(_("An archive may have at most {size} MB.").format(size=ARCHIVE_BYTES >> 20))
    try:
        parts = _unzipped(source)
        if (version := _parsed("table.json", parts["table.json"], _Label).version) > VERSION:
            message = _("This archive is of version {version}, from a newer Stateroom. Upgrade to read it.")
            raise Malformed(message.format(version=version))
        manifest = _parsed("table.json", parts["table.json"], _Manifest)
        return _tried(_record(manifest, parts)), manifest.seed_hashes
    except Malformed:
        raise
    except Exception as error:  # a game may fail in any way on a state that its rules never made
        raise damaged(error) from None


def damaged(error: Exception) -> Malformed:
    cause = _("{part} is missing").format(part=error) if isinstance(error, KeyError) else str(error)
    message = _("This is not a Stateroom archive, or it is damaged: {cause}.")
    return Malformed(message.format(cause=" ".join(cause.split())[:200]))


def _unzipped(source: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(source)) as archive:
        parts = [part for part in archive.infolist() if not part.is_dir()]
        if sum(part.file_size for part in parts) > UNPACKED_BYTES:
            raise _too_large(UNPACKED_BYTES)
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise ValueError(_("it is not compressed with Deflate"))
        # Safari unpacks what it downloads, and packing that again puts it all in a folder.
        labels = (part.filename for part in parts if f"/{part.filename}".endswith("/table.json"))
        folder = min(labels, key=len, default="").removesuffix("table.json")
        # Only a read of a given size stops there, if the part is larger than it claims.
        return {
            part.filename.removeprefix(folder): archive.open(part).read(part.file_size + 1) for part in parts
        }


def _parsed(place: str, body: bytes, kind: type[T]) -> T:
    try:
        return json.decode(body, type=kind)
    except DecodeError as error:
        raise ValueError(f"{place}: {error}") from None


def _record(manifest: _Manifest, parts: dict[str, bytes]) -> Record:
    kind, stored = find_game(manifest.game), msgpack.decode(parts["state.msgpack"], type=_Stored)
    lines = [
        _parsed(f"log.jsonl:{number}", line, _Line)
        for number, line in enumerate(parts["log.jsonl"].splitlines(), 1)
        if line.strip()
    ]
    if [line.number for line in lines] != list(range(len(stored.states))):
        raise ValueError(_("its steps and its states do not match"))
    steps, events, unpacked = [], [], 0
    for line, state in zip(lines, stored.states, strict=True):
        unpacked += (size := _unpacked_size(state))
        if size > STATE_BYTES or unpacked > HISTORY_BYTES:
            raise _too_large(STATE_BYTES if size > STATE_BYTES else HISTORY_BYTES)
        action, rolls, moves = map(codec.encode, (line.action, line.rolls, line.moves))
        steps.append(StepRow("", line.number, line.at, line.actor, action, rolls, state, moves))
        events += [(line.number, at, codec.told_from_json(kind, raw)) for at, raw in enumerate(line.events)]
    room = codec.encode(structs.replace(codec.read_room(stored.room), seeds=manifest.seeds))
    files = {name.removeprefix(FILES): body for name, body in parts.items() if name.startswith(FILES)}
    now = left_by(steps, stored.options, room, files)
    return Record(manifest.code, now, steps, events, stored.attachments)


def _unpacked_size(state: bytes) -> int:
    """It stops counting just past the limit."""
    return len(zlib.decompressobj().decompress(state, STATE_BYTES + 1) if codec.is_packed(state) else state)


def _tried(record: Record) -> Record:
    now = record.now
    if not 0 <= now.room.borrowed_seeds <= len(now.room.seeds):
        raise ValueError(_("some of its seeds are missing"))
    for step in record.steps:
        record.game_at(step.number)
    for entry in record.entries:
        entry.told.event.sentence(record.names)
    for viewer in (MODERATOR, *(member for seat in now.game.seats for member in seat.members)):
        view = now.view(viewer)
        codec.encode([view.measures, view.details, view.papers, now.offers(view)])
    return record


def _too_large(most: int) -> Malformed:
    return Malformed(_("This archive unpacks to more than {size} MB.").format(size=most >> 20))
