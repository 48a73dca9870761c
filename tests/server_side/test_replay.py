"""Replay shows what a seat saw, and a fork goes on from any moment of it."""

import re
from random import Random

import pytest

from stateroom.engine import MODERATOR, Malformed
from stateroom.reports.moving import fork
from stateroom.tables.table import Table
from tests.length import LONG
from tests.nationgame.driver import header as nationgame
from tests.peaceman.nations import peaceman
from tests.server_side.clients import words
from tests.server_side.headers import four_governments, government, kingdom
from tests.server_side.records import assert_travels
from tests.server_side.revolutions import revolution
from tests.server_side.test_random_tables import take_a_step

HEADERS = [four_governments(), kingdom(), revolution(), peaceman(guided=True), nationgame({"a": 0, "b": 20})]


def moments(browser, table, **query):
    first = browser.get(f"{table.page}/replay", params=query).raise_for_status()
    last = int(re.search(r'type="range"[^>]* max="(\d+)"', first.text)[1])
    pages = (browser.get(f"{table.page}/replay", params=query | {"at": at}) for at in range(last + 1))
    return [page.raise_for_status() for page in pages]


@pytest.mark.parametrize("header", HEADERS, ids=lambda header: header["game"])
def test_every_moment_can_be_seen_by_the_room_a_seat_and_the_moderator(api, host, header):
    table = api.table(header, start=False)
    assert len(moments(host, table)) == 1
    for do in ("start", *["skip"] * (5 if LONG else 2), "end"):
        table.do(MODERATOR, do)
    for seat in ("", header["seats"][0]["id"], MODERATOR):
        pages = [words(page.text) for page in moments(host, table, seat=seat)]
        assert len(set(pages)) == len(pages) >= 4
        assert "The game begins." in pages[0]
        assert ["What if" in page for page in pages[-2:]] == [True, False]


@pytest.mark.parametrize("seat", ["", "north", MODERATOR])
def test_a_headline_is_told_once(api, host, seat):
    table = api.table(government())
    (page,) = moments(host, table, seat=seat)
    headline = page.text.partition('id="headline"')[2].partition('id="status"')[0]
    assert words(headline).count("The game begins.") == 1


def test_what_was_rewound_is_left_out(api, host):
    table = api.table(government())
    table.do(MODERATOR, "adjust", measure="north.points", to=7)
    table.do(MODERATOR, "rewind", to=1)
    table.do(MODERATOR, "adjust", measure="north.points", to=3)
    pages = [words(page.text) for page in moments(host, table)]
    assert [("to 7" in page, "to 3" in page) for page in pages] == [(False, False)] * 2 + [(False, True)]


def test_other_seats_views_stay_shut_until_the_secrets_are_opened(api, browser):
    table = api.table(revolution())
    own, other = (seat["id"] for seat in revolution()["seats"][:2])
    table.do(MODERATOR, "adjust", measure=f"{other}.food", to=77)
    table.do(MODERATOR, "end")
    player = browser().sit(table, own)
    for reader in (player, browser()):
        for seat in (other, MODERATOR):
            assert reader.get(f"{table.page}/replay", params={"seat": seat}).status_code == 403
        assert not any("to 77" in page.text or '"step"' in page.text for page in moments(reader, table))
    table.do(MODERATOR, "open_debrief")
    assert "to 77" in moments(player, table, seat=other)[-1].text
    assert "to 77" not in moments(player, table, seat=own)[-1].text


def test_the_host_alone_forks_and_the_same_people_can_claim_their_places(api, host, browser):
    table = api.table(government())
    for points in (3, 7):
        table.do(MODERATOR, "adjust", measure="north.points", to=points)
    assert browser().sit(table, MODERATOR).submit(f"{table.page}/fork", step=2).status_code == 403
    desk = host.form(moments(host, table)[1], step="2")()
    branch = desk.url.path.removesuffix("/moderator")
    story = words(host.get(f"{branch}/story").text)
    assert ("What if: Government" in story, "to 3" in story, "to 7" in story) == (True, True, False)
    assert table.measure("north.points") == 7
    ann = browser()
    ann.join(branch, "ann")
    host.form(f"{branch}/moderator", do="admit")()
    assert "The game is paused" in ann.get(branch).text


def test_a_fork_keeps_the_seeds_of_a_game_in_play_until_its_secrets_are_opened(api, host, browser):
    table = api.table(government() | {"seed": "the-first-seed"})
    desk = host.submit(f"{table.page}/fork", step=1).url.path
    for do, is_shown in (("end", False), ("open_debrief", True)):
        host.submit(desk, do=do).raise_for_status()
        pages = [browser().get(desk.replace("moderator", page)).text for page in ("story", "dice")]
        assert ["the-first-seed" in page for page in pages] == [False, is_shown]


@pytest.mark.parametrize("seed", range(8 if LONG else 1))
@pytest.mark.parametrize("header", HEADERS[: None if LONG else 2], ids=lambda header: header["game"])
def test_a_fork_is_a_rewind_that_leaves_the_table_alone(venue, monkeypatch, header, seed):
    monkeypatch.setattr(Table, "wake", lambda _table: None)
    rng, table = Random(seed), venue.table(header | {"seed": seed})
    for _step in range(60):
        take_a_step(table, rng)
    step = rng.choice([step for step in range(table.now.step) if not table.room.is_undone(step)])
    before = table.measures
    branch = venue.find(venue.run(fork(table.table, step))[0])
    assert table.measures == before
    assert table.game.outcome or table.room.seeds[-1] not in branch.room.seeds
    assert branch.room.seeds[-1] not in table.room.seeds
    table.moderate("rewind", to=step)
    assert (branch.game, branch.now.step) == (table.game, step + 1)
    for _step in range(30):
        take_a_step(branch, rng)
    assert_travels(branch)


@pytest.mark.parametrize("step", [-1, 2, 99])
def test_a_fork_needs_a_moment_that_stands(venue, step):
    table = venue.table(government())
    table.moderate("skip")
    table.moderate("rewind", to=1)
    with pytest.raises(Malformed, match="no such"):
        venue.run(fork(table.table, step))
