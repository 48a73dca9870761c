"""How Revolution looks: its hex board, and all else that the whole table sees."""

from pathlib import Path

from stateroom.engine import Names, Seat, View, _
from stateroom.engine.events import AnyTold
from stateroom.games.revolution import battles, inventions, making, printed, rounds, setup, uprisings, work
from stateroom.games.revolution.actions import Keep
from stateroom.games.revolution.events import Bundle
from stateroom.games.revolution.inventions import Catalogue, wares_of
from stateroom.games.revolution.law import institutions, statutes
from stateroom.games.revolution.law.clauses import GROUPS
from stateroom.games.revolution.printed import Phase, Role
from stateroom.games.revolution.state import USUAL_ROUNDS, State
from stateroom.games.revolution.ui import hexes, preview, sentences
from stateroom.games.revolution.ui.desk import DeskPanels
from stateroom.games.revolution.ui.lesson import RevolutionLesson
from stateroom.games.revolution.ui.panels import PlayerPanels
from stateroom.games.revolution.ui.sheets import RevolutionSheets
from stateroom.games.revolution.world import World
from stateroom.web.look import Document, Inputs

HEADLINE_LINES = 4
RULE_MODULES = (battles, institutions, inventions, making, printed, setup, statutes, uprisings, work)


def _with_precedents(game: State) -> Catalogue:
    """What has clauses, or names a seat of this table, cannot go to another."""
    world, catalogue = game.world, game.papers(None)
    private = {name: terms for hand in world.hands.values() for name, terms in hand.precedents.items()}
    kept = catalogue.by_id | private | world.precedents
    while unfit := [name for name in kept if statutes.objection(kept[name].check, wares_of(kept.values()))]:
        del kept[unfit[0]]
    return Catalogue(catalogue.title, list(kept.values()))


class RevolutionLook(PlayerPanels, DeskPanels):
    folder = Path(__file__).parent
    stylesheet = "revolution.css"
    lesson = RevolutionLesson
    sheets = RevolutionSheets
    draws_board = True
    board_is_personal = True
    main_options = {"rounds": USUAL_ROUNDS}
    settings = {"automatic": False}
    panels = ("business", "statutes")
    duties = ("advance",)
    desk_panels = ("rulings", "statutes")
    document = Document(
        "catalogue", Catalogue, lambda: {"starting": setup.starting_catalogue()}, _with_precedents
    )
    helpers = {module.__name__.rpartition(".")[2]: module for module in (*RULE_MODULES, hexes, preview)}
    helpers |= {"say": sentences, "Bundle": Bundle, "Keep": Keep, "GROUPS": GROUPS, "no_names": Names()}

    def describe(self, seat: Seat) -> str:
        assert isinstance(seat, setup.Player)
        return seat.role.label if seat.role else _("Role to be drawn")

    def guide(self, view: View) -> list[str]:
        world: World = view.details
        role = world.people[view.seat].role if view.seat and world.placing else None
        return [
            _("You hold a capital, so each round opens with your laws. Tap “Write a law”.")
            if view.seat in world.rulers() or role is Role.REVOLUTIONARY
            else _("Whoever holds a capital writes the laws. If you cannot bear them, rise up."),
            _("On your turn, tap a bright tile: your own to work it, or another to attack it. Then pass."),
            _("From round 3, each tile eats one food every other round. Make deals to get it."),
            _("Only goals score, so set one as the round ends. For any idea that has no button, petition."),
        ]

    def headline(self, watcher: View, story: list[AnyTold]) -> Inputs:
        weighty = [told for told in story if told.dice or told.event.momentous][:2]
        kept = [*weighty, *story[len(weighty) - HEADLINE_LINES :]]
        return {"story": [told for told in story if any(told is each for each in kept)]}

    def board(self, viewer: View) -> Inputs:
        world: World = viewer.details
        allowed = [offer.fields["tile"] for offer in viewer.awaited if "tile" in offer.fields]
        lit = [tile for tile in world.land if any(tile in each for each in allowed)]
        if any(offer.action.do() == "attack" for offer in viewer.awaited):
            foreign = (tile for tile, land in world.land.items() if land.owner != viewer.seat)
            lit += [tile for tile in foreign if battles.can_reach(world, str(viewer.seat), tile)]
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
        return {
            "rows": {seat: (each.points, len(world.tiles(seat))) for seat, each in world.people.items()},
            "rulers": world.rulers(),
            "ranking": ranking,
            "offices": world.offices,
            "laws": world.laws,
            "bills": world.bills,
            "titles": world.titles,
            "is_debating": world.phase is Phase.LAWMAKING,
        }

    def status(self, watcher: View) -> Inputs:
        world: World = watcher.details
        upkeep = rounds.next_upkeep(world)
        return {
            "stage": world.phase,
            "turn": world.turn,
            "battle": world.battle,
            "rising": world.rising,
            "is_overthrown": bool(world.placing and world.placing.occasion == "uprising"),
            "upkeep": upkeep if upkeep <= world.last_round else None,
            "round": world.round,
        }

    def handouts(self, moderator: View) -> Inputs:
        return {"catalogue": moderator.papers}
