import json
from pathlib import Path

import pytest

from tests.cli.conftest import stateroom  # noqa: F401


@pytest.fixture
def roster(stateroom):  # noqa: F811
    def run(text, *options):
        if text:
            Path("class.xlsx").write_text(text, encoding="utf-8")
        return stateroom("roster", "class.xlsx", *options)

    return run


def test_json(roster):
    code, out, err = roster("Name,Team,Email\nZoë,North,z@example.org\nBo,,b@example.org", "--json")
    assert (code, err) == (0, "")
    assert json.loads(out) == [{"name": "Zoë", "team": "North"}, {"name": "Bo", "team": None}]


def test_the_terminal_obeys_nothing_in_a_name(roster):
    assert roster("Name,Team\n[bold]Ann\x1b[2J,North") == (0, "[bold]Ann [2J  North\n\n1 person\n", "")


@pytest.mark.parametrize(
    ("text", "reason"), [(None, "No such file or directory"), ("Name,Name\nAnn,Bo", "row 1: Columns 1 and 2")]
)
def test_a_refusal_is_one_line_that_names_the_file(roster, text, reason):
    code, out, err = roster(text)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"class.xlsx: {reason}")
