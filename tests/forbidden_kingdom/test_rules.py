"""The rulebook, and rulings K1 to K8."""

import pytest

from stateroom.engine import Malformed
from tests.forbidden_kingdom.driver import FACTIONS, NOTHING, TRACKS, Table, calm, issue

ONLY_THE_MODERATOR = "Only the moderator may do that."


def with_the_government_in_disgrace(rounds=4):
    """At the opening of round 3."""
    return Table(key=calm(rounds)).play("BB", "BB")


def test_all_begin_on_green_a_with_every_track_at_0():
    table = Table(start=False)
    assert (table["table.round"], table["table.phase"], table.tracks) == (0, None, NOTHING)
    assert table.positions == "green_a green_a green_a green_a"
    for do in ("advance", "tally", "skip", "end"):
        assert table.refusal("moderator", do) == "The game has not started yet."


def test_a_round_is_strategy_negotiation_voting_and_an_event():
    table = Table()
    assert (table["table.round"], table["table.phase"]) == (1, "strategy")
    assert table.refusal("ann", "advance") == ONLY_THE_MODERATOR
    table.gm("advance")
    assert table["table.phase"] == "negotiation"
    assert table.refusal("ann", "ballot", choices=["A", "A"]) == "No vote is open."
    assert table.refusal("moderator", "tally") == "No vote is open."
    table.gm("advance")
    assert table.refusal("moderator", "advance") == "The vote ends with its tally."
    assert table.refusal("ann", "tally") == ONLY_THE_MODERATOR
    assert table.refusal("ann", "roll") == "The dice come after the tally. (Rule K5)"
    table.gm("tally")
    assert table.refusal("moderator", "advance") == "The round ends with the fourth die. (Rule K5)"
    table.roll(5, 5, 5, 5)
    assert (table["table.round"], table["table.phase"]) == (2, "strategy")


@pytest.mark.parametrize("choices", [[], ["A"], ["A", "B", "A"], ["A", "C"], ["a", "b"], "AB", None])
def test_a_ballot_is_a_or_b_on_each_of_two_issues(choices):
    with pytest.raises(Malformed, match="choices"):
        Table().reach("voting").do("ann", "ballot", choices=choices)


def test_k1_any_member_may_replace_the_ballot_until_the_tally_even_when_all_have_voted():
    table = Table().reach("voting")
    for seat in FACTIONS:
        table.do(seat, "ballot", choices=["B", "B"])
    assert table.asked() == {"tally": ["moderator"]}
    table.do("ann", "ballot", choices=["B", "A"])
    table.gm("tally")
    assert table.game.results[0].passed == ["B", "A"]
    assert table.refusal("ann", "ballot", choices=["B", "B"]) == "No vote is open."


def test_k1_a_missing_ballot_is_the_partys_line_and_not_last_rounds_ballot():
    table = Table(key=[[issue("B"), issue("A")]] * 2).play("AB AB AB AB", "AB AB AB -")
    assert [result.passed for result in table.game.results] == [["A", "B"], ["B", "A"]]
    assert table.positions == "yellow_b yellow_b yellow_b green_c"


@pytest.mark.parametrize(
    ("ballots", "tracks", "positions"),
    [
        ("AB AB AB AB", (1, 0, 0, 1), "green_b green_b green_b green_b"),
        ("BA BA BA BA", (0, 1, 1, 0), "green_b green_b green_b green_b"),
        ("BA BA BA AB", (1, 0, 0, 1), "yellow_a yellow_a yellow_a green_b"),
        ("BA BB BB BA", (0, 1, 0, 1), "yellow_a green_b green_b yellow_a"),
        ("BB AA BB AA", (1, 0, 0, 1), "yellow_a yellow_a yellow_a yellow_a"),
    ],
)
def test_k2_k3_defiance_wins_only_if_unanimous_and_only_voting_with_both_results_advances(
    ballots, tracks, positions
):
    key = [[issue("A", (1, 0, 0, 0), (0, 1, 0, 0)), issue("B", (0, 0, 1, 0), (0, 0, 0, 1))]]
    table = Table(key=key).vote(ballots)
    assert (table.tracks, table.positions) == (tracks, positions)


def test_k2_unanimity_is_among_those_with_a_vote():
    table = with_the_government_in_disgrace().vote("- BA BA BA")
    assert table.game.results[-1].passed == ["B", "A"]


def test_k2_with_nobody_left_to_vote_the_party_wins():
    table = Table(key=calm(3)).play("AB BA AB BA", "AB BA AB BA").reach("voting")
    assert table.asked() == {"tally": ["moderator"]}
    table.gm("tally")
    assert (table.game.results[-1].passed, table.ending) == (["A", "A"], ("party_rule", []))


@pytest.mark.parametrize(
    ("ballots", "path"),
    [
        ("AA AA AA AA BB AA", "green_b green_c inner_circle inner_circle yellow_c inner_circle"),
        ("BB AA BA AA AB BB", "yellow_a green_b yellow_b green_c yellow_c disgrace"),
        ("AA BB BB - BB BB", "green_b yellow_b disgrace green_a yellow_a disgrace"),
    ],
)
def test_k3_each_step_forward_and_back(ballots, path):
    table = Table(key=calm(6))
    assert [table.play(ballot)["government.position"] for ballot in ballots.split()] == path.split()


def test_k3_a_place_in_the_inner_circle_is_won_once_and_then_kept():
    table = Table(key=calm(4)).play("", "").vote()
    assert "Military won a place in the Inner Circle." in table.told()
    table.roll(5, 5, 5, 5)
    assert "Military stayed in the Inner Circle." in table.vote().told()


def test_k4_both_effects_are_one_sum_and_tracks_stay_within_5():
    table = Table(key=[[issue(A=(-6, 7, 3, 0)), issue(A=(2, -3, 3, 0))], *calm(1)]).vote()
    assert (table.tracks, table["table.phase"]) == ((-4, 4, 5, 0), "event")
    assert Table(key=[[issue(A=(0, 0, 0, -9)), issue()]]).vote().tracks == (0, 0, 0, -5)


def test_k4_markers_move_before_the_regime_falls():
    table = Table(key=[*calm(1), [issue(A=(-5, 0, 0, 0)), issue()], *calm(1)]).play("BB", "BB")
    assert table.ending == ("regime_change", ["government"])


@pytest.mark.parametrize(
    ("measure", "to"), [("table.face", 6), ("table.face", -6), ("table.round", 2), ("social.position", 1)]
)
def test_k4_only_a_track_can_be_adjusted_and_only_within_5(measure, to):
    reason = Table().refusal("moderator", "adjust", measure=measure, to=to)
    beyond, other = "A track stays within −5 and +5. (Rule K4)", "That measure cannot be set to that value."
    assert reason == (beyond if measure == "table.face" else other)


@pytest.mark.parametrize(("face", "change"), [(1, -2), (2, -1), (3, -1), (4, -1), (5, 0), (6, 2)])
def test_k5_each_faction_rolls_once_for_its_own_track_which_moves_at_once(face, change):
    for seat, own in zip(FACTIONS, ["face", "authority", "populace", "wealth"], strict=True):
        table = Table(key=calm(2)).vote()
        table.do(seat, "roll", face)
        assert table.tracks == tuple(change * (track == own) for track in TRACKS)
        assert table.refusal(seat, "roll") == "Your faction has already rolled. (Rule K5)"


def test_k5_the_disgraced_roll_too_and_a_teammate_cannot_roll_again():
    table = with_the_government_in_disgrace().vote()
    table.adjust("face", 4)
    table.do("ann", "roll", 6)
    assert table.tracks == (5, 0, 0, 0)
    assert table.refusal("government", "roll") == "Your faction has already rolled. (Rule K5)"


def test_k6_a_die_that_reaches_minus_5_ends_nothing_before_the_fourth():
    table = Table(key=calm(2)).vote()
    table.adjust("face", -4)
    table.roll(1, 5, 5)
    assert (table.tracks, table.ending) == ((-5, 0, 0, 0), (None, []))
    table.do("entrepreneurs", "roll", 6)
    assert (table.ending, table["table.round"], table["table.phase"]) == (("regime_change", []), 1, None)
    assert table.positions == "disgrace disgrace disgrace disgrace"


@pytest.mark.parametrize(("track", "ending"), [("face", None), ("wealth", "regime_change")])
def test_k6_an_adjustment_between_the_dice_tests_every_track(track, ending):
    table = Table(key=calm(2)).vote()
    table.adjust("face", -4)
    table.roll(1)
    table.adjust(track, 0)
    assert table["table.ending"] == ending


def test_k6_regime_change_in_the_last_round_turns_out_the_inner_circle():
    table = Table(key=[*calm(2), [issue(), issue(A=(0, -5, 0, 0))]]).play("BB", "BB", "")
    assert table.positions == "inner_circle disgrace disgrace disgrace"
    assert table.ending == ("regime_change", ["government"])


def test_k7_disgrace_costs_the_next_vote_and_lasts_through_that_rounds_dice():
    table = with_the_government_in_disgrace().reach("voting")
    reason = table.refusal("ann", "ballot", choices=["A", "A"])
    assert reason == "A faction in disgrace has no vote this round. (Rule K7)"
    table.vote().roll(5, 5, 5)
    assert table["government.position"] == "disgrace"
    table.do("entrepreneurs", "roll", 5)
    assert table["government.position"] == "green_a"


def test_k7_a_collapse_on_the_fourth_die_comes_before_the_return():
    table = with_the_government_in_disgrace().vote()
    table.adjust("wealth", -4)
    table.roll(5, 5, 5, 2)
    assert table.ending == ("regime_change", ["government"])


def test_k7_k8_the_last_round_has_no_event_and_its_end_returns_only_the_earlier_disgraced():
    table = Table(key=calm(3)).play("BB", "BB BB").vote("- BB")
    assert table.positions == "green_a disgrace inner_circle inner_circle"
    assert (table.ending, table["table.round"]) == (("party_rule", ["social", "entrepreneurs"]), 3)
    for do in ("start", "advance", "skip", "end"):
        assert table.refusal("moderator", do) == "The game is over."


@pytest.mark.parametrize("phase", ["strategy", "negotiation", "voting"])
def test_k8_end_counts_no_ballot_and_returns_the_disgraced(phase):
    table = with_the_government_in_disgrace().reach(phase)
    table.gm("end")
    assert (table.positions, table.ending) == ("green_a green_c green_c green_c", ("party_rule", []))


def test_k8_end_after_a_tally_leaves_the_newly_disgraced_in_disgrace():
    table = Table(key=calm(4)).play("BB", "BB BB").vote("- BB")
    table.gm("end")
    assert table.positions == "green_a disgrace inner_circle inner_circle"


def test_k8_end_between_the_dice_tests_for_regime_change_before_anyone_returns():
    table = with_the_government_in_disgrace().vote()
    table.adjust("face", -4)
    table.roll(2)
    table.gm("end")
    assert table.ending == ("regime_change", ["government"])


def test_when_all_are_ready_the_table_waits_for_the_moderator_and_a_faction_can_take_it_back():
    table = Table()
    for seat in FACTIONS:
        assert "advance" not in table.asked()
        table.do(seat, "ready")
    assert (table["table.phase"], table.asked()) == ("strategy", {"advance": ["moderator"]})
    assert table.refusal("ann", "ready") == "Your faction has already said so."
    table.do("ann", "ready", ready=False)
    assert table.asked() == {"ready": ["government", "ann"]}
    table.gm("advance")
    assert [table[f"{seat}.ready"] for seat in FACTIONS] == [False] * 4
    assert table.reach("voting")["social.ready"] is None
    assert table.refusal("ann", "ready") == "That is not something that you may do now."


def test_skip_opens_the_next_phase_counts_the_ballots_and_rolls_the_missing_dice():
    table = Table(key=calm(2))
    table.gm("skip")
    table.gm("skip")
    table.do("social", "ballot", choices=["B", "A"])
    table.gm("skip")
    assert table.positions == "green_b green_b yellow_a green_b"
    table.do("military", "roll", 5)
    table.gm("skip", 1, 2, 6)
    assert (table.tracks, table["table.round"]) == ((-2, 0, 2, -1), 2)
