"""Goals. They are secret until the moderator finds them met (P9)."""

from stateroom.engine import N_, Scene, require
from stateroom.games.peaceman import actions, events
from stateroom.games.peaceman.events import GoalStep, Wording
from stateroom.games.peaceman.limits import MOST_GOALS
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.world import Goal


def _tell(seat: str, step: GoalStep, goal: Goal, scene: Scene, points: int = 0) -> None:
    told = events.GoalChanged(seat, step, Wording(goal.text, goal.aim, goal.is_long), points)
    scene.tell(told, *(() if step is GoalStep.MET else (seat,)))


def set_goal(game: State, seat: str, action: actions.SetGoal, scene: Scene) -> None:
    books, goal = game.world.books[seat], Goal(action.text.strip(), action.aim, action.is_long)
    require(goal.text or goal.aim, N_("Say what the goal is."))
    require(all(other.key != goal.key for other in books.goals.values()), N_("No goal may be listed twice."))
    unmet = sum(not other.met for other in books.goals.values())
    require(unmet < MOST_GOALS, N_("A nation may have at most {most} open goals."), most=MOST_GOALS)
    books.goals[books.new_id()] = goal
    _tell(seat, GoalStep.SET, goal, scene)


def drop(game: State, seat: str, action: actions.DropGoal, scene: Scene) -> None:
    _tell(seat, GoalStep.DROPPED, game.world.books[seat].goals.pop(action.goal), scene)


def claim(game: State, seat: str, action: actions.ClaimGoal, scene: Scene) -> None:
    goal = game.world.books[seat].goals[action.goal]
    goal.claimed = True
    _tell(seat, GoalStep.CLAIMED, goal, scene)


def judge(game: State, by: str, action: actions.JudgeGoal, scene: Scene) -> None:
    seat, rules, goal = action.nation, game.options, game.world.books[action.nation].goals[action.goal]
    goal.claimed, goal.met = False, action.met
    if goal.is_reached:  # or it would come before her again at once
        goal.times = 0
    points = action.met * (rules.long_goal_points if goal.is_long else rules.short_goal_points)
    game.world.nations[seat].points += points
    _tell(seat, GoalStep.MET if action.met else GoalStep.DENIED, goal, scene, points)
