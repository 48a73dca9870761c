"""A table of Revolution, and the steps (someone and their action) that bring it to each point of a game."""

from msgspec import to_builtins

from stateroom.engine import MODERATOR
from stateroom.games.revolution.setup import examples
from tests.server_side.headers import NEVER

HOMES = {"ann": "palace", "bo": "fort", "di": "alley", "cy": "wheatfield", "ed": "quarry"}
ROLES = {"ann": "revolutionary", "di": "farmer", "cy": "farmer", "ed": "citizen", "bo": "revolutionary"}
"""In seat order, so that Ann has the first turn of round 1, and Di that of round 2."""
SHEETS = {
    **{name: {} for name in ("deal", "goal", "law", "petition", "queue", "spend", "uprising")},
    **{name: {} for name in ("decree", "odds", "terms")},
    "statute": {"law": "law"},
    "tile": {"tile": "alley"},
}


def revolution(**options):
    seats = [{"id": seat, "role": role} for seat, role in ROLES.items()]
    options = {"automatic": False, "pace": NEVER} | options
    return {"game": "revolution", "seats": seats, "options": options, "seed": "fixed"}


def step(who, do, /, **fields):
    return who, {"do": do, **fields}


def give(measure, to):
    return step(MODERATOR, "adjust", measure=measure, to=to)


ADVANCE, SKIP = step(MODERATOR, "advance"), step(MODERATOR, "skip")
REAL_DICE = step(MODERATOR, "configure_table", real_dice=True)
LAWMAKING = [step(seat, "place", tile=tile) for seat, tile in HOMES.items()]
ACTIONS = [*LAWMAKING, ADVANCE]
TO_GOALS = [*[SKIP] * 5, ADVANCE]
ATTACK = step("ann", "attack", tile="wheatfield", units={"militia": 1})


def clauses_of(*names):
    return [to_builtins(clause) for name in names for clause in examples()[name].clauses]


def under(clauses, title="The law", **law):
    """Up to the lawmaking of round 2, with this in force as `law`."""
    announce = step("ann", "announce_law", id="law", title=title, clauses=clauses, **law)
    return [*LAWMAKING, announce, ADVANCE, *TO_GOALS, ADVANCE]


def take(table, steps):
    for who, action in steps:
        table.do(who, **action)
    return table
