"""One `sensible` bot among `random` ones. STATEROOM_LONG_TESTS=1 judges each seat."""

import pytest

from stateroom.lab import simulate
from tests.length import LONG


@pytest.mark.parametrize(
    ("game", "times", "few", "many"),
    [
        ("government", 2, 25, 500),
        ("revolution", 2, 2, 30),
        ("nationgame", 2, 4, 40),
        # On `classic` no play reaches twice: see the game's page.
        ("forbidden-kingdom", 1.5, 25, 500),
    ],
)
def test_sensible_wins_far_more_often_than_random_in_its_seat(game, times, few, many):
    games = many if LONG else few
    by_chance = simulate(game, games=4 * games, bots="random").win_rates
    by_sense = {
        seat: simulate(game, games=games, seed=seat, bots={"*": "random", seat: "sensible"}).win_rates[seat]
        for seat in by_chance
    }
    for seats in [[seat] for seat in by_chance] if LONG else [by_chance]:
        sensible, random = (sum(rates[seat].value for seat in seats) for rates in (by_sense, by_chance))
        assert sensible >= times * random > 0, (by_sense, by_chance)
