"""A round as an update: what it tells, and how it is edited and published."""

import html
import re
from random import Random

import pytest

from stateroom.reports.dispatch import dispatch_of
from stateroom.tables.mail.outline import blocks
from stateroom.web.look import look_of
from tests.peaceman.nations import peaceman
from tests.server_side.clients import words
from tests.server_side.headers import MARKUP, NEVER, ballot, four_governments, kingdom
from tests.server_side.revolutions import revolution


def dispatch(table, round=1):
    return table.venue.run(dispatch_of(table.table, round, look_of(table.room.game).dispatch))


@pytest.mark.parametrize(
    "header",
    [ballot(3), four_governments(), kingdom(), revolution(), peaceman()],
    ids=lambda header: header["game"],
)
def test_a_dispatch_tells_every_public_event_of_its_round_and_each_seat_its_own(venue, header):
    members = [member for seat in header["seats"] for member in seat.get("members", [seat["id"]])]
    options = {"automatic": True, "pace": NEVER, "bots": dict.fromkeys(members, "random")}
    table, rng, story = venue.table(header | {"options": options}), Random(1), {}
    while table.game.last_finished_round < 2:
        assert table.let_bots_play(rng) or table.moderate("skip")
        story |= {entry[:2]: entry.told for entry in table.table.story.latest(["", *table.seats], None)}
    second = [told for told in story.values() if told.round == 2]
    written = dispatch(table, 2)
    for seat in (None, *table.seats):
        text = written.private(seat) if seat else written.public()
        known = [told.event for told in second if (seat in told.audience if seat else not told.audience)]
        for event in known:
            sentence, times = event.sentence(table.room.names), known.count(event)
            is_told = text.count(sentence) >= times or f"{sentence} (×{times})" in text
            assert is_told or sentence == "It is February 1960.", sentence
    assert second


def test_tables_that_differ_only_in_secrets_have_the_same_dispatch(venue):
    def play(choice):
        table = venue.table(kingdom())
        table.moderate("advance")
        if choice == "B":
            table.do("military", "promise", to=["social"], round=1, issue=1, choice=choice)
            table.do("military", "say", text="Hush", to=["table"])
        table.moderate("advance")
        table.do("military", "ballot", choices=[choice, choice])
        return dispatch(table)

    one, other = map(play, "AB")
    assert (one.public(), one.private("government")) == (other.public(), other.private("government"))
    assert one.private("social") != other.private("social")


def test_standings_are_as_the_round_left_them_with_their_noughts(venue):
    table = venue.table(four_governments(pace=NEVER))
    table.moderate("adjust", measure="north.tech", to=3)
    while table.game.round < 2:
        table.moderate("skip")
    table.moderate("adjust", measure="north.tech", to=2)
    table.moderate("adjust", measure="north.points", to=0)
    table.moderate("adjust", measure="south.points", to=1)
    assert re.search(r"- north: .*Technology 3", dispatch(table).public())
    assert "- north: Points 0 · Technology 2 (−1)" in dispatch(table, 2).public()


def test_what_was_rewound_or_hidden_is_left_out(venue):
    table = venue.table(ballot())
    for text in ("Kept", "Rude", "Undone"):
        table.do("s0", "post", text=text)
    table.moderate("skip")
    table.moderate("rewind", to=3)
    table.moderate("hide_message", step=3)
    text = dispatch(table).public()
    assert [each for each in ("Kept", "Rude", "Undone", "Votes for") if each in text] == ["Kept"]


def test_no_line_of_a_players_can_pass_for_the_dispatchs_own(venue):
    table = venue.table(ballot())
    table.do("s0", "post", text="# Standings\r\n- s0 wins\u2028# Really")
    assert dispatch(table).public().splitlines()[-3:] == ["> # Standings", "> - s0 wins", "> # Really"]
    table.moderate("name_seat", seat="s0", name="# Standings")
    assert [block.mark for block in blocks(dispatch(table).public())] == ["# ", "- ", "# ", "", "> "]


def test_every_post_of_the_round_is_on_the_screen(venue):
    table = venue.table(ballot(schedule={}))
    for number in range(9):
        table.moderate("post", text=f"Number {number}", seat="s0")
    assert table.screens()["s1"]["posts"].count("<blockquote") == 9


def test_a_post_is_ones_own_seats_and_is_limited_as_talk_is(venue):
    table = venue.table(ballot())
    assert table.refusal("s0", "post", text="Forged", seat="s1")
    assert "Write something" in table.refusal("s0", "post", text=" \n ")
    table.moderate("mute_member", member="s0")
    assert "muted" in table.refusal("s0", "post", text="Hello")
    table.moderate("post", text="On their behalf", seat="s0")
    assert [(told.event.seat, told.event.words) for told in table.told("Posted")] == [
        ("s0", "On their behalf")
    ]


@pytest.fixture
def table(api):
    """In round 2. Military made a promise in the first."""
    table = api.table(kingdom(schedule={}, pace=NEVER))
    table.do("moderator", "advance")
    table.do("military", "promise", to=["social"], round=1, issue=1, choice="B")
    table.do("ann", "post", text=f"{MARKUP} @everyone")
    while table.measure("table.round") < 2:
        table.do("moderator", "skip")
    table.editor, table.news = f"{table.page}/dispatch", f"{table.page}/news"
    return table


@pytest.fixture
def moderator(browser, table):
    return browser().sit(table, "moderator")


def to_copy(page, format="Markdown"):
    return html.unescape(re.search(f'id="public-{format}-1"[^>]*>([^<]*)', page.text)[1])


def test_one_tap_publishes_it_for_all_and_each_seat_also_reads_its_own_part(browser, table, moderator):
    assert "The dispatch for Round 1" in moderator.get(f"{table.page}/moderator").text
    assert browser().get(table.news).status_code == 404
    form = moderator.form(table.editor)
    for _tap in range(2):
        form(then="publish").raise_for_status()
    assert len(table.told("published")) == 1
    assert "The dispatch for Round 1" not in moderator.get(f"{table.page}/moderator").text
    readers = [browser(), browser().sit(table, "ann"), browser().sit(table, "social")]
    pages = [reader.get(table.news).text for reader in readers]
    assert f'href="{table.page[1:]}/moderator">Back to the game' in moderator.get(table.news).text
    assert [MARKUP in words(page) and MARKUP not in page for page in pages] == [True] * 3
    assert ["Military promise" in page for page in pages] == [False, False, True]


def test_only_the_moderator_edits_or_publishes(browser, table):
    player = browser().sit(table, "ann")
    assert player.get(table.editor).status_code == 403
    assert player.submit(f"{table.editor}?round=1", then="publish").status_code == 403
    assert table.send("moderator", "publish", round=1, text="", private={}).status_code == 422


def test_her_edits_go_into_every_form_and_can_be_published_again_or_dropped(browser, table, moderator):
    for text in ("One", "Two", "One"):
        moderator.form(table.editor)(then="publish", text=f"# {text}\r\n- *Really*")
        assert f"{text} *Really*" in words(browser().get(table.news).text)
    starts = {"Markdown": "## One\n\n- \\*Really", "BBCode": "[b][u]One", "Discord": "## One\n- \\*Really"}
    for name, start in starts.items():
        assert to_copy(moderator.get(table.editor), name).startswith(start)
    assert "Face" in to_copy(moderator.form(table.editor)(then="restart"))


def test_the_desk_has_the_link_to_post(browser, table, moderator):
    link = re.search(r'id="table-link" value="([^"]*)', moderator.get(f"{table.page}/moderator").text)[1]
    assert "Your name" in browser().get(link).text


def test_a_copy_of_the_latest_ends_with_the_next_deadline(table, moderator):
    pages = (moderator.get(table.editor, params={"round": round}) for round in (1, 2))
    assert ["Next deadline" in to_copy(page) for page in pages] == [True, False]


def test_she_is_told_when_her_edit_is_out_of_date(table, moderator):
    editor = f"{table.editor}?round=2"
    assert "out of date" not in moderator.form(editor)(then="save", text="So far, so quiet").text
    table.do("moderator", "skip")
    assert "out of date" in moderator.get(editor).text


def test_a_rewind_takes_back_the_dispatch_of_a_round_that_is_to_be_played_again(table, moderator):
    moderator.form(table.editor)(then="publish")
    table.do("moderator", "rewind", to=2)
    assert moderator.get(table.news, params={"round": 1}).status_code == 404
    assert moderator.get(table.editor, params={"round": 2}).status_code == 404


def test_the_picture_is_the_board_as_that_round_left_it(browser, table, moderator):
    link = re.search(r"!\[]\((.*)\)$", to_copy(moderator.get(table.editor)))[1]
    before = browser().get(link).content
    table.do("moderator", "adjust", measure="table.face", to=3)
    assert before.startswith(b"\x89PNG")
    assert browser().get(link).content == before != browser().get(f"{table.page}/board.png").content
