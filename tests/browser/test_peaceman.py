"""Three players found nations, and play three months of Peaceman by post."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import cut_off, faults_of
from tests.browser.room import act, button, game_card, panel, press, sees, settle
from tests.length import LONG
from tests.peaceman.nations import GOODS


def sheet(page, link):
    settle(page)
    page.get_by_role("link", name=link, exact=True).first.click()
    expect(page.locator("#sheet")).to_be_visible()
    return page.locator("#sheet")


def send(opened, name):
    press(opened, name)
    expect(opened).to_be_hidden()


def found(phone, name, goods):
    """From a suggestion, with a name, a place and trade lists of their own."""
    form = sheet(phone, "Write the charter")
    form.get_by_label("Nation’s name").fill(name)
    form.get_by_role("button", name="Suggest one").click()
    expect(form).not_to_contain_text("to do")
    panel(form, "Place and colour").locator("[data-pick] svg").click(
        position={"x": 40 + 9 * len(name), "y": 60}
    )
    for field, good in zip(
        panel(form, "Exports and imports").get_by_role("combobox").all(), goods, strict=True
    ):
        field.fill(good)
    return form


def open_table(room, nations):
    desk = room.host()
    game_card(desk, "Peaceman").get_by_role("link", name="New table").click()
    desk.get_by_label("Nations to begin with").fill(str(nations))
    button(desk, "Open the table").click()
    desk.wait_for_url("**/moderator")
    room.link = desk.url.removesuffix("/moderator")
    return desk


def three_months(room):
    desk = open_table(room, 2)
    ana, ben, cho = phones = [room.join(name, "Join") for name in ("Ana", "Ben", "Cho")]
    for phone, name, goods in zip(
        phones, ("Ys", "Lyonesse", "Thule"), (GOODS, GOODS[::-1], GOODS), strict=True
    ):
        form = found(phone, name, goods)
        if phone is ana:
            panel(form, "The card")
            yield "founding", ana
        send(form, "Send it to the moderator")
    sees("Thule", desk, part="#rulings")
    review = sheet(desk, "Read the charter")
    yield "charter", desk
    for name in ("Ys", "Lyonesse", "Thule"):
        sees(name, desk, part="#sheet-title")
        press(review, "Accept")
    expect(review).to_be_hidden()
    press(desk, "Start the game")

    sees("January 1960", ana)
    sheet(cho, "Petition").get_by_role("textbox").fill("A long plea")
    cho.reload()
    expect(sheet(cho, "Petition").get_by_role("textbox")).to_have_value("A long plea")
    send(cho.locator("#sheet"), "Send the petition")
    expect(sheet(cho, "Petition").get_by_role("textbox")).to_have_value("")
    cho.keyboard.press("Escape")
    trade = sheet(ana, "Trade")
    oil = panel(trade, "Oil")
    yield "trade", ana
    press(oil, "Offer")
    press(ben.locator("#business"), "Accept")
    yield "month", ben
    yield from close_month(desk, "January 1960", "Ys will supply Lyonesse with “Oil”.")

    disaster = sheet(desk, "Disaster or strike")
    disaster.get_by_label("Nation").select_option(label="Thule")
    disaster.get_by_label("Disaster").select_option("caldera")
    act(desk, "adjust", measure="s3.resilience", **{"to#": 1})
    send(disaster, "Roll the disaster")
    sees("Damage:", cho, part="#standing")
    aid = sheet(ana, "Repair, aid")
    yield "aid", ana
    send(aid, "Repair")
    yield from close_month(desk, "February 1960", "Ys sends aid")

    war = sheet(ben, "Attack")
    war.get_by_label("Your plan").last.fill("At dawn.")
    yield "war", ben
    send(war, "Order the attack")
    yield "desk", desk
    battle = sheet(desk, "Open the battle form")
    sees("At dawn.", desk, part="#sheet")
    battle.get_by_role("button", name="Add a term").click()
    battle.get_by_label("Points").fill("40")
    battle.get_by_label("Reason").fill("Fog")
    sees("100% dead", desk, part="#sheet")
    yield "battle", desk
    send(battle, "Fight the whole battle")
    yield from close_month(desk, "March 1960", "“Fog” +40")

    cho.get_by_role("link", name="The latest dispatch").click()
    sees("Lyonesse attacks", cho)
    sheet(ana, "Your nation’s page")
    yield "nation", ana
    yield "projector", room.projector()


def close_month(desk, month, news):
    """Nobody has said that they are done, and the deadline is brought to two seconds away."""
    act(desk, "set_schedule", **{"schedule.every": 0.0005, "schedule.unit": "hours"})
    expect(desk.locator("#round")).not_to_contain_text(month)
    act(desk, "set_schedule", **{"schedule.every": 1})
    desk.get_by_role("link", name=f"The dispatch for {month}").click()
    for text in (news, "Time is up."):
        sees(text, desk)
    yield "dispatch", desk
    press(desk, "Publish")
    sees("Published", desk)
    desk.get_by_role("link", name="Back to the desk").click()


def test_three_players_found_trade_suffer_and_fight_over_three_months_that_close_by_deadline(room):
    assert list(faults_of(three_months(room), short={"founding", "battle"}, dark="month")) == []


@pytest.mark.parametrize("count", [5, 8, 22, 40] if LONG else [22])
def test_the_projector_holds_the_most_nations_that_each_of_its_layouts_takes(room, count):
    desk = open_table(room, count)
    press(desk, "Start the game")
    for number in range(1, count + 1):
        act(desk, "answer_for", member=f"m{number}", **{"action.do": "submit_charter"})
        act(desk, "judge_charter", nation=f"s{number}", accept=True)
    wall = room.projector()
    assert list(cut_off("a full world", wall)) == []
    press(panel(desk, "Finish early"), "End the game")
    sees("Everyone wins", wall)
    assert list(cut_off("a shared victory", wall)) == []
