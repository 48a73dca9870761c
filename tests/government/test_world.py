"""G6 to G19: standing, war, states and endings."""

import pytest

from tests.government.driver import LOSE, STALEMATE, WIN, Table, autocracies, dice_for


def ending(table):
    return table["table.ending"], table["table.winners"]


def federation(*others):
    """A democracy that has adopted `isles`."""
    table = Table("home democracy ann bo", "isles autocracy", *(f"{seat} autocracy" for seat in others))
    table.adopt("home", "isles")
    return table


def test_g6_technology_never_falls_below_one():
    table = autocracies()
    table.event(5)
    assert table["a.tech"] == 1
    assert table.told() == ["Terrorist attack in a, but technology cannot fall below 1."]


@pytest.mark.parametrize(
    ("points", "event", "after"),
    [
        (7, 9, (9, "normal")),
        (8, 9, (10, "utopia")),
        (9, 9, (11, "utopia")),
        (-7, 8, (-9, "normal")),
        (-8, 8, (-10, "anarchy")),
        (-9, 8, (-11, "anarchy")),
    ],
)
def test_g7_points_reach_or_overshoot_a_level_and_only_anarchy_ends_the_turn(points, event, after):
    table = autocracies()
    table.adjust("a.points", points)
    table.event(event)
    assert table.figures("a", "points status") == after
    assert table["table.turn"] == ("b" if "anarchy" in after else "a")


def test_g7_the_whole_result_is_applied_first():
    table = autocracies(failure_level=-1)
    table.adjust("a.tech", 3)
    table.play("a", "weapons_test", 1, 1)
    assert table.figures("a", "points tech status") == (-1, 2, "anarchy")


def test_g7_anarchy_ends_an_election_and_utopia_does_not():
    table = Table("west republic ann bo", "east communist ivan jun", elect=False)
    table.adjust("east.points", 10)
    assert table.view("ivan").awaited
    table.elect("jun")
    table.adjust("west.points", -10)
    assert (table["table.turn"], table["table.round"], table["west.leader"]) == ("east", 1, None)


def test_g7_anarchy_ends_a_turn_in_mid_vote():
    table = Table("home democracy ann bo", "north autocracy")
    table.event()
    table.propose("ann", "develop")
    table.adjust("home.points", -10)
    assert (table["table.turn"], table.asked()) == ("north", {"roll_event": ["moderator"]})


def test_g8_a_utopia_has_frozen_points_but_its_technology_changes():
    table = autocracies()
    table.adjust("a.points", 10)
    table.event(12)
    table.propose("a", "strike", 1, 1, target="b")
    table.play("b", "strike", 6, 6, target="a")
    table.play("c", "disrupt", 6, 6, *dice_for(8), target="a")
    assert table.figures("a", "points tech status") == (10, 2, "utopia")


def test_g8_a_utopia_only_passes_or_makes_war_and_keeps_its_way_of_deciding():
    table = Table("home republic ann bo cy", "north autocracy")
    table.adjust("home.points", 10)
    table.event()
    assert table.policies() == {"pass", "disrupt", "strike", "invade"}
    assert table.refusal("ann", "propose", policy="adopt", target="north").endswith("(Rule G8)")
    table.propose("bo", "pass")
    table.vote("+cy")
    assert "veto" in table.asked()


def test_g9_an_anarchy_is_out_for_good():
    table = Table("a autocracy", "home communist ann bo", "c autocracy")
    table.play("a", "pass")
    table.play("home", "democratic_reforms", 6, 6)
    table.adjust("home.points", -10)
    table.play("a", "pass")
    assert table["table.turn"] == "c"
    assert table.figures("home", "government leader") == ("communist", None)
    assert table.refusal("ann", "propose", policy="pass").endswith("(Rule G9)")
    assert table.view("ann").optional == []


def test_g9_an_anarchys_wars_end_and_those_it_occupied_go_free():
    table = autocracies("a b c d")
    table.conquer("a", "b")
    table.play("c", "invade", *STALEMATE, target="a")
    table.choosing("d")
    table.adjust("a.points", -10)
    assert (table["a.wars"], table["c.wars"], table["b.occupier"]) == (0, 0, None)


def test_g9_a_country_whose_enemy_falls_chooses_a_policy_after_all():
    table = autocracies()
    table.play("a", "invade", *STALEMATE, target="b")
    table.event()
    table.adjust("a.points", -10)
    assert table.asked() == {"propose": ["b"]}


def test_g9_states_fall_with_their_parent():
    table = federation("north")
    table.adjust("home.points", -10)
    assert table.figures("isles", "status parent") == ("anarchy", "home")


def test_g9_an_occupied_country_stays_occupied_as_an_anarchy():
    table = autocracies()
    table.conquer("a", "b")
    table.play("b", "rebel", *STALEMATE)
    table.adjust("b.points", -10)
    assert (table["b.occupier"], table["a.wars"]) == ("a", 0)


@pytest.mark.parametrize(
    ("policy", "rule", "targets"),
    [
        ("disrupt", "G10", "union held utopia fighter plain"),
        ("strike", "G10", "union held utopia fighter plain"),
        ("invade", "G11", "union utopia anarchy fighter plain"),
        ("adopt", "G15", "plain"),
    ],
)
def test_g10_g11_g15_each_policy_has_its_targets(policy, rule, targets):
    others = ["held", "utopia", "anarchy", "state", "fighter", "plain"]
    table = Table("union democracy cy di", *(f"{seat} autocracy" for seat in others), "home democracy ann bo")
    table.adopt("union", "state")
    table.adjust("anarchy.points", -10)
    table.adjust("utopia.points", 10)
    table.conquer("utopia", "held")
    table.play("fighter", "invade", *STALEMATE, target="union")
    table.choosing("home")
    (offer,) = (offer for offer in table.view("ann").awaited if policy in offer.fields["policy"])
    assert offer.fields["target"] == targets.split()
    for target in {"home", "union", *others} - set(targets.split()):
        assert table.refusal("ann", "propose", policy=policy, target=target).endswith(f"(Rule {rule})")


def test_g11_an_anarchy_falls_without_dice_and_with_its_states():
    table = federation("north", "south")
    table.adjust("home.points", -10)
    table.play("north", "invade", target="home")
    assert (table["home.occupier"], table["isles.occupier"], table["north.wars"]) == ("north", "north", 0)


@pytest.mark.parametrize(
    ("techs", "totals", "after"),
    [
        ((1, 1), (9, 5), ("a", 0)),
        ((1, 1), (8, 5), (None, 1)),
        ((1, 1), (5, 8), (None, 1)),
        ((1, 1), (5, 9), (None, 0)),
        ((3, 2), (5, 6), (None, 1)),
        ((4, 1), (4, 12), ("a", 0)),
        ((1, 4), (12, 4), (None, 0)),
    ],
)
def test_g12_a_gap_of_three_or_less_after_multiplying_is_a_stalemate(techs, totals, after):
    table = autocracies()
    table.adjust("a.tech", techs[0])
    table.adjust("b.tech", techs[1])
    table.play("a", "invade", *dice_for(totals[0]), *dice_for(totals[1]), target="b")
    assert table.figures("b", "occupier wars") == after


def test_g12_a_war_takes_the_turns_of_both_sides_and_the_roles_never_swap():
    table = autocracies()
    table.play("a", "invade", *STALEMATE, target="b")
    for seat in "ba":
        table.choosing(seat)
        assert table.refusal(seat, "propose", policy="pass").endswith("(Rule G12)")
        table.gm("roll_war", *STALEMATE)
    table.event()
    table.gm("roll_war", *LOSE)
    assert table.figures("a", "occupier wars") == table.figures("b", "occupier wars") == (None, 0)


def test_g12_g13_the_oldest_war_is_fought_first_and_a_conquest_ends_the_others():
    table = autocracies()
    table.play("a", "invade", *STALEMATE, target="c")
    table.play("b", "invade", *STALEMATE, target="c")
    assert table["c.wars"] == 2
    table.event()
    table.gm("roll_war", *WIN)
    assert (table["c.occupier"], table["b.wars"], table["c.wars"]) == ("a", 0, 0)


def test_g13_the_occupied_pass_to_the_conqueror_and_states_stay():
    table = federation("held", "north", "south")
    table.conquer("home", "held")
    table.play("held", "rebel", *STALEMATE)
    table.conquer("north", "home")
    assert table.figures("held", "occupier wars") == ("north", 0)
    assert table.figures("isles", "parent occupier") == ("home", "north")
    table.play("home", "rebel", *WIN)
    assert (table["isles.occupier"], table["held.occupier"]) == (None, "north")


@pytest.mark.parametrize(
    ("form", "points", "own"),
    [
        ("autocracy", 0, "civil_liberties harbour_criminals extradite weapons_test"),
        ("communist", 0, "civil_liberties weapons_test revolution democratic_reforms"),
        (
            "republic",
            0,
            "personal_freedoms promote_business more_government less_government socialist_reforms",
        ),
        ("democracy", 10, ""),
    ],
)
def test_g14_an_occupied_country_passes_rebels_or_governs_at_home(form, points, own):
    table = Table("north autocracy", f"home {form} ann bo", "isles autocracy")
    table.adjust("home.points", points)
    table.conquer("north", "home")
    table.event()
    assert table.policies() == {"pass", "rebel", *own.split()}
    assert table.refusal("ann", "propose", policy="strike", target="north").endswith("(Rule G14)")


@pytest.mark.parametrize(("policy", "target"), [("develop", None), ("extradite", None), ("strike", "a")])
def test_g14_an_occupied_utopia_is_not_told_that_it_may_govern_or_make_war(policy, target):
    table = autocracies()
    table.adjust("b.points", 10)
    table.conquer("a", "b")
    table.event()
    assert "may only pass or rebel. (Rule G14)" in table.refusal("b", "propose", policy=policy, target=target)


@pytest.mark.parametrize(("dice", "occupier"), [(WIN, None), (LOSE, "a")])
def test_g14_a_rebellion_is_a_war_that_frees_and_conquers_nothing(dice, occupier):
    table = autocracies()
    table.conquer("a", "b")
    table.play("b", "rebel", *STALEMATE)
    table.choosing("a")
    table.gm("roll_war", *dice)
    assert (table["b.occupier"], table["a.occupier"], table["a.wars"]) == (occupier, None, 0)


def offered(form):
    table = Table("home democracy ann bo", f"isles {form} ivan jun kim", "north autocracy")
    table.play("home", "adopt", target="isles")
    return table


@pytest.mark.parametrize(
    ("form", "votes", "parent"),
    [
        ("autocracy", "+ivan", "home"),
        ("communist", "+ivan", "home"),
        ("communist", "-ivan", None),
        ("democracy", "+jun -ivan +kim", "home"),
        ("democracy", "-jun -kim", None),
        ("republic", "+jun +ivan", "home"),
    ],
)
def test_g15_the_target_decides_in_its_own_way_and_either_answer_ends_the_turn(form, votes, parent):
    table = offered(form)
    assert table.refusal("bo", "vote", approve=True) == "This is for isles to decide. (Rule G2)"
    table.vote(votes)
    assert (table["isles.parent"], table["table.turn"]) == (parent, "north" if parent else "isles")


def test_g15_a_chairman_answers_alone():
    assert offered("communist").refusal("jun", "vote", approve=True).endswith("(Rule G15)")


@pytest.mark.parametrize(("votes", "parent"), [("+jun +kim", "home"), ("-ivan -kim", None)])
def test_g15_the_targets_president_may_veto(votes, parent):
    table = offered("republic")
    table.vote("+jun +kim")
    table.do("ivan", "veto")
    table.vote(votes)
    assert (table["isles.parent"], table["table.turn"]) == (parent, "north" if parent else "isles")


@pytest.mark.parametrize("form", ["autocracy", "democracy"])
def test_g15_an_unanswered_offer_is_declined(form):
    table = offered(form)
    table.gm("close_vote")
    assert (table["isles.parent"], table["table.turn"]) == (None, "isles")


def test_g16_a_states_members_states_and_conquests_pass_to_its_parent():
    table = Table(
        "isles autocracy", "mid democracy cy di", "held autocracy", "top republic ann bo", "north autocracy"
    )
    table.adopt("mid", "isles")
    table.conquer("mid", "held")
    table.adjust("top.points", 4)
    table.adjust("top.tech", 3)
    table.adopt("top", "mid")
    assert table["held.occupier"] == "top"
    table.play("north", "invade", 5, 4, 2, 1, target="top")
    for state in ("isles", "mid"):
        shared = table.figures(state, "parent points tech government leader wars")
        assert shared == ("top", 4, 3, "republic", "ann", 0)
    table.play("held", "pass")
    table.event()
    table.gm("roll_war", *LOSE)
    table.play("north", "pass")
    table.choosing("top")
    assert table.asked() == {"propose": ["ann", "bo", "cy", "di", "isles"]}


def test_g16_a_states_member_may_be_elected():
    table = Table("home republic ann bo", "isles autocracy", "north autocracy")
    table.adopt("home", "isles")
    while table["home.leader"]:
        table.gm("skip")
    table.elect("isles")
    assert table["home.leader"] == table["isles.leader"] == "isles"


def test_g17_a_single_flag_wins_with_its_states_but_not_with_the_occupied():
    table = federation("north", "south")
    table.adjust("south.points", -10)
    table.conquer("home", "north")
    assert ending(table) == (None, [])
    table.play("home", "invade", target="south")
    assert ending(table) == ("single_flag", ["home", "isles"])


def test_g17_comes_before_world_peace():
    table = autocracies("a b")
    table.adjust("a.points", 10)
    table.adjust("b.points", -10)
    table.play("a", "invade", target="b")
    assert ending(table) == ("single_flag", ["a"])


def test_g17_comes_before_the_end_of_the_last_round():
    table = autocracies("a b", rounds=1)
    table.conquer("b", "a")
    assert ending(table) == ("single_flag", ["b"])


def test_g18_every_utopia_wins_with_its_states_even_if_occupied():
    table = federation("north", "south")
    table.conquer("north", "home")
    for seat in ("south", "north", "home"):
        assert ending(table) == (None, [])
        table.adjust(f"{seat}.points", 10)
    assert ending(table) == ("world_peace", ["home", "isles", "north", "south"])


def test_g18_an_anarchy_blocks_world_peace_until_it_is_occupied():
    table = autocracies()
    for seat, points in {"a": 10, "b": -10, "c": 10}.items():
        table.adjust(f"{seat}.points", points)
    assert ending(table) == (None, [])
    table.play("c", "invade", target="b")
    assert ending(table) == ("world_peace", ["a", "c"])


def test_g19_chaos_follows_the_last_round_before_another_turn_opens():
    table = Table("home democracy ann bo", "north autocracy", rounds=1)
    table.play("home", "socialist_reforms", 6, 6)
    table.play("north", "pass")
    assert ending(table) == ("chaos", [])
    assert (table["table.round"], table["table.turn"], table["home.government"]) == (1, None, "democracy")


def test_g19_the_game_lasts_sixty_rounds_unless_told_otherwise():
    table = autocracies("a b")
    while not table["table.ending"]:
        table.gm("skip")
    assert table["table.round"] == 60


def test_g19_chaos_follows_when_no_country_can_take_a_turn():
    table = Table("west republic ann bo", "north autocracy", elect=False)
    table.adjust("north.points", -10)
    table.adjust("west.points", -10)
    assert ending(table) == ("chaos", [])


def test_g19_the_moderator_may_end_the_game_and_then_everything_is_refused():
    table = Table("west republic ann bo", "north autocracy", elect=False)
    table.gm("end")
    assert ending(table) == ("chaos", [])
    assert table.refusal("ann", "elect", candidate="ann") == "The game is over."
    assert table.refusal("moderator", "adjust", measure="north.tech", to=2) == "The game is over."


def test_chaos_ranks_utopias_the_free_the_occupied_and_anarchies_by_points_and_then_technology():
    table = autocracies("poor held fallen twin clever utopia rich")
    table.conquer("poor", "held")
    for seat, points in {"held": 9, "fallen": -10, "utopia": 10, "rich": 1}.items():
        table.adjust(f"{seat}.points", points)
    table.adjust("clever.tech", 2)
    table.gm("end")
    places = {"utopia": 1, "rich": 2, "clever": 3, "poor": 4, "twin": 4, "held": 6, "fallen": 7}
    assert list(table.game.ranking().items()) == list(places.items())


def test_winners_rank_first_and_a_state_ranks_with_its_parent():
    table = federation("north")
    table.adjust("north.points", 10)
    table.conquer("home", "north")
    assert table.game.ranking() == {"home": 1, "isles": 1, "north": 3}
