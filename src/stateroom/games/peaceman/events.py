"""What happens, and how it is told. Money, counts, orders and goals are told only to those concerned."""

from typing import Any

from msgspec import Struct

from stateroom.engine import N_, Aside, Event, Names, SeatId, Term, _, ngettext, signed
from stateroom.engine.words import grouped
from stateroom.games.peaceman.chartering.charter import Aim
from stateroom.games.peaceman.eras import Month
from stateroom.games.peaceman.printed import Asset, Calamity, Stat, Trait, Weapon


class Counts(Struct, array_like=True):
    counts: dict[Asset, int]

    @property
    def label(self) -> str:
        return ", ".join(_counted(asset, count) for asset, count in self.counts.items() if count) or _("none")


def _counted(asset: Asset, count: int) -> str:
    wordings = {
        Asset.SOLDIERS: ngettext("{count} soldier", "{count} soldiers", count),
        Asset.VEHICLES: ngettext("{count} vehicle", "{count} vehicles", count),
        Asset.SHIPS: ngettext("{count} ship", "{count} ships", count),
        Asset.LARGE_SHIPS: ngettext("{count} large ship", "{count} large ships", count),
        Asset.AIRCRAFT: ngettext("{count} aircraft", "{count} aircraft", count),
    }
    return wordings[asset].format(count=grouped(count))


class Quoted(Struct, array_like=True):
    """A name that a player gave."""

    words: str

    @property
    def label(self) -> str:
        return f"“{' '.join(self.words.split())}”"


class MonthOpened(Event):
    text = N_("It is {month}.")
    momentous = True
    month: Month


class MapChanged(Event):
    text = N_("The moderator changes the map.")
    minor = True


class News(Event):
    """Its `step` is its wording. A subclass gives the steps that it may have."""

    seat: SeatId
    step: Any

    def wording(self) -> str:
        return str(self.step.text)


# Nations


class CharterStep(Term):
    SUBMITTED = "submitted", N_("{seat} sends its charter to the moderator.")
    SENT_BACK = "sent_back", N_("The moderator sends back the charter of {seat}{note}.")
    FOUNDED = "founded", N_("{seat} takes its place among the nations{note}.")
    AMENDED = "amended", N_("{seat} amends its constitution{note}.")


class Chartered(News):
    topic = N_("Charters")
    step: CharterStep
    note: Aside


class LeaderStep(Term):
    BORN = "born", N_("An heir is born in {seat}: {name} ({trait}).")
    NAMED = "named", N_("{seat} names its heir: {name} ({trait}).")
    DIED = "died", N_("{seat} mourns its leader, {name}.")
    RETIRED = "retired", N_("In {seat}, the term of {name} is over.")
    DEPOSED = "deposed", N_("A coup in {seat} overthrows {name}.")
    SUCCEEDS = "succeeds", N_("{name} ({trait}) now leads {seat}.")


class LeaderChanged(News):
    topic = N_("Leaders")
    step: LeaderStep
    name: Quoted
    trait: Trait


class StatMoved(Event):
    topic = N_("The nations")
    seat: SeatId
    stat: Stat
    rose: bool
    to: int

    def wording(self) -> str:
        if self.rose:
            return N_("The {stat} of {seat} rises to {to}.")
        return N_("The {stat} of {seat} falls to {to}.")


class GoalStep(Term):
    SET = "set", N_("{seat} sets a goal: {goal}.")
    DROPPED = "dropped", N_("{seat} drops a goal: {goal}.")
    CLAIMED = "claimed", N_("{seat} claims a goal: {goal}.")
    DENIED = "denied", N_("The moderator finds that {seat} has not met a goal: {goal}.")
    MET = "met", N_("{seat} meets a goal, and scores {points}: {goal}.")


class Wording(Struct, array_like=True):
    """A goal's."""

    text: str
    aim: Aim | None
    is_long: bool

    @property
    def label(self) -> str:
        if not self.aim:
            return Quoted(self.text).label
        aim = _("{aim}, three times").format(aim=self.aim.label) if self.is_long else self.aim.label
        return aim + Aside(self.text).label


class GoalChanged(News):
    topic = N_("Goals")
    step: GoalStep
    goal: Wording
    points: int


class RulingStep(Term):
    SUCCEEDED = "succeeded", N_("The venture of {seat} succeeds{note}.")
    FAILED = "failed", N_("The venture of {seat} fails{note}.")
    DECREED = "decreed", N_("The moderator decrees for {seat}{note}.")
    MONEY = "money", N_("The treasury of {seat} now holds {number} billion.")
    DAMAGE = "damage", N_("The damage to {seat} now stands at {number}.")
    POINTS = "points", N_("The points of {seat} now stand at {number}.")
    BLOCKADE = "blockade", N_("The market is closed to {seat}.")
    REOPEN = "reopen", N_("The market is open to {seat} again.")
    ANNEX = "annex", N_("{other} annexes {seat}.")
    SPY = "spy", N_("Spies find {number} billion in the treasury of {seat}.")


class Ruled(News):
    topic = N_("The nations")
    step: RulingStep
    note: Aside
    number: int = 0
    other: SeatId | None = None


# Trade and aid


class DealStep(Term):
    OFFERED = (
        "offered",
        N_("{seat} offers a deal: {seller} would supply {buyer} with {good}, for {price} billion a month."),
    )
    ARMS_OFFERED = "arms_offered", N_("{seller} offers {buyer} arms for {price} billion: {arms}.")
    DECLINED = "declined", N_("{seat} calls off the deal between {seller} and {buyer}.")
    SIGNED = "signed", N_("{seller} will supply {buyer} with {good}.")
    CANCELLED = "cancelled", N_("{seller} will no longer supply {buyer} with {good}.")
    SOLD = "sold", N_("{seller} sells {buyer} arms for {price} billion: {arms}.")
    UNPAID = "unpaid", N_("{buyer} cannot pay {seller} for this month’s {good}.")


class Dealt(News):
    topic = N_("Trade")
    step: DealStep
    seller: SeatId
    buyer: SeatId
    good: Quoted
    arms: Counts
    price: int | None


class Accounts(Event):
    text = N_("{seat} earns {earned} billion from exports, and spends {spent} on imports.")
    seat: SeatId
    earned: int
    spent: int


class Forgone(Event):
    seat: SeatId
    goods: list[Quoted]

    def wording(self) -> str:
        return N_("{seat} will go without {goods}.") if self.goods else N_("{seat} will buy all its imports.")


class Shortage(Event):
    text = N_("{seat} goes without {goods}, and takes {damage} damage.")
    topic = N_("Trade")
    seat: SeatId
    goods: list[Quoted]
    damage: int


class MoneySent(Event):
    text = N_("{seat} sends {to} {amount} billion.")
    seat: SeatId
    to: SeatId
    amount: int


class Invested(Event):
    text = N_("{seat} has paid {paid} of {cost} toward its {stat}.")
    seat: SeatId
    stat: Stat
    paid: int
    cost: int


# Disasters


class Stricken(Event):
    topic = N_("Disasters")
    beats = 2
    seat: SeatId
    calamity: Calamity
    damage: int

    def wording(self) -> str:
        if self.damage:
            return N_("{calamity} in {seat}: {damage} damage gets past its Resilience.")
        return N_("{calamity} in {seat}: its Resilience holds, and no harm is done.")


class Repaired(Event):
    topic = N_("Disasters")
    seat: SeatId
    nation: SeatId
    repaired: int

    def wording(self) -> str:
        if self.seat == self.nation:
            return N_("{seat} repairs {repaired} damage.")
        return N_("{seat} sends aid, which repairs {repaired} damage in {nation}.")


class Ruined(Event):
    text = N_("Unrepaired damage leaves the {stat} of {seat} at {to}. Damage that remains: {damage}.")
    topic = N_("Disasters")
    seat: SeatId
    stat: Stat
    to: int
    damage: int


class FortunesRolled(Event):
    text = N_("The moderator rolls the month’s fortunes. Suggestions: {count}.")
    count: int


# Forces


class ForceStep(Term):
    FORMED = "formed", N_("{seat} forms {force}.")
    MERGED = "merged", N_("{seat} merges {force} into {other}.")
    DISBANDED = "disbanded", N_("{seat} disbands {force}.")
    RENAMED = "renamed", N_("{seat} renames {other} as {force}.")
    BUILT = "built", N_("{seat} builds for {force}, which now has {counts}.")
    ORDERED = "ordered", N_("{seat} gives {force} its orders.")
    REFITTED = "refitted", N_("The moderator refits {force} of {seat}.")
    SETTLED = "settled", N_("{seat} founds the outpost of {other}.")
    SPIED = "spied", N_("{force} of {seat}. Fit to fight: {counts}.")
    INFECTED = "infected", N_("The infection spreads to {force} of {seat}.")
    QUARANTINED = "quarantined", N_("{seat} puts {force} in quarantine.")
    CAUGHT = "caught", N_("{force} of {seat} is caught in the blast.")
    LOST = "lost", N_("{force} of {seat} leaves its dead behind: {counts}.")


class ForceNews(News):
    topic = N_("Forces")
    step: ForceStep
    force: Quoted
    other: Quoted
    counts: Counts


class Bearing(Struct, array_like=True):
    """A place, by the nearest capital. With no seat, that is the force's own."""

    miles: int
    seat: str | None

    def sentence(self, names: Names) -> str:
        if not self.seat:
            text = _("{miles} miles from home") if self.miles else _("at home")
        elif self.miles:
            text = _("{miles} miles from the capital of {seat}")
        else:
            text = _("at the capital of {seat}")
        return text.format(miles=grouped(self.miles), seat=names.seat(self.seat or ""))


class Marched(Event):
    topic = N_("Forces")
    seat: SeatId
    force: Quoted
    where: Bearing
    goes_on: bool

    def wording(self) -> str:
        if self.goes_on:
            return N_("{force} of {seat} is on the move, {where}.")
        return N_("{force} of {seat} halts {where}.")


class OrderStep(Term):
    GIVEN = "given", N_("{seat} orders an attack on {target}{note}.")
    CANCELLED = "cancelled", N_("The attack of {seat} on {target} is called off{note}.")


class Ordered(News):
    step: OrderStep
    target: SeatId
    note: Aside


class Factor(Struct, array_like=True):
    """A term of a score."""

    reason: str
    points: int
    is_own: bool = False

    @property
    def name(self) -> str:
        return Quoted(self.reason).label if self.is_own else _(self.reason)


class Score(Struct, array_like=True):
    seat: str
    force: Quoted
    factors: list[Factor]

    @property
    def total(self) -> int:
        return sum(factor.points for factor in self.factors)

    def sentence(self, names: Names) -> str:
        terms = ", ".join(f"{factor.name} {signed(factor.points)}" for factor in self.factors)
        text, seat = _("{force} of {seat} scores {total} ({terms})"), names.seat(self.seat)
        return text.format(force=self.force.label, seat=seat, total=names.show(self.total), terms=terms)


class WarNews(Event):
    topic = N_("War")
    beats = 2


class Armed(WarNews):
    text = N_("{weapon}: {seat} uses them against {target}.")
    momentous = True
    seat: SeatId
    target: SeatId
    weapon: Weapon


class Scored(WarNews):
    text = N_("Round {round}. Attacking, {attacker}. Defending, {defender}.")
    minor = True
    round: int
    attacker: Score
    defender: Score


class Fought(WarNews):
    winner: SeatId
    loser: SeatId
    margin: int
    dead: int
    wounded: int

    @property
    def is_rout(self) -> bool:
        return self.dead + self.wounded == 100

    def wording(self) -> str:
        if self.margin == 1:
            return N_("{winner} narrowly beats {loser}, which has {dead}% dead and {wounded}% wounded.")
        if self.is_rout:
            return N_("{winner} routs {loser}, which has {dead}% dead and {wounded}% wounded.")
        return N_("{winner} beats {loser}, which has {dead}% dead and {wounded}% wounded.")


class Bled(WarNews):
    text = N_("{force} of {seat}. Dead: {dead}. Wounded: {wounded}. Still fit: {fit}.")
    seat: SeatId
    force: Quoted
    dead: Counts
    wounded: Counts
    fit: Counts


class Withdrew(WarNews):
    text = N_("{seat} withdraws {force}.")
    seat: SeatId
    force: Quoted


class Bombarded(WarNews):
    seat: SeatId
    target: SeatId
    stat: Stat
    attack: int
    defence: int
    to: int

    def wording(self) -> str:
        if self.attack > self.defence:
            return N_("{seat} strikes at the {stat} of {target}, {attack} against {defence}. It is now {to}.")
        return N_("{seat} strikes in vain at the {stat} of {target}, {attack} against {defence}.")
