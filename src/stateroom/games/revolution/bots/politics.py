"""How `sensible` legislates, and when it rises."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stateroom.engine import Action, Offer
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import uprisings
from stateroom.games.revolution.clauses import HUNGRY, Cap, Forbid, Seize, Tax
from stateroom.games.revolution.library import law_from
from stateroom.games.revolution.printed import FOOD
from stateroom.games.revolution.rounds import next_upkeep
from stateroom.games.revolution.setup import examples
from stateroom.games.revolution.statutes import binds, is_among
from stateroom.games.revolution.world import Law

if TYPE_CHECKING:
    from stateroom.games.revolution.bots.household import Household

WHEN_HUNGRY = ("harvest_share", "poor_relief")
PROGRAMME = (
    "poor_relief",
    "safe_capitals",
    "harvest_share",
    "arms_limit",
    "right_of_way",
    "sheriff",
    "levy",
    "fines",
)
CHANCE_WORTH_TAKING = 0.3


def _harms(home: Household, law: Law) -> bool:
    world, seat = home.world, home.seat
    for clause in law.clauses:
        match clause:
            case Tax() if (
                binds(world, seat, clause) and clause.to != HUNGRY and not is_among(world, seat, clause.to)
            ):
                return True
            case Forbid() | Cap() if binds(world, seat, clause) and not binds(world, law.author, clause):
                return True
            case Seize() if clause.tile in home.tiles:
                return True
    return False


def legislate(home: Household, may: dict[type[Action], Offer]) -> Action | None:
    world, seat = home.world, home.seat
    for law in world.bills if a.Veto in may else ():
        if may[a.Veto].allows(a.Veto(law.id)) and _harms(home, law):
            return a.Veto(law.id)
    recent = [*world.bills, *(law for law in world.ended if law.round == world.round)]
    if a.AnnounceLaw not in may or any(law.author == seat for law in recent):
        return None
    tried = {law.title for law in (*world.laws, *recent)}
    agenda = WHEN_HUNGRY if home.shortfall > 0 else PROGRAMME if home.rng.random() < 0.3 else ()
    fresh = [name for name in agenda if examples()[name].title not in tried]
    return law_from(home.rng.choice(fresh[:3]), world, seat) if fresh else None


def is_aggrieved(home: Household) -> bool:
    taxes = (
        clause for _law, clause in home.world.clauses(Tax) if clause.good == FOOD and clause.to != HUNGRY
    )
    is_squeezed = any(binds(home.world, home.seat, tax) for tax in taxes) and any(
        map(home.harvest, home.tiles)
    )
    return home.shortfall > 0 or is_squeezed or any("uprisings" in figure for figure in home.wants)


def _is_desperate(home: Household) -> bool:
    return next_upkeep(home.world) == home.world.round and home.shortfall >= len(home.tiles)


def revolt(home: Household) -> Action | None:
    world = home.world
    allies = [seat for seat in world.living() if seat != home.seat and uprisings.may_rise(world, seat)]
    return a.Uprising(allies) if _is_desperate(home) and not world.people[home.seat].turns else None


def dares(home: Household) -> bool:
    rising = home.world.rising
    assert rising
    assert rising.odds
    chance = uprisings.chance(len(uprisings.tiles_of(home.world, rising.seats)), rising.odds)
    return chance >= CHANCE_WORTH_TAKING or (chance > 0 and _is_desperate(home))
