"""P1 to P5, and amendments."""

from random import Random

import pytest

from stateroom.games.peaceman import faults, suggestions, warnings
from stateroom.games.peaceman.eras import ERAS
from stateroom.games.peaceman.setup import Player, Rules
from stateroom.games.peaceman.world import World
from tests.peaceman.nations import CARD, GOODS, STATS, Table, charter

PRINTED = {
    "government": {
        "authoritarian": "offensive resilience",
        "communism": "ground industry",
        "constitutional_monarchy": "population resilience",
        "constitutional_republic": "population resilience",
        "democracy": "population resilience",
        "dictatorship": "ground population",
        "fascism": "resilience population",
        "republic": "population resilience",
        "socialism": "population industry",
        "theocracy": "resilience technology",
        "totalitarian": "resilience population",
    },
    "economy": {
        "mercantilism": "industry population",
        "free_market": "industry resilience",
        "social_market": "resilience offensive",
        "communism": "population technology",
        "corporatism": "industry resilience",
        "participatory": "population industry",
    },
}
TRAITS = {
    "mercantile": "industry",
    "intellectual": "technology",
    "warrior": "offensive",
    "religious": "resilience",
}


@pytest.mark.parametrize("government", PRINTED["government"])
def test_p2_every_government_economy_and_trait_has_its_printed_modifiers(government):
    card = CARD | {"industry": 5, "ground": 2, "deployment": 4}
    for economy, pair in PRINTED["economy"].items():
        for trait in [*TRAITS, "fertile"]:
            for kind in ({"government": government}, {"government": "oligarchy", "like": government}):
                expected = dict(card)
                for raised, lowered in map(str.split, (pair, PRINTED["government"][government])):
                    expected[raised] += 1
                    expected[lowered] -= 1
                if trait in TRAITS:
                    expected[TRAITS[trait]] += 1
                table, fields = Table(()), {"card": card, "economy": economy, "trait": trait, **kind}
                if max(expected.values()) > 6:
                    assert "must be 1 to 6" in table.refusal("ann", "found_nation", **fields)
                else:
                    table.do("ann", "found_nation", **fields)
                    assert {stat: table[f"ann_{stat}"] for stat in STATS} == expected


def test_p3_a_refusal_lists_every_fault():
    wrong = charter(
        constitution={"government": "monarchy", "exports": GOODS[:4], "imports": GOODS[3:10], "place": None},
        leader={"name": " "},
        card={"industry": 1, "air": 6},
        goals=[{"text": "Peace"}, {"text": "peace"}],
        orbat=[{"id": "bo", "branch": "naval", "mobility": "jet", "soldiers": 1, "large_ships": 7}],
    )
    reason = Table(()).refusal("ann", "submit_charter", charter=wrong)
    for fault in (
        "Monarchy varies",
        "Name your leader",
        "Mark your place",
        "five different exports",
        "both an export and an import: “salt”",
        "one long-term goal",
        "listed twice",
        "add up to 30, not 29",
        "Air Power must be 1 to 5",
        "Industry would be 0",
        "Ground Power may be at most 1",
        "The id “bo” is taken",
        "branch: Soldiers, Jets",
        "Naval Power allows at most 30 blocks",
    ):
        assert fault in reason


def test_a_nation_waits_for_the_moderator_who_may_send_it_back():
    table = Table(()).do("ann", "submit_charter", charter=charter())
    table.gm("judge_charter", nation="ann", accept=False, note="Too grand")
    assert (table["ann_industry"], table.view("ann").details.applications["ann"].note) == (None, "Too grand")
    assert table.refusal("moderator", "judge_charter", nation="ann", accept=True)
    table.found("ann").expect(ann_industry=4, ann_money=20, ann_capacity=4, annarmy_soldiers=100_000)


def test_a_guided_table_takes_no_short_form():
    short = {"card": CARD, "government": "fascism", "economy": "communism", "trait": "fertile"}
    assert "short form" in Table((), {"guided": True}).refusal("ann", "found_nation", **short)


def test_a_nation_in_the_short_form_has_no_market_and_keeps_its_leader():
    table = Table(()).do(
        "ann", "found_nation", card=CARD, government="fascism", economy="communism", trait="fertile"
    )
    table.months().expect(ann_money=20, ann_damage=0)
    assert table.gm("roll_fortunes", 9).world.fortunes == {}


@pytest.mark.parametrize("era", ERAS.values(), ids=ERAS)
def test_every_suggestion_is_legal_and_brings_no_warning(era):
    rules = Rules(era=era)
    for seed in range(100):
        suggested = suggestions.suggest(World(), rules, [Player(id="ann")], "ann", Random(seed))
        assert faults.faults_of(suggested, rules, (), None) == []
        assert warnings.of_charter(suggested, rules) == []


def test_p4_support_troops_count_against_no_cap_and_the_moderator_is_warned():
    marines = {"id": "marines", "branch": "ground", "support": "marines", "soldiers": 5000}
    full = [{"branch": "ground", "soldiers": 400_000}, {"branch": "naval", "ships": 10}, marines]
    table = Table(ann={"orbat": [*full, {"branch": "air", "mobility": "jet"}]})

    def warned():
        found = warnings.of_nation(table.world, "ann", table.game.options)
        return [warning.sentence(table.names) for warning in found]

    assert warned() == ["This is beyond its Technology: Jets. (Rule P4)"]
    table.do("ann", "build", force="marines", kind="soldiers", points=1)
    assert warned()[0] == "The troops that support its Naval Power pass 10% of that branch. (Rule P4)"


def test_an_amendment_swaps_the_modifiers_and_leaves_what_play_has_made():
    table = Table().set(ann_technology=5, annarmy_soldiers=7).agree("ann", "bo", "oil", 2)
    new = {"government": "theocracy", "style": "The Holy See", "exports": ["Amber", *GOODS[1:5]]}
    table.found("ann", constitution=new, leader={"trait": "warrior"}, card={"air": 1}, goals=[], orbat=[])
    table.expect(
        ann_technology=4, ann_population=5, ann_resilience=3, ann_offensive=4, ann_air=3, annarmy_soldiers=7
    )
    assert table.told()[0] == "ann amends its constitution (“The Holy See”)."
    assert (table.world.deals, len(table.world.books["ann"].goals)) == ({}, 4)


def test_the_calendar_runs_from_the_first_month():
    game = Table(options={"year": 1899, "first_month": 12}).game
    assert [game.round_name(month) for month in (1, 2, 14)] == [
        "December 1899",
        "January 1900",
        "January 1901",
    ]


def test_an_amendment_may_not_hide_a_loss_under_the_floor_or_bring_back_a_leader():
    table = Table(ann={"constitution": {"term": 1}}).set(ann_technology=1)
    theocracy = charter(constitution={"government": "theocracy"})
    assert "Technology would be 0" in table.refusal("ann", "submit_charter", charter=theocracy)
    table.do("ann", "submit_charter", charter=charter()).gm("end_month", 1).gm(
        "judge_charter", nation="ann", accept=True
    )
    assert table.world.nations["ann"].leader.name == "Eve"


def test_a_seat_cannot_fill_the_table_with_charters():
    table = Table(())
    for _draft in range(20):
        table.do("ann", "submit_charter")
    assert "Wait" in table.refusal("ann", "submit_charter")


def test_a_suggested_charter_names_goods_as_the_other_nations_do():
    goods = [f"Bien {number}" for number in range(24)]
    lists = [{"constitution": {"exports": own[:5], "imports": own[5:]}} for own in (goods[:12], goods[12:])]
    suggested = (
        Table(["ann", "bo"], ann=lists[0], bo=lists[1]).do("cy", "submit_charter").game.charter_of("cy")
    )
    assert {*suggested.constitution.exports, *suggested.constitution.imports} < {*goods}
