"""Directing a class from one page."""

import pytest

from tests.server_side.clients import closing_code, hear, until, words
from tests.server_side.headers import KINGDOM, MARKUP, kingdom


@pytest.fixture
def lesson(open_class):
    return open_class("Ann Lee\nBo Ray\nCy Oak", tables=3)


def test_one_page_shows_every_table_with_its_phase_its_clock_and_who_is_stuck(open_class, host, browser):
    names = [f"Ann {letter}" for letter in "ABCDEFGH"]
    lesson, phones = open_class("\n".join(["Name", *names]), tables=2), [browser() for _name in names]
    for phone, name in zip(phones[:-1], names, strict=False):
        phone.join(lesson.door, name)
    assert "7 of 8 have joined" in host.get(lesson.page).text
    lesson.press("start")
    lesson.tables[1].do("moderator", "advance")
    seat = lesson.tables[1].get("moderator", "")["names"]["seats"]["entrepreneurs"]
    first, second = map(lesson.card, (0, 1))
    assert ("Strategy" in first, "data-ends" in first, "Stuck" in first) == (True, True, False)
    assert "Negotiation" in second
    assert f"Stuck: nobody is here to answer for {seat} " in words(second)
    assert "Not yet here: Ann H" in words(second)
    with host.socket(lesson.page) as socket:
        assert "1 table needs you: Table 2" in words(hear(socket)["helm"])
        phones[-1].join(lesson.door, names[-1])
        while "Nothing needs you" not in hear(socket).get("helm", ""):
            pass
    phones[1].form(lesson.door, do="say")(text="Help", **{"to[]": "moderator"})
    assert "Ann B has written to you" in lesson.card(1)
    lesson.tables[1].do("moderator", "say", text="Coming", to=["@m1"])
    assert "has written" not in lesson.card(1)
    assert "Table 1 Round 1" in (wall := words(browser().get(f"{lesson.door}/wall").text))
    assert "Table 2 Round 1" in wall


def test_all_tables_start_pause_get_more_time_and_hear_the_teacher_at_once(lesson, host, browser):
    lesson.press("start")
    host.form(lesson.page, do="pause_table", paused="true")()
    views = [table.view() for table in lesson.tables]
    assert [view["paused"] for view in views] == [True] * 3
    lesson.press("extend_clock")
    assert [table.view()["clock"]["left"] for table in lesson.tables] == [
        view["clock"]["left"] + 60 for view in views
    ]
    host.form(lesson.page, do="pause_table", paused="false")()
    assert all(table.view()["clock"]["ends"] for table in lesson.tables)
    lesson.press("announce", text="Five minutes")
    assert [table.view()["notice"] for table in lesson.tables] == ["Five minutes"] * 3
    assert "Five minutes" in browser().get(f"{lesson.door}/wall").text
    lesson.press("end")
    lesson.press("open_debrief")
    assert [len(table.told("debrief_opened")) for table in lesson.tables] == [1] * 3


def test_a_silent_student_holds_up_no_table_of_government(open_class, host, browser):
    quick = {"settings.automatic": "true", "settings.pace": 0, "settings.seconds": 1}
    lesson = open_class(game="government", students=2, tables=1, seats=2, **quick)
    for name in ("Ann", "Bo"):
        browser().join(lesson.door, name)
    lesson.press("start")
    until(lambda: lesson.tables[0].told("time_ran_out"))
    assert "at every table" not in host.parts(lesson.page)["helm"]
    assert 'name="seconds"' in host.parts(lesson.page)["arrange"]
    lesson.press("end")


def test_an_advance_leaves_alone_a_table_that_has_moved_on_since_the_page_was_drawn(lesson, host):
    lesson.press("start")
    advance = host.form(lesson.page, do="advance")
    lesson.tables[1].do("moderator", "advance")
    assert [advance().status_code for _tap in range(2)] == [200, 200]
    assert "That question has closed" in advance(_step="").text
    assert lesson.measures("table.phase") == ["negotiation"] * 3


def test_a_form_for_some_tables_reaches_only_those_and_a_bad_one_none(lesson):
    lesson.direct("start", **{"at[]": [lesson.tables[2].code]})
    lesson.direct("start", 409, **{"at[]": ["NONE"]})
    for do, fields in [("start", {"at": "x"}), ("fly", {}), ("move", {}), ("announce", {"text": "x" * 1001})]:
        lesson.direct(do, 422, **fields)
    assert lesson.measures("table.round") == [0, 0, 1]


@pytest.mark.parametrize("number", [0, 1], ids=["at the door's table", "at another"])
def test_a_tables_moderator_and_its_members_reach_nothing_of_the_teachers(lesson, browser, number):
    own, other = lesson.tables[number], lesson.tables[1 - number]
    moderator, member, shelf = browser().sit(own, "moderator"), browser(), f"/games/{KINGDOM}/documents"
    member.join(lesson.door, ["Ann Lee", "Bo Ray"][number])
    before = [table.everything() for table in lesson.tables]
    screens = [f"{own.page}/class", *(other.page + path for path in ("/class", "/moderator", "?as=m1"))]
    pages = [f"{own.page}/print", f"{other.page}/print", f"{other.page}/rewind", f"/games/{KINGDOM}/class"]
    pages += [shelf, f"{shelf}/classic", f"{shelf}/classic/file"]
    forms = [f"{own.page}/delete", f"{other.page}/link", shelf, f"{shelf}/{'a' * 12}", f"{shelf}/x/delete"]
    for visitor, more in [(moderator, []), (member, [f"{own.page}/moderator", f"{own.page}?as=m1"])]:
        assert {visitor.get(path).status_code for path in screens + more + pages} == {403}
        assert {visitor.submit(path, do="start").status_code for path in screens + more + forms} == {403}
        for path in screens + more:
            with visitor.socket(path) as socket:
                assert closing_code(socket) == 4401
    assert member.submit(own.page, do="start", **{"as": "m1"}).status_code == 409
    assert [table.everything() for table in lesson.tables] == before
    assert [moderator.get(own.page + path).status_code for path in ("/moderator", "")] == [200, 200]


def test_the_print_kit_of_a_table_outside_a_class_is_its_moderators(api, browser):
    table = api.table(kingdom())
    visitors = [browser().sit(table, "moderator"), browser().sit(table, "ann"), browser()]
    assert [visitor.get(f"{table.page}/print").status_code for visitor in visitors] == [200, 403, 403]


@pytest.mark.parametrize("number", [0, 2], ids=["by its code", "by another table's"])
def test_a_class_is_listed_once_and_deleted_whole(lesson, api, host, browser, number):
    spared = api.table(kingdom())
    assert [table.code in host.get("/").text for table in lesson.tables] == [True, False, False]
    with browser().socket(f"{lesson.door}/wall") as socket:
        host.submit(f"{lesson.tables[number].page}/delete")
        assert closing_code(socket) == 4401
    assert [host.get(f"{table.page}/moderator").status_code for table in lesson.tables] == [404] * 3
    assert spared.measure("table.round") == 1


@pytest.mark.parametrize("game", [KINGDOM, "government"])
def test_what_people_write_stays_text_on_every_page_of_a_class(open_class, host, browser, game):
    rows = {f"people.{row}.{column}": MARKUP for row in (1, 2, 3) for column in ("name", "team")}
    lesson = open_class("Ann Lee", game=game, tables=1, title=MARKUP, deal="team_seats", **rows)
    phone, claimant, watcher = browser(), browser(), browser()
    replies = [host.forms(f"/games/{game}/class")[-1](pasted=f"Name,Team\nAnn Lee,{MARKUP}")]
    replies += [watcher.get(lesson.door, params={"place": lesson.place(MARKUP)})]
    replies += [client.join(lesson.door, place=lesson.place(MARKUP)) for client in (phone, claimant)]
    replies += [
        phone.form(lesson.door, do="say")(text=MARKUP, **{"to[]": to}) for to in ("table", "moderator")
    ]
    lesson.tables[0].do("moderator", "say", text=MARKUP, to=["@m1"])
    paths = ["/class", "/wall", "/moderator", "/projector", "/print", "/story?talk=true", "?as=m1", ""]
    for do in ("announce", "start"):
        lesson.press(do, **{"text": MARKUP} if do == "announce" else {})
        replies += [host.get(lesson.door + path) for path in paths]
    for reply in replies:
        assert "<x-y" not in reply.text, reply.url
        assert "&lt;x-y" in reply.text, reply.url


def test_a_deputy_is_not_counted_among_those_who_have_joined(lesson, host):
    host.submit(f"{lesson.door}/link", member="moderator", name="Dee").raise_for_status()
    assert "0 of 3 have joined" in host.get(lesson.page).text


def test_a_tables_own_moderator_is_led_to_her_desk_and_not_to_the_class(lesson, browser):
    helper = browser()
    helper.get(f"{lesson.door}/link", params={"key": lesson.tables[0].tokens["moderator"]})
    assert f'href="{lesson.door[1:]}/moderator">Moderator’s desk' in helper.get(lesson.door).text
