"""Government as the engine sees it."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from stateroom.engine import LARGEST_NUMBER, N_, Action, Allowed, Between, Measures, Offer, Refusal, Scene, _
from stateroom.games.government import actions, effects, elections, events, offers, refusals, turns
from stateroom.games.government.bots import sensible
from stateroom.games.government.events import Plan
from stateroom.games.government.knowledge import Situation, situation
from stateroom.games.government.motions import Chamber
from stateroom.games.government.printed import TERMS, Form
from stateroom.games.government.setup import COUNTRY_NAMES, SECONDS_A_TURN, USUAL_FORMS
from stateroom.games.government.state import State, Turn
from stateroom.games.government.world import CHAOS, Country, Status, World


class Government(State):
    title = N_("Government")
    blurb = N_("Rule by decree, by vote or by party. Bring every nation to Utopia, or all under your flag.")
    seat_counts = range(2, 13)
    usual_seats = 6
    minutes = (20, 120)
    short_options = {"rounds": 9, "utopia_level": 4, "failure_level": -6}
    bots = {"sensible": sensible}
    without_devices = {"one_device": True}
    labels = {
        "points": N_("Points"),
        "tech": N_("Technology"),
        "government": N_("Government"),
        "status": N_("Status"),
        "occupier": N_("Held by"),
        "parent": N_("State of"),
        "leader": N_("Leader"),
        "wars": N_("Wars"),
        "seats": N_("Countries"),
        "seat_name": N_("Country’s name"),
        "add_seat": N_("Add a country"),
        "utopia_level": N_("Utopia level"),
        "failure_level": N_("Failure level"),
        "one_device": N_("The team shares one device"),
        "single_flag": N_("One flag flies over every nation"),
        "world_peace": N_("Every nation is a Utopia, and the world is at peace"),
        "chaos": N_("The world is left in chaos"),
    }

    @classmethod
    def suggest_seat(cls, index: int) -> dict[str, Any]:
        name = COUNTRY_NAMES[index % len(COUNTRY_NAMES)]
        return {"name": _(name), "government": USUAL_FORMS[index % len(USUAL_FORMS)].value}

    def prepare(self) -> None:
        self.goals = self.options.goals(len(self.seats))
        self.world = World({team.id: Country(team.id, team.government) for team in self.seats})
        self._crown_rulers()

    def cannot_start(self) -> Refusal | None:
        for team in self.seats:
            if 0 < len(team.members) < team.team_size().fewest:
                text = N_("{seat} has one member, so it must be an autocracy or a team on one device.")
                return Refusal(text, seat=team.id)
        return super().cannot_start()

    def start(self, scene: Scene) -> None:
        turns.begin(self, scene)

    def offers(self) -> Iterable[Offer]:
        return offers.awaited(self)

    def optional_offers(self, who: str) -> Iterable[Offer]:
        return offers.optional(self, who)

    def why_not(self, by: str, action: Action) -> Refusal | None:
        return refusals.why_not(self, by, action)

    def apply(self, by: str, action: Action, scene: Scene) -> None:
        if type(action) is actions.Mark:
            self.marks[by] = Plan(action.policy, action.target)
        elif type(action) is actions.CallLastRound:
            self.goals = structs.replace(self.goals, rounds=self.round)
            scene.tell(events.LastRound())
        elif self.races:
            self._elect(by, action, scene)
        elif self.turn:
            self._play_turn(self.turn, by, action, scene)
        if scene.story:  # most votes decide nothing
            turns.settle(self, scene)

    def _elect(self, by: str, action: Action, scene: Scene) -> None:
        country = self.country_of(by)
        match action:
            case actions.Elect(candidate) if country:
                elections.cast(self, country, by, candidate, scene)
            case actions.CountHands(ayes, noes) if country:
                elections.count_hands(self, country, ayes, noes, scene)
            case actions.CloseVote():
                for seat in [seat for seat in self.world.countries if seat in self.races]:
                    elections.close(self, self.world.countries[seat], scene)

    def _play_turn(self, turn: Turn, by: str, action: Action, scene: Scene) -> None:
        chamber = Chamber(self, turn, scene)
        match action:
            case actions.Vote():
                chamber.vote(by, action.approve)
            case actions.RollEvent():
                turn.event_rolled = True
                effects.roll_event(self, chamber.country, scene)
            case actions.Propose():
                chamber.propose(by, Plan(action.policy, action.target), action.hands)
            case actions.RollWar():
                turn.over = True
                effects.fight(self, self.world.wars_of(turn.seat)[0], scene)
            case actions.CountHands(ayes, noes):
                chamber.count_hands(ayes, noes)
            case actions.Sign():
                chamber.sign()
            case actions.Veto():
                chamber.veto(by)
            case actions.CloseVote():
                chamber.close()

    def skip(self, scene: Scene) -> None:
        turn = self.turn
        if self.races or not turn or turn.motion:
            self.apply("", actions.CloseVote(), scene)
        elif not turn.event_rolled:
            turn.event_rolled = True
        else:
            scene.tell(events.Passed(turn.seat))
            turn.over = True
            turns.settle(self, scene)

    def end(self, scene: Scene) -> None:
        turns.finish(self, CHAOS)

    def adjustable(self) -> dict[str, Allowed]:
        allowed: dict[str, Allowed] = {}
        for seat, country in self.world.countries.items():
            if country.takes_turns and country.status is Status.NORMAL:
                allowed[f"{seat}.points"] = Between(-LARGEST_NUMBER, LARGEST_NUMBER)
            if country.takes_turns:
                allowed[f"{seat}.tech"] = Between(1, LARGEST_NUMBER)
        return allowed

    def adjust(self, owner: str, name: str, to: int, scene: Scene) -> None:
        country = self.world.countries[owner]
        setattr(country, name, to)
        effects.check_levels(self, country, scene)
        turns.drop_illegal_motion(self, scene)
        turns.settle(self, scene)

    def reseated(self, scene: Scene) -> None:
        """If a ruler leaves, the next member rules. If a leader or a candidate does, they elect anew."""
        self._crown_rulers()
        for country in self.world.countries.values():
            race, elects = self.races.get(country.id), country.takes_turns and country.form in TERMS
            needed = race.candidates if race else [country.leader]
            if elects and not set(needed) <= set(self.members(country)):
                elections.call(self, country, scene)

    def _crown_rulers(self) -> None:
        for country in self.world.countries.values():
            if country.takes_turns and country.form is Form.AUTOCRACY:
                country.leader = next(iter(self.members(country)), None)

    def measures(self) -> Measures:
        measures: Measures = {"table.turn": self.turn.seat if self.turn else None}
        for seat, country in self.world.countries.items():
            realm = self.world.realm(seat)
            measures |= {
                f"{seat}.points": realm.points,
                f"{seat}.tech": realm.tech,
                f"{seat}.government": realm.form,
                f"{seat}.status": realm.status,
                f"{seat}.occupier": realm.occupier,
                f"{seat}.parent": country.parent,
                f"{seat}.leader": realm.leader,
                f"{seat}.wars": len(self.world.wars_of(seat)),
            }
        return measures

    def details(self, viewer: str | None) -> Situation:
        return situation(self, viewer)

    @property
    def last_round(self) -> int:
        return self.goals.rounds

    def seconds_of_round(self, round: int) -> int:
        return SECONDS_A_TURN * len(self.seats)

    def role_of(self, seat: str) -> str:
        return self.team(seat).government.value

    def ranking(self) -> dict[str, int]:
        return self.world.ranking(self.outcome.winners if self.outcome else [])
