"""One game, played at random. At each step, other actions are tried on copies of it."""

import re
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from random import Random
from typing import Any

from msgspec import DecodeError, msgpack, to_builtins

from stateroom.conformance import secrecy
from stateroom.conformance.faults import Fault, difference
from stateroom.conformance.guesses import answer, guess, unlisted_fields
from stateroom.engine import MODERATOR, Action, Event, Game, Malformed, Offer, Refused, Scene, View, referee
from stateroom.engine.actions import End, ModeratorAction, Start
from stateroom.engine.bots import attempts, bots_of
from stateroom.engine.dice import Dice
from stateroom.engine.events import AnyTold, Told
from stateroom.engine.library import actions_of, events_of, read_action
from stateroom.engine.match import Match
from stateroom.engine.script_text import step_of

MOST_STEPS = 3000
BOTS_SHARE = 0.93
"""Of the steps. The others are what nobody waits for, such as the moderator's."""


class Examination:
    def __init__(self, match: Match, rng: Random) -> None:
        self.match, self.rng = match, rng
        self.everyone = [MODERATOR, *match.members]
        self.options, self.seats = deepcopy((match.game.options, match.game.seats))
        self.trying: list[dict[str, Any]] = []
        """The step under examination, while it is not in the match's history."""

    def run(self) -> None:
        match, rng = self.match, self.rng
        try:
            match.game.copy()
        except Exception as error:
            message = "A copy is made without its seats and options, and then given them, but that fails"
            raise Fault("saving", f"{message}: {error!r}.") from None
        for _step in range(MOST_STEPS):
            self.trying = []
            waiting = match.offers()
            others = [
                offer
                for who in (MODERATOR, rng.choice(self.everyone))
                for offer in referee.optional(match.game, who, waiting)
            ]
            for offer in waiting + rng.sample(others, min(3, len(others))):
                self._check_offer(offer, waiting)
            for _guess in range(3):
                if action := guess(match.game, rng):
                    self._try(rng.choice(self.everyone), action, waiting)
            if match.outcome:
                return
            self._move(waiting, others)
        raise Fault("ending", f"It has no outcome after {MOST_STEPS} steps, with options {self.options}.")

    def _check_offer(self, offer: Offer, waiting: list[Offer]) -> None:
        """Where its fields say it all, any answer is accepted."""
        self.trying, name, fields = [], offer.action.__name__, offer.fields
        if isinstance(offer.who, str) or not {*offer.who} <= {*self.everyone}:
            raise Fault("offers", f"{name} is offered to {offer.who!r}, which is not a list of members.")
        if issubclass(offer.action, ModeratorAction) and {*offer.who} != {MODERATOR}:
            raise Fault("offers", f"{name} is a ModeratorAction, but is offered to {offer.who!r}.")
        if offer.action not in actions_of(type(self.match.game)).values():
            raise Fault("offers", f"{name} is offered, but is not defined in the game's package.")
        if missing := unlisted_fields(offer):
            if not offer.open_ended:
                raise Fault("offers", f"The offer of {name} gives no values for {sorted(missing)}.")
            return
        if empty := [field for field, allowed in fields.items() if not allowed]:
            raise Fault("offers", f"The offer of {name} allows no value of {empty}, so nobody can answer it.")
        by, one, other = self.rng.choice(offer.who), answer(offer, self.rng), answer(offer, self.rng)
        if not self._try(by, one, waiting):
            if not offer.open_ended:
                raise Fault("offers", f"{name} is offered to {by} only when someone else is asking.")
        elif one != other and self._try(by, other, waiting):
            secrecy.check_answers(self.match.game, by, one, other, self.match.seed, self.rng)

    def _try(self, by: str, action: Action, waiting: list[Offer]) -> Game | None:
        """The game after that action, if it is accepted."""
        game, offer = self.match.game, None
        self.trying = [step_of(by, action)]
        scene = Scene(copy := game.copy(), Dice(seed=self.match.seed))
        try:
            offer = referee.offer_for(copy, by, action, waiting)
            read_action(to_builtins(action), actions_of(type(game)))
            referee.carry_out(copy, by, action, scene)
        except Malformed as error:
            raise Fault("offers", f"An offer allows {action}, which its type does not: {error}") from None
        except Refused as refused:
            if offer and not offer.open_ended:
                raise Fault("offers", f"An offer that is not `open_ended` was refused: {refused}") from None
            if copy != game or scene.story or scene.rolls:
                what = difference(game, copy, "game") if copy != game else "it rolled dice or told an event"
                raise Fault("refusals", f"A refused action must change nothing, but {what}.") from None
            _check_sentence(refused.refusal.sentence(self.match.names), "A refusal")
            return None
        self._check_story(scene.story)
        self._check_state(copy)
        if isinstance(action, End) and not copy.outcome:
            raise Fault("ending", "end() must set `outcome`.")
        return copy

    def _move(self, waiting: list[Offer], others: list[Offer]) -> None:
        match = self.match
        by, tries = self._choose(waiting, others)
        for action in tries:
            if after := self._try(by, action, waiting):
                break
        else:
            raise Fault(
                "offers", "A bot's choice was refused, and so was its first offer. Put a safe one first."
            )
        secrecy.check_dice(match.game, by, action, match.seed, self.rng)
        match.act(by, action)
        self.trying = []
        self._check_saving(after)
        secrecy.check_measures(match.game, is_opening=isinstance(action, Start))

    def _choose(self, waiting: list[Offer], others: list[Offer]) -> tuple[str, Iterator[Action]]:
        game, rng, self.trying = self.match.game, self.rng, []
        if waiting and rng.random() < BOTS_SHARE:
            asked = referee.invited(game) or waiting
            by = rng.choice(rng.choice(asked).who)
            return by, attempts(rng.choice(list(bots_of(type(game)).values())), View(game, by, asked), rng)
        offer = rng.choice([offer for offer in others if offer.action is not End and not offer.open_ended])
        return offer.who[0], iter([answer(offer, rng)])

    def _check_state(self, game: Game) -> None:
        if game.playing and not referee.awaited(game):
            raise Fault("ending", "The game has no outcome, yet offers() waits for nobody.")
        if game.round > (game.options.rounds or game.round):
            raise Fault("ending", f"It reaches round {game.round}, though `options.rounds` asks for fewer.")
        if game.outcome and not {*game.outcome.winners} <= {seat.id for seat in game.seats}:
            raise Fault("ending", f"The winners must be a list of seats' ids, not {game.outcome.winners!r}.")

    def _check_saving(self, rehearsed: Game) -> None:
        """Play goes on with what was loaded, as on a server."""
        game = self.match.game
        if game.options != self.options:
            changed = difference(self.options, game.options, "options")
            raise Fault("saving", f"Options are stored once and must not change, but {changed}.")
        if game.seats != self.seats:
            changed = difference(self.seats, game.seats, "seats")
            raise Fault(
                "saving", f"Seats belong to the table, and the rules must not change them, but {changed}."
            )
        try:
            loaded = msgpack.decode(game.to_bytes(), type=type(game))
            loaded.options, loaded.files = game.options, game.files
        except (DecodeError, TypeError, OverflowError) as error:
            raise Fault("saving", f"The state does not fit its fields' types: {error}") from None
        if loaded != game:
            raise Fault("saving", f"Saving and loading changes it: {difference(game, loaded, 'game')}.")
        if rehearsed != game:
            raise Fault(
                "saving",
                f"The same action and dice gave two results: {difference(rehearsed, game, 'game')}. "
                "Keep all state in the game's fields, and get all chance from the scene.",
            )
        self.match.game = loaded
        if misnamed := [name for name in self.match.measures if name.count(".") != 1]:
            raise Fault("words", f"A measure is named `owner.name`, unlike {misnamed}.")

    def _check_story(self, story: list[AnyTold]) -> None:
        game = self.match.game
        for told in story:
            kind = type(told.event)
            if kind not in events_of(type(game)):
                raise Fault("saving", f"{kind.__name__} is told, but is not defined in the game's package.")
            if strangers := {*told.audience} - {MODERATOR, *(seat.id for seat in game.seats)}:
                raise Fault("secrecy", f"{kind.__name__} is told to {sorted(strangers)}, who are not seats.")
            try:
                loaded = _decoder(kind).decode(msgpack.encode(told))
            except (DecodeError, TypeError) as error:
                raise Fault("saving", f"{told.event} does not fit its fields' types: {error}") from None
            sentence = told.event.sentence(self.match.names)
            if loaded != told or loaded.event.sentence(self.match.names) != sentence:
                raise Fault("saving", f"Saving and loading changes {difference(told, loaded, 'told')}.")
            _check_sentence(sentence, kind.__name__)


@cache
def _decoder(event: type[Event]) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(Told[event])  # type: ignore[valid-type]


def _check_sentence(text: str, source: str) -> None:
    own = re.sub("“.*?”", "“”", text)  # people's own words may be anything
    if not re.fullmatch(r"[^{}\n_]+[.!?]( \(Rule \w+\))?", own) or re.search(r"\bNone\b(?! of)", own):
        raise Fault("words", f"{source} must read as a whole sentence, with no id or brace, not {text!r}.")
