"""The exact chances of regime change, found by playing every fall of the dice through the rules."""

from collections import Counter
from fractions import Fraction

import pytest
from msgspec import msgpack, structs

from stateroom.engine import Options
from tests.forbidden_kingdom.driver import FACTIONS, Table
from tests.forbidden_kingdom.test_scenarios import OBEY, OURS, PLANS, collapse, key_of
from tests.length import LONG


def chance_of_collapse(plan, **options):
    """Everyone votes alike, so games with the same tracks are equal, and are merged after each die."""
    table = Table(**options)
    options, kind = table.game.options, type(table.game)
    endings = Counter()

    def save():
        return msgpack.encode(structs.replace(table.game, options=Options()))

    def step(games, move, ways):
        after = {}
        for state, chance in games.values():
            for way in ways:
                table.game = structs.replace(msgpack.decode(state, type=kind), options=options)
                move(way)
                if outcome := table.game.outcome:
                    endings[outcome.ending] += chance / len(ways)
                else:
                    merged = after.setdefault(tuple(table.game.tracks.values()), [save(), 0])
                    merged[1] += chance / len(ways)
        return after

    games = {(): [save(), Fraction(1)]}
    for number, issues in enumerate(table.game.scenario.rounds):
        defied = plan[2 * number : 2 * number + 2]
        ballot = "".join("AB"[(each.party == "B") ^ defy] for each, defy in zip(issues, defied, strict=True))
        games = step(games, table.vote, [f"{ballot} " * 4 * any(defied)])
        for seat in FACTIONS:
            games = step(games, lambda face, seat=seat: table.do(seat, "roll", face), range(1, 7))
    assert endings.total() == 1
    return endings["regime_change"]


def test_classic_obedience_collapses_in_63_percent_of_games():
    assert chance_of_collapse(OBEY) == Fraction(29401, 46656)


@pytest.mark.parametrize("plan", PLANS[::9] if LONG else [OBEY], ids=str)
@pytest.mark.parametrize("name", OURS)
def test_the_rules_give_the_calculated_chances_of_the_other_scenarios(name, plan):
    assert chance_of_collapse(plan, scenario=name) == collapse(key_of(name), plan)


def test_defying_both_issues_of_round_1_saves_the_soviet_scenario():
    plan = (1, 1, 0, 0, 0, 0)
    assert chance_of_collapse(plan, scenario="soviet") == collapse(key_of("soviet"), plan) < 0.15
