"""P17, and petitions."""

from stateroom.games.peaceman import fortunes
from tests.peaceman.nations import Table

DEATH, NOTHING = 9, 100
MERCANTILE, WARRIOR = 2, 4


def test_p17_a_traits_bonus_comes_and_goes_with_its_leader():
    table = Table(ann={"constitution": {"term": 2}, "leader": {"trait": "warrior"}})
    table.do("ann", "name_heir", name="Zed", trait="intellectual").months().expect(ann_offensive=4)
    table.months().expect(ann_offensive=3, ann_technology=4)
    table.months().gm("end_month", MERCANTILE).expect(
        ann_technology=3, ann_industry=5, ann_capacity=5, ann_damage=0
    )
    assert table.world.nations["ann"].leader.name == "Eve"


def test_p17_a_bonus_stays_within_one_and_six():
    table = Table(ann={"constitution": {"term": 1}}).set(ann_offensive=6)
    table.gm("end_month", WARRIOR).gm("end_month", MERCANTILE).expect(ann_offensive=6)
    table.set(ann_industry=1).gm("end_month", WARRIOR).expect(ann_industry=1)


def test_p17_a_death_without_an_heir_brings_civil_strife():
    table = Table().do("bo", "name_heir", trait="religious").gm("roll_fortunes", DEATH, DEATH, NOTHING)
    table.gm("judge_fortune", WARRIOR, 5, 5, 5, nation="ann", keep=True).gm(
        "judge_fortune", nation="bo", keep=True
    )
    table.expect(ann_damage=12, ann_offensive=4, bo_damage=0, bo_resilience=4)


def test_p17_hereditary_rulers_get_heirs_by_chance_and_fertile_ones_twice_as_often():
    crowned = {"constitution": {"hereditary": True}}
    table = Table(ann=crowned, bo=crowned | {"leader": {"trait": "warrior", "age": 75}})
    assert [fortunes.chances(table.game, seat) for seat in ("ann", "bo", "cy")] == [
        (8, 6, 1),
        (8, 3, 6),
        (8, 0, 1),
    ]
    table.gm("roll_fortunes", 14, NOTHING, NOTHING).gm("judge_fortune", WARRIOR, nation="ann", keep=True)
    assert [(heir.name, heir.trait) for heir in table.world.nations["ann"].heirs] == [
        ("Eve", "fertile"),
        ("Max", "warrior"),
    ]
    assert "hereditary" in table.refusal("ann", "name_heir", trait="warrior")


def test_p17_fertile_adds_population_every_24th_month_after_the_damage():
    table = Table(cy={"leader": {"trait": "warrior"}}).months(23)
    table.expect(ann_population=4)
    table.set(bo_population=6, bo_industry=1, bo_damage=10).months()
    table.expect(ann_population=5, bo_population=6, cy_population=4)


def with_terms(**terms):
    table = Table().do("ann", "petition", text="A plot")
    return table.gm("name_terms", petition="ann.5", terms=terms)


def test_a_coup_costs_its_price_and_turns_on_its_roll():
    effects = [
        {"nation": "bo", "deed": "depose"},
        {"nation": "ann", "deed": "damage", "amount": 4, "on_failure": True},
    ]
    for dice, expected in (
        ([3], {"ann_damage": 4, "bo_offensive": 3}),
        ([4, WARRIOR], {"ann_damage": 0, "bo_offensive": 4}),
    ):
        table = with_terms(money=10, capacity=1, needed=4, effects=effects)
        table.do("ann", "accept_terms", *dice, petition="ann.5").expect(
            ann_money=8, ann_capacity=3, **expected
        )
        assert table.world.requests == {}
    assert "cannot pay" in with_terms(money=19).refusal("ann", "accept_terms", petition="ann.5")


def test_a_spy_tells_the_petitioner_alone():
    table = with_terms(effects=[{"nation": "bo", "deed": "spy"}]).do("ann", "accept_terms", petition="ann.5")
    assert "“bofleet” of bo. Fit to fight: 10 ships." in table.told()
    assert {told.audience for told in table.story} == {("ann",)}


def test_an_annexed_nation_leaves_its_forces_and_places_and_its_seat_may_found_another():
    table = Table().agree("ann", "bo", "Oil", 1).do("bo", "petition", text="Help").battle(surprise="attacker")
    table.do("cy", "order_attack", force="cyarmy", target="boarmy").decree(
        "ann", {"nation": "bo", "deed": "annex"}
    )
    world = table.world
    assert (table["bo_industry"], world.forces["bofleet"].owner) == (None, "ann")
    assert (world.nations["ann"].outposts, world.deals, world.orders, world.requests) == (
        {"Port": (200, 100)},
        {},
        {},
        {},
    )
    table.months().found("bo", orbat=[]).expect(bo_industry=4)
