import json

import pytest

from tests.cli.conftest import stateroom  # noqa: F401


@pytest.fixture
def simulated(stateroom):  # noqa: F811
    """Each setting's JSON, played in this process."""

    def run(*arguments):
        code, out, err = stateroom("simulate", *arguments, "--jobs", 1, "--json")
        assert (code, err) == (0, "")
        return [json.loads(line) for line in out.splitlines()]

    return run
