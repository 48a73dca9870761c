"""Peaceman as the engine sees it."""

from collections.abc import Callable, Iterable
from typing import Any

from stateroom.engine import MODERATOR, N_, Action, Allowed, Measures, Offer, Ready, Refusal, Scene, places
from stateroom.engine.petitions import RefusePetition, WithdrawPetition
from stateroom.games.peaceman import actions as a
from stateroom.games.peaceman import (
    bots,
    economy,
    fortunes,
    goals,
    knowledge,
    leaders,
    months,
    offers,
    petitions,
    refusals,
    trade,
)
from stateroom.games.peaceman.chartering import founding, suggestions
from stateroom.games.peaceman.printed import Asset, Stat
from stateroom.games.peaceman.state import State
from stateroom.games.peaceman.war import combat, forces, orders, weapons
from stateroom.games.peaceman.world import World

RULES: dict[type[Action], Callable[[State, str, Any, Scene], None]] = {
    a.FoundNation: founding.found_nation,
    a.SubmitCharter: founding.submit,
    a.JudgeCharter: founding.judge,
    a.SetMap: founding.set_map,
    a.Build: economy.build,
    a.Invest: economy.invest,
    a.Repair: economy.repair,
    a.SendMoney: economy.send_money,
    a.OfferTrade: trade.offer_trade,
    a.OfferArms: trade.offer_arms,
    a.AcceptDeal: trade.accept,
    a.EndDeal: trade.end,
    a.Forgo: trade.forgo,
    a.FormForce: forces.form,
    a.SplitForce: forces.split,
    a.MergeForces: forces.merge,
    a.Disband: forces.disband,
    a.GiveOrders: forces.give_orders,
    a.FoundOutpost: forces.found_outpost,
    a.Refit: forces.refit,
    a.OrderAttack: orders.order_attack,
    a.OrderStrike: orders.order_strike,
    a.CancelOrder: orders.cancel,
    a.Battle: combat.battle,
    a.Withdraw: combat.withdraw,
    a.StrategicAttack: combat.strategic_attack,
    a.Quarantine: weapons.quarantine,
    a.Disaster: fortunes.disaster,
    a.RollFortunes: fortunes.roll,
    a.JudgeFortune: fortunes.judge,
    a.NameHeir: leaders.name_heir,
    a.SetGoal: goals.set_goal,
    a.ClaimGoal: goals.claim,
    a.DropGoal: goals.drop,
    a.JudgeGoal: goals.judge,
    a.Petition: petitions.petition,
    a.NameTerms: petitions.name_terms,
    a.AcceptTerms: petitions.accept,
    RefusePetition: petitions.refuse,
    WithdrawPetition: petitions.withdraw,
}
UNSETTLING = (a.JudgeCharter, a.MergeForces, a.Disband, a.NameTerms, a.AcceptTerms)
"""After these, a deal may have lost what it was about."""


class Peaceman(State):
    title = N_("Peaceman")
    blurb = N_("Found a nation, and play it in posts and orders for months. The table does the sums.")
    seat_counts = range(2, 41)
    takes_new_seats = True
    short_options = {"rounds": 12}
    minutes = (120, 6000)
    shared_actions = (Ready, RefusePetition, WithdrawPetition)
    bots = {"sensible": bots.sensible, "random": bots.random_bot}
    labels = {
        **{term.value: term.text for term in (*Stat, *Asset)},
        "rounds": N_("Months (empty for no set end)"),
        "seats": N_("Nations to begin with"),
        "seat_name": N_("Nation’s name"),
        "add_seat": N_("Add a nation"),
        "final_round": N_("That was the last month"),
        "by_moderator": N_("The moderator runs it"),
        "damage": N_("Damage"),
        "points": N_("Points"),
        "money": N_("Billions"),
        "capacity": N_("Capacity"),
        "wounded": N_("Wounded"),
        "era": N_("Era"),
        "eras": N_("Eras"),
        "year": N_("First year, if not the era’s"),
        "first_month": N_("First month of that year, 1 to 12"),
        "blocks_a_point": N_("Blocks for each point of a branch"),
        "support_percent": N_("Warn me when support troops pass this % of a branch"),
        "market_price": N_("The market’s price, in billions"),
        "unmet_damage": N_("Damage for each unmet import"),
        "raising_cost": N_("Capacity to raise a stat, for each point of its new value"),
        "repair_price": N_("Billions that repair as much as a point of capacity"),
        "damage_limit": N_("Damage that costs a stat"),
        "long_goal_points": N_("Points for a long-term goal"),
        "short_goal_points": N_("Points for a short-term goal"),
        "fertile_months": N_("Months in which a fertile leader adds 1 Population"),
        "base_speed_percent": N_("% of the standard speed, before Deployment"),
        "deployment_percent": N_("% more for each point of Deployment"),
        "days_a_month": N_("Days of travel in a month"),
        "blast_miles": N_("Miles of a secondary blast"),
        "neighbour_miles": N_("Miles within which forces are neighbours"),
        "disaster_chance": N_("Monthly % chance of a disaster"),
        "birth_chance": N_("Monthly % chance of an heir"),
        "death_chance": N_("Monthly % chance of a leader’s death"),
        "old_age": N_("Age from which that chance grows"),
    }

    @classmethod
    def suggest_seat(cls, index: int) -> dict[str, Any]:
        return {"name": suggestions.nation_name(index)}

    def prepare(self) -> None:
        """A seat that is removed takes its nation with it."""
        world, seats = self.world, {seat.id for seat in self.seats}
        for held in (world.nations, world.books, world.applications):
            for seat in held.keys() - seats:
                del held[seat]
        world.forces = {name: force for name, force in world.forces.items() if force.owner in seats}

    def preparations(self) -> Iterable[Offer]:
        return offers.preparations(self)

    def start(self, scene: Scene) -> None:
        months.begin(self, scene)

    def offers(self) -> Iterable[Offer]:
        return offers.awaited(self)

    def optional_offers(self, who: str) -> Iterable[Offer]:
        for seat in self.seats:
            if who in seat.members:
                return offers.of_a_seat(self, seat.id, seat.members)
        return offers.of_the_moderator(self) if who == MODERATOR else ()

    def invitations(self) -> Iterable[Offer]:
        return offers.invitations(self)

    def why_not(self, by: str, action: Action) -> Refusal | None:
        return refusals.why_not(self, by, action)

    def apply(self, by: str, action: Action, scene: Scene) -> None:
        world, seat = self.world, self.seat_of(by) or MODERATOR
        if isinstance(action, a.EndMonth):
            months.close(self, scene)
        elif isinstance(action, Ready):
            action.mark(seat, world.ready)
        else:
            RULES[type(action)](self, seat, action, scene)
        if books := world.books.get(seat):
            books.last_heard = self.round or 1
        if type(action) in UNSETTLING:
            trade.drop_the_void(self, scene)
        if world.orders:
            orders.drop_the_void(world, self.options, scene)

    def skip(self, scene: Scene) -> None:
        months.close(self, scene)

    def end(self, scene: Scene) -> None:
        months.close(self, scene, is_last=True)

    def adjustable(self) -> dict[str, Allowed]:
        return offers.adjustable(self.world)

    def adjust(self, owner: str, name: str, to: int, scene: Scene) -> None:
        world = self.world
        if name in list(Asset):
            force = world.forces[owner]
            force.add({Asset(name): to - force.fit.get(Asset(name), 0)})
        elif name in world.nations[owner].stats:
            world.nations[owner].stats[name] = to
        else:
            setattr(world.books[owner] if name == "money" else world.nations[owner], name, to)

    def own_names(self) -> dict[str, str]:
        return {name: force.name for name, force in self.world.forces.items()}

    def measures(self) -> Measures:
        attacker, defender = self.world.scores or (None, None)
        measures: Measures = {"table.attacker_score": attacker, "table.defender_score": defender}
        for seat, nation in self.world.nations.items():
            measures |= {f"{seat}.{stat}": value for stat, value in nation.stats.items()}
            measures |= {f"{seat}.damage": nation.damage, f"{seat}.points": nation.points}
        return measures

    def secrets(self, seat: str) -> Measures:
        if not (books := self.world.books.get(seat)):
            return {}
        measures: Measures = {f"{seat}.money": books.money, f"{seat}.capacity": books.capacity}
        for name, force in self.world.forces_of(seat).items():
            measures |= {f"{name}.{asset}": force.fit.get(asset, 0) for asset in Asset}
            measures[f"{name}.wounded"] = force.wounded.get(Asset.SOLDIERS, 0)
        return measures

    def details(self, viewer: str | None) -> World:
        return knowledge.known_to(self.world, viewer if viewer == MODERATOR else self.seat_of(viewer))

    def papers(self, viewer: str | None) -> knowledge.Papers:
        return knowledge.papers_of(self, viewer if viewer == MODERATOR else self.seat_of(viewer))

    def round_name(self, round: int) -> str:
        return self.options.month(round).label

    def seconds_of_round(self, round: int) -> int:
        return 10 * 60

    def ranking(self) -> dict[str, int]:
        nations = self.world.nations
        return places({seat.id: nations[seat.id].points if seat.id in nations else -1 for seat in self.seats})
