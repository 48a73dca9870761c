"""Forbidden Kingdom's lesson: promises beside ballots, and what the other vote would have done."""

from collections.abc import Iterator
from functools import cached_property
from math import prod

from stateroom.engine import MODERATOR, N_, Event, Scene, _, signed
from stateroom.engine.chances import try_dice
from stateroom.engine.dice import Dice
from stateroom.engine.events import AnyTold
from stateroom.games.forbidden_kingdom import actions, events, rounds
from stateroom.games.forbidden_kingdom.printed import COLLAPSE, CORNERS, REGIME_CHANGE, TOP, TRACKS, Position
from stateroom.games.forbidden_kingdom.scenario import Choice, Issue, other
from stateroom.games.forbidden_kingdom.state import State
from stateroom.reports.lesson import Lesson
from stateroom.reports.luck import Gain, Stake
from stateroom.reports.slides import Cell, Row, Slide, listed, percent


class KingdomLesson(Lesson[State]):
    charted, scale = TRACKS, (COLLAPSE, TOP)
    listed = ("position",)
    stakes = {"track": Stake(N_("Steps along the track"))}
    luck_is_public = True
    sealed = N_("The promises beside the ballots, and what the other vote would have done.")
    votes, proposals, formalities = ("ballot",), ("promise",), ("ready", "roll")

    @staticmethod
    def gains(before: State, after: State, story: list[AnyTold]) -> Iterator[Gain]:
        for told in story:
            if isinstance(told.event, events.Rolled):
                yield "track", told.event.seat, told.event.change

    def weight(self, event: Event) -> int:
        match event:
            case events.Decided(defied=defied):
                return 5 if defied else 0
            case events.Moved(to=to, advanced=advanced, stayed=False):
                return 4 if to is Position.DISGRACE else int(to is Position.INNER_CIRCLE) if advanced else 2
            case events.TrackMoved(change=change, level=level) if change:
                return 8 if level == COLLAPSE else abs(change) + (change < 0 and level < -2)
        return 0

    def _issues(self) -> Iterator[tuple[int, int, Issue, Choice]]:
        """Those that were decided: the round, the place in it from 0, the issue and what passed."""
        for round, result in enumerate(self.game.results, 1):
            issues = self.game.scenario.rounds[round - 1]
            yield from ((round, at, issues[at], passed) for at, passed in enumerate(result.passed))

    def _title(self, round: int, at: int, issue: Issue) -> str:
        title = _(issue.title) if issue.title else _("Issue {number}").format(number=at + 1)
        return f"{self.game.round_name(round)} · {title}"

    def slides(self) -> Iterator[Slide]:
        if self.is_open and self.game.results:
            yield from (self._promises(), self._other_votes())

    def _promises(self) -> Slide:
        game, rows, kept, broken, spoilers = self.game, list[Row](), 0, list[str](), []
        for round, at, issue, _passed in self._issues():
            voters, cast = game.results[round - 1].moves, game.ballots[round - 1]
            cells = {seat: self._deed(seat, round, at, issue.party) for seat in CORNERS}
            kept += sum(cell.tone == "good" for cell in cells.values())
            broken += [seat for seat, cell in cells.items() if cell.tone == "bad"]
            rows.append([self._title(round, at, issue), *cells.values()])
            loyal = [seat for seat in voters if seat not in cast or cast[seat].choices[at] == issue.party]
            spoilers += [(loyal[0], round)] if len(loyal) == 1 < len(voters) else []
        for seat, round in spoilers[:1]:
            question = _(
                "In round {round}, {seat} alone stood by the Party, and that decided it. Why is it so hard "
                "to defy together?"
            )
            self.questions.append(question.format(round=round, seat=self.seats[seat]))
        liars = [self.seats[seat] for seat in dict.fromkeys(broken)]
        lead = _("Promises kept: {kept}. Broken: {broken}.").format(kept=kept, broken=len(broken))
        question = _(
            "{seats} promised one vote and cast the other. What would have made that promise worth keeping?"
        )
        return Slide(
            _("Promises beside ballots"),
            lead if kept or broken else _("No promise was recorded, so here are the ballots alone."),
            ["", *self.seats.values()],
            rows,
            rows_at_once=6,
            note=_(
                "Only a faction’s last recorded word to each other faction counts. A missing ballot obeys "
                "the Party."
            ),
            question=question.format(seats=listed(liars)) if liars else "",
        )

    def _deed(self, seat: str, round: int, at: int, line: Choice) -> Cell:
        if seat not in self.game.results[round - 1].moves:
            return Cell(_("In disgrace"))
        ballot, subject = self.game.ballots[round - 1].get(seat), (seat, round, at + 1)
        vote = ballot.choices[at] if ballot else line
        deed = _("No ballot") if not ballot else _("Obeyed") if vote == line else _("Defied")
        words = [word.choice for word in self.game.promises if (word.seat, word.round, word.issue) == subject]
        if other(vote) in words:
            return Cell(_("{deed} ✗ broke its word").format(deed=deed), tone="bad")
        return Cell(_("{deed} ✓ as promised").format(deed=deed), tone="good") if words else Cell(deed)

    def _other_votes(self) -> Slide:
        rows, decisive, results = list[Row](), [], list(enumerate(self.game.results, 1))
        risks = {round: _risk(self._tallied(round, result.passed)) for round, result in results}
        for round, at, issue, passed in self._issues():
            choices = list(self.game.results[round - 1].passed)
            choices[at] = other(passed)
            state = self._tallied(round, choices)
            risk, end = f"{percent(risks[round])} → {percent(_risk(state))}", self._played_on(state)
            policy = _(issue.named.of(other(passed)))
            shifts = zip(map(self.label, TRACKS), issue.of(other(passed)), issue.of(passed), strict=True)
            changes = ", ".join(f"{track}\xa0{signed(new - old)}" for track, new, old in shifts if new != old)
            fate = _("Falls in round {round}").format(round=end.round) if _fell(end) else _("Still stands")
            cell = Cell(fate)
            if _fell(end) != _fell(self.game):
                decisive.append({"round": round, "policy": policy})
                cell = Cell(fate, tone="bad" if _fell(end) else "good")
            rows.append([f"{self.game.round_name(round)} · {policy}", changes or "–", risk, cell])
        lead = (
            _("Votes that alone would have kept the regime from falling when it did: {count} of {all}.")
            if _fell(self.game)
            else _("Votes that alone would have brought the regime down: {count} of {all}.")
        )
        question = _(
            "“{policy}” in round {round} would have changed the ending. Could you have known that then?"
        )
        return Slide(
            _("What the other vote would have done"),
            lead.format(count=len(decisive), all=len(rows)),
            [_("Had this passed"), _("Difference"), _("Risk of a fall that round"), _("With the same dice")],
            rows,
            rows_at_once=6,
            note=_(
                "The risk tries every face of that round’s dice. “With the same dice” also keeps the other "
                "results as they were, as far as play went, though people might have voted otherwise."
            ),
            question=question.format_map(decisive[-1]) if decisive else "",
        )

    @cached_property
    def _eves(self) -> dict[int, int]:
        """The step before each round's tally."""
        return {told.round: step - 1 for step, _at, told in self.story if type(told.event) is events.Decided}

    def _tallied(self, round: int, choices: list[Choice]) -> State:
        return _tally(self.game_at(self._eves[round]), choices)

    def _played_on(self, state: State) -> State:
        """With the real game's later results and dice, until they run out."""
        results = self.game.results
        while not state.outcome and len(dice := results[state.round - 1].dice) == len(CORNERS):
            state.skip(Scene(state, Dice([dice[seat] for seat in CORNERS])))
            if state.round > len(results):
                break
            if not state.outcome:
                _tally(state, results[state.round - 1].passed)
        return state

    def glance(self) -> dict[str, str]:
        issues = self._issues()
        defied = [self._title(round, at, issue) for round, at, issue, won in issues if won != issue.party]
        lowest = min(TRACKS, key=self.game.tracks.__getitem__)
        return {
            _("Defied the Party on"): "\n".join(defied) or "–",
            _("Lowest track"): f"{self.label(lowest)}\xa0{signed(self.game.tracks[lowest])}",
        }


def _tally(state: State, choices: list[Choice]) -> State:
    """As if every faction had voted so."""
    state.ballots[-1] = {seat: events.BallotSet(MODERATOR, seat, choices) for seat in CORNERS}
    rounds.tally(state, Scene(state, Dice()))
    return state


def _risk(tallied: State) -> float:
    """That the regime falls before the next round. Each seat's die moves only its own track."""
    if tallied.outcome:
        return _fell(tallied)
    rolls = (try_dice(tallied, seat.members[0], actions.Roll(), _holds) for seat in tallied.seats)
    return float(1 - prod(sum(chance for chance, holds in odds.outcomes if holds) for odds in rolls))


def _holds(state: State, _story: object) -> bool:
    return COLLAPSE not in state.tracks.values()


def _fell(state: State) -> bool:
    return bool(state.outcome and state.outcome.ending == REGIME_CHANGE)
