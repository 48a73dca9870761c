"""Carries out terms, whether they are a recipe's or a petition's (R23, R24)."""

from collections.abc import Sequence

from stateroom.engine import N_, Refused, Scene, require
from stateroom.games.revolution import events
from stateroom.games.revolution.events import Bundle, Thing
from stateroom.games.revolution.inventions import LOOKS, NOT_GOODS, ON_A_TILE, Effect, Kind, Special, Terms
from stateroom.games.revolution.law import lawmaking
from stateroom.games.revolution.law.clauses import SELF, TARGET, AnyClause, Figure, addressed
from stateroom.games.revolution.law.drafting import check_new_law
from stateroom.games.revolution.law.statutes import members_of, value
from stateroom.games.revolution.printed import POINTS, VALUES, District
from stateroom.games.revolution.world import Goal, World


def yield_of(terms: Terms) -> dict[str, int]:
    """The goods that the maker gets."""
    made = {terms.id: terms.makes} if terms.stuff and terms.makes > 0 else {}
    for effect in terms.effects:
        if _is_yield(effect):
            made[effect.what] = made.get(effect.what, 0) + effect.amount
    return made


def _is_yield(effect: Effect) -> bool:
    return effect.who == SELF and effect.amount > 0 and effect.what not in NOT_GOODS


def is_private(terms: Terms) -> bool:
    """Whether nobody else would notice it."""
    for effect in terms.effects:
        if effect.what not in LOOKS and (effect.who != SELF or effect.what in {POINTS, *ON_A_TILE}):
            return False
    return terms.kind is not Kind.BUILDING and not terms.clauses


def subjects_of(world: World, terms: Terms, tile: str) -> list[str]:
    """What a law might call this work."""
    return [terms.id, *yield_of(terms), *world.land[tile].names(tile)]


def check_means(world: World, seat: str, terms: Terms) -> None:
    hand = world.hand(seat)
    if terms.id in hand.technologies and terms.kind is Kind.TECHNOLOGY:
        raise Refused(N_("{seat} has that technology already."), seat=seat)
    if not hand.holds(terms.cost):
        raise Refused(N_("That costs {seat} {thing}."), seat=seat, thing=Bundle(terms.cost))


def check_site(world: World, seat: str, terms: Terms, target: str | None) -> None:
    if terms.needs:
        buildings = (building for tile in world.tiles(seat) for building in world.land[tile].buildings)
        is_met = terms.needs in (*world.hand(seat).technologies, *buildings)
        require(is_met, N_("First you need this: {thing}."), thing=Thing(terms.needs))
    if terms.stuff and world.wares.get(terms.id) not in (None, terms.stuff):
        raise Refused(N_("That name already means something else."))
    if terms.needs_target:
        require(target in world.land, N_("Choose a tile for it."))
        land = world.land[str(target)]
        require(land.owner or not terms.needs_owner, N_("That needs a tile that someone owns."), "R24")
        is_built = terms.kind is Kind.BUILDING and terms.id in land.buildings
        require(not is_built, N_("That tile has one already."))
    if terms.clauses:
        check_new_law(world, pact_of(world, seat, terms, target))


def pact_of(world: World, seat: str, terms: Terms, target: str | None) -> list[AnyClause]:
    """Until a target is chosen, any will do."""
    tile = target or next(iter(world.land))
    return [addressed(clause, seat, world.land[tile].owner or seat, tile) for clause in terms.clauses]


def host_of(world: World, seats: Sequence[str], terms: Terms, target: str | None) -> str | None:
    """The owner whose leave a building needs."""
    owner = world.land[target].owner if target and terms.kind is Kind.BUILDING else None
    return None if owner in seats else owner


def make(world: World, seats: Sequence[str], terms: Terms, target: str | None, scene: Scene) -> bool:
    """Each seat pays, and one die decides for all. Returns whether it succeeded."""
    maker, made = seats[0], yield_of(terms)
    for seat in seats:
        world.hands[seat].add(terms.cost, -1)
    if terms.roll > 1:
        die = scene.roll(1, N_("A secret roll"), audience=maker)
        succeeded = die + value(world, "ingenuity", maker) >= terms.roll
        scene.tell(events.Attempted(maker, Thing(terms.id), succeeded), *seats)
        if not succeeded:
            return False
    if terms.kind is Kind.BUILDING and target:
        world.land[target].buildings[terms.id] = terms.bonuses
        scene.tell(events.Built(maker, Thing(target), Thing(terms.id)))
    known = [name for hand in world.hands.values() for name in hand.technologies]
    is_first = terms.kind is Kind.TECHNOLOGY and terms.id not in known
    for seat in seats:
        hand = world.hands[seat]
        if terms.kind is Kind.TECHNOLOGY:
            hand.technologies.append(terms.id)
        if is_first or terms.kind is Kind.BUILDING:
            hand.tally(Figure.DISCOVERIES if is_first else Figure.BUILT, terms.id)
        if made:
            world.grant(seat, made, scene)
    bring_about(world, seats, terms, target, scene)
    return True


def bring_about(world: World, makers: Sequence[str], terms: Terms, target: str | None, scene: Scene) -> None:
    """The pact, and every effect but the yield. The target's owner is the one before any of them."""
    owner = world.land[target].owner if target else None
    pact = pact_of(world, makers[0] if makers else "", terms, target) if terms.clauses else []
    for effect in terms.effects:
        who = (owner or "") if effect.who == TARGET else effect.who
        seats = makers if who == SELF else members_of(world, who)
        if target and effect.what in ON_A_TILE:
            _change_tile(world, makers, seats, effect.what, target, scene)
        elif not (_is_yield(effect) or (who == SELF and effect.what in terms.bonuses)):
            for seat in seats:
                _change_seat(world, makers, seat, effect, scene)
    if pact:
        lawmaking.seal(world, makers, terms, pact, scene)


def _change_tile(
    world: World, makers: Sequence[str], seats: Sequence[str], what: str, tile: str, scene: Scene
) -> None:
    land, thing = world.land[tile], Thing(tile)
    match what:
        case Special.TILE if seats and land.owner != seats[0]:
            world.hand_over(tile, seats[0], scene)
        case Special.NEUTRAL if land.owner:
            world.hand_over(tile, None, scene)
        case Special.STOP:
            world.worked.append(tile)
            scene.tell(events.Damaged(thing, razed=False), *makers, *filter(None, [land.owner]))
        case Special.REFRESH:
            world.worked = [each for each in world.worked if each != tile]
        case Special.RAZE if land.buildings:
            land.buildings = {}
            scene.tell(events.Damaged(thing, razed=True))
        case _ if what in list(District):
            land.district = District(what)
            scene.tell(events.Converted(thing, land.district))


def _change_seat(world: World, makers: Sequence[str], seat: str, effect: Effect, scene: Scene) -> None:
    hand, what, amount = world.hands[seat], effect.what, effect.amount
    if what == POINTS:
        world.people[seat].points += amount
        scene.tell(events.Scored(seat, amount))
    elif what == Special.BOOKS:
        world.show_books(seat, makers, scene)
    elif what == Special.GOALS:
        seen = [Goal(each.text, 0, each.conditions) for each in hand.goals.values()]
        for maker in makers:
            world.hands[maker].spied[seat] = seen
    elif what in VALUES:
        hand.bonuses[what] = hand.bonuses.get(what, 0) + amount
    elif change := max(amount, -hand.count(what)):
        hand.add({what: change})
        scene.tell(events.Changed(seat, Bundle({what: abs(change)}), gained=change > 0), seat)
