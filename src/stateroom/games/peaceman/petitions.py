"""Coups, spies, annexations and all else that a nation asks for, on the moderator's terms."""

from stateroom.engine import N_, Aside, Refused, Scene
from stateroom.engine.petitions import PetitionStep, RefusePetition, WithdrawPetition, check_may_petition
from stateroom.games.peaceman import actions, events, leaders
from stateroom.games.peaceman.actions import Deed, Effect, Terms
from stateroom.games.peaceman.events import ForceStep, LeaderStep, RulingStep
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.war import forces
from stateroom.games.peaceman.world import Request


def petition(game: State, seat: str, action: actions.Petition, scene: Scene) -> None:
    world, request = game.world, Request([seat], action.text.strip())
    check_may_petition(seat, request.text, world.requests.values())
    world.requests[f"{seat}.{world.books[seat].new_id()}"] = request
    request.tell(seat, request.text, PetitionStep.SENT, scene)


def name_terms(game: State, by: str, action: actions.NameTerms, scene: Scene) -> None:
    request, terms = game.world.requests.get(action.petition or ""), action.terms
    if not (seat := request.seats[0] if request else action.nation):
        raise Refused(N_("Choose the nation that this is for."))
    _check(game, seat, terms)
    if request:
        request.terms, request.version = terms, request.version + 1
        request.tell(seat, terms.note, PetitionStep.ANSWERED, scene)
    else:
        _carry_out(game, seat, terms, RulingStep.DECREED, scene)


def _check(game: State, seat: str, terms: Terms) -> None:
    for effect in terms.effects:
        if not (nation := game.world.nations.get(effect.nation)):
            raise Refused(N_("There is no such nation."))
        if effect.deed in (Deed.ANNEX, Deed.SPY) and effect.nation == seat:
            raise Refused(N_("A nation cannot do that to itself."))
        if effect.deed is Deed.DEPOSE and not nation.story:
            text = N_("{seat} was founded in the short form, so its leader stays.")
            raise Refused(text, seat=effect.nation)


def refuse(game: State, by: str, action: RefusePetition, scene: Scene) -> None:
    game.world.requests.pop(action.petition).refuse(action.reason, scene)


def withdraw(game: State, seat: str, action: WithdrawPetition, scene: Scene) -> None:
    request = game.world.requests.pop(action.petition)
    request.tell(seat, request.text, PetitionStep.WITHDRAWN, scene)


def accept(game: State, seat: str, action: actions.AcceptTerms, scene: Scene) -> None:
    terms = game.world.requests[action.petition].terms
    assert terms
    _check(game, seat, terms)
    _carry_out(game, seat, terms, RulingStep.SUCCEEDED, scene)
    del game.world.requests[action.petition]


def _carry_out(game: State, seat: str, terms: Terms, success: RulingStep, scene: Scene) -> None:
    books = game.world.books[seat]
    if terms.money > books.money or terms.capacity > books.capacity:
        raise Refused(N_("{seat} cannot pay that this month."), seat=seat)
    books.money -= terms.money
    books.capacity -= terms.capacity
    failed = terms.needed > 1 and scene.roll(1, N_("A petition"), seat, audience=seat) < terms.needed
    scene.tell(events.Ruled(seat, RulingStep.FAILED if failed else success, Aside(terms.note)), seat)
    for effect in terms.effects:
        # An earlier effect may have annexed it.
        if effect.on_failure == failed and effect.nation in game.world.nations:
            _take_effect(game, seat, effect, scene)


def _take_effect(game: State, seat: str, effect: Effect, scene: Scene) -> None:
    world, target = game.world, effect.nation
    nation, books = world.nations[target], world.books[target]

    def tell(number: int = 0, *audience: str) -> None:
        other = seat if effect.deed is Deed.ANNEX else None
        scene.tell(events.Ruled(target, RulingStep(effect.deed), Aside(""), number, other), *audience)

    match effect.deed:
        case Deed.STAT:
            leaders.move_stat(game, target, effect.stat, effect.amount, scene)
        case Deed.MONEY:
            books.money = max(0, books.money + effect.amount)
            tell(books.money, target)
        case Deed.DAMAGE | Deed.POINTS:
            setattr(nation, effect.deed, total := max(0, getattr(nation, effect.deed) + effect.amount))
            tell(total)
        case Deed.BLOCKADE | Deed.REOPEN:
            nation.blockaded = effect.deed is Deed.BLOCKADE
            tell()
        case Deed.SPY:
            tell(books.money, seat)
            for force in world.forces_of(target).values():
                scene.tell(forces.news(force, ForceStep.SPIED, counts=force.fit), seat)
        case Deed.DEPOSE:
            nation.heirs = []
            leaders.succeed(game, target, LeaderStep.DEPOSED, scene)
        case Deed.ANNEX:
            tell()
            _annex(game, seat, target)


def _annex(game: State, seat: str, target: str) -> None:
    """Its forces and places change hands, and its seat may found another nation."""
    world, nation = game.world, game.world.nations.pop(target)
    for place in (nation.home, *nation.outposts.values()):
        forces.settle(game, seat, place)
    for name, force in world.forces_of(target).items():
        force.owner, force.destination, force.name = seat, None, forces.unused_name(world, seat, force.name)
        world.disengage(name)
    world.requests = {name: each for name, each in world.requests.items() if target not in each.seats}
    for held in (world.books, world.applications, world.fortunes or {}):
        held.pop(target, None)
