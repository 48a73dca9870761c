"""A record with people's names replaced: in the room, in what anyone wrote, and in ids that spell them."""

from msgspec import structs

from stateroom.engine import Names, _
from stateroom.reports.record import Record
from stateroom.tables import codec
from stateroom.tables.snapshot import Snapshot


def aliases(now: Snapshot) -> dict[str, str]:
    """What each person is called instead. A bot, or a team that goes by its seat's name, is nobody."""
    room = now.room
    people = [
        member
        for member, name in room.names.members.items()
        if not room.is_filler(member) and (now.game.seats_are_people or name != room.names.seats.get(member))
    ]
    return {member: _("Player {number}").format(number=number) for number, member in enumerate(people, 1)}


def anonymous_names(now: Snapshot) -> Names:
    """A seat that goes by someone's name changes with it."""
    names, others = now.room.names, aliases(now)
    by_name = {names.member(member): alias for member, alias in others.items()}
    return Names(
        {seat: by_name.get(name, name) for seat, name in names.seats.items()}, names.members | others
    )


def anonymous(record: Record) -> Record:
    now = record.now
    room = structs.replace(now.room, names=anonymous_names(now))
    hidden = Snapshot(now.step, room, codec.encode(room), now.game, now.state, now.asked)
    return Record(record.code, hidden, record.step_rows, record.event_rows)
