"""`loyal` always votes the Party's line. `sensible` defies it when that is wise, and all have promised to."""

from random import Random
from typing import Any

from stateroom.engine import Action, View
from stateroom.games.forbidden_kingdom.actions import Ballot, Promise, Ready
from stateroom.games.forbidden_kingdom.forecast import risks
from stateroom.games.forbidden_kingdom.knowledge import Guidance, Papers, Situation
from stateroom.games.forbidden_kingdom.printed import CORNERS, Phase, Position
from stateroom.games.forbidden_kingdom.scenario import Choice, Effects, other

ROUNDS_FORESEEN = 3
# Each is a chance of regime change.
COST_OF_DEFIANCE = 0.005
WORTH_OF_A_STANCE = 0.015
WORTH_TRUSTING_A_LIAR = 0.25


def loyal(view: View, rng: Random) -> Action:
    offer = view.awaited[0]
    if offer.action is Ballot:
        return Ballot([issue.party for issue in view.papers.agenda[view.round - 1]])
    if offer.action is Promise:
        round, issue, asker = _asked(view)
        return Promise(round, issue, view.papers.agenda[round - 1][issue - 1].party, [asker])
    return offer.action()


def sensible(view: View, rng: Random) -> Action:
    offer = view.awaited[0]
    if offer.action is Ballot:
        return Ballot(list(map(_Counsel(view).vote, (1, 2))))
    if offer.action is Promise:
        return _Counsel(view).answer(*_asked(view))
    if offer.action is Ready and view.details.phase is Phase.NEGOTIATION:
        return _Counsel(view).overture() or Ready()
    return offer.action()


def _asked(view: View) -> tuple[int, int, str]:
    """The round and the issue on which a faction has given its word, and that faction."""
    fields: dict[str, Any] = view.awaited[0].fields
    return fields["round"].min, fields["issue"][0], fields["to"].each[0]


class _Counsel:
    """A faction's thinking, from its own papers and what it has been promised."""

    def __init__(self, view: View) -> None:
        self.now: Situation = view.details
        self.papers: Papers = view.papers
        self.seat, self.round = str(view.seat), view.round
        self.words = {word.subject: word.choice for word in self.now.promises}
        self.voters = [seat for seat in CORNERS if self.now.positions[seat] is not Position.DISGRACE]
        self.others = [seat for seat in self.voters if seat != self.seat]

    def overture(self) -> Promise | None:
        """It offers to defy the Party where it would like to, and takes back an offer that it now regrets."""
        for issue in (1, 2) if self.seat in self.voters else ():
            line, wish = self._line(self.round, issue), self._wish(self.round, issue)
            if any(self.words.get((self.seat, to, self.round, issue), line) != wish for to in self.others):
                return Promise(self.round, issue, wish, self.others)
        return None

    def answer(self, round: int, issue: int, asker: str) -> Promise:
        """Defiance needs everyone, so a yes goes to them all."""
        wish = self._wish(round, issue)
        return Promise(
            round, issue, wish, [asker] if wish == self._line(round, issue) else [asker, *self.others]
        )

    def vote(self, issue: int) -> Choice:
        line, gain = self._line(self.round, issue), self._gain(self.round, issue)
        promised = all(
            self.words.get((seat, self.seat, self.round, issue)) == other(line) for seat in self.others
        )
        needed = WORTH_TRUSTING_A_LIAR if any(map(self._has_betrayed, self.others)) else 0
        return other(line) if promised and gain > needed else line

    def _line(self, round: int, issue: int) -> Choice:
        return self.papers.agenda[round - 1][issue - 1].party

    def _wish(self, round: int, issue: int) -> Choice:
        line = self._line(round, issue)
        return other(line) if self._gain(round, issue) > 0 else line

    def _gain(self, round: int, issue: int) -> float:
        """What defiance is worth to it: the risk that the country is spared, and what its brief wants."""
        stance = self.papers.briefs[self.seat].stances[round - 1][issue - 1]
        sign = -1 if stance and stance.choice == self._line(round, issue) else 1
        return self._risk_spared(round, issue) + (sign * stance.weight * WORTH_OF_A_STANCE if stance else 0)

    def _risk_spared(self, round: int, issue: int) -> float:
        first = len(self.now.results)
        ahead = [each for issues in self.papers.agenda[first : first + ROUNDS_FORESEEN] for each in issues]
        at = (round - 1 - first) * 2 + issue - 1
        if at >= len(ahead):
            return -COST_OF_DEFIANCE
        found = risks(tuple(self.now.tracks.values()), tuple(map(_estimates, ahead)))
        costs = {plan: risk + COST_OF_DEFIANCE * sum(plan) for plan, risk in found.items()}
        # Every faction finds the same best plan, so it expects that plan's vote on the round's other issue.
        beside = min(costs, key=costs.__getitem__)[at ^ 1]
        obeying, defying = (
            min(cost for plan, cost in costs.items() if (plan[at], plan[at ^ 1]) == (defied, beside))
            for defied in (False, True)
        )
        return obeying - defying

    def _has_betrayed(self, seat: str) -> bool:
        """It promised to share a defiance that failed, and advanced."""
        return any(
            self.words.get((seat, self.seat, round, issue)) == choice != passed
            for round, (result, cast) in enumerate(zip(self.now.results, self.now.ballots, strict=False), 1)
            if self.seat in cast and seat in result.moves and result.moves[seat].advanced
            for issue, choice, passed in zip((1, 2), cast[self.seat].choices, result.passed, strict=True)
        )


def _estimates(issue: Guidance) -> tuple[Effects, Effects]:
    """For obeying, and for defying."""
    if not issue.estimates:
        return (0, 0, 0, 0), (0, 0, 0, 0)
    return issue.estimates.of(issue.party), issue.estimates.of(other(issue.party))
