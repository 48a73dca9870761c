"""Nationgame, played by touch. STATEROOM_LONG_TESTS=1 runs axe at every stop, in light and dark."""

import re
from math import cos, pi, sin
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.looks import faults_of
from tests.browser.room import act, button, controls, game_card, panel, press, sees, settle, tap

SAMPLES = Path(__file__).parents[1] / "nationgame" / "maps" / "samples"


def open_table(room, options):
    room.desk = desk = room.host()
    game_card(desk, "Nationgame").get_by_role("link", name="New table").click()
    desk.get_by_text("More options").click()
    for label, value in options.items():
        desk.get_by_label(label, exact=True).fill(str(value))
    button(desk, "Open the table").click()
    desk.wait_for_url("**/moderator")
    room.link = desk.url.removesuffix("/moderator")
    act(desk, "configure_table", pace=0, automatic="true")
    return desk


def follow(within, name):
    link = within.get_by_role("link", name=name).first
    settle(link.page)
    link.click()
    link.page.wait_for_load_state()


def sheet(phone, title):
    expect(phone.locator("#sheet-title")).to_contain_text(title)
    return phone.get_by_role("dialog")


def send(dialog, name):
    press(dialog, name)
    expect(dialog).to_be_hidden()
    settle(dialog.page)


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(phone, *paths):
    """Each path is a finger's."""
    device = phone.context.new_cdp_session(phone)
    for at, points in enumerate([*zip(*paths, strict=True), ()]):
        kind = "touchEnd" if not points else "touchMove" if at else "touchStart"
        fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    device.detach()


def pin(phone, id):
    settle(phone)
    phone.evaluate("scrollTo(0, 0)")
    return middle(phone.locator(f"#board [data-goal={id}] circle").first)


def upload(phone, name):
    follow(phone, "Bring your own map")
    phone.get_by_label("Your picture").set_input_files(SAMPLES / name)
    expect(phone.get_by_text("How it reads")).to_be_visible()
    phone.wait_for_load_state()


def paint(phone):
    follow(phone, "Bring your own map")
    follow(phone, "Open the paints")
    sees(re.compile("^0 km² of land"), phone, part="#land")
    x, y = middle(phone.locator("canvas"))
    touch(phone, [(x + 120 * cos(step * pi / 10), y + 100 * sin(step * pi / 10)) for step in range(21)])
    phone.get_by_label("Fill").check()
    outline = phone.locator("#land").inner_text()
    phone.touchscreen.tap(x - 150, y - 125)
    expect(phone.locator("#land")).not_to_have_text(outline)
    button(phone, "Undo").click()
    expect(phone.locator("#land")).to_have_text(outline)
    phone.touchscreen.tap(x, y)
    sees(re.compile("km² of land$"), phone, part="#land")
    land = phone.locator("#land").inner_text()
    phone.reload()
    expect(phone.locator("#land")).to_have_text(land)
    return land


def use_the_map(phone):
    button(phone, "Use this map").click()
    sees("A country of", phone, part="#controls")


def next_turn(*phones):
    before = phones[0].locator("#round").inner_text()
    for phone in phones:
        press(controls(phone), "Ready")
    for phone in phones:
        expect(phone.locator("#round")).not_to_have_text(before, use_inner_text=True)


def whole_game(room):
    options = {"Nations": 3, "Turns": 7, "Kilometres moved in a turn": 100, "Resources at the start": 9000}
    desk = open_table(room, options)
    ana, bo, wall = room.join("Ana", "Avaria"), room.join("Bo", "Borland"), room.projector()
    upload(ana, "island.png")
    ana.get_by_label("#000000").select_option("Mountain")
    expect(ana.locator("[name='terrains.#000000'] [selected]")).to_have_text("Mountain")
    yield "reading", ana
    use_the_map(ana)
    land = paint(bo)
    yield "painting", bo
    use_the_map(bo)
    sees(land.removesuffix(" of land"), bo, part="#controls")
    yield from (("lobby", page) for page in (ana, desk, wall))
    press(desk, "Start the game")
    # So that the bot stays too small to raid, and Bramford is left for Ana.
    sees("Turn 1", desk, part="#round")
    act(desk, "adjust", measure="s3_capitol.residents", **{"to#": 1})

    for phone in (ana, bo):
        follow(controls(phone), "Found a city")
        site = sheet(phone, "Temperate")
        expect(site).to_contain_text("It cannot kill anyone here")
        yield "site", phone
        if phone is bo:
            site.get_by_label("Name").fill("São Tomé ")
        send(site, "Found")
    sees("Build São Tomé,", bo, part="#controls")
    press(ana.locator("#diplomacy li", has_text="Cressia"), "Offer to ally")
    next_turn(ana, bo)
    next_turn(ana, bo)
    sees("Ally", ana, part="#diplomacy li:has-text('Cressia') .tag")
    sees(re.compile(r"Level\s+2"), ana, bo, part="#standing")

    touch(ana, [pin(ana, "s1_capitol"), pin(ana, "Marford"), pin(ana, "Marford")])
    journey = sheet(ana, "Send people")
    journey.get_by_label("How many").fill("12")
    expect(journey).to_contain_text("Send 12 from Aldmoor to live in Marford, due in turn 3.")
    yield "journey", ana
    send(journey, "Send migrants")
    bo.touchscreen.tap(*pin(bo, "s2_capitol"))
    city = sheet(bo, "Bramford")
    panel(city, "Standing order").get_by_label("Keep a garrison of").fill("30")
    yield "city", bo
    send(city, "Save the standing order")
    sees("Recruit 30 in Bramford.", bo, part="#controls")
    next_turn(ana, bo)
    sees("Arrived in Marford", ana, part="#books")

    follow(ana.locator("#holdings"), "Aldmoor")
    follow(sheet(ana, "Aldmoor"), "Send people from here")
    follow(sheet(ana, "Send people"), "Bramford")
    sees("They will attack it", ana, part="#sheet")
    ana.get_by_label("How many").fill("10")
    send(sheet(ana, "Send soldiers"), "March out")
    next_turn(ana, bo)
    sees("An army of Avaria is due at Bramford", bo, part="#controls")
    yield from (("war", page) for page in (bo, desk, wall))
    while ana.locator("#round").inner_text() != "Finished":
        next_turn(ana, bo)
    assert "At Bramford, the soldiers of Borland defeat those of Avaria." in "\n".join(room.story())
    sees("Victory", ana, bo, wall)
    yield from (("end", page) for page in (ana, wall))


def test_one_uploads_and_one_paints_and_they_build_ally_fight_and_finish(room):
    assert list(faults_of(whole_game(room), short=("painting", "journey"), dark="journey")) == []


def test_a_large_map_pans_and_pinches_by_tiles_and_a_push_leaves_it_where_it_was(room):
    desk = open_table(room, {"Nations": 2})
    ana = room.join("Ana", "Avaria")
    upload(ana, "continent.png")
    use_the_map(ana)
    atlas, tiles = ana.locator("#board .atlas"), ana.locator("#board image[href*='_']")
    expect(tiles).to_have_count(0)
    press(desk, "Start the game")
    expect(ana.locator("#board .plot:has([href*='_']) > :first-child")).to_have_attribute("display", "none")

    def frame():
        ana.evaluate("new Promise(requestAnimationFrame)")
        return [float(each) for each in atlas.get_attribute("viewBox").split()]

    (x, y), before = middle(atlas), frame()
    touch(ana, [(x - 20, y + 90), (x - 40, y + 90)], [(x + 20, y + 90), (x + 40, y + 90)])
    pinched = frame()
    assert round(before[2] / pinched[2], 1) == 2
    touch(ana, [(x, y + 120), (x - 84, y + 120)])
    panned = frame()
    assert round((panned[0] - pinched[0]) / pinched[2], 2) == 0.25
    tap(button(desk, "End the turn"))
    sees("Turn 2", ana, part="#round")
    assert (frame(), 1 <= tiles.count() <= 4) == (panned, True)

    ana.goto(f"{room.link}/replay?at=99")
    wide = frame()[2]
    button(ana, "Zoom in").click()
    ana.get_by_role("link", name="Earlier").click()
    ana.wait_for_url(re.compile(r"at=\d$"))
    assert round(wide / frame()[2]) == 2


def test_a_city_is_placed_and_an_army_sent_to_a_spot_by_keyboard_alone(room):
    desk = open_table(room, {"Nations": 2})
    ana = room.join("Ana", "Avaria")
    press(desk, "Start the game")
    sees("Turn 1", ana, part="#round")

    def enter(target):
        settle(ana)
        for _press in range(60):
            if target.evaluate("node => node === document.activeElement"):
                return ana.keyboard.press("Enter")
            ana.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def pick(*keys):
        expect(ana.get_by_role("dialog")).to_be_hidden()
        ana.locator("#board .atlas").focus()
        for key in (*keys, "Enter"):
            ana.keyboard.press(key)
        return sheet(ana, "·")

    enter(button(pick("+", "ArrowUp", "ArrowUp"), "Found"))
    sees("Build Marford", ana, part="#controls")
    enter(pick(*["ArrowUp"] * 3).get_by_role("link", name="March here"))
    enter(button(sheet(ana, "Send soldiers"), "March out"))
    sees(re.compile(r"March 5 from Aldmoor to a spot \d+ km north of Marford"), ana, part="#controls")
