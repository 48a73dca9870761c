"""The bots and the automatic moderator."""

from collections import Counter
from random import Random

from msgspec import to_builtins

from stateroom.engine import View, referee
from stateroom.engine.bots import bots_of, play_out
from stateroom.engine.header import Header
from stateroom.games.peaceman import Peaceman
from stateroom.games.peaceman.bots import moderate
from tests.peaceman.nations import Table, charter


def story_of(bot, seeds, months):
    for seed in range(seeds):
        header = Header("peaceman", [{"id": f"s{at}"} for at in range(6)], {"rounds": months, "guided": True})
        game, _names = header.ready()
        yield from (
            told.event for scene in play_out(game, bots_of(Peaceman)[bot], str(seed)) for told in scene.story
        )
        assert (game.outcome.ending, len(game.world.nations)) == ("final_round", 6)


def kinds(events):
    return Counter(getattr(event, "step", None) or type(event).__name__ for event in events)


def test_sensible_bots_trade_settle_fight_mend_and_score_and_are_ruined_less_than_random_ones():
    sensible, erratic = (kinds(story_of(bot, 3, 18)) for bot in ("sensible", "random"))
    assert all(
        sensible[kind] for kind in ("signed", "settled", "Fought", "Repaired", "StatMoved", "met", "named")
    )
    assert sensible["Ruined"] < erratic["Ruined"]
    assert sensible["met"] > 2 * erratic["met"]


def test_the_automatic_moderator_refuses_what_a_person_would_be_warned_of():
    table = Table(["ann", "bo"]).gm("roll_fortunes", 100, 100)
    table.do("cy", "submit_charter", charter=charter("cy", orbat=[{"branch": "ground", "works": "keep"}]))
    table.do("ann", "order_attack", force="annarmy", target="boarmy", weapon="nuclear")
    for reason in ("forts", "beyond its Technology"):
        action = moderate(View(table.game, "moderator", referee.invited(table.game)), Random(0))
        assert reason in table.gm(**to_builtins(action)).told()[0]
    assert (table["cy_industry"], table.world.orders, table["boarmy_soldiers"]) == (None, {}, 100_000)
