"""How Nationgame looks: a map that is also the control, and the books beneath it."""

from pathlib import Path

from msgspec import structs

from stateroom.engine import View, _
from stateroom.engine.events import AnyTold, Ended
from stateroom.games.nationgame import forecast, ledger, naming, printed
from stateroom.games.nationgame.events import Fought, Struck
from stateroom.games.nationgame.knowledge import Situation
from stateroom.games.nationgame.maps import terrain
from stateroom.games.nationgame.setup import NationOptions
from stateroom.games.nationgame.ui import atlas, studio
from stateroom.games.nationgame.ui.lesson import NationLesson
from stateroom.games.nationgame.ui.sheets import NationSheets
from stateroom.games.nationgame.world import World, chart_of
from stateroom.tables.snapshot import OpenOffer
from stateroom.web.filling import asks
from stateroom.web.look import Inputs, Look

HEADLINE_LINES = 3


def _triviality(told: AnyTold, seat: str | None) -> tuple[bool, ...]:
    event = told.event
    concerned = [getattr(event, role, "") for role in ("seat", "other", "loser")]
    concerned += event.attackers + event.defenders if isinstance(event, Fought) else []
    is_mishap = isinstance(event, Struck) and not event.is_fatal
    return (
        not isinstance(event, Ended),
        not event.momentous,
        seat not in concerned,
        not event.topic,
        is_mishap,
    )


class NationLook(Look):
    folder = Path(__file__).parent
    stylesheet = "nationgame.css"
    lesson = NationLesson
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
        "ledger": ledger,
        "name_of": naming.name_of,
        "printed": printed,
        "terrain": terrain,
        "usual": NationOptions(),
        "figure": atlas.figure,
    }

    def guide(self, view: View) -> list[str]:
        return [
            _("Your people grow by half each turn. The nation with the most people at the end wins."),
            _("They will outgrow your capitol, so save for a city, found it and send people there."),
            _("Everyone gives orders at once. If you have none, just tap “Ready”."),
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
        known: Situation = watcher.details
        rows = {
            seat: {
                "level": nation.level,
                "settlements": len(known.realm.settlements(seat)),
                "allies": nation.named,
                "is_ready": seat in known.ready,
            }
            for seat, nation in known.realm.nations.items()
        }
        return {"rows": rows, "ranking": ranking}

    def scores(self, watcher: View) -> dict[str, str]:
        nations, level = watcher.details.realm.nations, _("Level {level}")
        return {
            seat: level.format(level=it.level) if it.capitol else _("Out") for seat, it in nations.items()
        }

    def standing(self, view: View) -> Inputs:
        realm, seat = view.details.realm, str(view.seat)
        now, after = realm.nations[seat], forecast.next_turn(realm, view.papers, seat)
        return {
            "people": (realm.people(seat), after.people(seat)),
            "resources": (now.resources, after.nations[seat].resources),
            "level": (now.level, after.nations[seat].level),
            "is_alive": bool(now.capitol),
        }

    def controls(self, view: View, offers: list[OpenOffer]) -> Inputs:
        realm, world, seat = view.details.realm, view.papers, str(view.seat)
        if not view.round:
            return {"seat": seat, "country": self.world(view, offers)["countries"][seat]}
        after = forecast.next_turn(realm, world, seat)
        return {
            "seat": seat,
            "asks": asks(offers),
            "is_ready": seat in view.details.ready,
            "alerts": list(forecast.alerts(realm, after, world, seat)),
            "cities": {each.id: each.name for each in realm.settlements(seat)},
            "empty": [
                each
                for each in realm.settlements(seat)
                if not each.population
                and all(party.to != each.at for party in realm.parties if party.owner == seat)
            ],
            "is_first": view.round == 1,
            "orders": realm.nations[seat].orders,
            "is_idle": not forecast.has_decision(realm, world, seat),
        }

    def holdings(self, view: View, offers: list[OpenOffer]) -> Inputs:
        realm, world, seat = view.details.realm, view.papers, str(view.seat)
        after = forecast.next_turn(realm, world, seat).places
        return {
            "places": [
                (each, realm.is_capitol(each), realm.housing(each), after.get(each.id))
                for each in realm.places.values()
                if each.owner == seat
            ],
            "parties": [
                (each, realm.name_of(each.redirected or each.to), forecast.arrival(realm, world, each))
                for each in realm.parties
                if each.owner == seat
            ],
            "turn": realm.turn,
        }

    def books(self, view: View, offers: list[OpenOffer]) -> Inputs:
        realm, world, seat = view.details.realm, view.papers, str(view.seat)
        nation = realm.nations[seat]
        return {
            "nation": nation,
            "coming": forecast.next_turn(realm, world, seat).nations[seat].report,
            "costs": world.options.level_costs,
        }

    def diplomacy(self, view: View, offers: list[OpenOffer]) -> Inputs:
        realm, seat = view.details.realm, str(view.seat)
        nation, rivals = realm.nations[seat], atlas.rivals(realm, view.papers, seat)
        return {
            "rivals": rivals,
            "named": nation.named,
            "suitors": [other for other in rivals if seat in realm.nations[other].named],
            "pending": [each.other for each in nation.orders],
            "asks": asks(offers),
        }

    def world(self, view: View, offers: list[OpenOffer]) -> Inputs:
        known: Situation = view.details
        world: World = view.papers
        if not (lobby := known.lobby):
            return {}
        countries = {
            seat: {
                "land": chart_of(lobby.own[seat], world.files).land if seat in lobby.own else None,
                "is_shared": not lobby.map_of(seat),
                "home": world.homes.get(seat),
                "nearest": next(iter(atlas.rivals(known.realm, world, seat).items()), None),
                "rounds": world.options.rounds,
                "ruin": printed.chance_of_ruin(world.zones(world.homes[seat])) if seat in world.homes else 0,
            }
            for seat in known.realm.nations
        }
        return {"countries": countries, "shared": lobby.shared, "any_size": lobby.any_size}

    def secrets(self, moderator: View) -> Inputs:
        return {"realm": moderator.details.realm}
