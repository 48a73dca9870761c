"""Whether a key makes a good game, by the exact chances that the regime falls when all vote alike.

The rules play each round of one track. That is enough, since each track has a die of its own.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from math import prod
from typing import NamedTuple

from msgspec import Struct

from stateroom.engine import MODERATOR, Action, Adjust, Seat, _
from stateroom.engine.actions import Skip, Start
from stateroom.engine.chances import try_all
from stateroom.games.forbidden_kingdom import ForbiddenKingdom
from stateroom.games.forbidden_kingdom.actions import Roll
from stateroom.games.forbidden_kingdom.printed import COLLAPSE, CORNERS, TOP, TRACKS
from stateroom.games.forbidden_kingdom.scenario import Choice, Effects, Issue
from stateroom.games.forbidden_kingdom.setup import KingdomOptions

WHOLE_TRACK = TOP - COLLAPSE
SURE = Fraction(1)

Levels = dict[int, Fraction]
"""The chance of each level above collapse."""
Votes = tuple[bool, bool]
"""Whether the Party is defied on each issue of a round."""
OBEY, DEFY = (False, False), (True, True)
DEFIANCES = ((True, False), (False, True), DEFY)


class Sides(Struct):
    """All of an issue that the odds depend on."""

    party: Choice
    A: Effects
    B: Effects


Rounds = Sequence[tuple[Sides | Issue, Sides | Issue]]


class Test(NamedTuple):
    title: str
    chance: Fraction
    aim: str
    is_met: bool


def tests_of(key: Rounds) -> list[Test]:
    tracks = [_Track(key, at) for at in range(len(TRACKS))]

    def collapse(round: int, votes: Votes, later: Votes | None) -> Fraction:
        return SURE - prod(track.lasts(track.obedient[round], round, votes, later) for track in tracks)

    early = max(collapse(0, votes, None) for votes in (OBEY, *DEFIANCES))
    obeying, defying = collapse(0, OBEY, OBEY), collapse(0, DEFY, DEFY)
    once, when = min((collapse(at, votes, OBEY), at + 1) for at in range(len(key)) for votes in DEFIANCES)
    return [
        Test(_("In round 1"), early, _("Aim: 0%"), not early),
        Test(_("If all obey"), obeying, _("Aim: 70–85%"), 70 <= 100 * obeying <= 85),
        Test(_("If all defy"), defying, _("Aim: 70% or more"), 100 * defying >= 70),
        Test(_("Defy in round {round}").format(round=when), once, _("Aim: under 15%"), 100 * once < 15),
    ]


class _Track:
    """One track's chances of lasting."""

    def __init__(self, key: Rounds, at: int) -> None:
        self.key, self.at = key, at
        self.obedient = [*accumulate(range(len(key)), partial(self._after, votes=OBEY), initial={0: SURE})]
        """Where it stands as each round opens, if all have obeyed so far."""
        self._lasts_from = cache(lambda level, round, votes: self.lasts({level: SURE}, round, votes, votes))

    def lasts(self, levels: Levels, round: int, votes: Votes, later: Votes | None) -> Fraction:
        """Through this round and, given the `later` votes, through all the rest."""
        after = self._after(levels, round, votes)
        if later and round + 1 < len(self.key):
            after = {to: chance * self._lasts_from(to, round + 1, later) for to, chance in after.items()}
        return sum(after.values(), Fraction(0))

    def _after(self, levels: Levels, round: int, votes: Votes) -> Levels:
        issues = zip(self.key[round], votes, strict=True)
        shift = sum((each.A if (each.party == "A") != defied else each.B)[self.at] for each, defied in issues)
        shift, after = max(-WHOLE_TRACK, min(WHOLE_TRACK, shift)), defaultdict[int, Fraction](Fraction)
        for level, so_far in levels.items():
            for to, chance in _played(level, shift, is_last=round + 1 == len(self.key)).items():
                after[to] += so_far * chance
        return after


@cache
def _played(level: int, shift: int, is_last: bool) -> Levels:
    """After a round whose policies together shift a track so far."""
    still = (0, 0, 0, 0)
    issues = Issue((shift, 0, 0, 0), still, "A"), Issue(still, still, "A")
    options = KingdomOptions(key=[issues] * (1 if is_last else 2)).written_out()
    game = ForbiddenKingdom(seats=[Seat(id=seat, members=[seat]) for seat in CORNERS], options=options)
    to_the_tally: list[Action] = [Start(), Adjust("table.face", level), Skip(), Skip(), Skip()]
    moves = [*((MODERATOR, action) for action in to_the_tally), ("government", Roll())]
    levels = ((end.tracks["face"], chance) for chance, end in try_all(game, moves).outcomes)
    return {level: chance for level, chance in levels if level != COLLAPSE}
