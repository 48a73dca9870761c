"""The manual's own configuration, behind a real nginx."""

import pytest

from tests.browser.room import HOST, PHONE, Room, press, sees, set_pace
from tests.hosting import hosted
from tests.length import LONG

ADDRESSES = """() => [...document.querySelectorAll("[href], [src], [action]")]
    .flatMap((each) => ["href", "src", "action"].map((name) => each.getAttribute(name)))
    .filter((address) => address !== null).map((address) => new URL(address, document.baseURI).href)"""


class SelfSignedRoom(Room):
    def device(self, size=PHONE, **options):
        return super().device(size, ignore_https_errors=True, **options)


@pytest.mark.parametrize("refuses_upgrades", [False, True] if LONG else [False])
def test_a_whole_game_is_played_by_https_under_a_sub_path(refuses_upgrades, browser, tmp_path):
    with hosted(tmp_path, HOST, refuses_upgrades) as server, SelfSignedRoom(browser, server) as room:
        room.url = server.public_url
        room.expected += ["WebSocket.* 403"] * refuses_upgrades
        desk, pushes = room.open_table(rounds=1), []
        ana, dev = room.join("Ana", "Avaria"), room.device()
        dev.on("websocket", lambda socket: socket.on("framereceived", lambda push: pushes.append(push)))
        dev.goto(desk.get_by_role("link", name="Join this table").get_attribute("href"))
        room.join("Dev", "Borland", dev)
        press(desk, "Start the game")
        set_pace(desk, 0, automatic=True)
        room.play_to_the_end(ana, dev)

        sees("Final ranking", desk, ana, dev)
        assert bool(pushes) != refuses_upgrades
        desk.get_by_role("link", name="The debrief as a page").click()
        sees("Avaria", desk)
        for page in (desk, ana):
            assert all(address.startswith(f"{room.url}/") for address in page.evaluate(ADDRESSES))
            for cookie in page.context.cookies():
                assert cookie["path"].startswith("/games/")
                assert cookie["secure"]
    assert not server.logged
    logs = "".join(file.read_text() for file in tmp_path.glob("*.log"))
    assert "GET /games/host 303" in logs
    assert server.host_key not in logs
