"""How Peaceman looks: the world map, each nation's affairs, and the moderator's rulings."""

from pathlib import Path

from stateroom.engine import Seat, View, _, ngettext
from stateroom.engine.events import AnyTold
from stateroom.games.peaceman import economy, printed, trade
from stateroom.games.peaceman.actions import Deed
from stateroom.games.peaceman.chartering import faults
from stateroom.games.peaceman.chartering.charter import Aim
from stateroom.games.peaceman.eras import ERAS, Era
from stateroom.games.peaceman.events import Counts, Wording
from stateroom.games.peaceman.setup import Player
from stateroom.games.peaceman.ui import drawing, upload
from stateroom.games.peaceman.ui.gazette import Gazette
from stateroom.games.peaceman.ui.lesson import PeacemanLesson
from stateroom.games.peaceman.ui.panels import Panels
from stateroom.games.peaceman.ui.sheets import PeacemanSheets
from stateroom.games.peaceman.war import combat, forces, travel
from stateroom.games.peaceman.world import World
from stateroom.web.look import Document, Inputs

HEADLINE_LINES = 3


class PeacemanLook(Panels):
    folder = Path(__file__).parent
    stylesheet = "peaceman.css"
    lesson = PeacemanLesson
    dispatch = Gazette
    sheets = PeacemanSheets
    routes = (upload.upload_map,)
    draws_board = True
    has_posts = True
    main_options = {"rounds": None}
    fixed_options = {"guided": True}
    settings = {"automatic": False, "fill_with_bots": False, "by_post": True}
    panels = ("business", "affairs")
    duties = ("end_month",)
    desk_panels = ("rulings",)
    document = Document("era", Era, lambda: ERAS)
    helpers = {
        "combat": combat,
        "drawing": drawing,
        "economy": economy,
        "faults": faults,
        "forces": forces,
        "printed": printed,
        "trade": trade,
        "travel": travel,
        "Aim": Aim,
        "Counts": Counts,
        "Deed": Deed,
        "Wording": Wording,
    }

    def describe(self, seat: Seat) -> str:
        assert isinstance(seat, Player)
        return _("Run by the moderator") if seat.by_moderator else ""

    def guide(self, view: View) -> list[str]:
        founding = _("Write your nation’s charter, or start from a suggestion. The moderator accepts it.")
        return [
            *([] if view.seat in view.details.nations else [founding]),
            _("Each month, spend your money and capacity: what is left is lost."),
            _("Write a post in character. For any idea that has no button, petition."),
            _("Tap “I am done”. Points come from your secret goals."),
        ]

    def caption(self, do: str, moderator: View) -> str:
        month, count = moderator.papers.rules.month(moderator.round).label, len(moderator.details.orders)
        if do != "end_month":
            return super().caption(do, moderator)
        if not count:
            return _("End {month}").format(month=month)
        text = ngettext("End {month}, and drop {count} order", "End {month}, and drop {count} orders", count)
        return text.format(month=month, count=count)

    def headline(self, watcher: View, story: list[AnyTold]) -> Inputs:
        return {"story": story[-HEADLINE_LINES:]}

    def status(self, watcher: View) -> Inputs:
        world: World = watcher.details
        return {"done": len(world.nations.keys() & world.ready), "nations": len(world.nations)}

    def board(self, watcher: View) -> Inputs:
        return {"scene": drawing.scene_of(watcher.details)}

    def standings(self, watcher: View, ranking: dict[str, int]) -> Inputs:
        world: World = watcher.details
        rows = {
            seat: (nation.constitution.colour, nation.points, nation.damage, nation.introduction)
            for seat, nation in sorted(world.nations.items(), key=lambda item: -item[1].points)
        }
        return {"rows": rows}

    def draft_name(self, sheet: str, view: View) -> str | None:
        """An amendment starts afresh from each new leader and each accepted change."""
        if sheet != "found" or not view.seat:
            return None
        nation = view.details.nations.get(view.seat)
        return f"{view.seat} {nation.story} {nation.since} {nation.leader.name}" if nation else view.seat
