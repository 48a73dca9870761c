"""Taxes, duties, fines and relief: all that a law moves from hand to hand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from stateroom.engine import N_, Refusal, Scene
from stateroom.games.revolution.events import Bundle, Taxed
from stateroom.games.revolution.law.clauses import GOVERNMENT, HUNGRY, Clause, Forbid, Occasion, Tax, Treasury
from stateroom.games.revolution.law.statutes import Case, binds, bound_by, is_among, members_of, value
from stateroom.games.revolution.printed import FOOD
from stateroom.games.revolution.world import Hand, Law, Leave, World


class Due(NamedTuple):
    law: Law
    tax: Tax
    amount: int


def upkeep_of(world: World, seat: str) -> int:
    return len(world.tiles(seat)) * value(world, "upkeep", seat)


def hunger_of(world: World, seat: str) -> int:
    """Below zero, it is a surplus."""
    return upkeep_of(world, seat) - world.hand(seat).count(FOOD)


def treasury_of(world: World) -> Treasury | None:
    found = world.clauses(Treasury)
    return found[0][1] if found else None


def signatories(world: World) -> list[str]:
    treasury = treasury_of(world)
    return bound_by(world, treasury) if treasury else []


def is_signatory(world: World, seat: str) -> bool:
    treasury = treasury_of(world)
    return treasury is not None and world.people[seat].alive and binds(world, seat, treasury)


def is_treasury(world: World, to: str) -> bool:
    return to == GOVERNMENT and to not in world.people


def recipients(world: World, to: str) -> list[str]:
    if to == HUNGRY:
        return [seat for seat in world.living() if hunger_of(world, seat) > 0]
    return members_of(world, to)


def _is_exempt(world: World, seat: str, law: Law) -> bool:
    """By a licence for good. Under a law that also forbids something, the licence is only for that."""
    is_licensed = Leave(law.id, uses=None) in world.hand(seat).leaves
    return is_licensed and not any(isinstance(clause, Forbid) for clause in law.clauses)


def _has_takers(world: World, to: str) -> bool:
    return bool(treasury_of(world) if is_treasury(world, to) else recipients(world, to))


def assess(
    case: Case,
    occasion: Occasion,
    base: Mapping[str, int],
    in_full: bool = False,
    only: Sequence[Clause] | None = None,
) -> list[Due]:
    """Oldest first, each out of what the others left (R18). A duty is paid `in_full`, or refuses the deed."""
    world, seat, left, dues = case.world, case.seat, dict(base), []
    taxes = [
        (law, tax)
        for law, tax in reversed(world.clauses(Tax))
        if tax.occasion is occasion
        and (only is None or any(tax is each for each in only))
        and binds(world, seat, tax)
        and not _is_exempt(world, seat, law)
        and _has_takers(world, tax.to)
    ]
    if not taxes:
        return []
    # A crime pays no tax under any law, since the payment would betray it (R20).
    owed = (law for law, tax in taxes if base.get(tax.good) or (in_full and not tax.percent))
    if case.is_crime or (case.is_private and any(case.is_excused(law, ["crime"]) for law in owed)):
        return []
    for law, tax in taxes:
        there = left.get(tax.good, 0)
        # A share of small harvests is rounded over all that the seat has made, so that it is not always nil.
        earlier = world.hand(seat).tallies.get(f"made:{tax.good}", 0) if occasion is Occasion.PRODUCE else 0
        share = (earlier + there) * tax.amount // 100 - earlier * tax.amount // 100
        amount = share if tax.percent else tax.amount if in_full else min(tax.amount, there)
        if not amount:
            continue
        if amount > there:
            case.object(Refusal(N_("You could not pay what “{law}” asks for that."), law=law))
            continue
        left[tax.good] = there - amount
        dues.append(Due(law, tax, amount))
    return dues


def after(hand: Hand, gets: Mapping[str, int] = {}, gives: Mapping[str, int] = {}) -> dict[str, int]:
    """What it would have to pay with."""
    return {good: hand.fresh(good) + gets.get(good, 0) - gives.get(good, 0) for good in {*hand.goods, *gets}}


def pay(world: World, seat: str, dues: list[Due], scene: Scene) -> None:
    for law, tax, amount in dues:
        amount = min(amount, world.hands[seat].fresh(tax.good))
        if is_treasury(world, tax.to):
            world.hands[seat].add({tax.good: amount}, -1)
            world.treasury[tax.good] = world.treasury.get(tax.good, 0) + amount
            scene.tell(Taxed(seat, law.title, Bundle({tax.good: amount}), None), seat, *signatories(world))
            continue
        for to, share in shares(world, tax.to, amount).items():
            world.hands[seat].add({tax.good: share}, -1)
            world.hands[to].add({tax.good: share})
            world.hands[to].tally("received", count=share)
            scene.tell(Taxed(seat, law.title, Bundle({tax.good: share}), to), seat, to)


def pay_on_yield(case: Case, made: Mapping[str, int], dues: list[Due], scene: Scene) -> None:
    for good, count in () if case.is_crime else made.items():
        case.world.hands[case.seat].tally("made", good, count)
    pay(case.world, case.seat, dues, scene)


def shares(world: World, to: str, amount: int) -> dict[str, int]:
    """Even ones, the odd items to those who have had least. The hungry get no more than they lack."""
    seats = sorted(recipients(world, to), key=lambda seat: world.hand(seat).tallies.get("received", 0))
    room = {seat: hunger_of(world, seat) if to == HUNGRY else amount for seat in seats}
    found = {}
    for at, seat in enumerate(sorted(seats, key=room.__getitem__)):
        found[seat] = min(room[seat], -(-amount // (len(seats) - at)))
        amount -= found[seat]
    return {seat: share for seat, share in found.items() if share}


def levy(
    world: World, seats: list[str], occasion: Occasion, scene: Scene, only: Sequence[Clause] | None = None
) -> None:
    """Each pays what it can."""
    for seat in seats if any(tax.occasion is occasion for _law, tax in world.clauses(Tax)) else ():
        base = after(world.hands[seat])
        if occasion is Occasion.UPKEEP:
            base[FOOD] = max(0, -hunger_of(world, seat))
        pay(world, seat, assess(Case(world, seat), occasion, base, only=only), scene)


def indemnify(world: World, loser: str, scene: Scene) -> None:
    """Of a group that is insured, only the one who has lost a tile is paid."""
    cover = [tax for _law, tax in world.clauses(Tax) if is_among(world, loser, tax.to)]
    for seat in [seat for seat in world.living() if seat != loser] if cover else ():
        dues = assess(Case(world, seat), Occasion.LOSS, after(world.hands[seat]), only=cover)
        pay(world, seat, [due._replace(tax=structs.replace(due.tax, to=loser)) for due in dues], scene)
