"""Whether a key makes a good game, by the exact chances that the regime falls when all vote alike.

The rules play each round of one track. That is enough, since each track has a die of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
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

LEVELS = range(COLLAPSE + 1, TOP + 1)
WHOLE_TRACK = TOP - COLLAPSE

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
    rounds = range(len(key))

    def collapse(survivals: Iterator[Fraction]) -> Fraction:
        return Fraction(1) - prod(survivals)

    early = max(collapse(track.first_round(votes) for track in tracks) for votes in (OBEY, *DEFIANCES))
    obeying, defying = (collapse(track.always(votes) for track in tracks) for votes in (OBEY, DEFY))
    once, when = min(
        (collapse(track.once(at, votes) for track in tracks), at + 1) for at in rounds for votes in DEFIANCES
    )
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
        self.before = self._through(OBEY)
        """After each number of obedient rounds, the chance of each level."""
        self.after = [dict.fromkeys(LEVELS, Fraction(1))]
        """From each round on, and from each level, the chance of lasting by obedience."""
        for round in reversed(range(len(key))):
            self.after.insert(0, {level: self._lasts(level, round, OBEY, self.after[0]) for level in LEVELS})

    def first_round(self, votes: Votes) -> Fraction:
        return sum(self._step(0, 0, votes).values(), Fraction(0))

    def always(self, votes: Votes) -> Fraction:
        return sum(self._through(votes)[-1].values(), Fraction(0))

    def once(self, round: int, votes: Votes) -> Fraction:
        levels, then = self.before[round].items(), self.after[round + 1]
        return sum((chance * self._lasts(level, round, votes, then) for level, chance in levels), Fraction(0))

    def _lasts(self, level: int, round: int, votes: Votes, then: dict[int, Fraction]) -> Fraction:
        return sum((chance * then[to] for to, chance in self._step(level, round, votes).items()), Fraction(0))

    def _through(self, votes: Votes) -> list[dict[int, Fraction]]:
        history = [{0: Fraction(1)}]
        for round in range(len(self.key)):
            history.append(defaultdict(Fraction))
            for level, so_far in history[-2].items():
                for to, chance in self._step(level, round, votes).items():
                    history[-1][to] += so_far * chance
        return history

    def _step(self, level: int, round: int, votes: Votes) -> dict[int, Fraction]:
        shift = sum(
            (issue.A if (issue.party == "A") != defied else issue.B)[self.at]
            for issue, defied in zip(self.key[round], votes, strict=True)
        )
        return _played(level, max(-WHOLE_TRACK, min(WHOLE_TRACK, shift)), round == len(self.key) - 1)


@cache
def _played(level: int, shift: int, is_last: bool) -> dict[int, Fraction]:
    """The chance of each level above collapse, after a round whose policies together shift a track so far."""
    still = (0, 0, 0, 0)
    issues = Issue((shift, 0, 0, 0), still, "A"), Issue(still, still, "A")
    options = KingdomOptions(key=[issues] * (1 if is_last else 2)).written_out()
    game = ForbiddenKingdom(seats=[Seat(id=seat, members=[seat]) for seat in CORNERS], options=options)
    to_the_tally: list[Action] = [Start(), Adjust("table.face", level), Skip(), Skip(), Skip()]
    moves = [*((MODERATOR, action) for action in to_the_tally), ("government", Roll())]
    levels = ((end.tracks["face"], chance) for chance, end in try_all(game, moves).outcomes)
    return {level: chance for level, chance in levels if level != COLLAPSE}
