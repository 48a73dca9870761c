import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.conftest import stateroom  # noqa: F401
from tests.nationgame.maps.conftest import SAMPLES

EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


@pytest.fixture
def show(stateroom):  # noqa: F811
    return lambda *arguments: stateroom("map", *arguments)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_as_expected(show, name):
    code, out, err = show(SAMPLES / name, "--json")
    assert json.loads(out).items() >= EXPECTED[name].items()
    assert (code, "a nation needs 207,200 to 17,093,921" in err) == (
        (1, True) if "small" in name else (0, False)
    )


def test_the_jpeg_reads_as_the_png_whatever_its_extension(show):
    Path("island.png").write_bytes((SAMPLES / "island.jpg").read_bytes())
    facts = json.loads(show("island.png", "--json").out)
    assert facts["land_km2"] == pytest.approx(EXPECTED["island.png"]["land_km2"], rel=0.001)
    assert facts["terrain"] == pytest.approx(EXPECTED["island.png"]["terrain"], rel=0.02)


def test_the_table_names_each_terrain_with_its_colours(show):
    lines = show(SAMPLES / "island.png").out.splitlines()
    assert lines[0] == "800 × 640 pixels, with 283,231 km² of land"
    assert lines[-1].split() == ["Volcanic", "749", "#000000"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [(None, "No such file"), (b"", "This is not a picture"), (b"<svg></svg>", "This is not a picture")],
)
def test_a_refusal_is_one_line_that_names_the_file(show, body, reason):
    if body is not None:
        Path("map.png").write_bytes(body)
    code, out, err = show("map.png")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"map.png: {reason}")


def test_help_lists_the_command_without_loading_numpy_or_pillow():
    program = (
        "import sys, stateroom.cli as c; c.stateroom(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    words = subprocess.check_output([sys.executable, "-c", program], encoding="utf-8").split()
    assert "stateroom.games.nationgame.ui.command" in words
    assert not {"numpy", "PIL"} & {*words}
