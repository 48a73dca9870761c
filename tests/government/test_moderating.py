"""Setting up, skipping, adjusting, and the reasons for refusals."""

import pytest

from stateroom.engine.header import Header
from stateroom.engine.refusals import Malformed
from stateroom.games.government.setup import Goals
from tests.government.driver import STALEMATE, Table, autocracies


@pytest.mark.parametrize("form", ["democracy", "republic", "communist"])
def test_a_seat_of_one_is_an_autocracy_or_a_team_on_one_device(form):
    with pytest.raises(Malformed, match="home has one member"):
        Table(f"home {form}", "north autocracy")
    assert Table(f"home {form}", "north autocracy", one_device=["home"])["table.turn"] == "home"


@pytest.mark.parametrize("count", [1, 13])
def test_a_game_takes_two_to_twelve_seats(count):
    with pytest.raises(Malformed, match="2 to 12 seats"):
        Table(*(f"s{number} autocracy" for number in range(count)))


@pytest.mark.parametrize("options", [{"utopia_level": 0}, {"failure_level": 0}, {"rounds": 0}, {"turns": 3}])
def test_options_that_make_no_game_are_refused(options):
    with pytest.raises(Malformed, match=next(iter(options))):
        autocracies(**options)


def test_nothing_but_start_is_accepted_before_the_start():
    table = autocracies("a b")
    seats = [{"id": seat, "government": "autocracy"} for seat in "ab"]
    table.game, _names = Header("government", seats).ready()
    assert (table["table.round"], table["table.turn"]) == (0, None)
    for do, fields in {
        "end": {},
        "skip": {},
        "roll_event": {},
        "adjust": {"measure": "a.tech", "to": 2},
    }.items():
        assert table.refusal("moderator", do, **fields) == "The game has not started yet."


@pytest.mark.parametrize(
    ("seats", "options", "goals"),
    [
        ("a b", {}, Goals(-10, 10, 60)),
        ("a b c d e f", {"minutes": 30}, Goals(-7, 3, 10)),
        ("a b c d", {"minutes": 40}, Goals(-8, 4, 20)),
        ("a b c d", {"minutes": 1}, Goals(-7, 3, 1)),
        ("a b", {"minutes": 600}, Goals(-10, 10, 60)),
        ("a b c d", {"minutes": 40, "utopia_level": 7, "rounds": 3}, Goals(-8, 7, 3)),
    ],
)
def test_minutes_fit_whichever_goals_are_not_given(seats, options, goals):
    assert autocracies(seats, **options).view(None).details.goals == goals


def test_the_moderator_may_make_this_round_the_last():
    table = autocracies("a b")
    table.gm("call_last_round")
    assert table.refusal("moderator", "call_last_round") == "This is already the last round."
    table.play("b", "pass")
    assert (table["table.ending"], table["table.round"]) == ("chaos", 1)


def test_skip_leaves_an_event_unrolled_and_then_passes():
    table = autocracies()
    table.gm("skip")
    assert table.asked() == {"propose": ["a"]}
    table.gm("skip")
    assert (table["table.turn"], table["a.points"]) == ("b", 0)


def test_skip_passes_the_turn_and_leaves_a_war_undecided():
    table = autocracies()
    table.play("a", "invade", *STALEMATE, target="b")
    table.event()
    table.gm("skip")
    assert (table["table.turn"], table["b.wars"]) == ("c", 1)


def test_skip_closes_an_election_a_ballot_and_a_wait_for_a_signature():
    table = Table("home republic ann bo cy", "north autocracy", elect=False)
    table.ballots("bo:ann")
    table.gm("skip")
    table.event()
    table.propose("bo", "develop")
    table.gm("skip")
    assert table.asked() == {"sign": ["ann"], "veto": ["ann"]}
    table.gm("skip", 6, 6)
    assert table["home.points"] == 1


@pytest.mark.parametrize(
    ("measure", "to", "reason"),
    [
        ("state.points", 1, "(Rule G16)"),
        ("state.tech", 2, "(Rule G16)"),
        ("anarchy.points", 0, "(Rule G9)"),
        ("anarchy.tech", 2, "(Rule G9)"),
        ("utopia.points", 0, "(Rule G8)"),
        ("utopia.tech", 0, "(Rule G6)"),
        ("home.tech", 0, "(Rule G6)"),
        *((name, "high", "cannot be set to that value.") for name in ["home.points", "home.tech"]),
        *((name, 1, "can be adjusted.") for name in ["home.wars", "table.round", "mars.points", "home", ""]),
    ],
)
def test_adjust_is_refused_for_states_anarchies_frozen_points_and_other_measures(measure, to, reason):
    table = Table("home democracy ann bo", "state autocracy", "anarchy autocracy", "utopia autocracy")
    table.adopt("home", "state")
    table.adjust("anarchy.points", -10)
    table.adjust("utopia.points", 10)
    assert table.refusal("moderator", "adjust", measure=measure, to=to).endswith(reason)
    table.adjust("utopia.tech", 4)
    assert table["utopia.tech"] == 4


@pytest.mark.parametrize(
    ("by", "do", "fields", "reason"),
    [
        ("north", "propose", {"policy": "pass"}, "It is home’s turn."),
        ("moderator", "propose", {"policy": "pass"}, "That is for a country’s members to do."),
        ("ann", "propose", {"policy": "extradite"}, "another form of government than home’s."),
        ("ann", "propose", {"policy": "rebel"}, "Only an occupied country may rebel. (Rule G14)"),
        ("ann", "propose", {"policy": "develop", "target": "north"}, "That policy takes no target."),
        ("ann", "propose", {"policy": "invade"}, "as its target."),
        ("ann", "propose", {"policy": "invade", "target": "mars"}, "as its target."),
        ("ann", "propose", {"policy": "pass", "hands": True}, "votes by show of hands."),
        ("ann", "count_hands", {"ayes": 2, "noes": 0}, "votes by show of hands."),
        ("ann", "vote", {"approve": True}, "no motion is open. (Rule G1)"),
        ("ann", "sign", {}, "no motion is open. (Rule G1)"),
        ("ann", "elect", {"candidate": "bo"}, "home is not holding an election. (Rule G5)"),
        ("ann", "roll_event", {}, "Only the moderator may do that."),
        ("ann", "adjust", {"measure": "home.points", "to": 9}, "Only the moderator may do that."),
        ("moderator", "roll_event", {}, "no motion is open. (Rule G1)"),
        ("moderator", "roll_war", {}, "no motion is open. (Rule G1)"),
        ("moderator", "close_vote", {}, "No vote is open. (Rule G2)"),
        ("moderator", "start", {}, "The game has already started."),
    ],
)
def test_a_refusal_while_a_policy_is_chosen_gives_its_reason(by, do, fields, reason):
    table = Table("home republic ann bo", "north autocracy")
    table.event()
    assert table.refusal(by, do, **fields).endswith(reason)


@pytest.mark.parametrize(
    ("by", "do", "fields", "reason"),
    [
        ("ann", "elect", {"candidate": "bo"}, "You have already voted."),
        ("bo", "elect", {"candidate": "north"}, "Only a member of home can be chosen."),
        ("north", "elect", {"candidate": "ann"}, "north is not holding an election."),
        ("north", "propose", {"policy": "pass"}, "home must finish its election first."),
        ("moderator", "roll_event", {}, "home must finish its election first."),
    ],
)
def test_a_refusal_during_an_election_names_g5(by, do, fields, reason):
    table = Table("north autocracy", "home republic ann bo", elect=False)
    table.ballots("ann:ann")
    assert table.refusal(by, do, **fields) == f"{reason} (Rule G5)"
