"""Nationgame's lesson: the map through time, and the risks that each nation took."""

from collections.abc import Iterator

from stateroom.engine import N_, Event, View, _
from stateroom.engine.events import AnyTold
from stateroom.games.nationgame import events
from stateroom.games.nationgame.printed import chance_of_ruin
from stateroom.games.nationgame.realm import Settlement
from stateroom.games.nationgame.state import State
from stateroom.games.nationgame.ui import atlas
from stateroom.reports.lesson import Lesson
from stateroom.reports.luck import Gain, Stake
from stateroom.reports.slides import Row, Slide, percent

MAPS = 3
WEIGHTS = {
    events.Fell: 8,
    events.Captured: 5,
    events.Disbanded: 4,
    events.Broke: 4,
    events.Fought: 3,
    events.Allied: 3,
    events.Rose: 2,
    events.Built: 1,
}


class NationLesson(Lesson[State]):
    charted = ("people", "settlements", "level")
    stakes = {"blows": Stake(N_("Disasters suffered"), is_bane=True)}
    sealed = N_("How each nation’s people grew, and the luck of the dice.")
    votes, proposals = (), ("ally",)

    @staticmethod
    def gains(before: State, after: State, story: list[AnyTold]) -> Iterator[Gain]:
        return (
            ("blows", told.event.seat, 1)
            for told in story
            if isinstance(told.event, events.Struck) and told.event.share
        )

    def weight(self, event: Event) -> int:
        if isinstance(event, events.Struck):
            return 6 if event.is_fatal else int(event.share >= 50)
        return WEIGHTS.get(type(event), 0)

    def slides(self) -> Iterator[Slide]:
        ends = {step: round for round, step in self.record.round_ends.items()}
        places = {
            (each.owner, each.name): each for step in ends for each in self.game_at(step).realm.settlements()
        }
        if places:
            yield self._maps(ends, atlas.frame_of([each.at for each in places.values()], shape=1))
            yield self._risks(list(places.values()))

    def _maps(self, ends: dict[int, int], frame: atlas.Frame) -> Slide:
        steps = list(ends)
        shown = dict.fromkeys(steps[at * (len(steps) - 1) // (MAPS - 1)] for at in range(MAPS))
        boards = [
            (
                self.game.round_name(ends[step]) if ends[step] else _("At the start"),
                {"drawing": atlas.close_up(View(self.game_at(step), None, ()), frame)},
            )
            for step in shown
        ]
        built, taken = (len([*self.events(kind)]) for kind in (events.Built, events.Captured))
        lead = _("Cities built: {built}. Settlements taken by force: {taken}.").format(
            built=built, taken=taken
        )
        return Slide(_("The map through time"), lead, boards=boards)

    def _risks(self, places: list[Settlement]) -> Slide:
        def danger(place: Settlement) -> float:
            return chance_of_ruin(place.zones)

        rows: list[Row] = []
        for seat in self.seats:
            own = [place for place in places if place.owner == seat]
            deadly = sorted(filter(danger, own), key=danger)
            attacks = [
                seat in fought.winners for fought in self.events(events.Fought) if seat in fought.attackers
            ]
            rows.append(
                [
                    self.who(seat),
                    _("{some} of {all}").format(some=len(deadly), all=len(own)),
                    f"{deadly[-1].name}: {percent(danger(deadly[-1]))}" if deadly else "–",
                    sum(blow.is_fatal for blow in self.events(events.Struck) if blow.seat == seat),
                    sum(lost.seat == seat for lost in self.events(events.Disbanded)),
                    _("{some} of {all}").format(some=sum(attacks), all=len(attacks)) if attacks else "–",
                ]
            )
        worst = max(places, key=danger)
        facts = {"seat": self.seats[worst.owner], "place": worst.name, "chance": percent(danger(worst))}
        lead, question = (
            (
                _(
                    "The boldest site was {place} ({seat}): each turn had a {chance} chance of leaving "
                    "nobody alive there."
                ),
                _(
                    "{seat} held {place} at a risk of {chance} a turn. What was it worth, and why do real "
                    "people live in such places?"
                ),
            )
            if danger(worst)
            else (
                _("Nobody settled where a disaster could kill."),
                _("Everyone built on safe ground. What did that caution cost?"),
            )
        )
        return Slide(
            _("The risks taken"),
            lead.format_map(facts),
            [
                "",
                _("Settlements on deadly ground"),
                _("Riskiest, each turn"),
                _("Wiped out by disaster"),
                _("Lost to crowding"),
                _("Attacks won"),
            ],
            rows,
            question=question.format_map(facts),
        )

    def glance(self) -> dict[str, str]:
        kinds: dict[str, type[Event]] = {
            _("Cities built"): events.Built,
            _("Alliances"): events.Allied,
            _("Battles"): events.Fought,
        }
        return {heading: str(len([*self.events(kind)])) for heading, kind in kinds.items()}
