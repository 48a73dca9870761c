"""The pages, as a browser without scripts uses them."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from xml.etree import ElementTree

import pytest
from litestar.testing import TestClient
from websockets.exceptions import InvalidStatus

from stateroom.web.app import create_app
from stateroom.web.look.templating import qr
from stateroom.web.screens.sockets import SIGNED_OUT
from tests.server_side.clients import Api, closing_code, hear, link_in, stored_bytes, until
from tests.server_side.headers import MARKUP, autocracy, ballot, four_governments, government, team


def table_pages(table):
    paths = ["", "/projector", "/moderator", "/story", "/rewind", "/rewind?every=true"]
    return [table.page + path for path in paths]


def codes(host):
    return re.findall(r'href="t/(\w+)/moderator"', host.get("/").text)


def test_what_is_the_hosts_refuses_strangers_and_players_and_says_where_the_link_is(api, browser, host):
    table = api.table(ballot())
    before, tables = table.everything(), codes(host)
    gets = ["/games/ballot/new", "/host", "/host?key=wrong", f"/host?key={table.tokens['moderator']}"]
    gets += [table.page + path for path in ("/moderator", "/rewind", "?as=s1")]
    posts = ["/games/ballot/new", "/games/ballot/try"]
    posts += [
        table.page + path for path in ("/rename", "/delete", "/address", "/link", "/moderator", "?as=s1")
    ]
    for visitor in (browser(), browser().sit(table, "s0")):
        replies = [*map(visitor.get, gets), *(visitor.submit(path, do="end", member="s1") for path in posts)]
        for reply in replies:
            assert (reply.status_code, "link is printed" in reply.text) == (403, True), reply.url
        front = visitor.get("/").text
        assert table.code not in front
        assert "link" in front
    assert (table.everything(), codes(host)) == (before, tables)


def test_a_moderators_link_opens_that_desk_and_nothing_of_the_hosts(api, browser):
    table, other = api.table(ballot()), api.table(ballot())
    moderator = browser().sit(table, "moderator")
    assert moderator.get(f"{table.page}/moderator").status_code == 200
    assert moderator.get(f"{other.page}/moderator").status_code == 403
    assert moderator.get(f"{other.page}/link", params={"key": table.tokens["moderator"]}).status_code == 403
    assert moderator.submit(f"{table.page}/delete").status_code == 403


def test_a_watcher_cannot_act(api, browser):
    table, watcher = api.table(ballot()), browser()
    for path in (table.page, f"{table.page}/projector"):
        assert watcher.submit(path, do="vote", choice=1).status_code == 403
    assert table.measure("table.votes") == 0


def test_a_form_needs_this_browsers_csrf_token(api, browser, host):
    table = api.table(ballot())
    before = table.everything()
    for path in ("/moderator", "/delete", "/link", "/join"):
        for token in ({}, {"_csrf_token": "wrong"}, {"_csrf_token": browser().csrf}):
            reply = host.post(table.page + path, data={"do": "end", "member": "s0", **token})
            assert (reply.status_code, "Reload the page" in reply.text) == (403, True)
    assert table.everything() == before


def test_every_page_has_a_strict_policy_and_nothing_that_it_would_block(api, browser, host):
    table = api.table(four_governments())
    paths = ["/", "/nothing", "/t/NONE", "/games/chess/rules", f"{table.page}?as=di", *table_pages(table)]
    paths += [f"/games/{game}/{page}" for game in ("ballot", "government") for page in ("new", "rules")]
    replies = [*map(host.get, paths), host.post("/"), host.submit(f"{table.page}/link", member="ann")]
    for reply in [*replies, browser().get(f"{table.page}/moderator")]:
        policy = reply.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert reply.headers["cache-control"] == "no-store"
        assert not re.search(r"<style|\s(style|on[a-z]+)=|<script(?![^>]* src=)", reply.text), reply.url


def test_cookies_are_hidden_from_scripts_and_from_other_sites(api, browser):
    table, visitor = api.table(ballot()), browser()
    for path, key in [("/host", api.server.host_key), (f"{table.page}/link", table.tokens["s0"])]:
        reply = visitor.get(path, params={"key": key})
        assert key not in str(reply.url) + reply.text
        for cookie in reply.history[0].headers.get_list("set-cookie"):
            assert {"httponly", "samesite=lax"} <= set(cookie.lower().split("; "))


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", "", "http://["])
def test_a_pages_socket_refuses_other_origins(api, host, origin):
    with (
        pytest.raises(InvalidStatus, match="403"),
        host.socket(f"{api.table(ballot()).page}/moderator", origin),
    ):
        pass


def test_a_pages_socket_tells_a_stranger_nothing(api, browser):
    table = api.table(ballot())
    for path in (table.page, f"{table.page}/moderator", f"{table.page}?as=s0", "/t/NONE/projector"):
        with browser().socket(path) as socket:
            assert closing_code(socket) == SIGNED_OUT


def test_a_pages_socket_pushes_only_the_parts_that_changed(api, browser):
    table = api.table(ballot())
    with browser().sit(table, "s0").socket(table.page) as socket:
        assert "controls" in hear(socket)
        socket.send("ping")
        assert set(hear(socket)) == {"now"}
        table.do("s1", "vote", choice=1)
        assert set(hear(socket)) == {"board", "standings", "status"}


@pytest.mark.parametrize("name", [MARKUP, "A\x00\x1bB", "A\uffff\ufffeB", "שלום 🙂"], ids=ascii)
def test_any_name_can_be_drawn_on_the_board(api, browser, name):
    ruler = team("north", "autocracy", f"<{name}>", name=name)
    table = api.table(government(ruler, autocracy("south")))
    table.do("moderator", "name_seat", seat="south", name=f"{name}2")
    assert api.get(f"{table.page}/board.png").content.startswith(b"\x89PNG")
    with browser().socket(f"{table.page}/projector") as socket:
        board = ElementTree.fromstring(hear(socket)["board"])
    assert not [element for element in board.iter() if "x-y" in element.tag]


def test_a_game_without_a_drawn_board_has_no_picture(api):
    assert api.get(f"{api.table(ballot()).page}/board.png").status_code == 404


def test_no_token_reaches_the_database_or_the_log(api, browser, host):
    table, phone = api.table(ballot()), browser()
    phone.join(table.page, "Zoë")
    link = link_in(host.submit(f"{table.page}/link", member="s0"))
    browser().get(link)
    browser().sit(table, "s1")
    joined = next(cookie.value for cookie in phone.cookies.jar if cookie.name.endswith("table"))
    stored = stored_bytes(api.server)
    assert "Zoë".encode() in stored
    for token in [*table.tokens.values(), joined, link.partition("key=")[2]]:
        assert token.encode() not in stored
        assert token not in api.server.output
    assert api.server.host_key.encode() not in stored


def test_a_code_is_found_however_it_is_typed(api, browser):
    table = api.table(ballot())
    assert browser().get("/join", params={"code": f" {'-'.join(table.code.lower())} "}).url.path == table.page
    for code in ("", "AAAAA", "\x00", "é" * 500):
        assert "No table has that code" in browser().get("/join", params={"code": code}).text


def test_a_double_tap_on_join_joins_once(api, browser):
    table, phone = api.table(ballot()), browser()
    join = phone.form(table.page)
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _tap: join(name="Zoë"), range(4)))
    assert all('id="me"' in reply.text for reply in replies)
    assert len(table.told("member_seated")) == 1


def test_a_join_that_fails_says_why_and_can_be_put_right(api, browser):
    table, phone = api.table(ballot()), browser()
    for name in (" ", "x" * 5000):
        reply = phone.join(table.page, name)
        assert (reply.status_code, "1 to 40" in reply.text) == (422, True)
    assert 'id="me"' in phone.join(table.page, "Zoë", seat="s1").text
    assert len(table.get("s0", "")["seats"]["s1"]) == 2


def test_a_new_link_replaces_a_lost_phone_and_readmits_someone_removed(api, browser, host):
    table = api.table(ballot())
    lost, found = browser().sit(table, "s0"), browser()
    vote = lost.form(table.page, do="vote")
    with lost.socket(table.page) as socket:
        link = link_in(host.form(f"{table.page}/moderator", member="s0")())
        assert closing_code(socket) == SIGNED_OUT
    assert vote(choice=1).status_code == 403
    assert lost.get(f"{table.page}/link", params={"key": table.tokens["s0"]}).status_code == 403
    assert 'id="me"' in found.get(link).text
    host.form(f"{table.page}/moderator", do="remove_member", member="s0")()
    assert 'id="me"' not in found.get(table.page).text
    assert found.get(link).status_code == 403
    found.get(link_in(host.form(f"{table.page}/moderator", member="s0")(seat="s1")))
    found.form(table.page, do="vote")(choice=2)
    assert table.measure("s1.choice") == 2


def test_a_form_acts_once_and_does_not_answer_a_later_question(api, browser):
    table = api.table(ballot())
    vote = browser().sit(table, "s0").form(table.page, do="vote")
    assert [vote(choice=1).status_code for _tap in range(2)] == [200, 409]
    table.do("s1", "vote", choice=1)
    assert "That question has closed" in vote(choice=1).text
    assert table.measure("table.votes") == 2


def test_forty_forms_at_once_all_count(api, browser):
    table = api.table(ballot(40))
    votes = [browser().sit(table, f"s{seat}").form(table.page, do="vote") for seat in range(40)]
    with ThreadPoolExecutor(40) as pool:
        assert set(pool.map(lambda vote: vote(choice=2).status_code, votes)) == {200}
    assert table.told("tallied")[0]["event"]["tally"] == [0, 0, 40]


def test_a_latecomer_watches_the_open_vote_and_everyone_sees_its_count(api, browser, host):
    table = api.table(government(team("south", "democracy", "ann", "bo", "cy"), autocracy("north")))
    table.do("moderator", "skip")
    table.do("ann", "propose", policy="pass")
    latecomer = browser()
    latecomer.join(table.page, "Zoë", seat="south")
    assert "vote" not in [form.hidden.get("do") for form in latecomer.forms(table.page)]
    host.form(f"{table.page}?as=bo", do="vote")(approve="true")
    assert "2 for, 0 against, 2 needed" in latecomer.get(table.page).text
    assert table.told("answered_for")


def test_the_desk_hands_an_absent_players_place_to_a_bot(api, host):
    table = api.table(ballot(pace=0))
    host.form(f"{table.page}/moderator", do="hand_to_bot", member="s0")(bot="random")
    assert until(lambda: table.view()["waiting_for"] == ["s1"])


def test_the_desk_enters_real_dice_and_rewinds_and_the_room_is_told_of_both(api, host):
    table = api.table(government(real_dice=True))
    host.form(f"{table.page}/moderator", do="roll_event")()
    host.form(f"{table.page}/moderator", do="enter_dice")(**{"faces.0": 4, "faces.1": 5})
    assert table.told("befell")[0]["dice"] == [4, 5]
    assert "real dice</small>" in api.get(f"{table.page}/projector").text
    host.form(f"{table.page}/rewind", do="rewind", to="1")()
    assert "has rewound" in api.get(f"{table.page}/projector").text
    assert table.ask("moderator", "roll_event")


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"do": "fly"},
        {"do": "skip", "dice.0": "6"},
        {"do": "skip", "do.x": "1"},
        {"do": "rewind", "to": "9" * 50},
        {"do": "configure_table", "pace": "nan"},
        {"do": "configure_table", "pace": "inf"},
        {"do": "enter_dice", "faces.0": "six"},
        {"do": "edit_seat", "seat": "s0", "fields": "x"},
    ],
    ids=str,
)
def test_a_malformed_form_changes_nothing(api, host, fields):
    table = api.table(ballot())
    before = table.everything()
    assert host.submit(f"{table.page}/moderator", **fields).status_code == 422
    assert table.everything() == before


def test_a_body_that_is_no_ordinary_form_changes_nothing(api, host):
    table = api.table(ballot(), start=False)
    before, token = table.everything(), {"x-csrftoken": host.csrf}
    bodies = [
        {"json": {"do": "start"}},
        {"content": b"\xff=\xff", "headers": token | {"content-type": "application/x-www-form-urlencoded"}},
        {
            "content": b"--x\r\nnonsense",
            "headers": token | {"content-type": "multipart/form-data; boundary=x"},
        },
        {"content": b"", "headers": token | {"content-type": "multipart/form-data"}},
        {"data": {"do": "edit_seat", "seat": "s0"}, "files": {"fields.id": b"a file"}},
        {"data": {"do": "start", "ask": "x" * 300_000}},
    ]
    for body in bodies:
        assert host.post(f"{table.page}/moderator", **{"headers": token} | body).status_code in (413, 422)
    assert table.everything() == before


@pytest.mark.parametrize("game", ["ballot", "government"])
def test_try_it_now_seats_the_host_against_bots_and_reaches_a_decision(host, game):
    page = host.submit(f"/games/{game}/try")
    assert "Bot" in page.text
    assert until(lambda: "Your move" in host.get(page.url).text)
    host.submit(f"{page.url.path}/delete")


def test_the_form_for_a_new_table_opens_its_desk(host):
    desk = host.form("/games/government/new")(seats=3, title="Period 3", **{"options.minutes": 15})
    assert "Period 3" in desk.text
    assert "Round 1 of 10" in host.form(desk.url, do="start")().text
    host.submit(desk.url.path.replace("moderator", "delete"))


@pytest.mark.parametrize(
    "change",
    [
        *({"seats": seats} for seats in ("", "1", "13", "many", "9" * 30)),
        {"title": "x" * 41},
        {"options.minutes": "0"},
        {"options.colour": "red"},
        {"options": "x"},
        {"settings.pace": "nan"},
        {"settings.automatic": "perhaps"},
    ],
    ids=str,
)
def test_bad_input_for_a_new_table_gets_a_reason_and_opens_none(host, change):
    before = codes(host)
    reply = host.submit("/games/government/new", **{"seats": "3"} | change)
    assert (reply.status_code, "That did not work" in reply.text) == (422, True)
    assert codes(host) == before


def test_the_host_renames_and_deletes_a_table(api, host):
    table = api.table(ballot())
    assert "Period 3" in host.submit(f"{table.page}/rename", text="Period 3").text
    assert host.submit(f"{table.page}/rename", text="").status_code == 422
    assert table.code not in host.submit(f"{table.page}/delete").text
    assert table.send("s0", "vote", choice=0).status_code == 404
    assert {host.get(path).status_code for path in table_pages(table)} == {404}
    assert host.submit(f"{table.page}/delete").status_code == 200, "a double tap is no error"


def test_the_host_chooses_among_its_addresses_and_the_qr_code_follows(venue):
    urls = ["http://192.0.2.1:8000", "http://198.51.100.1:8000"]
    venue.site.find_urls = lambda: urls
    page = f"/t/{venue.table(ballot(), start=False).table.code}"
    with TestClient(create_app(venue.site)) as host:
        host.get("/host?key=key")
        desk = host.get(f"{page}/moderator").text
        assert all(f">{url}</option>" in desk for url in urls)
        for choice, shown in [(urls[1], urls[1]), ("http://elsewhere.example", urls[0])]:
            token = re.search(r'data-csrf="(\w+)"', desk)[1]
            host.post(f"{page}/address", data={"text": choice, "_csrf_token": token})
            assert (
                qr(f"{shown}{page}?pass={venue.site.pass_to(page[3:])}") in host.get(f"{page}/projector").text
            )


def test_a_lobby_that_no_phone_has_reached_in_a_minute_says_why(venue):
    table = venue.table(ballot() | {"seats": [{"id": seat, "members": []} for seat in "ab"]}, start=False)

    def helps():
        return ["firewall" in table.screens()[who]["invite"] for who in (None, "moderator")]

    assert helps() == [False, False]
    table.table.created -= 61
    assert helps() == [True, True]
    table.join("Zoë")
    assert helps() == [False, False]


def test_a_form_that_answers_no_question_still_acts_once(api, host):
    table = api.table(ballot(), start=False)
    add_bot = host.form(f"{table.page}/moderator", do="add_bot", seat="s0")
    assert [add_bot(bot="random").status_code for _tap in range(2)] == [200, 200]
    assert len(table.get("moderator", "")["seats"]["s0"]) == 2


def test_a_code_in_small_letters_leads_to_the_same_seat(api, browser):
    table = api.table(ballot())
    assert 'value="vote"' in browser().sit(table, "s0").get(table.page.lower()).text


def test_tokens_that_are_not_ascii_are_refused(api, browser):
    table, visitor = api.table(ballot()), browser()
    assert visitor.submit(f"{table.page}/join", name="Ann", token="é" * 43).status_code == 422
    assert visitor.post(f"{table.page}/join", data={"_csrf_token": "é" * 200}).status_code == 403


def test_a_table_that_cannot_be_read_is_listed_and_can_be_deleted(own_server, browser):
    with Api(own_server) as api:
        table = api.table(ballot())
    own_server.kill()
    with closing(sqlite3.connect(own_server.db)) as database, database:
        database.execute("UPDATE steps SET state = x'00'")
    host = browser(own_server.start()).become_host()
    assert table.code in host.get("/").text
    assert table.code not in host.submit(f"{table.page}/delete").raise_for_status().text


def test_the_moments_to_rewind_to_are_not_crowded_out_by_marks(api, host):
    table = api.table(government(autocracy("north"), autocracy("south")))
    for _mark in range(100):
        table.do("south", "mark", policy="develop")
    assert "The game begins." in host.get(f"{table.page}/rewind").text
    assert [event["step"] for event in table.events()] == [1, 1]
    assert not any("step" in event for event in table.events("north"))
