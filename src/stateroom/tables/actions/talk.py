"""Talk at the table. The moderator can read all of it, and only posts reach a watcher."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from stateroom.engine import LARGEST_NUMBER, MODERATOR, N_, Malformed, MemberId, Names, Refused, SeatId, _
from stateroom.engine.limits import LONGEST_MESSAGE, LONGEST_POST
from stateroom.engine.words import visible
from stateroom.tables.actions.people import check_seated
from stateroom.tables.draft import Draft, TableAction
from stateroom.tables.state.events import Posted, Said

TABLE = "table"


def privately(member: str) -> str:
    """The audience of one person. A member may have the id of their seat, so it needs a mark."""
    return f"@{member}"


def recipients(to: Iterable[str], names: Names) -> str:
    """A message's `to`, in words."""
    known = {TABLE: _("everyone"), MODERATOR: _("the moderator")}
    return ", ".join(
        known.get(each.removeprefix("@")) or (names.member(each[1:]) if each[0] == "@" else names.seat(each))
        for each in to
    )


def _checked(text: str, most: int = LONGEST_MESSAGE) -> str:
    if len(text) > most:
        raise Malformed(_("A message may have at most {most} characters.").format(most=most))
    return text


def _check_may_speak(draft: Draft, words: str) -> None:
    if draft.by != MODERATOR and not draft.before.room.settings.talk:
        raise Refused(N_("The moderator has turned talk off."))
    if draft.by in draft.before.room.muted:
        raise Refused(N_("The moderator has muted you."))
    if not words:
        raise Refused(N_("Write something first."))


class Say(TableAction):
    """To the `table`, the `moderator`, or seats. The moderator may also answer one `@member`."""

    label = N_("Send")
    text: str
    to: list[str] = []

    def permitted(self, draft: Draft) -> bool:
        return True

    def apply(self, draft: Draft) -> None:
        game, room, words = draft.game, draft.before.room, visible(_checked(self.text))
        seat, to = game.seat_of(draft.by), list(dict.fromkeys(self.to))
        known = {TABLE, MODERATOR, *(each.id for each in game.seats)}
        if draft.by == MODERATOR:
            known |= {privately(member) for each in game.seats for member in each.members}
        _check_may_speak(draft, words)
        if not to or not known.issuperset(to):
            raise Refused(N_("Choose whom it is for."))
        if seat and MODERATOR in to:
            draft.room.callers[draft.by] = False
        for caller in room.callers if draft.by == MODERATOR else ():
            draft.room.callers[caller] |= privately(caller) in to or game.seat_of(caller) in to
        if TABLE in to:
            draft.scene.tell(Said(draft.by, words, [TABLE]))
        else:
            # A word to the moderator alone is kept from the writer's team too.
            own = [] if not seat else [privately(draft.by)] if to == [MODERATOR] else [seat]
            draft.scene.tell(Said(draft.by, words, to), *dict.fromkeys([*own, *to, MODERATOR]))


class Post(TableAction):
    """A seat's words in character. Unlike talk they are public, and go into the dispatch."""

    label = N_("Post")
    text: str
    seat: SeatId | None = None
    """The moderator may speak for one."""

    def permitted(self, draft: Draft) -> bool:
        return draft.by == MODERATOR or self.seat in (None, draft.game.seat_of(draft.by))

    def apply(self, draft: Draft) -> None:
        words = "\n".join(filter(None, map(visible, _checked(self.text, LONGEST_POST).splitlines())))
        _check_may_speak(draft, words)
        seat = draft.seating.seat(self.seat).id if self.seat is not None else draft.game.seat_of(draft.by)
        draft.scene.tell(Posted(seat, words))


class Announce(TableAction):
    """Stands on every screen, the projector too, until the next. With no text, it takes the last one down."""

    label = N_("Announce")
    text: str = ""

    def apply(self, draft: Draft) -> None:
        draft.room.notice, draft.room.notice_step = visible(_checked(self.text)), draft.before.step + 1
        if draft.room.notice:
            draft.scene.tell(Said(MODERATOR, draft.room.notice, [TABLE]))


class HideMessage(TableAction):
    label = N_("Hide")
    step: Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]

    def apply(self, draft: Draft) -> None:
        if self.step > draft.before.step:
            raise Refused(N_("There is no such message."))
        if self.step == draft.room.notice_step:
            draft.room.notice = ""
        draft.room.hidden = sorted({*draft.room.hidden, self.step})


class MuteMember(TableAction):
    label = N_("Mute")
    member: MemberId
    muted: bool = True

    def apply(self, draft: Draft) -> None:
        check_seated(draft, self.member)
        others = [member for member in draft.room.muted if member != self.member]
        draft.room.muted = [*others, self.member] if self.muted else others
