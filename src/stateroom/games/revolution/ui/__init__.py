"""How Revolution looks: its hex board, its statute book, each player's business and the moderator's queue."""

from pathlib import Path
from typing import Any

from msgspec import structs

from stateroom.engine import Game, Names, Seat, View, _, ngettext
from stateroom.engine.events import AnyTold
from stateroom.games.revolution import (
    battles,
    figures,
    goals,
    institutions,
    lawmaking,
    levies,
    making,
    printed,
    rounds,
    setup,
    statutes,
    uprisings,
    work,
)
from stateroom.games.revolution.actions import Keep
from stateroom.games.revolution.clauses import GROUPS, Figure
from stateroom.games.revolution.events import Bundle
from stateroom.games.revolution.inventions import Catalogue, Kind, Special, Terms, wares_of
from stateroom.games.revolution.printed import Phase
from stateroom.games.revolution.ui import hexes, preview, sentences
from stateroom.games.revolution.ui.sheets import Sheets, usual_work
from stateroom.games.revolution.world import World
from stateroom.tables.snapshot import OpenOffer
from stateroom.web.look import Document, Inputs, Look

HEADLINE_LINES = 4


def _with_precedents(game: rounds.State) -> Catalogue:
    """What names a seat of this table cannot go to another."""
    world, catalogue = game.world, game.papers(None)
    kept = (
        catalogue.by_id
        | {name: terms for hand in world.hands.values() for name, terms in hand.precedents.items()}
        | world.precedents
    )
    while unfit := [name for name, terms in kept.items() if terms.fault(wares_of(kept.values()), ())]:
        del kept[unfit[0]]
    return Catalogue(catalogue.title, list(kept.values()))


def _asks(offers: list[OpenOffer], *names: str) -> dict[str, OpenOffer]:
    return {offer.do: offer for offer in offers if offer.do in names}


class RevolutionLook(Look):
    folder = Path(__file__).parent
    stylesheet = "revolution.css"
    draws_board = True
    board_is_personal = True
    main_options = {"rounds": rounds.USUAL_ROUNDS}
    settings = {"automatic": False}
    panels = ("business", "statutes")
    desk_panels = ("rulings", "statutes")
    document = Document(
        "catalogue", Catalogue, lambda: {"starting": setup.starting_catalogue()}, _with_precedents
    )
    helpers = {
        "battles": battles,
        "deck": setup.deck,
        "figures": figures,
        "hexes": hexes,
        "making": making,
        "preview": preview,
        "printed": printed,
        "say": sentences,
        "statutes": statutes,
        "uprisings": uprisings,
        "work": work,
        "institutions": institutions,
        "Bundle": Bundle,
        "Keep": Keep,
        "Kind": Kind,
        "Special": Special,
        "GROUPS": GROUPS,
        "blank_terms": Terms(),
        "no_names": Names(),
    }

    def describe(self, seat: Seat) -> str:
        assert isinstance(seat, setup.Player)
        return seat.role.label if seat.role else _("Role to be drawn")

    def last_round(self, game: Game) -> int:
        assert isinstance(game, rounds.State)
        return game.last_round

    def stage(self, watcher: View) -> str:
        phase: Phase | None = watcher.details.phase
        return phase.label if phase else ""

    def is_duty(self, do: str) -> bool:
        return do in ("start", "advance", "skip", "enter_dice")

    def caption(self, do: str, moderator: View) -> str:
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
        captions = {
            Phase.LAWMAKING: _("Close the lawmaking"),
            Phase.DEALS: _("Close the deals"),
            Phase.GOALS: _("End the round"),
        }
        return (world.phase and captions.get(world.phase)) or super().caption(do, moderator)

    def headline(self, watcher: View, story: list[AnyTold]) -> Inputs:
        weighty = [told for told in story if told.dice or told.event.momentous][:2]
        kept = [*weighty, *story[len(weighty) - HEADLINE_LINES :]]
        return {"story": [told for told in story if any(told is each for each in kept)]}

    def board(self, viewer: View) -> Inputs:
        world: World = viewer.details
        allowed = [offer.fields["tile"] for offer in viewer.awaited if "tile" in offer.fields]
        lit = [tile for tile in world.land if any(tile in each for each in allowed)]
        if any(offer.action.do() == "attack" for offer in viewer.awaited):
            own = [world.land[tile] for tile in world.tiles(viewer.seat)]
            lit += [
                tile
                for tile, land in world.land.items()
                if land.owner != viewer.seat and any(map(land.touches, own))
            ]
        battle, rising = world.battle, world.rising
        return {
            "land": world.land,
            "lit": lit,
            "worked": world.worked if world.phase is Phase.ACTIONS else [],
            "path": battles.path_of(world, battle.attacker, battle.via, battle.tile) if battle else [],
            "rebels": rising.seats if rising else [],
        }

    def standings(self, watcher: View, ranking: dict[str, int]) -> Inputs:
        world: World = watcher.details
        rows = {
            seat: {
                "points": standing.points,
                "tiles": len(world.tiles(seat)),
                "rules": world.is_ruler(seat),
                "alive": standing.alive,
            }
            for seat, standing in world.people.items()
        }
        return {
            "rows": rows,
            "ranking": ranking,
            "offices": world.offices,
            "laws": [law.title for law in world.laws],
            "bills": [law.title for law in world.bills],
        }

    def summary(self, watcher: View, story: list[AnyTold]) -> Inputs:
        return self.standings(watcher, {}) | {"story": story[-1:]}

    def status(self, watcher: View) -> Inputs:
        world: World = watcher.details
        upkeep = rounds.next_upkeep(world)
        return {
            "stage": world.phase,
            "turn": world.turn,
            "battle": world.battle,
            "rising": world.rising,
            "upkeep": upkeep,
            "round": world.round,
        }

    def standing(self, view: View) -> Inputs:
        world: World = view.details
        seat = str(view.seat)
        hand = world.hand(seat)
        return {
            "goods": {
                ware: (hand.count(ware), hand.spent.get(ware, 0)) for ware in world.wares if hand.count(ware)
            },
            "alive": world.people[seat].alive,
            "tiles": len(world.tiles(seat)),
            "upkeep": {
                "round": rounds.next_upkeep(world),
                "is_now": rounds.next_upkeep(world) == world.round,
                "owed": levies.upkeep_of(world, seat),
                "lost": rounds.tiles_unfed(world, seat),
            },
            "technologies": hand.technologies,
            "leaves": [(leave, law.title) for leave in hand.leaves if (law := world.law(leave.law))],
            "waiting": sum(deal.is_open and deal.offer.to == seat for deal in world.deals.values())
            + sum(seat in request.undecided() for request in world.requests.values()),
        }

    def controls(self, view: View, offers: list[OpenOffer]) -> Inputs:
        world: World = view.details
        seat, battle, rising = str(view.seat), world.battle, world.rising
        mine = {
            offer.do: offer
            for offer in offers
            if offer.awaited
            or offer.do in ("surrender", "ready", "queue", "unqueue", "announce_law", "set_goal")
        }
        inputs: Inputs = {
            "offers": mine,
            "stage": world.phase,
            "seat": seat,
            "role": world.people[seat].role
            if world.placing and world.placing.occasion == "opening"
            else None,
            "guest": world.placing.seats[0] if "cede" in mine and world.placing else None,
            "short": world.people[seat].short,
            "work": usual_work(world, seat) if "queue" in mine else {},
            "elections": [offer for offer in offers if offer.do == "elect"],
            "bills": self._bills(world, offers),
            "battle": None,
            "rising": None,
        }
        if battle and mine.keys() & {"allow_passage", "surrender", "fight"}:
            chance = battle.guard and battles.chance(
                world, battle.attacker, battle.tile, battle.units, battle.guard
            )
            inputs |= {"battle": battle, "units": world.fresh_units(seat), "chance": float(chance or 0)}
        if rising and mine.keys() & {"join", "go_ahead"}:
            tiles = len(uprisings.tiles_of(world, rising.seats))
            inputs |= {
                "rising": rising,
                "tiles": tiles,
                "chance": float(uprisings.chance(tiles, rising.odds) if rising.odds else 0),
            }
        return inputs

    def _bills(self, world: World, offers: list[OpenOffer]) -> Inputs | None:
        veto = _asks(offers, "veto")
        return (
            self._book(world, veto)
            | {"laws": [law for law in world.bills if law.id in veto["veto"].fields["law"]]}
            if veto
            else None
        )

    def _book(self, world: World, offers: dict[str, OpenOffer]) -> Inputs:
        titles = {law.id: law.title for law in (*world.ended, *world.laws, *world.bills)}
        return {
            "titles": titles,
            "offers": offers,
            "needed": lawmaking.opponents_needed(world) if world.bills else 1,
        }

    def statutes(self, view: View, offers: list[OpenOffer]) -> Inputs:
        world: World = view.details
        mine = _asks(offers, "withdraw_law", "permit", "give_clauses", *["veto"] * (not view.seat))
        return self._book(world, mine) | {"laws": world.laws, "bills": world.bills, "ended": world.ended}

    def business(self, view: View, offers: list[OpenOffer]) -> Inputs:
        world: World = view.details
        seat = str(view.seat)
        hand = world.hand(seat)

        def progress(goal: Any) -> list[int | None]:
            return [
                None
                if each.figure is Figure.LARGEST_ARMY
                else figures.count(world, seat, each.figure, each.what, goal.baseline)
                for each in goal.conditions
            ]

        return {
            "seat": seat,
            "offers": _asks(offers, "offer_deal", "inspect", "spend", "set_goal", "claim_goal"),
            "answers": [offer for offer in offers if offer.do == "accept_terms"],
            "deals": {
                name: deal
                for name, deal in world.deals.items()
                if deal.is_open and world.phase in (Phase.ACTIONS, Phase.DEALS)
            },
            "requests": world.requests,
            "sites": {tile: land.owner for tile, land in world.land.items()} if world.requests else {},
            "goals": {
                name: (structs.replace(goal, baseline={}), progress(goal))
                for name, goal in hand.goals.items()
            },
            "titles": {law.id: law.title for law in world.laws} if hand.goals else {},
            "books": {other: other_hand.goods for other, other_hand in world.hands.items() if other != seat},
            "treasury": world.treasury if seat in levies.signatories(world) else None,
            "signatures": world.signatures,
        }

    def rulings(self, moderator: View, offers: list[OpenOffer]) -> Inputs:
        world: World = moderator.details
        rising = world.rising
        return {
            "offers": _asks(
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

    def sheet(self, name: str, view: View, offers: list[OpenOffer], form: dict[str, Any]) -> Inputs:
        return Sheets(view, offers, form).inputs(name)

    def handouts(self, moderator: View) -> Inputs:
        return {"catalogue": moderator.papers}
