import pytest

from tests.postgres import Postgres
from tests.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that need not restart it. Nothing may make it log a fault."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert "Traceback" not in running.output
        assert "Warning" not in running.output


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running
