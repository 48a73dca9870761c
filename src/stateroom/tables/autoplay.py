"""Which bot acts next, and when. The automatic moderator is the game's best bot, in the moderator's seat."""

import time
from random import Random

from stateroom.engine import MODERATOR, Action, Offer
from stateroom.engine.bots import best_bot, bots_of
from stateroom.tables.snapshot import Snapshot

# In units of the table's pace.
PAUSE_AFTER_NEWS = 1.0
PAUSE_OTHERWISE = 0.3
PEOPLE_FIRST = 8.0


def next_due(now: Snapshot, due: float | None, news: bool) -> float | None:
    """When a bot should act, given when one was due before this step. None if none has anything to do."""
    turns = _turns(now)
    if not turns:
        return None
    with_people, _who = turns[0]
    pause = PEOPLE_FIRST if with_people else PAUSE_AFTER_NEWS if news else PAUSE_OTHERWISE
    fresh = time.time() + pause * now.room.settings.pace
    # Other people's taps must not keep putting a bot off, but a new headline needs time to be read.
    return min(due, fresh) if due and due > time.time() and not news else fresh


def next_move(now: Snapshot, rng: Random) -> tuple[str, Action] | None:
    for _with_people, who in _turns(now):
        kind = type(now.game)
        return who, bots_of(kind)[now.room.bots.get(who) or best_bot(kind)](now.view(who), rng)
    return None


def _turns(now: Snapshot) -> list[tuple[bool, str]]:
    """The bots that are awaited, and whether people are too. Those who keep no person company come first."""
    room = now.room
    if room.paused or room.pending or not (room.bots or room.settings.automatic):
        return []

    def is_bot(who: str) -> bool:
        return room.settings.automatic if who == MODERATOR else who in room.bots

    def with_people(offer: Offer) -> bool:
        return not all(map(is_bot, offer.who))

    offers = [offer for offer in now.waiting if not (offer.shared and with_people(offer))]
    return sorted((with_people(offer), who) for offer in offers for who in filter(is_bot, offer.who))
