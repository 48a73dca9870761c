"""The small game in examples/ballot, which shows what a game's author has to write."""

from pathlib import Path

import pytest

from stateroom import MODERATOR, Malformed, Match, Refused

SEATS = ["a", {"id": "b", "members": ["bo", "cy"]}]


def voted(options=None, **choices):
    match = Match("ballot", SEATS, options)
    for by, choice in choices.items():
        match.act(by, "vote", choice=choice)
    return match


def test_it_has_under_60_lines():
    source = Path(__file__).parents[2] / "examples" / "ballot" / "stateroom_ballot.py"
    assert len(source.read_text(encoding="utf-8").splitlines()) < 60


def test_the_last_vote_is_tallied_and_opens_the_next_round():
    match = voted(a=2, cy=0)
    assert match.sentences()[1:] == ["Votes for 0, 1 and 2: 1, 0, 1."]
    assert match.measures.items() >= {"table.round": 2, "table.votes": 2, "a.voted": False}.items()


def test_a_seat_votes_once_a_round_for_0_1_or_2():
    match = voted(bo=1)
    with pytest.raises(Refused):
        match.act("cy", "vote", choice=0)
    with pytest.raises(Malformed):
        match.act("a", "vote", choice=3)
    assert match.measures.items() >= {"table.votes": 1, "b.choice": 1, "a.choice": None}.items()


def test_only_the_seat_and_the_moderator_know_its_choice():
    match = voted(bo=1)
    seen = {who: match.view(who).measures for who in ("a", "bo", "cy", MODERATOR, None)}
    assert [who for who, measures in seen.items() if "b.choice" in measures] == ["bo", "cy", MODERATOR]
    assert all(measures["b.voted"] for measures in seen.values())
    assert match.sentences(MODERATOR)[1:] == []


def test_skip_tallies_the_votes_so_far_and_the_last_round_ends_the_game():
    match = voted({"rounds": 1}, a=1)
    match.act(MODERATOR, "skip")
    assert match.sentences()[2:] == [
        "Votes for 0, 1 and 2: 0, 1, 0.",
        "That was the last round. The game is over.",
    ]
    assert match.measures.items() >= {"table.round": 1, "table.ending": "final_round"}.items()
