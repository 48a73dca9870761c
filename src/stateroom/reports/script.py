"""A table as a script that `play` takes to the same measures. What was rewound is left out."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import structs, to_builtins

from stateroom.engine import MODERATOR, Malformed, View, _
from stateroom.engine.actions import Start
from stateroom.engine.header import check_seats
from stateroom.engine.script_text import script_text
from stateroom.reports.record import Record
from stateroom.tables.state import codec

Data = dict[str, Any]


def script_of(record: Record, checks_the_end: bool = True) -> bytes:
    game, room = record.now.game, record.now.room
    seats, steps = _opening(record, list(_steps(record)))
    uploads = {name for step in record.steps for move in step.moves for name in move.files}
    header = {"game": room.game, "title": room.heading, "options": to_builtins(game.options), "seats": seats}
    names = {owner: name for owner, name in (room.names.members | room.names.seats).items() if owner != name}
    files = {name: b64encode(game.files[name]).decode() for name in sorted(uploads)}
    header |= {"names": names} if names else {}
    return script_text(header, steps, View(game, MODERATOR, ()).measures if checks_the_end else None, files)


def script_of_fault(record: Record) -> bytes:
    """Its last step meets the table's last fault: what was tried stands in the place of the fault's note."""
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


def _steps(record: Record) -> Iterator[Data]:
    for step in record.standing:
        dice = {"dice": [roll.face for roll in step.rolls]} if step.rolls else {}
        for move in step.moves:
            yield {"by": move.by, **move.action, **dice} if move.by else _seating(move.seats)


def _seating(seats: list[Data]) -> Data:
    """A seat that names no members would be taken to have one."""
    return {"seats": [{**seat, "members": seat.get("members", [])} for seat in seats]}


def _opening(record: Record, steps: list[Data]) -> tuple[list[Data], list[Data]]:
    """The header's seats, and the steps after it. Only the last of the lobby's first arrangements matters."""
    game = record.game_at(0)
    steps = [first := _seating(to_builtins(game.seats)), *steps]
    while steps[1:] and "by" not in steps[1]:
        del steps[0]
    start = next((play.step for play in record.plays() if isinstance(play.action, Start)), None)
    if start and steps[1]["do"] == Start.do():
        # A header may not seat a member elsewhere than in the seat of the same id.
        with suppress(Malformed):
            check_seats(record.game_at(start.number))
            return steps[0]["seats"], steps[1:]
    return first["seats"], steps
