"""Revolution's lesson: who gained from each law, and the secret goals."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from stateroom.engine import N_, Event, _, signed
from stateroom.engine.events import AnyTold
from stateroom.games.revolution import events
from stateroom.games.revolution.events import Fate, GoalStep
from stateroom.games.revolution.law.clauses import Binding
from stateroom.games.revolution.law.statutes import is_among
from stateroom.games.revolution.state import State
from stateroom.games.revolution.ui import sentences
from stateroom.games.revolution.world import World
from stateroom.reports.lesson import Lesson
from stateroom.reports.luck import Gain, Stake
from stateroom.reports.slides import Row, Slide

GOALS_SHOWN = 5
LONGEST_GIST = 160
FATES = {
    None: N_("Only announced"),
    Fate.ENACTED: N_("In force"),
    Fate.VETOED: N_("Vetoed"),
    Fate.WITHDRAWN: N_("Withdrawn"),
    Fate.REPEALED: N_("Repealed"),
    Fate.EXPIRED: N_("Expired"),
    Fate.REVOKED: N_("Overthrown"),
}


@dataclass
class _Account:
    """Of the laws with one title."""

    authors: list[str] = field(default_factory=list)
    gist: str = ""
    fate: Fate | None = None
    was_enacted: bool = False
    subjects: list[str] = field(default_factory=list)
    """Those whom its clauses named as it came into force."""
    goods: Counter[str | None] = field(default_factory=Counter)
    """What each seat has gained by it, less what it paid. None is the treasury."""
    seized: list[events.Took] = field(default_factory=list)

    @property
    def moved(self) -> int:
        return sum(map(abs, self.goods.values())) + len(self.seized)


class RevolutionLesson(Lesson[State]):
    charted = ("points", "tiles")
    stakes = {
        "clashes": Stake(N_("Clashes won")),
        "ventures": Stake(N_("Gambles won"), note=N_("A gamble is an invention, a crime or an uprising.")),
    }
    sealed = N_("Who gained from each law, the secret goals, and the luck of the dice.")
    votes, proposals = ("veto", "elect", "join"), ("announce_law", "offer_deal", "petition", "uprising")

    @staticmethod
    def gains(before: State, after: State, story: list[AnyTold]) -> Iterator[Gain]:
        battle, rising = before.world.battle, before.world.rising
        for told in story:
            match told.event:
                case events.Clashed(seat, attack, defence):
                    yield "clashes", seat, int(attack > defence)
                    if battle and battle.defender:
                        yield "clashes", battle.defender, int(attack <= defence)
                case events.Attempted(seat, _what, succeeded):
                    yield "ventures", seat, int(succeeded)
                case events.Plotted(seat, exposed=exposed):
                    yield "ventures", seat, int(not exposed)
                case events.Rose(supporters, needed) if rising:
                    yield from (("ventures", seat, int(supporters >= needed)) for seat in rising.seats)

    def weight(self, event: Event) -> int:
        match event:
            case events.Rose(supporters, needed):
                return 8 if supporters >= needed else 4
            case events.LawChanged(fate=Fate.ENACTED | Fate.REPEALED) | events.Starving():
                return 2
            case events.Scored() | events.Precedent() | events.Held() | events.Lost() | events.Surrendered():
                return 1
        return 4 * event.momentous

    @cached_property
    def _laws(self) -> dict[str, _Account]:
        laws, enacted = dict[str, _Account](), None
        for entry in self.story:
            match event := entry.told.event:
                case events.Announced(seat, title):
                    laws.setdefault(title, _Account()).authors.append(seat)
                    laws[title].gist = laws[title].gist or self._gist(self.game_at(entry.step).world, title)
                case events.LawChanged(title, fate) if fate in FATES and title in laws:
                    law = laws[title]
                    law.was_enacted |= fate is Fate.ENACTED
                    if fate not in (Fate.VETOED, Fate.WITHDRAWN) or not law.was_enacted:
                        law.fate = fate
                    if fate is Fate.ENACTED:
                        enacted, world = law, self.game_at(entry.step).world
                        law.subjects, law.gist = _subjects(world, title), self._gist(world, title) or law.gist
                case events.Rose(supporters, needed) if supporters >= needed:
                    for law in laws.values():
                        law.fate = Fate.REVOKED if law.fate in (None, Fate.ENACTED) else law.fate
                case events.Taxed(seat, title, goods, to) if title in laws:
                    laws[title].goods.update({to: sum(goods.goods.values())})
                    laws[title].goods.subtract({seat: sum(goods.goods.values())})
                # A seizure and an issue of notes do not name their law, but are told straight after it.
                case events.Took() if enacted:
                    enacted.seized.append(event)
                case events.Changed(seat, goods, True) if enacted:
                    enacted.goods[seat] += sum(goods.goods.values())
                case _:
                    enacted = None
        return laws

    def _gist(self, world: World, title: str) -> str:
        """The clauses of the latest law with that title or, if it has none, its words."""
        titles, gist = world.titles, ""
        for law in [law for law in (*world.ended, *world.laws, *world.bills) if law.title == title][-1:]:
            gist = " ".join(sentences.sentence(each, self.names, titles) for each in law.clauses) or law.text
        return " ".join(gist[:LONGEST_GIST].split()) + "…" * (len(gist) > LONGEST_GIST)

    def slides(self) -> Iterator[Slide]:
        if self._laws:
            yield self._statute_book()
        if self.is_open and any(law.moved for law in self._laws.values()):
            yield self._gains()
        if pacts := list(self._pacts()):
            headings = ["", _("Known to"), _("What it said")]
            yield Slide(_("Pacts and decrees"), "", headings, pacts, rows_at_once=4)
        if self.is_open and any(self.events(events.GoalChanged)):
            yield self._goals()

    def _pacts(self) -> Iterator[Row]:
        for entry in self.story:
            event, circle = entry.told.event, list(entry.told.audience)
            if isinstance(event, events.LawChanged) and event.fate is Fate.SEALED:
                gist = self._gist(self.game_at(entry.step).world, event.law)
                yield [f"“{event.law}”", self._named(circle or list(self.seats)), gist]

    def _statute_book(self) -> Slide:
        laws = sorted(self._laws.items(), key=lambda law: not law[1].was_enacted)
        rows: list[Row] = []
        for title, law in laws:
            heading = f"“{_(title)}”\n{_(FATES[law.fate])}"
            rows.append([heading, self.who(law.authors[0]), law.gist or "–", self._named(law.subjects)])
        enacted = [law for _title, law in laws if law.was_enacted]
        spared = sum(bool(law.subjects) and law.authors[0] not in law.subjects for law in enacted)
        lead = _(
            "Announced: {count}. Enacted: {enacted}. Applied to others but not to their author: {spared}."
        )
        lead = lead.format(count=len(laws), enacted=len(enacted), spared=spared)
        headings = [_("Law"), _("Author"), _("What it said"), _("Applied to")]
        slide = Slide(_("The laws"), lead, headings, rows, rows_at_once=4)
        if self.is_open and not any(law.moved for _title, law in laws):
            slide.note = _("No law moved any goods or land. What a ban prevented cannot be counted.")
            question = _("No law moved any goods. So what was “{law}” for, and whom did it serve?")
            slide.question = question.format(law=_(laws[0][0]))
        return slide

    def _gains(self) -> Slide:
        laws = sorted((law for law in self._laws.items() if law[1].moved), key=lambda law: -law[1].moved)
        title, law = laws[0]
        question = (
            _("{seat} wrote “{law}”, and gained by it. Why did those who paid put up with it?")
            if law.goods[law.authors[0]] > 0
            else _("“{law}” moved more than any other law. What did its author, {seat}, want from it?")
        )
        lead = _("Laws that moved goods or land: {count} of {all}.")
        return Slide(
            _("Who gained from each law"),
            lead.format(count=len(laws), all=len(self._laws)),
            [_("Law"), _("Author"), _("Gained"), _("Paid")],
            [[f"“{_(title)}”", self.who(law.authors[0]), *self._sides(law)] for title, law in laws],
            rows_at_once=5,
            note=_(
                "It counts the goods that a law moved, each as one, and the land that it seized. It cannot "
                "count what a ban prevented."
            ),
            question=question.format(law=_(title), seat=self.seats[law.authors[0]]),
        )

    def _named(self, seats: list[str]) -> str:
        return _("Everyone") if len(seats) == len(self.seats) else self.names.show(seats) or "–"

    def _sides(self, law: _Account) -> tuple[str, str]:
        gained, paid = list[str](), list[str]()
        for seat, count in sorted(law.goods.items(), key=lambda each: -abs(each[1])):
            name = self.seats[seat] if seat else _("Treasury")
            (gained if count > 0 else paid).extend([f"{name}\xa0{signed(count)}"] * bool(count))
        gained += [f"{self.seats[took.seat]}: {took.tile.label}" for took in law.seized]
        return ", ".join(gained) or "–", ", ".join(paid) or "–"

    def _goals(self) -> Slide:
        goals: dict[str, dict[str, tuple[bool, int]]] = {seat: {} for seat in self.seats}
        for event in self.events(events.GoalChanged):
            conditions = (sentences.condition(each, self.names, {}) for each in event.conditions)
            words = _(event.goal.words) or "; ".join(conditions)
            if not goals[event.seat].get(words, (False,))[0]:
                goals[event.seat][words] = event.step is GoalStep.MET, event.points or 0

        def shown(seat: str, met: bool) -> str:
            own = [(points, words) for words, (is_met, points) in goals[seat].items() if is_met == met]
            lines = [f"{words}\xa0({points})" for points, words in sorted(own, reverse=True)[:GOALS_SHOWN]]
            more = _(", and {count} more").format(count=len(own) - GOALS_SHOWN) if own[GOALS_SHOWN:] else ""
            return "\n".join(lines) + more or "–"

        every = [is_met for own in goals.values() for is_met, _points in own.values()]
        question = _("Now that you know what {seat} wanted, which of their moves look different?")
        return Slide(
            _("The secret goals"),
            _("Goals set: {count}. Met: {met}.").format(count=len(every), met=sum(every)),
            ["", _("Met, and its points"), _("Not met")],
            [[self.who(seat), shown(seat, True), shown(seat, False)] for seat in self.game.ranking()],
            rows_at_once=3,
            question=question.format(seat=self.seats[next(iter(self.game.ranking()))]),
        )

    def glance(self) -> dict[str, str]:
        risings = [rose.supporters >= rose.needed for rose in self.events(events.Rose)]
        return {
            _("Laws enacted"): str(sum(law.was_enacted for law in self._laws.values())),
            _("Uprisings"): str(len(risings)),
            _("Governments overthrown"): str(sum(risings)),
        }


def _subjects(world: World, title: str) -> list[str]:
    clauses = [clause for law, clause in world.clauses(Binding) if law.title == title]
    return [seat for seat in world.people if any(is_among(world, seat, clause.who) for clause in clauses)]
