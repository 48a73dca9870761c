"""A class list, from its upload through the preview to the tables."""

import json
import re
from pathlib import Path

import pytest

from stateroom.engine.limits import ROSTER_BYTES, ROSTER_PEOPLE
from tests.server_side.classes import is_seated, read_list
from tests.server_side.clients import stored_bytes, words
from tests.server_side.headers import KINGDOM

SAMPLES = Path(__file__).parents[1] / "roster/samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def listed(lesson):
    return [list(table.get("moderator", "")["names"]["members"].values()) for table in lesson.tables]


@pytest.mark.parametrize("sample", EXPECTED)
def test_each_kind_of_list_becomes_tables_with_its_names_and_teams(open_class, browser, sample):
    teams = {}
    for person in EXPECTED[sample]:
        teams.setdefault(person["team"], []).append(person["name"])
    dealing = {"tables": len(teams), "deal": "team_tables"}
    lesson = open_class(file=(SAMPLES / sample).read_bytes(), **dealing)
    assert [*map(sorted, listed(lesson))] == [*map(sorted, teams.values())]
    assert is_seated(browser().join(lesson.door, "zoë müller"))


def test_addresses_ids_and_grades_never_reach_the_preview_the_database_or_the_log(open_class, host):
    private = ["ida.quill@example.org", "S99173355", "87.625"]
    file = f"Name,Email address,Student ID,Essay\nIda Quill,{','.join(private)}\n".encode()
    preview = read_list(host, file=file).text
    assert "Ida Quill" in preview
    assert b"Ida Quill" not in stored_bytes(host.server)
    open_class(file=file)
    assert b"Ida Quill" in stored_bytes(host.server)
    for value in private:
        assert value not in preview + host.server.output
        assert value.encode() not in stored_bytes(host.server)


def test_the_preview_corrects_drops_and_adds_people(open_class):
    changes = {"people.1.name": "Ann Leigh", "people.2.name": "", "people.4.name": " Di \u202e Fox"}
    assert listed(open_class("Ann Lee\nBo Ray\nCy Oak", **changes)) == [["Ann Leigh", "Cy Oak", "Di Fox"]]


def test_the_longest_list_gets_through_its_preview(open_class):
    lesson = open_class("Name\n" + "Zoë Müller\n" * ROSTER_PEOPLE, tables=5)
    assert [*map(len, listed(lesson))] == [ROSTER_PEOPLE // 5] * 5


@pytest.mark.parametrize(
    ("line", "count", "status", "reason"),
    [
        (b"x", ROSTER_BYTES + 1, 422, "at most 5 MB"),
        (b"x", ROSTER_BYTES + 300_000, 413, "The limit is 5 MB"),
        (b"Ann Lee\n", ROSTER_PEOPLE + 1, 422, "2,?000"),
        (b"\x89PNG\r\n\x1a\n\0\0", 1, 422, "Choose your class list"),
    ],
)
def test_a_list_that_cannot_be_used_is_refused_with_the_reason(host, line, count, status, reason):
    reply = read_list(host, file=line * count)
    assert reply.status_code == status
    assert re.search(reason, words(reply.text))


@pytest.mark.parametrize(
    "change",
    [{"tables": 0}, {"tables": 201}, {"deal": "fairly"}, {"seats": 3}, {"people.1.name": "x" * 201}],
    ids=lambda change: str(change)[:30],
)
def test_a_bad_preview_opens_no_class(host, change):
    opening = host.form(read_list(host, "Ann Lee"))
    assert opening(title="Never opened", **change).status_code == 422
    assert "Never opened" not in host.get("/").text


@pytest.mark.parametrize(
    ("game", "students", "seats"),
    [
        ("government", 30, [6, 6]),
        ("government", 9, [4]),
        (KINGDOM, 30, [4, 4, 4]),
        ("revolution", 16, [8, 8]),
    ],
)
def test_with_no_list_the_number_of_students_gives_the_tables_and_seats(open_class, game, students, seats):
    assert [*map(len, open_class(game=game, students=students).seated())] == seats


def test_a_crowds_door_lists_nobody_until_a_part_of_a_name_is_sought(open_class, browser):
    lesson, phone = open_class("Name\nZoë Müller\n" + "Ann Lee\n" * 100, tables=5), browser()
    assert "Ann Lee" not in phone.get(lesson.door).text
    assert "Nobody on the list" in phone.get(lesson.door, params={"find": "Zed"}).text
    names = phone.form(phone.get(lesson.door, params={"find": "zoe MUL"}))
    (place,) = names.choices["place"]
    assert is_seated(names(place=place))
