"""Why no offer allows an action."""

from stateroom.engine import N_, Action, Ready, Refusal
from stateroom.engine.actions import attribute_of
from stateroom.games.peaceman import actions as a
from stateroom.games.peaceman.state import State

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
    if seat and seat not in game.world.nations and kind not in (Ready, a.FoundNation):
        return Refusal(N_("Found your nation first."))
    for offer in game.optional_offers(by):
        for name, allowed in offer.fields.items() if offer.action is kind and offer.has_answer else ():
            if getattr(action, attribute_of(name)) not in allowed:
                is_particular = (kind, name) in ((a.Repair, "nation"), (a.Withdraw, "force"))
                return NOTHING_TO_DO[kind] if is_particular else WRONG_VALUES.get(name)
    return NOTHING_TO_DO.get(kind)
