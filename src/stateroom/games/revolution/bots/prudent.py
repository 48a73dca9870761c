"""`sensible` feeds itself first. Then it trades, builds, legislates and follows its goals."""

from collections.abc import Callable, Sequence
from random import Random

from stateroom.engine import MODERATOR, Action, Offer, Ready, View, any_answer
from stateroom.engine.petitions import RefusePetition, WithdrawPetition
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import goals, uprisings
from stateroom.games.revolution.bots import politics
from stateroom.games.revolution.bots.household import Household
from stateroom.games.revolution.defaults import by_worth
from stateroom.games.revolution.printed import District
from stateroom.games.revolution.world import World

Plans = Sequence[tuple[type[Action], Callable[[Household], Action | None]]]
"""In order of preference, each with the offer that it needs."""

ON_ITS_TURN: Plans = (
    (a.Uprising, politics.revolt),
    (a.Crime, Household.crime),
    (a.Petition, Household.improve),
    (a.Produce, Household.work),
    (a.Exchange, Household.exchange),
    (a.Attack, Household.attack),
)
BEFORE_IT_IS_READY: Plans = (
    (a.Veto, politics.veto),
    (a.AnnounceLaw, politics.legislate),
    (a.OfferDeal, Household.seek_food),
    (a.SetGoal, politics.pick_goal),
)


def sensible(view: View, rng: Random) -> Action:
    world: World = view.details
    offer = view.awaited[0]
    if view.viewer == MODERATOR:
        return _moderate(world, offer, rng)
    seat, harmless = str(view.seat), any_answer(offer, rng)
    home = Household(world, seat, view.papers, rng)
    match harmless:
        case a.Pass():
            return _first_of(ON_ITS_TURN, home, view.awaited) or harmless
        case Ready():
            return _first_of(BEFORE_IT_IS_READY, home, view.optional) or harmless
        case a.Place():
            return a.Place(max(_tiles(offer), key=home.appeal_of))
        case a.GiveUp():
            return a.GiveUp(by_worth(world, _tiles(offer))[-1])
        case a.Cede():
            return _from_the_largest(world, offer)
        case a.Surrender():
            return a.Defend(world.fresh_units(seat))
        case a.Retreat():
            return a.Fight()
        case a.Join():
            return a.Join(politics.joins(home))
        case a.GoAhead():
            return a.GoAhead(politics.dares(world))
        case a.DeclineDeal(deal) if home.gains_by(world.deals[deal].offer):
            return a.AcceptDeal(deal)
        case WithdrawPetition(name) if terms := world.requests[name].terms:
            return a.AcceptTerms(name, home.site_for(terms))
        case a.Elect(office):
            return a.Elect(office, rng.choice([seat, *world.rulers()]))
    return harmless


def _first_of(plans: Plans, home: Household, offers: list[Offer]) -> Action | None:
    offered = {offer.action for offer in offers}
    return next(filter(None, (plan(home) for action, plan in plans if action in offered)), None)


def _moderate(world: World, offer: Offer, rng: Random) -> Action:
    """It prices goals that have conditions, sets the suggested odds, and grants what is in the catalogue."""
    match any_answer(offer, rng):
        case a.SetOdds():
            return uprisings.suggested_odds(world)
        case a.PriceGoal(name):
            return a.PriceGoal(name, goals.suggested_price(world, *goals.all_goals(world)[name]))
        case a.JudgeGoal(name):
            return a.JudgeGoal(name, met=False)
        case RefusePetition(name):
            return a.NameTerms(petition=name, keep=a.Keep.ALL)
        case a.Cede():
            return _from_the_largest(world, offer)
        case harmless:
            return harmless


def _tiles(offer: Offer) -> list[str]:
    allowed = offer.fields["tile"]
    assert isinstance(allowed, list)
    return allowed


def _from_the_largest(world: World, offer: Offer) -> a.Cede:
    """Everyone reasons alike, so they agree."""
    worst_first = by_worth(world, _tiles(offer))[::-1]
    spare = [tile for tile in worst_first if world.land[tile].district is not District.CAPITAL] or worst_first
    return a.Cede(max(spare, key=lambda tile: len(world.tiles(world.land[tile].owner))))
