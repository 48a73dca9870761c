"""A table whose moderator enters the faces of real dice."""

import pytest

from stateroom.engine.dice import seeded_face
from stateroom.engine.refusals import Malformed
from tests.server_side.headers import NEVER, autocracy, government, team


@pytest.fixture
def real_dice(venue):
    """North is to choose its policy."""
    table = venue.table(government(real_dice=True, pace=NEVER))
    table.moderate("skip")
    return table


def test_a_war_takes_four_real_dice_in_any_portions(real_dice):
    real_dice.do("north", "propose", "awaiting_dice", policy="invade", target="south")
    assert (real_dice.room.pending.wanted.seat, real_dice.measures["north.wars"]) == ("north", 0)
    real_dice.moderate("enter_dice", status="awaiting_dice", faces=[6, 6, 1])
    assert (real_dice.room.pending.wanted.seat, real_dice.room.pending.wanted.count) == ("south", 1)
    for faces in ([7], [1, 1]):
        with pytest.raises(Malformed):
            real_dice.send("moderator", "enter_dice", faces=faces)
    real_dice.moderate("enter_dice", faces=[2])
    assert [(told.dice, told.by_hand) for told in real_dice.told("Fought")] == [([6, 6, 1, 2], True)]
    assert real_dice.measures["south.occupier"] == "north"


def test_a_disruption_asks_for_the_targets_event_only_when_it_succeeds(venue):
    more_wanted = set()
    for face in range(1, 7):
        table = venue.table(government(real_dice=True))
        table.moderate("skip")
        table.do("north", "propose", "awaiting_dice", policy="disrupt", target="south")
        more = table.send("moderator", "enter_dice", faces=[face, face]).status == "awaiting_dice"
        more_wanted.add(more)
        if more:
            table.moderate("enter_dice", faces=[3, 4])
        assert [told.dice for told in table.told("Tried")] == [[face, face]]
        assert [told.dice for told in table.told("Befell")] == [[3, 4]] * more
    assert more_wanted == {False, True}


def test_a_double_tap_does_not_enter_a_die_twice(real_dice):
    real_dice.do("north", "propose", "awaiting_dice", policy="develop")
    ask = real_dice.offers("moderator")[0]["ask"]
    real_dice.moderate("enter_dice", status="awaiting_dice", ask=ask, faces=[6])
    assert "closed" in real_dice.refusal("moderator", "enter_dice", ask=ask, faces=[6])


def test_skipping_real_dice_leaves_the_rest_to_the_seed(real_dice):
    real_dice.do("north", "propose", "awaiting_dice", policy="develop")
    real_dice.moderate("enter_dice", status="awaiting_dice", faces=[6])
    real_dice.moderate("skip")
    assert real_dice.told("Tried")[0].dice == [6, seeded_face("fixed", "", 1, 6)]
    assert real_dice.room.pending is None


def test_while_dice_are_awaited_the_choice_stands_but_marks_and_adjustments_go_on(real_dice):
    real_dice.do("north", "propose", "awaiting_dice", policy="invade", target="south")
    assert "enter the dice" in real_dice.refusal("north", "propose", policy="pass")
    real_dice.do("ann", "mark", policy="pass")
    real_dice.moderate("adjust", measure="north.tech", to=10)
    real_dice.moderate("enter_dice", faces=[1, 1, 6, 6])
    assert real_dice.told("Fought")[0].event.attack.total == 20


def test_a_vote_that_waits_for_its_dice_cannot_be_counted_again(venue):
    south = team("south", "democracy", "tablet", one_device=True)
    table = venue.table(government(south, autocracy("north"), real_dice=True))
    table.moderate("skip")
    table.do("tablet", "propose", policy="develop", hands=True)
    table.do("tablet", "count_hands", "awaiting_dice", ayes=5, noes=0)
    table.moderate("enter_dice", status="awaiting_dice", faces=[1])
    assert "enter the dice" in table.refusal("tablet", "count_hands", ayes=0, noes=5)
    assert "enter the dice" in table.refusal("moderator", "close_vote")
    offered = {offer["do"] for who in ("tablet", "moderator") for offer in table.offers(who)}
    assert offered == {"enter_dice", "skip", "adjust", "end", "call_last_round", "mark"}


@pytest.mark.parametrize(
    "action",
    [
        {"do": "adjust", "measure": "north.points", "to": -10},
        {"do": "adjust", "measure": "north.points", "to": 10},
        {"do": "remove_member", "member": "north"},
        {"do": "rewind", "to": 2},
        {"do": "end"},
    ],
    ids=str,
)
def test_dice_are_no_longer_awaited_once_their_question_has_closed(real_dice, action):
    real_dice.do("north", "propose", "awaiting_dice", policy="develop")
    real_dice.moderate(**action)
    assert real_dice.room.pending is None
    assert real_dice.refusal("moderator", "enter_dice", faces=[1, 1])
