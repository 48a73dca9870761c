"""Coming back to a table, and passing a place or the moderator's powers on."""

import pytest

from tests.server_side.calendar import HOUR
from tests.server_side.clients import Api, bearer, link_in, words
from tests.server_side.headers import NEVER, ballot, kingdom


@pytest.fixture
def table(api):
    return api.table(kingdom(schedule={}, pace=NEVER))


@pytest.fixture
def moderator(browser, table):
    return browser().sit(table, "moderator")


def new_link(moderator, table, member, name):
    return link_in(moderator.submit(f"{table.page}/link", member=member, name=name))


def test_a_players_own_link_signs_in_another_device_and_leaves_the_first(browser, table):
    phone, laptop = browser().sit(table, "ann"), browser()
    laptop.get(link_in(phone.get(f"{table.page}/me")))
    assert ["ann" in words(device.parts(table.page)["me"]) for device in (phone, laptop)] == [True, True]


def test_nobody_is_shown_a_link_that_is_not_their_own(browser, table, moderator):
    for visitor, query in ((browser(), {}), (moderator, {}), (moderator, {"as": "ann"})):
        assert "?key=" not in visitor.get(f"{table.page}/me", params=query).text


def visit(table, member):
    """What they are told that they missed."""
    table.table.presence.see(member, table.now.step, 0)
    return words(table.screens()[member]["missed"])


def test_a_player_who_returns_first_sees_what_they_may_know_of_what_they_missed(venue, calendar):
    table = venue.table(kingdom(schedule={}))
    assert visit(table, "ann") == ""
    table.moderate("advance")
    table.do("military", "promise", to=["social"], round=1, issue=1, choice="A")
    table.do("military", "post", text="We stand firm.")
    table.do("military", "say", text="Hello", to=["government"])
    calendar.run(table, HOUR)
    missed = visit(table, "ann")
    assert [text in missed for text in ("meet to bargain", "We stand firm.", "1 new message")] == [True] * 3
    assert [text in missed for text in ("The game begins", "Military promise")] == [False, False]
    assert visit(table, "ann") == missed
    table.do("ann", "ready")
    assert visit(table, "ann") == ""


def test_what_they_missed_outlasts_a_restart_and_has_no_end(own_server, browser):
    with Api(own_server) as api:
        table = api.table(ballot(schedule={}))
        table.do("moderator", "post", text="Old news")
        phone = browser(own_server).sit(table, "s0")
        for number in range(45):
            table.do("s1", "post", text=f"News {number}.")
        own_server.process.terminate()
        own_server.process.wait()
        own_server.start()
        assert "Read it from the beginning" in phone.parts(table.page)["missed"]
        story = phone.get(f"{table.page}/story?missed=true").text
        assert [text in story for text in ("Old news", "News 0.", "News 44.")] == [False, True, True]


def test_a_newcomer_takes_the_place_with_its_history_and_the_old_link_ends(api, browser, table, moderator):
    table.do("moderator", "advance")
    table.do("social", "promise", to=["military"], round=1, issue=1, choice="A")
    table.do("social", "say", text="Between us", to=["military"])
    history = [entry["text"] for entry in table.events("military")]
    table.tokens["Zoë"] = new_link(moderator, table, "military", "Zoë").partition("key=")[2]
    assert [entry["text"] for entry in table.events("Zoë")][: len(history)] == history
    assert api.get(f"{table.path}/view", headers=bearer(table.tokens["military"])).status_code == 403
    about = table.get("Zoë", "")
    assert about["seats"]["military"] == [about["you"]]
    table.do("Zoë", "ready")


def test_a_bot_answers_for_an_absent_player_until_they_return(venue, calendar):
    table = venue.table(ballot(schedule={}))
    table.moderate("hand_to_bot", member="s0", bot="random")
    calendar.run(table, HOUR)
    assert table.now.waiting_for == ["s1"]
    table.do("s0", "hand_to_bot", member="s0")
    table.do("s1", "vote", choice=0)
    calendar.run(table, HOUR)
    assert (table.game.round, table.now.waiting_for) == (2, ["s0", "s1"])


def test_by_post_a_stranger_joins_a_team_only_with_the_moderators_leave(venue):
    table = venue.table(kingdom(schedule={}))
    assert table.join("Zoë", "military") is None
    table.moderate("admit", knocks=list(table.room.knocks))
    assert len(table.seats["military"]) == 2


def test_a_deputy_moderates_until_dismissed(browser, table, moderator):
    deputy, desk = browser(), f"{table.page}/moderator"
    assert deputy.get(new_link(moderator, table, "moderator", "Dee")).url.path == desk
    deputy.form(desk, do="advance")().raise_for_status()
    assert table.measure("table.phase") == "negotiation"
    moderator.form(desk, do="dismiss_deputy", name="Dee")().raise_for_status()
    assert (deputy.get(desk).status_code, moderator.get(desk).status_code) == (403, 200)


def test_a_deputy_cannot_pass_on_or_take_the_moderators_powers(browser, table, moderator):
    deputy = browser()
    deputy.get(new_link(moderator, table, "moderator", "Dee"))
    for more in ({}, {"name": "Eve"}):
        assert deputy.submit(f"{table.page}/link", member="moderator", **more).status_code == 403


def test_a_new_link_ends_only_the_old_one_of_the_same_person(browser, table, moderator):
    links = [new_link(moderator, table, "moderator", name) for name in ("Dee", "Dee", "Eve")]
    moderator.submit(f"{table.page}/link", member="moderator").raise_for_status()
    assert [browser().get(link).status_code for link in links] == [403, 200, 200]
