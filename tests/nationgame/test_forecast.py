"""The forecast and the report, against what then happens; and the bots."""

from copy import deepcopy
from random import Random

import msgspec
import pytest

from stateroom.engine import MODERATOR, Scene, View, referee
from stateroom.engine.bots import attempts, play_out
from stateroom.engine.dice import Dice
from stateroom.engine.header import Header, suggested_seats
from stateroom.games.nationgame import Nationgame, actions, bots, events, ledger
from stateroom.games.nationgame.forecast import Forecast
from tests.length import LONG
from tests.nationgame.driver import Table, patch


def alerts(table, seat="a"):
    return [each.sentence(table.names) for each in Forecast.of(table.view(seat)).alerts()]


def test_overpopulation_is_foretold_with_the_turn_in_which_it_disbands():
    table = Table(None, level_costs=[99] * 4)
    assert alerts(table) == []
    table.set(a_capitol__residents=70, a__resources=9999)
    assert alerts(table) == ["Aldmoor will be overpopulated by 5. If that lasts, it disbands in turn 6."]
    table.turn(times=4)
    assert alerts(table)[0].endswith("in turn 6.")
    table.turn()
    assert alerts(table) == ["Aldmoor will be lost as this turn ends."]
    table.turn()
    assert table["a.alive table.round"] == [False, 6]


def test_famine_doomed_migrants_and_invaders_are_foretold():
    table = Table({"a": 0, "b": 100}, patch("mountain", 30))
    table.cities("a", x=51)
    table.do("a", "migrate", city="a_capitol", to="x", count=2)
    table.army("b", "m", 5, "a_capitol")
    assert alerts(table) == ["The migrants for X, 2 in all, will die on the road."]
    table.turn()
    assert alerts(table)[0] == "An army of b is due at Aldmoor in turn 13. Your garrison there: 0."
    table.army("a", "n", 600, [1, 0])
    table.set(a__resources=0)
    assert any(line.startswith("Famine: you will be 103 short.") for line in alerts(table))


def new_game(seats, **options):
    seats = [{"id": seat["id"]} for seat in suggested_seats(Nationgame, seats)]
    return Header("nationgame", seats, options).ready()[0]


def figures(game, seat):
    return [game.secrets(seat)[f"{seat}.{name}"] for name in ledger.FIGURES]


def moments_before_a_turn_ends(seed):
    rng = Random(seed)
    game = new_game(4, quick_start=True, rounds=14, km_per_turn=25)

    def bot(view, rng):
        action = rng.choice([bots.erratic, bots.erratic, bots.sensible])(view, rng)
        return action if not isinstance(action, actions.PlayOn) else next(attempts(bots.erratic, view, rng))

    for _scene in play_out(game, bot, str(rng.random())):
        if game.playing and referee.awaited(game)[0].who == [MODERATOR]:
            copy = deepcopy(game)
            copy.ready.clear()
            for each in copy.realm.places.values():
                each.keep_garrison = each.surplus_to = None
            yield copy


@pytest.mark.parametrize("seed", range(50 if LONG else 4))
def test_the_report_explains_every_change_and_a_calm_turn_goes_as_forecast(seed):
    compared = 0
    for game in moments_before_a_turn_ends(seed):
        stormy, seats = deepcopy(game), game.realm.living()
        before = {seat: figures(game, seat) for seat in seats}
        stormy.skip(Scene(stormy, Dice(seed=f"{seed} {game.round}")))
        for seat in seats:
            changes = [
                sum(ledger.totals(stormy.realm.nations[seat].report, name).values())
                for name in ledger.FIGURES
            ]
            assert [old + change for old, change in zip(before[seat], changes, strict=True)] == figures(
                stormy, seat
            )

        foretold = {seat: Forecast.of(View(game, seat, ())).after for seat in seats}
        game.skip(scene := Scene(game, Dice([1] * 999)))
        if not any(
            isinstance(told.event, events.Fought | events.Captured | events.Struck) for told in scene.story
        ):
            for seat, realm in foretold.items():
                assert realm.nations[seat].report == game.realm.nations[seat].report
                assert realm.settlements(seat) == game.realm.settlements(seat)
                compared += 1
    assert compared


def test_others_see_an_army_only_once_a_turn_has_ended_and_never_its_size_or_name():
    def seen(count, id):
        table = Table()
        table.army("a", id, count, [90, 0])
        assert table.view("b").details.realm.parties == []
        table.turn()
        table.do("a", "redirect", army=id, to=[count, 0])
        (army,) = table.view("b").details.realm.parties
        assert (army.at, army.to) == ((10, 0), (90, 0))
        return msgspec.json.encode([table.view("b").details, table.view("b").measures, table.sentences("b")])

    assert seen(3, "few") == seen(30, "many")


def test_sensible_bots_are_never_refused_and_reach_the_top_level():
    game = new_game(3)

    def bot(view, rng):
        action = bots.sensible(view, rng)
        assert referee.objection(game, view.viewer, action) is None
        return action

    told = {type(told.event) for scene in play_out(game, bot, "1") for told in scene.story}
    assert {events.Built, events.Fought} <= told
    assert game.measures()[f"{game.outcome.winners[0]}.level"] == 5


def test_sensible_bots_mostly_fight_in_a_first_try_and_seldom_tie():
    fights = ties = 0
    for seed in range(10):
        game = new_game(Nationgame.short_seats, **Nationgame.short_options)
        story = [told.event for scene in play_out(game, bots.sensible, str(seed)) for told in scene.story]
        fights += any(isinstance(event, events.Fought) for event in story)
        ties += len(game.outcome.winners) > 1
    assert fights >= 7
    assert ties <= 2
