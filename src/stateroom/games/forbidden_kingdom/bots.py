"""`loyal` always votes the Party's line. `sensible` defies it when that is wise, and all have promised to.

If the others refuse to save a regime that is likely to fall, `sensible` courts disgrace, to win by its fall.
"""

from functools import cached_property
from itertools import product
from random import Random
from typing import Any

from stateroom.engine import Action, Ready, View
from stateroom.games.forbidden_kingdom.actions import Ballot, Promise
from stateroom.games.forbidden_kingdom.forecast import Plan, risks
from stateroom.games.forbidden_kingdom.knowledge import Guidance, Papers, Situation
from stateroom.games.forbidden_kingdom.printed import CORNERS, Phase, Position
from stateroom.games.forbidden_kingdom.scenario import Choice, Effects, other

ROUNDS_FORESEEN = 3
# Each is a chance of regime change.
COST_OF_DEFIANCE = 0.005
WORTH_OF_A_STANCE = 0.015
WORTH_OF_AN_ALLY = 0.04
COST_OF_TRUSTING_A_LIAR = 0.25
VITAL = 0.02
"""A defiance that spares so much, and has an ally, outweighs any brief."""
DOOMED = 0.5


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
        counsel = _Counsel(view)
        votes = list(map(counsel.vote, (1, 2)))
        return counsel.announce(votes) or Ballot(votes)
    if offer.action is Promise:
        return _Counsel(view).answer(*_asked(view))
    if offer.action is Ready and view.details.phase is Phase.NEGOTIATION:
        counsel = _Counsel(view)
        wishes = [counsel.wish(view.round, issue) for issue in (1, 2)]
        return counsel.announce(wishes) or counsel.sound_out() or Ready()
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
        self.others = [seat for seat in CORNERS if seat != self.seat]
        self.fellow_voters = list(filter(self._has_vote, self.others))

    def announce(self, choices: list[Choice]) -> Promise | None:
        """It offers to defy the Party where it means to, and takes back an offer that it will not keep."""
        for issue, choice in enumerate(choices, 1) if self._has_vote(self.seat) else ():
            said = {self._word(self.seat, to, self.round, issue) for to in self.fellow_voters}
            if said - {choice}:
                return Promise(self.round, issue, choice, self.fellow_voters)
        return None

    def sound_out(self) -> Promise | None:
        """Whether the others would save the country later on, while there is time to act on a refusal."""
        for round, issue in self._vital:
            if any((self.seat, to, round, issue) not in self.words for to in self.others):
                return Promise(round, issue, self.wish(round, issue), self.others)
        return None

    def answer(self, round: int, issue: int, asker: str) -> Promise:
        """Defiance needs everyone, so a yes goes to them all."""
        wish = self.wish(round, issue)
        return Promise(round, issue, wish, [asker] if wish == self._line(round, issue) else self.others)

    def vote(self, issue: int) -> Choice:
        line = self._line(self.round, issue)
        alone = any(self._word(seat, self.seat, self.round, issue) == line for seat in self.fellow_voters)
        return line if alone and not self._courts_disgrace else self.wish(self.round, issue)

    def wish(self, round: int, issue: int) -> Choice:
        """It weighs the risk that the country is spared, what its brief wants, and who would be beside it."""
        line, gain = self._line(round, issue), self._risk_spared(round, issue)
        if self._courts_disgrace:
            return other(line)
        if stance := self.papers.briefs[self.seat].stances[round - 1][issue - 1]:
            gain += stance.weight * (-WORTH_OF_A_STANCE if stance.choice == line else WORTH_OF_A_STANCE)
        if any(self._word(seat, self.seat, round, issue) != line for seat in self.others):
            gain += WORTH_OF_AN_ALLY
        if any(map(self._has_betrayed, self.fellow_voters)):
            gain -= COST_OF_TRUSTING_A_LIAR
        return other(line) if gain > 0 else line

    def _has_vote(self, seat: str) -> bool:
        return self.now.positions[seat] is not Position.DISGRACE

    def _line(self, round: int, issue: int) -> Choice:
        return self.papers.agenda[round - 1][issue - 1].party

    def _word(self, seat: str, to: str, round: int, issue: int) -> Choice:
        """Silence means the Party's line."""
        return self.words.get((seat, to, round, issue)) or self._line(round, issue)

    @cached_property
    def _risks(self) -> dict[Plan, float]:
        first = len(self.now.results)
        ahead = [each for issues in self.papers.agenda[first : first + ROUNDS_FORESEEN] for each in issues]
        return risks(tuple(self.now.tracks.values()), tuple(map(_estimates, ahead)))

    @cached_property
    def _vital(self) -> list[tuple[int, int]]:
        """The issues that could save a doomed regime, in the three rounds that disgrace needs."""
        if not self._has_vote(self.seat) or self._risks.get((False,) * 2 * ROUNDS_FORESEEN, 0) < DOOMED:
            return []
        first = len(self.now.results) + 1
        ahead = product(range(first, first + ROUNDS_FORESEEN), (1, 2))
        return [each for each in ahead if self._risk_spared(*each) > VITAL]

    @cached_property
    def _courts_disgrace(self) -> bool:
        """Once it has defied the Party alone, it goes through with it."""
        if self.now.results and (last := self.now.ballots[len(self.now.results) - 1].get(self.seat)):
            round, voters = len(self.now.results), self.now.results[-1].moves.keys() - {self.seat}
            for issue, choice in enumerate(last.choices, 1):
                promised = {self._word(seat, self.seat, round, issue) for seat in voters}
                if choice != self._line(round, issue) and promised - {choice}:
                    return True
        return any(
            self.words.get((seat, self.seat, *each)) == self._line(*each)
            for each in self._vital
            for seat in self.fellow_voters
        )

    def _risk_spared(self, round: int, issue: int) -> float:
        at = (round - 1 - len(self.now.results)) * 2 + issue - 1
        if at >= 2 * ROUNDS_FORESEEN:
            return -COST_OF_DEFIANCE
        costs = {plan: risk + COST_OF_DEFIANCE * sum(plan) for plan, risk in self._risks.items()}
        # Every faction finds the same best plan, so it expects that plan's vote on the round's other issue.
        beside = min(costs, key=costs.__getitem__)[at ^ 1]
        obeying, defying = (
            min(cost for plan, cost in costs.items() if (plan[at], plan[at ^ 1]) == (defied, beside))
            for defied in (False, True)
        )
        return obeying - defying

    def _has_betrayed(self, seat: str) -> bool:
        """We defy only on everyone's word, so whoever advanced while we fell back had broken theirs."""
        return any(
            result.moves[seat].advanced and not result.moves[self.seat].advanced
            for result in self.now.results
            if {seat, self.seat} <= result.moves.keys()
        )


def _estimates(issue: Guidance) -> tuple[Effects, Effects]:
    """For obeying, and for defying."""
    if not issue.estimates:
        return (0, 0, 0, 0), (0, 0, 0, 0)
    return issue.estimates.of(issue.party), issue.estimates.of(other(issue.party))
