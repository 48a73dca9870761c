"""How Forbidden Kingdom looks: its board, the theatre of its tally, its papers and its scenario editor."""

from pathlib import Path

from stateroom.engine import View, _
from stateroom.engine.events import AnyTold, Told
from stateroom.engine.view import by_owner
from stateroom.games.forbidden_kingdom import events, printed, scenario, setup
from stateroom.games.forbidden_kingdom.knowledge import Papers, Situation
from stateroom.games.forbidden_kingdom.printed import CORNERS, Phase, Position
from stateroom.games.forbidden_kingdom.state import Result
from stateroom.games.forbidden_kingdom.ui import key_check, layout
from stateroom.games.forbidden_kingdom.ui.lesson import KingdomLesson
from stateroom.tables.state.snapshot import OpenOffer
from stateroom.web.look import Document, Inputs, Look

STAGED = (events.Decided, events.Moved, events.TrackMoved)


class KingdomLook(Look):
    folder = Path(__file__).parent
    stylesheet = "kingdom.css"
    lesson = KingdomLesson
    routes = (key_check.show_odds,)
    draws_board = True
    settings = {"clocks": True, "seconds": None}
    main_options = {"minutes": 45, "authors_clocks": False}
    document = Document(
        "scenario", scenario.Scenario, lambda: {name: setup.shipped(name) for name in setup.SHIPPED}
    )
    helpers = {"layout": layout, "printed": printed, "CHOICES": scenario.CHOICES}

    def guide(self, view: View) -> list[str]:
        return [
            _("Read your secret brief, which comes as the game starts. It says what your faction wants."),
            _("Bargain with the other factions, aloud or under Talk. No promise is binding."),
            _("One of you casts your faction’s secret ballot: A or B, on each of two issues."),
            _("The results move four tracks. If one falls to −5, so does the regime."),
        ]

    def caption(self, do: str, moderator: View) -> str:
        return {
            Phase.STRATEGY: _("Open the negotiations"),
            Phase.NEGOTIATION: _("Open the vote"),
            Phase.VOTING: _("Count the ballots"),
            Phase.EVENT: _("Roll the remaining dice"),
        }.get(moderator.details.phase) or super().caption(do, moderator)

    def headline(self, watcher: View, story: list[AnyTold]) -> Inputs:
        """The last tally and its dice are drawn from the state, so that one die does not wipe out another."""
        now: Situation = watcher.details
        papers: Papers = watcher.papers
        result = _counted(watcher)
        dice = now.results[-1].dice if now.results and (result or now.phase is Phase.STRATEGY) else {}
        lines = [told for told in story if not isinstance(told.event, STAGED)]
        if now.phase is Phase.EVENT:  # it stays until the last die, so that no button moves under a finger
            call = events.PhaseOpened(watcher.round, Phase.EVENT)
            lines = [*(told for told in lines if told.event != call), Told(call, watcher.round)]
        return {
            "lines": lines,
            "tallying": any(isinstance(told.event, events.Decided) for told in story),
            "thrown": {told.event.seat: told.by_hand for told in story if type(told.event) is events.Rolled},
            "issues": papers.agenda[watcher.round - 1],
            "tracks": papers.tracks,
            "result": result if len(dice) < len(CORNERS) else None,
            "dice": dice,
            "awaits_dice": now.phase is Phase.EVENT,
            "fallen": printed.COLLAPSE in now.tracks.values(),
        }

    def board(self, watcher: View) -> Inputs:
        """A pawn stops where the tally left it, before the end of the game may take it elsewhere."""
        now: Situation = watcher.details
        stops = now.positions
        if result := _counted(watcher):
            moved = {seat: move.to for seat, move in result.moves.items()}
            stops = dict.fromkeys(CORNERS, Position.DISGRACE) | moved
        tracks = watcher.papers.tracks
        return {"positions": now.positions, "stops": stops, "levels": now.tracks, "tracks": tracks}

    def standings(self, watcher: View, ranking: dict[str, int]) -> Inputs:
        return self.board(watcher)

    def summary(self, watcher: View, story: list[AnyTold]) -> Inputs:
        return self.board(watcher) | self.headline(watcher, story)

    def status(self, watcher: View) -> Inputs:
        now: Situation = watcher.details
        papers: Papers = watcher.papers
        own, rolled = by_owner(watcher.measures), now.results[-1].dice if now.phase is Phase.EVENT else {}
        return {
            "stage": now.phase,
            "done": [seat for seat in CORNERS if seat in rolled or own[seat]["ready"] or own[seat]["voted"]],
            "positions": now.positions,
            "title": papers.title,
            "setting": papers.setting,
            "rounds": len(papers.agenda),
        }

    def sets_apart(self, view: View) -> None:
        """A faction knows and decides as one."""

    def standing(self, view: View) -> Inputs:
        papers: Papers = view.papers
        brief = papers.briefs.get(str(view.seat))
        return {
            "brief": brief and brief.text,
            "about": papers.factions[str(view.seat)],
            "guidance": papers.guidance,
            "won": view.outcome and view.seat in view.outcome.winners,
            "opening": view.round == 1 and view.details.phase is Phase.STRATEGY,
        }

    def controls(self, view: View, offers: list[OpenOffer]) -> Inputs:
        now: Situation = view.details
        papers: Papers = view.papers
        seat, is_voting = str(view.seat), now.phase is Phase.VOTING
        if not now.phase:
            return {"stage": None}
        return {
            "stage": now.phase,
            "offer": next((offer for offer in offers if offer.do != "promise"), None),
            "seat": seat,
            "position": now.positions[seat],
            "issues": papers.agenda[view.round - 1],
            "stances": papers.briefs[seat].stances[view.round - 1],
            "ballot": now.ballots[-1].get(seat),
            "promises": [word for word in now.promises if is_voting and word.round == view.round],
            "track": getattr(papers.tracks, CORNERS[seat]).name,
        }

    def extras(self, view: View, offers: list[OpenOffer]) -> Inputs:
        now: Situation = view.details
        papers: Papers = view.papers
        if not now.phase:
            return {"agenda": []}
        return {
            "agenda": papers.agenda,
            "first": len(now.results) + 1,
            "stances": papers.briefs[str(view.seat)].stances,
            "tracks": papers.tracks,
            "seat": view.seat,
            "promises": now.promises,
            "offer": next((offer for offer in offers if offer.do == "promise"), None),
        }

    def secrets(self, moderator: View) -> Inputs:
        return {"papers": moderator.papers, "now": moderator.details}

    def handouts(self, moderator: View) -> Inputs:
        return {"papers": moderator.papers}


def _counted(watcher: View) -> Result | None:
    """This round's tally, once there is one."""
    now: Situation = watcher.details
    return now.results[-1] if now.results and len(now.results) == watcher.round else None
