import re
import subprocess
import sys
from os import environ

import pytest


@pytest.mark.parametrize(
    ("arguments", "title"), [([], "Government"), (["government"], "Government"), (["ballot"], "Ballot")]
)
def test_demo_tells_a_whole_game_with_its_standings_and_ending(stateroom, arguments, title):
    code, out, err = stateroom("demo", *arguments, "--seed", 1)
    assert (code, err) == (0, "")
    assert re.search(f"{title}.*The game begins.*The game is over.*Standings.*Ending: ", out, re.DOTALL)


def test_bots_bargain_their_way_through_a_demo_of_forbidden_kingdom(stateroom):
    code, out, err = stateroom("demo", "forbidden-kingdom", "--seed", 2)
    assert (code, err) == (0, "")
    assert re.search("The game begins.*promised.*Issue 2: .*Standings.*Ending: ", out, re.DOTALL)


@pytest.mark.parametrize("game", ["government", "forbidden-kingdom", "ballot"])
def test_the_seed_that_a_demo_shows_gives_the_same_game_and_another_seed_does_not(stateroom, game):
    first = stateroom("demo", game).out
    assert stateroom("demo", game, "--seed", re.search(r"seed (\w+)", first)[1]).out == first
    stories = [stateroom("demo", game, "--seed", seed).out.splitlines()[1:] for seed in "12"]
    assert stories[0] != stories[1]


def test_a_seed_gives_the_same_game_in_another_process_even_on_an_ascii_terminal():
    command = [sys.executable, "-c", "from stateroom.cli import main; main()", "demo", "--seed", "7"]
    first, second = (
        subprocess.check_output(command, env=environ | {"PYTHONHASHSEED": salt, "PYTHONIOENCODING": "ascii"})
        for salt in "12"
    )
    assert first == second
    assert b"Ending: " in first


def test_an_unknown_game_is_refused_with_the_names_of_the_installed_ones(stateroom):
    code, out, err = stateroom("demo", "chess")
    assert (code, out) == (2, "")
    assert re.fullmatch(r"There is no game called 'chess'\. Installed: government, .*\n", err)
