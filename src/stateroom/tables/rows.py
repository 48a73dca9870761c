"""A step as the store's rows, and back."""

from stateroom.engine import Options
from stateroom.engine.library import find_game
from stateroom.store import Attachment, Change, StepRow, StoredTable
from stateroom.tables.draft import Draft
from stateroom.tables.mail.outbox import stamped
from stateroom.tables.state import codec
from stateroom.tables.state.snapshot import Snapshot, asked_at
from stateroom.tables.story import audiences_of

FILE, SEEN = "file", "seen"


def change_of(table_id: str, draft: Draft, after: Snapshot) -> Change:
    before, change = draft.before, Change(step_row(table_id, draft, after))
    for told in draft.scene.story:
        change.events.append((audiences_of(told), told.round, codec.encode(told)))
    if after.room_bytes != before.room_bytes:
        change.columns["room"] = after.room_bytes
    if after.game.files is not before.game.files:
        change.attachments += new_files(table_id, after.game.files, before.game.files)
    for (kind, name), body in draft.attachments.items():
        change.attachments.append(Attachment(table_id, kind, name, body))
    if draft.letters:
        change.attachments += stamped(table_id, draft.letters, after.step, draft.now)
    return change


def step_row(table_id: str, draft: Draft, after: Snapshot) -> StepRow:
    action, rolls, moves = map(codec.encode, (draft.sent.action, draft.scene.rolls, draft.moves))
    return StepRow(table_id, after.step, draft.now, draft.by, action, rolls, codec.packed(after.state), moves)


def new_files(table_id: str, files: dict[str, bytes], known: dict[str, bytes]) -> list[Attachment]:
    return [Attachment(table_id, FILE, name, files[name]) for name in files.keys() - known.keys()]


def snapshot_of(stored: StoredTable, files: dict[str, bytes], options: Options | None = None) -> Snapshot:
    room = codec.read_room(stored.room)
    kind = find_game(room.game)
    game = codec.read_game(kind, stored.state, options or codec.read_options(kind, stored.options), files)
    return Snapshot(stored.step, room, stored.room, game, stored.state, asked_at(room, game))
