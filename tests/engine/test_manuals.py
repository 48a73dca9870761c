"""The code in the tutorial and in the Python reference is extracted and run."""

import doctest
import re
import subprocess
from pathlib import Path

import pytest

from tests.engine.plugging import plug_in
from tests.server import STATEROOM

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "ballot"


def blocks(page, info):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return "".join(re.findall(rf"^```{info}\n(.*?)^```", text, re.DOTALL | re.MULTILINE))


def tutorial(title):
    return blocks("writing-a-game.md", rf'\w+ title="{title}"')


def run_sessions(page):
    test = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {"__name__": "manual"}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 5) == (0, True)


def test_the_examples_of_the_python_page_run():
    run_sessions("reference/python.md")


@pytest.mark.parametrize("file", ["pyproject.toml", "stateroom_ballot.py"])
def test_the_tutorial_builds_the_example(file):
    built, shipped = tutorial(file), (EXAMPLE / file).read_text(encoding="utf-8")
    assert [*filter(None, built.splitlines())] == [*filter(None, shipped.splitlines())]


def test_the_tutorials_commands_play_the_game():
    demo, simulate, check = (
        subprocess.run([STATEROOM, *line.split()[2:]], capture_output=True, text=True, check=True).stdout
        for line in tutorial("commands").splitlines()
    )
    assert "Votes for 0, 1 and 2" in demo
    assert re.search("final_round|That was the last round", simulate)
    assert check == "ballot conforms.\n"


def test_the_tutorials_variant_and_sessions_run(monkeypatch, tmp_path):
    (tmp_path / "stateroom_backers.py").write_text(tutorial("stateroom_backers.py"), encoding="utf-8")
    plug_in(monkeypatch, tmp_path, backers="stateroom_backers:Backers")
    run_sessions("writing-a-game.md")
