"""Random games under random laws and terms. STATEROOM_LONG_TESTS=1 plays many more."""

from collections import Counter
from random import Random

import msgspec
import pytest

from stateroom.engine import MODERATOR, Refused, Scene, View, referee
from stateroom.engine.actions import Adjust, Start
from stateroom.engine.bots import attempts
from stateroom.engine.dice import Dice
from stateroom.engine.header import Header, suggested_seats
from stateroom.engine.library import actions_of, read_action
from stateroom.games.revolution import actions, events, work
from stateroom.games.revolution.bots.erratic import any_law, random_bot
from stateroom.games.revolution.game import Revolution
from stateroom.games.revolution.inventions import Kind, Special
from stateroom.games.revolution.law.clauses import CAPPED, GROUPS, Act, Figure, Occasion
from stateroom.games.revolution.printed import VALUES, District, Stuff
from stateroom.games.revolution.world import World
from tests.length import LONG
from tests.revolution.driver import BOARD

GAMES = 200 if LONG else 12
MOST_STEPS = 5000
# The accounts below take these as the rulebook has them.
FREE_VALUES = [
    name
    for name in VALUES
    if name not in ("capital_militia", "stockpile_militia", "swordsmen_cost", "preserved")
]


def wild_clause(world, rng):
    """Parts put together with no thought for sense."""
    pick, seats, wares = rng.choice, list(world.people), list(world.wares)
    who = [*GROUPS, *GROUPS, *seats, "judge", "club"]
    kind, fields = pick(
        [
            (
                pick(["forbid", "allow"]),
                {"action": pick(list(Act)), "against": pick([None, None, pick(who)])},
            ),
            ("tax", {"good": pick(wares), "amount": pick([1, 50, 100]), "percent": rng.random() < 0.5}),
            ("cap", {"figure": pick(CAPPED), "most": rng.randint(0, 3)}),
            ("set", {"value": pick(FREE_VALUES), "number": rng.randint(0, 3)}),
            ("office", {"name": "judge", "term": 1, "by_lot": rng.random() < 0.5}),
            ("society", {"name": "club"}),
            ("treasury", {"signatures": rng.randint(1, 3)}),
        ]
    )
    if kind == "tax":
        fields |= {"to": pick([*who, "hungry", "government"]), "occasion": pick(list(Occasion))}
    when = {"figure": pick(list(Figure)), "at_most": rng.random() < 0.5}
    return {"kind": kind, "who": pick(who), "when": pick([None, None, when]), **fields}


def wild_terms(world, rng):
    pick = rng.choice
    whats, who = (
        pick([list(world.wares), FREE_VALUES, [*Special, *District]]),
        ["self", "self", "target", "citizens"],
    )
    return {
        "name": pick(["Silk", "Pikes", "Mill", "Crowns"]),
        "kind": pick(list(Kind)),
        "district": pick([None, None, pick(list(District))]),
        "cost": {"food": rng.randint(0, 1)},
        "roll": pick([1, 3]),
        "effects": [{"what": pick(whats), "amount": pick([-2, 1]), "who": pick(who)} for _ in range(2)],
        "clauses": [wild_clause(world, rng)] * (rng.random() < 0.5),
        "rounds": pick([None, 1]),
    }


def interference(world, rng):
    """Something that nobody is waiting for, and that may well be refused."""
    pick, seat = rng.choice, rng.choice(list(world.people))
    law = pick([law.id for law in world.laws] or ["none"])
    if world.phase == "lawmaking" and world.rulers() and len(world.bills) < 6:
        seat, clauses = pick(world.rulers()), [wild_clause(world, rng) for _ in range(2)]
        wild = {"do": "announce_law", "title": "Wild", "clauses": clauses}
        return seat, pick([wild, msgspec.to_builtins(any_law(world, seat, rng))])
    jobs = {tile: pick(work.recipes_at(world, seat, tile) or ["food"]) for tile in world.tiles(seat)}
    effects = [{"what": pick(["food", "neutral", *District]), "amount": -1, "who": "everyone"}]
    decree = {"name": "Storm", "effects": effects, "clauses": [wild_clause(world, rng)], "rounds": 1}
    return pick(
        [
            (seat, {"do": "queue", "work": jobs}),
            (seat, {"do": "enrol", "society": "club"}),
            (MODERATOR, {"do": "decree", "terms": decree, "target": pick(list(world.land))}),
            (MODERATOR, {"do": "skip"}),
            (MODERATOR, {"do": "permit", "law": law, "seat": seat, "uses": pick([None, 1])}),
            (MODERATOR, {"do": "give_clauses", "law": law, "clauses": [wild_clause(world, rng)]}),
            (
                MODERATOR,
                {"do": "name_terms", "terms": wild_terms(world, rng), "seats": [seat], "keep": "all"},
            ),
            (
                MODERATOR,
                {"do": "adjust", "measure": f"{pick(list(world.land))}.owner", "to": pick([seat, None])},
            ),
            *[(MODERATOR, {"do": "adjust", "measure": f"{seat}.{pick(list(world.wares))}", "to": 3})] * 3,
        ]
    )


def holdings(world):
    """By seat, with None for the treasury."""
    held = {seat: Counter(hand.goods, points=world.people[seat].points) for seat, hand in world.hands.items()}
    return held | {None: Counter(world.treasury)}


def foretold(before, after, action, story):
    """What everyone should hold, given only what they held, the action and the events."""
    held, phase, told = holdings(before), before.phase, [each.event for each in story]

    def move(goods, giver, taker):
        held[giver].subtract(goods)
        held[taker].update(goods)

    match action:
        case Adjust(measure, to) if (seat := measure.split(".")[0]) in held:
            held[seat][measure.split(".")[1]] = to
        case actions.AcceptTerms(name) if name not in after.requests:
            for seat in before.requests[name].seats:
                held[seat].subtract(before.requests[name].terms.cost)
    for event, following in zip(told, [*told[1:], None], strict=False):
        match event:
            case events.Took(seat) if before.placing and before.placing.occasion == "opening":
                if before.people[seat].role == "revolutionary":
                    held[seat]["food"] += sum(
                        other.role != "revolutionary" for other in before.people.values()
                    )
            case events.Worked(seat, tile, what) if getattr(following, "step", None) != "asked":
                held[seat].subtract(work.terms_of(after, seat, tile.id, what.id).cost)
            case events.Changed(seat, bundle, gained):
                (held[seat].update if gained else held[seat].subtract)(bundle.goods)
            case events.Exchanged(seat, give, get):
                held[seat].subtract(give.goods)
                held[seat].update(get.goods)
            case events.Bargained(seat, to, give, get, True):
                move(give.goods, seat, to)
                move(get.goods, to, seat)
            case events.Taxed(seat, _, bundle, to):
                move(bundle.goods, seat, to)
            case events.Paid(seat, bundle):
                move(bundle.goods, None, seat)
            case events.Fed(seat, food) | events.Spoiled(seat, food):
                held[seat]["food"] -= food
            case events.Scored(seat, points):
                held[seat]["points"] += points
            case events.Died(seat):
                held[seat] = Counter(points=held[seat]["points"])
            case events.Clashed(seat, attack, defence):
                battle = before.battle
                loser, units = (battle.defender, battle.guard) if attack > defence else (seat, battle.units)
                held[loser].subtract([unit for unit, count in units.items() if count and loser][:1])
            case events.Rose(supporters, needed) if supporters >= needed:
                for seat in before.rulers():
                    held[seat].subtract({unit: held[seat][unit] for unit in before.of_stuff(Stuff.UNIT)})
            case events.PhaseOpened(_, opened):
                if phase == "maintenance":
                    held[None]["food"] = 0
                for seat in after.people if opened == "lawmaking" else ():
                    held[seat]["militia"] = len(after.tiles(seat, District.CAPITAL))
                phase = opened
    return held


def attempt(game, by, action, dice):
    """Whether it is accepted. Either way, the books must balance."""
    saved, scene = msgspec.msgpack.encode(game.world), Scene(game, dice)
    try:
        referee.act(game, by, action, scene)
    except Refused:
        assert (msgspec.msgpack.encode(game.world), scene.story, scene.rolls) == (saved, [], [])
        return False
    before = msgspec.msgpack.decode(saved, type=World)
    assert holdings(game.world) == foretold(before, game.world, action, scene.story), action
    assert all(
        0 <= hand.fresh(good) <= count
        for hand in game.world.hands.values()
        for good, count in hand.goods.items()
    )
    assert game.outcome or referee.awaited(game)
    return True


@pytest.mark.parametrize("seed", range(GAMES))
def test_goods_and_points_change_only_by_a_rule_and_someone_is_always_awaited(seed):
    rng, dice, known = Random(seed), Dice(seed=str(seed)), actions_of(Revolution)
    seats = [seat | {"members": [seat["id"]]} for seat in suggested_seats(Revolution, 5 + seed % 2 * 2)]
    game, _names = Header("revolution", seats, {"rounds": 5, "board": None if seed % 2 else BOARD}).ready()
    assert attempt(game, MODERATOR, Start(), dice)
    for _step in range(MOST_STEPS):
        if game.outcome:
            break
        if rng.random() < (0.6 if game.world.phase == "lawmaking" else 0.2):
            by, fields = interference(game.world, rng)
            attempt(game, by, read_action(fields, known), dice)
        else:
            asked = referee.invited(game) or referee.awaited(game)
            by = rng.choice(rng.choice(asked).who)
            assert any(
                attempt(game, by, each, dice) for each in attempts(random_bot, View(game, by, asked), rng)
            )
    assert game.outcome
    assert any(hand.tallies.get(Figure.LAWS_PASSED) for hand in game.world.hands.values())
