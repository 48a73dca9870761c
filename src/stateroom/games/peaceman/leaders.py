"""Leaders, their heirs and their traits (P17)."""

from stateroom.engine import N_, Scene
from stateroom.engine.limits import LONGEST_NAME
from stateroom.games.peaceman import actions, events
from stateroom.games.peaceman.chartering.charter import Person, listed
from stateroom.games.peaceman.events import LeaderStep, Quoted
from stateroom.games.peaceman.printed import TRAITS, Stat, Trait
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.world import Leader, Nation


def aged(person: Person, month: int) -> Leader:
    return Leader(person.name.strip(), person.trait, month - 12 * person.age)


def numbered(names: list[str], index: int) -> str:
    """A list of names starts again when it runs out."""
    lap, place = divmod(index, len(names))
    return f"{names[place][: LONGEST_NAME - 5]} {lap + 1}" if lap else names[place]


def _next_name(game: State, seat: str) -> str:
    nation = game.world.nations[seat]
    nation.names_used += 1
    return numbered(listed(game.story_of(seat).leader_names), nation.names_used - 1)


def _someone(game: State, seat: str, age: int, scene: Scene) -> Leader:
    trait = list(Trait)[scene.roll(1, N_("A leader’s trait"), seat, sides=len(Trait)) - 1]
    return aged(Person(_next_name(game, seat), trait, age), game.round)


def _tell(seat: str, step: LeaderStep, leader: Leader, scene: Scene) -> None:
    scene.tell(events.LeaderChanged(seat, step, Quoted(leader.name), leader.trait))


def bear_heir(game: State, seat: str, scene: Scene, age: int = 0) -> None:
    game.world.nations[seat].heirs.append(heir := _someone(game, seat, age, scene))
    _tell(seat, LeaderStep.NAMED if age else LeaderStep.BORN, heir, scene)


def name_heir(game: State, seat: str, action: actions.NameHeir, scene: Scene) -> None:
    heir = aged(Person(action.name.strip() or _next_name(game, seat), action.trait), game.round)
    game.world.nations[seat].heirs = [heir]
    _tell(seat, LeaderStep.NAMED, heir, scene)


def succeed(game: State, seat: str, why: LeaderStep, scene: Scene) -> None:
    nation = game.world.nations[seat]
    before = dict(nation.stats)
    _tell(seat, why, nation.leader, scene)
    install(nation, nation.heirs.pop(0) if nation.heirs else _someone(game, seat, Person().age, scene))
    nation.since = game.round + (why is LeaderStep.RETIRED)
    _tell(seat, LeaderStep.SUCCEEDS, nation.leader, scene)
    tell_changes(seat, nation, before, scene)


def install(nation: Nation, leader: Leader) -> None:
    """A bonus that found its stat at 6 takes nothing away when it goes."""
    if leader.trait is not nation.leader.trait:
        if nation.bonus:
            nation.shift(nation.bonus, -1)
        stat = TRAITS.get(leader.trait)
        nation.bonus = stat if stat and nation.shift(stat, 1) else None
    nation.leader = leader


def tell_changes(seat: str, nation: Nation, before: dict[str, int], scene: Scene) -> None:
    for stat in Stat:
        if (now := nation.stats[stat]) != before[stat]:
            scene.tell(events.StatMoved(seat, stat, now > before[stat], now))


def move_stat(game: State, seat: str, stat: Stat, amount: int, scene: Scene) -> None:
    nation = game.world.nations[seat]
    if nation.shift(stat, amount):
        scene.tell(events.StatMoved(seat, stat, amount > 0, nation.stats[stat]))
