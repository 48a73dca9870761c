"""A live screen is a set of named parts."""

import time
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any

from markupsafe import Markup
from msgspec import msgpack

from stateroom.engine import MODERATOR, Term, View
from stateroom.engine.words import catalogue, locale_name
from stateroom.tables.state.snapshot import OpenOffer, Snapshot
from stateroom.tables.story import KEPT, POSTS, Entry, Story, audiences, censored, still_true, talk_audiences
from stateroom.tables.table import Table
from stateroom.web.look import look_of
from stateroom.web.screens.parts import Part, Parts, recall
from stateroom.web.site import Site

NOTHING = Markup()
STORY_LINES = 8
POSTS_SHOWN = 4
LONELY_SECONDS = 60

_encode = msgpack.Encoder().encode


class Painter:
    """Draws the parts of one table at one step, in one language."""

    def __init__(self, table: Table, now: Snapshot, story: Story) -> None:
        self.table, self.now, self._story = table, now, story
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
            "door": room.in_class.code if room.in_class else table.code,
        }
        self._key = _encode((self._ambient, now.room.game, locale_name()))
        self._parts: dict[Hashable, Markup] = {}
        self._alike: dict[Hashable, Parts] = {}

    def draw(self, template: str, /, **inputs: Any) -> str:
        return self.look.render(template, names=self.now.room.names, **self._ambient, **inputs)

    def part(self, name: str, /, **inputs: Any) -> Markup:
        key = name, _encode(inputs)
        if (part := self._parts.get(key)) is None:
            part = self._parts[key] = recall((self._key, key), self._draw_part, name, inputs)
        return part

    def _draw_part(self, name: str, inputs: dict[str, Any]) -> Part:
        def row(name: str, /, **inputs: Any) -> Markup:
            rows.append(self.part(f"rows/{name}", **inputs))
            return rows[-1]

        rows: list[Markup] = []
        part = Part(self.draw(f"parts/{name}.html", row=row, **inputs).strip())
        part.rows = rows
        return part

    def _retold(self, draw: Callable[["Painter", list[str]], Markup], known: list[str]) -> Markup:
        """A part that is drawn from these audiences' events. They are read again only when one is added."""
        key = draw, self._story.bookmark(known)
        if (part := self._parts.get(key)) is None:
            part = self._parts[key] = recall((self._retelling, key), draw, self, known)
        return part

    @cached_property
    def _retelling(self) -> Hashable:
        room, teams = self.now.room, [seat.members for seat in self.game.seats]
        return self._story, self._key, _encode((room.hidden, room.rewinds, teams))

    @cached_property
    def timing(self) -> Parts:
        game, clock, phase = self.game, self.now.room.clock, self.now.public_measures.get("table.phase")
        return {
            "round": self.part(
                "round",
                round=game.round,
                last=game.last_round,
                stage=phase.label if isinstance(phase, Term) else "",
                name=game.round_name(game.round),
            ),
            "clock": self.part("clock", clock=clock),
        }

    @cached_property
    def public(self) -> Parts:
        """Drawn from a watcher's view, so they can hold no secret."""
        now, game, look, watcher = self.now, self.game, self.look, self.watcher
        status = {"waiting": now.waiting_for, "awaits_dice": bool(now.pending(None)), "outcome": game.outcome}
        ranking = game.ranking() if game.outcome else {}
        return self.timing | {
            "notice": self.part("notice", notice=now.room.notice),
            "deadline": self.part("deadline", clock=now.room.clock, published=now.room.published[-1:]),
            "headline": self.headline(watcher),
            "status": self.part("status", **status, **look.status(watcher)),
            "board": self.part("board", **look.board(watcher)),
            "standings": self.part("standings", **look.standings(watcher, ranking)),
        }

    def headline(self, view: View) -> Markup:
        return self.part("headline", **self.look.headline(view, self._story.headline()))

    def story(self, viewer: str | None) -> Markup:
        return self._retold(Painter._lines, audiences(self.now, viewer))

    def _lines(self, known: list[str]) -> Markup:
        return self.part("story", story=[entry.told for entry in self._latest(known, STORY_LINES)])

    def talk(self, viewer: str, seat: str | None) -> Parts:
        room, known = self.now.room, talk_audiences(self.now, viewer)
        writers = [] if seat else sorted(room.callers)
        return {
            "talk": self._retold(Painter._messages, known)
            if seat
            else self._messages(known, with_steps=True),
            "compose": self.part("compose", seat=seat, muted=viewer in room.muted, callers=writers),
        }

    def _messages(self, known: list[str], with_steps: bool = False) -> Markup:
        """Only the moderator learns the steps: a gap in them would betray a secret act."""
        messages = [
            (entry.told.event, entry.step if with_steps else None) for entry in self._latest(known, KEPT)
        ]
        seats = {said.member: self.now.seat_of(said.member) for said, _step in messages}
        return self.part("talk", messages=messages, seats=seats)

    def personal(self, view: View) -> Parts:
        """What a member sees besides the public parts, or in their place."""
        look = self.look
        return {
            **({"board": self.part("board", **look.board(view))} if look.board_is_personal else {}),
            **({"headline": self.headline(view)} if look.headline_is_personal else {}),
            "standing": self.part("standing", seat=view.seat, **look.standing(view)),
        }

    def player(self, member: str, is_new: bool = False) -> Parts:
        view, look = self.now.view(member), self.look
        kind = view.seat, look.sets_apart(view), *map(id, view.awaited)
        if not (shared := self._alike.get(kind)):
            shared = self._alike[kind] = self._played_from(view)
        asked = bool(view.awaited) and not self.now.room.paused
        return {
            **shared,
            **self.talk(member, view.seat),
            "me": self.part("me", member=member, seat=view.seat, asked=asked),
            "team": self._team(member, str(view.seat)),
            "guide": self.part("guide", seat=view.seat, steps=look.guide(view)) if is_new else NOTHING,
            "missed": self._missed(member),
        }

    def _played_from(self, view: View) -> Parts:
        """What teammates share, if they are asked the same and nothing sets them apart."""
        offers = self.now.offers(view)
        return {
            **self.public,
            **self.personal(view),
            "controls": self.part("controls", **self.look.controls(view, offers)),
            **self.panels(self.look.panels, view, offers),
            "story": self.story(view.viewer),
            "posts": self.posts(view.seat),
        }

    def _team(self, member: str, seat: str) -> Markup:
        if not self._gathering:
            return NOTHING
        return self.part(
            "team", member=member, seat=seat, seats=self._gathering, expected=self.now.room.expected_in(seat)
        )

    def _latest(self, known: list[str], count: int | None) -> list[Entry]:
        return censored(still_true(self._story.latest(known, count), self.now.room), self.now.room.hidden)

    def _missed(self, member: str) -> Markup:
        if not (steps := self.table.presence.missed(member)):
            return NOTHING
        entries = self._latest(audiences(self.now, member), KEPT)
        story = [entry.told for entry in reversed(entries) if entry.step in steps]
        said = self._story.latest(talk_audiences(self.now, member), KEPT)
        messages = sum(entry.step in steps for entry in said)
        return self.part("missed", story=story, has_more=len(story) == KEPT, messages=messages)

    def posts(self, seat: str | None) -> Markup:
        if not (self.look.has_posts or self.now.room.settings.schedule):
            return NOTHING
        # This round's, or at least a few. Only the moderator learns the steps.
        posts = [
            (entry.told, None if seat else entry.step)
            for at, entry in enumerate(self._latest([POSTS], KEPT))
            if at < POSTS_SHOWN or entry.told.round == self.game.round
        ]
        return self.part("posts", posts=posts, seat=seat)

    def panels(self, names: tuple[str, ...], view: View, offers: list[OpenOffer]) -> Parts:
        return {name: self.part(name, **getattr(self.look, name)(view, offers)) for name in names}

    def projector(self, site: Site) -> Parts:
        return self.public | {
            "invite": self.invite(site, [self.table]),
            "teams": self.part("teams", seats=self._gathering),
            "story": self.story(None),
        }

    def secrets(self) -> Markup:
        return self.part("secrets", **self.look.secrets(self.now.view(MODERATOR)))

    def invite(self, site: Site, tables: list[Table]) -> Markup:
        nobody = all(set(table.now.room.tokens.values()) <= {MODERATOR} for table in tables)
        lonely = nobody and self.phase == "lobby" and time.time() > self.table.created + LONELY_SECONDS
        return self.part("invite", url=site.url, link=site.invitation(self._ambient["door"]), lonely=lonely)

    def addresses(self, site: Site, owns_server: bool) -> Markup:
        link = site.invitation(self._ambient["door"])
        return self.part("addresses", url=site.url, link=link, urls=site.urls if owns_server else [])


def painter(table: Table) -> Painter:
    return table.remember(catalogue.get(), lambda: Painter(table, table.now, table.story))
