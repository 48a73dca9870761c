"""Every game can be played without a pointer, without sight, without colour and without motion."""

import io
import re

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from stateroom.engine.bots import best_bot
from stateroom.engine.library import find_game
from tests.browser.looks import barriers, weights
from tests.browser.room import UNREACHABLE, answer, press, question, sees, settle
from tests.length import LONG
from tests.server_side.bot_games import finished_at, header_of
from tests.server_side.clients import Api

GAMES = ["government", "forbidden-kingdom", "revolution", "peaceman", "nationgame"]
MOST_TABS = 80
BRIEF = 300

# Notes what a screen reader is told, and all that moves. `arrive` only holds off taps.
WITNESS = """() => {
    Object.assign(window, { heard: [], moved: [] });
    const voice = document.getElementById("voice");
    const listen = () => heard.push([...voice.children].map((line) => line.textContent));
    new MutationObserver(listen).observe(voice, { childList: true });
    addEventListener("animationstart", ({ animationName: name }) => name === "arrive" || moved.push(name));
    addEventListener("transitionrun", (event) => moved.push(event.propertyName));
}"""
# A board's links mark themselves with a stroke, and a label stands in for the input that lies over it.
FOCUS = """wanted => {
    const at = document.activeElement, marks = [at, at.closest("label"), at.nextElementSibling];
    const isRinged = (mark) => mark && getComputedStyle(mark).outlineStyle !== "none";
    const [box] = at.getClientRects();
    const onTop = box && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const covered = !onTop || (onTop.closest(".bar, .tray") && !onTop.closest(".bar, .tray").contains(at));
    const seen = at === document.body || (!covered && (at.closest("svg") || marks.some(isRinged)));
    return { arrived: at.matches(wanted), fault: seen ? null : at.outerHTML.slice(0, 200) };
}"""
BUTTONS = "#controls form:not(:has(:invalid)) button:not([hidden]):last-of-type"
BRIGHT_TILE = "#board a:has([stroke='#fff'])"


def seated(room, game, **options):
    """The phone of a player among bots, with no teammate who could answer first."""
    header = header_of(game, **options)
    teams = sorted((seat["members"] for seat in header["seats"]), key=len)
    me, *others = (member for team in teams for member in team)
    bots = dict.fromkeys(others, best_bot(find_game(game)))
    header["options"] |= {"automatic": True, "pace": 0, "bots": bots}
    with Api(room.server) as api:
        table = api.table(header, start=False)
        phone = room.device()
        phone.goto(f"{room.url}{table.page}/link?key={table.tokens[me]}")
        phone.evaluate(WITNESS)
        table.do("moderator", "start")
    return phone


def tab_to(page, wanted):
    for _stop in range(MOST_TABS):
        page.keyboard.press("Tab")
        focus = page.evaluate(FOCUS, wanted)
        assert not focus["fault"], "The focus cannot be seen."
        if focus["arrived"]:
            return
    raise AssertionError(f"Tab never reaches {wanted}.")


def enter(page):
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.keyboard.press("Enter")
    settle(page)


def answer_by_keyboard(phone):
    while phone.locator("#controls :invalid[type=radio]").count():
        tab_to(phone, "#controls :invalid")
        phone.keyboard.press("Space")
    if not phone.locator(BUTTONS).count():
        tab_to(phone, BRIGHT_TILE)
        expect(phone.locator(":focus")).to_have_accessible_name(re.compile(r".+, .+, bright$"))
        phone.keyboard.press("Enter")
        expect(phone.get_by_role("dialog")).to_be_focused()
    tab_to(phone, f"{BUTTONS}, dialog .primary")
    pressed = phone.evaluate_handle("document.activeElement")
    enter(phone)
    pressed.wait_for_element_state("hidden")


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_played_by_keyboard_and_heard_briefly_and_nothing_moves(room, game):
    phone = seated(room, game, **{} if game == "forbidden-kingdom" else {"rounds": 3 if LONG else 1})
    asked, ended = phone.locator("#controls .asked"), phone.locator(".status.ended")
    while asked.or_(ended).first.wait_for() or not ended.count():
        answer_by_keyboard(phone)
        assert phone.evaluate("document.activeElement !== document.body"), "The focus was lost."

    heard = phone.evaluate("heard")
    lines = [line for news in heard for line in news]
    assert "Your move" in lines
    assert phone.locator("#status h2").inner_text() in heard[-1]
    assert lines.count(phone.locator("#headline .lead").inner_text()) == 1
    assert [news for news in heard if len("".join(news)) > BRIEF] == []
    assert phone.locator("[aria-live]").count() == 1
    assert phone.evaluate("moved") == []


def test_the_moderator_starts_and_enters_real_dice_by_keyboard(room):
    with Api(room.server) as api:
        seats = [{"id": seat, "government": "autocracy"} for seat in ("north", "south")]
        table = api.table({"game": "government", "seats": seats, "options": {"real_dice": True}}, start=False)
    desk = room.host()
    desk.goto(f"{room.url}{table.page}/moderator")
    for caption in ("Start the game", "Roll the event"):
        sees(caption, desk)
        tab_to(desk, "#desk .primary")
        enter(desk)
    sees("Roll 2 dice", desk, part="#voice")
    expect(desk.locator("#desk")).to_be_focused()
    for key in ("Tab", "ArrowRight", "ArrowRight", "ArrowRight"):
        desk.keyboard.press(key)
    enter(desk)
    sees("Roll 1 die", desk, part="#voice")
    tab_to(desk, "button[value='5']")
    enter(desk)
    sees("Economic boom", desk, part="#voice")


@pytest.mark.parametrize("game", ["revolution", "peaceman", "nationgame"])
def test_a_sheet_keeps_the_keyboard_and_gives_it_back(room, game):
    phone, sheet = seated(room, game), "a[href*='?sheet=']"
    expect(phone.locator("#controls .asked")).to_be_visible()
    tab_to(phone, sheet)
    opener = phone.evaluate_handle("document.activeElement")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("dialog")).to_be_focused()
    for key in ("Shift+Tab", "Tab", "Shift+Tab", "Tab"):
        phone.keyboard.press(key)
        expect(phone.locator("dialog :focus")).to_have_count(1)
    expect(phone.get_by_role("button", name="Close")).to_be_focused()
    phone.keyboard.press("Escape")
    assert opener.evaluate("link => link === document.activeElement")


def test_a_lost_connection_is_shown_and_told_and_so_is_its_return(room):
    room.expected.append(UNREACHABLE)
    phone = seated(room, "government")
    expect(question(phone)).to_be_visible()
    phone.clock.install()
    phone.context.set_offline(True)
    phone.evaluate("dispatchEvent(new Event('online'))")
    phone.clock.run_for(5_000)
    sees("Reconnecting", phone, part="#voice")
    assert list(barriers("offline", phone)) == []
    phone.context.set_offline(False)
    expect(phone.get_by_role("alert")).to_have_text("Connected again.")


def test_a_question_comes_and_goes_and_nothing_else_moves(room):
    ana, ben, chloe, _dev = room.begin()
    places = "[headline, standing, board, standings].map((part) => part.getBoundingClientRect().top)"
    sees("First, an event", ana)
    before = ana.evaluate(places)
    for page, choice, asked in [
        (room.desk, "Roll the event", "Propose a policy"),
        (ben, "Develop", "Your vote"),
        (chloe, "For", "Sign or veto?"),
    ]:
        press(page.locator("#desk, #controls"), choice)
        expect(question(ana)).to_have_text(asked)
        assert ana.evaluate(places) == before
    answer(ana, "Sign")
    sees("Borland’s turn", ana)
    assert ana.evaluate(places) == before


# Each label's ink and place, with the ink then taken away.
LABELS = """board => [...board.querySelectorAll("text")].flatMap((text) => {
    const edges = board.getBoundingClientRect(), at = text.getBoundingClientRect();
    const { fill, stroke } = getComputedStyle(text);
    const box = [at.left - edges.left, at.top - edges.top, at.right - edges.left, at.bottom - edges.top];
    text.style.fill = "none";
    const isShown = at.width && Math.min(...box) >= 0 && at.right <= edges.right && at.bottom <= edges.bottom;
    return isShown ? [{ words: text.textContent, box, ink: fill, halo: stroke }] : [];
})"""


def luminance(colour):
    shares = [((level / 255 + 0.055) / 1.055) ** 2.4 for level in colour[:3]]
    return 0.2126 * shares[0] + 0.7152 * shares[1] + 0.0722 * shares[2] + 0.05


def rgb(css):
    return [float(level) for level in re.findall(r"[\d.]+", css)]


@pytest.mark.parametrize("game", GAMES)
def test_every_label_on_a_board_stands_out_in_greyscale(room, game):
    short = {} if game == "forbidden-kingdom" or LONG else {"rounds": 2}
    room.link = f"{room.url}/t/{finished_at(room.server, game, **short)}"
    for scheme in ("light", "dark"):
        board = room.projector(color_scheme=scheme).locator("#board svg").first
        labels = board.evaluate(LABELS)
        picture = Image.open(io.BytesIO(board.screenshot()))
        assert labels
        for label in labels:
            ground = rgb(label["halo"]) or ImageStat.Stat(picture.crop(label["box"])).median
            darker, lighter = sorted(map(luminance, (rgb(label["ink"]), ground)))
            assert lighter / darker >= 3, (scheme, label)


@pytest.mark.parametrize("game", GAMES)
def test_a_players_first_page_is_under_50_kb_with_all_that_it_loads_but_a_map(room, game):
    seat = seated(room, game)
    expect(seat.locator("#controls .asked")).to_be_visible()
    phone = room.device(storage_state=seat.context.storage_state())
    phone.goto(seat.url)
    sizes = weights(phone)
    assert {"fraunces.ttf", "table.css", "live.js"} <= set(sizes)
    assert all(sizes.values())
    assert sum(size for file, size in sizes.items() if not file.endswith(".png")) < 50_000
