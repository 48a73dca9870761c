"""Carries out terms, whether they are a recipe's or a petition's (R23, R24)."""

from collections.abc import Sequence

from stateroom.engine import N_, Refused, Scene
from stateroom.games.revolution import events
from stateroom.games.revolution.clauses import Figure
from stateroom.games.revolution.events import Bundle, Thing
from stateroom.games.revolution.inventions import SELF, TARGET, Effect, Kind, Special, Terms
from stateroom.games.revolution.printed import VALUES
from stateroom.games.revolution.statutes import members_of, value
from stateroom.games.revolution.world import World

SPECIALS = frozenset(Special)


def yield_of(terms: Terms) -> dict[str, int]:
    """The goods that the maker gets."""
    made = {terms.id: terms.makes} if terms.stuff and terms.makes > 0 else {}
    for effect in terms.effects:
        if effect.who == SELF and effect.amount > 0 and _is_goods(effect):
            made[effect.what] = made.get(effect.what, 0) + effect.amount
    return made


def _is_goods(effect: Effect) -> bool:
    return effect.what not in VALUES and effect.what not in SPECIALS


def is_private(terms: Terms) -> bool:
    """Whether nobody else would notice it."""
    for effect in terms.effects:
        if (effect.who != SELF or effect.what in SPECIALS) and effect.what != Special.BOOKS:
            return False
    return terms.kind is not Kind.BUILDING


def subjects_of(world: World, terms: Terms, tile: str) -> list[str]:
    """What a law might call this work."""
    return [terms.id, *yield_of(terms), tile, world.land[tile].district]


def check_means(world: World, seat: str, terms: Terms) -> None:
    hand = world.hand(seat)
    if terms.kind is Kind.TECHNOLOGY and terms.id in hand.technologies:
        raise Refused(N_("{seat} has that technology already."), seat=seat)
    if not hand.holds(terms.cost):
        raise Refused(N_("That costs {seat} {thing}."), seat=seat, thing=Bundle(terms.cost))


def check_site(world: World, seat: str, terms: Terms, target: str | None) -> None:
    if terms.needs:
        buildings = (building for tile in world.tiles(seat) for building in world.land[tile].buildings)
        if terms.needs not in (*world.hand(seat).technologies, *buildings):
            raise Refused(N_("First you need this: {thing}."), thing=Thing(terms.needs))
    if terms.stuff and world.wares.get(terms.id, terms.stuff) is not terms.stuff:
        raise Refused(N_("That name already means something else."))
    if not terms.needs_target:
        return
    if target not in world.land:
        raise Refused(N_("Choose a tile for it."))
    land = world.land[str(target)]
    if not land.owner and (
        terms.kind is Kind.BUILDING or any(effect.who == TARGET for effect in terms.effects)
    ):
        raise Refused(N_("That needs a tile that someone owns."), "R24")
    if terms.kind is Kind.BUILDING and terms.id in land.buildings:
        raise Refused(N_("That tile has one already."))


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
    is_first = terms.kind is Kind.TECHNOLOGY and all(
        terms.id not in hand.technologies for hand in world.hands.values()
    )
    for seat in seats:
        hand = world.hands[seat]
        if terms.kind is Kind.TECHNOLOGY:
            hand.technologies.append(terms.id)
        if is_first or terms.kind is Kind.BUILDING:
            hand.tally(Figure.DISCOVERIES if is_first else Figure.BUILT, terms.id)
        if made:
            hand.add(made)
            scene.tell(events.Changed(seat, Bundle(made), gained=True), seat)
    for effect in terms.effects:
        if not (
            effect.who == SELF
            and (effect.what in terms.bonuses or (effect.what in made and effect.amount > 0))
        ):
            _bring_about(world, seats, effect, target, scene)
    return True


def _bring_about(
    world: World, makers: Sequence[str], effect: Effect, target: str | None, scene: Scene
) -> None:
    owner = world.land[target].owner if target else None
    who = (owner or "") if effect.who == TARGET else effect.who
    seats = makers if who == SELF else members_of(world, who)
    if target and effect.what == Special.TILE:
        world.land[target].owner = taker = next(iter(seats), owner) if effect.amount > 0 else None
        if taker != owner:
            scene.tell(events.Took(taker, Thing(target)) if taker else events.Lost(str(owner), Thing(target)))
    elif target and effect.what == Special.WORK:
        world.worked = [tile for tile in world.worked if tile != target] + [target] * (effect.amount < 0)
        if effect.amount < 0:
            scene.tell(events.Damaged(Thing(target), razed=False), *makers, *filter(None, [owner]))
    elif target and effect.what == Special.BUILDINGS:
        if world.land[target].buildings:
            world.land[target].buildings = {}
            scene.tell(events.Damaged(Thing(target), razed=True))
    else:
        for seat in seats:
            _change_seat(world, makers, seat, effect, scene)


def _change_seat(world: World, makers: Sequence[str], seat: str, effect: Effect, scene: Scene) -> None:
    hand, what, amount = world.hands[seat], effect.what, effect.amount
    if what == Special.POINTS:
        world.people[seat].points += amount
        scene.tell(events.Scored(seat, amount))
    elif what == Special.BOOKS:
        for maker in makers:
            world.hands[maker].glimpses[seat] = hand.books()
        scene.tell(events.Revealed(seat, Bundle(hand.books())), *makers)
    elif what in VALUES:
        hand.bonuses[what] = hand.bonuses.get(what, 0) + amount
    elif change := max(amount, -hand.count(what)):
        hand.add({what: change})
        scene.tell(events.Changed(seat, Bundle({what: abs(change)}), gained=change > 0), seat)
