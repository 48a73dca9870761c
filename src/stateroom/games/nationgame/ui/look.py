"""How Nationgame looks: a map that is also the control, and the books beneath it."""

from pathlib import Path

from msgspec import structs

from stateroom.engine import View, _
from stateroom.engine.events import AnyTold, Ended
from stateroom.games.nationgame import ledger, naming, printed
from stateroom.games.nationgame.events import Fought, Struck
from stateroom.games.nationgame.forecast import Forecast
from stateroom.games.nationgame.maps import terrain
from stateroom.games.nationgame.setup import NationOptions
from stateroom.games.nationgame.ui import atlas, labels, studio
from stateroom.games.nationgame.ui.bulletin import Bulletin
from stateroom.games.nationgame.ui.lesson import NationLesson
from stateroom.games.nationgame.ui.sheets import NationSheets
from stateroom.games.nationgame.world import chart_of
from stateroom.tables.state.snapshot import OpenOffer
from stateroom.web.look import Inputs, Look
from stateroom.web.look.sheets import asks

HEADLINE_LINES = 3


def _triviality(told: AnyTold, seat: str | None) -> tuple[bool, ...]:
    event = told.event
    concerned = [getattr(event, role, "") for role in ("seat", "other", "loser")]
    concerned += event.attackers + event.defenders if isinstance(event, Fought) else []
    is_mishap = isinstance(event, Struck) and not event.is_fatal
    is_small = not event.momentous
    return not isinstance(event, Ended), is_small, seat not in concerned, not event.topic, is_mishap


class NationLook(Look):
    folder = Path(__file__).parent
    stylesheet = "nationgame.css"
    lesson = NationLesson
    dispatch = Bulletin
    sheets = NationSheets
    scripts = ("atlas.js",)
    routes = studio.routes
    draws_board = board_is_personal = headline_is_personal = has_posts = True
    main_options = {"rounds": NationOptions().rounds, "quick_start": True}
    panels = ("holdings", "books", "diplomacy")
    duties = ("end_turn", "play_on")
    desk_panels = ("world",)
    helpers = {
        "atlas": atlas,
        "chart_of": chart_of,
        "labels": labels,
        "ledger": ledger,
        "name_of": naming.name_of,
        "printed": printed,
        "terrain": terrain,
        "usual": NationOptions(),
    }

    def guide(self, view: View) -> list[str]:
        return [
            _("Your people grow by half each turn. The nation with the most people at the end wins."),
            _("Cities house more of them. Tap a spot on the map to see its gifts and dangers, and to build."),
            _("Any army takes a settlement with no garrison. Tap one of yours to recruit or send people."),
            _("Everyone gives orders at once. When you have no more, tap “Ready”."),
        ]

    def headline(self, watcher: View, story: list[AnyTold]) -> Inputs:
        """The gravest news first, then the viewer's own, and with its dice if it is a disaster."""
        recent = (told for told in story if told.round >= story[-1].round - 1)
        news = sorted(
            (told for told in recent if getattr(told.event, "share", True)),
            key=lambda told: _triviality(told, watcher.seat),
        )
        if news and isinstance(news[0].event, Struck):
            news[0] = structs.replace(news[0], dice=news[0].event.faces)
        return {"story": news[:HEADLINE_LINES]}

    def board(self, viewer: View) -> Inputs:
        return {"drawing": atlas.drawing(viewer)}

    def standings(self, watcher: View, ranking: dict[str, int]) -> Inputs:
        return {"realm": watcher.details.realm, "ready": watcher.details.ready, "ranking": ranking}

    def scores(self, watcher: View) -> dict[str, str]:
        nations, level = watcher.details.realm.nations, _("Level {level}")
        return {
            seat: level.format(level=it.level) if it.capitol else _("Out") for seat, it in nations.items()
        }

    def standing(self, view: View) -> Inputs:
        return {"own": Forecast.of(view)}

    def holdings(self, view: View, offers: list[OpenOffer]) -> Inputs:
        return {"own": Forecast.of(view), "asks": asks(offers)}

    books = diplomacy = holdings

    def controls(self, view: View, offers: list[OpenOffer]) -> Inputs:
        known = view.details
        return self.holdings(view, offers) | {"lobby": known.lobby, "is_ready": view.seat in known.ready}

    def world(self, view: View, offers: list[OpenOffer]) -> Inputs:
        realm, lobby = view.details.realm, view.details.lobby
        countries = [Forecast(realm, view.papers, seat) for seat in realm.nations] if lobby else []
        return {"lobby": lobby, "countries": countries}

    def secrets(self, moderator: View) -> Inputs:
        return {"realm": moderator.details.realm}
