"""What the moderator is shown: all that waits for a ruling, and the secrets."""

from msgspec import structs

from stateroom.engine import View, _, ngettext
from stateroom.games.revolution import goals, uprisings
from stateroom.games.revolution.printed import Phase
from stateroom.games.revolution.ui.panels import offers_named
from stateroom.games.revolution.world import World
from stateroom.tables.state.snapshot import OpenOffer
from stateroom.web.look import Inputs, Look

RULINGS = ("shuffle_board", "set_odds", "cede", "name_terms", "price_goals", "decree")


class DeskPanels(Look):
    def caption(self, do: str, moderator: View) -> str:
        """It says what moving on would cost."""
        world: World = moderator.details
        if world.phase is Phase.GOALS and goals.claimed(world):
            return _("Refuse the claims, and end the round")
        if world.phase is Phase.GOALS and (count := len(goals.unpriced(world))):
            text = ngettext(
                "End the round, and drop {count} unpriced goal",
                "End the round, and drop {count} unpriced goals",
                count,
            )
            return text.format(count=count)
        if world.phase is Phase.ACTIONS and not world.turn:
            return _("Drop the petitions that wait")
        if world.rising and not world.rising.asked:
            return _("Use the suggested odds")
        captions = {
            Phase.LAWMAKING: _("Close the lawmaking"),
            Phase.DEALS: _("Close the deals"),
            Phase.GOALS: _("End the round"),
        }
        return (world.phase and captions.get(world.phase)) or super().caption(do, moderator)

    def rulings(self, moderator: View, offers: list[OpenOffer]) -> Inputs:
        world: World = moderator.details
        entries = moderator.papers.by_id
        return {
            "offers": offers_named(offers, *RULINGS),
            "odds": uprisings.suggested_odds(world),
            "tiles": len(uprisings.tiles_of(world, world.rising.seats)) if world.rising else 0,
            "guest": world.placing.seats[0] if world.placing and world.placing.seats else None,
            "requests": {name: (each, entries.get(each.item)) for name, each in world.requests.items()},
            "goals": [
                (name, seat, goal, goals.suggested_price(world, seat, goal))
                for name, (seat, goal) in goals.all_goals(world).items()
                if goal.claimed or goal.points is None
            ],
            "titles": world.titles,
        }

    def secrets(self, moderator: View) -> Inputs:
        world: World = moderator.details
        hands = {seat: structs.replace(hand, tallies={}) for seat, hand in world.hands.items()}
        return {"hands": hands, "treasury": world.treasury, "titles": world.titles}
