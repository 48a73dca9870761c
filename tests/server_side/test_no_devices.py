"""A moderator who runs a table alone, from the forms on her desk."""

import html
import re
from random import Random

import pytest

from tests.server_side.headers import KINGDOM

STEPS = {"start", "advance", "tally", "roll_event", "roll_war"}


@pytest.mark.parametrize(
    ("game", "options", "answers"),
    [
        (KINGDOM, {}, {"ballot", "roll"}),
        ("government", {"options.rounds": 2}, {"propose", "count_hands", "sign"}),
    ],
    ids=[KINGDOM, "government"],
)
def test_a_whole_game_is_played_from_the_desk_with_no_bot_and_no_skip(host, game, options, answers):
    settings = {"settings.no_devices": "true", "settings.automatic": "false"}
    desk, rng, entered = host.form(f"/games/{game}/new")(**settings, **options), Random(1), set()
    for _tap in range(200):
        if "The game is over" in desk.text and "open_debrief" in desk.text:
            break
        forms = host.forms(desk)
        for_seats = [form for form in forms if "as" in form.hidden]
        form = for_seats[0] if for_seats else next(form for form in forms if form.hidden.get("do") in STEPS)
        typed = {name: rng.choice(values) for name, values in form.choices.items()}
        if form.hidden["do"] == "count_hands":
            typed = {"ayes": 5, "noes": 1}
        desk = form(**typed).raise_for_status()
        entered |= {form.hidden["do"]} if for_seats else set()
    assert "open_debrief" in desk.text
    assert entered >= answers
    assert "Bot 1" not in desk.text


def test_a_clock_never_counts_a_vote_that_she_is_still_entering(host):
    desk = host.form(f"/games/{KINGDOM}/new")(**{"settings.no_devices": "true", "settings.timeout": "skip"})
    settings = [form.values for form in host.forms(desk) if "timeout" in form.values]
    assert [each["timeout"] for each in settings] == ["ask"]


def test_revolution_is_played_from_the_desk_and_its_board(host):
    settings = {"settings.no_devices": "true", "settings.automatic": "false", "options.rounds": 1}
    desk = host.form(host.form("/games/revolution/new")(seats=5, **settings), do="start")().url

    def follow(page, pattern):
        return host.get("/" + html.unescape(re.search(rf'href="([^"]*{pattern})"', page.text)[1]))

    for tile in ("palace", "fort", "wheatfield", "orchard", "pit"):
        sheet = follow(follow(host.get(desk), f"tile={tile}"), r"&amp;as=\w+")
        host.form(sheet, do="place")().raise_for_status()
    for do in [*["ready"] * 2, "advance", *["pass"] * 5, *[*["ready"] * 5, "advance"] * 2]:
        page = host.form(desk, do=do)().raise_for_status()
    assert "open_debrief" in page.text
    assert "Bot 1" not in page.text
