"""How `sensible` legislates, when it rises, and what it aims at."""

from stateroom.engine import Action
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import goals, uprisings
from stateroom.games.revolution.bots.household import FERTILE, Household
from stateroom.games.revolution.law.clauses import HUNGRY, Cap, Clause, Figure, Forbid, Occasion, Seize, Tax
from stateroom.games.revolution.law.drafting import law_from
from stateroom.games.revolution.law.statutes import binds, is_among, value
from stateroom.games.revolution.printed import FOOD, District
from stateroom.games.revolution.setup import examples
from stateroom.games.revolution.world import Law, World

WHEN_HUNGRY = ("harvest_share",)
PROGRAMME = ("safe_capitals", "arms_limit", "right_of_way", "sheriff", "levy", "fines")
CHANCE_TO_CALL, CHANCE_TO_GO_AHEAD = 0.1, 0.05
"""The second is lower, since the government's army is a secret until the odds are set."""
TEMPTATION = 0.03
"""The chance that a hungry ruler taxes grows by this each round. An early tax stunts the whole table."""
ROUNDS_OF_PATIENCE = 4


def _takes_from(world: World, seat: str, tax: Tax) -> bool:
    return tax.to != HUNGRY and binds(world, seat, tax) and not is_among(world, seat, tax.to)


def _harms(home: Household, law: Law, clause: Clause) -> bool:
    world, seat = home.world, home.seat
    match clause:
        case Tax():
            return _takes_from(world, seat, clause)
        case Forbid() | Cap():
            return binds(world, seat, clause) and not binds(world, law.author, clause)
    return isinstance(clause, Seize) and clause.tile in home.tiles


def veto(home: Household) -> Action | None:
    for law in home.world.bills:
        may_oppose = home.seat not in (law.author, *law.opponents)
        if may_oppose and any(_harms(home, law, each) for each in law.clauses):
            return a.Veto(law.id)
    return None


def legislate(home: Household) -> Action | None:
    """At most one law a round, and none that the table has just thrown out."""
    world, seat = home.world, home.seat
    recent = [*world.bills, *(law for law in world.ended if law.round == world.round)]
    if any(law.author == seat for law in recent):
        return None
    is_pressed = home.shortfall > 0 and home.rng.random() < TEMPTATION * (world.round - 3)
    agenda = WHEN_HUNGRY if is_pressed else PROGRAMME if Figure.LAWS_PASSED in home.wants else ()
    tried = {law.title for law in (*world.laws, *recent)}
    untried = [name for name in agenda if examples()[name].title not in tried]
    return law_from(home.rng.choice(untried), world, seat) if untried else None


def _is_taxed(world: World, seat: str) -> bool:
    taxes = (tax for _law, tax in world.clauses(Tax) if tax.occasion is not Occasion.CRIME)
    return any(tax.good == FOOD and _takes_from(world, seat, tax) for tax in taxes)


def _looks_aggrieved(world: World, seat: str) -> bool:
    """By what everyone can see, so that a caller knows whom to count on."""
    return _is_taxed(world, seat) or not any(world.tiles(seat, district) for district in FERTILE)


def _chance(world: World, seats: list[str], odds: a.SetOdds) -> float:
    return float(uprisings.chance(len(uprisings.tiles_of(world, seats)), odds))


def revolt(home: Household) -> Action | None:
    """When it is about to lose land, or a tax leaves it next to nothing. Never after one was called off."""
    world, seat = home.world, home.seat
    is_starved = home.shortfall > 0 and not home.rounds_to_upkeep
    is_squeezed = home.shortfall >= -1 and _is_taxed(world, seat)
    if not (is_starved or is_squeezed) or world.people[seat].turns:
        return None
    if any("backed_down" in standing.marks for standing in world.people.values()):
        return None
    others = [other for other in uprisings.free_to_rise(world) if other != seat]
    allies = [other for other in others if _looks_aggrieved(world, other)]
    militia = sum(len(world.tiles(ruler, District.CAPITAL)) for ruler in world.rulers())
    odds = uprisings.suggested_odds(world)
    odds.needed += militia // 2
    return a.Uprising(others) if _chance(world, [seat, *allies], odds) >= CHANCE_TO_CALL else None


def joins(home: Household) -> bool:
    is_sworn = bool(home.wants & {Figure.UPRISINGS, Figure.UPRISINGS_SURVIVED})
    return is_sworn or home.shortfall > 0 or _looks_aggrieved(home.world, home.seat)


def dares(world: World) -> bool:
    assert world.rising
    assert world.rising.odds
    return _chance(world, world.rising.seats, world.rising.odds) >= CHANCE_TO_GO_AHEAD


def pick_goal(home: Household) -> Action | None:
    """The likeliest card, in a free place or in that of a goal that has come to nothing."""
    world, seat, held = home.world, home.seat, home.hand.goals
    stale = [name for name, goal in held.items() if goal.round + ROUNDS_OF_PATIENCE <= world.round]
    is_full = len(held) >= value(world, "open_goals", seat)
    if is_full and not stale:
        return None
    rules, districts = world.is_ruler(seat), {world.land[tile].district for tile in home.tiles}
    farms, digs = District.AGRICULTURAL in districts, District.MINING in districts
    is_armed = rules or world.army(seat) > 0
    is_aggrieved = not rules and _looks_aggrieved(world, seat)
    is_likely = {
        "statesman": rules,
        "lawgiver": rules,
        "inventor": farms and "crop_rotation" not in world.precedents,
        "builder": digs or District.RED_LIGHT in districts,
        "smallholder": is_armed,
        "hoarder": digs,
        "larder": farms,
        "peacemaker": True,
        "regicide": True,
        "provider": True,
        "estate": is_armed,
        "mastermind": District.RED_LIGHT in districts,
        "survivor": is_aggrieved,
        "rebel": is_aggrieved,
        "landlord": is_armed,
        "victor": is_armed,
        "merchant": farms,
    }
    cards = goals.cards_for(world, seat)
    card = next((name for name in is_likely if is_likely[name] and name in cards), None)
    return a.SetGoal(card=card, id=stale[0] if is_full else None) if card else None
