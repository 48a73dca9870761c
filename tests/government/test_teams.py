"""Teams round one device, marks, and members who come and go."""

import pytest

from stateroom.games.government.events import Plan
from stateroom.games.government.printed import Policy
from tests.government.driver import Table


def one_device(form, **more):
    return Table(f"home {form}", "north autocracy", "isles democracy ivan jun", one_device=["home"], **more)


def show_of_hands(form):
    table = one_device(form)
    table.event()
    table.propose("home", "develop", hands=True)
    return table


def marks(table, viewer):
    return {member: plan.policy for member, plan in table.view(viewer).details.marks.items()}


def voting(members="ann bo cy", form="democracy"):
    table = Table(f"home {form} {members}", "north autocracy")
    table.event()
    table.propose("bo", "develop")
    return table


@pytest.mark.parametrize("form", ["democracy", "republic", "communist"])
def test_without_a_show_of_hands_the_devices_one_vote_carries(form):
    table = one_device(form)
    table.event()
    table.propose("home", "develop", 6, 6)
    assert table["home.points"] == 1


def test_a_show_of_hands_carries_with_more_than_half():
    table = show_of_hands("democracy")
    table.do("home", "count_hands", 6, 6, ayes=3, noes=2)
    assert table.told()[0] == "home carries “Develop”: 3 for, 2 against, 3 needed."


@pytest.mark.parametrize(("ayes", "noes"), [(2, 2), (0, 0), (1, 4)])
def test_a_tied_empty_or_lost_show_of_hands_fails(ayes, noes):
    table = show_of_hands("democracy")
    table.do("home", "count_hands", ayes=ayes, noes=noes)
    assert (table["table.turn"], table.asked()) == ("home", {"propose": ["home"]})


@pytest.mark.parametrize(("ayes", "noes", "dice", "points"), [(4, 2, (6, 6), 1), (3, 2, (), 0)])
def test_a_president_may_veto_a_show_of_hands_and_two_thirds_override(ayes, noes, dice, points):
    table = show_of_hands("republic")
    table.do("home", "count_hands", ayes=3, noes=2)
    assert table.refusal("home", "count_hands", ayes=5, noes=0).endswith("(Rule G3)")
    table.do("home", "veto")
    table.do("home", "count_hands", *dice, ayes=ayes, noes=noes)
    assert table["home.points"] == points


def test_an_election_by_hands_needs_more_than_half():
    table = one_device("communist", elect=False)
    assert table.refusal("home", "count_hands", ayes=2, noes=2).endswith("(Rule G5)")
    table.do("home", "count_hands", ayes=3, noes=2)
    assert table.told() == ["home elects home as chairman: 3 for, 2 against, 3 needed."]


def test_closing_an_election_with_one_candidate_installs_them():
    table = one_device("republic", elect=False)
    table.gm("close_vote")
    assert (table["home.leader"], table["table.turn"]) == ("home", "home")


def test_a_chairman_needs_no_show_of_hands_and_is_told_so():
    table = one_device("communist")
    table.event()
    reason = table.refusal("home", "propose", policy="develop", hands=True)
    assert reason == "In home, home alone decides. (Rule G1)"


def test_a_team_on_one_device_answers_an_offer_of_statehood_by_hands():
    table = one_device("democracy")
    table.play("isles", "adopt", target="home")
    table.do("home", "count_hands", ayes=4, noes=1)
    assert table["home.parent"] == "isles"


def test_a_device_has_one_vote_once_its_country_has_other_members():
    table = one_device("democracy")
    table.event()
    table.propose("home", "adopt", target="north")
    table.vote("+north")
    table.choosing("home")
    table.propose("north", "pass")
    assert table.refusal("home", "count_hands", ayes=5, noes=0).endswith("show of hands.")
    assert table.asked() == {"vote": ["home"]}


def test_only_the_team_and_the_moderator_see_a_mark_and_the_last_one_stands():
    table = Table("north autocracy", "home autocracy ann bo")
    table.do("bo", "mark", policy="develop")
    table.do("bo", "mark", policy="invade", target="north")
    assert table.told() == []
    for viewer in ("ann", "bo", "moderator"):
        assert table.view(viewer).details.marks == {"bo": Plan(Policy.INVADE, "north")}
    assert marks(table, "north") == marks(table, None) == {}


def test_marks_clear_when_their_countrys_turn_ends():
    table = Table("north autocracy", "home autocracy ann bo")
    table.do("bo", "mark", policy="develop")
    table.choosing("home")
    table.do("north", "mark", policy="research")
    assert marks(table, "ann") == {"bo": "develop"}
    table.propose("ann", "pass")
    assert marks(table, "moderator") == {"north": "research"}


def test_a_mark_must_be_legal_and_is_hidden_once_it_is_not():
    table = Table("north autocracy", "home autocracy ann bo")
    assert table.refusal("bo", "mark", policy="rebel").endswith("(Rule G14)")
    table.do("bo", "mark", policy="develop")
    table.adjust("home.points", 10)
    assert marks(table, "ann") == {}


def test_a_country_that_will_convert_marks_the_policies_of_its_next_government():
    table = Table("home democracy ann bo", "north autocracy")
    table.play("home", "socialist_reforms", 6, 6)
    table.do("bo", "mark", policy="revolution")
    assert marks(table, "ann") == {"bo": "revolution"}
    assert "another form" in table.refusal("bo", "mark", policy="promote_business")


def test_someone_who_joins_in_mid_vote_votes_from_the_next_ballot():
    table = voting("ann bo")
    table.reseat("home", "ann bo cy")
    assert table.refusal("cy", "vote", approve=True).startswith("This ballot opened before you joined.")
    table.vote("-ann")
    table.propose("bo", "pass")
    assert table.asked() == {"vote": ["ann", "cy"]}


def test_nobody_waits_for_a_voter_who_has_left():
    table = voting()
    table.reseat("home", "ann bo")
    assert table.asked() == {"vote": ["ann"]}
    table.vote("-ann")
    assert table.asked() == {"close_vote": ["moderator"]}
    table.gm("close_vote")
    assert table.told() == ["home rejects “Develop”: 1 for, 1 against, 2 needed."]


def test_a_voter_who_moves_to_another_country_loses_the_vote():
    table = voting()
    table.game.team("home").members.remove("cy")
    table.reseat("north", "north cy")
    assert table.refusal("cy", "vote", approve=True) == "This is for home to decide. (Rule G2)"


def test_the_next_member_rules_when_a_ruler_leaves():
    table = Table("home autocracy ann bo", "north autocracy")
    table.event()
    table.reseat("home", "bo")
    assert (table["home.leader"], table.asked()) == ("bo", {"propose": ["bo"]})


@pytest.mark.parametrize("form", ["autocracy", "communist"])
def test_an_offer_of_statehood_passes_to_the_successor_of_a_ruler_or_chairman(form):
    table = Table("home democracy ann bo", f"isles {form} ivan jun kim", "north autocracy")
    table.play("home", "adopt", target="isles")
    table.reseat("isles", "jun kim")
    if form == "communist":
        table.elect("jun")
    assert table.asked() == {"vote": ["jun"]}
    table.vote("+jun")
    assert table["isles.parent"] == "home"


def test_a_president_who_leaves_is_replaced_and_the_successor_signs():
    table = voting(form="republic")
    table.vote("+cy")
    table.reseat("home", "bo cy")
    assert (table["home.leader"], table.asked()) == (None, {"elect": ["bo", "cy"]})
    table.elect("cy")
    table.do("cy", "sign", 6, 6)
    assert table["home.points"] == 1


def test_an_election_out_of_turn_pauses_the_turn():
    table = Table("north autocracy", "home communist ann bo cy")
    table.event()
    table.reseat("home", "bo cy")
    assert table.refusal("north", "propose", policy="pass").endswith("(Rule G5)")
    table.elect("cy")
    assert table.asked() == {"propose": ["north"]}


def test_an_election_starts_again_when_a_candidate_leaves_but_not_when_someone_joins():
    table = Table("home republic ann bo cy", "north autocracy", elect=False)
    table.ballots("bo:ann")
    table.reseat("home", "ann bo cy di")
    assert table.asked() == {"elect": ["ann", "cy"]}
    table.reseat("home", "bo cy di")
    assert table.asked() == {"elect": ["bo", "cy", "di"]}
