"""Peaceman's lesson: a chronicle of each nation."""

from collections import Counter
from collections.abc import Iterator

from stateroom.engine import N_, Event, _, signed
from stateroom.engine.events import AnyTold
from stateroom.games.peaceman import events
from stateroom.games.peaceman.events import CharterStep, DealStep, ForceStep, GoalStep, LeaderStep, RulingStep
from stateroom.games.peaceman.printed import Stat
from stateroom.games.peaceman.state import State
from stateroom.reports.lesson import Lesson
from stateroom.reports.luck import Gain, Stake
from stateroom.reports.slides import Slide, listed
from stateroom.reports.turning import concerns, highlights, moments

CHRONICLE_LINES = 7
FIRST_BATTLE = N_("The first battle was between {winner} and {loser}. What could each have offered instead?")
MOST_TREATIES = N_("Nobody signed more treaties to buy than {seat}. Did needing others make it safer?")
WEIGHTS = {
    events.Armed: 8,
    events.Fought: 4,
    events.Bombarded: 4,
    events.Ruined: 3,
    events.StatMoved: 1,
    events.Shortage: 1,
    RulingStep.ANNEX: 8,
    RulingStep.BLOCKADE: 3,
    RulingStep.SUCCEEDED: 2,
    RulingStep.FAILED: 2,
    RulingStep.DECREED: 2,
    LeaderStep.DEPOSED: 5,
    LeaderStep.DIED: 4,
    LeaderStep.SUCCEEDS: 3,
    CharterStep.AMENDED: 3,
    CharterStep.FOUNDED: 1,
    GoalStep.MET: 2,
    DealStep.SIGNED: 2,
    DealStep.SOLD: 2,
    ForceStep.SETTLED: 3,
}
"""By the kind of event or, for news, by its step."""


class PeacemanLesson(Lesson[State]):
    charted = ("points", "industry")
    stakes = {
        "damage": Stake(
            N_("Damage from disasters"),
            is_bane=True,
            note=N_("Who is struck, and by what, is the moderator’s to allow, and is not counted as luck."),
        ),
        "ventures": Stake(N_("Ventures and tied battles won")),
    }
    sealed = N_("Each nation’s private dealings, and the luck of the dice.")
    votes, proposals = (), ("offer_trade", "offer_arms", "petition")

    @staticmethod
    def gains(before: State, after: State, story: list[AnyTold]) -> Iterator[Gain]:
        is_tied = False
        for told in story:
            match told.event:
                case events.Stricken(seat, damage=damage):
                    yield "damage", seat, damage
                case events.Ruled(seat, RulingStep.SUCCEEDED):
                    yield "ventures", seat, 1
                case events.Scored(_round, attacker, defender):
                    is_tied = attacker.total == defender.total
                case events.Fought(winner) if is_tied:
                    yield "ventures", winner, 1

    def weight(self, event: Event) -> int:
        if isinstance(event, events.Stricken):
            return min(5, (event.damage + 1) // 2)
        return WEIGHTS.get(event.step if isinstance(event, events.News) else type(event), 0)

    def slides(self) -> Iterator[Slide]:
        everything = moments(self, self.story)
        nations = self.game.world.nations
        for seat, nation in ((seat, nations[seat]) for seat in self.seats if seat in nations):
            first = next(each for each in self.measures.values() if f"{seat}.points" in each)
            changes = [
                f"{stat.label}\xa0{signed(change)}"
                for stat in Stat
                if (change := nation.stats[stat] - int(str(first[f"{seat}.{stat}"])))
            ]
            since = listed(changes) or _("no change in its stats")
            text = _("{nation}. Since its founding: {changes}.")
            lead = text.format(nation=nation.introduction, changes=since)
            own = [moment for moment in everything if concerns(moment.event, seat)]
            title = _("The chronicle of {seat}").format(seat=self.seats[seat])
            yield Slide(title, lead, lines=highlights(self, own, CHRONICLE_LINES))
        for fought in [*self.events(events.Fought)][:1]:
            winner, loser = self.seats[fought.winner], self.seats[fought.loser]
            self.questions.append(_(FIRST_BATTLE).format(winner=winner, loser=loser))
        for seat, _count in Counter(deal.buyer for deal in self._treaties()).most_common(1):
            self.questions.append(_(MOST_TREATIES).format(seat=self.seats[seat]))

    def _treaties(self) -> list[events.Dealt]:
        return [deal for deal in self.events(events.Dealt) if deal.step is DealStep.SIGNED]

    def glance(self) -> dict[str, str]:
        battles = sum(scored.round == 1 for scored in self.events(events.Scored))
        return {_("Treaties"): str(len(self._treaties())), _("Battles"): str(battles)}
