from itertools import product

import msgspec
import pytest

from stateroom.engine import Malformed
from stateroom.engine.header import Header
from stateroom.games.forbidden_kingdom.setup import shipped
from tests.forbidden_kingdom.driver import FACTIONS, Table, calm, header, issue


def clocks(**options):
    """The seconds of each phase of a whole game."""
    table, seconds = Table(**options), []
    while table.game.playing:
        seconds.append(table.game.seconds_allowed())
        table.gm("skip", *[5] * 4 * (table["table.phase"] == "event"))
    return seconds


def test_the_scenario_is_classic_or_a_shipped_one_or_written_out_and_names_the_factions():
    assert Table().game.scenario == shipped("classic")
    assert Table(scenario="soviet").game.scenario == shipped("soviet")
    own = msgspec.to_builtins(shipped("calvessa"))
    own["factions"]["social"]["name"] = "Poets"
    table = Table(scenario=own)
    assert (table.game.scenario.rounds, table.names.seat("social")) == (shipped("calvessa").rounds, "Poets")


def test_a_key_replaces_the_rounds_and_nothing_else():
    scenario = Table(scenario="soviet", key=calm(5)).game.scenario
    assert (len(scenario.rounds), scenario.factions) == (5, shipped("soviet").factions)


@pytest.mark.parametrize(("rounds", "played"), [(1, 1), (2, 2), (4, 3)])
def test_rounds_shortens_a_scenario_but_cannot_lengthen_it(rounds, played):
    table = Table(rounds=rounds).play(*["BB BB BB BB"] * played)
    assert (table["table.round"], table["table.ending"]) == (played, "party_rule")


def test_preparing_again_changes_nothing():
    game = header(key=calm(5), rounds=4, minutes=30).ready()[0]
    before = msgspec.msgpack.encode(game)
    game.prepare()
    assert msgspec.msgpack.encode(game) == before


@pytest.mark.parametrize("options", [{}, {"minutes": 10, "authors_clocks": True}])
def test_the_authors_clocks_are_5_and_15_minutes(options):
    assert clocks(rounds=2, **options) == [300, 900, 180, 60, 300, 900, 180]


def test_the_clocks_share_out_the_minutes_with_time_to_read_the_briefs():
    assert clocks(key=calm(3), minutes=38) == [300, 450, 90, 30, 150, 450, 90, 30, 150, 450, 90]


def test_the_clocks_fill_most_of_the_minutes_and_never_more():
    for rounds, minutes in product((1, 2, 3, 6), (1, 2, 3, 7, 20, 45, 90, 10_080)):
        seconds = clocks(key=calm(rounds), minutes=minutes)
        assert minutes * 60 - 5 * len(seconds) < sum(seconds) <= minutes * 60
        assert min(seconds) > 0


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"scenario": "atlantis"}, "no scenario called 'atlantis'. Shipped: classic, calvessa, soviet."),
        ({"scenario": {"title": "Bare"}}, "missing required field `tracks`"),
        ({"key": []}, r"length >= 1.*options.key`"),
        ({"key": calm(101)}, "length <= 100"),
        ({"key": [[issue()]]}, r"length 2.*key\[0\]`"),
        ({"key": [[issue(), issue("C")]]}, r"key\[0\]\[1\].party"),
        ({"key": [[issue(A=(0, 0, 0)), issue()]]}, r"length 4.*key\[0\]\[0\].A"),
        ({"key": [[issue(B=(0, 0.5, 0, 0)), issue()]]}, r"`int`.*B\[1\]"),
        ({"key": [[issue(C=(0, 0, 0, 0)), issue()]]}, "unknown field `C`"),
        ({"rounds": 0}, "options.rounds"),
        ({"minutes": 0}, "options.minutes"),
        ({"utopia_level": 5}, "no option called 'utopia_level'"),
    ],
)
def test_a_bad_option_is_refused_with_its_place(options, reason):
    with pytest.raises(Malformed, match=reason):
        header(**options).ready()


@pytest.mark.parametrize("seats", [[], FACTIONS[:3], FACTIONS[::-1], [*FACTIONS, "monks"]])
def test_the_seats_are_always_the_four_factions_in_order(seats):
    with pytest.raises(Malformed, match="are government, military, social, entrepreneurs, in that order"):
        Header("forbidden-kingdom", [{"id": seat} for seat in seats]).ready()
