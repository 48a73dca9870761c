"""A whole class on one page: the teacher's and the projector's."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from markupsafe import Markup
from msgspec import Struct

from stateroom.tables.hosting.classroom import Classroom
from stateroom.web.screens.desk import next_step
from stateroom.web.screens.painting import Painter, painter
from stateroom.web.screens.parts import Parts
from stateroom.web.site import Site

T = TypeVar("T")


class _Seat(Struct):
    """Who is in one seat, and how they are getting on."""

    id: str
    present: list[str]
    away: list[str]
    expected: list[str]
    bots: int
    awaited: list[str]

    @property
    def is_stuck(self) -> bool:
        return bool(self.awaited) and not set(self.awaited) & set(self.present)


def overview(classroom: Classroom, site: Site, owns_server: bool) -> Parts:
    painters = [painter(table) for table in classroom.tables]
    first = painters[0]
    cards = {
        each.table.code: _remembered(_card, each, tuple(each.table.presence.here())) for each in painters
    }
    steps: dict[tuple[str, str], list[str]] = {}
    for each in painters:
        room = each.now.room
        # Tables that move on by themselves are seldom at the same point, unless the game times its phases.
        is_in_step = room.settings.clocks and each.game.seconds_allowed()
        is_led = each.phase == "lobby" or is_in_step or not room.settings.automatic
        if is_led and not room.paused and (step := next_step(each)):
            steps.setdefault((step.offer.do, step.caption), []).append(f"{each.table.code}:{step.offer.ask}")
    rooms = [each.now.room for each in painters]
    return {
        "helm": first.part(
            "helm",
            steps=list(steps.items()),
            phases=[each.phase for each in painters],
            paused=any(room.paused or (room.clock and room.clock.held) for room in rooms),
            timed=[each.table.code for each in painters if each.now.room.clock],
            joined=classroom.size - classroom.expected,
            expected=classroom.expected,
            needy=[(number, code) for number, (code, card) in enumerate(cards.items(), 1) if card[1]],
            knocks={token: knock for room in rooms for token, knock in room.knocks.items()},
            unopened=any(each.phase == "ended" and not each.now.room.debrief for each in painters),
        ),
        "announce": first.part("announce", notice=first.now.room.notice),
        "invite": first.invite(site, classroom.tables),
        "addresses": first.addresses(site, owns_server),
        "arrange": _arrange(classroom, first),
    } | {f"table-{code}": html for code, (html, _needs_her) in cards.items()}


def wall(classroom: Classroom, site: Site) -> Parts:
    painters = [painter(table) for table in classroom.tables]
    first = next((each for each in painters if each.phase != "ended"), painters[0])
    return {
        "invite": first.invite(site, classroom.tables),
        "notice": first.part("notice", notice=first.now.room.notice),
    } | {f"table-{each.table.code}": _remembered(_poster, each) for each in painters}


def _remembered(draw: Callable[..., T], each: Painter, *more: Hashable) -> T:
    return each.table.remember((draw, each, *more), lambda: draw(each, *more))


def _card(each: Painter, here: tuple[str, ...]) -> tuple[Markup, bool]:
    """One table for the teacher, and whether it needs her."""
    now, room, seats = each.now, each.now.room, _seats(each, here)
    unanswered = (member for member, answered in room.callers.items() if not answered)
    needs = {
        "dice": bool(room.pending),
        "step": bool(now.moderators_queue) and not room.pending,
        "time": bool(room.clock and room.clock.is_out),
        "mishap": bool(room.mishap),
        "caller": next(unanswered, None),
        "stuck": [seat.id for seat in seats if seat.is_stuck],
    }
    needs_her = bool(room.knocks) or any(needs.values())
    inputs = {"seats": seats, "needs": needs, "step": next_step(each), "knocks": room.knocks}
    return each.part("card", needs_her=needs_her, **inputs, **_glance(each)), needs_her


def _poster(each: Painter) -> Markup:
    seats = _seats(each, ())
    awaited = [seat.id for seat in seats if seat.awaited]
    return each.part("poster", seats=seats if each.phase == "lobby" else [], awaited=awaited, **_glance(each))


def _glance(each: Painter) -> dict[str, str]:
    summary = each.part(
        "summary", outcome=each.game.outcome, **each.look.summary(each.watcher, each.table.story.headline())
    )
    return {name: str(html) for name, html in (each.timing | {"summary": summary}).items()}


def _seats(each: Painter, here: tuple[str, ...]) -> list[_Seat]:
    room, waiting, seats = each.now.room, each.now.waiting_for, []
    for seat in each.game.seats:
        people = [member for member in seat.members if member not in room.bots]
        seats.append(
            _Seat(
                seat.id,
                present=[member for member in people if member in here or room.settings.no_devices],
                away=[member for member in people if member not in here and member not in room.chairs],
                expected=room.expected_in(seat.id),
                bots=len(seat.members) - len(people),
                awaited=[member for member in people if member in waiting],
            )
        )
    return seats


def _arrange(classroom: Classroom, first: Painter) -> Markup:
    seats = [
        (f"{table.code}:{seat.id}", number, table.now.room.names.seat(seat.id))
        for number, table in enumerate(classroom.tables, 1)
        for seat in table.now.game.seats
    ]
    # Whether a name is claimed is left out, or the lists would be drawn again as each student came.
    places = [place._replace(is_claimed=False) for place in classroom.places()]
    in_play = any(table.now.game.playing for table in classroom.tables)
    return first.part("arrange", places=places, seats=seats, in_play=in_play)
