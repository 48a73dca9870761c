"""Luck and choice: what each roll was expected to bring, by the rules themselves, beside what it brought."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from math import sqrt
from typing import NamedTuple

from stateroom.engine import EVERYONE, Action, Game, Malformed, Refused, Scene, _, ngettext, referee
from stateroom.engine.chances import SAMPLES, try_dice
from stateroom.engine.dice import Dice, OutOfDice
from stateroom.engine.events import AnyTold
from stateroom.reports.record import Record
from stateroom.reports.slides import Cell, Slide, decimal

Gain = tuple[str, str, int]
"""What was at stake, for which seat, and how much of it came."""
Gains = Callable[[Game, Game, list[AnyTold]], Iterable[Gain]]
"""Of one action, given the state before it, the state after it and what it told."""
Likeness = Callable[[Game, list[AnyTold]], Hashable]

TABLES_KEPT = 64
# A trial costs about as much as it has dice. A game of many gets fewer samples, so that nobody waits long.
DICE_TO_SAMPLE, FEWEST_SAMPLES = 15_000, 10


class Stake(NamedTuple):
    label: str
    is_bane: bool = False
    """Less of it is luckier."""
    note: str = ""


class Fortune(NamedTuple):
    """Since each roll is independent of the last, those of several actions add up."""

    expected: float = 0
    actual: int = 0
    variance: float = 0

    @property
    def surplus(self) -> float:
        return self.actual - self.expected

    @property
    def is_unusual(self) -> bool:
        """Beyond the usual swing, to the one place that is shown of both."""
        return round(abs(self.surplus), 1) > round(sqrt(self.variance), 1)

    @property
    def is_chancy(self) -> bool:
        return self.variance > 1e-9 or abs(self.surplus) > 1e-9


class Throw(NamedTuple):
    """An action that rolled dice."""

    fortunes: dict[tuple[str, str], Fortune]
    """By stake and seat."""
    samples: int
    """None were needed if every face was tried."""


_kept = OrderedDict[object, dict[int, Throw]]()


class Scales:
    """Weighs one game's throws. Of those that are alike, only the first is tried with every face."""

    def __init__(self, gains: Gains, likeness: Likeness, samples: int = SAMPLES) -> None:
        self.gains, self.likeness, self.samples = gains, likeness, samples
        self._prospects: dict[Hashable, Throw] = {}

    def weigh(self, before: Game, by: str, action: Action, faces: list[int]) -> Throw:
        scene = Scene(after := before.copy(), Dice(faces))
        referee.carry_out(after, by, action, scene)
        kind = self.likeness(before, scene.story)
        if kind is None or kind not in self._prospects:
            self._prospects[kind] = self._prospect(before, by, action)
        (hopes, samples), actual = self._prospects[kind], self._gained(before, after, scene.story)
        return Throw(
            {key: hopes.get(key, Fortune())._replace(actual=actual[key]) for key in {**actual, **hopes}},
            samples,
        )

    def _prospect(self, before: Game, by: str, action: Action) -> Throw:
        # The samples owe nothing to the table's seed, and so foretell no roll.
        seed = str(before.rolls.get(EVERYONE))
        odds = try_dice(before, by, action, partial(self._gained, before), seed, self.samples)
        outcomes, fortunes = [(float(chance), totals) for chance, totals in odds.outcomes], {}
        unbiased = self.samples / (self.samples - 1) if odds.is_sampled else 1
        for key in {key: None for _chance, totals in outcomes for key in totals}:
            mean = sum(chance * totals[key] for chance, totals in outcomes)
            variance = sum(chance * (totals[key] - mean) ** 2 for chance, totals in outcomes)
            fortunes[key] = Fortune(mean, 0, variance * unbiased)
        return Throw(fortunes, self.samples if odds.is_sampled else 0)

    def _gained(self, before: Game, after: Game, story: list[AnyTold]) -> Counter[tuple[str, str]]:
        totals = Counter[tuple[str, str]]()
        for stake, seat, amount in self.gains(before, after, story):
            totals[stake, seat] += amount
        return totals


def throws_of(record: Record, gains: Gains, likeness: Likeness) -> dict[int, Throw]:
    """By step. They are kept, since talk, new names and the opening of the secrets change none of them."""
    rolled = [play for play in record.plays() if play.step.rolls]
    # Replacing names can replace the seats' ids too.
    key = gains, record.code, *record.names.seats, *((play.step.number, play.step.at) for play in rolled[-1:])
    if key not in _kept:
        dice = sum(len(play.step.rolls) for play in rolled) or 1
        scales = Scales(gains, likeness, max(FEWEST_SAMPLES, min(SAMPLES, DICE_TO_SAMPLE // dice)))
        throws = {}
        for step, by, action in rolled:
            before, faces = record.game_at(step.number - 1), [roll.face for roll in step.rolls]
            if before.round:
                with suppress(Refused, Malformed, OutOfDice):  # a rule has been changed since
                    throws[step.number] = scales.weigh(before, by, action, faces)
        _kept[key] = throws
        if len(_kept) > TABLES_KEPT:
            _kept.popitem(last=False)
    return _kept[key]


def total(throws: Iterable[Throw], stake: str, seat: str) -> Fortune:
    each = [throw.fortunes.get((stake, seat), Fortune()) for throw in throws]
    return Fortune(*map(sum, zip(*each, strict=True)))


def headings() -> list[str]:
    return ["", _("Expected"), _("The dice gave"), _("Luck"), _("Usual swing")]


def luck_of(fortune: Fortune, stake: Stake) -> float:
    return -fortune.surplus if stake.is_bane else fortune.surplus


def cells(fortune: Fortune, stake: Stake, widest: float | None = None) -> list[Cell | str]:
    luck = luck_of(fortune, stake)
    shown = Cell(decimal(luck, sign=True), bar=luck / widest if widest else None)
    if round(luck, 1):
        shown = shown._replace(tone="good" if luck > 0 else "bad")
    return [decimal(fortune.expected), decimal(fortune.actual), shown, f"±{decimal(sqrt(fortune.variance))}"]


def luck_slide(throws: list[Throw], name: str, stake: Stake, seats: dict[str, str]) -> Slide | None:
    """None if the dice hardly bore on this stake."""
    totals = {seat: fortune for seat in seats if (fortune := total(throws, name, seat)).is_chancy}
    if all(max(each.variance, abs(each.surplus)) < 0.75 for each in totals.values()):
        return None
    luck = partial(luck_of, stake=stake)
    order = sorted(totals, key=lambda seat: -luck(totals[seat]))
    oddest = max(order, key=lambda seat: (totals[seat].is_unusual, abs(totals[seat].surplus)))
    fortune, widest = totals[oddest], max(abs(each.surplus) for each in totals.values())
    facts = {
        "seat": seats[oddest],
        "stake": _(stake.label),
        "expected": decimal(fortune.expected),
        "actual": decimal(fortune.actual),
    }
    lead = (
        _("The dice were kind to {seat}: {actual}, where {expected} was to be expected.")
        if luck(fortune) >= 0
        else _("The dice were hard on {seat}: {actual}, where {expected} was to be expected.")
    )
    question = _(
        "{stake}: {seat} could expect {expected}, and got {actual}. Should we judge a side by its choices, "
        "or by its results?"
    )
    if not fortune.is_unusual:
        lead, question = _("Everyone’s luck was within the usual swing."), ""
    return Slide(
        _("Luck and choice: {stake}").format_map(facts),
        lead.format_map(facts),
        headings(),
        [[Cell(seats[seat], seat), *cells(totals[seat], stake, widest)] for seat in order],
        note=" ".join(filter(None, _method(throws, name, stake))),
        question=question.format_map(facts),
    )


def _method(throws: list[Throw], name: str, stake: Stake) -> Iterator[str]:
    yield _(
        "Each action that rolled dice was tried again with every face. This counts what a roll did at once, "
        "not what it led to. The usual swing is one standard deviation."
    )
    if sampled := [each.samples for each in throws if each.samples and name in dict(each.fortunes.keys())]:
        yield ngettext(
            "{count} action had too many outcomes, and was tried {samples} times at random.",
            "{count} actions had too many outcomes, and each was tried {samples} times at random.",
            len(sampled),
        ).format(count=len(sampled), samples=sampled[0])
    yield _(stake.note)
