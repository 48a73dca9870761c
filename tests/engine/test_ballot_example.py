"""The small game in examples/ballot, which shows what a game's author has to write."""

from pathlib import Path

from stateroom.engine import View
from stateroom.engine.script import Playthrough, Script

SEATS = [{"id": "a"}, {"id": "b", "members": ["bo", "cy"]}]


def play(*steps, **options):
    start = {"by": "moderator", "do": "start"}
    playthrough = Playthrough(Script("ballot", SEATS, options, steps=[start, *steps]))
    return playthrough, [told.event.sentence(playthrough.names) for told in playthrough.play()][1:]


def vote(by, choice, **more):
    return {"by": by, "do": "vote", "choice": choice, **more}


def test_it_has_under_60_lines():
    source = Path(__file__).parents[2] / "examples" / "ballot" / "stateroom_ballot.py"
    assert len(source.read_text(encoding="utf-8").splitlines()) < 60


def test_the_last_vote_is_tallied_and_opens_the_next_round():
    playthrough, story = play(vote("a", 2), vote("cy", 0))
    assert story == ["Votes for 0, 1 and 2: 1, 0, 1."]
    assert playthrough.measures().items() >= {"table.round": 2, "table.votes": 2, "a.voted": False}.items()


def test_a_seat_votes_once_a_round_for_0_1_or_2():
    playthrough, _story = play(vote("bo", 1), vote("cy", 0, refused=True), vote("a", 3, refused=True))
    assert playthrough.measures().items() >= {"table.votes": 1, "b.choice": 1, "a.choice": None}.items()


def test_only_the_seat_and_the_moderator_know_its_choice():
    playthrough, story = play(vote("bo", 1))
    seen = {who: View(playthrough.game, who, ()).measures for who in ("a", "bo", "cy", "moderator", None)}
    assert [who for who, measures in seen.items() if "b.choice" in measures] == ["bo", "cy", "moderator"]
    assert all(measures["b.voted"] for measures in seen.values())
    assert story == []


def test_skip_tallies_the_votes_so_far_and_the_last_round_ends_the_game():
    playthrough, story = play(vote("a", 1), {"by": "moderator", "do": "skip"}, rounds=1)
    assert story[1:] == ["Votes for 0, 1 and 2: 0, 1, 0.", "That was the last round. The game is over."]
    assert playthrough.measures().items() >= {"table.round": 1, "table.ending": "final_round"}.items()
