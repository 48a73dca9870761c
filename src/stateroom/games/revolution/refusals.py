"""Why no offer allows an action."""

from stateroom.engine import MODERATOR, N_, Action, Advance, Refusal
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import battles, work
from stateroom.games.revolution.law.clauses import Act
from stateroom.games.revolution.law.statutes import Case, Deed, objection
from stateroom.games.revolution.printed import Phase
from stateroom.games.revolution.world import World

TURN_TAKING = (a.Produce, a.Exchange, a.Crime, a.Attack, a.Uprising, a.Petition, a.Pass)
DEALING, OF_GOALS = (a.OfferDeal, a.AcceptDeal), (a.SetGoal, a.PriceGoal, a.ClaimGoal, a.JudgeGoal)
PHASES: list[tuple[tuple[type[Action], ...], list[Phase], str, str | None]] = [
    (TURN_TAKING, [Phase.ACTIONS], N_("That belongs to the phase of actions."), "R3"),
    (DEALING, [Phase.ACTIONS, Phase.DEALS], N_("Deals are made during the actions and the last call."), "R6"),
    ((a.AnnounceLaw, a.Veto), [Phase.LAWMAKING], N_("That belongs to the phase of lawmaking."), "R17"),
    (OF_GOALS, [Phase.GOALS], N_("That belongs to the phase of goals."), "R21"),
    ((a.Place,), [Phase.PLACEMENT], N_("No land is being settled now."), None),
]
OTHERWISE: dict[type[Action], Refusal] = {
    a.Place: Refusal(N_("It is not for you to settle that tile now."), "R1"),
    a.Cede: Refusal(N_("That tile cannot be handed over now."), "R16"),
    a.GiveUp: Refusal(N_("Only a seat that is short of food gives up a tile, and only its own."), "R7"),
    a.Exchange: Refusal(N_("That needs a market of your own that has not been worked this round."), "R5"),
    a.Crime: Refusal(N_("That needs an unworked red-light tile, and a law to break unseen."), "R20"),
    a.Uprising: Refusal(N_("An uprising is of living seats that have not passed and own no capital."), "R11"),
    a.Petition: Refusal(N_("Name only other living seats, and only what is in the catalogue.")),
    a.OfferDeal: Refusal(N_("A deal is with another living seat."), "R6"),
    a.AcceptDeal: Refusal(N_("No such offer is open to you."), "R6"),
    a.AnnounceLaw: Refusal(N_("Only a revolutionary announces laws."), "R17"),
    a.Veto: Refusal(N_("A revolutionary may veto another’s law, while it is being announced."), "R17"),
    a.Enrol: Refusal(N_("A society is joined by those to whom it is open, and left during the lawmaking.")),
    a.SetGoal: Refusal(N_("The new revolutionaries set no goals this round."), "R14"),
    a.ClaimGoal: Refusal(N_("You can claim a goal of your own from the round after it was set."), "R21"),
}


def why_not(world: World, seat: str, action: Action) -> Refusal | None:
    for kinds, phases, text, rule in PHASES:
        if isinstance(action, kinds) and world.phase not in phases:
            return Refusal(text, rule)
    if isinstance(action, Advance) and world.phase is Phase.GOALS:
        return Refusal(N_("A claim is waiting to be judged."), "R21")
    if seat == MODERATOR:
        return Refusal(N_("This phase ends by itself."), "R2") if isinstance(action, Advance) else None
    if not (world.people[seat].alive or isinstance(action, a.Place)):
        return Refusal(N_("Until you have a tile again, you can neither act nor deal."), "R15")
    if isinstance(action, TURN_TAKING + DEALING) and (world.battle or world.rising):
        return Refusal(N_("The attack or uprising must be settled first."))
    if isinstance(action, TURN_TAKING) and world.turn != seat:
        return Refusal(N_("It is not your turn."), "R3")
    match action:
        case a.Produce():
            return objection(work.plan, world, seat, action)
        case a.Attack():
            return objection(battles.check_attack, world, seat, action)
        case a.Uprising() if "backed_down" in world.people[seat].marks:
            return Refusal(N_("You may not call a second uprising this round."), "R12")
    acts = [action.do(), Act.DEAL] if isinstance(action, a.OfferDeal) else [action.do()]
    return objection(Case(world, seat).judge, Deed(acts)) or OTHERWISE.get(type(action))
