"""How Government looks: its map, its standings, its menu of policies and its rules page."""

from collections.abc import Hashable
from pathlib import Path

from msgspec import structs

from stateroom.engine import Seat, View, _, signed
from stateroom.games.government import odds, printed
from stateroom.games.government.knowledge import Situation
from stateroom.games.government.setup import Team
from stateroom.games.government.state import Stage
from stateroom.games.government.ui import atlas, menu
from stateroom.games.government.ui.lesson import GovernmentLesson
from stateroom.games.government.world import NORMAL, World
from stateroom.tables.state.snapshot import OpenOffer
from stateroom.web.look import Inputs, Look


class GovernmentLook(Look):
    folder = Path(__file__).parent
    stylesheet = "government.css"
    lesson = GovernmentLesson
    draws_board = True
    ending_actions = ("call_last_round", "end")
    main_options = {"minutes": 40}
    settings = {"clocks": True}  # or one silent student would use up those minutes
    helpers = {"atlas": atlas, "menu": menu, "odds": odds, "printed": printed}

    def describe(self, seat: Seat) -> str:
        assert isinstance(seat, Team)
        form = seat.government.label
        return _("{form}, on one device").format(form=form) if seat.one_device else form

    def guide(self, view: View) -> list[str]:
        now: Situation = view.details
        form = now.world.countries[str(now.country)].form
        deciding = {
            printed.Form.AUTOCRACY: _("Then your ruler taps a policy, and nobody votes."),
            printed.Form.DEMOCRACY: _("Then any of you taps a policy, and the team votes for or against it."),
            printed.Form.REPUBLIC: _(
                "Then any of you taps a policy, the team votes, and your president may veto."
            ),
            printed.Form.COMMUNIST: _("Then the chairman that you elect taps a policy, and nobody votes."),
        }
        return [
            _("Gain points. At {utopia} your country is a Utopia, and at {failure} it is out.").format(
                utopia=signed(now.goals.utopia_level), failure=signed(now.goals.failure_level)
            ),
            _("Countries take turns. Yours opens with an event, which the dice choose."),
            deciding[form],
            _("Each policy shows its odds. While you wait, mark the one that you favour."),
        ]

    def caption(self, do: str, moderator: View) -> str:
        turn = moderator.details.turn
        if do == "close_vote" and turn and turn.motion and turn.motion.stage is Stage.SIGNATURE:
            return _("Sign for the president")
        return _("Skip their turn") if do == "skip" else super().caption(do, moderator)

    def board(self, watcher: View) -> Inputs:
        now: Situation = watcher.details
        return {"world": now.world, "turn": now.turn and now.turn.seat}

    def standings(self, watcher: View, ranking: dict[str, int]) -> Inputs:
        return self.board(watcher) | {"goals": watcher.details.goals, "ranking": ranking}

    def scores(self, watcher: View) -> dict[str, str]:
        world: World = watcher.details.world
        realms = {seat: world.realm(seat) for seat in world.countries}
        return {
            seat: signed(it.points) if it.status is NORMAL else it.status.label for seat, it in realms.items()
        }

    def status(self, watcher: View) -> Inputs:
        return {"now": watcher.details}

    def sets_apart(self, view: View) -> Hashable:
        now, member = view.details, str(view.viewer)
        motion = now.turn and now.turn.motion
        return motion and motion.ballot.votes.get(member), now.marks.get(member)

    def standing(self, view: View) -> Inputs:
        now: Situation = view.details
        country = now.world.countries[str(now.country)]
        if outcome := view.outcome:
            place = now.world.ranking(outcome.winners)[country.id]
            return {"place": place, "won": view.seat in outcome.winners}
        return {"place": None, "country": country, "goals": now.goals}

    def secrets(self, moderator: View) -> Inputs:
        return {"marks": moderator.details.marks}

    def controls(self, view: View, offers: list[OpenOffer]) -> Inputs:
        asked = {offer.do: offer for offer in offers if offer.awaited or offer.do == "count_hands"}
        now: Situation = view.details
        motion = now.turn.motion if now.turn else None
        votes = motion.ballot.votes if motion else {}
        if asked.keys() <= {"count_hands"}:
            return {"asked": {}, "voted": votes.get(str(view.viewer))}
        return {
            "asked": asked,
            "world": now.world,
            "country": now.world.countries[str(now.country)],
            "marks": now.marks if "propose" in asked else {},
            "turn": now.turn and now.turn.seat,
            "proposer": next(iter(votes), None) if motion and motion.stage is Stage.VOTE else None,
            "motion": motion and {"plan": motion.plan, "stage": motion.stage, "is_answer": motion.is_answer},
            "run_off": "elect" in asked and now.elections[str(now.country)].run_off,
        }

    def extras(self, view: View, offers: list[OpenOffer]) -> Inputs:
        ask = next((offer.ask for offer in offers if offer.do == "mark"), None)
        if not ask:
            return {"ask": None}
        now: Situation = view.details
        world, mine = _without_scores(now.world), now.marks.get(str(view.viewer))
        return {"ask": ask, "world": world, "seat": now.country, "marks": now.marks, "mine": mine}


def _without_scores(world: World) -> World:
    """The menu does not depend on these, so that it need not be drawn again after every roll."""
    countries = {
        seat: structs.replace(old, points=0, turns_served=0) for seat, old in world.countries.items()
    }
    return World(countries, world.wars)
