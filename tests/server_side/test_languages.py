"""Each person reads in their own language, and a table writes in its own."""

import pytest

from tests.server_side.clients import words
from tests.server_side.headers import KINGDOM, ballot


def in_spanish(client):
    client.headers["Accept-Language"] = "ca, es-419;q=0.9, en;q=0.8"
    return client


def test_two_people_at_one_table_each_read_their_own_language(api, browser):
    table = api.table(ballot())
    ann, ben = browser().sit(table, "s0"), in_spanish(browser()).sit(table, "s1")
    english, spanish = ann.get(table.page).text, ben.get(table.page).text
    assert "The game begins." in english
    assert "Empieza la partida." in spanish
    assert '<html lang="es">' in spanish
    assert "Traducido por un modelo de IA" in spanish
    assert "translator-credits" not in english


def test_the_switch_beats_the_browser_for_pages_and_sockets(api, browser, server):
    table = api.table(ballot())
    ann = browser().sit(table, "s0")
    assert 'href="language/es"' in ann.get(table.page).text
    back = ann.get("/language/es", headers={"Referer": f"{server.url}{table.page}?a=1"})
    assert back.url == f"{server.url}{table.page}?a=1"
    assert "Empieza la partida." in words(ann.parts(table.page)["story"])
    assert "Join a game" in in_spanish(ann).get("/language/en").text
    assert ann.get("/language/xx").status_code == 422


@pytest.mark.parametrize("origin", ["", "nonsense", "http://127.0.0.1//a", "http://127.0.0.1/\\\t/a"])
def test_the_switch_stays_on_this_site(browser, origin):
    reply = browser().get("/language/es", headers={"Referer": origin}, follow_redirects=False)
    assert reply.headers["location"] in ("/", "/a")


def test_a_table_writes_in_its_openers_language_whoever_acts(host, browser):
    opened = in_spanish(host).submit("/games/government/new", seats=2)
    desk, page = opened.url.path, opened.url.path.removesuffix("/moderator")
    host.get("/language/en")
    host.submit(desk, do="start")
    assert "A name needs 1 to" in host.submit(desk, do="name_seat", seat="s1", name=" ").text
    dispatch = words(host.get(f"{page}/dispatch").text)
    assert "Edit the text" in dispatch
    assert "Empieza la partida." in dispatch

    assert host.submit(desk, do="configure_table", language="xx").status_code == 422
    host.submit(desk, do="configure_table", language="en")
    host.get("/language/es")
    assert "The game begins." in words(host.get(f"{page}/dispatch").text)


def test_names_that_nobody_typed_are_read_in_each_readers_language_and_typed_ones_stay(host):
    opened = in_spanish(host).submit(f"/games/{KINGDOM}/new", seats=4, **{"settings.fill_with_bots": "false"})
    desk = opened.url.path
    host.submit(desk, do="name_seat", seat="social", name="Rules").raise_for_status()
    host.submit(desk, do="name_seat", seat="military", name="Ejército", team="A").raise_for_status()
    host.submit(desk, do="start")
    spanish, english = (
        words(host.get(desk).text),
        words(host.get("/language/en", headers={"Referer": str(opened.url)}).text),
    )
    for own, translated in [
        ("Forbidden Kingdom", "Reino Prohibido"),
        ("Military", "Ejército"),
        ("Empty place", "Plaza libre"),
    ]:
        assert (own in english, translated in english) == (True, False)
        assert (own in spanish, translated in spanish) == (False, True)
    assert "Rules" in spanish
