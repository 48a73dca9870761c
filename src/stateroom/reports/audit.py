"""Checks each die against the seed whose hash was published. `docs/reference/records.md` says how."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from stateroom.engine import MODERATOR, _
from stateroom.engine.dice import Roll, commitment, seeded_face
from stateroom.engine.events import EVERYONE, Adjusted, AnyTold
from stateroom.reports.record import Record, Step
from stateroom.tables.actions.copying import RESEEDING
from stateroom.tables.state.events import Forked, Rewound, SeedRenewed
from stateroom.tables.story import Entry, audiences


class Seed(NamedTuple):
    fingerprint: str
    secret: str
    rolls: list[Roll]
    """Those that it gave, and that the viewer may know."""


class Audit(NamedTuple):
    seeds: list[Seed]
    faults: list[str]
    by_hand: int
    interventions: list[Entry]
    """Rewinds, new seeds, adjustments and dice entered by hand, even those that were undone."""

    @property
    def checked(self) -> int:
        return sum(len(seed.rolls) for seed in self.seeds)


def audit(record: Record, hashes: list[str], viewer: str | None = MODERATOR) -> Audit:
    """It checks every die, but counts and lists only what the viewer may know."""
    secrets, known = record.now.room.seeds, set(audiences(record.now, viewer))
    interventions = [
        entry
        for entry in record.entries
        if (entry.told.by_hand or isinstance(entry.told.event, Rewound | SeedRenewed | Forked | Adjusted))
        and not known.isdisjoint(entry.told.audience or [EVERYONE])
    ]
    renewals = sum(step.action.get("do") in RESEEDING for step in record.steps)
    if not len(hashes) == len(secrets) == renewals + 1:
        return Audit([], [_("The seeds, their hashes and the log do not match in number.")], 0, interventions)
    seeds = [Seed(*pair, []) for pair in zip(hashes, secrets, strict=True)]
    faults = [
        _("Seed {number} does not have the hash that was published.").format(number=number)
        for number, seed in enumerate(seeds, 1)
        if commitment(seed.secret) != seed.fingerprint
    ]
    stories: dict[int, list[AnyTold]] = {}
    for entry in record.entries:
        stories.setdefault(entry.step, []).append(entry.told)
    counts, in_use, by_hand = {-1: Counter[str]()}, 0, 0
    for step in record.steps:
        renews = step.action.get("do") in RESEEDING
        in_use += renews
        earlier = step.action.get("to", step.number - 1) if renews else step.number - 1
        counts[step.number] = count = counts.get(earlier, Counter()).copy()
        found = [*_wrong_dice(step, secrets[in_use], count), *_mistold(step, stories.get(step.number, []))]
        faults += [_("Step {step}: {fault}").format(step=step.number, fault=fault) for fault in found]
        seen = [roll for roll in step.rolls if roll.audience in known]
        seeds[in_use].rolls.extend(roll for roll in seen if not roll.by_hand)
        by_hand += sum(roll.by_hand for roll in seen)
    return Audit(seeds, faults, by_hand, interventions)


def _wrong_dice(step: Step, seed: str, count: Counter[str]) -> Iterator[str]:
    """Each audience's dice are numbered without a gap, or a bad one could have been passed over."""
    for roll in step.rolls:
        die = _("secret die {number} of {seat}") if roll.audience else _("die {number}")
        die = die.format(number=roll.number, seat=roll.audience)
        if roll.number != count[roll.audience]:
            yield _("{die} is out of turn: number {due} was due.").format(die=die, due=count[roll.audience])
        due = roll.face if roll.by_hand else seeded_face(seed, roll.audience, roll.number, max(roll.sides, 1))
        if roll.face != due:
            yield _("{die} shows {face}, but the seed gives {due}.").format(die=die, face=roll.face, due=due)
        count[roll.audience] = roll.number + 1


def _mistold(step: Step, story: list[AnyTold]) -> Iterator[str]:
    shown: dict[str, list[int]] = {}
    for told in story:
        shown.setdefault(told.audience[0] if told.audience else EVERYONE, []).extend(told.dice)
    for audience, faces in shown.items():
        rolled = [roll.face for roll in step.rolls if roll.audience == audience][: len(faces)]
        if faces != rolled:
            yield _("the story shows the dice {shown}, but the log has {rolled}.").format(
                shown=faces, rolled=rolled
            )
