"""Every main page can be read: by assistive software, on a narrow phone, and from the back row."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.room import (
    answer,
    button,
    controls,
    enter_dice,
    game_card,
    panel,
    person,
    press,
    sees,
    set_pace,
)
from tests.length import LONG


def tour(room, countries, name):
    """Yields each main page in each of its main states, with a word for that moment."""
    visitor = room.device()
    for path in ("/", "/games/government/rules"):
        visitor.goto(room.url + path)
        yield path, visitor
    room.expected.append("status of 404")
    visitor.goto(f"{room.url}/t/NOWHERE")
    yield "error", visitor

    desk = room.open_table(countries, real_dice=True, title=name("Class"))
    wall = room.projector()
    set_pace(desk, 3600)
    for country in desk.locator("#people summary b").all_inner_texts():
        if name(country) != country:
            person(desk, country).get_by_label("Country’s name").fill(name(country))
            person(desk, country).get_by_label("Team’s name").fill(name("Team"))
            press(person(desk, country), "Save the names")
    ana, ben, chloe = (room.join(name(who), "Avaria") for who in ("Ana", "Ben", "Chloé"))
    dev = room.join(name("Dev"), "Borland")
    visitor.goto(room.link)
    yield "join", visitor
    person(desk, "Avaria")
    person(desk, "Ana")
    sees("Dev", wall, desk)
    yield from (("lobby", page) for page in (ana, desk, wall))

    press(desk, "Start the game")
    sees("Elect", ana, part="#controls")
    sees("voted", wall)
    yield from (("election", page) for page in (ana, wall))
    answer(ana, "Ana")
    answer(ben, "Ana")
    set_pace(desk, 0)
    sees("First, an event", wall)
    yield "elected", wall

    press(desk, "Roll the event")
    for title in ("Clocks, talk and dice", "Adjust a figure", "Finish early", "The players’ address"):
        panel(desk, title)
    sees("Roll 2 dice", desk)
    yield "dice", desk
    enter_dice(desk, 4, 5)
    sees("Propose a policy", ben)
    invasion = panel(controls(ben), "Invade")
    yield "proposal", ben
    press(invasion, "Borland")
    sees("1 for, 0 against", ana, wall)
    yield from (("vote", page) for page in (ana, wall))
    answer(chloe, "For")
    sees("Sign or veto?", ana)
    yield "signature", ana
    answer(ana, "Sign")
    enter_dice(desk, 3, 4)
    sees("The defence", desk)
    enter_dice(desk, 4, 4)
    press(dev.locator("#extras"), "Research")
    sees("stalemate", wall, dev)
    sees("Your mark", dev)
    yield from (("war", page) for page in (dev, wall))

    press(desk, "End the game")
    sees("No winner", dev, desk, wall)
    yield from (("end", page) for page in (dev, desk, wall))
    button(person(desk, "Dev"), "New link").click()
    expect(button(desk, "Copy link")).to_be_visible()
    yield "link", desk
    for address in (
        f"{room.link}/rewind",
        f"{room.link}/story",
        f"{room.url}/games/government/new",
        room.url,
    ):
        desk.goto(address)
        yield address, desk
    button(game_card(desk, "Ballot"), "Try it now").click()
    sees("Vote", desk, part="#controls")
    yield "ballot", desk


def longest(name):
    return f"{name}-".ljust(40, "m")


@pytest.mark.parametrize(("countries", "name"), [(12, longest), (6, str)][: None if LONG else 1])
def test_the_main_pages_fit_and_axe_finds_nothing_in_light_or_dark(room, countries, name):
    stops = tour(room, countries, name)
    faults = list(faults_of(stops, short=("/", "join", "lobby", "dice", "proposal", "war"), dark="war"))
    assert not faults, "\n".join(faults)
