"""Getting a place in a class, keeping it when moved, and what waits for the teacher."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest.mock import AsyncMock
from urllib.parse import quote

import pytest

from stateroom.engine.header import Header, suggested_seats
from stateroom.engine.library import find_game
from stateroom.store import StoreError
from stateroom.tables.actions.admission import JoinTable
from stateroom.tables.hosting import founding
from stateroom.tables.hosting.founding import found_class
from stateroom.tables.tokens import HOST
from tests.server_side.classes import is_seated
from tests.server_side.clients import closing_code, words
from tests.server_side.headers import FACTIONS, KINGDOM, NEVER, ballot, government, kingdom

WAITING = "Waiting for the moderator"


@pytest.fixture
def lesson(open_class):
    """Ann and one Sam are expected at the first table, Bo and the other Sam at the second."""
    return open_class("Ann Lee\nBo Ray\nSam Oak\nSam Oak", tables=2)


def names(lesson):
    return [[name for team in table.values() for name in team] for table in lesson.seated()]


def test_a_hundred_from_one_address_who_mistype_the_code_all_join_at_once_and_evenly(open_class, browser):
    lesson, phones = open_class(game="ballot", seats=4, tables=5), [browser() for _phone in range(100)]
    code = lesson.tables[0].code

    def join(number):
        phone = phones[number]
        again = phone.get("/join", params={"code": code[:4] + "A"})
        assert (again.status_code, f'name="code" value="{code[:4]}A"' in again.text) == (404, True)
        return is_seated(phone.join(phone.get("/join", params={"code": f"{code.lower()} "}), f"Kid {number}"))

    assert all(map(join, range(20)))
    assert {len(team) for table in lesson.seated() for team in table.values()} == {1}
    with ThreadPoolExecutor(80) as pool:
        assert all(pool.map(join, range(20, 100)))
    assert {len(team) for table in lesson.seated() for team in table.values()} == {5}


def test_a_name_that_is_tapped_or_typed_leads_to_its_seat_and_a_stranger_is_dealt_in(lesson, browser):
    assert browser().join(lesson.door, place=lesson.place("Bo Ray")).url.path == lesson.tables[1].page
    for name in (" ann  LEE", "Di Fox"):
        assert is_seated(browser().join(lesson.door, name))
    assert lesson.seated()[0] == dict(zip(FACTIONS, [["Ann Lee"], [], ["Di Fox"], []], strict=True))


def test_a_join_card_offers_its_own_name_only(lesson, host, browser):
    phone, place = browser(), lesson.place("Bo Ray")
    assert "Bo Ray Table 2, " in words(host.get(f"{lesson.door}/print").text)
    card = phone.get(f"{lesson.door}?place={quote(place)}")
    assert ("Join as Bo Ray" in card.text, "Ann Lee" in card.text) == (True, False)
    assert is_seated(phone.form(card, place=place)())
    assert "Tap your name" in browser().get(f"{lesson.door}?place=gone").text
    assert "moved or removed" in browser().join(lesson.door, place=f"{lesson.tables[0].code}:m9").text


def test_a_move_keeps_the_join_card_good_and_ends_a_claim_on_the_old_place(lesson, browser):
    place, rival = lesson.place("Bo Ray"), browser()
    assert is_seated(browser().join(lesson.door, "Bo Ray"))
    assert WAITING in rival.join(lesson.door, "Bo Ray").text
    lesson.direct("move", place=place, to=f"{lesson.tables[0].code}:social")
    assert WAITING not in rival.get(lesson.door).text
    assert "Join as Bo Ray" in browser().get(lesson.door, params={"place": place, "name": "Bo Ray"}).text


def test_nobody_joins_a_class_that_plays_without_devices(open_class, browser):
    lesson = open_class("Ann Lee", tables=1, **{"settings.no_devices": "true"})
    assert "without devices" in browser().join(lesson.door, "Ann Lee").text


def test_namesakes_are_told_apart_and_each_has_a_place(lesson, browser):
    assert re.findall(r"Sam Oak Table (\d)", words(browser().get(lesson.door).text)) == ["1", "2"]
    assert [is_seated(browser().join(lesson.door, "Sam Oak")) for _sam in range(3)] == [True, True, False]
    assert names(lesson) == [["Sam Oak"], ["Sam Oak"]]


@pytest.mark.parametrize(
    ("decision", "seated", "count"),
    [
        ({"do": "admit"}, [False, True], 1),
        ({"do": "admit", "namesake": "true"}, [True, True], 2),
        ({"do": "turn_away"}, [True, False], 1),
    ],
    ids=["moved", "namesake", "turned away"],
)
def test_a_second_claim_waits_for_the_teacher(lesson, host, browser, decision, seated, count):
    first, second = browser(), browser()
    first.join(lesson.door, "Bo Ray")
    assert WAITING in second.join(lesson.door, place=lesson.place("Bo Ray")).text
    assert second.submit(lesson.door, do="say", text="Hello", **{"to[]": "table"}).status_code == 403
    assert is_seated(first.get(lesson.door))
    host.form(lesson.page, **decision)()
    assert [is_seated(phone.get(lesson.door)) for phone in (first, second)] == seated
    assert WAITING not in second.get(lesson.door).text
    assert names(lesson) == [[], ["Bo Ray"] * count]


def test_of_many_who_tap_one_name_at_once_one_gets_it(lesson, browser):
    forms, place = [browser().form(lesson.door) for _phone in range(6)], lesson.place("Ann Lee")
    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(lambda form: is_seated(form(place=place)), forms)) == 1


def test_choosing_another_name_withdraws_a_claim(lesson, browser):
    browser().join(lesson.door, "Bo Ray")
    (phone := browser()).join(lesson.door, "Bo Ray")
    assert is_seated(phone.join(f"{lesson.door}?again", "Ann Lee"))
    assert "claims the place" not in lesson.card(1)


def test_a_locked_class_refuses_strangers_and_holds_even_a_listed_name(lesson, browser):
    phone, stranger = browser(), browser().form(lesson.door)
    lesson.press("lock_table")
    assert "takes no more players" in stranger(name="Di Fox").text
    assert WAITING in phone.join(lesson.door, place=lesson.place("Bo Ray")).text
    lesson.press("admit")
    assert is_seated(phone.get(lesson.door))
    assert names(lesson) == [[], ["Bo Ray"]]


def test_a_held_name_reaches_no_screen_but_the_teachers_until_she_approves(lesson, host, browser):
    lesson.direct("configure_table", hold_names="true")
    ann, stranger = browser(), browser()
    assert is_seated(ann.join(lesson.door, "Ann Lee"))
    assert WAITING in stranger.join(lesson.door, "Rude Word").text
    pages = [table.page + path for table in lesson.tables for path in ("", "/projector", "/wall", "/story")]
    assert not any("Rude" in client.get(page).text for page in pages for client in (ann, browser()))
    assert (
        ann.submit(lesson.door, do="name_seat", seat="government", name="x", team="Rude").status_code == 409
    )
    assert "Rude Word" in host.get(lesson.page).text
    lesson.press("admit")
    assert is_seated(stranger.get(lesson.door))


def test_a_held_name_is_let_in_though_its_seat_has_gone_or_filled(venue):
    seats = [seat | {"members": []} for seat in government()["seats"]]
    table = venue.table(government(*seats, hold_names=True), start=False)
    table.moderate("add_seat")
    table.moderate("edit_seat", seat="south", fields={"one_device": True})
    assert table.act("", JoinTable("Di", "digest", "atlantis")).status == "refused"
    for name, seat in [("Ann", "s1"), ("Bo", "south"), ("Cy", "south")]:
        assert not table.join(name, seat)
    table.moderate("drop_seat", seat="s1")
    table.moderate("admit", knocks=list(table.room.knocks))
    assert [len(members) for members in table.seats.values()] == [2, 1]


def test_a_phone_follows_its_owner_within_a_table_and_between_tables(lesson, host, browser):
    phone, (first, second) = browser(), lesson.tables
    phone.join(lesson.door, "Ann Lee")
    assert phone.submit(first.page, do="move_member", member="m1", seat="social").status_code == 409
    lesson.press("move", place=lesson.place("Ann Lee"), to=f"{first.code}:social")
    assert lesson.seated()[0]["social"] == ["Ann Lee"]
    seat = first.get("moderator", "")["names"]["seats"]["social"]
    assert f"Ann Lee · Table 1, {seat}" in words(host.get(lesson.page).text)
    lesson.press("start")
    first.do("moderator", "mute_member", member="m1")
    with phone.socket(first.page) as socket:
        lesson.press("move", place=lesson.place("Ann Lee"), to=f"{second.code}:entrepreneurs")
        assert closing_code(socket) == 4401
    page = phone.get(first.page)
    assert (page.url.path, is_seated(page), "has muted you" in page.text) == (second.page, True, True)
    assert ["Ann Lee" in table for table in names(lesson)] == [False, True]
    lesson.press("move", place=lesson.place("Ann Lee", 1), to=f"{first.code}:military")
    assert phone.get(second.page).url.path == first.page
    assert lesson.seated()[0]["military"] == ["Ann Lee"]


def test_a_move_that_was_cut_short_can_be_made_again_and_leaves_one_of_them(venue, monkeypatch):
    header = Header(KINGDOM, suggested_seats(find_game(KINGDOM), 4))
    code = venue.run(found_class(venue.store, HOST, header, [{seat: [] for seat in FACTIONS}] * 2))
    door = venue.run(venue.hall.find("code", code))
    classroom = venue.run(venue.hall.with_classmates(door))
    venue.run(classroom.join(JoinTable("Ann", "digest")))
    move = partial(classroom.move, door, "m1", classroom.tables[1])
    with monkeypatch.context() as patch:
        patch.setattr(door, "act", AsyncMock(side_effect=StoreError))
        with pytest.raises(StoreError):
            venue.run(move("social"))
    assert venue.run(move("military")).status == "done"
    assert [(place.name, place.table) for place in classroom.places()] == [("Ann", 2)]
    assert classroom.table_of("digest").now.game.seat_of("m1") == "military"


def test_someone_who_is_moved_before_they_come_is_expected_at_the_new_table(lesson, browser):
    place, target = lesson.place("Ann Lee"), lesson.tables[1]
    for to in (f"{target.code}:atlantis", "NONE:social", "x"):
        lesson.direct("move", 409, place=place, to=to)
    lesson.direct("move", place=place, to=f"{target.code}:social")
    lesson.direct("move", 409, place=place, to=f"{target.code}:social")
    assert browser().join(lesson.door, "Ann Lee").url.path == target.page
    assert lesson.seated()[1]["social"] == ["Ann Lee"]


@pytest.mark.parametrize(
    ("asked", "filler"), [({}, "Empty place"), ({"settings.fill_with_bots": "true"}, "Bot")]
)
def test_bots_sit_in_only_if_asked_and_whatever_keeps_a_place_gives_way(open_class, browser, asked, filler):
    lesson = open_class("Ann Lee\nBo Ray", tables=1, **asked)
    lesson.press("start")
    assert [name[: len(filler)] for name in names(lesson)[0]] == [filler] * 4
    for name in ("Bo Ray", "Di Fox", "Ed Elm", "Flo Ash", "Ann Lee"):
        assert is_seated(browser().join(lesson.door, name))
    assert sorted(names(lesson)[0]) == ["Ann Lee", "Bo Ray", "Di Fox", "Ed Elm", "Flo Ash"]
    assert all(lesson.seated()[0].values())


def test_bots_take_the_empty_places_when_the_teacher_asks_in_play(venue):
    seats = [{"id": seat, "members": []} for seat in FACTIONS]
    table = venue.table(kingdom(fill_with_bots=False, pace=NEVER) | {"seats": seats})
    ann = table.join("Ann")
    assert table.room.bots == {}
    table.moderate("configure_table", fill_with_bots=True)
    assert table.now.waiting_for == [ann, *table.room.bots]


def test_a_table_of_its_own_also_lets_a_lost_phone_claim_its_place(api, host, browser):
    table, phone = api.table(ballot()), browser()
    assert WAITING in phone.join(table.page, "S0").text
    host.form(f"{table.page}/moderator", do="admit")()
    phone.form(table.page, do="vote")(choice=2)
    assert (table.measure("s0.choice"), table.send("s0", "vote", choice=1).status_code) == (2, 403)


def test_a_table_or_a_class_whose_code_is_taken_gets_another(venue, monkeypatch):
    taken = venue.table(ballot(3)).table.code
    codes = iter([taken, "BBBBB", "CCCCC", taken, "DDDDD", "GGGGG"])
    monkeypatch.setattr(founding, "new_code", codes.__next__)
    assert venue.table(ballot(3)).table.code == "BBBBB"
    header = Header(KINGDOM, suggested_seats(find_game(KINGDOM), 4))
    assert venue.run(found_class(venue.store, HOST, header, [{seat: [] for seat in FACTIONS}] * 2)) == "DDDDD"
    assert not venue.run(venue.hall.find("code", "CCCCC"))
