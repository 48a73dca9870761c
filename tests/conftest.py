import gc
import os

import pytest

from tests.length import LONG
from tests.postgres import Postgres
from tests.server import Server

# Containers often set it, and then each of the many programs that the tests start compiles all its source.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_modifyitems(config, items):
    if not LONG:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


def pytest_collection_finish():
    """As in the server, collections are rare and skip what was imported."""
    gc.set_threshold(20_000)
    gc.freeze()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that need not restart it. Nothing may make it log a fault."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert not running.faults
        assert "Warning" not in running.output


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running
