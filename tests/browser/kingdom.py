"""What people do at a table of Forbidden Kingdom, and in a class."""

import re

from playwright.sync_api import expect

from tests.browser.room import button, controls, enter_dice, panel, press, sees, settle

FACTIONS = ["Government", "Military", "Social Groups", "Entrepreneurs"]
STUDENTS = [
    *("Zoë Müller", "José Núñez", "Ann O’Neil", "Li Wei", "Søren van der Berg", "Amara Okafor", "Ben Carter"),
    *("Chloé Dubois", "Dev Patel", "Ella Rossi", "Farid Haddad", "Grace Kim", "Hugo Silva", "Inês Costa"),
    *("Jack Brown", "Kai Tanaka", "Lena Novak", "Mo Ali", "Nia Jones", "Omar Said", "Pia Berg", "Quinn Lee"),
    *("Rosa Díaz", "Sam Lee", "Tom Hale", "Uma Rao", "Vic Chen", "Wen Zhou", "Yara Nasser", "Zak Idris"),
]
REAL_DICE, NO_DEVICES, HELD_NAMES = "We roll real dice", "No devices", "Hold typed names"


def _open(room, page, ticks, screen):
    """Nothing moves by itself: there are no bots, and the moderator moves play on."""
    page.get_by_text("More options").click()
    for label in ("Roll and move play on automatically", "Bots sit in"):
        page.get_by_label(label).uncheck()
    page.get_by_label("When time is up").select_option(label="Ask me")
    for label in ticks:
        page.get_by_label(label).check()
    button(page, "Open the").first.click()
    page.wait_for_url(f"**/t/*/{screen}")
    room.desk, room.link = page, page.url.removesuffix(f"/{screen}")
    return page


def open_kingdom(room, *ticks, scenario="China, 2008", desk=None):
    desk = desk or room.host()
    desk.goto(f"{room.url}/games/forbidden-kingdom/new")
    desk.get_by_label("Scenario").select_option(label=scenario)
    return _open(room, desk, ticks, "moderator")


def upload_list(room, names, game="forbidden-kingdom"):
    page = room.host()
    page.goto(f"{room.url}/games/{game}/class")
    rows = [f"{name};student{number}@school.example" for number, name in enumerate(names)]
    file = "\r\n".join(["Name;Email", *rows]).encode("cp1252")
    page.get_by_label("Choose your class list").set_input_files(
        {"name": "class.csv", "mimeType": "text/csv", "buffer": file}
    )
    expect(page.get_by_role("heading", name=f"{len(names)} students")).to_be_visible()
    return page


def open_class(room, preview, tables, *ticks):
    preview.get_by_label("Tables").fill(str(tables))
    return _open(room, preview, ticks, "class")


def claim(room, name):
    phone = room.device()
    phone.goto(room.link)
    button(phone, name).click()
    sees(name, phone, part="#me")
    return phone


def wall_of(room, **options):
    return room.projector("wall", **options)


def card(page, number):
    """One table, on the teacher's page or on the wall."""
    return page.locator(".cards > div").nth(number - 1)


def move_on(page, *captions):
    for caption in captions:
        press(page.locator("#desk, #helm"), caption)


def open_the_vote(page):
    move_on(page, "Open the negotiations", "Open the vote")


def mark(ballot, choices):
    for issue, choice in enumerate(choices):
        ballot.locator(f"[name='choices.{issue}'][value={choice}]").check()


def cast(ballot, choices):
    expect(button(ballot, "Cast the ballot")).to_be_visible()
    settle(ballot.page)
    mark(ballot, choices)
    press(ballot, "Cast the ballot")


def stand_in(desk, faction):
    """With no devices, a faction's controls on the desk."""
    return desk.locator(".stand-in").filter(has=desk.get_by_role("heading", name=faction))


def enter_ballots(desk, *ballots):
    """One for each faction that has a vote."""
    expect(desk.locator(".stand-in")).to_have_count(len(ballots))
    for waiting, choices in zip(range(len(ballots), 0, -1), ballots, strict=True):
        cast(desk.locator(".stand-in").first, choices)
        expect(desk.locator(".stand-in")).to_have_count(waiting - 1)


def enter_rolls(desk, *faces):
    """With real dice, and from the first faction that has yet to roll."""
    move_on(desk, "Roll the remaining dice")
    for face in faces:
        enter_dice(desk, face)


def adjust(desk, track, level):
    form = panel(desk, "Adjust a figure")
    form.get_by_label("Figure").select_option(f"table.{track.lower()}")
    form.get_by_label("New value").fill(str(level))
    press(form, "Adjust")


def chat(page):
    return panel(page, re.compile("^Talk"))


def say(page, words, to):
    talk = chat(page)
    talk.get_by_label(to, exact=True).check()
    talk.get_by_label("Message", exact=True).fill(words)
    press(talk, "Send")


def promise(phone, choice):
    """On the first issue, to every other faction."""
    press(panel(phone.locator(".issue").first, "Make a promise"), f"We will vote {choice}")


def vote(phone, choices):
    cast(controls(phone), choices)
