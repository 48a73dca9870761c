"""`stateroom games` and `stateroom check`."""

import re

import pytest
from stateroom_ballot import Ballot


def test_the_games_are_listed_with_their_bots(stateroom):
    assert re.search("forbidden-kingdom +Forbidden Kingdom +sensible, loyal, random", stateroom("games").out)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("revolution", r"table\.upkeep +1 "),
        ("peaceman", "points +Points"),
        ("nationgame", "km_per_turn +10 "),
    ],
)
def test_a_game_gives_the_names_that_a_simulation_takes(stateroom, game, line):
    assert re.search(f"^{line}", stateroom("games", game).out, re.MULTILINE)


def test_a_game_that_does_not_conform_exits_with_the_cause_and_a_script(stateroom, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert stateroom("check", "ballot", "--games", 1) == (0, "ballot conforms.\n", "")
    monkeypatch.setattr(Ballot, "skip", lambda *_given: 1 / 0)
    code, _out, err = stateroom("check", "ballot", "--option", "rounds=1")
    assert (code, "ZeroDivisionError" in err) == (1, True)
    assert "ZeroDivisionError" in stateroom("play", err.split()[-1]).err
