import logging
from contextlib import ExitStack, closing
from functools import partial

import pytest

from tests.server import Server
from tests.server_side.calendar import Calendar
from tests.server_side.classes import Class
from tests.server_side.clients import Api, Browser
from tests.server_side.in_process import Venue


@pytest.fixture
def api(server):
    with Api(server) as client:
        yield client


@pytest.fixture
def browser(server):
    """Opens another browser, with cookies of its own."""
    with ExitStack() as stack:
        yield lambda at=server: stack.enter_context(Browser(at))


@pytest.fixture
def host(browser):
    return browser().become_host()


@pytest.fixture
def open_class(host, api):
    return partial(Class, host, api)


@pytest.fixture
def own_server(tmp_path):
    """One that a test may kill and start again."""
    with Server(tmp_path) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def calendar(monkeypatch):
    return Calendar(monkeypatch)


@pytest.fixture
def database(tmp_path):
    return tmp_path / "tables.db"


@pytest.fixture
def open_venue(database):
    """Opens the test's database again, as another server would."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Venue(database)))


@pytest.fixture
def venue(open_venue, caplog):
    """Nothing may make it log a fault, unless the test clears the log."""
    yield open_venue()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
