"""Revolution, played by tapping. STATEROOM_LONG_TESTS=1 plays to the end, and runs axe at every stop."""

import re

from playwright.sync_api import expect

from stateroom.games.revolution.setup import RevolutionOptions
from tests.browser.looks import barriers, cut_off, weights
from tests.browser.revolution import (
    HOMES,
    Scripted,
    choose,
    close,
    hexagon,
    holds,
    open_revolution,
    roll,
    seat_families,
    send,
    settle_families,
    sheet,
    tile,
)
from tests.browser.room import (
    REFUSED,
    answer,
    button,
    controls,
    enter_dice,
    panel,
    press,
    question,
    sees,
    tap,
)
from tests.length import LONG

TAX = "Citizens must give 1 of their food to Ann"


def queue(*phones):
    """Each works their land and passes. Whoever has the turn comes last, and so sets them all going."""
    for phone in phones:
        tap(controls(phone).get_by_role("button", name=re.compile("^Work all|^Pass")).first)


def has_the_turn(phone):
    expect(question(phone)).to_have_text("Your turn: tap a tile")
    return phone


def lawmaking(desk, ann, bo, cy):
    tax = sheet(ann, "Write a law")
    press(tax, "Tax")
    choose(tax, "Who", "citizens")
    choose(tax, "To whom", "Ann")
    expect(tax).to_contain_text("could take in a round: Di 1,")
    tax.get_by_label("Title").fill("The corn")

    peace = sheet(bo, "Write a law")
    press(peace, "Forbid")
    choose(peace, "Which act", "attack")
    peace.get_by_label("Title").fill("The long peace")
    send(peace, "Announce the law")

    # Bo's law reaches Ann while hers is half written, and she types on.
    sees("The long peace", ann, part="#statutes")
    ann.keyboard.type(" tax")
    expect(tax.get_by_label("Title")).to_have_value("The corn tax")
    yield "law", ann
    send(tax, "Announce the law")
    sees(TAX, cy, part="#controls")

    treasury = sheet(cy, "Write a law")
    panel(treasury, "Start from an example")
    press(treasury, "A treasury with two signatures")
    expect(treasury.get_by_label("Title")).to_have_value("A treasury with two signatures")
    send(treasury, "Announce the law")

    hats = sheet(cy, "Write a law")
    hats.get_by_label("Title").fill("Hats off")
    hats.get_by_label("in your own words").fill("All must bow to Cy.")
    send(hats, "Announce the law")
    sees("Hats off", bo, part="#controls")
    yield "veto", bo
    press(controls(bo).get_by_role("article").filter(has_text="Hats off"), "Veto")
    sees("“Hats off” is vetoed.", cy, desk)
    press(desk, "Close the lawmaking")


def battles(desk, wall, ann, bo, cy, flo):
    yield "turn", has_the_turn(ann)
    attack = tile(ann, "Senate")
    expect(attack).to_contain_text("You need the leave of Flo.")
    expect(attack.get_by_role("row").last).to_contain_text(re.compile(r"100%\s*42%"))
    yield "attack", ann
    send(attack, "Attack")
    answer(flo, "Let them pass")
    expect(question(cy)).to_have_text("Ann attacks Senate")
    yield from (("defence", page) for page in (cy, wall))
    answer(cy, "Defend")
    sees("you win 42% of the time", ann)
    answer(ann, "Fight")
    roll(desk, Ann=3, Cy=3)
    sees("Senate holds out against Ann.", wall)

    send(tile(has_the_turn(bo), "Forge"), "Attack")
    answer(bo, "Fight")
    roll(desk, Bo=6)
    expect(hexagon(wall, "Forge")).to_have_accessible_name(re.compile("Bo$"))


def precedent(desk, cy, di):
    """Cy uses the keyboard alone."""
    link = controls(has_the_turn(cy)).get_by_role("link", name="Petition")
    petition = cy.get_by_role("dialog")
    link.press("Enter")
    expect(petition).to_be_focused()
    yield "petition", cy
    cy.keyboard.press("Escape")
    expect(petition).to_be_hidden()
    expect(link).to_be_focused()
    cy.keyboard.press("Enter")
    expect(petition).to_be_focused()
    for key in ("Tab", "Tab", *"A windmill", "Tab", "Tab", "Enter"):
        cy.keyboard.press(key)
    expect(petition).to_be_hidden()

    expect(panel(desk, "1 petition")).to_contain_text("A windmill")
    yield "ruling", desk
    terms = sheet(desk, "Name terms")
    expect(terms.get_by_label("Name", exact=True)).to_have_value("A windmill")
    terms.get_by_label("Name", exact=True).fill("Milling")
    choose(terms, "Effect", "Food")
    expect(terms.get_by_label("Effect", exact=True)).to_have_count(2)
    terms.get_by_label("How much").first.fill("2")
    terms.get_by_label("Anyone may do it from now on").check()
    yield "terms", desk
    send(terms, "Offer these terms")
    press(cy.locator("#business"), "Accept")
    holds(cy, "6 Food", "1 Militia (1 spent)")

    farm = tile(has_the_turn(di), "Wheatfield")
    yield "work", di
    send(farm, "Milling")
    holds(di, "2 Food")


def deal(bo, flo):
    send(tile(has_the_turn(flo), "Colliery"), "Make 2 coal")
    offer = sheet(flo, "Offer a deal")
    offer.get_by_label("Bo", exact=True).check()
    for side, good, count in (("You give", "Coal", 2), ("You get", "Food", 3)):
        for _tap in range(count):
            offer.get_by_role("group", name=side).get_by_text(good, exact=True).click()
    expect(button(offer, "Offer")).to_have_text("Offer Bo 2 coal for 3 food")
    yield "deal", flo
    send(offer, "Offer")
    expect(button(bo, "1 offer waits for you")).to_be_in_viewport()
    yield "offer", bo
    button(bo, "1 offer waits for you").click()
    expect(bo.get_by_text("Flo offers you 2 coal for 3 food.")).to_be_in_viewport()
    press(bo.locator("#business"), "Accept")
    holds(flo, "3 Food")


def under_the_laws(room, desk, ann, bo, cy, flo):
    attack = tile(has_the_turn(bo), "Arcade")
    expect(attack.get_by_role("status")).to_contain_text("“The long peace”")
    yield "refusal", bo
    room.expected.append(REFUSED)
    press(attack, "Attack")
    expect(bo.get_by_role("alert")).to_contain_text("“The long peace”")
    close(attack)

    plan = sheet(flo, "Choose how")
    plan.get_by_label("Colliery").select_option(label="Steel")
    yield "queue", flo
    send(plan, "Queue it")
    licence = sheet(desk, "Allow once, or strike out")
    yield "statute", desk
    close(licence)


def uprising(desk, wall, di, ed, flo, gus):
    call = sheet(has_the_turn(di), "Rise up")
    yield "call", di
    send(call, "Call an uprising")
    for phone, choice in ((ed, "Join"), (flo, "Join"), (gus, "Stay at home")):
        answer(phone, choice)
    sees("Rebel tiles: 3.", desk)
    odds = sheet(desk, "Other odds")
    odds.get_by_label("Tiles needed").fill("2")
    expect(odds).to_contain_text("a chance of 50%")
    yield "odds", desk
    close(odds)
    press(desk, "Set the odds")
    sees("a chance of 12%", di, part="#controls")
    yield "rise", di
    for phone in (di, ed, flo):
        answer(phone, "Rise")
    sees("Roll 3 dice", desk, part="#desk")
    enter_dice(desk, 4, 5, 6)
    sees("Choose your land", di)
    yield from (("victory", page) for page in (di, wall))
    for phone, capital in ((di, "Palace"), (ed, "Fort"), (flo, "Senate")):
        sees("Choose your land", phone)
        send(tile(phone, capital), "Settle here")


def game(room):
    """Yields each screen and sheet as it comes up, with a word for that moment."""
    desk, wall = open_revolution(room), room.projector()
    ann, bo, cy, di, ed, flo, gus = phones = seat_families(room)
    yield "lobby", wall
    press(desk, "Start the game")
    settle_families(phones)

    def next_round():
        for step in ("End the round", "Close the lawmaking"):
            press(desk, step)

    yield from lawmaking(desk, ann, bo, cy)
    yield from battles(desk, wall, ann, bo, cy, flo)
    yield from precedent(desk, cy, di)
    queue(ed)
    yield from deal(bo, flo)
    send(tile(has_the_turn(gus), "Tavern"), "Make 1 food")
    queue(bo, cy, di, flo, gus, ann)
    press(desk, "Close the deals")
    goal = sheet(di, "Set a goal")
    yield "goal", di
    send(goal, "Take part in an uprising")

    next_round()
    yield from under_the_laws(room, desk, ann, bo, cy, flo)
    queue(cy, bo)
    farm = tile(has_the_turn(di), "Wheatfield")
    expect(button(farm, "Milling")).to_contain_text("“The corn tax” takes 1 food.")
    send(farm, "Milling")
    holds(di, "3 Food")
    holds(ann, "5 Food", "1 Militia")
    queue(di, ann, gus, ed)
    payment = sheet(cy, "Spend from it")
    yield "spend", cy
    close(payment)
    press(desk, "Close the deals")

    next_round()
    sees("Without more, you lose 1 tile.", bo)
    queue(di, ed, flo, gus, ann, bo, cy)
    press(desk, "Close the deals")
    expect(question(bo)).to_have_text("Famine: give up 1 tile")
    yield from (("famine", page) for page in (bo, wall))
    answer(bo, "Forge")
    expect(hexagon(wall, "Forge")).to_have_accessible_name(re.compile("neutral$"))

    next_round()
    sees(TAX, gus, part="#statutes")
    yield from uprising(desk, wall, di, ed, flo, gus)
    expect(gus.get_by_text("No law is in force.")).to_be_visible()
    expect(panel(gus, "Vetoed or ended")).to_contain_text("“The corn tax” falls with the government.")
    press(desk, "End the round")
    sees(re.compile(r"Victory\s+4\s+Di\s*(The debrief)?$"), wall, desk, *phones, part="#status")
    yield from (("end", page) for page in (ann, wall))


def test_seven_players_go_from_a_tax_to_the_uprising_that_repeals_it(room):
    faults, board_tops = [], set()
    for moment, page in game(room):
        faults += cut_off(moment, page)
        if LONG or moment in ("turn", "defence", "ruling"):
            faults += barriers(moment, page, dark=LONG or moment == "turn")
        elif moment not in ("work", "refusal") and page.locator("#sheet").is_visible():
            faults += barriers(moment, page, within="#sheet")
        if page.url == room.link and moment != "end":
            board_tops.add(page.locator("#board").evaluate("board => board.offsetTop"))
        if moment == "terms" and not LONG:
            break
    assert not faults, "\n".join(faults)
    assert max(board_tops) - min(board_tops) <= 1


def crowd(room):
    """Twenty families with the longest names live under fifty laws, and seventeen of them rise."""
    seats = [f"s{number}" for number in range(1, 21)]
    rulers, rebels = seats[:3], seats[3:]
    table = Scripted(room, seats, name=lambda seat: f"Maximiliane {seat}-".ljust(40, "m"))
    wall, phone = room.projector(), table.phone("s4")
    yield "lobby", wall
    tiles = sorted(RevolutionOptions().tiles(), key=lambda tile: tile.district != "capital")
    table.settle(tile.id for tile in tiles)
    for number in range(50):
        clause = {"kind": "tax", "who": seats[number % 20], "good": "coal", "amount": 1, "to": "s1"}
        title = f"Act {number} ".ljust(80, "m")
        table.act(rulers[number % 3], "announce_law", id=f"act{number}", title=title, clauses=[clause])
    table.act("moderator", "advance")
    for seat in rulers:
        table.act(seat, "pass")
    table.act("s4", "uprising", **{"with": rebels[1:]})
    for seat in rebels[1:]:
        table.act(seat, "join", approve=True)
    table.act("moderator", "set_odds", support=1, lose=0, needed=17)
    sees("a chance of 100%", phone)
    sees("needs 17", wall, room.desk)
    yield from (("call", page) for page in (phone, wall, room.desk))
    for seat in rebels:
        table.act(seat, "go_ahead", approve=True)
    sees("The government falls", phone, wall, part="#headline")
    expect(wall.locator(".headline > .dice > .die")).to_have_count(17)
    yield from (("victory", page) for page in (phone, wall))
    table.act("moderator", "end")
    sees("Everyone wins", phone, wall)
    yield from (("end", page) for page in (phone, wall))


def test_twenty_players_with_the_longest_names_and_fifty_laws_fit_a_phone_and_a_projector(room):
    faults = [fault for stop in crowd(room) for fault in cut_off(*stop)]
    assert not faults, "\n".join(faults)


def test_a_players_first_page_is_under_50_kb_and_its_sheets_work_without_scripts(room):
    table = Scripted(room, [f"s{number}" for number in range(1, 8)])
    table.settle(HOMES)
    phone = table.phone("s1")
    sees("Write a law", phone)
    sizes = weights(phone)
    assert {"fraunces.ttf", "revolution.css", "sheets.js"} <= set(sizes)
    assert all(sizes.values())
    assert sum(sizes.values()) < 50_000

    plain = table.phone("s1", java_script_enabled=False)
    plain.get_by_role("link", name="Write a law").click()
    button(plain, "Forbid").click()
    plain.get_by_label("Which act").select_option(label="attack")
    plain.get_by_label("Title").fill("The long peace")
    button(plain, "Announce the law").click()
    sees("It is forbidden for everyone to attack.", plain, phone, part="#statutes")


def test_a_tapped_tile_is_marked_until_its_sheet_arrives(room):
    table, held = Scripted(room, list("abcde")), []
    table.settle(HOMES)
    phone = table.phone("a")
    phone.route(re.compile(r"\?sheet="), lambda route: held.append(route))
    hexagon(phone, "Palace").click()
    expect(phone.locator("#board .tapped")).to_have_count(1)
    while not held:
        phone.wait_for_timeout(10)
    held[0].continue_()
    expect(phone.get_by_role("dialog")).to_be_visible()
    expect(phone.locator(".tapped")).to_have_count(0)
