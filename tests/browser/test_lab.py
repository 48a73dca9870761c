"""Rehearsals, and the odds in the scenario editor."""

from playwright.sync_api import expect

from tests.browser.room import button, panel


def test_a_rehearsal_answers_beside_the_form_until_a_setting_changes(room):
    page = room.host()
    page.goto(f"{room.url}/games/forbidden-kingdom/new")
    page.get_by_label("Minutes of play").fill("60")
    button(page, "Rehearse").click()
    expect(page.locator("#rehearsal")).to_contain_text("The regime falls")
    expect(page.locator("#rehearsal")).to_contain_text("3 rounds")
    page.get_by_label("Minutes of play").fill("30")
    expect(page.locator("#rehearsal")).to_be_empty()


def test_the_odds_follow_the_key_as_it_is_edited(room):
    page = room.host()
    page.goto(f"{room.url}/games/forbidden-kingdom/documents/soviet")
    expect(odds := page.locator("#odds")).to_contain_text("meets every aim")
    expect(odds).to_contain_text("73.1%")
    key = panel(page, "Round 1 · The war on vodka").get_by_role("group", name="The secret key")
    key.first.get_by_role("spinbutton").first.fill("-20")
    expect(odds).to_contain_text("100.0%")
    expect(odds).to_contain_text("This key misses")
    expect(odds).to_be_in_viewport()
