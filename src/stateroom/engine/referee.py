"""Judges each action against the game's offers, and carries out the four that all games share."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from stateroom.engine.actions import Action, Adjust, End, ModeratorAction, Skip, Start
from stateroom.engine.dice import Dice, OutOfDice
from stateroom.engine.events import Adjusted, AnyTold, Ended, Skipped, Started
from stateroom.engine.game import MODERATOR, Game
from stateroom.engine.offers import Allowed, Offer
from stateroom.engine.refusals import Refusal, Refused
from stateroom.engine.scene import Scene
from stateroom.engine.words import N_

COMMON_ACTIONS: tuple[type[Action], ...] = (Start, Adjust, Skip, End)
THE_MODERATOR = (MODERATOR,)


def awaited(game: Game) -> list[Offer]:
    """What the table is waiting for."""
    return [offer for offer in game.offers() if offer.who] if game.playing else []


def invited(game: Game) -> list[Offer]:
    return [offer for offer in game.invitations() if offer.who] if game.playing else []


def optional(game: Game, who: str, waiting: Sequence[Offer]) -> list[Offer]:
    """What else someone may do now. An offer whose field has no value to choose is left out."""
    return [offer for offer in _optional(game, who, waiting) if offer.has_answer]


def _optional(game: Game, who: str, waiting: Sequence[Offer]) -> Iterator[Offer]:
    if game.outcome:
        return
    if game.round:
        yield from game.optional_offers(who)
    for offer in game.invitations() if game.round else (Offer(Start, THE_MODERATOR), *game.preparations()):
        if who in offer.who:
            yield offer
    if who == MODERATOR and game.round:
        if waiting:
            questions = " ".join(sorted({question_of(offer, game) for offer in waiting}))
            yield Offer(Skip, THE_MODERATOR, question=questions)
        yield Offer(End, THE_MODERATOR, standing=True)
        yield from _adjustments(game)


def _adjustments(game: Game) -> Iterator[Offer]:
    """One for all the measures that take the same values."""
    ranges: list[Allowed] = []
    measures: list[list[str]] = []
    for measure, allowed in game.adjustable().items():
        if allowed not in ranges:
            ranges.append(allowed)
            measures.append([])
        measures[ranges.index(allowed)].append(measure)
    for names, allowed in zip(measures, ranges, strict=True):
        yield Offer(Adjust, THE_MODERATOR, {"measure": names, "to": allowed}, standing=True)


def question_of(offer: Offer, game: Game) -> str:
    return f"{offer.action.do()}:{'' if offer.standing else offer.question or game.round}"


def offer_for(game: Game, by: str, action: Action, waiting: Sequence[Offer]) -> Offer:
    """The offer that allows this action. Raises `Refused`, with the reason, if there is none."""
    kind = type(action)
    for offer in waiting:
        if offer.action is kind and by in offer.who and offer.allows(action):
            return offer
    for offer in _optional(game, by, waiting):
        if offer.allows(action):
            return offer
    raise Refused(_why_not(game, by, action))


def carry_out(game: Game, by: str, action: Action, scene: Scene) -> None:
    """Changes the game by an action that an offer allows."""
    if type(action) in COMMON_ACTIONS:
        _moderate(game, action, scene)
    else:
        game.apply(by, action, scene)
    if outcome := game.outcome:
        scene.tell(Ended(outcome.ending, game.label_text(outcome.ending), outcome.winners))


def _moderate(game: Game, action: Action, scene: Scene) -> None:
    match action:
        case Start():
            game.round = 1
            scene.tell(Started())
            game.start(scene)
        case Adjust(measure, to):
            (owner, name), seats = measure.split("."), [seat.id for seat in game.seats]
            scene.tell(
                Adjusted(
                    owner if owner in seats else game.own_names().get(owner, owner),
                    game.measure_text(name),
                    to,
                ),
                *_audience_of(measure, game),
            )
            game.adjust(owner, name, to, scene)
        case Skip():
            scene.tell(Skipped())
            game.skip(scene)
        case End():
            game.end(scene)


def act(game: Game, by: str, action: Action, scene: Scene, waiting: Sequence[Offer] | None = None) -> None:
    offer_for(game, by, action, awaited(game) if waiting is None else waiting)
    carry_out(game, by, action, scene)


def reseat(game: Game, scene: Scene) -> None:
    """Tells the game that its seats or their members have changed."""
    if game.playing:
        game.reseated(scene)
    elif not game.round:
        game.prepare()


def rehearse(game: Game, by: str, action: Action) -> tuple[Refusal | None, list[AnyTold]]:
    """Tries the action on a copy: why it would be refused, and what it would tell before its first die."""
    copy = game.copy()
    scene = Scene(copy, Dice())
    try:
        with suppress(OutOfDice):
            act(copy, by, action, scene)
    except Refused as refused:
        return refused.refusal, []
    return None, scene.story


def objection(game: Game, by: str, action: Action) -> Refusal | None:
    return rehearse(game, by, action)[0]


def _audience_of(measure: str, game: Game) -> list[str]:
    if measure in game.measures():
        return []
    return [seat.id for seat in game.seats if measure in game.secrets(seat.id)] or [MODERATOR]


def _why_not(game: Game, by: str, action: Action) -> Refusal:
    if game.outcome:
        return Refusal(N_("The game is over."))
    if isinstance(action, ModeratorAction) and by != MODERATOR:
        return Refusal(N_("Only the moderator may do that."))
    if isinstance(action, Start):
        return Refusal(N_("The game has already started."))
    if not game.round and not any(offer.action is type(action) for offer in game.preparations()):
        return Refusal(N_("The game has not started yet."))
    if reason := game.why_not(by, action):
        return reason
    if isinstance(action, Adjust):
        return Refusal(N_("That measure cannot be set to that value."))
    if any(offer.action is type(action) and by in offer.who for offer in awaited(game)):
        return Refusal(N_("That is not one of the choices that you have."))
    return Refusal(N_("That is not something that you may do now."))
