"""A table of Government, played by post from two continents."""

from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.room import act, answer, button, panel, press, sees

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def set_period(desk, hours):
    schedule = panel(desk, "Deadlines")
    schedule.get_by_label("A deadline every").fill(str(hours))
    schedule.get_by_label("Hours or days").select_option("hours")
    schedule.get_by_label("Counted from").fill("")
    press(schedule, "Save the schedule")


def gather(room):
    """Ana rules Avaria from Tokyo, and Dev rules Borland from New York. It is Ana's turn."""
    desk = room.open_table(by_post={"Counted from": "2099-07-01T18:00"}, timezone_id="Europe/Berlin")
    act(desk, "edit_seat", seat="s1", **{"fields.government": "autocracy"})
    phones = [
        room.join(name, country, room.device(timezone_id=zone, locale="en-GB"))
        for name, country, zone in [("Ana", "Avaria", "Asia/Tokyo"), ("Dev", "Borland", "America/New_York")]
    ]
    press(desk, "Start the game")
    press(desk, "Roll the event")
    return desk, *phones


def a_round_by_post(room):
    """Stops at each moment that is worth a look."""
    desk, ana, dev = gather(room)
    sees("Thu 2 Jul, 01:00", ana, part="#deadline")
    sees("Wed 1 Jul, 12:00", dev, part="#deadline")
    answer(ana, "Develop")
    panel(ana, "Write a post").get_by_role("textbox").fill("**Peace** in our time, @everyone.\nOr else.")
    yield "turn", ana
    press(ana, "Post")
    dev.get_by_role("link", name="My link").click()
    link = dev.get_by_label("Link").input_value()
    yield "link", dev

    press(desk, "Roll the event")
    set_period(desk, 0.0002)
    sees("Round 2", desk, ana, part="#round")
    set_period(desk, 48)
    press(desk, "Roll the event")
    yield "desk", desk

    desk.get_by_role("link", name="The dispatch for Round 1").click()
    text = panel(desk, "Edit the text").get_by_role("textbox")
    text.fill(f"# Borland sleeps\n{text.input_value()}")
    yield "editor", desk
    press(desk, "Publish")
    sees("Published", desk)
    button(desk, "Discord").first.click()
    sees("Copied.", desk, part="#toast")
    assert (
        "> \\*\\*Peace\\*\\* in our time, @\u200beveryone." in desk.locator("#public-Discord-1").input_value()
    )
    expect(button(desk, "Publish it again")).to_be_visible()
    yield "published", desk

    ana.get_by_role("link", name="The latest dispatch").click()
    for news in ("Borland sleeps", "**Peace** in our time", "Time is up."):
        sees(news, ana)
    assert ana.get_by_alt_text("The board").evaluate("image => image.decode().then(() => image.naturalWidth)")
    yield "news", ana

    desk.goto(f"{room.link}/notifications")
    yield "notifications", desk
    laptop = room.device()
    laptop.goto(link)
    sees("Dev", laptop, part="#me")
    yield "return", laptop


def test_a_round_closes_by_its_deadline_and_is_published(room):
    assert list(faults_of(a_round_by_post(room), short={"desk", "editor"}, dark="editor")) == []


def test_a_tab_that_is_out_of_sight_is_not_a_visit(room):
    desk, ana, _dev = gather(room)
    sees("Deadline", ana)
    with ana.expect_websocket() as opened:
        ana.reload()
    sees("Deadline", ana)
    with opened.value.expect_event("close"):
        ana.evaluate(SET_HIDDEN, True)
    press(desk, "Pause")
    expect(ana.locator("#round")).not_to_contain_text("Paused")
    ana.evaluate(SET_HIDDEN, False)
    sees("Paused", ana, part="#round")
