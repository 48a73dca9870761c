"""Who hears what is said, and how the moderator keeps it civil."""

import pytest

from stateroom.engine import Malformed
from stateroom.engine.limits import LONGEST_MESSAGE
from stateroom.tables.story import KEPT
from tests.server_side.headers import FACTIONS, kingdom

EVERYONE = ["moderator", "ann", "bo", *FACTIONS[1:]]


@pytest.fixture
def table(venue):
    return venue.table(kingdom())


@pytest.mark.parametrize(
    ("by", "to", "hearers"),
    [
        ("ann", ["table"], EVERYONE),
        ("ann", ["government"], ["moderator", "ann", "bo"]),
        ("social", ["military", "government", "military"], EVERYONE[:-1]),
        ("ann", ["moderator"], ["moderator", "ann"]),
        ("moderator", ["@bo", "social"], ["moderator", "bo", "social"]),
    ],
)
def test_a_message_reaches_those_it_is_for_once_and_never_a_watcher(table, open_venue, by, to, hearers):
    table.do(by, "say", text="Meet at dawn", to=to)
    for each in (table, open_venue().find(table.id)):
        heard = {who: each.talk(who) for who in [*EVERYONE, None] if each.talk(who)}
        assert heard == {who: ["Meet at dawn"] for who in hearers}
    screens = table.screens()
    assert {who for who in screens if "Meet at dawn" in str(screens[who])} == set(hearers)
    assert "The moderator can read every message" in screens["ann"]["compose"]


def test_a_message_needs_words_and_someone_to_hear_them(table):
    for text, to in [(" \u202e", ["table"]), ("Hi", []), ("Hi", ["atlantis"]), ("Hi", ["@bo"]), ("Hi", [""])]:
        assert table.refusal("ann", "say", text=text, to=to)
    with pytest.raises(Malformed, match="at most"):
        table.send("ann", "say", text="x" * (LONGEST_MESSAGE + 1), to=["table"])


def test_muting_stops_one_person_and_turning_talk_off_all_but_the_moderator(venue):
    table = venue.table(kingdom(), start=False)

    def speakers():
        return [who for who in EVERYONE[:3] if not table.send(who, "say", text="Hi", to=["table"]).reason]

    table.moderate("mute_member", member="ann")
    assert speakers() == ["moderator", "bo"]
    naming = {"seat": "government", "name": table.room.names.seat("government"), "team": "Rude"}
    assert [table.send(who, "name_seat", **naming).status for who in ("ann", "bo")] == ["refused", "done"]
    table.moderate("mute_member", member="ann", muted=False)
    assert speakers() == EVERYONE[:3]
    table.moderate("configure_table", talk=False)
    assert speakers() == ["moderator"]


def test_a_hidden_message_and_a_changed_name_are_gone_from_everywhere_even_after_a_rewind(api, host, browser):
    table, phone = api.table(kingdom()), browser()
    phone.join(table.page, "Rude Name", seat="social")
    phone.form(table.page, do="say")(text="Rude words", **{"to[]": "table"})
    paths = ["", "/projector", "/wall", "/story", "/story?talk=true"]

    def everywhere():
        pages = [phone.get(table.page + path).text for path in paths]
        return str(
            [*pages, table.events("ann"), table.get("ann", ""), host.get(f"{table.page}/moderator").text]
        )

    assert "Rude words" in everywhere()
    host.form(f"{table.page}/moderator", do="hide_message")()
    host.form(f"{table.page}/moderator", do="rename_member", member="m1")(name="Zoë")
    assert "Rude" not in everywhere()
    table.do("moderator", "rewind", to=3)
    assert "Rude" not in everywhere()
    assert "has hidden a message" in phone.get(table.page).text


def test_a_message_cannot_be_hidden_before_it_is_written(table):
    assert "no such message" in table.refusal("moderator", "hide_message", step=table.now.step + 1)


def test_talk_pushes_neither_the_game_nor_a_word_to_the_moderator_off_a_screen(table):
    before = table.story("ann")
    table.do("ann", "say", text="Help", to=["moderator"])
    for _message in range(KEPT + 1):
        table.do("social", "say", text="Spam", to=["table"])
        table.do("social", "say", text="Spam", to=["military"])
    assert table.story("ann") == before
    assert "ann has written to you" in card(table)
    assert 'value="@ann"' in table.screens()["moderator"]["compose"]


def test_the_teacher_is_told_of_each_caller_until_she_answers_them_or_their_team(table):
    table.moderate("rename_member", member="military", name="Military")
    for who in ("ann", "bo", "military"):
        table.do(who, "say", text="Help", to=["moderator"])
    for to, still_waiting in [("@bo", "ann"), ("table", "ann"), ("government", "Military")]:
        table.moderate("say", text="Coming", to=[to])
        assert f"{still_waiting} has written to you" in card(table)
    table.moderate("say", text="Coming", to=["@military"])
    for _message in range(KEPT + 1):
        table.do("social", "say", text="Psst", to=["entrepreneurs"])
    assert "has written" not in card(table)


def test_hiding_an_announcement_takes_it_down(table):
    table.moderate("announce", text="Oops")
    table.moderate("hide_message", step=table.now.step)
    assert table.room.notice == ""


def card(table):
    return table.screens()["/class"][f"table-{table.table.code}"]
