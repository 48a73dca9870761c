"""The pages of classes and of Forbidden Kingdom can be read, and are light."""

import pytest
from playwright.sync_api import expect

from tests.browser.kingdom import (
    NO_DEVICES,
    REAL_DICE,
    STUDENTS,
    adjust,
    card,
    chat,
    claim,
    enter_rolls,
    move_on,
    open_class,
    open_kingdom,
    open_the_vote,
    promise,
    say,
    upload_list,
    vote,
    wall_of,
)
from tests.browser.looks import cut_off, faults_of
from tests.browser.room import button, panel, press, sees, settle
from tests.length import LONG

LONGEST = "Maximiliane-".ljust(40, "m")
LARGE_CLASSES = [("forbidden-kingdom", 25), ("government", 8)][: None if LONG else 1]


def tour(room):
    """Yields each page in each of its main states, with a word for that moment."""
    teacher = upload_list(room, [LONGEST, *STUDENTS[:11]])
    yield "preview", teacher
    open_class(room, teacher, 3, REAL_DICE)
    wall, projector, phone, visitor = wall_of(room), room.projector(), claim(room, LONGEST), room.device()
    visitor.goto(room.link)
    yield from (("lobby", page) for page in (visitor, wall, projector))
    visitor.get_by_role("textbox").fill(LONGEST)
    button(visitor, "Join").click()
    desk = teacher.context.new_page()
    desk.goto(f"{room.link}/moderator")

    move_on(teacher, "Start the game")
    promise(phone, "B")
    say(phone, "m" * 40, to="Moderator")
    settle(phone)
    yield "strategy", phone
    phone.locator("#chat summary").click()
    open_the_vote(teacher)
    panel(teacher, "Move someone")
    sees("Your secret ballot", phone)
    yield from (("vote", page) for page in (phone, teacher, projector))
    vote(phone, "BB")
    move_on(teacher, "Count the ballots")
    sees("stepped back", phone, projector)
    expect(card(wall, 3)).to_contain_text("Event")
    yield from (("tally", page) for page in (phone, projector, wall))

    enter_rolls(desk, 5, 5, 6, 6)
    open_the_vote(desk)
    vote(phone, "BB")
    adjust(desk, "Wealth", -3)
    move_on(desk, "Count the ballots")
    sees("The regime falls. Victory: Government", phone, projector, wall)
    chat(desk)
    panel(panel(desk, "Show the secrets"), "The key")
    yield from (("end", page) for page in (projector, desk))

    open_kingdom(room, NO_DEVICES, desk=desk)
    move_on(desk, "Start the game")
    open_the_vote(desk)
    expect(desk.locator(".stand-in")).to_have_count(4)
    yield "no devices", desk
    game = f"{room.url}/games/forbidden-kingdom"
    for address in (f"{room.link}/print", f"{game}/class", f"{game}/rules", f"{game}/documents"):
        desk.goto(address)
        yield address, desk
    desk.get_by_role("link", name="Copy and edit").first.click()
    panel(desk, "Round 1 · Internet access")
    yield "editor", desk


@pytest.mark.long
def test_the_pages_fit_and_axe_finds_nothing_in_light_or_dark(room):
    faults = list(faults_of(tour(room), short=("preview", "vote", "tally", "editor"), dark="tally"))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(("game", "tables"), LARGE_CLASSES)
def test_the_wall_shows_every_table_of_a_large_class_at_once(room, game, tables):
    names = [f"{name} {number}" for name in STUDENTS[:10] for number in range(tables)]
    teacher = open_class(room, upload_list(room, names, game), tables)
    wall = wall_of(room)
    assert list(cut_off("lobby", wall)) == []
    move_on(teacher, "Start the game")
    expect(wall.get_by_text("Round 1")).to_have_count(tables)
    assert list(cut_off("play", wall)) == []
    press(panel(teacher, "Finish early"), "End every game")
    expect(wall.get_by_text("Finished")).to_have_count(tables)
    assert list(cut_off("end", wall)) == []
