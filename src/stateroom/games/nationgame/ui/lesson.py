"""Nationgame's lesson: the map through time, and the risks that each nation took."""

from collections.abc import Iterator
from typing import cast

from stateroom.engine import N_, Event, View, _
from stateroom.engine.events import AnyTold
from stateroom.games.nationgame import events
from stateroom.games.nationgame.printed import chance_of_ruin, dangers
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
    charted = ("people", "settlements")
    listed = ("people", "level")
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
        games = cast(dict[int, State], self.record.games_by_round)
        if places := list(self._settled(games).values()):
            yield self._maps(games, atlas.frame_of([each.at for each in places], shape=1, margin=20))
            yield self._risks(places)
        for taken in [*self.events(events.Captured)][:1]:
            question = _("{seat} was the first to take a settlement, {place}. Did conquest pay?")
            self.questions.append(question.format(seat=self.seats[taken.seat], place=taken.place))

    def _settled(self, games: dict[int, State]) -> dict[tuple[str, str], Settlement]:
        """With each owner that it had. A city can be destroyed in the very turn in which it is built."""
        places = [each for game in games.values() for each in game.realm.settlements()]
        for step, _position, told in self.story:
            if isinstance(built := told.event, events.Built):
                sites = self.game_at(step - 1).realm.places.values()
                places[:0] = (each for each in sites if (each.owner, each.name) == (built.seat, built.place))
        return {(each.owner, each.id): each for each in places}

    def _maps(self, games: dict[int, State], frame: atlas.Frame) -> Slide:
        rounds = list(games)
        shown = dict.fromkeys(rounds[at * (len(rounds) - 1) // (MAPS - 1)] for at in range(MAPS))
        boards = [
            (
                self.game.round_name(round) if round else _("At the start"),
                {"drawing": atlas.close_up(View(games[round], None, ()), frame)},
            )
            for round in shown
        ]
        built, taken = self.count(events.Built), self.count(events.Captured)
        lead = _("Cities built: {built}. Settlements taken by force: {taken}.")
        return Slide(_("The map through time"), lead.format(built=built, taken=taken), boards=boards)

    def _risks(self, places: list[Settlement]) -> Slide:
        rows = [self._risks_of(seat, [it for it in places if it.owner == seat]) for seat in self.seats]
        worst = max(places, key=_danger)
        ruin = _danger(worst)[0]
        facts = {"seat": self.seats[worst.owner], "place": worst.name, "chance": percent(ruin)}
        lead = _("The boldest site was {place} ({seat}): each turn, a {chance} chance that nobody survived.")
        question = _(
            "{seat} held {place} at a risk of {chance} a turn. Why do real people live in such places?"
        )
        if not ruin:
            lead = _("Nobody settled where a disaster could kill.")
            question = _("Everyone built on safe ground. What did that caution cost?")
        sites = _("Riskiest site"), _("Risk of disaster"), _("Risk that all die")
        headings = ["", *sites, _("Lost to disaster"), _("Lost to crowding"), _("Attacks won")]
        return Slide(
            _("The risks taken"),
            lead.format_map(facts),
            headings,
            rows,
            note=_("The risks are those of each turn at that site. The losses are whole settlements."),
            question=question.format_map(facts),
        )

    def _risks_of(self, seat: str, own: list[Settlement]) -> Row:
        worst = max(own, key=_danger, default=None)
        wins = [seat in fought.winners for fought in self.events(events.Fought) if seat in fought.attackers]
        return [
            self.who(seat),
            *([worst.name, *map(percent, _danger(worst)[::-1])] if worst else "–––"),
            sum(blow.is_fatal for blow in self.events(events.Struck) if blow.seat == seat),
            sum(lost.seat == seat for lost in self.events(events.Disbanded)),
            _("{some} of {all}").format(some=sum(wins), all=len(wins)) if wins else "–",
        ]

    def glance(self) -> dict[str, str]:
        return {
            _("Cities built"): self.count(events.Built),
            _("Alliances"): self.count(events.Allied),
            _("Battles"): self.count(events.Fought),
        }


def _danger(place: Settlement) -> tuple[float, float]:
    """The chances, each turn, of a fatal disaster and of any."""
    return chance_of_ruin(place.zones), len(dangers(place.zones)) / 6
