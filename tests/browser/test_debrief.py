import pytest
from playwright.sync_api import expect

from tests.browser.looks import barriers, cut_off
from tests.browser.room import WALL
from tests.length import LONG
from tests.server_side.bot_games import finished_at

TOO_BIG = """() => [...document.querySelectorAll(".slide")]
    .filter((slide) => slide.offsetHeight > slide.parentNode.clientHeight
        || slide.scrollWidth > slide.clientWidth)
    .map((slide) => slide.querySelector("h2").textContent)"""
GAMES = ["forbidden-kingdom", "revolution", "government", "peaceman", "nationgame"]


@pytest.mark.parametrize("name", GAMES if LONG else GAMES[:1])
def test_the_slides_fit_a_projector_and_step_and_the_page_fits_a_phone(room, name):
    url, teacher = f"{room.url}/t/{finished_at(room.server, name)}/debrief", room.host()
    teacher.set_viewport_size({"width": WALL[0], "height": WALL[1]})
    teacher.goto(f"{url}/slides")
    teacher.keyboard.press("ArrowRight")
    teacher.get_by_role("button", name="Next").click()
    expect(teacher.locator("output")).to_contain_text("3 /")
    if name != "government":
        teacher.get_by_role("button", name="Open the secrets").click()
        expect(teacher.locator(".seal")).to_have_count(0)
        expect(teacher.locator("#lesson h2")).to_be_in_viewport()
    teacher.evaluate("document.fonts.ready")
    assert teacher.evaluate(TOO_BIG) == []
    phone = room.device()
    phone.goto(url)
    assert [*cut_off(name, phone), *barriers(name, phone), *barriers(name, teacher)] == []
