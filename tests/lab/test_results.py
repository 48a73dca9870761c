import tracemalloc
from collections import Counter
from fractions import Fraction
from math import sqrt
from statistics import fmean, stdev

import pytest

from benchmarks.simulation import GAMES, simulated
from stateroom.engine.header import header_of
from stateroom.engine.library import installed_games
from stateroom.lab import simulate
from stateroom.lab.results import mean, rate
from stateroom.lab.tally import Tally
from stateroom.lab.trial import Trial
from tests.length import LONG


def test_loyal_bots_on_classic_agree_with_the_exact_odds():
    games, exact = 20_000 if LONG else 600, Fraction(29401, 46656)
    results = simulate("forbidden-kingdom", games=games, bots="loyal", options={"scenario": "classic"})
    seen = results.ending_rates["regime_change"].value
    assert abs(seen - exact) < 3 * sqrt(exact * (1 - exact) / games)
    assert set(results.wins.values()) == {results.endings["party_rule"]}


@pytest.mark.parametrize("game", installed_games())
def test_random_games_end_without_a_fault(game):
    games = 1000 if LONG else 4
    results = simulate(game, games=games, bots={"*": "random", "moderator": "random"})
    assert results.first_faults == []
    assert sum(results.endings.values()) == sum(results.rounds.games.values()) == games


def test_tallies_add_up_to_the_same_however_the_games_are_split():
    trial = Trial.of(header_of("government", {"rounds": 2}), "random", "split", ["points"])
    whole = trial.tally(range(1, 9))
    assert sum(map(trial.tally, [range(6, 9), range(1, 2), range(2, 6)]), Tally()) == whole
    assert min(whole.powers.values()) < 0


def test_intervals_are_wilsons_newcombes_and_the_normal_one():
    assert tuple(rate(81 / 263, 263))[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert tuple(rate(0, 20)) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert tuple(rate(56 / 70, 70) - rate(48 / 80, 80)) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    values = [3, -1, 4, 1, 5, 9]
    estimate = mean(len(values), sum(values), sum(value**2 for value in values))
    assert estimate.high == pytest.approx(fmean(values) + 1.96 * stdev(values) / sqrt(6), abs=1e-3)


def test_wins_by_role_are_those_of_the_seats_that_start_in_it():
    header = header_of("government", {"rounds": 12, "utopia_level": 1})
    results = simulate(header, games=20, bots="random")
    for role, seats in Counter(seat["government"] for seat in header.seats).items():
        wins = sum(results.wins[seat["id"]] for seat in header.seats if seat["government"] == role)
        assert results.role_win_rates[role].value == wins / seats / 20
    assert any(results.wins.values())


def test_a_bot_may_be_a_function_and_plays_only_its_own_seat():
    seats = set()

    def always_two(view, rng):
        seats.add(view.seat)
        return view.awaited[0].action(2)

    results = simulate("ballot", games=2, bots={"s2": always_two})
    assert (seats, results.bots["s1"], results.bots["s2"]) == ({"s2"}, "random", "always_two")


@pytest.mark.parametrize(("game", "minutes"), [("government", 30), ("forbidden-kingdom", 45)])
def test_a_game_that_is_fitted_to_some_minutes_is_said_to_take_at_most_those(game, minutes):
    results = simulate(game, games=5, options={"minutes": minutes})
    assert minutes - 3 <= max(results.minutes.games) <= minutes


def test_no_game_is_kept_in_memory():
    def peak(games):
        tracemalloc.start()
        simulate("ballot", games=games, options={"rounds": 1})
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(1100) - peak(100) < 8 * 1000  # less than a pointer for each


@pytest.mark.parametrize("game", GAMES if LONG else ["ballot"])
def test_the_commands_memory_does_not_grow_with_the_games(game):
    games = GAMES[game] // (4 if LONG else 20)
    (_few, early), (_many, late) = (simulated(game, count, jobs=1) for count in (games // 5, games))
    assert late < 1.2 * early
