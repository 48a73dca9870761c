"""STATEROOM_LONG_TESTS=1 plays many more games."""

from collections import Counter
from operator import ne
from random import Random

import pytest

from stateroom.engine import MODERATOR, Scene, View, referee
from stateroom.engine.bots import bots_of, play_out
from stateroom.engine.dice import Dice
from stateroom.games.forbidden_kingdom import ForbiddenKingdom
from stateroom.games.forbidden_kingdom.actions import Promise
from stateroom.games.forbidden_kingdom.setup import SHIPPED
from tests.forbidden_kingdom.driver import FACTIONS, NOTHING, Table, calm, header, issue
from tests.forbidden_kingdom.test_scenarios import OBEY, collapse, key_of
from tests.length import LONG

GAMES = 2000 if LONG else 100
MOST_STEPS = 1000
BOTS = bots_of(ForbiddenKingdom)
THE_REST = "military social entrepreneurs"
SENSIBLE_REST = dict.fromkeys(THE_REST.split(), "sensible")
ALL_SENSIBLE = dict.fromkeys(FACTIONS, "sensible")
RUIN = (-9, 0, 0, 0)


def let_play(table, bots, seed=0):
    """The bots act, invitations first, until only people are asked. Returns what they did."""
    game, rng, done = table.game, Random(seed), []
    while len(done) < MOST_STEPS:
        turns = [
            [(who, offers) for offer in offers for who in offer.who if who in bots]
            for offers in (referee.invited(game), referee.awaited(game))
        ]
        if not any(turns):
            return done
        who, offers = rng.choice(turns[0] or turns[1])
        done.append(BOTS[bots[who]](View(game, who, offers), rng))
        referee.act(game, who, done[-1], Scene(game, Dice(seed=str(seed))))
    raise AssertionError(f"The bots never stop: {done[-10:]}")


def ballots_after_talks(table, bots):
    for phase in ("negotiation", "voting"):
        let_play(table.reach(phase), bots)
    return ["".join(table[f"{seat}.ballot"]) for seat in bots]


def words_to_the_government(table):
    return [word.choice for word in table.game.promises if word.to == "government"]


def foreseen(obeying, **more):
    """An issue with these estimates for the Party's line, though in truth it moves nothing."""
    return issue(estimates={"A": obeying, "B": NOTHING}, **more)


def stances(choice, weight, seats=FACTIONS):
    return {seat: {"choice": choice, "weight": weight} for seat in seats}


def test_random_makes_every_ballot():
    games = [header().ready()[0] for _game in range(10)]
    for seed, game in enumerate(games):
        list(play_out(game, BOTS["random"], str(seed)))
    cast = {"".join(ballot.choices) for game in games for ballot in game.ballots[0].values()}
    assert cast == {"AA", "AB", "BA", "BB"}


def test_loyal_promises_and_votes_the_partys_line_whatever_it_is_offered():
    table = Table(key=[[foreseen(RUIN), issue("B")]])
    table.promise("ann", THE_REST)
    assert ballots_after_talks(table, dict.fromkeys(THE_REST.split(), "loyal")) == ["AB"] * 3
    assert words_to_the_government(table) == ["A"] * 3


@pytest.mark.parametrize(
    ("first", "ballot"),
    [
        (issue(), "AA"),
        (foreseen(RUIN), "BA"),
        (issue(A=RUIN), "AA"),
        (issue(stances=stances("B", 1)), "BA"),
        (issue(stances=stances("B", 3) | stances("A", 3, ["social"])), "AA"),
        (issue(stances=stances("B", 3) | stances("A", 1, ["social"])), "BA"),
        (foreseen(RUIN, stances=stances("A", 3)), "BA"),
    ],
    ids=["no cause", "estimates", "not the key", "briefs", "a veto", "a concession", "the country first"],
)
def test_sensible_weighs_the_estimates_its_brief_and_its_allies(first, ballot):
    assert ballots_after_talks(Table(key=[[first, issue()]]), ALL_SENSIBLE) == [ballot] * 4


def test_sensible_plays_the_same_whatever_the_key_and_the_other_briefs_say():
    def deeds(effects, choice):
        first = foreseen(RUIN, B=effects, stances=stances(choice, 3, THE_REST.split()))
        table, bot = Table(key=[[first, issue(A=effects)]]), {"government": "sensible"}
        return [let_play(table.reach(phase), bot) for phase in ("negotiation", "voting")]

    assert deeds(NOTHING, "A") == deeds(RUIN, "B")


def test_a_persons_promise_persuades_sensible_even_for_a_later_round():
    table = Table(key=calm(2))
    table.promise("ann", THE_REST, round=2, issue=2)
    assert ballots_after_talks(table, SENSIBLE_REST) == ["AA"] * 3
    assert words_to_the_government(table) == ["B"] * 3
    assert ballots_after_talks(table.play(""), SENSIBLE_REST) == ["AB"] * 3


def test_sensible_takes_back_its_offer_rather_than_defy_without_everyones_word():
    table = Table(key=[[foreseen(RUIN), issue()]]).reach("negotiation")
    let_play(table, SENSIBLE_REST)
    assert words_to_the_government(table) == ["B"] * 3
    assert ballots_after_talks(table, SENSIBLE_REST) == ["AA"] * 3
    assert words_to_the_government(table) == ["A"] * 3


@pytest.mark.parametrize(
    ("first_ballot", "danger", "second_ballot"),
    [("BA", NOTHING, "BA"), ("AA", NOTHING, "AA"), ("AA", RUIN, "BA")],
)
def test_sensible_trusts_a_betrayer_again_only_to_avert_ruin(first_ballot, danger, second_ballot):
    table = Table(key=[*calm(1), [foreseen(danger), issue()]])
    table.promise("ann", THE_REST)
    assert ballots_after_talks(table, SENSIBLE_REST) == ["BA"] * 3
    table.play(first_ballot).promise("ann", THE_REST, round=2)
    assert ballots_after_talks(table, SENSIBLE_REST) == [second_ballot] * 3
    assert words_to_the_government(table)[-3:] == [second_ballot[0]] * 3


def test_sensible_offers_nothing_in_disgrace_and_needs_no_word_from_the_disgraced():
    table = Table(key=[*calm(2), [foreseen(RUIN), issue()]]).play("BB", "BB").reach("negotiation")
    assert Promise not in map(type, let_play(table, {"government": "sensible"}))
    assert ballots_after_talks(table, SENSIBLE_REST) == ["BA"] * 3


@pytest.mark.parametrize("name", SHIPPED)
def test_a_sensible_table_collapses_at_most_half_as_often_as_a_loyal_one(name):
    collapses = 0
    for seed in range(GAMES):
        game = header(scenario=name).ready()[0]
        list(play_out(game, BOTS["sensible"], str(seed)))
        collapses += game.outcome.ending == "regime_change"
    assert collapses / GAMES <= collapse(key_of(name), OBEY) / 2


def any_issue(rng):
    """The Party's line tends to do harm, and each estimate may be a point out."""
    key = {"A": rng.choices([-2, -1, -1, 0, 0, 1], k=4), "B": rng.choices([-2, -1, 0, 1, 2], k=4)}
    estimates = {choice: [each + rng.choice([-1, 0, 0, 1]) for each in key[choice]] for choice in key}
    return issue(**key, estimates=estimates)


def test_on_keys_that_nobody_has_seen_a_sensible_table_collapses_at_most_half_as_often_as_a_loyal_one():
    collapses = Counter()
    for seed in range(GAMES // 2):
        rng = Random(seed)
        key = [[any_issue(rng), any_issue(rng)] for _round in range(3)]
        for bot in ("sensible", "loyal"):
            game = header(key=key).ready()[0]
            list(play_out(game, BOTS[bot], str(seed)))
            collapses[bot] += game.outcome.ending == "regime_change"
    assert 2 * collapses["sensible"] <= collapses["loyal"] > 0, collapses


@pytest.mark.parametrize(("rest", "position"), [("sensible", "green_c"), ("loyal", "disgrace")])
def test_sensible_courts_disgrace_only_if_the_others_refuse_to_save_a_doomed_regime(rest, position):
    table = Table(key=[*calm(2), [foreseen(RUIN), issue()]])
    for _round in range(2):
        ballots_after_talks(table, dict.fromkeys(THE_REST.split(), rest) | {"government": "sensible"})
        table.play("")
    assert table["government.position"] == position


def test_any_mix_of_bots_ends_its_game_and_among_honest_ones_none_falls_back_by_mistake():
    for seed in range(2 * GAMES):
        rng = Random(seed)
        options = rng.choice([{"key": calm(6)}, *({"scenario": name} for name in SHIPPED)])
        table, kinds = Table(**options), ["sensible"] * 3 + ["loyal", "random"]
        bots = {seat: rng.choice(kinds) for seat in FACTIONS}
        for _promise in range(3):  # as a teammate might, to set the bots talking
            seat = rng.choice(FACTIONS)
            to = " ".join(other for other in FACTIONS if other != seat)
            if bots[seat] != "loyal":
                table.promise(seat, to, rng.choice("AB"), rng.randint(1, 3), rng.randint(1, 2))
        let_play(table, bots | {MODERATOR: "sensible"}, seed)
        assert table.game.outcome
        if "random" not in bots.values():
            line = [each.party for each in table.game.scenario.rounds[0]]
            rogues = {
                seat for seat, cast in table.game.ballots[0].items() if all(map(ne, cast.choices, line))
            }
            moves = [move for result in table.game.results for move in result.moves.values()]
            assert all(move.advanced or move.seat in rogues for move in moves), seed
