"""Rehearsals, and the odds in the scenario editor, without scripts."""

import re

import pytest

from stateroom.engine import Malformed
from stateroom.engine.header import header_of
from stateroom.web.pages import rehearsal
from tests.engine.plugging import write_package
from tests.server_side.clients import words

EDITOR, ODDS = "/games/forbidden-kingdom/documents/soviet", "/games/forbidden-kingdom/odds"


def test_a_rehearsal_plays_the_forms_settings(host):
    (form,) = host.forms("/games/ballot/new")
    reply = host.post("/games/ballot/rehearsal", data=form.values | {"options.rounds": 2})
    assert re.search(r"2 minutes 2 rounds How .* last round 100% Bots played \d+ games", words(reply.text))
    assert "no set end" not in reply.text


def test_a_rehearsal_sets_house_rules_beside_the_usual_ones(host):
    (form,) = host.forms("/games/government/new")
    rules = {"seats": 2, "options.minutes": 30, "options.rounds": 1}
    said = words(host.post("/games/government/rehearsal", data=form.values | rules).text)
    assert re.search(r"Endings Without With .*chaos \d+% ▲ .* Rounds [\d.]+ ▼ 1 ", said)


def test_a_rehearsal_says_when_the_end_was_its_own(host):
    (form,) = host.forms("/games/ballot/new")
    reply = host.post("/games/ballot/rehearsal", data=form.values | {"options.rounds": ""})
    assert "no set end, so the bots stopped after round 20" in reply.text


@pytest.mark.parametrize("path", ["/games/ballot/rehearsal", ODDS])
def test_only_the_host_may_ask(browser, path):
    assert browser().submit(path, seats=2).status_code == 403


def test_there_is_one_rehearsal_at_a_time_and_a_long_one_is_cut_off(monkeypatch):
    with rehearsal._stage, pytest.raises(rehearsal.TooManyRequestsException):
        rehearsal.rehearse(header_of("ballot"))
    monkeypatch.setattr(rehearsal, "PATIENCE_SECONDS", 0.2)
    with pytest.raises(Malformed, match="too long"):
        rehearsal.rehearse(header_of("ballot", {"rounds": 100_000}, seats=40))
    assert not rehearsal._stage.locked()


def test_settings_that_cannot_be_played_are_named():
    with pytest.raises(Malformed, match=r"options\.rounds"):
        rehearsal.rehearse(header_of("ballot", {"rounds": 0}))


def test_a_game_that_prints_can_be_rehearsed(monkeypatch, tmp_path):
    (tmp_path / "noisy.py").write_text("from stateroom_ballot import Ballot; print('Loaded.')")
    write_package(tmp_path, games={"noisy": "noisy:Ballot"})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert rehearsal.rehearse(header_of("noisy", {"rounds": 1}, ["ann", "bo"])).endings["final_round"]


def test_the_odds_need_the_key_and_nothing_else(host):
    (form,) = host.forms(EDITOR)
    unfinished = form.values | {"title": "", "rounds.1.1.estimates.A.2": ""}
    assert "meets every aim" in host.post(ODDS, data=unfinished).text
    reply = host.post(ODDS, data=form.values | {"rounds.1.1.A.2": ""})
    assert reply.status_code == 422
    assert "a whole number in each box" in reply.text
