"""Each person's part in a game. It counts what they did, and says nothing of how well."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from stateroom.engine import MODERATOR, Adjust, Game, Offer, _, referee
from stateroom.engine.actions import End
from stateroom.engine.library import actions_of
from stateroom.reports.lesson import Lesson
from stateroom.reports.record import Record
from stateroom.tables.actions.moderating import AnswerFor
from stateroom.tables.state.events import PlaceHandedOver, Posted, Said


@dataclass
class Part:
    actions: int = 0
    votes: int = 0
    proposals: int = 0
    messages: int = 0
    missed: int = 0

    @staticmethod
    def headings() -> list[str]:
        return [_("Actions"), _("Votes"), _("Proposals"), _("Messages"), _("Missed turns")]


def parts_of(lesson: Lesson[Any]) -> dict[str, Part]:
    """Up to the last move. What a bot did in someone's place is not theirs."""
    record, parts = lesson.record, defaultdict[str, Part](Part)
    plays, room = list(record.plays()), record.now.room
    handovers = [
        (at, told.event) for at, _place, told in record.entries if type(told.event) is PlaceHandedOver
    ]

    def is_bot(member: str, step: int) -> bool:
        later = (event for at, event in handovers if at > step and event.member == member)
        return next((not event.to_bot for event in later), member in room.bots)

    by_proxy, active, passed_over = set(_by_proxy(record)), set(), set()
    for step, by, action in plays:
        if by != MODERATOR and (step.number, by) not in by_proxy:
            if not is_bot(by, step.number):
                parts[by].actions += action.do() not in lesson.formalities
                parts[by].votes += action.do() in lesson.votes
                parts[by].proposals += action.do() in lesson.proposals
                active.add((by, record.rounds[step.number - 1]))
        elif not isinstance(action, Adjust | End):
            before = lesson.game_at(step.number - 1)
            for who, offer in _unanswered(before, lesson.game_at(step.number)):
                if by in (MODERATOR, who) and not is_bot(who, step.number):
                    passed_over.add((who, before.round, offer.action.do() in lesson.formalities))
    # Someone who played in a round, and left out only a formality, did not miss it.
    missed = {(who, round) for who, round, idle in passed_over if not idle or (who, round) not in active}
    for who, _round in missed:
        parts[who].missed += 1
    for entry in record.entries:
        if isinstance(entry.told.event, Said | Posted) and plays and entry.step <= plays[-1].step.number:
            parts[record.steps[entry.step].actor].messages += 1
    return {who: parts[who] for seat in lesson.game.seats for who in seat.members if not room.is_filler(who)}


def _by_proxy(record: Record) -> Iterator[tuple[int, str]]:
    """The steps whose move the moderator chose for a member. With real dice, it was chosen steps before."""
    answered_for, known = set[str](), actions_of(type(record.now.game))
    for step in record.standing:
        if step.action.get("do") == AnswerFor.do():
            answered_for.add(step.action["member"])
        elif step.action.get("do") in known:
            answered_for.discard(step.actor)
        yield from ((step.number, move.by) for move in step.moves if move.by in answered_for)


def _unanswered(before: Game, after: Game) -> list[tuple[str, Offer]]:
    """The questions that closed between the two, each with a player whom it was put to."""
    still = {
        (who, referee.question_of(offer, after)) for offer in referee.awaited(after) for who in offer.who
    }
    return [
        (who, offer)
        for offer in referee.awaited(before)
        for who in offer.who
        if who != MODERATOR and (who, referee.question_of(offer, before)) not in still
    ]
