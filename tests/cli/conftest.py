import sys
from typing import NamedTuple

import pytest

from stateroom.cli import main


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def stateroom(monkeypatch, capsys, tmp_path):
    """Runs the command in an empty folder. What would be a traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["stateroom", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Result(stopped.value.code, *capsys.readouterr())

    return run
