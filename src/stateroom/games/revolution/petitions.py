"""Petitions, the terms that answer them, and the precedents that they leave (R23, R24)."""

from msgspec import structs

from stateroom.engine import N_, Refused, Scene, require
from stateroom.engine.petitions import PetitionStep, RefusePetition, WithdrawPetition, check_may_petition
from stateroom.games.revolution import actions, events, making
from stateroom.games.revolution.actions import Keep
from stateroom.games.revolution.events import Thing
from stateroom.games.revolution.inventions import IMPERSONAL, LOOKS, Terms
from stateroom.games.revolution.law import drafting, levies
from stateroom.games.revolution.law.clauses import SELF, Act, Occasion
from stateroom.games.revolution.law.statutes import Case, Deed
from stateroom.games.revolution.printed import WARES, title_of
from stateroom.games.revolution.world import Request, World

MOST_PRECEDENTS = 200


def _open(world: World, seats: list[str], text: str = "", item: str | None = None) -> Request:
    seats = list(dict.fromkeys(seats))
    name = world.new_id(seats[0], ".".join(["petition", *seats[1:]]))
    return world.requests.setdefault(name, Request(seats, text, item=item))


def petition(world: World, seat: str, action: actions.Petition, scene: Scene) -> None:
    check_may_petition(seat, action.text.strip() or action.item, world.requests.values())
    request = _open(world, [seat, *action.with_], action.text.strip(), action.item)
    world.end_turn()
    scene.tell(events.Busy(seat))
    request.tell(seat, request.text or title_of(str(action.item)), PetitionStep.SENT, scene)


def name_terms(world: World, by: str, action: actions.NameTerms, scene: Scene) -> None:
    if not (terms := action.terms):
        raise Refused(N_("That is not in the catalogue, so it needs terms."))
    seats = action.seats if action.petition is None else world.requests[action.petition].seats
    require(seats and set(seats) <= set(world.living()), N_("Choose the seats that asked."))
    terms.check(world.wares, drafting.parties(world, terms.clauses))
    drafting.check_clauses(world, making.pact_of(world, seats[0], terms, None))
    if action.keep is not Keep.NO:
        require(terms.id not in WARES, N_("A starting recipe has that name. Call this one something else."))
        if len(world.precedents) >= MOST_PRECEDENTS:
            raise Refused(N_("This table has as many precedents as it can keep."))
    request = _open(world, action.seats) if action.petition is None else world.requests[action.petition]
    request.terms, request.keep, request.accepted, request.host = terms, action.keep, [], None
    request.version += 1
    request.tell(request.seats[0], terms.name, PetitionStep.ANSWERED, scene)


def decree(world: World, by: str, action: actions.Decree, scene: Scene) -> None:
    terms = action.terms
    is_plain = structs.replace(terms, about="", effects=[], clauses=[], rounds=None) == Terms(terms.name)
    require(is_plain, N_("A decree has only a name, effects and clauses."))
    subjects = [effect.who for effect in terms.effects if effect.what not in IMPERSONAL]
    subjects += [each for clause in terms.clauses for each in structs.astuple(clause)]
    require(SELF not in subjects, N_("Say whom it happens to."))
    require(not any(effect.what in LOOKS for effect in terms.effects), N_("Only a petition wins a look."))
    terms.check(world.wares, drafting.parties(world, terms.clauses))
    making.check_site(world, "", terms, action.target)
    scene.tell(events.Decreed(terms.name))
    making.bring_about(world, [], terms, action.target if terms.needs_target else None, scene)


def refuse(world: World, by: str, action: RefusePetition, scene: Scene) -> None:
    world.requests.pop(action.petition).refuse(action.reason, scene)


def withdraw(world: World, seat: str, action: WithdrawPetition, scene: Scene) -> None:
    """The terms were named for them all, so without one of the others they are to be named again."""
    request = world.requests[action.petition]
    request.tell(seat, request.terms.name if request.terms else "", PetitionStep.WITHDRAWN, scene)
    if seat in request.seats[1:]:
        request.seats.remove(seat)
        request.terms, request.accepted, request.host = None, [], None
    else:
        del world.requests[action.petition]


def workshop(world: World, request: Request, terms: Terms) -> str | None:
    """The tile that the first petitioner works for it, if it needs one."""
    if request.tile or not terms.district:
        return None
    fresh = [tile for tile in world.tiles(request.seats[0], terms.district) if tile not in world.worked]
    require(fresh, N_("That needs an unworked tile of this kind: {thing}."), thing=terms.district)
    return fresh[0]


def _judged(world: World, seat: str, request: Request, terms: Terms, target: str | None) -> Case:
    """Asking cannot be forbidden (R19), but the work and its yield obey the law."""
    making.check_means(world, seat, terms)
    case, deed = Case(world, seat), Deed(["petition"], gets=making.yield_of(terms), gives=terms.cost)
    if seat == request.seats[0]:
        making.check_site(world, seat, terms, target)
    if tile := workshop(world, request, terms):
        subjects = making.subjects_of(world, terms, tile)
        deed = structs.replace(deed, acts=["petition", Act.PRODUCE], subjects=subjects)
    return case if request.tile else case.judge(deed)


def accept(world: World, seat: str, action: actions.AcceptTerms, scene: Scene) -> None:
    request = world.requests[action.petition]
    terms, first = request.terms, request.seats[0]
    assert terms
    target = action.target if seat == first and terms.needs_target else request.target
    if seat in request.seats:
        _judged(world, seat, request, terms, target)
    host = making.host_of(world, request.seats, terms, target) if first in (seat, *request.accepted) else None
    is_agreed = {*request.seats, host} <= {seat, *request.accepted, None}
    # Things may have changed since the others accepted.
    cases = [_judged(world, payer, request, terms, target) for payer in request.seats if is_agreed]
    request.target, request.host, request.accepted = target, host, [*request.accepted, seat]
    request.tell(seat, terms.name, PetitionStep.ACCEPTED, scene)
    if not is_agreed:
        return
    del world.requests[action.petition]
    tile = workshop(world, request, terms)
    world.worked += [tile] if tile else []
    harvest = making.yield_of(terms) if tile or request.tile else {}
    dues = [levies.assess(case, Occasion.PRODUCE, harvest) for case in cases]
    _keep(world, request, terms, scene)
    if making.make(world, request.seats, terms, target, scene):
        for case, owed in zip(cases, dues, strict=True):
            levies.pay_on_yield(case, harvest, owed, scene)
    for case in cases:
        case.close()


def _keep(world: World, request: Request, terms: Terms, scene: Scene) -> None:
    # Everyone sees a new ware. It comes now, whatever the roll, so that no later crime brings it (R20).
    if terms.stuff:
        world.wares[terms.id] = terms.stuff
        world.arms |= {terms.id: terms.bonuses} if terms.bonuses else {}
    if request.keep is Keep.ALL:
        world.precedents[terms.id] = terms
        scene.tell(events.Precedent(Thing(terms.id)))
    for seat in request.seats if request.keep is Keep.SEAT else ():
        world.hands[seat].precedents[terms.id] = terms


def review(world: World, scene: Scene) -> None:
    """The dead withdraw."""
    for name, request in list(world.requests.items()):
        for seat in request.parties:
            if name in world.requests and seat in request.parties and not world.people[seat].alive:
                withdraw(world, seat, WithdrawPetition(name), scene)
