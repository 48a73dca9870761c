"""A classroom of browsers, and what people do with them."""

import re
import time
from contextlib import suppress

from playwright.sync_api import TimeoutError as NotInTime
from playwright.sync_api import expect

from tests.server import Server
from tests.server_side.clients import Browser

# Browsers trust localhost, which would hide all that fails on a classroom's plain HTTP.
HOST = "classroom.test"
PATIENCE_MS = 30_000
PHONE, LAPTOP, WALL = (360, 720), (1366, 768), (1280, 720)

REFUSED = r"status of 409"
UNREACHABLE = r"net::ERR_|WebSocket"
POST = """async (fields) => {
  const headers = { "X-CSRFToken": document.body.dataset.csrf };
  const response = await fetch(location.href, { method: "POST", body: new URLSearchParams(fields), headers });
  if (!response.ok) throw new Error(await response.text());
}"""


def classroom_server(folder, **how):
    server = Server(folder, **how)
    server.command += ["--public-url", f"http://{HOST}:{server.port}"]
    return server


class Room:
    """Each device has its own cookies. Whatever any of them complains of is kept."""

    def __init__(self, browser, server):
        self.browser, self.server, self.url = browser, server, f"http://{HOST}:{server.port}"
        self.contexts, self.complaints, self.expected = [], [], []

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        faults = [text for text in self.complaints if not any(re.search(ok, text) for ok in self.expected)]
        for context in self.contexts:
            context.close()
        assert not faults, faults

    def device(self, size=PHONE, **options):
        viewport = {"width": size[0], "height": size[1]}
        options = {"has_touch": size == PHONE, "reduced_motion": "reduce"} | options
        context = self.browser.new_context(viewport=viewport, **options)
        context.set_default_timeout(PATIENCE_MS)
        # Chromium reports a breach of the content policy as a console error too.
        context.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))
        context.on("weberror", lambda thrown: self.complaints.append(f"Thrown: {thrown.error}"))
        self.contexts.append(context)
        return context.new_page()

    def host(self, **options):
        page = self.device(LAPTOP, **options)
        page.goto(f"{self.url}/host?key={self.server.host_key}")
        return page

    def open_table(self, countries=2, rounds=9, real_dice=False, title="", by_post=None, **options):
        """The moderator rolls, and the levels are out of reach, so no roll changes who is asked what."""
        self.desk = desk = self.host(**options)
        game_card(desk, "Government").get_by_role("link", name="New table").click()
        desk.get_by_label("Countries").fill(str(countries))
        desk.get_by_label("By post").set_checked(bool(by_post))
        for label, value in (by_post or {}).items():
            desk.get_by_label(label).fill(value)
        desk.get_by_text("More options").click()
        desk.get_by_label("Roll and move play on automatically").uncheck()
        desk.get_by_label("Put a clock on each wait").uncheck()
        desk.get_by_label("We roll real dice").set_checked(real_dice)
        form = {"Name of the table": title, "Rounds": rounds, "Utopia level": 99, "Failure level": -99}
        for label, value in form.items():
            desk.get_by_label(label).fill(str(value))
        button(desk, "Open the table").click()
        desk.wait_for_url("**/moderator")
        self.link = desk.url.removesuffix("/moderator")
        self.code = self.link.rpartition("/")[2]
        return desk

    def projector(self, screen="projector", **options):
        page = self.device(WALL, **options)
        page.goto(f"{self.link}/{screen}")
        return page

    def join(self, name, country=None, phone=None):
        phone = phone or self.device()
        phone.goto(self.link)
        return sit_down(phone, name, country)

    def gather(self, real_dice=False):
        """Ana, Ben and Chloé are the republic Avaria, and Dev rules Borland.

        It sends the forms of `open_table` and `join` without drawing their pages, which is quicker.
        """
        settings = {"automatic": False, "clocks": False, "real_dice": real_dice}
        fields = {f"settings.{name}": value for name, value in settings.items()}
        fields |= {"options.rounds": 9, "options.utopia_level": 99, "options.failure_level": -99}
        with Browser(self.server) as host:
            path = host.become_host().form("/games/government/new")(seats=2, **fields).url.path
            self.desk = self._take_over(host, LAPTOP, path)
        self.link = self.desk.url.removesuffix("/moderator")
        self.code, phones = self.link.rpartition("/")[2], []
        for name, seat in [("Ana", "s1"), ("Ben", "s1"), ("Chloé", "s1"), ("Dev", "s2")]:
            with Browser(self.server) as player:
                phones.append(
                    self._take_over(player, PHONE, player.join(f"/t/{self.code}", name, seat=seat).url.path)
                )
        return phones

    def _take_over(self, client, size, path):
        page = self.device(size)
        page.context.add_cookies(
            [
                {"name": each.name, "value": each.value, "domain": HOST, "path": each.path}
                for each in client.cookies.jar
            ]
        )
        page.goto(self.url + path)
        return page

    def begin(self, real_dice=False):
        """As `gather`, and Ana is president. Avaria's first event is still to be rolled."""
        phones = self.gather(real_dice)
        press(self.desk, "Start the game")
        for phone in phones[:2]:
            answer(phone, "Ana")
        expect(button(self.desk, "Roll the event")).to_be_visible()
        return phones

    def story(self):
        """The whole public story, as the lines of its page."""
        page = self.desk.context.new_page()
        page.goto(f"{self.link}/story")
        lines = page.get_by_role("listitem").all_inner_texts()
        page.close()
        return lines

    def play_to_the_end(self, *phones):
        """Gives the first answer to whatever anyone is asked. A bot or a teammate may get there first."""
        self.expected.append(REFUSED)
        deadline = time.monotonic() + 180
        while phones[0].locator("#round").inner_text() != "Finished":
            assert time.monotonic() < deadline, phones[0].locator("main").inner_text()
            for phone in phones:
                if controls(phone).get_by_role("button").count():
                    with suppress(NotInTime):
                        controls(phone).get_by_role("button").first.click(timeout=5_000)
                        settle(phone)
            phones[0].wait_for_timeout(50)


def game_card(front_page, title):
    return front_page.get_by_role("article").filter(has=front_page.get_by_role("heading", name=title))


def button(within, name):
    return within.get_by_role("button", name=re.compile(rf"^{re.escape(name)}\b"))


def settle(page):
    """Waits until the page has had the server's answer, and takes taps again."""
    page.evaluate("""async () => {
        const changed = (done) => new MutationObserver(done).observe(document.body, { attributes: true });
        while (document.body.classList.contains("busy")) await new Promise(changed);
    }""")


def press(within, name):
    tap(button(within, name))


def tap(target):
    """Returns once the server has answered."""
    settle(target.page)
    with target.page.expect_response(lambda response: response.request.method == "POST"):
        target.click()


def act(page, do, **fields):
    """Sends what a form would, without the tapping."""
    page.evaluate(POST, {"do": do, **fields})


def controls(phone):
    return phone.locator("#controls")


def answer(phone, name):
    press(controls(phone), name)


def question(phone):
    return controls(phone).get_by_role("heading", level=2)


def sees(text, *pages, part="main"):
    for page in pages:
        expect(page.locator(part)).to_contain_text(text, use_inner_text=True)


def sit_down(phone, name, country=None):
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name=country or "Join any team").click()
    sees(name, phone, part="#me")
    return phone


def panel(within, title):
    """Opens the panel that has this in its title."""
    details = within.locator("summary", has_text=title).locator("..")
    settle(details.page)
    if details.get_attribute("open") is None:
        details.locator("summary").first.click()
    return details


def person(desk, name):
    """The moderator's panel for a member or a country."""
    return panel(desk.locator("#people"), name)


def share_one_device(desk, country):
    seat = person(desk, country)
    seat.get_by_label("The team shares one device").check()
    seat.get_by_role("button", name="Save", exact=True).click()
    expect(seat).to_contain_text("on one device")


def count_hands(phone, ayes, noes):
    settle(phone)
    controls(phone).get_by_role("spinbutton").first.fill(str(ayes))
    controls(phone).get_by_role("spinbutton").last.fill(str(noes))
    answer(phone, "Enter the count")


def set_pace(desk, seconds, automatic=False):
    settings = panel(desk, "Clocks, talk and dice")
    settings.get_by_label("Roll and move play on automatically").set_checked(automatic)
    settings.get_by_label("Seconds to read each headline").fill(str(seconds))
    press(settings, "Save the settings")


def enter_dice(desk, *faces):
    settle(desk)
    for number, face in enumerate(faces[:-1], 1):
        desk.get_by_role("group", name=f"Die {number}").get_by_role("radio", name=str(face)).check()
    press(desk.get_by_role("group", name=f"Die {len(faces)}"), str(faces[-1]))
