"""Letters through Apprise, to a receiver on loopback."""

import re
import socket
from contextlib import closing

import pytest

from stateroom.tables.actions.publishing import Publish, SetNotified
from stateroom.tables.mail import outbox
from stateroom.tables.mail.letters import ADDRESS
from tests.peaceman.nations import peaceman
from tests.server_side.calendar import HOUR
from tests.server_side.clients import Api, bearer, link_in, until
from tests.server_side.headers import NEVER, ballot, kingdom
from tests.server_side.receiver import Receiver


@pytest.fixture
def receiver():
    with closing(Receiver()) as running:
        yield running


@pytest.fixture
def subscribe(venue, calendar, receiver, monkeypatch):
    """Gives readers their addresses. Returns a way to get the letters that each has had since last asked."""
    monkeypatch.setattr(outbox, "SECONDS_KEPT", float("inf"))
    monkeypatch.setattr(outbox, "FIRST_PAUSE", 0.01)

    def subscribe(table, *readers, address=receiver.address):
        def post():
            venue.until(lambda: not venue.run(venue.store.tables_with(outbox.LETTER)))
            letters = {
                reader: "\n".join(receiver.letters(reader)) for reader in readers if receiver.letters(reader)
            }
            receiver.taken.clear()
            return letters

        for reader in readers:
            venue.run(venue.store.attach(table.id, ADDRESS, reader, address(reader).encode()))
            table.act("moderator", SetNotified(reader, True))
        return post

    return subscribe


def test_before_the_start_she_hears_of_a_charter_or_a_knock_and_a_player_of_one_sent_back(venue, subscribe):
    table = venue.table(peaceman(schedule={}), start=False)
    post = subscribe(table, "moderator", "ann", "bo")
    post()
    table.do("ann", "submit_charter")
    assert post()["moderator"].startswith("Peaceman: Something waits for you.")
    table.moderate("judge_charter", nation="ann", accept=False)
    assert list(post()) == ["ann"]
    table.join("Dee", seat="bo")
    assert list(post()) == ["moderator"]


def test_people_hear_of_their_turn_of_a_near_deadline_and_of_a_round_to_publish(venue, calendar, subscribe):
    table = venue.table(ballot(schedule={}), start=False)
    post = subscribe(table, "table", "moderator", "s0", "s1")
    assert len(post()) == 4
    table.moderate("start")
    letters = post()
    end = f"\nNext deadline: Sat 27 Mar, 12:00 (UTC)\nhttp://127.0.0.1:1/t/{table.table.code}"
    assert letters == {
        "table": f"Round 1: Waiting for s0, s1.{end}",
        **dict.fromkeys(["s0", "s1"], f"Round 1: It is your turn.{end}"),
    }
    table.do("s0", "vote", choice=1)
    calendar.run(table, 18 * HOUR - 1)
    assert post() == {}
    calendar.run(table, 6 * HOUR)
    assert post() == dict.fromkeys(["table", "s1"], f"Round 1: The deadline is near. Waiting for s1.{end}")
    calendar.run(table, 1)
    letters = post()
    assert (len(letters), letters["moderator"].splitlines()[0]) == (4, "Round 2: Something waits for you.")


def test_letters_are_in_the_tables_language_whoever_causes_them(venue, calendar, subscribe):
    table = venue.table(ballot(schedule={}, language="es"), start=False)
    post = subscribe(table, "s0")
    assert post()["s0"].startswith("Las noticias de esta mesa")
    table.moderate("start")
    assert post()["s0"].startswith("Ronda 1: Es tu turno.\nPróximo plazo: sáb 27 mar, 12:00 (UTC)")
    calendar.run(table, 20 * HOUR)
    assert post()["s0"].startswith("Ronda 1: Se acerca el plazo.")


def test_a_secret_act_sends_nothing_but_to_those_who_must_answer_it(venue, subscribe):
    table = venue.table(kingdom(schedule={}))
    table.moderate("advance")
    post = subscribe(table, "table", "ann", "military", "social")
    post()
    table.do("military", "say", text="Hush", to=["social"])
    table.do("military", "promise", to=["social"], round=1, issue=1, choice="B")
    assert list(post()) == ["social"]


def test_nobody_is_written_to_whose_place_a_bot_has_or_who_has_left(venue, subscribe):
    table = venue.table(ballot(3, schedule={}, pace=NEVER))
    post = subscribe(table, "s0", "s1", "s2")
    post()
    table.moderate("hand_to_bot", member="s0", bot="random")
    table.moderate("remove_member", member="s1")
    table.moderate("skip")
    assert list(post()) == list(venue.run(venue.store.attachments(table.id, ADDRESS)))[1:] == ["s2"]


def test_discord_gets_short_messages_that_ping_nobody_and_none_twice(venue, subscribe, receiver, monkeypatch):
    address = f"discord://{'1' * 18}/{'a' * 68}"
    monkeypatch.setattr(type(outbox.service_at(address)), "notify_url", f"http://{receiver.place}")
    assert receiver.place in outbox.service_at(address).notify_url
    table = venue.table(ballot())
    receiver.takes = lambda _path: len(receiver.asked) != 3
    subscribe(table, "table", address=lambda _reader: address)
    table.act("moderator", Publish(1, "\n".join(f"- Line {n}, *@everyone* 😀" for n in range(200)), {}))
    venue.until(lambda: not venue.run(venue.store.tables_with(outbox.LETTER)))
    sent = [body for _path, body in receiver.taken]
    assert len(receiver.asked) == len(sent) + 1 > 4
    assert max(len(body["content"]) for body in sent) <= 2000
    assert not any(any(body["allowed_mentions"].values()) for body in sent)
    lines = re.findall(r"- Line (\d+), \\\*@\u200beveryone\\\*", "".join(body["content"] for body in sent))
    assert lines == list(map(str, range(200)))


def give(host, table, reader, address):
    return host.submit(f"{table.page}/notifications", reader=reader, address=address)


def test_only_the_host_can_give_an_address(api, browser, host, receiver):
    table, address = api.table(ballot(schedule={})), receiver.address("table")
    moderator, deputy, page = browser().sit(table, "moderator"), browser(), f"{table.page}/notifications"
    deputy.get(link_in(moderator.submit(f"{table.page}/link", member="moderator", name="Dee")))
    for other in (moderator, deputy, browser().sit(table, "s0"), browser()):
        assert (other.get(page).status_code, give(other, table, "table", address).status_code) == (403, 403)
    assert (
        api.post(page, data={"address": address}, headers=bearer(table.tokens["moderator"])).status_code
        == 403
    )
    assert table.send("moderator", "set_notified", reader="table", notified=True).status_code == 422
    assert moderator.submit(f"{table.page}/moderator", do="set_notified", reader="table").status_code == 422
    for options in ({"notified": ["table"]}, {"address": address}, {"schedule": {"address": address}}):
        assert api.create(ballot(**options)).status_code == 422
    table.do("moderator", "skip")
    give(host, table, "table", address).raise_for_status()
    until(lambda: "was delivered" in host.get(page).text)
    assert [letter.splitlines()[0] for letter in receiver.letters("table")] == [
        "News of this table will be sent here."
    ]
    assert receiver.place not in host.get(page).text + str(table.everything())


def test_an_address_must_be_usable_and_one_readers_alone(api, host, receiver):
    table = api.table(ballot())
    give(host, table, "table", receiver.address("table")).raise_for_status()
    assert "Someone else has that" in give(host, table, "s0", receiver.address("table")).text
    assert "does not know" in give(host, table, "s0", "nonsense").text
    assert "not at the table" in give(host, table, "nobody", receiver.address("nobody")).text
    until(lambda: receiver.letters("table"))


def test_the_dispatch_goes_to_all_and_a_private_part_only_to_its_seat(api, host, receiver):
    table, readers = api.table(kingdom()), ("table", "moderator", "ann", "social")
    table.do("moderator", "advance")
    table.do("military", "promise", to=["social"], round=1, issue=1, choice="B")
    for reader in readers:
        give(host, table, reader, receiver.address(reader))
    host.form(f"{table.page}/dispatch")(then="publish")
    until(lambda: all(len(receiver.letters(reader)) == 2 for reader in readers))
    letters = {reader: receiver.letters(reader)[1] for reader in readers}
    assert all("meet to bargain" in letter for letter in letters.values())
    assert [reader for reader, letter in letters.items() if "Military promise" in letter] == ["social"]


def test_a_service_that_hangs_holds_up_neither_play_nor_other_peoples_letters(api, host, receiver):
    table = api.table(ballot())
    give(host, table, "s0", receiver.address("slow") + "?rto=60")
    until(lambda: receiver.asked)
    give(host, table, "s1", receiver.address("s1"))
    for _round in range(3):
        table.do("moderator", "skip")
    until(lambda: len(receiver.letters("s1")) == 4)
    assert receiver.letters("slow") == []
    receiver.awake.set()
    until(lambda: len(receiver.letters("slow")) == 4)
    assert receiver.letters("slow") == receiver.letters("s1")


def test_a_failure_is_shown_and_the_letters_go_in_order_after_a_kill(own_server, browser, receiver):
    host, receiver.takes = browser(own_server).become_host(), lambda _path: False
    with Api(own_server) as api:
        table = api.table(ballot())
        desk, page = f"{table.page}/moderator", f"{table.page}/notifications"
        give(host, table, "s0", receiver.address("s0"))
        table.do("moderator", "skip")
        until(lambda: "A notification to s0 failed" in host.get(desk).text)
        assert ("error=500" in host.get(page).text, "error=500" in host.get(desk).text) == (True, False)
        own_server.kill()
        receiver.takes = lambda _path: True
        own_server.start()
        until(lambda: len(receiver.letters("s0")) == 2)
        assert [letter[:7] for letter in receiver.letters("s0")] == ["News of", "Round 2"]
        assert "failed" not in host.get(desk).text
        assert receiver.place not in own_server.output


def test_a_dead_service_is_shown_and_can_be_turned_off(api, host):
    table = api.table(ballot())
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        give(host, table, "table", f"json://127.0.0.1:{deaf.getsockname()[1]}")
        until(lambda: "failed" in host.get(f"{table.page}/moderator").text)
        assert "failed" not in give(host, table, "table", "").text + host.get(f"{table.page}/moderator").text
