"""A teacher who has not read the rules, from the front page to the debrief. Every tap is counted."""

import pytest
from playwright.sync_api import expect

from tests.browser.kingdom import STUDENTS, card
from tests.browser.room import button, controls, game_card, panel, sees, settle
from tests.length import LONG

WAYS = [
    ("Government", False),
    ("Forbidden Kingdom", True),
    ("Government", True),
    ("Forbidden Kingdom", False),
]
COUNT_TAPS = (
    """addEventListener("pointerdown", () => localStorage.taps = Number(localStorage.taps ?? 0) + 1, true)"""
)


def counted(page):
    page.add_init_script(COUNT_TAPS)
    return page


def taps(page):
    """Since it was last asked."""
    return page.evaluate("() => { const { taps = 0 } = localStorage; localStorage.clear(); return +taps; }")


def touch(page, name):
    settle(page)
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def project(teacher, name):
    with teacher.context.expect_page() as opened:
        touch(teacher, name)
    return opened.value


@pytest.mark.parametrize(("game", "has_list"), WAYS if LONG else WAYS[1:2])
def test_a_whole_lesson_with_a_latecomer_a_dead_phone_and_a_rude_name(room, game, has_list):
    def scan(name, is_listed=has_list):
        phone = counted(room.device())
        phone.goto(invitation)
        if not is_listed:
            phone.get_by_role("textbox").fill(name)
        touch(phone, name if is_listed else "Join")
        return phone

    teacher = counted(room.host())
    teacher.reload()
    game_card(teacher, game).get_by_role("link", name="New class").click()
    if has_list:
        box = teacher.get_by_label("Or paste the names")
        box.click()
        box.fill("\n".join(STUDENTS))
        for keys in "axv":
            box.press(f"ControlOrMeta+{keys}")
        sees("30 students", teacher)
    touch(teacher, "Open the class")
    teacher.wait_for_url("**/t/*/class")
    wall = project(teacher, "Show the code on the projector")
    invitation = wall.get_by_role("link", name="Join this table").get_attribute("href")
    zoe = scan("Zoë Müller")
    sees("Go to table 1", zoe)
    sees("Your first turn", zoe)
    touch(teacher, "Start the game")
    expect(controls(zoe)).to_be_visible()
    assert (taps(teacher), taps(zoe)) == (4 + has_list, 1)

    late = scan("José Núñez")
    sees("sits at table 2", late)
    assert (taps(teacher), taps(late)) == (0, 1)

    zoe.close()
    borrowed = scan("Zoë Müller", is_listed=False)
    sees("Waiting for the moderator", borrowed)
    touch(teacher, "Move it to that device")
    sees("Zoë Müller", borrowed, part="#me")
    expect(borrowed.locator("#guide")).to_be_hidden()
    assert (taps(teacher), taps(borrowed)) == (1, 1)

    rude = scan("Bumface", is_listed=False)
    touch(teacher, "Bumface")
    expect(teacher.locator("input:focus")).to_have_value("Bumface")
    teacher.locator("input:focus").fill("Ben")
    teacher.keyboard.press("Enter")
    sees("Ben", rude, part="#me")
    touch(teacher, "The whole class")
    expect(card(teacher, 1)).to_be_visible()
    assert taps(teacher) == 2

    button(panel(teacher, "Finish early"), "End every game").click()
    sees("Finished", wall)
    touch(teacher, "Show the debrief")
    sees("The tables side by side", wall)
    wall.get_by_role("button", name="Next").click()
    sees("For discussion", wall)
    touch(late, "The debrief")
    late.get_by_role("textbox").first.fill("We should have talked more.")
    touch(late, "Send my answers")
    sees("Sent.", late)
    touch(teacher, "Players’ parts and answers")
    sees("We should have talked more.", teacher)
    assert taps(teacher) == 4
