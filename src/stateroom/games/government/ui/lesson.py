"""Government's lesson: how each form of government decided, how fast and how well."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from statistics import mean, median

from stateroom.engine import N_, Adjust, Event, _
from stateroom.engine.actions import End
from stateroom.engine.events import AnyTold
from stateroom.games.government import actions, events
from stateroom.games.government.events import Victor
from stateroom.games.government.printed import Form, Policy
from stateroom.games.government.state import State
from stateroom.reports.lesson import Lesson
from stateroom.reports.luck import Fortune, Gain, Stake, total
from stateroom.reports.slides import Row, Slide, decimal, listed

_ASIDE = (actions.RollWar, actions.CallLastRound, Adjust, End)


@dataclass
class _Turn:
    steps: int = 0
    seconds: float = 0
    blocked: int = 0
    points: Fortune = field(default_factory=Fortune)
    policy: Policy | None = None


class GovernmentLesson(Lesson[State]):
    charted = ("points",)
    listed = ("government", "points")
    stakes = {"points": Stake(N_("Points")), "battles": Stake(N_("Battles won"))}
    luck_is_public, sealed = True, ""
    votes = ("vote", "elect", "count_hands", "sign", "veto")

    @staticmethod
    def gains(before: State, after: State, story: list[AnyTold]) -> Iterator[Gain]:
        for told in story:
            match told.event:
                case events.Befell(seat, _happening, effect):
                    yield "points", seat, effect.points
                case events.Tried(seat, plan, effect):
                    yield from (("points", seat, effect.points), ("policy", seat, effect.points))
                    yield "points", plan.target or seat, effect.target_points
                case events.Fought(aggressor, defender, victor=victor):
                    yield "battles", aggressor, int(victor is Victor.AGGRESSOR)
                    yield "battles", defender, int(victor is Victor.DEFENDER)

    @staticmethod
    def likeness(before: State, story: list[AnyTold]) -> Hashable:
        """An event, or a policy at home, is read from a table that depends on little."""
        countries = before.world.countries
        match [told.event for told in story if told.dice]:
            case [events.Befell(seat)]:
                return seat, countries[seat].status
            case [events.Tried(seat, plan)] if not plan.target:
                return seat, countries[seat].status, countries[seat].form, plan.policy
        return None

    def weight(self, event: Event) -> int:
        match event:
            case events.StatehoodAnswered(accepted=False):
                return 1
            case events.Fought(victor=Victor.AGGRESSOR) | events.MarchedIn():
                return 4
            case events.Converted() | events.Deadlocked() | events.Fought():
                return 2
            case events.Befell(effect=effect) | events.Tried(effect=effect):
                return int(abs(effect.points) > 1 or bool(effect.tech))
        return 5 * event.momentous

    @cached_property
    def _turns(self) -> dict[Form, list[_Turn]]:
        """From its event to its decision, under the form that the country had at the time."""
        turns = {form: defaultdict[tuple[int, str], _Turn](_Turn) for form in Form}
        told, since = defaultdict[int, list[Event]](list), 0.0
        for entry in self.story:
            told[entry.step].append(entry.told.event)
        for step, _by, action in self.record.plays():
            if isinstance(action, actions.Mark):  # it is secret, and decides nothing
                continue
            before, waited, since = self.game_at(step.number - 1), step.at - since, step.at
            if not (before.turn and before.turn.event_rolled) or before.races or isinstance(action, _ASIDE):
                continue
            seat = before.turn.seat
            turn = turns[before.world.countries[seat].form][before.round, seat]
            turn.seconds += waited
            turn.steps += 1
            if throw := self.throws.get(step.number):
                turn.points = total([throw], "policy", seat)
            for event in told[step.number]:
                if isinstance(event, events.Voted | events.OverrideVoted) and event.seat == seat:
                    turn.blocked += not event.count.carried
                elif isinstance(event, events.Tried):
                    turn.policy = event.plan.policy
        return {form: list(own.values()) for form, own in turns.items() if own}

    def _top(self, figure: Callable[[_Turn], float]) -> str:
        """The forms with the highest mean, to the one place that is shown."""
        means = {form: round(mean(map(figure, turns)), 1) for form, turns in self._turns.items()}
        return listed([form.label for form in means if means[form] == max(means.values())])

    def slides(self) -> Iterator[Slide]:
        if not self._turns:
            return
        quick, slow = self._top(lambda turn: -turn.steps), self._top(lambda turn: turn.steps)
        lead = _("Fewest steps to decide: {quick}. Best odds chosen: {wise}.")
        lead = lead.format(quick=quick, wise=self._top(lambda turn: turn.points.expected))
        question = _("Most steps to decide: {slow}. What did the extra steps buy, and who was heard?")
        headings = ["", _("Turns"), _("Steps a turn"), _("Usual time"), _("Motions blocked")]
        yield Slide(
            _("How each government decided"),
            lead if len(self._turns) > 1 else "",
            [*headings, _("Points a turn, expected"), _("Points a turn, won"), _("Favourite policy")],
            [_row(form, turns) for form, turns in self._turns.items()],
            note=_(
                "A step is a proposal, a vote or a signature. Points are those of a country’s own policies. "
                "Each form has its own table of odds, so they reflect the rules as well as the choices."
            ),
            question=question.format(slow=slow) if quick != slow else "",
        )
        attacks = Counter(war.aggressor for war in self.events(events.Fought) if not war.rebellion)
        for seat, _count in attacks.most_common(1):
            question = _("Nobody attacked more than {seat}. What made war look better than other policies?")
            self.questions.append(question.format(seat=self.seats[seat]))

    def glance(self) -> dict[str, str]:
        return {
            _("Utopias"): self.count(events.ReachedUtopia),
            _("Battles"): self.count(events.Fought),
            _("Best odds chosen"): self._top(lambda turn: turn.points.expected),
        }


def _row(form: Form, turns: list[_Turn]) -> Row:
    favourite = Counter(turn.policy.label for turn in turns if turn.policy).most_common(1)
    return [
        form.label,
        len(turns),
        decimal(mean(turn.steps for turn in turns)),
        _duration(median(turn.seconds for turn in turns)),
        sum(turn.blocked for turn in turns),
        decimal(mean(turn.points.expected for turn in turns), sign=True),
        decimal(mean(turn.points.actual for turn in turns), sign=True),
        favourite[0][0] if favourite else "–",
    ]


def _duration(seconds: float) -> str:
    for unit, text in ((3600, _("{count} h")), (60, _("{count} min"))):
        if seconds >= 2 * unit:
            return text.format(count=round(seconds / unit))
    return _("{count} s").format(count=round(seconds))
