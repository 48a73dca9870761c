"""What happens by itself, and when: a bot's move, or the end of a clock.

The automatic moderator is the game's best bot, in the moderator's seat.
"""

import time
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from stateroom.engine import MODERATOR, Action, Offer, View, referee
from stateroom.engine.bots import attempts, best_bot, bots_of
from stateroom.tables.snapshot import Snapshot
from stateroom.tables.timing import TimeUp

# In units of the table's pace. After news, the pause is that news's beats.
USUAL_PAUSE = 0.3
PEOPLE_FIRST = 8.0


class _Turn(NamedTuple):
    bot: str
    offers: Sequence[Offer]
    with_people: bool


def next_due(now: Snapshot, due: float | None, beats: int) -> float | None:
    """When something should happen, given when it was due before this step. None if nothing will."""
    ends, turn = now.room.clock.ends if now.room.clock else None, _next_turn(now)
    if not turn:
        return ends
    fresh = (
        time.time() + (PEOPLE_FIRST if turn.with_people else beats or USUAL_PAUSE) * now.room.settings.pace
    )
    # Other people's taps must not keep putting a bot off, but a new headline needs time to be read.
    bots_turn = min(due, fresh) if due and due > time.time() and not beats else fresh
    return min(bots_turn, ends or bots_turn)


def next_move(now: Snapshot, rng: Random) -> tuple[str, Iterator[Action]] | None:
    """Who acts, and what they try."""
    room, kind = now.room, type(now.game)
    if room.clock and room.clock.ends and room.clock.ends <= time.time():
        return MODERATOR, iter([TimeUp()])
    if turn := _next_turn(now):
        bot = bots_of(kind)[room.bots.get(turn.bot) or best_bot(kind)]
        return turn.bot, attempts(bot, View(now.game, turn.bot, turn.offers), rng)
    return None


def _next_turn(now: Snapshot) -> _Turn | None:
    """A bot that is invited comes first. One that is awaited together with people comes last."""
    room = now.room
    if room.paused or room.pending or not (room.bots or room.settings.automatic):
        return None

    def is_bot(who: str) -> bool:
        return room.settings.automatic if who == MODERATOR else who in room.bots

    turns = []
    for asked in (referee.invited(now.game), now.waiting):
        offers = [offer for offer in asked if not offer.needs_judgement]
        for offer in offers:
            with_people = not all(map(is_bot, offer.who))
            if not (with_people and offer.shared):
                turns += [_Turn(bot, offers, with_people) for bot in filter(is_bot, offer.who)]
    return min(turns, key=lambda turn: turn.with_people, default=None)
