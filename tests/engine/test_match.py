import subprocess
import sys
from random import Random

import pytest
import yaml
from stateroom_ballot import Ballot, Vote

import stateroom
from stateroom import MODERATOR, Malformed, Match, Refused
from stateroom.engine import bots
from stateroom.engine.library import convert
from stateroom.engine.script import Playthrough, Script


def imported_by(code):
    listing = f"import sys; {code}; print(*sys.modules)"
    return subprocess.run([sys.executable, "-c", listing], capture_output=True, text=True).stdout.split()


def test_importing_stateroom_imports_nothing_else():
    loaded = imported_by("import stateroom")
    assert [name for name in loaded if name.startswith(("stateroom", "msgspec"))] == ["stateroom"]


def test_one_game_is_loaded_without_the_others_or_the_server():
    loaded = imported_by("import stateroom; stateroom.Match('government')")
    assert {name.split(".")[2] for name in loaded if name.startswith("stateroom.games.")} == {"government"}
    assert not {"stateroom_ballot", "litestar", "sqlalchemy", "numpy"} & {*loaded}


def test_every_public_name_is_there_and_no_other():
    assert all(getattr(stateroom, name) and name in dir(stateroom) for name in stateroom.__all__)
    assert not hasattr(stateroom, "Mach")


@pytest.mark.parametrize("name", stateroom.installed_games())
def test_a_finished_match_gives_a_script_that_plays_to_the_same_measures(name):
    kind = stateroom.installed_games()[name]
    match = Match(name, kind.short_seats, kind.short_options | {"rounds": 2}, seed=1).copy(seed=2)
    assert match.finish() == match.outcome
    playthrough = Playthrough(convert(yaml.safe_load(match.script()), Script))
    assert len(list(playthrough.play())) == len(match.story)
    assert playthrough.measures() == match.measures


def test_a_copy_shares_nothing_that_play_changes():
    match = Match("ballot", ["ann", "bo"], {"rounds": 2})
    before = match.script(), match.sentences()
    twin = match.copy()
    twin.finish(lambda view, rng: Vote(1))
    assert (match.script(), match.sentences()) == before
    assert twin.sentences().count("Votes for 0, 1 and 2: 0, 2, 0.") == 2
    assert (repr(match), repr(twin)) == ("<Match of ballot, round 1>", "<Match of ballot, final_round>")


def test_each_hears_only_what_they_were_told():
    match = Match("forbidden-kingdom", ["government", "military", "social", "entrepreneurs"])
    while match.measures["table.phase"] != "voting":
        match.act(MODERATOR, "advance")
    match.act("social", "ballot", choices=["A", "B"])
    public = match.sentences()
    assert match.sentences("military") == public == match.sentences("social")[:-1]
    assert match.sentences(MODERATOR)[-1] == match.sentences("social")[-1]


@pytest.mark.parametrize(
    ("by", "do", "fields", "error", "reason"),
    [
        ("nobody", "roll_event", {}, Malformed, "No member is called 'nobody'"),
        (MODERATOR, "dance", {}, Malformed, "must be one of: start"),
        (MODERATOR, "roll_event", {"hard": True}, Malformed, "unknown field `hard`"),
        (MODERATOR, "roll_event", {"dice": [3]}, Malformed, "Too few dice"),
        (MODERATOR, "roll_event", {"dice": [3, 4, 5]}, Malformed, "Too many dice"),
        (MODERATOR, "roll_event", {"dice": [3, 7]}, Malformed, "has no 7"),
        (MODERATOR, "roll_event", {"dice": "34"}, Malformed, "Expected `array`"),
        (MODERATOR, "start", {}, Refused, "^The game has already started.$"),
    ],
)
def test_an_action_that_fails_says_why_and_changes_nothing(by, do, fields, error, reason):
    match = Match("government", [{"id": seat, "government": "autocracy"} for seat in "ab"])
    before = match.game.to_bytes(), match.script()
    with pytest.raises(error, match=reason):
        match.act(by, do, **fields)
    assert (match.game.to_bytes(), match.script()) == before


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: Match("chess"), "no game called 'chess'"),
        (lambda: Match("ballot", 1), "takes 2 to 40 seats, not 1"),
        (lambda: Match("ballot", ["a", "a"]), "'a' is taken"),
        (lambda: Match("ballot", options={"round": 3}), "no option called 'round'"),
        (lambda: Match("ballot").view("nobody"), "No member"),
        (lambda: Match("ballot").finish(), "no set end"),
        (lambda: stateroom.simulate("ballot", games=0), "at least one game"),
        (lambda: stateroom.simulate("ballot", jobs=-1), "one job"),
    ],
)
def test_what_cannot_be_used_is_named(attempt, reason):
    with pytest.raises(Malformed, match=reason):
        attempt()


def test_finishing_a_round_that_never_ends_raises(monkeypatch):
    monkeypatch.setattr(bots, "MOST_ACTIONS_A_ROUND", 50)
    monkeypatch.setattr(Ballot, "apply", lambda *_move: None)
    with pytest.raises(bots.Stuck, match="Round 1 does not end"):
        Match("ballot", options={"rounds": 1}).finish()


@pytest.mark.parametrize("answer", [None, "vote", Vote])
def test_a_bot_that_returns_no_action_is_at_fault(answer):
    def bot(view, rng):
        return answer

    match, error = Match("ballot", options={"rounds": 1}), "A bot must return an action"
    with pytest.raises(TypeError, match=error):
        match.finish(bot)
    with pytest.raises(TypeError, match=error):
        next(bots.attempts(bot, match.view(match.members[0]), Random(0)))
    results = stateroom.simulate("ballot", games=2, bots=bot)
    assert results.faults == 2
    assert f"{error}, not {answer!r}" in results.first_faults[0].error


def test_a_bot_that_is_a_closure_plays_the_same_games_on_two_cores():
    def always(choice):
        return lambda view, rng: Vote(choice if view.round < 3 else rng.randrange(3))

    one, two = (
        stateroom.simulate("ballot", games=8, bots=always(1), measures=["votes"], jobs=jobs)
        for jobs in (1, 2)
    )
    two.seconds = one.seconds
    assert (one, one.faults) == (two, 0)
