"""Actions to try: answers to offers, and guesses that pay no heed to them."""

from random import Random
from typing import Any

from msgspec import inspect, structs

from stateroom.engine import Action, Between, Game, Malformed, Offer, any_answer
from stateroom.engine.library import actions_of, read_action

NEAR = 12


def unlisted_fields(offer: Offer) -> set[str]:
    """Those that its action needs, and for which it gives no values."""
    required = {field.encode_name for field in structs.fields(offer.action) if field.required}
    return required - offer.fields.keys()


def answer(offer: Offer, rng: Random) -> Action:
    """Any answer, but with numbers as near to 0 as it allows, since those are where the rules turn."""
    fields = dict(offer.fields)
    for name, allowed in fields.items():
        if isinstance(allowed, Between):
            least = min(max(0, allowed.min), allowed.max)
            fields[name] = Between(max(allowed.min, least - NEAR), min(allowed.max, least + NEAR))
    return any_answer(structs.replace(offer, fields=fields), rng)


def guess(game: Game, rng: Random) -> Action | None:
    """A well-formed action, if one turns up."""
    known = actions_of(type(game))
    kind = rng.choice(list(known.values()))
    words = [*(seat.id for seat in game.seats), *game.seats[0].members, *game.measures(), "nobody"]
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    fields = {
        field.encode_name: _any_value(field.type, words, rng)
        for field in info.fields
        if field.required or rng.random() < 0.5
    }
    try:
        return read_action({"do": kind.do(), **fields}, known)
    except Malformed:
        return None


def _any_value(kind: inspect.Type, words: list[str], rng: Random) -> Any:
    match kind:
        case inspect.DictType():
            return {rng.choice(words): rng.randint(0, 2) for _item in range(rng.randint(0, 2))}
        case inspect.EnumType(cls=terms):
            return rng.choice(list(terms))
        case inspect.LiteralType(values=values):
            return rng.choice(list(values))
        case inspect.ListType(item_type=item):
            return [_any_value(item, words, rng) for _item in range(rng.randint(0, 2))]
    pools: list[list[Any]] = [words, [True, False], [0, 1, 2]]
    return rng.choice(rng.choice(pools))
