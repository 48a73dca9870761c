"""What a table writes to those who have an address: a member, the moderator, or its shared channel."""

from babel.dates import format_datetime
from msgspec import Struct

from stateroom.engine import MODERATOR, Offer, _, referee
from stateroom.engine.languages import speaking
from stateroom.engine.schedule import Schedule
from stateroom.engine.words import locale_name
from stateroom.tables.state.snapshot import Snapshot, players_questions

SHARED = "table"
ADDRESS = "address"


class Letter(Struct):
    reader: str
    text: str
    """An outline."""
    page: str = ""
    """Where its link leads, within the table."""
    written: float = 0
    pieces_sent: int = 0
    taken_until: float = 0
    """A server is sending it. If it is still here after that, the server has died."""


def local_time(schedule: Schedule, moment: float) -> str:
    written = format_datetime(schedule.local(moment), "EEE d MMM, HH:mm", locale=locale_name())
    return f"{written} ({schedule.zone})"


def turn_letters(before: Snapshot, after: Snapshot, but: str | None) -> list[Letter]:
    """To those who have something new to answer. What it is stays at the table."""
    return [
        _letter(after, reader, _summons(after, reader))
        for reader in after.room.notified
        if reader != but and _questions(after, reader) - _questions(before, reader)
    ]


def reminders(now: Snapshot) -> list[Letter]:
    late = [who for who in now.waiting_for if who != MODERATOR]
    return [
        _letter(now, reader, _("The deadline is near.") + " " + _waiting_for(now))
        for reader in now.room.notified
        if reader in late or (late and reader == SHARED)
    ]


def _questions(now: Snapshot, reader: str) -> set[str]:
    def named(offer: Offer) -> str:
        return referee.question_of(offer, now.game) + (str(offer.fields) if offer.standing else "")

    clock = now.room.clock or now.room.idle_clock
    # Before the start nothing is awaited, but someone may be given something new to do.
    preparations = () if now.game.round else now.game.preparations()
    early = {f"{offer.action.do()} {offer.question}" for offer in preparations if reader in offer.who}
    if reader == SHARED:
        return set(clock.questions if clock else players_questions(now.game, now.asked))
    if reader == MODERATOR:
        chores = ["time" if clock and clock.is_out else "", str(now.dispatch_due or ""), *now.room.knocks]
        return {*early, *map(named, now.moderators_queue), *filter(None, chores)}
    offers = () if reader in now.room.bots else (*now.asked, *now.invited)
    return early | {named(offer) for offer in offers if reader in offer.who}


def _summons(now: Snapshot, reader: str) -> str:
    if reader == SHARED:
        return _waiting_for(now)
    return _("Something waits for you.") if reader == MODERATOR else _("It is your turn.")


def _waiting_for(now: Snapshot) -> str:
    seats = dict.fromkeys(now.game.seat_of(who) for offer in now.asked for who in offer.who)
    return _("Waiting for {seats}.").format(seats=", ".join(map(now.room.names.seat, filter(None, seats))))


def deadline_line(now: Snapshot) -> str:
    """In the table's language. Empty if there is none."""
    settings, ends = now.room.settings, now.room.clock and now.room.clock.ends
    if not (settings.schedule and ends):
        return ""
    with speaking(settings.language):
        return _("Next deadline: {time}").format(time=local_time(settings.schedule, ends))


def _letter(now: Snapshot, reader: str, news: str) -> Letter:
    when = now.game.round_name(now.game.round) if now.game.round else now.room.heading
    text = f"{when}: {news}\n{deadline_line(now)}"
    return Letter(reader, text.strip(), "/moderator" if reader == MODERATOR else "")
