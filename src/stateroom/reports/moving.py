"""Makes a new table from a record: an import, or a fork."""

from dataclasses import replace

from msgspec import structs

from stateroom.engine import MODERATOR, Malformed, Refused, _
from stateroom.reports.record import Record, aside, record_of
from stateroom.store import Change, Store
from stateroom.tables import autoplay
from stateroom.tables.actions.copying import RESEEDING, Fork, RenewSeed, TakeUp
from stateroom.tables.actions.publishing import DISPATCH
from stateroom.tables.draft import Draft, Sent, TableAction
from stateroom.tables.hosting.founding import Tokens, new_row, with_a_free_code
from stateroom.tables.rows import new_files, step_row
from stateroom.tables.state import codec
from stateroom.tables.story import audiences_of
from stateroom.tables.table import Table
from stateroom.tables.tokens import digest, new_token


async def record_with_seeds(table: Table) -> Record:
    """One that may leave the table, because no die that is still to come follows from its seeds."""
    record = await record_of(table)
    await _renew_seed(table, record)
    return record


async def _renew_seed(table: Table, record: Record) -> None:
    if not record.now.game.outcome:
        await table.act(MODERATOR, RenewSeed())


async def import_table(store: Store, record: Record, owner: str) -> tuple[str, str, Tokens]:
    """Returns its id, its code, and a token for its moderator and for each member who had one."""
    return await _install(store, owner, record if record.now.game.outcome else _after(record, TakeUp()))


async def fork(table: Table, step: int) -> tuple[str, str, Tokens]:
    """A paused table with the same people, whose history is this one's up to that step."""
    record = await record_of(table)
    try:
        branch = await aside(_branch, record, step)
    except Refused as refused:
        raise Malformed(refused.refusal.sentence(record.names)) from None
    await _renew_seed(table, record)
    return await _install(table.store, table.owner, branch)


def _branch(record: Record, step: int) -> Record:
    room = record.now.room
    if not 0 <= step <= record.now.step or room.is_undone(step):
        raise Malformed(_("There is no such earlier moment."))
    renewals = sum(each.action.get("do") in RESEEDING for each in record.steps[: step + 1])
    trunk = record.with_room(
        title=_("What if: {title}").format(title=room.heading),
        seeds=room.seeds[: renewals + 1],
        borrowed_seeds=min(room.borrowed_seeds, renewals + 1) if record.now.game.outcome else renewals + 1,
        rewinds=[(at, to) for at, to in room.rewinds if at <= step],
        hidden=[at for at in room.hidden if at <= step],
        notice="",
        notice_step=0,
        callers={},
    )
    trunk.now.step = step
    trunk.step_rows = record.step_rows[: step + 1]
    trunk.event_rows = [row for row in record.event_rows if row[0] <= step]
    branch = _after(trunk, Fork(step))
    kept = {(DISPATCH, str(round)) for round in branch.now.room.published}
    return replace(
        branch, attachments=[each for each in record.attachments if (each.kind, each.name) in kept]
    )


def _after(record: Record, action: TableAction) -> Record:
    draft = Draft(record.now, Sent(MODERATOR, action), record.step_rows[-1].state)
    now = draft.perform()
    told = [(now.step, at, codec.encode(told)) for at, told in enumerate(draft.scene.story)]
    steps = [*record.step_rows, step_row("", draft, now)]
    return replace(record, now=now, step_rows=steps, event_rows=record.event_rows + told)


async def _install(store: Store, owner: str, record: Record) -> tuple[str, str, Tokens]:
    record = await aside(record.without_credentials)
    tokens = {who: new_token() for who in (MODERATOR, *record.now.room.tokens.values())}
    digests = {digest(token): who for who, token in tokens.items()}
    record = record.with_room(tokens=digests, in_class=None, mishap=None, stumbles={})

    async def save(table_id: str, code: str) -> None:
        await store.save(*await aside(_changes, record, table_id, code, owner))

    return *await with_a_free_code(save), tokens


def _changes(record: Record, table_id: str, code: str, owner: str) -> list[Change]:
    now = record.now
    changes = [Change(structs.replace(row, table_id=table_id)) for row in record.step_rows]
    for (step, _position, body), entry in zip(record.event_rows, record.entries, strict=True):
        changes[step].events.append((sorted({*audiences_of(entry.told)}), entry.told.round, body))
    changes[0].attachments = new_files(table_id, now.game.files, {})
    changes[0].attachments += [structs.replace(each, table_id=table_id) for each in record.attachments]
    changes[0].columns = new_row(code, owner, now.game, now.room, autoplay.next_due(now, None, []))
    return changes
