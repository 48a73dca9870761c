"""What happens by itself, and when: a bot's move, or the end of a clock.

The automatic moderator is the game's best bot, in the moderator's seat.
"""

import time
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from stateroom.engine import MODERATOR, Action, Offer, View
from stateroom.engine.bots import attempts, best_bot, bots_of
from stateroom.engine.events import AnyTold
from stateroom.tables.actions.timing import TimeUp
from stateroom.tables.server import Server
from stateroom.tables.state.snapshot import Snapshot
from stateroom.tables.story import makes_headline

# In units of the table's pace. After news, the pause is that news's beats.
USUAL_PAUSE = 0.3
PEOPLE_FIRST = 8.0


class _Turn(NamedTuple):
    bot: str
    offers: Sequence[Offer]
    with_people: bool


def next_due(now: Snapshot, due: float | None, story: list[AnyTold]) -> float | None:
    """When something should happen, given when it was due before this step. None if nothing will."""
    ends, turn = now.room.clock.due if now.room.clock else None, _next_turn(now)
    if not turn:
        return ends
    beats = max((told.event.beats for told in story if makes_headline(told)), default=0)
    fresh = (
        time.time() + (PEOPLE_FIRST if turn.with_people else beats or USUAL_PAUSE) * now.room.settings.pace
    )
    # Other people's taps must not keep putting a bot off, but a new headline needs time to be read.
    bots_turn = min(due, fresh) if due and due > time.time() and not beats else fresh
    return min(bots_turn, ends or bots_turn)


def next_move(now: Snapshot, rng: Random, server: Server) -> tuple[str, Iterator[Action]] | None:
    """Who acts, and what they try."""
    room, kind, turn = now.room, type(now.game), _next_turn(now)
    due = room.clock and room.clock.due
    # By post, a few seconds more matter less than a bot's move.
    if room.clock and due and due <= time.time() and not (turn and room.settings.schedule):
        return MODERATOR, iter([TimeUp(server.last_running(before=room.clock.ends or due))])
    if turn:
        bot = bots_of(kind)[bot_playing(now, turn.bot)]
        return turn.bot, attempts(bot, View(now.game, turn.bot, turn.offers), rng)
    return None


def bot_playing(now: Snapshot, who: str) -> str:
    return now.room.bots.get(who) or best_bot(type(now.game))


def _next_turn(now: Snapshot) -> _Turn | None:
    """A bot that is invited comes first. One that is awaited together with people comes last."""
    room = now.room
    if room.paused or room.pending or not (room.bots or room.settings.automatic):
        return None

    def is_bot(who: str) -> bool:
        return room.settings.automatic if who == MODERATOR else who in room.bots

    turns = []
    for asked in (now.invited, now.waiting):
        offers = [
            offer for offer in asked if not (offer.needs_judgement or now.is_left_to_the_deadline(offer))
        ]
        for offer in offers:
            with_people = not all(map(is_bot, offer.who))
            if not (with_people and offer.shared):
                bots = (bot for bot in filter(is_bot, offer.who) if not now.has_given_up(bot, offer))
                turns += [_Turn(bot, offers, with_people) for bot in bots]
    return min(turns, key=lambda turn: turn.with_people, default=None)
