"""Each of Revolution's secrets, under laws that are drawn at random."""

from random import Random

import pytest

from stateroom.engine import MODERATOR
from tests.length import LONG
from tests.server_side.revolutions import (
    ADVANCE,
    ATTACK,
    REAL_DICE,
    SKIP,
    TO_GOALS,
    clauses_of,
    give,
    revolution,
    step,
    under,
)
from tests.server_side.secrecy import World, assert_secret

# None of them forbids a deed below, or tells anyone of it.
LAWS = [
    *("treasury", "poor_relief", "land_limit", "sword_licence", "safe_capitals", "land_grants", "currency"),
    *("price_ceiling", "market_duty", "fines", "majority", "franchise", "curfew", "right_of_way"),
]
TAX = {"kind": "tax", "who": "di", "good": "coal", "amount": 1, "to": "ann"}
INSPECTOR = {"kind": "allow", "who": "ann", "action": "inspect"}
# A second red-light tile, a die that exposes nothing, and as many turns as it takes.
ACTIONS = [give("docks.owner", "di"), give("table.exposure", 0), ADVANCE]
GOALS = [ADVANCE, *TO_GOALS]
OWN_TURN_AGAIN = [SKIP] * 4
CRIME, PETITION = step("di", "crime", tile="alley", law="law"), step("di", "petition", text="A bridge")
GOAL = step("di", "set_goal", id="goal", text="Be loved")
ACCEPT = step("di", "accept_terms", petition="di.petition.1")


def work(recipe, tile="alley"):
    return step("di", "produce", tile=tile, recipe=recipe)


def deal(count):
    offer = step("di", "offer_deal", id="deal", to="cy", give={"goods": {"wood": count}})
    return [offer, step("cy", "accept_deal", deal="deal")]


def terms(keep="no", **fields):
    return step(MODERATOR, "name_terms", seats=["di"], keep=keep, terms={"name": "Luck", **fields})


def price(points):
    return step(MODERATOR, "price_goal", goal="goal", points=points)


def awaiting_dice(who, action):
    return lambda table: table.do(who, status=202, **action)


def secret(before, one, other=(), insiders=("di",), laws=()):
    return before, one, other, insiders, laws


SECRETS = {
    "a hand": secret(ACTIONS, [give("di.steel", 3)]),
    "which recipe": secret(ACTIONS, [work("coal")], [work("wood", "docks")]),
    "work or a petition": secret(ACTIONS, [work("coal")], [PETITION]),
    "work or a crime": secret(ACTIONS, [work("wood")], [CRIME]),
    "a crime against a tax, under open books and an inspection": secret(
        ACTIONS,
        [CRIME, *OWN_TURN_AGAIN, work("coal", "docks"), step("ann", "inspect", seat="di")],
        [PETITION, *OWN_TURN_AGAIN, PETITION, step("ann", "inspect", seat="di")],
        laws=[TAX, INSPECTOR, *clauses_of("open_books")],
    ),
    "a crime that waits for a real die": secret([*ACTIONS, REAL_DICE], [awaiting_dice(*CRIME)]),
    "a crime with a real die": secret(
        [*ACTIONS, REAL_DICE], [awaiting_dice(*CRIME), step(MODERATOR, "enter_dice", faces=[6])], [PETITION]
    ),
    "the attacker's number": secret(
        [give("ann.swordsmen", 2), ADVANCE, *[SKIP] * 4],
        [ATTACK],
        [("ann", ATTACK[1] | {"units": {"swordsmen": 2}})],
        ["ann"],
    ),
    "a goal": secret(GOALS, [GOAL]),
    "a price": secret([*GOALS, GOAL], [price(1)], [price(7)]),
    "a claim": secret(
        [*GOALS, GOAL, price(1), give("table.upkeep", 0), ADVANCE, *GOALS],
        [step("di", "claim_goal", goal="goal")],
    ),
    "a deal": secret([give("di.wood", 2), ADVANCE], deal(2), insiders=["di", "cy"]),
    "terms": secret(ACTIONS, [terms(cost={"food": 2})]),
    "a private precedent": secret(ACTIONS, [terms("seat", effects=[{"what": "food"}]), ACCEPT]),
    "a pact, from its sealing to its end": secret(
        [give("di.coal", 2), *ACTIONS],
        [terms(clauses=[TAX | {"to": "cy", "occasion": "end"}], rounds=1), ACCEPT, *TO_GOALS, ADVANCE],
        [*TO_GOALS, ADVANCE],
        insiders=["di", "cy"],
    ),
    "a queue": secret([], [step("di", "queue", work={"alley": "coal"})]),
    "a vote in an election": secret(
        [],
        *([step("di", "elect", office="sheriff", seat=seat)] for seat in ("ann", "ed")),
        laws=clauses_of("sheriff"),
    ),
}


@pytest.mark.parametrize("seed", range(2 if LONG else 1))
@pytest.mark.parametrize("name", SECRETS if LONG else list(SECRETS)[::3])
def test_a_secret_changes_nobody_elses_views_pages_or_sheets(server, name, seed):
    before, one, other, insiders, laws = SECRETS[name]
    drawn = Random(f"{name} {seed}").sample([law for law in LAWS if not (laws and law == "curfew")], 3)
    before = [*under([*clauses_of(*drawn), *laws, TAX | {"good": "stone"}]), *before]
    worlds = (World(revolution(), steps, before) for steps in (one, other))
    assert_secret(server, *worlds, insiders=list(insiders), eyes=2 if "ann" in insiders else 1)
