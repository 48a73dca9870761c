"""Counting votes. Who may vote is fixed as a ballot opens."""

from collections import Counter

from msgspec import Struct

from stateroom.engine.words import _


def majority_of(voters: int) -> int:
    return voters // 2 + 1


class Count(Struct, frozen=True):
    ayes: int
    noes: int
    needed: int

    @property
    def carried(self) -> bool:
        return self.ayes >= self.needed

    @property
    def label(self) -> str:
        return _("{ayes} for, {noes} against, {needed} needed").format(
            ayes=self.ayes, noes=self.noes, needed=self.needed
        )


class Ballot(Struct, omit_defaults=True):
    """For or against. It needs more than half, or else two thirds."""

    voters: list[str]
    votes: dict[str, bool] = {}
    two_thirds: bool = False

    def undecided(self) -> list[str]:
        return [voter for voter in self.voters if voter not in self.votes]

    def needed(self, voters: int) -> int:
        return max(1, -(-2 * voters // 3)) if self.two_thirds else majority_of(voters)

    def count(self) -> Count:
        """The votes so far, against what all the voters together need."""
        ayes = sum(self.votes.values())
        return Count(ayes, len(self.votes) - ayes, self.needed(len(self.voters)))

    def certain(self) -> bool:
        ayes, uncast = sum(self.votes.values()), len(self.voters) - len(self.votes)
        return not ayes < self.needed(len(self.voters)) <= ayes + uncast

    def count_cast(self, ayes: int, noes: int) -> Count:
        """The result when only these votes count, so that nobody's absence sinks it."""
        return Count(ayes, noes, self.needed(ayes + noes))


class Election(Struct):
    """Each voter names one candidate."""

    voters: list[str]
    candidates: list[str]
    votes: dict[str, str] = {}

    def undecided(self) -> list[str]:
        return [voter for voter in self.voters if voter not in self.votes]

    def standing(self) -> list[tuple[str, int]]:
        """The candidates and their votes, most first; equals stay in order."""
        votes = Counter(self.votes.values())
        return sorted(((name, votes[name]) for name in self.candidates), key=lambda entry: -entry[1])
