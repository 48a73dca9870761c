"""The three live screens, each a set of named parts. A part is drawn once for all who share it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup
from msgspec import msgpack

from stateroom.engine import MODERATOR, _
from stateroom.engine.words import catalogue
from stateroom.tables.snapshot import OpenOffer, Snapshot
from stateroom.tables.story import KEPT, audiences, censored, talk_audiences
from stateroom.tables.table import Table
from stateroom.web.look import look_of
from stateroom.web.replies import CSRF_FIELD
from stateroom.web.site import Site

Parts = dict[str, Markup]

STORY_LINES = 8
LONELY_SECONDS = 60


@dataclass(frozen=True)
class _Drawing:
    key: object
    draw: Callable[[], str] = field(compare=False)


@lru_cache(maxsize=2048)
def _drawn(drawing: _Drawing) -> Markup:
    return Markup(drawing.draw().strip())


class NextStep(NamedTuple):
    """The moderator's way to move play on."""

    offer: OpenOffer
    caption: str


class Painter:
    """Draws the parts of one table at one step, in one language."""

    def __init__(self, table: Table, now: Snapshot) -> None:
        self.table, self.now = table, now
        self.game, self.look = now.game, look_of(now.room.game)
        self.phase = "ended" if now.game.outcome else "playing" if now.game.round else "lobby"
        self._gathering = now.game.seats if self.phase == "lobby" else []
        self.watcher = now.view(None)
        room, order = now.room.noticeboard(), tuple(seat.id for seat in now.game.seats)
        self._ambient: dict[str, Any] = {
            "room": room,
            "order": order,
            "phase": self.phase,
            "code": table.code,
        }
        self._ambient["door"] = room.in_class.code if room.in_class else table.code
        self._key = msgpack.encode(self._ambient), now.room.game, catalogue.get()
        self._stories: dict[tuple[str, ...], Markup] = {}

    def part(self, name: str, /, **inputs: Any) -> Markup:
        def draw() -> str:
            return self.look.render(
                f"parts/{name}.html", names=self.now.room.names, **self._ambient, **inputs
            )

        return _drawn(_Drawing((name, self._key, msgpack.encode(inputs)), draw))

    @cached_property
    def timing(self) -> Parts:
        game, clock, stage = self.game, self.now.room.clock, self.look.stage(self.watcher)
        return {
            "round": self.part("round", round=game.round, last=self.look.last_round(game), stage=stage),
            "clock": self.part("clock", clock=clock),
        }

    @cached_property
    def public(self) -> Parts:
        """Drawn from a watcher's view, so they can hold no secret."""
        now, game, look, watcher = self.now, self.game, self.look, self.watcher
        status = {"waiting": now.waiting_for, "awaits_dice": bool(now.room.pending), "outcome": game.outcome}
        ranking = game.ranking() if game.outcome else {}
        return self.timing | {
            "notice": self.part("notice", notice=now.room.notice),
            "headline": self.part("headline", **look.headline(watcher, self.table.story.headline())),
            "status": self.part("status", **status, **look.status(watcher)),
            "board": self.part("board", **look.board(watcher)),
            "standings": self.part("standings", **look.standings(watcher, ranking)),
        }

    def story(self, viewer: str | None) -> Markup:
        known = audiences(self.now, viewer)
        if (key := tuple(known)) not in self._stories:
            story = [entry.told for entry in self.table.story.latest(known, STORY_LINES)]
            self._stories[key] = self.part("story", story=story)
        return self._stories[key]

    def talk(self, viewer: str, seat: str | None) -> Parts:
        room = self.now.room
        entries = censored(self.table.story.latest(talk_audiences(self.now, viewer), KEPT), room.hidden)
        # Only the moderator learns the steps: a gap in them would betray a secret act.
        messages = [(entry.told.event, None if seat else entry.step) for entry in entries]
        writers = [] if seat else sorted(room.callers)
        seats = {said.member: self.game.seat_of(said.member) for said, _step in messages}
        return {
            "talk": self.part("talk", messages=messages, seats=seats),
            "compose": self.part("compose", seat=seat, muted=viewer in room.muted, callers=writers),
        }

    def player(self, member: str) -> Parts:
        view = self.now.view(member)
        offers, look = self.now.offers(view), self.look
        asked = any(offer.awaited for offer in offers)
        expected = self.now.room.expected_in(str(view.seat)) if self._gathering else []
        return {
            **self.public,
            **self.talk(member, view.seat),
            "me": self.part("me", member=member, seat=view.seat, asked=asked),
            "standing": self.part("standing", seat=view.seat, **look.standing(view)),
            "team": self.part(
                "team", member=member, seat=view.seat, seats=self._gathering, expected=expected
            ),
            "controls": self.part("controls", **look.controls(view, offers)),
            "extras": self.part("extras", **look.extras(view, offers)),
            "story": self.story(member),
        }

    def projector(self, site: Site) -> Parts:
        return self.public | {
            "invite": self.invite(site, [self.table]),
            "teams": self.part("teams", seats=self._gathering),
            "story": self.story(None),
        }

    def moderator(self, site: Site, is_host: bool) -> Parts:
        now, room = self.now, self.now.room
        offers = self._moderators_offers
        adjustments = [offer for offer in offers if offer.do == "adjust"]
        endings = [offer for offer in offers if offer.do in self.look.ending_actions]
        here, seats = self.table.presence.here(), self.game.seats
        desk = {
            "waiting": now.waiting_for,
            "wanted": room.pending and room.pending.wanted,
            "clock": room.clock,
        }
        people = {"listed": room.listed, "removed": room.removed, "muted": room.muted}
        return {
            **self.public,
            **self.talk(MODERATOR, None),
            "desk": self.part(
                "desk", offers=self._duties, step=self.next_step, here=here, seats=seats, **desk
            ),
            "knocks": self.part("knocks", knocks=room.knocks),
            "stand-ins": self._stand_ins(),
            "announce": self.part("announce", notice=room.notice),
            "invite": self.invite(site, [self.table]),
            "addresses": self.part("addresses", url=site.url, urls=site.urls if is_host else []),
            "people": self.part("people", seats=seats, here=here, **people),
            "tools": self.part(
                "tools", adjustments=adjustments, endings=endings, own_names=self.game.own_names()
            ),
            "secrets": self.secrets(),
            # The moderator's screen may be mirrored, so this story is the public one.
            "story": self.story(None),
        }

    def secrets(self) -> Markup:
        return self.part("secrets", **self.look.secrets(self.now.view(MODERATOR)))

    def invite(self, site: Site, tables: list[Table]) -> Markup:
        nobody = all(set(table.now.room.tokens.values()) <= {MODERATOR} for table in tables)
        lonely = nobody and self.phase == "lobby" and time.time() > self.table.created + LONELY_SECONDS
        return self.part("invite", url=site.url, lonely=lonely)

    @cached_property
    def next_step(self) -> NextStep | None:
        """The game's own way, if it has one that needs no form. Otherwise `skip`."""
        for offer in self._duties:
            if not offer.fields:
                rolls = self.now.room.pending and offer.do == "skip"
                return NextStep(
                    offer, _("Let the computer roll") if rolls else self.look.caption(offer.do, self.watcher)
                )
        return None

    @cached_property
    def _moderators_offers(self) -> list[OpenOffer]:
        return self.now.offers(self.now.view(MODERATOR))

    @cached_property
    def _duties(self) -> list[OpenOffer]:
        return [
            offer
            for offer in self._moderators_offers
            if offer.do not in ("adjust", *self.look.ending_actions)
        ]

    def _stand_ins(self) -> Markup:
        """With no devices, the moderator has the controls of each seat that is awaited."""
        room, forms = self.now.room, []
        for member in self.now.waiting_for if room.settings.no_devices else ():
            if member in room.chairs:
                view = self.now.view(member)
                controls = str(self.part("controls", **self.look.controls(view, self.now.offers(view))))
                mark = Markup('<input type="hidden" name="as" value="{}">').format(member)
                forms += (
                    [(view.seat, controls.replace(CSRF_FIELD, f"{mark}{CSRF_FIELD}"))] if controls else []
                )
        return self.part("stand_ins", forms=forms)


def painter(table: Table) -> Painter:
    return table.remember(catalogue.get(), lambda: Painter(table, table.now))
