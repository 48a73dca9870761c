"""A table's last fault, as a script whose last step meets it."""

from msgspec import structs

from stateroom.engine import Malformed, _
from stateroom.reports.record import Record
from stateroom.reports.script import script_of
from stateroom.tables import codec


def script_of_fault(record: Record) -> bytes:
    """The history stops at the note of the fault, in whose place stands what was tried."""
    room = record.now.room
    if not room.mishap:
        raise Malformed(_("Nothing has failed at this table."))
    step = room.mishap.step
    note = record.steps[step].action
    tried = structs.replace(
        record.step_rows[step], moves=codec.encode(note["moves"]), rolls=codec.encode(note["rolls"])
    )
    then = record.with_room(rewinds=[(at, to) for at, to in room.rewinds if at < step])
    then.step_rows = [*record.step_rows[:step], tried]
    return script_of(then, checks_the_end=False)
