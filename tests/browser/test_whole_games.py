"""Games played to their end through the pages alone."""

import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.kingdom import (
    NO_DEVICES,
    REAL_DICE,
    enter_ballots,
    enter_rolls,
    move_on,
    open_kingdom,
    open_the_vote,
    vote,
)
from tests.browser.room import (
    REFUSED,
    Room,
    answer,
    button,
    classroom_server,
    controls,
    count_hands,
    game_card,
    panel,
    press,
    question,
    sees,
    set_pace,
    share_one_device,
    sit_down,
)
from tests.length import LONG

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture
def readme_room(browser, tmp_path):
    server = classroom_server(tmp_path, command=(sys.executable, "run.py"), cwd=CHECKOUT)
    with server, Room(browser, server) as room:
        yield room
    assert not server.faults


def test_six_phones_play_all_four_governments_to_the_final_ranking(readme_room):
    room = readme_room
    desk = room.open_table(countries=4, rounds=2)
    share_one_device(desk, "Drusia")
    wall = room.projector(reduced_motion="no-preference")
    sees(room.code, wall)

    def by_code(name, country=None):
        phone = room.device()
        phone.goto(room.url)
        phone.get_by_label("Table code").fill(room.code.lower())
        button(phone, "Join").click()
        return sit_down(phone, name, country)

    def by_qr_code(name, country=None):
        phone = room.device()
        phone.goto(wall.get_by_role("link", name="Join this table").get_attribute("href"))
        return sit_down(phone, name, country)

    ana, ben, chloe = by_code("Ana", "Avaria"), by_qr_code("Ben", "Avaria"), by_qr_code("Chloé", "Avaria")
    dev, emeka, farah = by_code("Dev"), by_qr_code("Emeka"), by_qr_code("Farah")
    phones = [ana, ben, chloe, dev, emeka, farah]
    countries = {"Rome": "Republic", "Siam": "Autocracy", "Athens": "Democracy", "Mars": "Communist"}
    for phone, (country, government) in zip((ana, dev, emeka, farah), countries.items(), strict=True):
        panel(phone, "Choose your own names").get_by_label("Country’s name").fill(country)
        phone.get_by_label("Team’s name").fill(f"Friends of {country}")
        press(phone, "Save the names")
        expect(wall.get_by_role("listitem").filter(has_text=country)).to_contain_text(government)
    sees("6 players have joined", desk)
    press(desk, "Start the game")

    answer(ana, "Ana")
    answer(ben, "Ana")
    sees("Rome elects Ana as president: 2 for, 0 against, 2 needed", wall, chloe)
    count_hands(farah, 4, 1)
    sees("Mars elects Farah as chairman: 4 for, 1 against, 3 needed", wall)

    press(desk, "Roll the event")
    answer(ben, "Promote business")
    answer(chloe, "For")
    answer(ana, "Veto")
    sees("President Ana of Rome vetoes it", wall)
    answer(ben, "For")
    answer(chloe, "For")
    sees("Rome overrides the veto: 2 for, 0 against, 2 needed", wall, dev)
    sees("Rome tries “Promote business”", wall)

    for phone, policy in ((ana, "Research"), (ben, "Grant freedoms"), (chloe, "Grant freedoms")):
        press(phone.locator("#extras"), policy)
    sees("Your mark: Research", ana)
    sees(re.compile(r"2\s*Grant freedoms\s*Ben, Chloé"), ana)
    expect(emeka.locator("#extras")).not_to_contain_text("Chloé")

    press(desk, "Roll the event")
    answer(dev, "Extradite criminals")
    sees("Siam tries “Extradite criminals”", wall)

    # Emeka's two bots vote as they like, so the moderator closes the vote before they do.
    set_pace(desk, 3600)
    press(desk, "Roll the event")
    answer(emeka, "Develop")
    sees("1 for, 0 against, 2 needed", wall)
    press(desk, "Close the vote")
    sees("Athens carries “Develop”", wall)

    press(desk, "Roll the event")
    answer(farah, "National revolution")
    sees("Mars tries “National revolution”", wall)
    sees("This is the last round!", wall, desk, *phones, part="#headline")
    sees("Last round", wall, part="#round")

    set_pace(desk, 0, automatic=True)
    answer(ana, "Your team’s favourite")
    sees("Voting on “Grant freedoms”", wall)
    room.play_to_the_end(*phones)

    sees("Final ranking", desk, *phones)
    sees("No winner", wall)
    ranking = wall.locator("#standings").get_by_role("listitem")
    expect(ranking).to_have_text([re.compile(r"^\s*[1-4]\.")] * 4)
    for country in countries:
        expect(ranking.filter(has_text=country)).to_have_count(1)
    assert any("Rome tries “Grant freedoms”" in line for line in room.story())


@pytest.mark.long
def test_a_team_on_one_device_decides_everything_by_counting_hands(room):
    desk = room.open_table()
    share_one_device(desk, "Avaria")
    team = room.join("Table one", "Avaria")
    room.join("Dev", "Borland")
    press(desk, "Start the game")

    room.expected.append(REFUSED)
    count_hands(team, 2, 3)
    expect(team.get_by_role("alert")).to_contain_text(
        "more than half of the hands. Hold a run-off. (Rule G5)"
    )
    count_hands(team, 3, 2)
    sees("Avaria elects Table one as president: 3 for, 2 against, 3 needed", team)

    press(desk, "Roll the event")
    answer(team, "Research")
    count_hands(team, 1, 4)
    sees("Avaria rejects “Research”: 1 for, 4 against, 3 needed", team)
    answer(team, "Develop")
    count_hands(team, 3, 2)
    answer(team, "Veto")
    expect(question(team)).to_have_text("Override the veto?")
    count_hands(team, 4, 2)
    sees("Avaria overrides the veto: 4 for, 2 against, 4 needed", team, desk)
    sees("Avaria tries “Develop”", team)


@pytest.mark.long
def test_a_game_without_devices_is_played_from_the_desk_alone(room):
    desk, wall = open_kingdom(room, NO_DEVICES, REAL_DICE), room.projector()
    move_on(desk, "Start the game")
    for ballots in (["BA", "BA", "BA", "BB"], ["AB", "AB", "AB", "BB"]):
        open_the_vote(desk)
        enter_ballots(desk, *ballots)
        move_on(desk, "Count the ballots")
        enter_rolls(desk, 6, 6, 5, 5)
    open_the_vote(desk)
    sees(re.compile(r"Entrepreneurs\s*no vote"), wall)
    enter_ballots(desk, "AA", "AA", "AB")
    move_on(desk, "Count the ballots")

    sees("The Party holds on to power. Victory: Government, Military.", desk, wall)
    expect(desk.locator(".gauges b")).to_have_text(["−1", "0", "+4", "+2"])
    expect(desk.locator(".position")).to_have_text(["Inner Circle", "Inner Circle", "Yellow C", "Green A"])
    assert "Entrepreneurs fell into disgrace." in room.story()


@pytest.mark.parametrize("game", ["Government", "Ballot"] if LONG else ["Government"])
def test_try_it_now_asks_for_a_decision_and_can_be_played_to_its_end(room, game):
    page = room.host()
    button(game_card(page, game), "Try it now").click()
    expect(controls(page).get_by_role("button").first).to_be_visible()

    page.get_by_role("link", name="Moderator’s desk").click()
    page.wait_for_url("**/moderator")
    set_pace(page, 0, automatic=True)
    page.goto(page.url.removesuffix("/moderator"))
    room.play_to_the_end(page)
    sees(re.compile("Victory|No winner|Everyone wins"), page, part="#status")


def test_forbidden_kingdom_can_be_tried_against_bots_with_no_moderator(room):
    page = room.host()
    button(game_card(page, "Forbidden Kingdom"), "Try it now").click()
    page.get_by_role("link", name="Moderator’s desk").click()
    page.wait_for_url("**/moderator")
    set_pace(page, 0, automatic=True)
    page.goto(page.url.removesuffix("/moderator"))
    answer(page, "We are ready to bargain")
    answer(page, "We are ready to vote")
    vote(page, "AA")
    answer(page, "Roll for Face")
    expect(question(page)).to_have_text("Make your plan")
    expect(page.locator(".position").first).to_have_text("Green B")


def test_a_game_can_be_played_without_scripts(room):
    desk = room.open_table(rounds=1, java_script_enabled=False)
    ana, ben, dev = (
        room.join(name, country, room.device(java_script_enabled=False))
        for name, country in (("Ana", "Avaria"), ("Ben", "Avaria"), ("Dev", "Borland"))
    )
    for page, part, choice in [
        (desk, "#desk", "Start the game"),
        (ana, "#controls", "Ben"),
        (ben, "#controls", "Ben"),
        (desk, "#desk", "Roll the event"),
        (ana, "#controls", "Develop"),
        (ben, "#controls", "For"),
        (desk, "#desk", "Roll the event"),
        (dev, "#controls", "Research"),
    ]:
        with page.expect_navigation():
            page.get_by_role("link", name="Refresh").click()
        with page.expect_navigation():
            button(page.locator(part), choice).click()
    sees("Final ranking", dev)
    sees("Avaria tries “Develop”", dev)
