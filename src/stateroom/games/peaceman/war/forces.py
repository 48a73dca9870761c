"""Forming forces, and giving them orders (P4, P7)."""

from collections.abc import Container
from itertools import count
from operator import attrgetter

from msgspec import structs

from stateroom.engine import N_, Refusal, Refused, Scene, _, require
from stateroom.games.peaceman import actions, leaders
from stateroom.games.peaceman.chartering import faults
from stateroom.games.peaceman.chartering.charter import Aim, Unit, listed
from stateroom.games.peaceman.chartering.suggestions import FORCES
from stateroom.games.peaceman.events import Counts, ForceNews, ForceStep, Quoted
from stateroom.games.peaceman.geography import Place
from stateroom.games.peaceman.limits import MOST_FORCES, MOST_OUTPOSTS
from stateroom.games.peaceman.printed import BLOCK, LADDERS, Asset, Branch, Quality, Stat, Works
from stateroom.games.peaceman.setup import Rules
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.world import Force, World, added

IN_BATTLE = Refusal(N_("A force that is in a battle must withdraw first."), "P13")


def news(force: Force, step: ForceStep, other: str = "", counts: dict[Asset, int] | None = None) -> ForceNews:
    return ForceNews(force.owner, step, Quoted(force.name), Quoted(other), Counts(counts or {}))


def raised(seat: str, unit: Unit, place: Place) -> Force:
    qualities = unit.mobility, unit.support, unit.quality, unit.prepared, unit.stealth, unit.works
    return Force(seat, unit.name.strip() or unit.id or "", unit.branch, place, *qualities, unit.counts())


def unused_name(world: World, seat: str, wanted: str) -> str:
    return _first_unused([wanted], {force.name for force in world.forces_of(seat).values()})


def _first_unused(names: list[str], taken: Container[str]) -> str:
    return next(name for index in count() if (name := leaders.numbered(names, index)) not in taken)


def enlist(game: State, force: Force, wanted_id: str | None = None) -> Force:
    """Gives it an id, and a name if it has none."""
    world = game.world
    while not wanted_id or wanted_id in world.forces or any(seat.id == wanted_id for seat in game.seats):
        world.formed += 1
        wanted_id = f"force-{world.formed}"
    force.name = force.name or unused_name(world, force.owner, _(FORCES[force.branch]))
    world.forces[wanted_id] = force
    return force


def room_in(world: World, rules: Rules, seat: str, branch: Branch) -> int:
    own = world.forces_of(seat).values()
    held = (force.size for force in own if force.branch is branch and not force.support)
    return world.nations[seat].stats[branch] * rules.blocks_a_point * BLOCK - sum(held)


def check_room(game: State, force: Force, size: int) -> None:
    if not force.support and size > room_in(game.world, game.options, force.owner, force.branch):
        most = game.world.nations[force.owner].stats[force.branch] * game.options.blocks_a_point
        raise Refused(faults.OVER_THE_CAP, "P4", what=Stat(force.branch), most=most)


def check_may_form(world: World, seat: str) -> None:
    if len(world.forces_of(seat)) >= MOST_FORCES:
        raise Refused(N_("A nation may have at most {most} forces."), most=MOST_FORCES)


def check_at_peace(world: World, *names: str) -> None:
    if any(map(world.is_engaged, names)):
        raise Refused(IN_BATTLE)


def check_can_part_with(world: World, name: str, counts: dict[Asset, int]) -> None:
    check_at_peace(world, name)
    if any(count > world.forces[name].fit.get(asset, 0) for asset, count in counts.items()):
        raise Refused(N_("The force does not have so many that are fit."))


def form(game: State, seat: str, action: actions.FormForce, scene: Scene) -> None:
    nation = game.world.nations[seat]
    unit = Unit(action.branch, name=action.name, mobility=action.mobility, support=action.support)
    unit.quality = Quality.GREEN
    faults.refuse(faults.of_unit(unit))
    check_may_form(game.world, seat)
    place = nation.outposts[action.outpost] if action.outpost else nation.home
    scene.tell(news(enlist(game, raised(seat, unit, place)), ForceStep.FORMED))


def split(game: State, seat: str, action: actions.SplitForce, scene: Scene) -> None:
    """The wounded stay with the old force."""
    world, force = game.world, game.world.forces[action.force]
    require(counts := added({}, action.counts), N_("Say how many leave."))
    check_can_part_with(world, action.force, counts)
    check_may_form(world, seat)
    force.add(counts, -1)
    part = structs.replace(force, name=action.name.strip(), fit=counts, wounded={}, fifths=0)
    scene.tell(news(enlist(game, part), ForceStep.FORMED))


def can_merge(one: Force, other: Force) -> bool:
    kind = attrgetter("owner", "branch", "support", "place")
    return one is not other and kind(one) == kind(other)


def merge(game: State, seat: str, action: actions.MergeForces, scene: Scene) -> None:
    """The whole is no better than the worse of the two, unless that one had nobody in it."""
    world, part, whole = game.world, game.world.forces[action.force], game.world.forces[action.into]
    require(can_merge(part, whole), N_("Only two forces of one kind, in one place, can merge."))
    check_at_peace(world, action.force, action.into)
    both = [force for force in (whole, part) if force.size] or [whole]
    whole.mobility = min((force.mobility for force in both), key=(None, *LADDERS[whole.branch]).index)
    whole.quality = min((force.quality for force in both), key=list(Quality).index)
    whole.prepared = all(force.prepared for force in both)
    whole.stealth = all(force.stealth for force in both)
    whole.has_attacked |= part.has_attacked
    whole.gassed, whole.ring = max(whole.gassed, part.gassed), whole.ring or part.ring
    if part.infected:
        whole.infected, whole.quarantined = True, 0
    ships, whole.fifths = divmod(whole.fifths + part.fifths, 5)
    whole.add(added(part.fit, {Asset.LARGE_SHIPS: ships}))
    whole.wounded = added(whole.wounded, part.wounded)
    del world.forces[action.force]
    scene.tell(news(part, ForceStep.MERGED, whole.name))


def disband(game: State, seat: str, action: actions.Disband, scene: Scene) -> None:
    check_at_peace(game.world, action.force)
    scene.tell(news(game.world.forces.pop(action.force), ForceStep.DISBANDED))


def give_orders(game: State, seat: str, action: actions.GiveOrders, scene: Scene) -> None:
    force, to = game.world.forces[action.force], action.to and game.world.map.within(action.to)
    force.destination, force.withdraw_at = None if to == force.place else to, action.withdraw_at
    if force.works in (None, Works.DUG_IN):
        force.works = Works.DUG_IN if action.dig_in else None
    if action.name.strip() not in ("", old_name := force.name):
        force.name = action.name.strip()
        scene.tell(news(force, ForceStep.RENAMED, old_name))
    scene.tell(news(force, ForceStep.ORDERED), seat)


def refit(game: State, by: str, action: actions.Refit, scene: Scene) -> None:
    force = game.world.forces[action.force]
    faults.refuse(faults.of_unit(Unit(force.branch, mobility=action.mobility)))
    force.quality, force.mobility, force.works = action.quality, action.mobility, action.works
    force.prepared, force.stealth = action.prepared, action.stealth
    scene.tell(news(force, ForceStep.REFITTED), force.owner)


def is_open_country(world: World, rules: Rules, place: Place) -> bool:
    settled = (each for nation in world.nations.values() for each in (nation.home, *nation.outposts.values()))
    return all(world.map.distance(place, each) > rules.neighbour_miles for each in settled)


def open_sites(world: World, rules: Rules, start: Place) -> list[Place]:
    """The nearest first."""
    sites = (site for site in world.map.sites() if is_open_country(world, rules, site))
    return sorted(sites, key=lambda site: world.map.distance(site, start))


def found_outpost(game: State, seat: str, action: actions.FoundOutpost, scene: Scene) -> None:
    world, force, nation = game.world, game.world.forces[action.force], game.world.nations[seat]
    check_at_peace(world, action.force)
    require(force.strength, N_("That force has nothing fit."))
    if not is_open_country(world, game.options, force.place):
        text = N_("An outpost must lie more than {number} miles from every capital and outpost.")
        raise Refused(text, number=game.options.neighbour_miles)
    if len(nation.outposts) >= MOST_OUTPOSTS:
        raise Refused(N_("A nation may have at most {most} outposts."), most=MOST_OUTPOSTS)
    scene.tell(news(force, ForceStep.SETTLED, settle(game, seat, force.place)))
    world.books[seat].achieve(Aim.SETTLE)


def settle(game: State, seat: str, place: Place) -> str:
    """Returns the outpost's name."""
    outposts = game.world.nations[seat].outposts
    names = listed(game.story_of(seat).city_names) or [_("Outpost")]
    name = _first_unused(names, outposts)
    outposts[name] = place
    return name
