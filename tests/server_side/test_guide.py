"""A newcomer is told what to do on their first turn, and then no more."""

import pytest

from tests.server_side.clients import hear, link_in, words
from tests.server_side.headers import KINGDOM, autocracy, government, team

TITLE = "Your first turn"


def play_round(table):
    started = table.measure("table.round")
    while table.measure("table.round") == started:
        table.do("moderator", "skip")


@pytest.mark.parametrize("game", ["government", KINGDOM, "revolution", "peaceman", "nationgame", "ballot"])
def test_every_game_has_a_guide_that_is_dismissed_for_good_without_scripts(host, game):
    screen = host.submit(f"/games/{game}/try")
    assert TITLE in words(screen.text)
    dismiss = next(form for form in host.forms(screen) if form.target.endswith("/guide"))
    assert TITLE not in dismiss().raise_for_status().text
    assert TITLE not in host.get(link_in(host.get(f"{screen.url}/me"))).raise_for_status().text


def test_it_fits_the_role_is_pushed_once_and_ends_with_a_players_first_whole_round(api, browser):
    table = api.table(government(autocracy("ann"), team("south", "democracy", "bo", "cy")), start=False)
    early = browser().sit(table, "ann")
    with early.socket(table.page) as socket:
        assert "your ruler" in hear(socket)["guide"]
        table.do("moderator", "start")
        assert "guide" not in hear(socket)
    late = browser().sit(table, "bo")
    assert "the team votes" in late.get(table.page).text
    for guided in ([True, True], [False, True], [False, False]):
        assert [TITLE in phone.get(table.page).text for phone in (early, late)] == guided
        play_round(table)
