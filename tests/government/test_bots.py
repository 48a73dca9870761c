from random import Random

from stateroom.games.government.actions import Vote
from stateroom.games.government.bots import sensible
from stateroom.lab import simulate
from tests.government.driver import Table


def test_sensible_bots_among_themselves_mostly_reach_world_peace():
    assert simulate("government", games=20).endings["world_peace"] > 15


def test_in_a_lesson_of_forty_minutes_neither_peace_nor_chaos_is_a_foregone_conclusion():
    endings = simulate("government", games=40, options={"minutes": 40}).endings
    assert min(endings["world_peace"], endings["chaos"]) >= 12


def test_sensible_answers_an_offer_of_statehood_while_its_government_is_changing():
    table = Table("east communist ivan jun", "home democracy ann bo")
    table.play("east", "democratic_reforms", 6, 6)
    table.play("home", "adopt", target="east")
    assert sensible(table.view("ivan"), Random(0)) == Vote(approve=False)


def test_sensible_backs_a_peaceful_plan_though_one_invasion_could_win():
    table = Table("home democracy ann bo cy", "east autocracy east")
    table.choosing("home")
    table.propose("ann", "develop")
    assert sensible(table.view("bo"), Random(0)) == Vote(approve=True)
