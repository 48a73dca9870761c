"""Working a tile: to produce (R4), to exchange (R5), or to break a law (R20)."""

from functools import cache
from typing import NamedTuple

from stateroom.engine import N_, Aside, Refusal, Refused, Scene, require
from stateroom.engine.petitions import Petitioned, PetitionStep
from stateroom.games.revolution import actions, events, making
from stateroom.games.revolution.events import Bundle, Thing
from stateroom.games.revolution.inventions import Effect, Kind, Terms
from stateroom.games.revolution.law import levies
from stateroom.games.revolution.law.clauses import Act, Cap, Figure, Forbid, Occasion, Tax
from stateroom.games.revolution.law.statutes import Case, Deed, objection, value
from stateroom.games.revolution.printed import MILITIA, RECIPES, STEEL, WARES, District, Stuff, some
from stateroom.games.revolution.world import Law, Leave, Request, World

PRIVATE_ACTS = (Act.PRODUCE, Act.EXCHANGE, Act.DEAL, Act.OFFER_DEAL, Act.ACCEPT_DEAL)
PRIVATE_OCCASIONS = (Occasion.PRODUCE, Occasion.EXCHANGE, Occasion.DEAL)


class Job(NamedTuple):
    terms: Terms
    case: Case
    dues: list[levies.Due]


def recipes_at(world: World, seat: str, tile: str) -> list[str]:
    district = world.land[tile].district
    recipes = [*RECIPES.get(district, ())]
    for name, terms in (world.precedents | world.hand(seat).precedents).items():
        if terms.district in (None, district):
            recipes.append(name)
    return recipes


def feasible_at(world: World, seat: str, tile: str) -> list[str]:
    return [each for each in recipes_at(world, seat, tile) if site_for(world, seat, tile, each)]


def terms_of(world: World, seat: str, tile: str, recipe: str) -> Terms | None:
    if recipe not in WARES:
        return world.hand(seat).precedents.get(recipe) or world.precedents.get(recipe)
    if recipe == MILITIA:
        return None
    is_petty = world.land[tile].district is District.RED_LIGHT
    count = value(world, "red_light_yield" if is_petty else f"{recipe}_yield", seat, tile)
    is_forged = recipe in RECIPES[District.INDUSTRIAL]
    return _printed(recipe, count, value(world, "swordsmen_cost", seat, tile) if is_forged else 0)


@cache
def _printed(recipe: str, count: int, steel: int) -> Terms:
    return Terms(recipe, cost={STEEL: steel}, effects=[Effect(recipe, count)])


def _check_tile(case: Case, tile: str, district: District | None = None) -> None:
    world = case.world
    require(tile in world.land, N_("There is no such tile."))
    if world.land[tile].owner != case.seat:
        case.object(Refusal(N_("You can work only your own tiles."), "R4"))
    if tile in world.worked:
        case.object(Refusal(N_("That tile has been worked this round."), "R4"))
    if district and world.land[tile].district is not district:
        case.object(Refusal(N_("That cannot be done on this kind of tile."), "R4"))


def plan(world: World, seat: str, action: actions.Produce) -> Job:
    """Raises `Refused` if it cannot be done."""
    case, tile = Case(world, seat), action.tile
    _check_tile(case, tile)
    terms = terms_of(world, seat, tile, action.recipe)
    if not terms:
        raise Refused(N_("There is no such recipe. Petition the moderator for it."), "R4")
    if action.recipe not in recipes_at(world, seat, tile):
        case.object(Refusal(N_("That cannot be done on this kind of tile."), "R4"))
    making.check_means(world, seat, terms)
    making.check_site(world, seat, terms, _target(action, terms))
    case.is_private, made = making.is_private(terms), making.yield_of(terms)
    case.judge(Deed([Act.PRODUCE], making.subjects_of(world, terms, tile), gets=made, gives=terms.cost))
    return Job(terms, case, levies.assess(case, Occasion.PRODUCE, made))


def site_for(world: World, seat: str, tile: str, recipe: str) -> str | None:
    """The nearest target with which it can be done. Where it needs none, that is the tile itself."""
    terms = terms_of(world, seat, tile, recipe)
    if not (terms and world.hand(seat).holds(terms.cost)):
        return None
    for target in [tile, *world.tiles(seat), *world.land] if terms.needs_target else [tile]:
        if not objection(plan, world, seat, actions.Produce(tile, recipe, target)):
            return target
    return None


def _target(action: actions.Produce, terms: Terms) -> str | None:
    here = action.tile if terms.kind is Kind.BUILDING else None
    return (action.target or here) if terms.needs_target else None


def produce(world: World, seat: str, action: actions.Produce, scene: Scene) -> None:
    terms, case, dues = plan(world, seat, action)
    books, target = world.hands[seat].books(), _target(action, terms)
    _take_turn(world, seat, action.tile, scene)
    scene.tell(events.Worked(seat, Thing(action.tile), Thing(action.recipe)), seat)
    if host := making.host_of(world, [seat], terms, target):
        request = Request([seat], terms=terms, accepted=[seat], target=target, host=host, tile=action.tile)
        world.requests[world.new_id(seat, f"build.{host}")] = request
        scene.tell(Petitioned(seat, Aside(terms.name), PetitionStep.ASKED), seat, host)
    elif making.make(world, [seat], terms, target, scene):
        levies.pay_on_yield(case, making.yield_of(terms), dues, scene)
    case.close(books)


def _take_turn(world: World, seat: str, tile: str, scene: Scene) -> None:
    world.worked.append(tile)
    world.end_turn()
    scene.tell(events.Busy(seat))


def rates(world: World, seat: str, tile: str) -> list[tuple[int, int]]:
    """How many goods may be given for how many. One side is always a single item."""
    bounty = value(world, "exchange_return", seat, tile)
    return [(value(world, "exchange_rate", seat, tile), 1), *[(1, bounty)] * (bounty > 0)]


def exchange(world: World, seat: str, action: actions.Exchange, scene: Scene) -> None:
    case, hand = Case(world, seat, is_private=True), world.hands[seat]
    give, get, books = some(action.give), some(action.get), hand.books()
    _check_tile(case, action.tile, District.COMMERCIAL)
    if any(world.wares.get(good) is not Stuff.GOOD for good in give | get):
        raise Refused(N_("A market takes and gives only goods, never units or notes."), "R5")
    rate = sum(give.values()), sum(get.values())
    require(rate in rates(world, seat, action.tile), N_("That is not the market’s rate."), "R5")
    require(hand.holds(give), N_("You do not hold those goods."))
    case.judge(Deed([Act.EXCHANGE], (*give, *get, action.tile, District.COMMERCIAL), gets=get, gives=give))
    dues = levies.assess(case, Occasion.EXCHANGE, levies.after(hand, get, give), in_full=True)
    _take_turn(world, seat, action.tile, scene)
    hand.add(give, -1)
    hand.add(get)
    scene.tell(events.Exchanged(seat, Bundle(give), Bundle(get)), seat)
    levies.pay(world, seat, dues, scene)
    case.close(books)


def can_be_broken_unseen(law: Law) -> bool:
    """Plain text is for the moderator to judge."""
    return not law.clauses or any(
        (isinstance(clause, Forbid) and clause.action in PRIVATE_ACTS)
        or (isinstance(clause, Tax) and clause.occasion in PRIVATE_OCCASIONS)
        or (isinstance(clause, Cap) and clause.figure in (Figure.GOODS, Figure.UNITS, Figure.PRICE))
        for clause in law.clauses
    )


def crime(world: World, seat: str, action: actions.Crime, scene: Scene) -> None:
    case, hand, law = Case(world, seat), world.hands[seat], world.law(action.law)
    _check_tile(case, action.tile, District.RED_LIGHT)
    if not law or law not in world.statutes:
        raise Refused(N_("No such law is in force."))
    require(can_be_broken_unseen(law), N_("Everyone would see that law being broken."), "R20")
    case.judge(Deed(["crime"])).close()
    _take_turn(world, seat, action.tile, scene)
    die = scene.roll(1, N_("A secret roll"), audience=seat)
    hand.leaves += [Leave(law.id, kind="crime")] if law.clauses else []
    is_exposed = die <= value(world, "exposure", seat, action.tile)
    scene.tell(events.Plotted(seat, law.title, Aside(action.text), is_exposed), seat)
    if is_exposed:
        scene.tell(events.Exposed(seat, law.title))
        levies.levy(world, [seat], Occasion.CRIME, scene)
    else:
        hand.tally(Figure.CRIMES)


def pass_turn(world: World, seat: str, action: object, scene: Scene) -> None:
    world.people[seat].marks.append("passed")
    scene.tell(events.Passed(seat))


def can_queue(terms: Terms | None) -> bool:
    return terms is not None and terms.roll == 1 and not (terms.needs_target or terms.clauses)


def queue(world: World, seat: str, action: actions.Queue, scene: Scene) -> None:
    for tile, recipe in action.work.items():
        is_plain = tile in world.tiles(seat) and can_queue(terms_of(world, seat, tile, recipe))
        require(is_plain, N_("Only plain work on your own tiles can be queued."))
    world.hands[seat].queue = actions.Queue(dict(action.work), action.rest)


def unqueue(world: World, seat: str, action: object, scene: Scene) -> None:
    world.hands[seat].queue = None


def take_queued_turn(world: World, seat: str, queued: actions.Queue, scene: Scene) -> None:
    """The first of its jobs that can be done, so that a forge waits for the mine. With none, it passes."""
    for tile, recipe in queued.work.items():
        try:
            job = plan(world, seat, action := actions.Produce(tile, recipe))
            if can_queue(job.terms) and all(leave.kind != "waiver" for leave in job.case.used):
                produce(world, seat, action, scene)
                del queued.work[tile]
                return
        except Refused:
            continue
    pass_turn(world, seat, None, scene)
