"""Reloads, lost connections and a server that dies."""

import re
from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.room import (
    UNREACHABLE,
    Room,
    answer,
    classroom_server,
    controls,
    person,
    press,
    question,
    sees,
)


def reconnecting(page):
    return page.locator("#offline")


def test_a_reload_or_a_minute_offline_returns_to_the_same_seat_and_choice(room):
    room.expected.append(UNREACHABLE)
    desk = room.open_table()
    ana = room.device()
    ana.clock.install()
    room.join("Ana", "Avaria", ana)
    ben, chloe, dev = room.join("Ben", "Avaria"), room.join("Chloé", "Avaria"), room.join("Dev", "Borland")
    renamings = pairwise(["Ben", "Bea", "Bill", "Bob", "Bart", "Bruno"])

    def comes_back_to(heading):
        expect(ana.get_by_role("heading", name=heading, exact=True)).to_be_visible()
        choices = controls(ana).get_by_role("button").count()
        ana.reload()
        expect(ana.get_by_role("heading", name=heading, exact=True)).to_be_visible()

        ana.context.set_offline(True)
        for _half in range(2):
            ana.clock.fast_forward("00:30")
        expect(reconnecting(ana)).to_be_visible()
        old_name, name = next(renamings)
        person(desk, old_name).get_by_label("Name", exact=True).fill(name)
        press(person(desk, old_name), "Rename")
        ana.context.set_offline(False)

        sees(name, ana)
        expect(reconnecting(ana)).to_be_hidden()
        sees(re.compile(r"Avaria\s*Ana"), ana, part="#me")
        expect(ana.get_by_role("heading", name=heading, exact=True)).to_be_visible()
        expect(controls(ana).get_by_role("button")).to_have_count(choices)

    comes_back_to("Your team")
    press(desk, "Start the game")
    comes_back_to("Elect your president")
    answer(ana, "Ana")
    answer(ben, "Ana")
    press(desk, "Roll the event")
    comes_back_to("Propose a policy")
    answer(ben, "Develop")
    comes_back_to("Your vote")
    answer(chloe, "For")
    comes_back_to("Sign or veto?")
    answer(ana, "Sign")
    sees("Avaria tries “Develop”", ana, dev)


def test_every_open_page_comes_back_by_itself_after_the_server_is_killed(browser, tmp_path):
    with classroom_server(tmp_path) as server, Room(browser, server) as room:
        room.expected.append(UNREACHABLE)
        ana, ben, chloe, dev = room.begin()
        pages = [ana, ben, chloe, dev, room.desk, room.projector()]
        press(room.desk, "Roll the event")
        answer(ana, "Develop")

        server.kill()
        for page in pages:
            expect(reconnecting(page)).to_be_visible()
        server.start()
        for page in pages:
            expect(reconnecting(page)).to_be_hidden()

        sees("1 for, 0 against, 2 needed", *pages)
        expect(question(chloe)).to_have_text("Your vote")
        answer(ben, "For")
        sees("Avaria tries “Develop”", *pages)
        press(room.desk, "Roll the event")
        expect(question(dev)).to_have_text("Choose a policy")
    assert not server.faults


def test_polling_keeps_the_page_live_where_sockets_are_blocked(room):
    desk, phone = room.open_table(), room.device()
    blocked = []
    phone.route_web_socket(re.compile(""), lambda socket: blocked.append(socket.close()))
    room.join("Ana", "Avaria", phone)
    ben = room.join("Ben", "Avaria")
    press(desk, "Start the game")
    answer(phone, "Ben")
    answer(ben, "Ben")
    sees("Avaria elects Ben as president", phone)
    expect(reconnecting(phone)).to_be_hidden()
    assert blocked

    press(person(desk, "Ana"), "Remove")
    expect(phone.get_by_label("Your name")).to_be_visible()
