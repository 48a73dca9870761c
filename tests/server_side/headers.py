"""Tables to test with."""

from contextlib import suppress

from stateroom.engine import View, bots

NEVER = 3600
"""A pace at which no bot gets to act during a test."""
MARKUP = "<x-y a='\"'>&amp;{0}%(s)s</svg>"
KINGDOM = "forbidden-kingdom"
FACTIONS = ["government", "military", "social", "entrepreneurs"]


def kingdom(**options):
    """Each faction has one member, with its own id, but the government has two."""
    seats = [{"id": "government", "members": ["ann", "bo"]}, *({"id": seat} for seat in FACTIONS[1:])]
    return {"game": KINGDOM, "seats": seats, "options": options, "seed": "fixed"}


def ballot(seats=2, **options):
    return {"game": "ballot", "seats": [{"id": f"s{index}"} for index in range(seats)], "options": options}


def government(*seats, **options):
    seats = seats or (autocracy("north"), team("south", "democracy", "ann", "bo", "cy"))
    return {"game": "government", "seats": list(seats), "options": options, "seed": "fixed"}


def autocracy(seat):
    return {"id": seat, "government": "autocracy"}


def team(seat, form, *members, **more):
    return {"id": seat, "government": form, "members": list(members), **more}


def four_governments(**options):
    return government(
        autocracy("north"),
        team("south", "democracy", "ann", "bo", "cy"),
        team("east", "republic", "di", "ed", "flo"),
        team("west", "communist", "gus", "hal"),
        **options,
    )


def any_answer(offer, rng):
    """An action that this offer, as JSON, allows."""
    fields = {name: _any_of(allowed, rng) for name, allowed in offer["fields"].items()}
    if "faces" in fields:
        fields["faces"] = [fields["faces"]]
    return {"do": offer["do"], "ask": offer["ask"], **fields}


def _any_of(allowed, rng):
    if "min" not in allowed:
        return rng.choice(allowed)
    number = rng.randint(allowed["min"], allowed["max"])
    return rng.choices(allowed["each"], k=number) if "each" in allowed else number


def answer_to(offer, game, who, rng):
    """The same for the engine's `Offer`. An open-ended one is for the game's own bot, which may find none."""
    if not offer.open_ended:
        return bots.any_answer(offer, rng)
    with suppress(TypeError):  # it fell back on the offer's fields, which do not say it all
        action = bots.bots_of(type(game))["random"](View(game, who, [offer]), rng)
        return action if type(action) is offer.action else None
