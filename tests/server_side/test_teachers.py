"""Several teachers on one server, and what is left once a table is deleted."""

import re
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from stateroom.web.site import Site
from tests.guards.in_process import Local
from tests.server import Server
from tests.server_side.classes import Class
from tests.server_side.clients import Api, bearer, closing_code, hear, link_in, stored_bytes, words
from tests.server_side.headers import ballot

SHELF = "/games/forbidden-kingdom/documents"


class Teacher:
    def __init__(self, host, browser, name):
        self.host, self.browser = host, browser
        self.key = link_in(host.submit("/teachers", name=name)).partition("key=")[2]
        self.place = (
            "/" + re.search(rf'{name}</h2>.*?action="(teachers/\w+)"', host.get("/teachers").text, re.S)[1]
        )
        browser.get("/host", params={"key": self.key}).raise_for_status()

    def open_table(self, title):
        """Returns its page."""
        desk = self.browser.submit("/games/government/new", seats=2, title=title).raise_for_status()
        return desk.url.path.removesuffix("/moderator")


@pytest.fixture
def teacher(host, browser, request):
    return lambda name: Teacher(host, browser(), f"{name} {abs(hash(request.node.name))}")


def test_each_sees_only_her_own_tables_and_scenarios(teacher, host):
    ada, bea = teacher("Ada"), teacher("Bea")
    table = ada.open_table("Year nine")
    assert "Signed in as Ada" in ada.browser.get("/").text
    assert "Signed in as the host" in host.get("/").text
    editor = ada.browser.form(f"{SHELF}/classic")
    editor(title="A kingdom of her own").raise_for_status()
    for reader, sees in ((ada.browser, True), (bea.browser, False), (host, False)):
        assert ("Year nine" in reader.get("/").text) == sees
        assert ("A kingdom of her own" in reader.get(SHELF).text) == sees
    assert bea.browser.get(editor.target).status_code == 404
    assert bea.browser.get(f"{table}/moderator").status_code == 403
    for path in (f"{table}/delete", f"{table.lower()}/delete", f"{table}/rename", f"{table}/fork"):
        assert bea.browser.submit(path, text="Mine", step=0).status_code == 403
    assert host.get(f"{table}/moderator").status_code == 200


def test_sending_the_form_again_adds_no_second_teacher_of_that_name(host):
    host.submit("/teachers", name="Ms Twice").raise_for_status()
    assert "already a teacher called ms twice" in host.submit("/teachers", name="ms twice").text
    assert host.get("/teachers").text.lower().count("ms twice") == 1


def test_a_dead_link_says_whom_to_ask(browser):
    reply = browser().get("/host", params={"key": "revoked"})
    assert (reply.status_code, "ask the host for a new one" in reply.text) == (403, True)


def test_a_fork_and_a_table_from_the_api_belong_to_the_teacher(teacher, api):
    ada = teacher("Ada")
    api.post(
        "/api/tables", json=ballot() | {"title": "By program"}, headers=bearer(ada.key)
    ).raise_for_status()
    ada.browser.submit(f"{ada.open_table('Year ten')}/fork", step=0).raise_for_status()
    listed = words(ada.browser.get("/").text)
    assert ("By program" in listed, "What if: Year ten" in listed) == (True, True)


def test_only_the_host_manages_teachers_and_gives_the_server_addresses(teacher):
    ada = teacher("Ada")
    table = ada.open_table("Hers")
    assert "/notifications" not in ada.browser.get(f"{table}/moderator").text
    for path in ("/teachers", ada.place, f"{table}/notifications", f"{table}/address"):
        assert ada.browser.submit(path, name="Eve", do="new_key").status_code == 403


def test_a_revoked_key_ends_at_once_and_a_new_one_finds_her_tables(teacher, host, api):
    ada = teacher("Ada")
    desk = f"{ada.open_table('Year eight')}/moderator"
    with ada.browser.socket(desk) as socket:
        hear(socket)
        assert "Link revoked" in host.submit(ada.place, do="revoke").text
        host.form(desk, do="start")().raise_for_status()
        with pytest.raises(Exception, match="4401"):
            hear(socket)
    assert ada.browser.get(desk).status_code == 403
    assert api.post("/api/tables", json=ballot(), headers=bearer(ada.key)).status_code == 403
    assert "Year eight" in ada.browser.get(link_in(host.submit(ada.place, do="new_key"))).text


def test_a_request_looks_its_key_up_once(venue):
    host, table = Local(venue).host(), venue.table(ballot()).table
    with patch.object(venue.site, "owner_with", wraps=venue.site.owner_with) as looking_up:
        assert host.post(f"/t/{table.code}/rename", data={"text": "Year nine"}).is_redirect
        assert host.get(f"/t/{table.code}/moderator").is_success
    assert looking_up.call_count == 2


def test_a_key_that_is_revoked_during_an_upload_opens_nothing(venue):
    host = Local(venue).host()
    with patch.object(venue.site, "owner_with", side_effect=["host", None]):
        assert host.post("/import", files={"file": b"PK"}).status_code == 403


def test_deleting_a_class_or_a_teacher_leaves_no_trace_in_the_files(own_server, browser):
    host = browser(own_server).become_host()
    ada = Teacher(host, browser(own_server), "Quillfeather")
    table = ada.open_table("Zanzibar")
    with Api(own_server) as api:
        lesson = Class(host, api, "Name\nAnn Xylophone\nBo Ray\n")
        place = lesson.place("Ann Xylophone")
    phone = browser(own_server)
    page = phone.join(lesson.door, place=place).url.path
    phone.submit(page, do="say", text="Marmalade", **{"to[]": "table"}).raise_for_status()
    traces = [b"Quillfeather", b"Zanzibar", b"Xylophone", b"Marmalade"]
    assert all(trace in stored_bytes(own_server) for trace in traces)
    with phone.socket(page) as socket:
        host.submit(f"{lesson.tables[-1].page}/delete")
        assert closing_code(socket) == 4401
    host.submit(ada.place, do="remove")
    assert [trace for trace in traces if trace in stored_bytes(own_server)] == []
    assert {host.get(path).status_code for path in (table, lesson.door)} == {404}


def test_what_is_deleted_during_a_backup_goes_from_the_files_soon_after(venue):
    def files():
        return b"".join(file.read_bytes() for file in venue.path.parent.iterdir())

    table = venue.table(ballot() | {"title": "Zanzibar"})
    with closing(sqlite3.connect(venue.path)) as backup:
        backup.executescript("BEGIN; SELECT * FROM tables")
        venue.run(venue.hall.delete(table.table.code))
        assert b"Zanzibar" in files()
    venue.run(venue.caretaker.tidy())
    assert b"Zanzibar" not in files()


def test_a_server_with_a_fixed_key_takes_no_other_as_the_hosts(venue):
    other = venue.run(Site.open(venue.store, lambda: ["http://127.0.0.1:1"], None))
    assert venue.run(other.owner_with(other.host_key)) == venue.run(venue.site.owner_with("key")) == "host"
    assert venue.run(venue.site.owner_with(other.host_key)) is None


def test_the_host_may_choose_any_text_as_the_key(tmp_path, browser):
    key = "пароль; 100%41 " * 3 + "end"
    with Server(tmp_path, env={"STATEROOM_HOST_KEY": key}) as server:
        host = browser(server)
        host.get("/host", params={"key": key})
        assert host.get("/teachers").status_code == 200
