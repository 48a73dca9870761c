"""Takes the docs' pictures from real games, in Chromium: `python -m docs.take_pictures [government …]`."""

import base64
import io
import sys
import tempfile
from pathlib import Path

from msgspec import to_builtins
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from check import find_chromium
from stateroom.games.nationgame import Nationgame
from stateroom.games.peaceman.chartering.suggestions import nation_name
from stateroom.games.revolution.setup import examples
from tests.browser.kingdom import STUDENTS, cast, move_on, open_the_vote
from tests.browser.revolution import FAMILIES, HOMES, Scripted, choose, close, sheet, tile
from tests.browser.room import Room, act, press
from tests.server import Server
from tests.server_side.bot_games import finished_at
from tests.server_side.clients import Api, until

PICTURES = Path(__file__).with_name("pictures")
ADDRESS = "http://stateroom.test"
# With 32 levels to a channel, a picture looks the same and its file is smaller.
LEVELS = " ".join(f"{level / 31:.3f}" for level in range(32))
FEWER_COLOURS = (
    '<svg width="0" height="0"><filter id="fewer" color-interpolation-filters="sRGB"><feComponentTransfer>'
    + "".join(f'<feFunc{channel} type="discrete" tableValues="{LEVELS}"/>' for channel in "RGB")
)
TEAMS = {"s1": 3, "s2": 1, "s3": 2, "s4": 2, "s5": 2, "s6": 1}


def roll(desk: Page, *faces: int) -> None:
    act(desk, "enter_dice", **{f"faces.{index}": face for index, face in enumerate(faces)})


def screen(browser: Browser, url: str, width: int, height: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.goto(url)
    return page


def picture(page: Page) -> bytes:
    page.wait_for_timeout(500)
    return page.screenshot()


def side_by_side(browser: Browser, shots: list[bytes], name: str) -> None:
    page = screen(browser, "about:blank", 4 * 376, 736)
    style = "margin: 7px; border: 1px solid #999; border-radius: 16px; filter: url(#fewer)"
    images = (
        f'<img style="{style}" src="data:image/png;base64,{base64.b64encode(s).decode()}">' for s in shots
    )
    page.set_content(f'<body style="margin: 0; display: flex">{"".join(images)}{FEWER_COLOURS}')
    page.screenshot(path=PICTURES / name, omit_background=True)


def government(browser: Browser, server: Server) -> None:
    desk = screen(browser, f"{ADDRESS}/host?key={server.host_key}", 1366, 820)
    desk.goto(f"{ADDRESS}/games/government/new")
    desk.get_by_text("More options").click()
    desk.get_by_label("Roll and move play on automatically").uncheck()
    desk.get_by_label("We roll real dice").check()
    desk.get_by_text("Open the table").click()
    desk.wait_for_url("**/moderator")
    table = desk.url.removesuffix("/moderator")
    projector, phones, shots = screen(browser, f"{table}/projector", 1280, 720), [], []
    for seat in (seat for seat, size in TEAMS.items() for _member in range(size)):
        phones.append(phone := screen(browser, table, 360, 720))
        phone.get_by_label("Your name").fill(f"Player {len(phones)}")
        shots = [picture(phone)] if len(phones) == 8 else shots
        phone.click(f"button[value={seat}]")
    act(desk, "start")
    for leader, voters in (("m1", phones[:2]), ("m7", phones[6:8]), ("m9", phones[8:10])):
        for phone in voters:
            act(phone, "elect", candidate=leader)

    def turn(event: tuple[int, int], team: list[Page], dice: tuple[int, ...], **plan: str) -> None:
        act(desk, "roll_event")
        roll(desk, *event)
        act(team[0], "propose", **plan)
        for phone in team[1:]:
            act(phone, "vote", approve="true")
        if dice:
            roll(desk, *dice)

    turn((4, 5), phones[:2], (6, 5), policy="promote_business")
    turn((6, 6), [phones[3]], (5, 4, 2, 3), policy="invade", target="s4")
    turn((2, 2), [*phones[4:6], phones[10]], (), policy="adopt", target="s6")
    turn((3, 3), [phones[6]], (3, 4), policy="civil_liberties")
    phones[9].get_by_text("Got it").click()
    act(phones[9], "mark", policy="promote_business")
    act(desk, "roll_event")
    roll(desk, 1, 3)
    shots.append(picture(phones[8]))
    act(phones[8], "propose", policy="invade", target="s3")
    shots.append(picture(phones[9]))
    (PICTURES / "desk.png").write_bytes(picture(desk))
    act(phones[9], "vote", approve="true")
    roll(desk, 3, 5, 4, 2)
    (PICTURES / "projector.png").write_bytes(picture(projector))
    act(desk, "end")
    shots.append(picture(phones[0]))
    side_by_side(browser, shots, "phones.png")


def kingdom(browser: Browser, server: Server) -> None:
    teacher = screen(browser, f"{ADDRESS}/host?key={server.host_key}", 1366, 700)
    teacher.goto(f"{ADDRESS}/games/forbidden-kingdom/class")
    teacher.get_by_label("Or paste the names").fill("\n".join(STUDENTS[:15]))
    teacher.get_by_text("Read the list").click()
    teacher.get_by_text("15 students").wait_for()
    teacher.get_by_label("Tables").fill("3")
    teacher.get_by_text("More options").click()
    teacher.get_by_label("Bots sit in").uncheck()
    teacher.get_by_text("Open the class").first.click()
    teacher.wait_for_url("**/t/*/class")
    door, phones = teacher.url.removesuffix("/class"), {}
    # They are dealt to each table in turn. One faction's only student stays away.
    for number, name in enumerate(STUDENTS[:15]):
        if number != 8:
            phones[number] = screen(browser, door, 360, 720)
            phones[number].get_by_role("button", name=name).click()
    move_on(teacher, "Start the game")
    open_the_vote(teacher)
    for number, choices in {0: "BA", 3: "BA", 6: "BA", 4: "AA", 2: "AB", 11: "AA"}.items():
        cast(phones[number].locator("#controls"), choices)
    (PICTURES / "class.png").write_bytes(picture(teacher))
    cast(phones[9].locator("#controls"), "BB")
    move_on(teacher, "Count the ballots")
    (PICTURES / "kingdom.png").write_bytes(picture(screen(browser, f"{door}/projector", 1280, 720)))


def revolution(browser: Browser, server: Server) -> None:
    room, seats = Room(browser, server), [name.lower() for name in FAMILIES]
    room.url = ADDRESS
    table = Scripted(room, seats, name=str.title)
    table.settle(HOMES)
    for author, name in (("bo", "treasury"), ("cy", "land_limit"), ("ann", "poor_relief")):
        law = examples()[name]
        table.act(author, "announce_law", title=law.title, clauses=to_builtins(law.clauses))
    table.act("moderator", "advance")
    for seat in seats:
        table.act(seat, "queue")
    for _phase in ("deals", "goals"):
        table.act("moderator", "advance")
    for land, owner in {"forge": "bo", "mill": "ann", "pasture": "flo", "quarry": "ed"}.items():
        table.act("moderator", "adjust", measure=f"{land}.owner", to=owner)
    table.act("moderator", "adjust", measure="bo.swordsmen", to=2)
    table.act("moderator", "adjust", measure="bo.steel", to=1)

    bo = table.phone("bo")
    bo.get_by_text("Got it").click()
    builder = sheet(bo, "Write a law")
    press(builder, "Tax")
    choose(builder, "Who", "citizens")
    choose(builder, "To whom", "Bo")
    builder.get_by_label("Title").fill("The corn tax")
    builder.focus()
    law_shot = picture(bo)
    press(builder, "Announce the law")
    table.act("moderator", "advance")
    bo.evaluate("scrollTo(0, 0)")
    turn_shot = picture(bo)
    attack = tile(bo, "Colliery")
    attack_shot = picture(bo)
    close(attack)
    bo.evaluate("scrollTo(0, document.getElementById('statutes').offsetTop - 62)")
    side_by_side(browser, [turn_shot, law_shot, attack_shot, picture(bo)], "revolution.png")


def debrief(browser: Browser, server: Server) -> None:
    """Four slides from a game between bots."""
    code = finished_at(server, "government", is_open=True, seed="b", seats=6, rounds=12, utopia_level=8)
    page = screen(browser, f"{ADDRESS}/t/{code}/debrief/slides", 1280, 720)
    sheet = Image.new("RGB", (1610, 910), "#999")
    for at, title in enumerate(("Points", "Turning", "How each", "Luck")):
        page.locator(".slide", has=page.get_by_role("heading", name=title)).first.evaluate(
            "slide => slide.scrollIntoView()"
        )
        slide = Image.open(io.BytesIO(picture(page))).resize((800, 450), Image.Resampling.LANCZOS)
        sheet.paste(slide, (3 + at % 2 * 804, 3 + at // 2 * 454))
    sheet.quantize(96, Image.Quantize.FASTOCTREE).save(PICTURES / "debrief.png", optimize=True)


def rehearsal(browser: Browser, server: Server) -> None:
    page = screen(browser, f"{ADDRESS}/host?key={server.host_key}", 1280, 1000)
    page.goto(f"{ADDRESS}/games/government/new")
    page.get_by_text("More options").click()
    page.get_by_label("Utopia level").fill("5")
    page.get_by_text("Rehearse").click()
    page.locator(".rehearsal").screenshot(path=PICTURES / "rehearsal.png")


def peaceman(browser: Browser, server: Server) -> None:
    room, seats = Room(browser, server), [{"id": f"s{at}", "name": nation_name(at)} for at in range(8)]
    room.url = ADDRESS
    with Api(server) as api:
        table = api.table({"game": "peaceman", "seats": seats, "seed": 3})
        for seat in seats:
            table.do(seat["id"], "submit_charter")
            table.do("moderator", "judge_charter", nation=seat["id"], accept=True)
        table.do(
            "s1",
            "order_attack",
            force="force-6",
            target="force-9",
            plan="We come in low, out of the sunrise.",
        )
    desk = room.host()
    desk.goto(f"{ADDRESS}{table.page}/moderator")
    desk.get_by_text("Attacks").first.click()
    sheet(desk, "Open the battle form")
    (PICTURES / "peaceman.png").write_bytes(picture(desk))


def nationgame(browser: Browser, server: Server) -> None:
    room, seats = Room(browser, server), [{"id": f"s{at}", **Nationgame.suggest_seat(at)} for at in range(4)]
    bots = {seat["id"]: "sensible" for seat in seats}
    options = {"quick_start": True, "rounds": 14, "automatic": True, "pace": 0, "bots": bots}
    with Api(server) as api:
        table = api.table({"game": "nationgame", "seats": seats, "seed": 1, "options": options})
        until(lambda: table.measure("table.ending"))
    wall = room.device((1280, 720))
    wall.goto(f"{ADDRESS}{table.page}/projector", wait_until="networkidle")
    (PICTURES / "nationgame.png").write_bytes(picture(wall))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, "--public-url", ADDRESS) as running,
        sync_playwright() as playwright,
    ):
        rules = f"--host-resolver-rules=MAP stateroom.test 127.0.0.1:{running.port}"
        arguments = [rules, "--disable-background-networking"]
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=arguments)
        for take in (government, kingdom, revolution, peaceman, nationgame, debrief, rehearsal):
            if take.__name__ in sys.argv or not sys.argv[1:]:
                take(chromium, running)
