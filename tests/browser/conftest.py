import pytest
from playwright.sync_api import expect, sync_playwright

from check import find_chromium
from tests.browser.room import HOST, PATIENCE_MS, Room, classroom_server

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running, so it must stop before tests that start their own.
@pytest.fixture(scope="package")
def browser():
    arguments = [
        "--disable-background-networking",
        "--no-proxy-server",
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    ]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=arguments)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Unlike the other tests' server, it puts the classroom's host name in its links."""
    with classroom_server(tmp_path_factory.mktemp("classroom")) as running:
        yield running
        assert "Traceback" not in running.output
        assert "Warning" not in running.output


@pytest.fixture
def room(browser, server):
    with Room(browser, server) as opened:
        yield opened
