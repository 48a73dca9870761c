"""What people do at a table of Revolution."""

from playwright.sync_api import expect

from tests.browser.room import act, button, enter_dice, game_card, press, sees, settle

FAMILIES = {
    "Ann": ("revolutionary", "Palace"),
    "Bo": ("revolutionary", "Fort"),
    "Cy": ("revolutionary", "Senate"),
    "Di": ("farmer", "Wheatfield"),
    "Ed": ("farmer", "Orchard"),
    "Flo": ("citizen", "Colliery"),
    "Gus": ("citizen", "Tavern"),
}
HOMES = [home for _role, home in FAMILIES.values()]


class Scripted:
    """A table that is played through the API, for browsers to watch. Its first three seats rule."""

    def __init__(self, room, seats, name=str):
        self.room, self.seats, room.desk = room, seats, room.host()
        roles = {seat: "revolutionary" if seat in seats[:3] else "farmer" for seat in seats}
        places = [{"id": seat, "name": name(seat), "role": role} for seat, role in roles.items()]
        opened = self._post("", room.server.host_key, {"game": "revolution", "seats": places, "seed": 1})
        self.id, self.tokens = opened["id"], opened["tokens"]
        room.link = f"{room.url}/t/{opened['code']}"
        room.desk.goto(f"{room.link}/moderator")

    def _post(self, path, token, body):
        url, headers = f"{self.room.server.url}/api/tables{path}", {"Authorization": f"Bearer {token}"}
        response = self.room.desk.request.post(url, data=body, headers=headers)
        assert response.ok, response.text()
        return response.json()

    def act(self, seat, do, **fields):
        self._post(f"/{self.id}/actions", self.tokens[seat], {"do": do, **fields})

    def view(self):
        url, token = f"{self.room.server.url}/api/tables/{self.id}/view", self.tokens["moderator"]
        return self.room.desk.request.get(url, headers={"Authorization": f"Bearer {token}"}).json()

    def settle(self, homes):
        self.act("moderator", "start")
        for seat, home in zip(self.seats, homes, strict=False):
            self.act(seat, "place", tile=home.lower())

    def phone(self, seat, **options):
        phone = self.room.device(**options)
        phone.goto(f"{self.room.link}/link?key={self.tokens[seat]}")
        return phone


def open_revolution(room, rounds=4):
    room.desk = desk = room.host()
    game_card(desk, "Revolution").get_by_role("link", name="New table").click()
    desk.locator("[name=seats]").fill(str(len(FAMILIES)))
    desk.get_by_label("Rounds").fill(str(rounds))
    desk.get_by_text("More options").click()
    desk.get_by_label("We roll real dice").check()
    button(desk, "Open the table").click()
    desk.wait_for_url("**/moderator")
    room.link = desk.url.removesuffix("/moderator")
    return desk


def seat_families(room):
    """Each joins on a phone, and the moderator gives them their role."""
    phones = []
    for name, (role, _home) in FAMILIES.items():
        phone = room.device()
        phone.goto(room.link)
        phone.get_by_label("Your name").fill(name)
        button(phone, "Join any").click()
        phones.append(phone)
        act(room.desk, "edit_seat", seat=f"s{len(phones)}", **{"fields.role": role})
    return phones


def settle_families(phones):
    for phone, home in zip(phones, HOMES, strict=True):
        sees("Choose your land", phone)
        send(tile(phone, home), "Settle here")


def sheet_from(link):
    settle(link.page)
    link.click()
    sheet = link.page.get_by_role("dialog")
    expect(sheet).to_be_visible()
    return sheet


def sheet(within, name):
    return sheet_from(within.get_by_role("link", name=name, exact=True).first)


def hexagon(page, name):
    return page.locator("#board").get_by_role("link", name=f"{name},")


def tile(page, name):
    return sheet_from(hexagon(page, name))


def choose(sheet, blank, words):
    with sheet.page.expect_response("**/*sheet=*"):
        sheet.get_by_label(blank, exact=True).first.select_option(label=words)


def send(sheet, name):
    """Returns once the table has accepted it."""
    press(sheet, name)
    expect(sheet).to_be_hidden()


def close(sheet):
    button(sheet, "Close").click()
    expect(sheet).to_be_hidden()


def roll(desk, **faces):
    for name, face in faces.items():
        sees(f"{name} ·", desk, part="#desk")
        enter_dice(desk, face)


def holds(phone, *goods):
    expect(phone.get_by_role("list", name="Your hand").get_by_role("listitem")).to_have_text(list(goods))
