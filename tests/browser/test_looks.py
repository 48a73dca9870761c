"""Every main page can be read: by assistive software, on a narrow phone, and from the back row."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.room import (
    PHONE,
    answer,
    button,
    enter_dice,
    game_card,
    panel,
    person,
    press,
    sees,
    set_pace,
)

PROJECTORS = [(1280, 720), (1024, 768)]

# Text and pictures that pass the screen's edge, their own part's, or that of a box which hides its overflow.
# On a projector, also parts that overlap.
# An ellipsis is not a fault, and nor is scrolling down a phone's page.
CUT_OFF = """oneScreenful => {
    const faults = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    for (let node; (node = walker.nextNode()); ) {
        const parent = node.parentElement;
        if (!(node.nodeName === "svg" || node.nodeValue?.trim())) continue;
        if (parent.closest("svg, select, .unseen") || !parent.checkVisibility()) continue;
        const range = new Range();
        range.selectNode(node);
        let { left, right, top, bottom, width } = range.getBoundingClientRect();
        if (!width) continue;
        // Letters do not fill the height of their line.
        const slack = node.nodeValue ? parseFloat(getComputedStyle(parent).fontSize) / 5 : 1;
        const within = (box) => left >= box.left - 1 && right <= box.right + 1
            && top >= box.top - slack && bottom <= box.bottom + slack;
        let fits = true;
        for (let box = parent; box !== document.body; box = box.parentElement) {
            const style = getComputedStyle(box), edges = box.getBoundingClientRect();
            if (style.textOverflow === "ellipsis") right = Math.min(right, edges.right);
            if (style.webkitLineClamp !== "none") bottom = Math.min(bottom, edges.bottom);
            if (style.overflowX !== "visible" || box.matches("[data-part], .card")) fits &&= within(edges);
        }
        const screen = oneScreenful ? { top: 0, bottom: innerHeight } : { top: -Infinity, bottom: Infinity };
        if (!fits || !within({ left: 0, right: innerWidth, ...screen })) {
            faults.push(`${parent.closest("[id]")?.id ?? "page"}: ${node.nodeValue?.trim() ?? "a picture"}`);
        }
    }
    const parts = [...document.querySelectorAll("header, main [data-part]")];
    for (const [index, one] of parts.entries()) {
        for (const other of oneScreenful ? parts.slice(index + 1) : []) {
            const a = one.getBoundingClientRect(), b = other.getBoundingClientRect();
            if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) {
                faults.push(`${one.id || "the bar"} and ${other.id} overlap`);
            }
        }
    }
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [`${scrollWidth} px wide`, ...faults] : faults;
}"""


def tour(room, countries, name):
    """Yields each main page in each of its main states, with a word for that moment."""
    visitor = room.device()
    for path in ("/", "/games/government/rules"):
        visitor.goto(room.url + path)
        yield path, visitor
    room.expected.append("status of 404")
    visitor.goto(f"{room.url}/t/NOWHERE")
    yield "error", visitor

    desk = room.open_table(countries, real_dice=True, title=name("Class"))
    wall = room.projector()
    set_pace(desk, 3600)
    for country in desk.locator("#people summary b").all_inner_texts():
        if name(country) != country:
            person(desk, country).get_by_label("Country’s name").fill(name(country))
            person(desk, country).get_by_label("Team’s name").fill(name("Team"))
            press(person(desk, country), "Save the names")
    ana, ben, chloe = (room.join(name(who), "Avaria") for who in ("Ana", "Ben", "Chloé"))
    dev = room.join(name("Dev"), "Borland")
    visitor.goto(room.link)
    yield "join", visitor
    person(desk, "Avaria")
    person(desk, "Ana")
    sees("Dev", wall, desk)
    yield from (("lobby", page) for page in (ana, desk, wall))

    press(desk, "Start the game")
    sees("Elect", ana, part="#controls")
    sees("voted", wall)
    yield from (("election", page) for page in (ana, wall))
    answer(ana, "Ana")
    answer(ben, "Ana")
    set_pace(desk, 0)
    sees("First, an event", wall)
    yield "elected", wall

    press(desk, "Roll the event")
    for title in ("Pace and dice", "Adjust a figure", "Finish early", "The players’ address"):
        panel(desk, title)
    sees("Enter the dice", desk)
    yield "dice", desk
    enter_dice(desk, 4, 5)
    sees("Propose a policy", ben)
    invasion = panel(ben, "Invade")
    yield "proposal", ben
    press(invasion, "Borland")
    sees("1 for, 0 against", ana, wall)
    yield from (("vote", page) for page in (ana, wall))
    answer(chloe, "For")
    sees("Sign or veto?", ana)
    yield "signature", ana
    answer(ana, "Sign")
    enter_dice(desk, 3, 4)
    sees("The defence", desk)
    enter_dice(desk, 4, 4)
    press(dev.locator("#extras"), "Research")
    sees("stalemate", wall, dev)
    sees("Your mark", dev)
    yield from (("war", page) for page in (dev, wall))

    press(desk, "End the game")
    sees("No winner", dev, desk, wall)
    yield from (("end", page) for page in (dev, desk, wall))
    button(person(desk, "Dev"), "New link").click()
    expect(button(desk, "Copy link")).to_be_visible()
    yield "link", desk
    for address in (
        f"{room.link}/rewind",
        f"{room.link}/story",
        f"{room.url}/games/government/new",
        room.url,
    ):
        desk.goto(address)
        yield address, desk
    button(game_card(desk, "Ballot"), "Try it now").click()
    sees("Vote", desk, part="#controls")
    yield "ballot", desk


def cut_off(moment, page):
    """At a projector's two usual sizes, or else at a phone's."""
    page.evaluate("document.fonts.ready")
    is_projector, before = page.url.endswith("/projector"), page.viewport_size
    for width, height in PROJECTORS if is_projector else [PHONE]:
        page.set_viewport_size({"width": width, "height": height})
        if faults := page.evaluate(CUT_OFF, is_projector):
            yield f"{moment}, {page.url} at {width} px: {faults[:6]}"
    page.set_viewport_size(before)


def barriers(moment, page):
    for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page, options={"resultTypes": ["violations"], **options})
        for violation in found.response["violations"]:
            nodes = [node["html"][:120] for node in violation["nodes"][:3]]
            yield f"{moment}, {page.url} in {scheme}: {violation['id']}: {nodes}"


def test_the_main_pages_fit_and_axe_finds_nothing_in_light_or_dark(room):
    stops = tour(room, countries=6, name=str)
    faults = [fault for stop in stops for check in (cut_off, barriers) for fault in check(*stop)]
    assert not faults, "\n".join(faults)


def test_twelve_countries_with_the_longest_names_fit_a_phone_and_a_projector(room):
    stops = tour(room, countries=12, name=lambda short: f"{short}-".ljust(40, "m"))
    faults = [fault for stop in stops for fault in cut_off(*stop)]
    assert not faults, "\n".join(faults)
