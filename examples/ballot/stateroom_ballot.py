"""Ballot: each seat votes in secret, and the last vote is tallied and opens the next round."""

from collections.abc import Iterator
from typing import Literal

from stateroom.engine import N_, Action, Event, Game, Measures, Offer, Scene


class Vote(Action):
    choice: Literal[0, 1, 2]


class Tallied(Event):
    text = N_("Votes for 0, 1 and 2: {tally}.")
    tally: list[int]


class Ballot(Game):
    title = N_("Ballot")
    blurb = N_("Vote for 0, 1 or 2 in secret, round after round.")
    seat_counts = range(2, 41)

    votes: int = 0
    choices: dict[str, int] = {}

    def offers(self) -> Iterator[Offer]:
        for seat in self.seats:
            if seat.id not in self.choices:
                yield Offer(Vote, seat.members, {"choice": (0, 1, 2)}, shared=True)

    def apply(self, by: str, action: Vote, scene: Scene) -> None:
        self.choices[str(self.seat_of(by))] = action.choice
        self.votes += 1
        if len(self.choices) == len(self.seats):
            self.skip(scene)

    def skip(self, scene: Scene) -> None:
        scene.tell(Tallied([list(self.choices.values()).count(choice) for choice in (0, 1, 2)]))
        self.choices = {}
        if self.round == self.options.rounds:
            self.end(scene)
        else:
            self.round += 1

    def measures(self) -> Measures:
        return {
            "table.votes": self.votes,
            **{f"{seat.id}.voted": seat.id in self.choices for seat in self.seats},
        }

    def secrets(self, seat: str) -> Measures:
        return {f"{seat}.choice": self.choices.get(seat)}
