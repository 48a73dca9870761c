"""Countdowns."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.kingdom import move_on, open_kingdom
from tests.browser.room import press


def seconds_shown(page):
    minutes, seconds = page.get_by_role("timer").inner_text().split(":")
    return int(minutes) * 60 + int(seconds)


@pytest.mark.parametrize("sockets", [True, False], ids=["by socket", "by polling"])
def test_a_device_whose_clock_is_ten_minutes_off_shows_the_right_countdown(room, sockets):
    desk, phone = open_kingdom(room), room.device()
    if not sockets:
        phone.route_web_socket(re.compile(""), lambda socket: socket.close())
    phone.clock.set_system_time(time.time() + 600)
    room.join("Ana", "Military", phone)
    assert phone.evaluate("Date.now() / 1000") > time.time() + 590
    move_on(desk, "Start the game")

    def is_right():
        """The page may be behind by as long as a message takes, but never by minutes."""
        ends = float(desk.get_by_role("timer").get_attribute("data-ends"))
        expect(phone.get_by_role("timer")).to_have_attribute("data-ends", str(ends))
        return abs(seconds_shown(phone) - (ends - time.time())) < 5

    assert is_right()
    # The phone's clock is now set ten minutes slow, and it wakes from sleep.
    phone.clock.set_system_time(time.time() - 600)
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    deadline = time.monotonic() + 30
    while not is_right():
        assert time.monotonic() < deadline, seconds_shown(phone)
    press(desk, "Stop the clock")
    expect(desk.get_by_title("The clock is stopped")).to_be_visible()
    expect(phone.get_by_title("The clock is stopped")).to_have_text(desk.get_by_role("timer").inner_text())
