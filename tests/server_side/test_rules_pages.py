"""A refusal names its ruling by number, so each game's page must have them all."""

import re

import pytest

from stateroom.web.look import look_of

RULINGS = {
    "government": ("G", 19),
    "forbidden-kingdom": ("K", 9),
    "revolution": ("R", 24),
    "peaceman": ("P", 17),
    "nationgame": ("N", 13),
}


@pytest.mark.parametrize("game", RULINGS)
def test_the_page_has_each_ruling_once_and_the_rules_cite_no_other(game):
    (letter, count), look = RULINGS[game], look_of(game)
    shown = re.findall(rf">{letter}(\d+)<", look.render("rules.html"))
    assert sorted(map(int, shown)) == list(range(1, count + 1))
    source = "".join(file.read_text("utf-8") for file in look.folder.parent.rglob("*.py"))
    assert set() < set(re.findall(rf'"{letter}(\d+)"', source)) <= set(shown)
