"""Secret goals: set, priced, claimed and judged (R21), or tracked by their conditions (R22)."""

from stateroom.engine import N_, Aside, Refused, Scene, require
from stateroom.games.revolution import actions, events
from stateroom.games.revolution.events import GoalStep
from stateroom.games.revolution.law import figures
from stateroom.games.revolution.law.clauses import Act, Condition, Figure
from stateroom.games.revolution.law.drafting import check_condition
from stateroom.games.revolution.law.statutes import Case, Deed, obey, objection, value
from stateroom.games.revolution.setup import Card, deck
from stateroom.games.revolution.world import Goal, World

PRICE_OF_PLAIN_TEXT = 3
WORTH = {
    Figure.TILES: 1.6,
    Figure.SHARE: 0.08,
    Figure.CONNECTED: 1.7,
    Figure.GOODS: 0.3,
    Figure.UNITS: 0.8,
    Figure.LARGEST_ARMY: 3,
    Figure.POINTS: 0.2,
    Figure.ACTIONS: 0.3,
    Figure.UPRISINGS: 3,
    Figure.UPRISINGS_SURVIVED: 4,
    Figure.DEPOSITIONS: 4,
    Figure.PLENTY: 3,
    Figure.LAWS_REPEALED: 3,
    Figure.BUILT: 3,
    Figure.DISCOVERIES: 4,
    Figure.CRIMES: 1.5,
}
"""Points for each one that is still lacking. Any other is worth 1."""


def all_goals(world: World) -> dict[str, tuple[str, Goal]]:
    return {name: (seat, goal) for seat, hand in world.hands.items() for name, goal in hand.goals.items()}


def unpriced(world: World) -> list[str]:
    return [name for name, (_seat, goal) in all_goals(world).items() if goal.points is None]


def claimed(world: World) -> list[str]:
    return [name for name, (_seat, goal) in all_goals(world).items() if goal.claimed]


def claimable(world: World, seat: str) -> list[str]:
    own = world.hand(seat).goals.items()
    return [name for name, goal in own if goal.round < world.round and not goal.claimed]


def progress(world: World, seat: str, goal: Goal) -> list[int]:
    """What each of its conditions counts now."""
    return [figures.count(world, seat, each.figure, each.what, goal.baseline) for each in goal.conditions]


def is_met(world: World, seat: str, goal: Goal) -> bool:
    met = map(Condition.is_met_by, goal.conditions, progress(world, seat, goal))
    return bool(goal.conditions) and all(met)


def new_goal(world: World, seat: str, text: str, conditions: list[Condition]) -> Goal:
    counted, tallies = tuple(condition.figure for condition in conditions), world.hand(seat).tallies
    baseline = {key: total for key, total in tallies.items() if key.startswith(counted)}
    return Goal(text.strip(), world.round, conditions, baseline)


def is_blind(conditions: list[Condition]) -> bool:
    """Whether they hold turns on others' secrets, so no screen may try them out."""
    return any(condition.figure is Figure.LARGEST_ARMY for condition in conditions)


def cards_for(world: World, seat: str) -> dict[str, Card]:
    """Those that it does not hold, has not scored, and has not met already."""
    return {name: card for name, card in deck().items() if _is_open(world, seat, card)}


def _is_open(world: World, seat: str, card: Card) -> bool:
    hand = world.hand(seat)
    if f"scored:{card.text}" in hand.tallies or any(goal.text == card.text for goal in hand.goals.values()):
        return False
    for each in card.conditions:
        if each.what and each.what not in (figures.subjects_of(world, each.figure) or ()):
            return False
    return is_blind(card.conditions) or not is_met(world, seat, new_goal(world, seat, "", card.conditions))


def set_goal(world: World, seat: str, action: actions.SetGoal, scene: Scene) -> None:
    hand, case = world.hands[seat], Case(world, seat).judge(Deed([Act.SET_GOAL]))
    if action.id not in hand.goals:
        world.check_id(action.id, action.id in all_goals(world))
        if len(hand.goals) >= value(world, "open_goals", seat):
            raise Refused(N_("You have as many open goals as are allowed. Change one instead."), "R21")
    card = deck().get(action.card or "")
    require(not action.card or (card and _is_open(world, seat, card)), N_("That card is not open to you."))
    goal = new_goal(world, seat, (card or action).text, (card or action).conditions)
    require(goal.text or goal.conditions, N_("Say what the goal is."))
    for condition in goal.conditions:
        check_condition(world, condition)
        is_of_land = condition.figure in (Figure.TILES, Figure.CONNECTED) and not condition.at_most
        if is_of_land and condition.amount > figures.count_tiles(world, world.land, condition.what):
            raise Refused(N_("The board has not so many such tiles."))
    require(not is_met(world, seat, goal), N_("A goal must not be true already."), "R22")
    case.close()
    hand.goals[action.id or world.new_id(seat, "goal")] = goal
    goal.points = card.points if card else None
    _tell(seat, goal, GoalStep.SET, scene)


def suggested_price(world: World, seat: str, goal: Goal) -> int:
    if not goal.conditions:
        return PRICE_OF_PLAIN_TEXT
    worth: dict[Figure, float] = {}  # the dearest of each figure, so that saying it twice adds nothing
    for each, found in zip(goal.conditions, progress(world, seat, goal), strict=True):
        # Shedding things is easy, and a tile of one's choosing is harder to get than any.
        ease = -0.3 if each.at_most else 2 if each.figure is Figure.TILES and each.what else 1
        effort = (each.amount - found) * ease * WORTH.get(each.figure, 1)
        worth[each.figure] = max(worth.get(each.figure, 0), effort)
    return max(1, min(10, round(sum(worth.values()))))


def price(world: World, by: str, action: actions.PriceGoal, scene: Scene) -> None:
    seat, goal = all_goals(world)[action.goal]
    goal.points = action.points
    _tell(seat, goal, GoalStep.PRICED, scene)


def price_all(world: World, by: str, action: object, scene: Scene) -> None:
    for name in unpriced(world):
        price(world, by, actions.PriceGoal(name, suggested_price(world, *all_goals(world)[name])), scene)


def claim(world: World, seat: str, action: actions.ClaimGoal, scene: Scene) -> None:
    goal = world.hands[seat].goals[action.goal]
    require(not goal.conditions, N_("That goal scores by itself, once its conditions hold."), "R22")
    obey(world, seat, Act.CLAIM_GOAL)
    goal.claimed = True
    _tell(seat, goal, GoalStep.CLAIMED, scene)


def judge(world: World, by: str, action: actions.JudgeGoal, scene: Scene) -> None:
    seat, goal = all_goals(world)[action.goal]
    goal.claimed = False
    _tell(seat, goal, GoalStep.MET if action.met else GoalStep.UNMET, scene)
    if action.met:
        del world.hands[seat].goals[action.goal]
        world.hands[seat].tally("scored", goal.text[:64])
        world.people[seat].points += goal.points or 0
        scene.tell(events.Scored(seat, goal.points or 0))


def score_tracked(world: World, scene: Scene) -> None:
    """Again after each, since its points may meet another goal."""
    for name, (seat, goal) in all_goals(world).items():
        is_due = goal.round < world.round and is_met(world, seat, goal)
        if is_due and not objection(obey, world, seat, Act.CLAIM_GOAL):
            judge(world, seat, actions.JudgeGoal(name, met=True), scene)
            score_tracked(world, scene)
            return


def close_phase(world: World, scene: Scene) -> None:
    for name, (seat, goal) in all_goals(world).items():
        if goal.points is None or "risen" in world.people[seat].marks:
            del world.hands[seat].goals[name]
            _tell(seat, goal, GoalStep.DROPPED, scene)


def _tell(seat: str, goal: Goal, step: GoalStep, scene: Scene) -> None:
    scene.tell(events.GoalChanged(seat, Aside(goal.text), goal.points, step, goal.conditions), seat)
