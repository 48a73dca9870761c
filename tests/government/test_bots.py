from collections import Counter, deque
from random import Random

import pytest

from stateroom.engine.bots import play_out, random_bot
from stateroom.engine.header import Header
from stateroom.games.government.actions import Vote
from stateroom.games.government.bots import sensible
from tests.government.driver import Table

FORMS = ["autocracy", "democracy", "republic", "communist"]


def play(bots, seed):
    """A game in which each seat has its own bot. The order and the governments turn with the seed."""
    turn = seed % len(bots)
    seats = [
        {"id": seat, "government": FORMS[seed // len(bots) % 4], "members": [f"{seat}{n}" for n in range(3)]}
        for seat in [*bots][turn:] + [*bots][:turn]
    ]
    game, _names = Header("government", seats).ready()
    deque(play_out(game, lambda view, rng: bots.get(view.seat, random_bot)(view, rng), str(seed)), maxlen=0)
    return game.outcome


@pytest.mark.parametrize("rivals", ["a", "abc"])
def test_sensible_wins_at_least_twice_as_often_as_a_random_rival(rivals):
    bots = {"sensible": sensible, **dict.fromkeys(rivals, random_bot)}
    wins = Counter(seat for seed in range(160) for seat in play(bots, seed).winners)
    assert wins["sensible"] >= 2 * max(wins[rival] for rival in rivals) > 0


def test_sensible_bots_among_themselves_mostly_reach_world_peace():
    endings = Counter(play(dict.fromkeys("abcd", sensible), seed).ending for seed in range(20))
    assert endings["world_peace"] > 10


def test_sensible_answers_an_offer_of_statehood_while_its_government_is_changing():
    table = Table("east communist ivan jun", "home democracy ann bo")
    table.play("east", "democratic_reforms", 6, 6)
    table.play("home", "adopt", target="east")
    assert sensible(table.view("ivan"), Random(0)) == Vote(approve=False)
