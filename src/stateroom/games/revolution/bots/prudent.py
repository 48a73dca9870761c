"""`sensible` feeds itself first. Then it trades, builds, legislates and follows its goals."""

from random import Random

from stateroom.engine import MODERATOR, Action, Offer, Ready, View, any_answer
from stateroom.games.revolution import actions as a
from stateroom.games.revolution import goals, uprisings
from stateroom.games.revolution.bots import household, politics
from stateroom.games.revolution.defaults import by_worth
from stateroom.games.revolution.printed import District, Phase
from stateroom.games.revolution.world import World


def sensible(view: View, rng: Random) -> Action:
    world: World = view.details
    offer = view.awaited[0]
    if view.viewer == MODERATOR:
        return _moderate(world, offer, rng)
    seat, harmless = str(view.seat), any_answer(offer, rng)
    home, battle = household.Household(world, seat, view.papers, rng), world.battle
    match harmless:
        case a.Place():
            return a.Place(max(_choices(offer, "tile"), key=home.appeal_of))
        case a.GiveUp():
            return a.GiveUp(by_worth(world, _choices(offer, "tile"))[-1])
        case a.Cede():
            return _from_the_largest(world, offer)
        case a.Pass():
            return home.take_turn({each.action for each in view.awaited}) or harmless
        case a.Surrender():
            return a.Defend(world.fresh_units(seat))
        case a.Retreat() if battle:
            return a.Fight()
        case a.AllowPassage():
            return a.AllowPassage(rng.random() < 0.5)
        case a.Join():
            return a.Join(politics.is_aggrieved(home))
        case a.GoAhead():
            return a.GoAhead(politics.dares(home))
        case a.DeclineDeal(deal) if home.gains_by(world.deals[deal].offer):
            return a.AcceptDeal(deal)
        case a.WithdrawPetition(petition):
            return home.answer_terms(petition) or harmless
        case a.Elect(office):
            return a.Elect(office, rng.choice([seat, *world.rulers()]))
        case Ready():
            may = {each.action: each for each in view.optional}
            if world.phase is Phase.LAWMAKING:
                return politics.legislate(home, may) or harmless
            return (
                home.seek_food() if a.OfferDeal in may else home.pick_goal() if a.SetGoal in may else None
            ) or harmless
    return harmless


def _moderate(world: World, offer: Offer, rng: Random) -> Action:
    """It prices goals that have conditions, sets the suggested odds, and grants what is in the catalogue."""
    match any_answer(offer, rng):
        case a.SetOdds():
            return uprisings.suggested_odds(world)
        case a.PriceGoal(name):
            return a.PriceGoal(name, goals.suggested_price(world, *goals.all_goals(world)[name]))
        case a.JudgeGoal(name):
            return a.JudgeGoal(name, met=False)
        case a.RefusePetition(name):
            return a.NameTerms(petition=name, keep=a.Keep.ALL)
        case a.Cede():
            return _from_the_largest(world, offer)
        case harmless:
            return harmless


def _choices(offer: Offer, name: str) -> list[str]:
    allowed = offer.fields[name]
    assert isinstance(allowed, list)
    return allowed


def _from_the_largest(world: World, offer: Offer) -> a.Cede:
    """Everyone reasons alike, so they agree."""
    worst_first = by_worth(world, _choices(offer, "tile"))[::-1]
    spare = [tile for tile in worst_first if world.land[tile].district is not District.CAPITAL] or worst_first
    return a.Cede(max(spare, key=lambda tile: len(world.tiles(world.land[tile].owner))))
