"""The scenario editor."""

from playwright.sync_api import expect

from tests.browser.kingdom import NO_DEVICES, enter_ballots, move_on, open_kingdom, open_the_vote
from tests.browser.room import button, panel, sees


def test_a_scenario_can_be_copied_edited_lengthened_saved_as_a_file_loaded_and_played(room, tmp_path):
    page, shelf = room.host(), f"{room.url}/games/forbidden-kingdom/documents"
    page.goto(shelf)
    page.get_by_role("link", name="Copy and edit").first.click()
    title = page.get_by_label("Title").first
    expect(title).to_have_value("Copy of China, 2008")
    title.fill("Ruritania: “1905”")
    panel(page, "Brief: Military").get_by_label("Name").fill("Hussars")
    issue = panel(page, "Round 1 · Internet access")
    issue.get_by_label("Policy B").fill("Free the telegraph")
    issue.get_by_role("group", name="The secret key").last.get_by_label("Wealth").fill("3")
    button(page, "Add a round").click()
    expect(page.locator("summary", has_text="Round 4")).to_have_count(2)
    with page.expect_download() as saved:
        button(page, "Save as a file").click()
    assert saved.value.suggested_filename == "ruritania-1905.yaml"
    saved.value.save_as(file := tmp_path / "saved.yaml")

    page.goto(shelf)
    with page.expect_navigation():
        button(panel(page, "Delete"), "Delete").click()
    expect(page.get_by_text("Ruritania")).to_have_count(0)
    page.get_by_label("Load one from a file").set_input_files(file)
    expect(title).to_have_value("Ruritania: “1905”")

    desk = open_kingdom(room, NO_DEVICES, scenario="Ruritania: “1905”", desk=page)
    move_on(desk, "Start the game")
    sees("Round 1 of 4", desk, part="#round")
    open_the_vote(desk)
    enter_ballots(desk, "BA", "BA", "BA", "BA")
    move_on(desk, "Count the ballots")
    for news in ("Free the telegraph", "Hussars advanced to Green B", "Wealth +4"):
        sees(news, desk, part="#headline")
