import json
from fractions import Fraction

import pytest
from stateroom_ballot import Ballot

from stateroom.engine import Malformed, Outcome
from stateroom.lab import exact_odds, odds


def test_every_draw_of_a_bot_and_every_die_is_tried(monkeypatch):
    def settle(game, scene):
        agreed = len(set(game.choices.values())) == 1
        game.outcome = Outcome("agreed", ["s1"] * (scene.roll(1, "") == 6)) if agreed else Outcome("split")

    monkeypatch.setattr(Ballot, "skip", settle)
    found = exact_odds("ballot", seats=3)
    assert found.endings == {"split": Fraction(8, 9), "agreed": Fraction(1, 9)}
    assert (found.wins, found.rounds) == ({"s1": Fraction(1, 54), "s2": 0, "s3": 0}, {1: 1})


def test_the_command_gives_fractions(stateroom):
    code, out, _err = stateroom("odds", "ballot", "--seats", 2, "--json")
    assert (code, json.loads(out)["rounds"]) == (0, {"20": "1"})


@pytest.mark.parametrize("limit", ["MOST_STATES", "MOST_TRIES"])
def test_a_game_that_is_too_large_is_refused(stateroom, monkeypatch, limit):
    monkeypatch.setattr(odds, limit, 20)
    code, out, err = stateroom("odds", "ballot")
    assert (code, out) == (2, "")
    assert "Simulate it instead" in err


@pytest.mark.parametrize("draw", [lambda rng: round(rng.random()), lambda rng: rng.randrange(3)])
def test_a_draw_that_cannot_be_tried_is_refused_rather_than_guessed(draw):
    with pytest.raises(Malformed):
        exact_odds("ballot", bots=lambda view, rng: view.awaited[0].action(draw(rng)))
