"""What holds for every installed game, whatever is played. STATEROOM_LONG_TESTS=1 plays many more games."""

import re
from copy import deepcopy
from functools import cache
from random import Random

import msgspec
import pytest

from stateroom.engine import MODERATOR, Between, Event, Refused, Scene, referee
from stateroom.engine.actions import End, Malformed
from stateroom.engine.bots import any_answer, attempts, bots_of
from stateroom.engine.dice import Dice
from stateroom.engine.events import Told
from stateroom.engine.header import Header, suggested_seats
from stateroom.engine.library import actions_of, installed_games, read_action
from stateroom.engine.view import View
from tests.length import LONG

EXAMPLES = 450 if LONG else 40
COSTLY = {"revolution": 20, "peaceman": 20, "nationgame": 4}
"""One of its games takes as long as so many of another's, so it plays fewer."""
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
    text = re.sub("“.*?”", "“”", text)  # people's own words may be anything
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
        case msgspec.inspect.DictType():
            return {rng.choice(words): rng.randint(0, 2) for _item in range(rng.randint(0, 2))}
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
            fields[field.encode_name] = any_value(field.type, words, rng)
    try:
        return read_action({"do": kind.do(), **fields}, known)
    except Malformed:
        return None


def try_on_a_copy(game, names, by, action, seed):
    """Whether the action is accepted."""
    copy = game.copy()
    scene = Scene(copy, Dice(seed=seed))
    try:
        referee.act(copy, by, action, scene)
    except Refused as refused:
        assert (copy, scene.story, scene.rolls) == (game, [], [])
        assert_sentence(refused.refusal.sentence(names))
        return False
    assert_story_survives_and_reads(scene.story, names)
    assert bool(referee.awaited(copy)) == copy.playing
    return True


def check_answer(game, names, offer, seed, rng):
    """Where its fields say it all, any answer is accepted. Elsewhere it may be refused, but harmlessly."""
    required = {field.encode_name for field in msgspec.structs.fields(offer.action) if field.required}
    if required <= offer.fields.keys():
        assert try_on_a_copy(game, names, rng.choice(offer.who), answer(offer, rng), seed) or offer.open_ended
    else:
        assert offer.open_ended


def test_the_games_under_test_are_installed():
    assert {"government", "forbidden-kingdom", "revolution", "nationgame", "ballot"} <= set(installed_games())


@pytest.mark.parametrize("name", installed_games())
def test_offers_are_accepted_refusals_are_harmless_all_can_be_saved_and_the_game_ends(name):
    for seed in range(EXAMPLES // COSTLY.get(name, 1)):
        check_a_game(name, str(seed))


def check_a_game(name, seed):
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
            check_answer(game, names, offer, seed, rng)
        for _guess in range(3):
            by, action = rng.choice(everyone), guess(game, rng)
            if action is not None:
                offers = [*waiting, *referee.optional(game, by, waiting)]
                offered = [offer for offer in offers if by in offer.who and offer.allows(action)]
                accepted = try_on_a_copy(game, names, by, action, seed)
                assert accepted == bool(offered) or (not accepted and offered[0].open_ended)
        if game.outcome:
            break

        if waiting and rng.random() < 0.93:
            asked = referee.invited(game) or waiting
            by = rng.choice(rng.choice(asked).who)
            tries = attempts(rng.choice(bots), View(game, by, asked), rng)
        else:
            offer = rng.choice(
                [offer for offer in others if offer.action is not End and not offer.open_ended]
            )
            by, tries = offer.who[0], iter([answer(offer, rng)])
        scene = Scene(game, Dice(seed=seed))
        action = next(tries)
        offer = referee.offer_for(game, by, action, waiting)
        try:
            referee.carry_out(game, by, action, scene)
        except Refused:
            assert offer.open_ended
            referee.act(game, by, next(tries), scene)
        assert_story_survives_and_reads(scene.story, names)
        loaded = msgspec.msgpack.decode(msgspec.msgpack.encode(game), type=type(game))
        assert (loaded, game.options) == (game, options)
        game = loaded
    assert game.outcome
    assert (waiting, others) == ([], [])
