"""A law's life: announced, perhaps vetoed, enacted, and ended (R17). A pact skips to the third."""

from collections.abc import Sequence

from stateroom.engine import MODERATOR, Scene
from stateroom.games.revolution import actions, events
from stateroom.games.revolution.events import Bundle, Fate
from stateroom.games.revolution.inventions import Terms
from stateroom.games.revolution.law import clauses as c
from stateroom.games.revolution.law import institutions, levies
from stateroom.games.revolution.law.clauses import Act, Clause, Figure, Occasion
from stateroom.games.revolution.law.drafting import check_clauses, check_new_law
from stateroom.games.revolution.law.statutes import bound_by, has_right, members_of, obey, value
from stateroom.games.revolution.printed import Stuff, id_of
from stateroom.games.revolution.world import Law, World

ENDED_KEPT = 12


def voters(world: World) -> list[str]:
    return [seat for seat in world.living() if has_right(world, seat, Act.VETO)]


def announce(world: World, seat: str, action: actions.AnnounceLaw, scene: Scene) -> None:
    world.check_id(action.id, bool(action.id and world.law(action.id)))
    check_new_law(world, action.clauses)
    obey(world, seat, Act.ANNOUNCE_LAW)
    law_id, title = action.id or world.new_id(seat, "law"), " ".join(action.title.split())
    world.bills.append(Law(law_id, title, seat, world.round, action.text, action.clauses, action.rounds))
    world.ready = []  # everyone must have the chance to veto it
    scene.tell(events.Announced(seat, title))


def circle_of(world: World, seats: Sequence[str], clauses: Sequence[Clause]) -> list[str]:
    """Those who would know of a pact. With none it is public, as it is unless it binds only named seats."""
    named = [getattr(each, field, None) for each in clauses for field in ("who", "to", "permit")]
    circle = list(dict.fromkeys([*seats, *filter(None, named)]))
    can_be_hidden = all(isinstance(each, c.Rule | c.Tax | c.Cap | c.Set) for each in clauses)
    return circle if seats and can_be_hidden and world.people.keys() >= set(circle) else []


def seal(world: World, seats: Sequence[str], terms: Terms, clauses: list[c.AnyClause], scene: Scene) -> None:
    """Puts a pact in force. With no seats, it is the moderator's decree."""
    circle = circle_of(world, seats, clauses)
    pact = world.new_id([*seats, *world.people][0], ".".join(["pact", *circle]))
    law = Law(pact, terms.name, "", world.round - 1, terms.about, clauses, terms.rounds)
    law.is_pact, law.circle = True, circle
    world.laws.append(law)
    scene.tell(events.LawChanged(law.title, Fate.SEALED), *circle)
    _take_effect(world, law, clauses, scene)


def opponents_needed(world: World) -> int:
    """Silence is assent. At first a law needs every voter, so one is enough to stop it."""
    count = len(voters(world))
    return max(1, count - -(-count * value(world, "majority") // 100) + 1)


def veto(world: World, seat: str, action: actions.Veto, scene: Scene) -> None:
    law = world.law(action.law)
    assert law
    needed = opponents_needed(world)
    if seat != MODERATOR:
        obey(world, seat, Act.VETO)
        law.opponents.append(seat)
    if seat == MODERATOR or len(law.opponents) >= needed:
        end(world, law, Fate.VETOED, scene)
    else:
        scene.tell(events.Opposed(seat, law.title))


def withdraw(world: World, seat: str, action: actions.WithdrawLaw, scene: Scene) -> None:
    if law := world.law(action.law):
        end(world, law, Fate.WITHDRAWN, scene)


def give_clauses(world: World, seat: str, action: actions.GiveClauses, scene: Scene) -> None:
    """In a law that is in force, new ones that act once do so now."""
    law = world.law(action.law)
    assert law
    added = [clause for clause in action.clauses if clause not in law.clauses]
    check_clauses(world, action.clauses)
    law.clauses, law.circle = action.clauses, circle_of(world, law.circle, action.clauses)
    scene.tell(events.LawChanged(law.title, Fate.AMENDED), *law.circle)
    if law in world.laws:
        _take_effect(world, law, added, scene)


def end(world: World, law: Law, fate: Fate, scene: Scene) -> None:
    if fate in (Fate.EXPIRED, Fate.REPEALED):
        levies.levy(world, world.living(), Occasion.END, scene, only=law.clauses)
    world.laws = [other for other in world.laws if other is not law]
    world.bills = [other for other in world.bills if other is not law]
    law.fate, law.round = fate, world.round
    world.ended = world.ended if law.circle else [*world.ended, law][-ENDED_KEPT:]
    for hand in world.hands.values():
        hand.leaves = [leave for leave in hand.leaves if leave.law != law.id]
    if fate is not Fate.REVOKED:  # the uprising tells of them all at once
        scene.tell(events.LawChanged(law.title, fate), *law.circle)


def enact(world: World, scene: Scene) -> None:
    """As a round opens."""
    for law in [law for law in world.laws if law.rounds and world.round > law.round + law.rounds]:
        end(world, law, Fate.EXPIRED, scene)
    while world.bills:
        world.laws.append(law := world.bills.pop(0))
        world.hands[law.author].tally(Figure.LAWS_PASSED)
        scene.tell(events.LawChanged(law.title, Fate.ENACTED))
        _take_effect(world, law, law.clauses, scene)


def _take_effect(world: World, law: Law, clauses: Sequence[Clause], scene: Scene) -> None:
    for clause in clauses:
        match clause:
            case c.Repeal() if repealed := world.law(clause.law):
                world.hand(law.author).tally(Figure.LAWS_REPEALED, repealed.id)
                end(world, repealed, Fate.REPEALED, scene)
            case c.Society():
                world.societies.setdefault(id_of(clause.name), [])
            # Since it was announced, an inventor may have taken the name for a real good.
            case c.Currency() if world.wares.setdefault(id_of(clause.name), Stuff.NOTE) is Stuff.NOTE:
                for seat in bound_by(world, clause):
                    world.grant(seat, {id_of(clause.name): clause.amount}, scene)
            case c.Seize() if not _seize(world, law, clause, scene):
                scene.tell(events.LawChanged(law.title, Fate.NO_SEIZURE))
    institutions.draw_lots(world, scene)
    levies.levy(world, world.living(), Occasion.ONCE, scene, only=clauses)


def _seize(world: World, law: Law, clause: c.Seize, scene: Scene) -> bool:
    """Whole or not at all, and never of someone's last tile."""
    owner, price = world.land[clause.tile].owner, {clause.good: clause.compensation}
    taker = next(iter(members_of(world, clause.to)), None)
    if not taker or taker == owner:
        return False
    if owner and (len(world.tiles(owner)) < 2 or not world.hands[taker].holds(price)):
        return False
    world.hand_over(clause.tile, taker, scene)
    if owner and clause.compensation:
        world.hands[taker].add(price, -1)
        world.hands[owner].add(price)
        scene.tell(events.Taxed(taker, law.title, Bundle(price), owner))
    return True
