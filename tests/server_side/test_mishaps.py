"""A rule or a bot that raises."""

import asyncio
import subprocess
from itertools import count

import pytest
import yaml
from stateroom_ballot import Ballot

from stateroom.engine.actions import Skip
from stateroom.engine.bots import best_bot, bots_of
from stateroom.engine.library import find_game, installed_games
from stateroom.engine.script import Failed
from stateroom.reports.script import script_of_fault
from stateroom.tables.actions.mishaps import GameFault
from tests.faults.sabotaged import BOTS, COMMAND, apply
from tests.server import Server
from tests.server_side.bot_games import header_of
from tests.server_side.clients import Api, Browser, bearer, words
from tests.server_side.headers import ballot
from tests.server_side.records import archive, imported, played, record


@pytest.fixture
def sabotaged(open_venue, monkeypatch):
    monkeypatch.setattr(Ballot, "apply", apply)
    monkeypatch.setattr(Ballot, "bots", BOTS | {"wrong": lambda view, rng: Skip()})
    return open_venue()


def fault_of(table):
    return script_of_fault(record(table))


def test_the_action_fails_plainly_and_after_a_restart_the_desk_gives_a_script_that_meets_the_fault(tmp_path):
    with Server(tmp_path, command=COMMAND) as server, Api(server) as api, Browser(server) as host:
        table, desk = api.table(ballot(3)), host.become_host()
        table.do("moderator", "rename_member", member="s1", name="Zoë Quill")
        nothing = api.get(f"{table.path}/export?format=fault", headers=bearer(table.tokens["moderator"]))
        assert nothing.status_code == 422
        table.do("s0", "vote", choice=1)
        before = [table.view(who) for who in table.tokens], table.events()
        assert "The moderator has been told" in table.do("s1", "vote", 500, choice=2)["reason"]
        assert ([table.view(who) for who in table.tokens], table.events()) == before
        table.do("s2", "vote", choice=0)
        server.kill()
        server.start()

        def save():
            return desk.form(f"{table.page}/moderator", format="fault")().raise_for_status().text

        assert "The game’s rules have failed" in words(desk.get(f"{table.page}/moderator").text)
        (tmp_path / "fault.yaml").write_text(script := save())
        dice = yaml.safe_load(script)["steps"][-1]["dice"]
        assert "Quill" not in script
        replay = subprocess.run(
            [*COMMAND, "play", "fault.yaml"], cwd=tmp_path, capture_output=True, text=True
        )
        assert (replay.returncode, replay.stderr.count("\n")) == (1, 1)
        assert f"step 3: The game raised LookupError('s1', {dice}) in apply" in replay.stderr

        table.do("s1", "vote", 500, choice=2)
        assert yaml.safe_load(save())["steps"][-1]["dice"] != dice, "The script foretold a roll."
        table.do("s1", "vote", choice=0)
        assert table.measure("table.round") == 2
        assert "have failed" not in desk.form(f"{table.page}/moderator", do="dismiss_fault")().text
    assert [(line["table"], line["errors"][0]["type"]) for line in server.logged] == [
        (table.id, "LookupError")
    ] * 2


@pytest.mark.parametrize(("bot", "error"), [("broken", ZeroDivisionError), ("unlucky", LookupError)])
def test_a_failing_bot_gives_up_holds_up_no_other_and_can_be_answered_for(bot, error, sabotaged, caplog):
    table = sabotaged.table(ballot(3, pace=0, bots={"s0": bot, "s1": "sound"}))
    sabotaged.until(lambda: table.measures["s1.voted"])
    table.do("s2", "vote", choice=0)
    step = table.now.step
    sabotaged.run(asyncio.sleep(0.1))
    assert (table.now.step, table.now.stuck_bots, len(caplog.records)) == (step, ["s0"], 2)
    assert '?as=s0"' in table.desk()["mishap"]
    with pytest.raises(error) as replayed:
        played(fault_of(table))
    assert replayed.value.args == caplog.records[-1].exc_info[1].args

    table.moderate("answer_for", member="s0", action={"do": "vote", "choice": 1})
    sabotaged.until(lambda: table.measures["s1.voted"])
    table.moderate("skip")
    sabotaged.until(lambda: table.measures["s1.voted"])
    assert (table.game.round, len(caplog.records)) == (3, 6)
    table.moderate("dismiss_fault")
    assert sabotaged.until(lambda: table.now.stuck_bots) == ["s0"]
    assert len(caplog.records) == 8


def test_a_bot_whose_every_move_is_refused_gives_up_too(sabotaged, monkeypatch):
    monkeypatch.setattr("stateroom.engine.bots.any_answer", lambda offer, rng: Skip())
    table = sabotaged.table(ballot(pace=0, bots={"s0": "wrong"}))
    sabotaged.until(lambda: table.now.stuck_bots)
    with pytest.raises(Failed, match="Refused"):
        played(fault_of(table))


def test_a_clock_whose_end_fails_stops_and_waits_for_the_moderator(sabotaged, monkeypatch, caplog):
    monkeypatch.setattr(Ballot, "skip", lambda game, scene: 1 / 0)
    table = sabotaged.table(ballot(clocks=True, seconds=1))
    sabotaged.until(lambda: table.room.clock.is_out)
    assert (table.room.clock.due, len(caplog.records)) == (None, 1)
    with pytest.raises(ZeroDivisionError):
        played(fault_of(table))


def test_an_action_that_leaves_offers_that_raise_is_not_taken(sabotaged, monkeypatch):
    sound = Ballot.offers
    monkeypatch.setattr(Ballot, "offers", lambda game: sound(game) if not game.votes else 1 / 0)
    table = sabotaged.table(ballot())
    with pytest.raises(GameFault):
        table.send("s0", "vote", choice=0)
    assert table.views()
    with pytest.raises(ZeroDivisionError):
        played(fault_of(table))


def test_the_script_has_real_dice_and_outlasts_a_rewind_but_a_copy_has_no_fault(sabotaged):
    table = sabotaged.table(ballot(3, real_dice=True))
    table.do("s0", "vote", choice=0)
    table.do("s1", "vote", "awaiting_dice", choice=2)
    with pytest.raises(GameFault):
        table.send("moderator", "enter_dice", faces=[7, 8, 9])
    table.moderate("rewind", to=1)
    assert yaml.safe_load(fault_of(table))["steps"][1:] == [
        {"by": "s0", "do": "vote", "choice": 0},
        {"by": "s1", "do": "vote", "choice": 2, "dice": [7, 8, 9]},
    ]
    assert not imported(sabotaged, archive(table)).room.mishap


@pytest.mark.parametrize("name", installed_games())
def test_in_any_game_the_script_brings_a_bot_to_the_very_view_on_which_it_failed(
    name, open_venue, monkeypatch, caplog
):
    kind, header, venue = find_game(name), header_of(name, pace=0, automatic=True), open_venue()
    sound, moves = bots_of(kind)[best_bot(kind)], count()

    def failing(view, rng):
        if next(moves) < 3:
            return sound(view, rng)
        raise LookupError(view.viewer, view.measures, view.awaited, rng.random())

    monkeypatch.setattr(kind, "bots", {"failing": failing})
    header["options"]["bots"] = {who: "failing" for seat in header["seats"] for who in seat["members"]}
    table = venue.table(header)
    venue.until(lambda: table.now.stuck_bots)
    table.moderate("pause_table", paused=True)
    with pytest.raises(LookupError) as replayed:
        played(fault_of(table))
    assert replayed.value.args == caplog.records[-1].exc_info[1].args


def test_an_action_that_was_taken_gets_its_first_answer_though_it_would_now_fail(sabotaged, monkeypatch):
    table = sabotaged.table(ballot())
    table.do("s0", "vote", key="once", choice=0)
    table.moderate("skip")
    monkeypatch.setattr(Ballot, "apply", lambda *_arguments: 1 / 0)
    table.do("s0", "vote", key="once", choice=0)
    assert not table.room.mishap
