import subprocess

import pytest

from run import program
from tests.setup.project import ENV, copy_checkout


@pytest.mark.parametrize(
    ("file", "imported"),
    [
        ("games/government/bots.py", "tables.table"),
        ("games/government/odds.py", "games.government.ui.menu"),
        ("cli/demo.py", "games.government"),
        ("store/store.py", "tables.table"),
    ],
)
def test_an_import_against_the_layers_is_caught(file, imported, tmp_path):
    with (copy_checkout(tmp_path) / "src/stateroom" / file).open("a") as source:
        source.write(f"import stateroom.{imported}\n")
    env = ENV | {"PYTHONPATH": str(tmp_path / "src")}
    done = subprocess.run([program("lint-imports")], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"stateroom.{imported}" in done.stdout
