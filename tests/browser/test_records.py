"""Replay, What if, an export and its import, as the host does them."""

from playwright.sync_api import expect

from tests.browser.looks import barriers, cut_off
from tests.browser.room import button, sees
from tests.server_side.bot_games import finished_at


def test_the_host_drags_through_a_game_forks_it_and_moves_the_fork(room, server, tmp_path):
    code, page = finished_at(server, "government", rounds=3), room.host()
    page.goto(f"{room.url}/t/{code}/moderator")
    page.get_by_role("link", name="Replay").first.click()
    sees("The game begins.", page)
    page.get_by_role("slider").fill("7")
    page.get_by_role("link", name="Later").click()
    page.keyboard.press("ArrowRight")
    sees("10 of", page, part="#count")
    story = page.locator("#story").inner_text()
    with page.expect_navigation():
        page.get_by_label("As seen by").select_option("moderator")
    expect(page.locator("#story")).to_have_text(story, use_inner_text=True)
    faults = [*cut_off("replay", page), *barriers("replay", page)]

    button(page, "What if").click()
    page.get_by_role("link", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Archive").click()
    download.value.save_as(tmp_path / "table.zip")
    faults += [*cut_off("export", page), *barriers("export", page)]
    page.get_by_role("link", name="Check the dice").click()
    sees("Seed 3 of 3", page)
    faults += [*cut_off("dice", page), *barriers("dice", page)]

    page.get_by_role("link", name="Stateroom").click()
    page.get_by_text("Bring in a table").click()
    page.get_by_label("The archive").set_input_files(tmp_path / "table.zip")
    expect(page.get_by_role("heading", name="What if: Government", level=1)).to_be_visible()
    assert faults == []
