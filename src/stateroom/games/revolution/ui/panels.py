"""What a player is shown: their hand, their question, their business and the statute book."""

from msgspec import structs

from stateroom.engine import View
from stateroom.games.revolution import battles, goals, rounds, uprisings
from stateroom.games.revolution.law import lawmaking, levies
from stateroom.games.revolution.printed import Phase
from stateroom.games.revolution.ui.sheets import usual_work
from stateroom.games.revolution.world import World
from stateroom.tables.state.snapshot import OpenOffer
from stateroom.web.look import Inputs, Look

BESIDE_THE_QUESTION = ("surrender", "ready", "queue", "unqueue", "announce_law", "set_goal")


def offers_named(offers: list[OpenOffer], *names: str) -> dict[str, OpenOffer]:
    return {offer.do: offer for offer in offers if offer.do in names}


def _book(world: World, offers: list[OpenOffer], *names: str) -> Inputs:
    """What a law's entry needs, besides the law."""
    return {
        "titles": world.titles,
        "offers": offers_named(offers, *names),
        "needed": lawmaking.opponents_needed(world) if world.bills else 1,
        "societies": world.societies,
        "enrolments": [offer.fields for offer in offers if offer.do == "enrol"],
    }


class PlayerPanels(Look):
    def standing(self, view: View) -> Inputs:
        world: World = view.details
        seat = str(view.seat)
        hand, due = world.hand(seat), rounds.next_upkeep(world)
        return {
            "goods": {ware: hand.count(ware) for ware in world.wares if hand.count(ware)},
            "spent": hand.spent,
            "alive": world.people[seat].alive,
            "tiles": len(world.tiles(seat)),
            "upkeep": due if due <= world.last_round else None,
            "is_due": due == world.round,
            "owed": levies.upkeep_of(world, seat),
            "lost": rounds.tiles_unfed(world, seat),
            "technologies": hand.technologies,
            "leaves": [(leave, law.title) for leave in hand.leaves if (law := world.law(leave.law))],
            "waiting": sum(deal.is_open and deal.offer.to == seat for deal in world.deals.values())
            + sum(seat in request.undecided() for request in world.requests.values()),
        }

    def controls(self, view: View, offers: list[OpenOffer]) -> Inputs:
        world: World = view.details
        seat, battle, rising = str(view.seat), world.battle, world.rising
        mine = {offer.do: offer for offer in offers if offer.awaited or offer.do in BESIDE_THE_QUESTION}
        is_opening = world.placing and world.placing.occasion == "opening"
        open_to_veto = [law for offer in offers if offer.do == "veto" for law in offer.fields["law"]]
        inputs: Inputs = {
            "offers": mine,
            "stage": world.phase,
            "seat": seat,
            "role": world.people[seat].role if is_opening else None,
            "guest": world.placing.seats[0] if "cede" in mine and world.placing else None,
            "short": world.people[seat].short,
            "work": usual_work(world, seat) if "queue" in mine else {},
            "elections": [offer for offer in offers if offer.do == "elect"],
            "bills": [law for law in world.bills if law.id in open_to_veto],
            "book": _book(world, offers, "veto") if open_to_veto else None,
            "districts": {tile: world.land[tile].district for tile in world.tiles(seat)},
            "battle": None,
            "rising": None,
        }
        if battle and mine.keys() & {"allow_passage", "surrender", "fight"}:
            guard = battle.guard
            chance = battles.chance(world, battle.attacker, battle.tile, battle.units, guard) if guard else 0
            inputs |= {"battle": battle, "units": world.fresh_units(seat), "chance": float(chance)}
        if rising and mine.keys() & {"join", "go_ahead"}:
            inputs |= {"rising": rising, "tiles": len(uprisings.tiles_of(world, rising.seats))}
        return inputs

    def statutes(self, view: View, offers: list[OpenOffer]) -> Inputs:
        world: World = view.details
        book = _book(world, offers, "withdraw_law", "permit", "give_clauses", *["veto"] * (not view.seat))
        return {"book": book, "laws": world.laws, "bills": world.bills, "ended": world.ended}

    def business(self, view: View, offers: list[OpenOffer]) -> Inputs:
        world: World = view.details
        seat = str(view.seat)
        hand, is_dealing = world.hand(seat), world.phase in (Phase.ACTIONS, Phase.DEALS)
        return {
            "seat": seat,
            "offers": offers_named(offers, "offer_deal", "inspect", "spend", "set_goal", "claim_goal"),
            "answers": [offer for offer in offers if offer.do == "accept_terms"],
            "deals": {name: deal for name, deal in world.deals.items() if deal.is_open and is_dealing},
            "requests": world.requests,
            "sites": {tile: land.owner for tile, land in world.land.items()} if world.requests else {},
            "goals": {
                name: (structs.replace(goal, baseline={}), goals.progress(world, seat, goal))
                for name, goal in hand.goals.items()
            },
            "titles": world.titles,
            "glimpses": hand.glimpses,
            "spied": hand.spied,
            "books": {other: other_hand.goods for other, other_hand in world.hands.items() if other != seat},
            "treasury": world.treasury if levies.is_signatory(world, seat) else None,
            "signatures": world.signatures,
        }
