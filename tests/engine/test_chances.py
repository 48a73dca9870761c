from fractions import Fraction

import pytest

from stateroom.engine import MODERATOR, Action, Game, Seat
from stateroom.engine.chances import try_all, try_dice


class Throw(Action):
    count: int = 1
    again_on_six: bool = False


class Pile(Game):
    total: int = 0

    def apply(self, by, action, scene):
        self.total += (rolled := scene.roll(action.count, ""))
        if action.again_on_six and rolled == 6:
            self.total += scene.roll(1, "", sides=4)


def pile():
    return Pile(seats=[Seat(id="one")], round=1)


def totals(action, **more):
    return try_dice(pile(), MODERATOR, action, lambda game, _story: game.total, **more)


def test_every_face_is_tried_even_of_a_die_that_another_calls_for():
    odds = totals(Throw(again_on_six=True))
    expected = {face: Fraction(1, 6) for face in range(1, 6)} | dict.fromkeys(range(7, 11), Fraction(1, 24))
    assert {total: chance for chance, total in odds.outcomes} == expected
    assert not odds.is_sampled


def test_an_action_without_dice_has_one_outcome_and_the_state_is_left_alone():
    game = pile()
    assert try_dice(game, MODERATOR, Throw(0), lambda game, _story: game.total) == ([(1, 0)], False)
    try_all(game, [(MODERATOR, Throw())])
    assert game == pile()


@pytest.mark.parametrize(("count", "is_sampled"), [(5, False), (6, True)])
def test_past_ten_thousand_outcomes_it_samples_and_says_so(count, is_sampled):
    odds = totals(Throw(count), samples=400)
    assert (odds.is_sampled, len(odds.outcomes)) == (is_sampled, 400 if is_sampled else 6**count)
    assert sum(chance for chance, _total in odds.outcomes) == 1
    mean = sum(chance * total for chance, total in odds.outcomes)
    assert mean == pytest.approx(3.5 * count, abs=0.7 if is_sampled else 0)


def test_equal_states_are_merged_between_actions():
    odds = try_all(pile(), [(MODERATOR, Throw())] * 8)
    chances = {game.total: chance for chance, game in odds.outcomes}
    assert (len(odds.outcomes), odds.is_sampled) == (41, False)
    assert (chances[9], sum(chances.values())) == (Fraction(8, 6**8), 1)
