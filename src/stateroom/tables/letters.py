"""What a table writes to those who have an address: a member, the moderator, or its shared channel."""

from babel.dates import format_datetime
from msgspec import Struct

from stateroom.engine import MODERATOR, Offer, _, referee
from stateroom.engine.schedule import Schedule
from stateroom.engine.words import locale_name
from stateroom.tables.snapshot import Snapshot, players_questions

SHARED = "table"


class Letter(Struct):
    reader: str
    text: str
    """An outline."""
    page: str = ""
    """Where its link leads, within the table."""
    written: float = 0
    pieces_sent: int = 0


def local_time(schedule: Schedule, moment: float) -> str:
    written = format_datetime(schedule.local(moment), "EEE d MMM, HH:mm", locale=locale_name())
    return f"{written} ({schedule.zone})"


def turn_letters(before: Snapshot, after: Snapshot, actor: str) -> list[Letter]:
    """To those who have something new to answer. What it is stays at the table."""
    letters = []
    for reader in after.room.notified:
        if (reader != actor or after.room.clock != before.room.clock) and _questions(
            after, reader
        ) - _questions(before, reader):
            wording = {SHARED: _waiting_for(after), MODERATOR: _("Something waits for you.")}
            letters.append(_letter(after, reader, wording.get(reader) or _("It is your turn.")))
    return letters


def reminders(now: Snapshot) -> list[Letter]:
    late = [who for who in now.waiting_for if who != MODERATOR]
    return [
        _letter(now, reader, f"{_('The deadline is near.')} {_waiting_for(now)}")
        for reader in now.room.notified
        if reader in late or (late and reader == SHARED)
    ]


def _questions(now: Snapshot, reader: str) -> set[str]:
    def named(offer: Offer) -> str:
        return referee.question_of(offer, now.game) + (str(offer.fields) if offer.standing else "")

    clock = now.room.clock
    if reader == SHARED:
        return set(clock.questions if clock else players_questions(now.game, now.asked))
    if reader == MODERATOR:
        return {*map(named, now.moderators_queue), *(["time"] if clock and clock.is_out else [])}
    return {named(offer) for offer in (*now.asked, *now.invited) if reader in offer.who}


def _waiting_for(now: Snapshot) -> str:
    seats = dict.fromkeys(now.game.seat_of(who) for offer in now.asked for who in offer.who)
    return _("Waiting for {seats}.").format(seats=", ".join(map(now.room.names.seat, filter(None, seats))))


def _letter(now: Snapshot, reader: str, news: str) -> Letter:
    schedule, ends = now.room.settings.schedule, now.room.clock and now.room.clock.ends
    lines = [f"{now.game.round_name(now.game.round)}: {news}"]
    if schedule and ends:
        lines.append(_("Deadline: {time}").format(time=local_time(schedule, ends)))
    return Letter(reader, "\n".join(lines), "/moderator" if reader == MODERATOR else "")
