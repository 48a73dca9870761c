"""Government's lesson: how each form of government decided, how fast and how well."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from stateroom.engine import N_, Event, _
from stateroom.engine.events import AnyTold
from stateroom.games.government import actions, events
from stateroom.games.government.events import Victor
from stateroom.games.government.printed import Form, Policy
from stateroom.games.government.state import State
from stateroom.reports.lesson import Lesson
from stateroom.reports.luck import Gain, Stake, total
from stateroom.reports.slides import Slide, decimal, listed

Books = defaultdict[str, float]


class GovernmentLesson(Lesson[State]):
    charted = ("points",)
    listed = ("government", "points", "tech")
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

    def weight(self, event: Event) -> int:
        match event:
            case events.StatehoodAnswered(accepted=False):
                return 1
            case events.Fought(victor=Victor.AGGRESSOR) | events.MarchedIn():
                return 4
            case events.Converted() | events.Deadlocked() | events.Fought():
                return 2
        return 5 if event.momentous else int(isinstance(event, events.Befell | events.Tried))

    @cached_property
    def _forms(self) -> dict[Form, Books]:
        """The totals of every turn, from its event to its decision, under the country's form at the time."""
        forms = defaultdict[Form, Books](lambda: defaultdict(float))
        told = defaultdict[int, list[Event]](list)
        for entry in self.story:
            told[entry.step].append(entry.told.event)
        turns, since = set(), 0.0
        for step, _by, action in self.record.plays():
            if isinstance(action, actions.Mark):
                continue
            before, waited, since = self.game_at(step.number - 1), step.at - since, step.at
            turn = before.turn
            if not (turn and turn.event_rolled) or before.races or isinstance(action, actions.RollWar):
                continue
            books = forms[before.world.countries[turn.seat].form]
            books["turns"] += (before.round, turn.seat) not in turns
            turns.add((before.round, turn.seat))
            books["seconds"] += waited
            books["steps"] += 1
            if throw := self.throws.get(step.number):
                policy = total([throw], "policy", turn.seat)
                books["expected"] += policy.expected
                books["actual"] += policy.actual
            for event in told[step.number]:
                match event:
                    case events.Voted(seat, _plan, count) if seat == turn.seat:
                        books["blocked"] += not count.carried
                    case events.OverrideVoted(seat, count) if seat == turn.seat:
                        books["blocked"] += not count.carried
                    case events.Tried(plan=plan):
                        books[plan.policy] += 1
                    case events.Deadlocked():
                        books["deadlocks"] += 1
        return {form: forms[form] for form in Form if form in forms}

    def _a_turn(self, figure: str) -> dict[Form, float]:
        return {form: books[figure] / books["turns"] for form, books in self._forms.items()}

    def slides(self) -> Iterator[Slide]:
        if not (forms := self._forms):
            return
        seconds, steps, expected, actual = map(self._a_turn, ("seconds", "steps", "expected", "actual"))
        facts = {
            "quick": min(forms, key=steps.__getitem__).label,
            "wise": max(forms, key=expected.__getitem__).label,
        }
        facts["slow"] = max(forms, key=steps.__getitem__).label
        differ = facts["quick"] != facts["slow"]
        yield Slide(
            _("How each government decided"),
            _(
                "Fewest steps to a decision: {quick}. Most points to be expected from its policies: {wise}."
            ).format_map(facts)
            if len(forms) > 1
            else "",
            [
                *("", _("Turns"), _("Steps a turn"), _("Time a turn"), _("Motions blocked"), _("Turns lost")),
                *(_("Points a turn, expected"), _("Points a turn, won"), _("Favourite policy")),
            ],
            [
                [
                    *(form.label, int(books["turns"]), decimal(steps[form]), _duration(seconds[form])),
                    *(int(books["blocked"]), int(books["deadlocks"])),
                    *(
                        decimal(expected[form], sign=True),
                        decimal(actual[form], sign=True),
                        _favourite(books),
                    ),
                ]
                for form, books in forms.items()
            ],
            note=_(
                "A step is a proposal, a vote or a signature. Points are those of a country’s own policies. "
                "Each form has its own table of odds, so they reflect the rules as well as the choices."
            ),
            question=_(
                "“{slow}” took more steps to decide than “{quick}”. What did it get for them, and who was "
                "heard?"
            ).format_map(facts)
            if differ
            else "",
        )
        if wars := [war for war in self.events(events.Fought) if not war.rebellion]:
            seat = Counter(war.aggressor for war in wars).most_common(1)[0][0]
            self.questions.append(
                _("{seat} attacked most often. What made war look better than the other policies?").format(
                    seat=self.seats[seat]
                )
            )

    def glance(self) -> dict[str, str]:
        expected = self._a_turn("expected")
        best = [form.label for form in expected if expected[form] == max(expected.values())]
        return {
            _("Utopias"): str(len([*self.events(events.ReachedUtopia)])),
            _("Battles"): str(len([*self.events(events.Fought)])),
            _("Most promising policies"): listed(best),
        }


def _favourite(books: Books) -> str:
    policy = max(Policy, key=lambda policy: books.get(policy, 0))
    return policy.label if books.get(policy) else "–"


def _duration(seconds: float) -> str:
    for unit, text in ((3600, _("{count} h")), (60, _("{count} min"))):
        if seconds >= 2 * unit:
            return text.format(count=round(seconds / unit))
    return _("{count} s").format(count=round(seconds))
