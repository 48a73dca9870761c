"""What the moderator is shown: all that waits for a ruling, and the secrets."""

from msgspec import structs

from stateroom.engine import View
from stateroom.games.revolution import goals, uprisings
from stateroom.games.revolution.ui.panels import offers_named
from stateroom.games.revolution.world import World
from stateroom.tables.snapshot import OpenOffer
from stateroom.web.look import Inputs, Look


class DeskPanels(Look):
    def rulings(self, moderator: View, offers: list[OpenOffer]) -> Inputs:
        world: World = moderator.details
        rising = world.rising
        return {
            "offers": offers_named(
                offers,
                "shuffle_board",
                "set_odds",
                "cede",
                "name_terms",
                "price_goal",
                "price_goals",
                "judge_goal",
            ),
            "odds": uprisings.suggested_odds(world),
            "tiles": len(uprisings.tiles_of(world, rising.seats)) if rising else 0,
            "guest": world.placing.seats[0] if world.placing and world.placing.seats else None,
            "requests": {
                name: (request, moderator.papers.by_id.get(request.item))
                for name, request in world.requests.items()
            },
            "goals": [
                (name, seat, goal, goals.suggested_price(world, seat, goal))
                for name, (seat, goal) in goals.all_goals(world).items()
                if goal.claimed or goal.points is None
            ],
            "titles": {law.id: law.title for law in world.laws},
        }

    def secrets(self, moderator: View) -> Inputs:
        world: World = moderator.details
        hands = {seat: structs.replace(hand, tallies={}) for seat, hand in world.hands.items()}
        return {
            "hands": hands,
            "treasury": world.treasury,
            "titles": {law.id: law.title for law in world.laws},
        }
