"""The rulebook's tables and the rulings' figures. Every expected value is typed from those texts."""

from collections import Counter
from copy import deepcopy
from fractions import Fraction
from itertools import product

import pytest

from stateroom.games.government import odds
from stateroom.games.government.events import Plan, Victor
from stateroom.games.government.printed import Form, Policy
from tests.government.driver import Table, autocracies, dice_for

FACES = range(1, 7)
EVENTS = {
    2: (-1, 0),
    3: (0, 0),
    4: (1, 0),
    5: (0, -1),
    6: (-1, 0),
    7: (0, 0),
    8: (-2, 0),
    9: (2, 0),
    10: (-1, 0),
    11: (0, 0),
    12: (0, 1),
}

# Each band is its lowest total, its highest, and what it changes.
GENERAL = {
    "research": [(2, 9, {}), (10, 12, {"tech": 1})],
    "develop": [(2, 6, {}), (7, 12, {"points": 1})],
    "strike": [(2, 6, {"points": -1}), (7, 9, {}), (10, 12, {"target": -1})],
}
WEAPONS_TEST = [(2, 5, {"points": -1, "tech": -1}), (6, 9, {"points": -1}), (10, 12, {"tech": 1})]
ELECTED = {
    "personal_freedoms": [(2, 6, {}), (7, 12, {"points": 1})],
    "promote_business": [(2, 6, {}), (7, 9, {"points": 1}), (10, 12, {"points": 2})],
    "more_government": [(2, 5, {"points": -1}), (6, 9, {}), (10, 12, {"points": 2})],
    "less_government": [(2, 5, {"points": -1}), (6, 9, {}), (10, 12, {"points": 1})],
    "socialist_reforms": [(2, 6, {"points": -1}), (7, 9, {"points": 2}), (10, 12, {"becomes": "communist"})],
}
OWN = {
    "autocracy": {
        "civil_liberties": [(2, 5, {"points": -1}), (6, 9, {}), (10, 12, {"points": 1})],
        "harbour_criminals": [(2, 5, {"points": -2}), (6, 9, {}), (10, 12, {"points": 1})],
        "extradite": [(2, 5, {"points": -1}), (6, 9, {}), (10, 12, {"points": 2})],
        "weapons_test": WEAPONS_TEST,
    },
    "communist": {
        "civil_liberties": [(2, 5, {"points": -1}), (6, 9, {"points": 1}), (10, 12, {"points": 2})],
        "weapons_test": WEAPONS_TEST,
        "revolution": [(2, 6, {"points": -2}), (7, 9, {}), (10, 12, {"points": 2})],
        "democratic_reforms": [
            (2, 6, {"points": -1}),
            (7, 9, {"points": 2}),
            (10, 11, {"becomes": "democracy"}),
            (12, 12, {"becomes": "republic"}),
        ],
    },
    "democracy": ELECTED,
    "republic": ELECTED,
}
TABLES = [(form, policy) for form in OWN for policy in GENERAL | OWN[form]]


def outcome(form, policy, dice):
    """What one policy has changed by the time that the country's next turn opens."""
    table = Table(f"home {form} ann bo", "away autocracy")
    table.adjust("home.tech", 3)
    table.play("home", policy, *dice, target="away" if policy == "strike" else None)
    table.reach("home")
    points, tech, government = table.figures("home", "points tech government")
    changes = {"points": points, "tech": tech - 3, "target": table["away.points"]}
    changes["becomes"] = government != form and government
    return {name: change for name, change in changes.items() if change}


@pytest.mark.parametrize(("form", "policy"), TABLES)
def test_a_policy_does_what_its_table_prints(form, policy):
    bands = (GENERAL | OWN[form])[policy]
    printed = {total: change for low, high, change in bands for total in range(low, high + 1)}
    assert {total: outcome(form, policy, dice_for(total)) for total in range(2, 13)} == printed


@pytest.mark.parametrize(("form", "policy"), TABLES)
def test_the_odds_show_the_printed_bands_and_their_chances(form, policy):
    bands = (GENERAL | OWN[form])[policy]
    chances = [Fraction(sum(6 - abs(7 - n) for n in range(low, high + 1)), 36) for low, high, _ in bands]
    assert [(band.lowest, band.highest, band.chance) for band in odds.bands(Form(form), Policy(policy))] == [
        (low, high, chance) for (low, high, _), chance in zip(bands, chances, strict=True)
    ]


@pytest.mark.parametrize("form", OWN)
def test_a_government_has_the_general_policies_and_its_own(form):
    table = Table(f"home {form} ann bo", "away autocracy")
    table.event()
    adopt = {"adopt"} if OWN[form] is ELECTED else set()
    assert table.policies() == {"pass", "disrupt", "invade", *GENERAL, *OWN[form], *adopt}


@pytest.mark.parametrize(("total", "change"), EVENTS.items())
def test_an_event_does_what_the_sheet_prints(total, change):
    table = autocracies()
    table.adjust("a.tech", 3)
    table.event(total)
    assert (table["a.points"], table["a.tech"] - 3) == change


@pytest.mark.parametrize("total", range(2, 13))
def test_disruption_brings_the_target_an_event_on_ten_or_more(total):
    table = autocracies()
    table.play("a", "disrupt", *dice_for(total), *(dice_for(8) if total >= 10 else ()), target="c")
    assert (table["a.points"], table["c.points"]) == (0, -2 if total >= 10 else 0)


def test_an_event_costs_8_points_in_36():
    points = 0
    for dice in product(FACES, repeat=2):
        table = autocracies()
        table.gm("roll_event", *dice)
        points += table["a.points"]
    assert points == -8


@pytest.mark.parametrize(
    ("form", "policy", "in_36"),
    [
        ("autocracy", "develop", 21),
        ("democracy", "promote_business", 27),
        ("communist", "civil_liberties", 22),
    ],
)
def test_a_policy_earns_its_expected_points(form, policy, in_36):
    assert sum(outcome(form, policy, dice).get("points", 0) for dice in product(FACES, repeat=2)) == in_36
    assert odds.expected_points(Form(form), Policy(policy)) == pytest.approx(in_36 / 36)


@pytest.mark.parametrize(("tech", "won", "stalemate"), [(1, 15.9, 68.2), (2, 73.1, 24.5)])
def test_one_roll_of_a_war_has_its_chances(tech, won, stalemate):
    before = autocracies()
    before.adjust("a.tech", tech)
    before.event()
    ways = Counter()
    for dice in product(FACES, repeat=4):
        table = deepcopy(before)
        table.propose("a", "invade", *dice, target="b")
        occupier, wars = table.figures("b", "occupier wars")
        ways[Victor.AGGRESSOR if occupier else Victor.NEITHER if wars else Victor.DEFENDER] += 1
    assert [round(ways[victor] / 12.96, 1) for victor in (Victor.AGGRESSOR, Victor.NEITHER)] == [
        won,
        stalemate,
    ]
    assert odds.battle(tech, 1) == {victor: Fraction(count, 1296) for victor, count in ways.items()}


def test_the_odds_of_a_campaign_know_the_enemy():
    table = autocracies("a b c d")
    table.conquer("a", "b")
    table.adjust("a.tech", 2)
    table.adjust("c.points", -10)
    world = table.game.world
    assert odds.campaign(world, world.countries["b"], Plan(Policy.REBEL)) == odds.battle(1, 2)
    assert odds.campaign(world, world.countries["a"], Plan(Policy.INVADE, "d")) == odds.battle(2, 1)
    assert odds.campaign(world, world.countries["a"], Plan(Policy.INVADE, "c"))[Victor.AGGRESSOR] == 1
