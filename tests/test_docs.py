import re
from pathlib import Path

import pytest
import yaml

from stateroom.engine.library import actions_of, convert, installed_games
from stateroom.engine.script import Playthrough, Script
from stateroom.games.government.printed import Policy
from stateroom.tables.vocabulary import TABLE_ACTIONS

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *DOCS.rglob("*.md")], ids=lambda page: page.name)
def test_every_link_resolves(page):
    assert read(page).startswith("# ")
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_example_script_plays():
    (source,) = re.findall(r"```yaml\n(.*?)```", read(DOCS / "reference/scripts.md"), re.DOTALL)
    playthrough = Playthrough(convert(yaml.safe_load(source), Script))
    assert list(playthrough.play())
    assert playthrough.measures()["north.points"] == 3


def test_every_action_and_policy_is_in_the_manual():
    manual = "".join(map(read, DOCS.rglob("*.md")))
    ours = [game for game in installed_games().values() if game.__module__.startswith("stateroom.")]
    names = [
        *(do for game in ours for do in actions_of(game)),
        *(action.do() for action in TABLE_ACTIONS),
        *Policy,
    ]
    assert [name for name in names if f"`{name}" not in manual] == []
