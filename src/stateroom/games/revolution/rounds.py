"""The round and its phases (R2, R3), upkeep (R7) and death (R15). `settle` does what needs no decision."""

from stateroom.engine import N_, Outcome, Scene, in_the_lead
from stateroom.games.revolution import actions, battles, events, goals, petitions, settling, uprisings, work
from stateroom.games.revolution.law import institutions, lawmaking, levies
from stateroom.games.revolution.law.clauses import Figure, Occasion
from stateroom.games.revolution.law.statutes import value
from stateroom.games.revolution.printed import FOOD, MILITIA, District, Phase, Role
from stateroom.games.revolution.setup import undrawn_roles
from stateroom.games.revolution.state import State
from stateroom.games.revolution.world import CAPITAL, Hand, Placing, World


def begin(state: State, scene: Scene) -> None:
    world, lots = state.world, undrawn_roles(state.seats)
    undecided = [seat.id for seat in state.seats if not seat.role]
    drawn = scene.shuffled(undecided, N_("Draw the roles")) if len(set(lots)) > 1 else undecided
    for seat, role in zip(drawn, lots, strict=True):
        world.people[seat].role = role
        scene.tell(events.RoleDrawn(seat, role))
    world.round, world.last_round = 1, state.last_round
    in_order = [seat for role in Role for seat in world.people if world.people[seat].role is role]
    world.placing = Placing("opening", in_order)
    _open(world, Phase.PLACEMENT, scene)


def _open(world: World, phase: Phase, scene: Scene) -> None:
    resting = [seat for seat, hand in world.hands.items() if hand.queue and hand.queue.rest]
    world.phase, world.turn, world.ready = phase, None, resting if phase in (Phase.DEALS, Phase.GOALS) else []
    scene.tell(events.PhaseOpened(world.round, phase))


def advance(state: State, scene: Scene) -> None:
    world = state.world
    if world.phase is Phase.LAWMAKING:
        institutions.count_elections(world, scene)
        _open(world, Phase.ACTIONS, scene)
    elif world.phase is Phase.DEALS:
        _open_maintenance(world, scene) if next_upkeep(world) == world.round else _open_goals(world, scene)
    else:
        goals.close_phase(world, scene)
        finish(state) if world.round >= state.last_round else _open_round(state, scene)


def finish(state: State) -> None:
    world = state.world
    world.phase = world.turn = world.placing = world.battle = world.rising = None
    world.ready = []
    points = {seat: standing.points for seat, standing in world.people.items()}
    state.outcome = Outcome("final_round", in_the_lead(points))


def _open_round(state: State, scene: Scene) -> None:
    world = state.world
    state.round = world.round = world.round + 1
    world.deals, world.signatures, world.strife = {}, {}, False
    for seat, standing in world.people.items():
        hand = world.hands[seat]
        standing.turns, standing.marks = 0, []
        hand.queue, hand.spent, hand.glimpses, hand.spied = None, {}, {}, {}
        hand.leaves = [leave for leave in hand.leaves if leave.kind == "licence"]
    lawmaking.enact(world, scene)
    world.phase = Phase.PLACEMENT
    world.placing = Placing("return", [seat for seat in world.starting_at() if not world.people[seat].alive])


def _refresh(world: World, scene: Scene) -> None:
    world.worked = []
    for seat, hand in world.hands.items():
        raised = len(world.tiles(seat, District.CAPITAL)) * value(world, "capital_militia", seat)
        hand.goods[MILITIA] = raised + hand.count(MILITIA) * value(world, "stockpile_militia", seat)
    institutions.draw_lots(world, scene)
    levies.levy(world, world.living(), Occasion.ROUND, scene)
    _open(world, Phase.LAWMAKING, scene)


def next_upkeep(world: World) -> int:
    """The round of the first that is still to come."""
    first, interval = value(world, "first_upkeep"), value(world, "upkeep_interval")
    is_skipped = world.placing and world.placing.occasion == "uprising"
    is_past = is_skipped or world.phase in (Phase.MAINTENANCE, Phase.GOALS)
    earliest = max(first, world.round + bool(is_past))
    return earliest + (first - earliest) % interval


def tiles_unfed(world: World, seat: str) -> int:
    return -(-max(0, levies.hunger_of(world, seat)) // max(1, value(world, "upkeep", seat)))


def _open_maintenance(world: World, scene: Scene) -> None:
    _open(world, Phase.MAINTENANCE, scene)
    levies.levy(world, world.living(), Occasion.UPKEEP, scene)
    for seat in world.living():
        hand, world.people[seat].short = world.hands[seat], tiles_unfed(world, seat)
        paid = min(hand.count(FOOD), levies.upkeep_of(world, seat))
        hand.add({FOOD: -paid})
        scene.tell(events.Fed(seat, paid), seat)
        if short := world.people[seat].short:
            scene.tell(events.Starving(seat, short))
    if not any(standing.short for standing in world.people.values()):
        for hand in world.hands.values():
            hand.tally(Figure.PLENTY)


def give_up(world: World, seat: str, action: actions.GiveUp, scene: Scene) -> None:
    world.hand_over(action.tile, None, scene)
    world.people[seat].short -= 1
    levies.indemnify(world, seat, scene)


def _spoil(world: World, scene: Scene) -> None:
    for seat, hand in world.hands.items():
        books, kept = hand.books(), value(world, "preserved", seat)
        if (spoiled := hand.count(FOOD) - kept) > 0:
            hand.add({FOOD: -spoiled})
            scene.tell(events.Spoiled(seat, spoiled), seat)
        if hand.unbooked:
            hand.declare(books | {FOOD: min(kept, books.get(FOOD, 0))})
    if FOOD in world.treasury:
        world.treasury[FOOD] = min(world.treasury[FOOD], value(world, "preserved"))


def _open_goals(world: World, scene: Scene) -> None:
    officers = {*world.rulers(), *(holder.seat for holder in world.offices.values())}
    for seat, hand in world.hands.items():
        if seat in officers and "risen" not in world.people[seat].marks:
            hand.tally(Figure.ROUNDS_IN_OFFICE)
        if not world.strife:
            hand.tally(Figure.PEACE)
    _open(world, Phase.GOALS, scene)


def settle(state: State, scene: Scene) -> None:
    """Each pass of its loop ends a turn or a phase, or uses up a queued job, so it cannot go on for ever."""
    while not state.outcome and _step(state.world, scene):
        pass


def _step(world: World, scene: Scene) -> bool:
    _take_census(world, scene)
    if placing := world.placing:
        return _step_placement(world, placing, scene)
    institutions.wind_up(world, scene)
    if world.phase is Phase.ACTIONS:
        return _step_actions(world, scene)
    if world.phase is Phase.MAINTENANCE and not any(standing.short for standing in world.people.values()):
        _spoil(world, scene)
        _open_goals(world, scene)
    if world.phase is Phase.GOALS:
        goals.score_tracked(world, scene)
    return False


def _take_census(world: World, scene: Scene) -> None:
    owners = {land.owner for land in world.land.values()}
    rulers = {land.owner for land in world.land.values() if land.district is CAPITAL}
    for seat, standing in world.people.items():
        if standing.rules and seat not in rulers:
            for other in world.people.keys() - {seat}:
                world.hands[other].tally(Figure.DEPOSITIONS, seat)
        standing.rules = seat in rulers
        if seat in owners:
            standing.alive = True
        elif standing.alive and not world.placing:
            standing.alive, standing.short, hand = False, 0, world.hands[seat]
            # Technology stays with the seat (R24).
            world.hands[seat] = Hand(hand.technologies, hand.bonuses, hand.precedents, hand.tallies)
            scene.tell(events.Died(seat))


def _step_placement(world: World, placing: Placing, scene: Scene) -> bool:
    if placing.occasion == "return":
        placing.seats = [seat for seat in placing.seats if not world.people[seat].alive]
    if placing.seats:
        if settling.free_tiles(world, placing) or settling.spare_tiles(world, placing):
            return False
        settling.pass_over(placing, scene)
        return True
    world.placing = None
    _take_census(world, scene)
    _open_goals(world, scene) if placing.occasion == "uprising" else _refresh(world, scene)
    return True


def _next_to_play(world: World) -> str | None:
    for seat in world.starting_at(world.turn):
        if world.people[seat].alive and "passed" not in world.people[seat].marks:
            return seat
    return None


def _step_actions(world: World, scene: Scene) -> bool:
    if battle := world.battle:
        battles.review(world, battle, scene)
        return not world.battle
    if rising := world.rising:
        uprisings.review(world, rising, scene)
        return not world.rising
    petitions.review(world, scene)
    world.turn = seat = _next_to_play(world)
    if seat and (queued := world.hands[seat].queue):
        work.take_queued_turn(world, seat, queued, scene)
        return True
    if not (seat or world.requests):
        _open(world, Phase.DEALS, scene)
    return False
