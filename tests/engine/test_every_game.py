"""Every installed game conforms. STATEROOM_LONG_TESTS=1 plays many more games."""

import pytest

from stateroom import check_game, installed_games
from tests.length import LONG

GAMES = 200 if LONG else 16
COSTLY = {"revolution": 20, "peaceman": 20, "nationgame": 4}
"""One of its games takes as long as so many of another's, so it plays fewer."""


def test_the_games_under_test_are_installed():
    assert {"government", "forbidden-kingdom", "ballot", *COSTLY} <= set(installed_games())


@pytest.mark.parametrize("name", installed_games())
def test_it_conforms(name):
    check_game(name, games=max(2, GAMES // COSTLY.get(name, 1)))
