"""The bots and the automatic moderator."""

from collections import Counter

from stateroom.engine.bots import bots_of, play_out
from stateroom.engine.header import Header
from stateroom.games.peaceman import Peaceman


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
