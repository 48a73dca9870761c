"""What a table adds to Revolution: bots, real dice, rewind, restarts, and seats that go by people's names."""

from random import Random
from xml.etree import ElementTree

import pytest

from stateroom.engine import MODERATOR
from stateroom.engine.bots import attempts, bots_of
from stateroom.engine.header import suggested_seats
from stateroom.games.revolution.game import Revolution
from stateroom.web.files.picture import png_of
from stateroom.web.screens.painting import painter
from tests.length import LONG
from tests.server_side.headers import MARKUP, NEVER
from tests.server_side.revolutions import (
    ACTIONS,
    ADVANCE,
    ATTACK,
    REAL_DICE,
    ROLES,
    SKIP,
    TO_GOALS,
    give,
    revolution,
    step,
    take,
)

DEFENDED = [*ACTIONS, give("cy.swordsmen", 1), ATTACK, step("cy", "defend", units={"swordsmen": 1})]
GOAL = step("di", "set_goal", id="goal", text="Be loved")
READY = [step(seat, "ready") for seat in ROLES]


def open_seats(count, **options):
    options = {"pace": NEVER} | options
    return {"game": "revolution", "seats": suggested_seats(Revolution, count), "options": options, "seed": 1}


def let_bots_finish(table):
    rng = Random(1)
    while table.let_bots_play(rng):
        pass


@pytest.mark.parametrize("seed", range(3 if LONG else 1))
@pytest.mark.parametrize(("seats", "rounds"), [(5, 8 if LONG else 2), (20, 4 if LONG else 1)])
def test_every_screen_draws_at_every_step_of_a_random_game(venue, seats, rounds, seed):
    table, rng = venue.table(open_seats(seats, rounds=rounds, automatic=True), start=False), Random(seed)
    for seat in table.seats:
        table.moderate("add_bot", seat=seat, bot="random")
    table.moderate("name_seat", seat="s1", name=MARKUP)
    table.moderate("start")
    while table.let_bots_play(rng):
        drawing = painter(table.table)
        parts = (
            drawing.player(rng.choice(list(table.room.bots))) | table.desk() | drawing.projector(venue.site)
        )
        assert "<x-y" not in "".join(parts.values())
        ElementTree.fromstring(board := str(drawing.public["board"]))
        if table.game.outcome or (LONG and table.now.step % 50 == 0):
            assert venue.run(png_of(board, {})).startswith(b"\x89PNG")
    assert table.game.outcome


def test_the_table_of_try_it_now_plays_to_its_end_with_no_moderator(venue):
    options = Revolution.short_options | {"automatic": True}
    table, rng = venue.table(open_seats(Revolution.short_seats, **options), start=False), Random(1)
    person = table.join("Host", "s1")
    table.moderate("start")
    while not table.game.outcome:
        if not table.let_bots_play(rng):
            tries = attempts(bots_of(Revolution)["sensible"], table.now.view(person), rng)
            assert any(not table.act(person, action).reason for action in tries)
    assert (table.game.round, table.game.outcome.ending) == (options["rounds"], "final_round")


@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ([step("ann", "petition", text="A bridge"), *[SKIP] * 5], ["name_terms", "refuse_petition"]),
        ([*TO_GOALS, GOAL, *READY], ["price_goal"]),
        (
            [
                *(*TO_GOALS, GOAL, step(MODERATOR, "price_goal", goal="goal", points=2), ADVANCE, ADVANCE),
                *(*TO_GOALS, step("di", "claim_goal", goal="goal"), *READY),
            ],
            ["judge_goal"],
        ),
    ],
    ids=["a petition", "a goal", "a claim"],
)
def test_the_automatic_moderator_leaves_plain_text_to_a_person(venue, steps, left):
    table = take(venue.table(revolution(automatic=True)), [*ACTIONS, *steps])
    assert not table.let_bots_play(Random(1))
    assert sorted({offer.action.do() for offer in table.now.moderators_queue}) == left
    assert "1 table needs you" in table.screens()["/class"]["helm"]


def test_the_automatic_moderator_grants_the_catalogue_sets_odds_and_prices_conditions(venue):
    table = take(venue.table(revolution(automatic=True)), ACTIONS)
    take(table, [step("ann", "petition", item="granary"), step("di", "uprising")])
    assert table.now.moderators_queue == []
    let_bots_finish(table)
    take(table, [step("di", "go_ahead", approve=False)])
    let_bots_finish(table)
    assert table.game.world.requests["ann.petition.1"].terms.name == "Granary"
    goal = step("di", "set_goal", id="goal", conditions=[{"figure": "tiles", "amount": 3}])
    let_bots_finish(take(table, [SKIP, *TO_GOALS, goal, *READY]))
    assert (table.game.round, bool(table.game.world.hands["di"].goals["goal"].points)) == (2, True)


def test_the_board_and_the_roles_are_drawn_without_real_dice(venue):
    table = venue.table(open_seats(5, real_dice=True), start=False)
    take(table, [step(MODERATOR, "shuffle_board"), step(MODERATOR, "start")])
    roles = sorted(standing.role for standing in table.game.world.people.values())
    assert roles == ["farmer"] * 3 + ["revolutionary"] * 2


def test_a_battle_with_real_dice_survives_a_restart_and_can_be_rewound(venue, open_venue):
    table = take(venue.table(revolution()), [REAL_DICE, *DEFENDED])
    before = table.now.step
    table.do("ann", "fight", "awaiting_dice")
    table.do(MODERATOR, "enter_dice", "awaiting_dice", faces=[6])
    assert "enter the dice" in table.refusal("cy", "surrender")
    views, table = table.views(), open_venue().find(table.id)
    assert table.views() == views
    table.moderate("enter_dice", faces=[1])
    assert (table.measures["wheatfield.owner"], table.measures["cy.alive"]) == ("ann", False)
    table.moderate("rewind", to=before)
    assert (table.measures["wheatfield.owner"], table.now.waiting_for) == ("cy", ["ann"])
    assert all(table.screens().values())


def test_an_uprising_takes_a_real_die_for_each_tile(venue):
    rising = [
        step("ann", "pass"),
        step("di", "uprising", **{"with": ["cy"]}),
        step("cy", "join", approve=True),
    ]
    odds = [step(MODERATOR, "set_odds", support=4, lose=2, needed=1), step("di", "go_ahead", approve=True)]
    table = take(venue.table(revolution()), [REAL_DICE, *ACTIONS, *rising, *odds])
    table.do("cy", "go_ahead", "awaiting_dice", approve=True)
    table.moderate("enter_dice", faces=[1, 6])
    assert [table.measures[f"{tile}.owner"] for tile in ("wheatfield", "alley", "palace")] == [
        None,
        "di",
        None,
    ]


@pytest.fixture
def gambling(venue):
    """Di has accepted terms that cost her one wood, and their secret die is awaited."""
    terms = {"name": "Luck", "roll": 4, "cost": {"wood": 1}, "effects": [{"what": "food"}]}
    offer = step("di", "offer_deal", id="deal", to="cy", give={"goods": {"wood": 1}})
    named = step(MODERATOR, "name_terms", seats=["di"], terms=terms)
    table = take(venue.table(revolution()), [REAL_DICE, *ACTIONS, give("di.wood", 1), offer, named])
    table.do("di", "accept_terms", "awaiting_dice", petition="di.petition.1")
    return table


def test_secret_dice_hold_up_only_their_own_seat(gambling):
    gambling.do("ann", "pass")
    assert "enter the dice" in gambling.refusal("di", "pass")
    gambling.moderate("enter_dice", faces=[4])
    assert (gambling.measures["di.food"], gambling.now.waiting_for) == (1, ["di"])


def test_dice_are_no_longer_awaited_for_what_can_no_longer_be_paid_for(gambling):
    gambling.do("cy", "accept_deal", deal="deal")
    assert gambling.room.pending is None


def test_a_bot_goes_by_its_seats_name_even_when_a_newcomer_takes_that_name(venue):
    table = venue.table(open_seats(5))

    def names():
        named = table.room.names
        return [(named.seat(seat), named.member(member)) for seat, (member,) in table.seats.items()]

    assert names()[:2] == [("Arden", "Arden"), ("Blake", "Blake")]
    assert "Bot " not in table.screens()[None]["status"]
    table.join("Blake", "s1")
    assert names()[0] == ("Blake", "Blake")
    assert all(seat == member for seat, member in names())
    assert len(set(names())) == 5


def test_a_seat_follows_its_persons_name(venue):
    table = venue.table(open_seats(5), start=False)

    def names():
        return [table.room.names.seat(seat) for seat in ("s1", "s2", "s3")]

    ann = table.join("Ann", "s1")
    assert names() == ["Ann", "Blake", "Corvo"]
    table.moderate("rename_member", member=ann, name="Anna")
    table.do(ann, "move_member", member=ann, seat="s2")
    assert names() == ["Arden", "Anna", "Corvo"]
    table.join("Bo", "s2")
    table.moderate("move_member", member=ann, seat="s3")
    assert names() == ["Arden", "Bo", "Anna"]
    table.moderate("start")
    table.moderate("remove_member", member=ann)
    assert names() == ["Arden", "Bo", "Corvo"]
    table.join("Arden", "s3")
    assert names() == ["Blake", "Bo", "Arden"]
