"""The three live screens, each a set of named parts. A part is drawn once for all who share it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from markupsafe import Markup
from msgspec import msgpack

from stateroom.engine import MODERATOR
from stateroom.engine.words import catalogue
from stateroom.tables.snapshot import Snapshot
from stateroom.tables.story import audiences
from stateroom.tables.table import Table
from stateroom.web.look import look_of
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


class Painter:
    """Draws the parts of one table at one step, in one language."""

    def __init__(self, table: Table, now: Snapshot) -> None:
        self.table, self.now = table, now
        self.game, self.look = now.game, look_of(now.room.game)
        self.phase = "ended" if now.game.outcome else "playing" if now.game.round else "lobby"
        self._gathering = now.game.seats if self.phase == "lobby" else []
        room, order = now.room.noticeboard(), tuple(seat.id for seat in now.game.seats)
        self._ambient = {"room": room, "order": order, "phase": self.phase, "code": table.code}
        self._key = msgpack.encode(self._ambient), now.room.game, catalogue.get()
        self._stories: dict[tuple[str, ...], Markup] = {}

    def part(self, name: str, /, **inputs: Any) -> Markup:
        def draw() -> str:
            return self.look.render(
                f"parts/{name}.html", names=self.now.room.names, **self._ambient, **inputs
            )

        return _drawn(_Drawing((name, self._key, msgpack.encode(inputs)), draw))

    @cached_property
    def public(self) -> Parts:
        """Drawn from a watcher's view, so they can hold no secret."""
        now, game, look, watcher = self.now, self.game, self.look, self.now.view(None)
        status = {"waiting": now.waiting_for, "awaits_dice": bool(now.room.pending), "outcome": game.outcome}
        ranking = game.ranking() if game.outcome else {}
        return {
            "round": self.part("round", round=game.round, last=look.last_round(game)),
            "headline": self.part("headline", story=self.table.story.headline()),
            "status": self.part("status", **status, **look.status(watcher)),
            "board": self.part("board", **look.board(watcher)),
            "standings": self.part("standings", **look.standings(watcher, ranking)),
        }

    def story(self, viewer: str | None) -> Markup:
        known = audiences(self.game, viewer)
        if (key := tuple(known)) not in self._stories:
            self._stories[key] = self.part("story", story=self.table.story.latest(known, STORY_LINES))
        return self._stories[key]

    def player(self, member: str) -> Parts:
        view = self.now.view(member)
        offers, look = self.now.offers(view), self.look
        asked = any(offer.awaited for offer in offers)
        return self.public | {
            "me": self.part("me", member=member, seat=view.seat, asked=asked),
            "standing": self.part("standing", seat=view.seat, **look.standing(view)),
            "team": self.part("team", member=member, seat=view.seat, seats=self._gathering),
            "controls": self.part("controls", **look.controls(view, offers)),
            "extras": self.part("extras", **look.extras(view, offers)),
            "story": self.story(member),
        }

    def projector(self, site: Site) -> Parts:
        return self.public | {
            "invite": self.part("invite", url=site.url, lonely=self._is_lonely()),
            "teams": self.part("teams", seats=self._gathering),
            "story": self.story(None),
        }

    def moderator(self, site: Site, is_host: bool) -> Parts:
        now, view = self.now, self.now.view(MODERATOR)
        offers = now.offers(view)
        adjustments = [offer for offer in offers if offer.do == "adjust"]
        endings = [offer for offer in offers if offer.do in self.look.ending_actions]
        others = [offer for offer in offers if offer.do not in ("adjust", *self.look.ending_actions)]
        here, seats = self.table.presence.here(), self.game.seats
        desk = {"waiting": now.waiting_for, "wanted": now.room.pending and now.room.pending.wanted}
        return self.public | {
            "desk": self.part("desk", offers=others, here=here, seats=seats, **desk),
            "invite": self.part("invite", url=site.url, lonely=self._is_lonely()),
            "addresses": self.part("addresses", url=site.url, urls=site.urls if is_host else []),
            "people": self.part("people", seats=seats, here=here),
            "tools": self.part("tools", adjustments=adjustments, endings=endings),
            "secrets": self.part("secrets", **self.look.secrets(view)),
            # The moderator's screen may be mirrored, so this story is the public one.
            "story": self.story(None),
        }

    def _is_lonely(self) -> bool:
        nobody = set(self.now.room.tokens.values()) <= {MODERATOR}
        return nobody and self.phase == "lobby" and time.time() > self.table.created + LONELY_SECONDS


@lru_cache(maxsize=256)
def _painter(table: Table, now: Snapshot, _catalogue: object) -> Painter:
    return Painter(table, now)


def painter(table: Table) -> Painter:
    return _painter(table, table.now, catalogue.get())
