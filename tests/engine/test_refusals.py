import pytest

from stateroom import Match, Refused
from stateroom.engine import Names, Refusal, require

NAMES = Names({"north": "Avaria"}, {"north": "Ann"})


def test_a_refusal_names_its_seat_and_member_and_leaves_its_other_facts_as_they_are():
    refusal = Refusal(
        "{member} of {seat}: “{law}” asks {most}.", "R9", "north", "north", law="north", most=-2
    )
    assert refusal.sentence(NAMES) == "Ann of Avaria: “north” asks −2. (Rule R9)"


def test_a_fact_that_a_player_wrote_is_never_read_as_a_blank():
    require(True, "Never said.")
    with pytest.raises(Refused, match=r"^“\{seat\}” forbids that\.$"):
        require(False, "“{law}” forbids that.", law="{seat}")


@pytest.mark.parametrize(
    ("game", "do"),
    [
        ("government", "roll_war"),
        ("forbidden-kingdom", "tally"),
        ("revolution", "price_goals"),
        ("peaceman", "roll_fortunes"),
        ("nationgame", "end_turn"),
    ],
)
def test_a_player_who_tries_the_moderators_action_is_told_whose_it_is(game, do):
    match = Match(game, seed=1)
    with pytest.raises(Refused, match="Only the moderator may do that"):
        match.act(match.members[0], do)
