"""Founding a nation, and changing what it was founded with."""

from random import Random

from stateroom.engine import MODERATOR, N_, Aside, Refusal, Refused, Scene, require
from stateroom.games.peaceman import actions, events, leaders, months
from stateroom.games.peaceman.chartering import faults, suggestions
from stateroom.games.peaceman.chartering.charter import Charter, Constitution, Person
from stateroom.games.peaceman.events import CharterStep
from stateroom.games.peaceman.limits import MOST_DRAFTS
from stateroom.games.peaceman.printed import TRAITS
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.war import forces
from stateroom.games.peaceman.world import Application, Books, Goal, Leader, Nation


def taken_ids(game: State) -> set[str]:
    return {*game.world.forces, *(seat.id for seat in game.seats), "table", MODERATOR}


def found_nation(game: State, seat: str, action: actions.FoundNation, scene: Scene) -> None:
    constitution = Constitution(action.government, action.like, economy=action.economy)
    charter = Charter("", constitution, Person(trait=action.trait), orbat=action.orbat, card=action.card)
    found = [*faults.of_government(constitution), *faults.of_card(charter, game.options, taken_ids(game))]
    if not all(unit.id for unit in action.orbat):
        found.append(Refusal(N_("Each force needs an id."), "P4"))
    faults.refuse(found)
    _found(game, seat, charter, None)
    scene.tell(events.Chartered(seat, CharterStep.FOUNDED, Aside("")))


def submit(game: State, seat: str, action: actions.SubmitCharter, scene: Scene) -> None:
    world, rules = game.world, game.options
    rng = Random(f"{seat} {game.round}")
    charter = action.charter or suggestions.suggest(world, rules, game.seats, seat, rng)
    nation, last = world.nations.get(seat), world.applications.get(seat)
    drafts = last.drafts + 1 if last and not last.sent_back else 1
    require(drafts <= MOST_DRAFTS, N_("Wait until the moderator has read your charter."))
    faults.refuse(faults.faults_of(charter, rules, taken_ids(game), nation))
    world.applications[seat] = Application(game.write(charter), nation.leader if nation else None, drafts)
    scene.tell(events.Chartered(seat, CharterStep.SUBMITTED, Aside("")), seat)


def judge(game: State, by: str, action: actions.JudgeCharter, scene: Scene) -> None:
    world, seat, charter = game.world, action.nation, game.charter_of(action.nation)
    if not action.accept:
        world.applications[seat].sent_back, world.applications[seat].note = True, action.note
        scene.tell(events.Chartered(seat, CharterStep.SENT_BACK, Aside(action.note)), seat)
        return
    under = world.applications.pop(seat).under
    if charter.name.strip():
        scene.new_names[seat] = charter.name
    step = CharterStep.AMENDED if seat in world.nations else CharterStep.FOUNDED
    scene.tell(events.Chartered(seat, step, Aside(charter.constitution.style)))
    if step is CharterStep.AMENDED:
        _amend(game, seat, charter, under, scene)
        return
    _found(game, seat, charter, game.write(charter.story))
    if charter.constitution.hereditary:
        leaders.bear_heir(game, seat, scene, age=max(0, charter.leader.age - 30))


def _found(game: State, seat: str, charter: Charter, story: str | None) -> None:
    world, month = game.world, max(game.round, 1)
    home = world.map.within(charter.constitution.place or suggestions.site_for(world, game.seats, seat))
    leader, bonus = leaders.aged(charter.leader, month), TRAITS.get(charter.leader.trait)
    stats = faults.stats_of(charter)
    world.nations[seat] = Nation(charter.constitution, stats, home, leader, month, bonus, story)
    world.books[seat] = books = Books(last_heard=month)
    wishes = (wish for wish in charter.goals if wish.aim or wish.text.strip())
    books.goals = {books.new_id(): Goal(wish.text.strip(), wish.aim, wish.is_long) for wish in wishes}
    for unit in charter.orbat:
        forces.enlist(game, forces.raised(seat, unit, home), unit.id)
    if game.round:
        months.fund(game, seat)


def _amend(game: State, seat: str, charter: Charter, under: Leader | None, scene: Scene) -> None:
    world, nation = game.world, game.world.nations[seat]
    before = dict(nation.stats)
    for stat, shift in faults.shifts(nation, charter).items():
        nation.shift(stat, shift)
    nation.constitution, nation.story = charter.constitution, game.write(charter.story)
    nation.home = world.map.within(charter.constitution.place or nation.home)
    if nation.leader == under:
        leaders.install(nation, leaders.aged(charter.leader, max(game.round, 1)))
    leaders.tell_changes(seat, nation, before, scene)


def set_map(game: State, by: str, action: actions.SetMap, scene: Scene) -> None:
    """Everything keeps its place, as far as the new map reaches."""
    world, atlas = game.world, action.map
    if atlas.picture and not (atlas.picture in game.files and atlas.picture.endswith(".jpg")):
        raise Refused(N_("Upload the picture first."))
    world.map = atlas
    for nation in world.nations.values():
        nation.home = atlas.within(nation.home)
        nation.outposts = {name: atlas.within(place) for name, place in nation.outposts.items()}
    for force in world.forces.values():
        force.place = atlas.within(force.place)
        force.destination = force.destination and atlas.within(force.destination)
    scene.tell(events.MapChanged())
