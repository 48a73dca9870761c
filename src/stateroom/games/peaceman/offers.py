"""Who may do what now, and why the rest is refused."""

from collections.abc import Iterator, Sequence
from functools import partial

from stateroom.engine import MODERATOR, N_, Action, Allowed, Between, ListOf, Offer, Ready, Refusal
from stateroom.engine.actions import attribute_of
from stateroom.engine.limits import LARGEST_NUMBER
from stateroom.engine.petitions import RefusePetition, WithdrawPetition
from stateroom.games.peaceman import actions as a
from stateroom.games.peaceman.printed import TARGETS, Asset, Branch, Calamity, Quality, Stat, Trait
from stateroom.games.peaceman.world import State

HER = [MODERATOR]
ANY, SOME = Between(0, LARGEST_NUMBER), Between(1, LARGEST_NUMBER)
BOTH = [True, False]


def _offer(
    who: Sequence[str], action: type[Action], is_sure: bool = False, **fields: Allowed
) -> Iterator[Offer]:
    """Nothing, if a field has no value to choose."""
    if all(each.min <= each.max if isinstance(each, Between) else each for each in fields.values()):
        yield Offer(
            action, who, {name.rstrip("_"): each for name, each in fields.items()}, open_ended=not is_sure
        )


def awaited(game: State) -> list[Offer]:
    """After the first month, a seat that has no nation holds nobody up."""
    world = game.world
    waits_for_all = game.round == 1 or not world.nations
    return [
        Offer(Ready, seat.members, {"ready": [True]})
        for seat in game.seats
        if seat.id not in world.ready
        and not seat.by_moderator
        and (waits_for_all or seat.id in world.nations)
    ] or [Offer(a.EndMonth, HER, closes_turn=True)]


def preparations(game: State) -> Iterator[Offer]:
    yield Offer(a.SetMap, HER, standing=True, open_ended=True)
    yield from _charters(game)
    for seat in game.seats:
        yield from _founding(game, seat.id, seat.members)


def _founding(game: State, seat: str, members: list[str]) -> Iterator[Offer]:
    yield Offer(a.SubmitCharter, members, standing=True, open_ended=True)
    if not game.options.guided and seat not in game.world.nations and seat not in game.world.applications:
        yield Offer(a.FoundNation, members, standing=True, open_ended=True)


def _charters(game: State) -> Iterator[Offer]:
    for seat, application in game.world.applications.items():
        if not application.sent_back:
            fields: dict[str, Allowed] = {
                "nation": [seat],
                "accept": BOTH,
                "charter": [None, application.charter],
            }
            yield Offer(a.JudgeCharter, HER, fields, standing=True, needs_judgement=bool(application.under))


def invitations(game: State) -> Iterator[Offer]:
    """Of each person's, the first is never refused."""
    world, members = game.world, {seat.id: seat.members for seat in game.seats}
    for seat in members:
        application = world.applications.get(seat)
        if seat not in world.nations and (not application or application.sent_back):
            yield Offer(a.SubmitCharter, members[seat], standing=True, open_ended=True)
    for name, deal in world.deals.items():
        if deal.awaits:
            question = f"{name} {deal.price} {deal.force} {[*deal.arms.values()]}"
            yield Offer(a.EndDeal, members[deal.awaits], {"deal": [name]}, question)
            yield Offer(a.AcceptDeal, members[deal.awaits], {"deal": [name]}, question, open_ended=True)
    for name, request in world.requests.items():
        about: dict[str, Allowed] = {"petition": [name]}
        if request.terms:
            who, question = members[request.seats[0]], f"{name} {request.version}"
            yield Offer(WithdrawPetition, who, about, standing=True)
            yield Offer(a.AcceptTerms, who, about, question, open_ended=True)
        else:
            yield Offer(RefusePetition, HER, about, standing=True, needs_judgement=True)
    yield from _charters(game)
    yield from _rulings(game)


def _rulings(game: State) -> Iterator[Offer]:
    world, is_last = game.world, game.round == game.options.rounds
    for name, order in world.orders.items():
        sides: dict[str, Allowed] = {"attacker": [name], "defender": [order.target]}
        if order.stat:
            yield Offer(a.StrategicAttack, HER, sides | {"stat": [order.stat]})
        elif world.can_fight(name, order.target):
            yield Offer(a.Battle, HER, sides, open_ended=True)
        yield Offer(a.CancelOrder, HER, {"order": [name]}, holds_deadline=True)
    for seat, books in world.books.items():
        for name, goal in books.goals.items():
            if goal.claimed:
                fields: dict[str, Allowed] = {"nation": [seat], "goal": [name], "met": BOTH}
                yield Offer(
                    a.JudgeGoal,
                    HER,
                    fields,
                    standing=not is_last,
                    needs_judgement=not goal.aim,
                    holds_deadline=is_last,
                )
    if world.fortunes is None and world.nations:
        yield Offer(a.RollFortunes, HER)
    for seat in world.fortunes or ():
        yield Offer(a.JudgeFortune, HER, {"nation": [seat], "keep": BOTH})


def of_the_moderator(game: State) -> Iterator[Offer]:
    world, offer = game.world, partial(_offer, HER)
    nations, forces = list(world.nations), list(world.forces)
    if awaited(game)[0].action is not a.EndMonth:
        yield Offer(a.EndMonth, HER)
    yield from offer(a.Disaster, True, nation=nations, kind=list(Calamity))
    yield from offer(a.Battle, attacker=forces, defender=forces)
    yield from offer(a.StrategicAttack, attacker=nations, defender=nations, stat=TARGETS)
    yield from offer(a.Refit, force=forces, quality=list(Quality))
    yield from offer(a.NameTerms, petition=[None, *world.requests], nation=[None, *nations])
    if world.requests:
        yield Offer(RefusePetition, HER, {"petition": list(world.requests)}, standing=True)
    yield Offer(a.SetMap, HER, standing=True, open_ended=True)


def of_a_seat(game: State, seat: str, members: list[str]) -> Iterator[Offer]:
    world, offer = game.world, partial(_offer, members)
    yield from offer(Ready, True, ready=[False] * (seat in world.ready))
    yield from _founding(game, seat, members)
    if not (nation := world.nations.get(seat)):
        return
    books, forces = world.books[seat], world.forces_of(seat)
    own, others, points = (
        list(forces),
        [other for other in world.nations if other != seat],
        Between(1, books.capacity),
    )
    yield from offer(a.Build, force=own, kind=list(Asset), points=points)
    yield from offer(a.Invest, stat=list(Stat), points=points)
    damaged = [other for other, each in world.nations.items() if each.damage]
    yield from offer(
        a.Repair, nation=damaged, points=Between(0, books.capacity), money=Between(0, books.money)
    )
    yield from offer(a.SendMoney, True, to=others, amount=Between(1, books.money))
    yield from offer(a.OfferArms, force=own, to=others, kind=list(Asset), count=SOME, price=ANY)
    yield from offer(a.FormForce, branch=list(Branch), outpost=[None, *nation.outposts])
    for action in (a.GiveOrders, a.SplitForce, a.Disband, a.FoundOutpost):
        yield from offer(action, force=own)
    yield from offer(a.MergeForces, force=own, into=own)
    yield from offer(a.OrderAttack, force=own, target=[name for name in world.forces if name not in forces])
    yield from offer(a.OrderStrike, True, nation=[] if books.has_struck else others, stat=TARGETS)
    yield from offer(
        a.CancelOrder, True, order=[name for name, order in world.orders.items() if order.seat == seat]
    )
    yield from offer(a.Withdraw, True, force=[*filter(world.is_engaged, own)])
    spreading = [name for name, force in forces.items() if force.infected and not force.quarantined]
    yield from offer(a.Quarantine, True, force=spreading)
    deals = [
        name
        for name, deal in world.deals.items()
        if seat in (deal.seller, deal.buyer) and seat != deal.awaits
    ]
    yield from offer(a.EndDeal, True, deal=deals)
    yield from offer(a.Petition)
    if asked := [name for name, request in world.requests.items() if seat in request.seats]:
        yield Offer(WithdrawPetition, members, {"petition": asked}, standing=True)
    if nation.story:
        imports, goals = nation.constitution.imports, books.goals.items()
        yield from offer(a.OfferTrade, with_=others, price=ANY)
        yield from offer(a.Forgo, True, goods=ListOf(imports, 0, len(imports)))
        yield from offer(a.NameHeir, True, trait=[] if nation.constitution.hereditary else list(Trait))
        yield from offer(a.SetGoal)
        for step in (a.ClaimGoal, a.DropGoal):
            yield from offer(
                step, True, goal=[name for name, goal in goals if not (goal.met or goal.claimed)]
            )


_NO_CAPACITY = Refusal(N_("Spend from 1 point up to the capacity that you have left this month."), "P6")
_NO_MONEY = Refusal(N_("Spend from 1 billion up to the money that you have left this month."), "P6")
_NOT_YOURS = Refusal(N_("That is not one of your forces."))
_NO_NATION = Refusal(N_("Choose another nation that has been founded."))
WRONG_VALUES = {
    "points": _NO_CAPACITY,
    **dict.fromkeys(("money", "amount"), _NO_MONEY),
    **dict.fromkeys(("force", "into"), _NOT_YOURS),
    **dict.fromkeys(("to", "with", "nation"), _NO_NATION),
    **dict.fromkeys(("attacker", "defender", "target"), Refusal(N_("There is no such opponent."))),
    "stat": Refusal(N_("A strike is at Population, Industry or one of the three branches."), "P15"),
}
NOTHING_TO_DO: dict[type[Action], Refusal] = {
    a.FoundNation: Refusal(N_("The short form is only for a script’s seat that has no nation yet.")),
    a.Repair: Refusal(N_("That nation has no damage to repair."), "P8"),
    a.Withdraw: Refusal(N_("Only a force of yours that is in a battle can withdraw."), "P13"),
    a.NameHeir: Refusal(N_("Only a nation whose rule is not hereditary names its heir."), "P17"),
    a.RollFortunes: Refusal(N_("The moderator rolls the fortunes once a month.")),
    a.OrderStrike: Refusal(N_("A nation may strike at another once a month.")),
    **dict.fromkeys((a.Build, a.Invest), _NO_CAPACITY),
    a.SendMoney: _NO_MONEY,
}


def why_not(game: State, by: str, action: Action) -> Refusal | None:
    kind, seat = type(action), game.seat_of(by)
    if not game.round:
        return NOTHING_TO_DO.get(kind)
    if seat and kind in (a.EndMonth, a.Disaster, a.Battle, a.StrategicAttack, a.Refit, a.NameTerms, a.SetMap):
        return Refusal(N_("Only the moderator may do that."))
    if seat and seat not in game.world.nations and kind not in (Ready, a.FoundNation):
        return Refusal(N_("Found your nation first."))
    for offer in game.optional_offers(by):
        for name, allowed in offer.fields.items() if offer.action is kind else ():
            if getattr(action, attribute_of(name)) not in allowed:
                is_particular = (kind, name) in ((a.Repair, "nation"), (a.Withdraw, "force"))
                return NOTHING_TO_DO[kind] if is_particular else WRONG_VALUES.get(name)
    return NOTHING_TO_DO.get(kind)
