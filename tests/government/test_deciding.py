"""G1 to G5: motions, vetoes and elections."""

import pytest

from tests.government.driver import Table, dice_for

SIX = "ann bo cy di ed flo"


def assembly(form, members="ann bo cy"):
    """A country in which ann leads, if anyone does, and which is about to choose its policy."""
    table = Table(f"home {form} {members}", "north autocracy", "isles autocracy")
    table.event()
    return table


def vetoed(members):
    table = assembly("republic", members)
    table.propose("bo", "develop")
    table.gm("close_vote")
    table.do("ann", "veto")
    return table


def polling(members="ann bo cy di"):
    return Table(f"home republic {members}", "north autocracy", elect=False)


@pytest.mark.parametrize("form", ["autocracy", "communist"])
def test_g1_a_ruler_or_chairman_decides_alone_and_at_once(form):
    table = assembly(form)
    assert table.refusal("bo", "propose", policy="pass") == "In home, ann alone decides. (Rule G1)"
    table.propose("ann", "develop", 6, 6)
    assert (table["home.points"], table["table.turn"]) == (1, "north")


def test_g1_proposing_is_a_vote_in_favour_and_one_motion_is_open_at_a_time():
    table = assembly("democracy")
    table.propose("bo", "develop")
    assert table.asked() == {"vote": ["ann", "cy"]}
    assert table.refusal("bo", "vote", approve=False) == "You have already voted. (Rule G2)"
    assert table.refusal("cy", "propose", policy="pass").endswith("(Rule G1)")


@pytest.mark.parametrize(
    ("policy", "target", "measure", "to"),
    [
        ("develop", None, "home.points", 10),
        ("strike", "north", "north.points", -10),
        ("adopt", "north", "north.points", 10),
    ],
)
def test_g1_a_motion_that_an_adjust_makes_illegal_was_never_proposed(policy, target, measure, to):
    table = assembly("democracy", "ann bo")
    for _failure in range(2):
        table.propose("ann", "pass")
        table.vote("-bo")
    table.propose("ann", policy, target=target)
    table.adjust(measure, to)
    assert table.asked() == {"propose": ["ann", "bo"]}
    table.propose("ann", "pass")
    table.vote("-bo")
    assert table["table.turn"] != "home"


def test_g1_an_offer_of_statehood_lapses_while_the_target_decides():
    table = Table("home democracy ann bo", "north autocracy")
    table.play("home", "adopt", target="north")
    table.adjust("north.points", 10)
    assert table.asked() == {"propose": ["ann", "bo"]}


def test_g1_a_motion_to_rebel_lapses_when_the_occupier_falls():
    table = Table("north autocracy", "home democracy ann bo", "isles autocracy")
    table.conquer("north", "home")
    table.event()
    table.propose("ann", "rebel")
    table.adjust("north.points", -10)
    assert table.asked() == {"propose": ["ann", "bo"]}


def test_g1_a_motion_that_is_still_legal_survives_an_adjust():
    table = assembly("democracy")
    table.propose("ann", "invade", target="north")
    table.adjust("north.points", -10)
    table.vote("+bo")
    assert table["north.occupier"] == "home"


@pytest.mark.parametrize(
    ("members", "votes", "result"),
    [
        ("ann bo", "+bo", "carries “Pass”: 2 for, 0 against, 2 needed."),
        ("ann bo", "-bo", "rejects “Pass”: 1 for, 1 against, 2 needed."),
        ("ann bo cy", "-bo +cy", "carries “Pass”: 2 for, 1 against, 2 needed."),
        ("ann bo cy di", "+bo +cy", "carries “Pass”: 3 for, 0 against, 3 needed."),
        ("ann bo cy di", "+bo -cy -di", "rejects “Pass”: 2 for, 2 against, 3 needed."),
        (SIX, "-bo -cy -di", "rejects “Pass”: 1 for, 3 against, 4 needed."),
    ],
)
def test_g2_a_motion_needs_more_than_half_and_closes_once_certain(members, votes, result):
    table = assembly("democracy", members)
    table.propose("ann", "pass")
    table.vote(votes)
    assert table.told()[0] == f"home {result}"


@pytest.mark.parametrize(
    ("votes", "result"),
    [
        ("+bo -cy", "carries “Pass”: 2 for, 1 against, 2 needed."),
        ("-bo", "rejects “Pass”: 1 for, 1 against, 2 needed."),
    ],
)
def test_g2_a_closed_vote_counts_only_the_votes_cast(votes, result):
    table = assembly("democracy", SIX)
    table.propose("ann", "pass")
    table.vote(votes)
    table.gm("close_vote")
    assert table.told()[0] == f"home {result}"


@pytest.mark.parametrize(("proposer", "votes"), [("ann", "+bo"), ("bo", "+ann")])
def test_g3_a_president_who_voted_in_favour_has_signed(proposer, votes):
    table = assembly("republic")
    table.propose(proposer, "develop")
    table.vote(votes, 6, 6)
    assert table["home.points"] == 1


@pytest.mark.parametrize("votes", ["+cy", "-ann +cy"])
@pytest.mark.parametrize(("by", "do"), [("ann", "sign"), ("moderator", "close_vote")])
def test_g3_otherwise_a_carried_motion_waits_for_a_signature(votes, by, do):
    table = assembly("republic")
    table.propose("bo", "develop")
    table.vote(votes)
    assert table.asked() == {"sign": ["ann"], "veto": ["ann"]}
    assert table.refusal("bo", "veto").endswith("(Rule G3)")
    table.do(by, do, 6, 6)
    assert table["home.points"] == 1


def test_g3_a_veto_opens_a_fresh_ballot_of_everyone():
    table = vetoed("ann bo cy")
    assert table.asked() == {"vote": ["ann", "bo", "cy"]}
    assert table.refusal("ann", "veto").endswith("(Rule G3)")


@pytest.mark.parametrize(
    ("members", "votes", "count"),
    [
        ("ann bo", "+bo +ann", "2 for, 0 against, 2 needed"),
        ("ann bo cy di", "-ann +bo +cy +di", "3 for, 1 against, 3 needed"),
        ("ann bo cy di ed", "+bo +cy +di +ed", "4 for, 0 against, 4 needed"),
        (SIX, "-ann -bo +cy +di +ed +flo", "4 for, 2 against, 4 needed"),
    ],
)
def test_g3_two_thirds_override_a_veto(members, votes, count):
    table = vetoed(members)
    table.vote(votes, 6, 6)
    assert (table.told()[0], table["home.points"]) == (f"home overrides the veto: {count}.", 1)


def test_g3_a_veto_stands_once_two_thirds_are_out_of_reach():
    table = vetoed("ann bo cy di ed")
    table.vote("+bo +cy -ann -di")
    assert table.told() == ["The veto stands in home: 2 for, 2 against, 4 needed."]
    assert "propose" in table.asked()


def test_g3_abstentions_do_not_sink_an_override():
    table = vetoed(SIX)
    table.vote("+bo +cy -ann")
    table.gm("close_vote", 6, 6)
    assert table.told()[0] == "home overrides the veto: 2 for, 1 against, 2 needed."


def test_g3_an_empty_override_ballot_fails():
    table = vetoed(SIX)
    table.gm("close_vote")
    assert table.told() == ["The veto stands in home: 0 for, 0 against, 1 needed."]


def test_g4_the_third_failed_motion_ends_the_turn_and_the_next_turn_counts_afresh():
    table = vetoed("ann bo")
    table.vote("-ann")
    for turn in ("home", "north"):
        table.propose("ann", "pass")
        table.vote("-bo")
        assert table["table.turn"] == turn
    table.choosing("home")
    table.propose("ann", "pass")
    table.vote("-bo")
    assert table["table.turn"] == "home"


def test_g5_more_than_half_of_the_members_elect_at_once():
    table = polling()
    table.ballots("ann:cy bo:cy")
    assert table["home.leader"] is None
    table.ballots("di:cy")
    assert table.told() == ["home elects cy as president: 3 for, 0 against, 3 needed."]
    assert table["table.turn"] == "home"


@pytest.mark.parametrize(
    ("votes", "finalists"),
    [
        ("ann:di bo:di cy:cy di:bo", ["bo", "di"]),
        ("ann:di bo:cy cy:bo di:ann", ["ann", "bo"]),
        ("ann:di bo:di cy:cy di:cy", ["cy", "di"]),
    ],
)
def test_g5_the_top_two_go_to_a_run_off_with_ties_by_member_order(votes, finalists):
    table = polling()
    table.ballots(votes)
    assert table.view("ann").awaited[0].fields == {"candidate": finalists}
    assert table.asked() == {"elect": ["ann", "bo", "cy", "di"]}


@pytest.mark.parametrize(("die", "leader"), list(enumerate(["bo", "di"] * 3, 1)))
def test_g5_a_tied_run_off_takes_a_die_which_is_odd_for_the_earlier_member(die, leader):
    table = polling()
    table.ballots("ann:di bo:di cy:cy di:bo")
    assert table.told() == ["No majority in home: the best had 2 of 4, 3 needed. Run-off: bo, di."]
    table.ballots("ann:di bo:di cy:bo di:bo", die)
    assert table["home.leader"] == leader


def test_g5_a_closed_election_needs_more_than_half_of_the_votes_cast():
    table = polling(SIX)
    table.ballots("ann:flo bo:flo cy:cy")
    table.gm("close_vote")
    assert table.told() == ["home elects flo as president: 2 for, 1 against, 2 needed."]


def test_g5_close_vote_closes_every_election_in_seat_order_even_with_no_votes():
    table = Table("west republic ann bo cy", "east communist ivan jun", elect=False)
    table.gm("close_vote")
    assert (table["west.leader"], table["east.leader"], table["table.turn"]) == (None, None, None)
    table.gm("close_vote", 2, 1)
    assert (table["west.leader"], table["east.leader"], table["table.turn"]) == ("bo", "ivan", "west")


def test_g5_nobody_sees_a_vote_in_an_election():
    first, second = polling(), polling()
    first.ballots("ann:bo")
    second.ballots("ann:cy")
    for viewer in ("bo", "north", "moderator", None):
        assert first.view(viewer).details == second.view(viewer).details
    assert first.told() == []


@pytest.mark.parametrize(("form", "rounds"), [("republic", [6, 11, 16]), ("communist", [9, 17])])
def test_a_leader_serves_a_term_that_counts_the_turn_of_the_election_and_may_stand_again(form, rounds):
    table = Table("north autocracy", f"home {form} ann bo", rounds=17)
    elections = []
    while not table["table.ending"]:
        if table["home.leader"] is None:
            elections.append((table["table.round"], table["table.turn"]))
            table.elect("ann")
        table.gm("skip")
    assert elections == [(number, "home") for number in rounds]


def test_a_conversion_ends_the_old_office_and_starts_a_whole_term():
    table = Table("home republic ann bo", "north autocracy")
    table.play("home", "socialist_reforms", *dice_for(10))
    assert table.figures("home", "government leader") == ("republic", "ann")
    table.reach("home")
    assert table.figures("home", "government leader") == ("communist", None)
    table.elect("bo")
    while table["home.leader"]:
        table.gm("skip")
    assert table["table.round"] == 10


def test_a_conversion_takes_effect_even_in_a_utopia():
    table = Table("home communist ann bo", "north autocracy")
    table.play("home", "democratic_reforms", *dice_for(10))
    table.adjust("home.points", 10)
    table.reach("home")
    assert table.figures("home", "government status leader") == ("democracy", "utopia", None)
    assert table.asked() == {"roll_event": ["moderator"]}
