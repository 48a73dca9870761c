"""What survives `kill -9`."""

import sqlite3
import time
from contextlib import closing

from msgspec import structs

from stateroom.tables.state import codec
from tests.server_side.classes import Class, is_seated
from tests.server_side.clients import Api, timeless, until
from tests.server_side.headers import autocracy, ballot, government, team


def test_every_phone_is_back_where_it_was(own_server, browser):
    with Api(own_server) as api:
        voting = api.table(government(team("south", "democracy", *"abcde"), autocracy("north")))
        voting.do("moderator", "skip")
        voting.do("a", "propose", key="proposal", policy="pass")
        refusal = voting.do("moderator", "roll_event", 409, key="too soon")
        voting.do("b", "vote", approve=True)
        rolling = api.table(government(real_dice=True))
        rolling.do("moderator", "roll_event", 202, key="roll")
        rolling.do("moderator", "enter_dice", 202, faces=[4])
        host, phone, newcomer = browser(own_server), browser(own_server), browser(own_server)
        old_key = own_server.host_key
        host.become_host()
        newcomer.join(rolling.page, "Zoë")
        vote = phone.sit(voting, "c").form(voting.page, do="vote")

        def everything():
            pages = [phone.get(voting.page).text, newcomer.get(rolling.page).text]
            return voting.everything(), rolling.everything(), [*map(timeless, pages)]

        before = everything()
        own_server.kill()
        own_server.start()

        assert everything() == before
        assert voting.code in host.get("/").text
        assert voting.code in browser(own_server).get("/host", params={"key": old_key}).text
        assert vote(approve="true").status_code == 200
        assert voting.told("voted")[0]["event"]["count"]["ayes"] == 3
        assert voting.do("a", "propose", key="proposal", policy="pass")
        assert voting.do("moderator", "roll_event", 409, key="too soon") == refusal
        rolling.do("moderator", "enter_dice", faces=[5])
        rolling.do("moderator", "roll_event", 202, key="roll")
        assert [told["dice"] for told in rolling.told("befell")] == [[4, 5]]


def test_a_class_carries_on_after_a_crash_and_again_next_week(own_server, browser):
    with Api(own_server) as api:
        names = [f"Ann {letter}" for letter in "ABCDEFGH"]
        lesson = Class(browser(own_server).become_host(), api, "\n".join(["Name", *names]), tables=2)
        phones, claimant = [browser(own_server) for _name in names], browser(own_server)
        for phone, name in zip(phones, names, strict=True):
            phone.join(lesson.door, name)
        for do in ("start", "advance", "advance"):
            lesson.press(do)
        phones[0].form(lesson.door, do="ballot")(**{"choices.0": "B", "choices.1": "A"}).raise_for_status()
        phones[0].form(lesson.door, do="say")(text="Hold the line").raise_for_status()
        claimant.join(lesson.door, names[1])
        vote = phones[2].form(lesson.door, do="ballot")

        def everything():
            pages = [timeless(client.get(lesson.door).text) for client in phones]
            return [table.everything() for table in lesson.tables], pages

        before = everything()
        assert "Hold the line" in before[1][0]
        own_server.kill()
        own_server.start()
        assert everything() == before
        assert all(table.view()["clock"]["ends"] for table in lesson.tables)

        own_server.kill()
        leave_for_a_week(own_server)
        own_server.start()
        until(lambda: not any(table.view()["clock"]["ends"] for table in lesson.tables))
        assert [table.events() for table in lesson.tables] == [events for _view, events, _about in before[0]]
        assert lesson.tables[0].measure("government.ballot") == ["B", "A"]
        assert "Waiting for the moderator" in claimant.get(lesson.door).text
        lesson.press("admit")
        assert [is_seated(client.get(lesson.door)) for client in (claimant, phones[1])] == [True, False]
        lesson.host.form(lesson.page, do="pause_table", paused="false")()
        assert all(table.view()["clock"]["ends"] > time.time() + 30 for table in lesson.tables)
        vote(**{"choices.0": "A", "choices.1": "A"}).raise_for_status()
        lesson.press("tally")
        assert lesson.measures("table.phase") == ["event", "event"]


def leave_for_a_week(server):
    with closing(sqlite3.connect(server.db)) as database, database:
        for table_id, stored in database.execute("SELECT id, room FROM tables").fetchall():
            room = codec.read_room(stored)
            room.clock = structs.replace(room.clock, ends=room.clock.ends - 7 * 24 * 3600)
            change = "UPDATE tables SET room = ?, due = ? WHERE id = ?"
            database.execute(change, (codec.encode(room), room.clock.ends, table_id))


def test_bots_that_were_due_play_on_though_nobody_opens_their_table(own_server):
    def steps():
        with closing(sqlite3.connect(own_server.db)) as database:
            return database.execute("SELECT count(*) FROM steps").fetchone()[0]

    with Api(own_server) as api:
        api.table(ballot(pace=0.1, bots={"s0": "random", "s1": "random"}))
    own_server.kill()
    at_the_kill = steps()
    own_server.start()
    assert until(lambda: steps() > at_the_kill + 3)
