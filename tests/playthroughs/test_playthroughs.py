from pathlib import Path

from stateroom.cli.script_file import read_script
from stateroom.engine.script import Playthrough

SCRIPTS = sorted(Path(__file__).parent.glob("*/*.yaml"))


def pytest_generate_tests(metafunc):
    assert {"government", "forbidden-kingdom"} <= {path.parent.name for path in SCRIPTS}
    metafunc.parametrize("path", SCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")


def test_the_game_goes_as_the_script_says(path):
    script, _lines = read_script(path)
    playthrough = Playthrough(script)
    story = [told.event.sentence(playthrough.names) for told in playthrough.play()]
    assert "The game begins." in story
    assert playthrough.step == len(script.steps) - 1
