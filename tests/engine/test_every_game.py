"""What holds for every installed game, whatever is played. STATEROOM_LONG_TESTS=1 plays many more games."""

import os
import re
from copy import deepcopy
from functools import cache
from random import Random

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from stateroom.engine import MODERATOR, Between, Event, Refused, Scene, referee
from stateroom.engine.actions import End, Malformed
from stateroom.engine.bots import any_answer, bots_of
from stateroom.engine.dice import Dice
from stateroom.engine.events import Told
from stateroom.engine.header import Header, suggested_seats
from stateroom.engine.library import actions_of, installed_games, read_action
from stateroom.engine.view import View

EXAMPLES = 450 if os.environ.get("STATEROOM_LONG_TESTS") == "1" else 40
MOST_STEPS = 3000


def set_up(name, rng):
    kind = installed_games()[name]
    seats = suggested_seats(kind, rng.choice(kind.seat_counts[:5]))
    game, _names = Header(name, seats, kind.short_options).lay_out()
    for given_seat, seat in zip(seats, game.seats, strict=True):
        size = seat.team_size()
        count = rng.randint(size.fewest, min(size.most, size.fewest + 2))
        given_seat["members"] = [f"{seat.id}m{number}" for number in range(count)]
    if not kind.fixed_seats:
        rng.shuffle(seats)
    return Header(name, seats, kind.short_options).ready()


def assert_sentence(text):
    assert re.fullmatch(r"[^{}\n_]+[.!?]( \(Rule \w+\))?", text)
    assert "None" not in text


@cache
def decoder(event: type[Event]):
    return msgspec.msgpack.Decoder(Told[event])


def assert_story_survives_and_reads(story, names):
    for told in story:
        loaded = decoder(type(told.event)).decode(msgspec.msgpack.encode(told))
        assert loaded == told
        assert loaded.event.sentence(names) == told.event.sentence(names)
        assert_sentence(told.event.sentence(names))


def answer(offer, rng):
    """Any answer, but with small numbers, since those are where the rules turn."""
    fields = {
        name: Between(max(allowed.min, -12), min(allowed.max, 12))
        if isinstance(allowed, Between)
        else allowed
        for name, allowed in offer.fields.items()
    }
    return any_answer(msgspec.structs.replace(offer, fields=fields), rng)


def any_value(kind, words, rng):
    match kind:
        case msgspec.inspect.EnumType(cls=terms) | msgspec.inspect.LiteralType(values=terms):
            return rng.choice(list(terms))
        case msgspec.inspect.ListType(item_type=item):
            return [any_value(item, words, rng) for _item in range(rng.randint(0, 2))]
    return rng.choice(rng.choice([words, [True, False], [0, 1, 2]]))


def guess(game, rng):
    """A well-formed action that pays no heed to the offers, if one turns up."""
    known = actions_of(type(game))
    kind = rng.choice(list(known.values()))
    words = [*(seat.id for seat in game.seats), *game.seats[0].members, *game.measures(), "nobody"]
    fields = {}
    for field in msgspec.inspect.type_info(kind).fields:
        if field.required or rng.random() < 0.5:
            fields[field.name] = any_value(field.type, words, rng)
    try:
        return read_action({"do": kind.do(), **fields}, known)
    except Malformed:
        return None


def try_on_a_copy(game, names, by, action, seed):
    """Whether the action is accepted."""
    copy = deepcopy(game, {id(game.options): game.options})  # they may be long, and never change
    scene = Scene(copy, Dice(seed=seed))
    try:
        referee.act(copy, by, action, scene)
    except Refused as refused:
        assert (copy, scene.story, scene.rolls) == (game, [], [])
        assert_sentence(refused.refusal.sentence(names))
        return False
    assert_story_survives_and_reads(scene.story, names)
    assert copy.outcome or referee.awaited(copy)
    return True


def test_the_games_under_test_are_installed():
    assert {"government", "forbidden-kingdom", "ballot"} <= set(installed_games())


@pytest.mark.parametrize("name", installed_games())
@settings(max_examples=EXAMPLES, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(seed=st.integers(0, 2**32).map(str))
def test_offers_are_accepted_refusals_are_harmless_all_can_be_saved_and_the_game_ends(name, seed):
    rng = Random(seed)
    game, names = set_up(name, rng)
    options = deepcopy(game.options)
    everyone = [MODERATOR, *(member for seat in game.seats for member in seat.members)]
    bots = list(bots_of(type(game)).values())
    for _step in range(MOST_STEPS):
        waiting = referee.awaited(game)
        assert bool(waiting) == game.playing
        others = [
            offer
            for who in (MODERATOR, rng.choice(everyone))
            for offer in referee.optional(game, who, waiting)
        ]
        for offer in waiting + rng.sample(others, min(3, len(others))):
            assert try_on_a_copy(game, names, rng.choice(offer.who), answer(offer, rng), seed)
        for _guess in range(3):
            by, action = rng.choice(everyone), guess(game, rng)
            if action is not None:
                offers = [*waiting, *referee.optional(game, by, waiting)]
                offered = any(by in offer.who and offer.allows(action) for offer in offers)
                assert try_on_a_copy(game, names, by, action, seed) == offered
        if game.outcome:
            break

        if waiting and rng.random() < 0.93:
            asked = referee.invited(game) or waiting
            by = rng.choice(rng.choice(asked).who)
            action = rng.choice(bots)(View(game, by, asked), rng)
        else:
            offer = rng.choice([offer for offer in others if offer.action is not End])
            by, action = offer.who[0], answer(offer, rng)
        scene = Scene(game, Dice(seed=seed))
        referee.act(game, by, action, scene)
        assert_story_survives_and_reads(scene.story, names)
        loaded = msgspec.msgpack.decode(msgspec.msgpack.encode(game), type=type(game))
        assert (loaded, game.options) == (game, options)
        game = loaded
    assert game.outcome
    assert (waiting, others) == ([], [])
