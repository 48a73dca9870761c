"""What the debrief says of a game, at tables with no server."""

from collections import defaultdict
from math import sqrt
from random import Random

import pytest

from stateroom.engine import MODERATOR, Scene, View, referee
from stateroom.engine.actions import Start
from stateroom.engine.bots import attempts, best_bot, bots_of
from stateroom.engine.dice import Dice
from stateroom.engine.header import Header
from stateroom.engine.library import convert, installed_games
from stateroom.reports import luck
from stateroom.reports.anonymity import anonymous
from stateroom.reports.debrief import debrief_of
from stateroom.reports.lesson import Lesson
from stateroom.reports.participation import Part
from stateroom.reports.slides import Cell
from stateroom.web.files.report import report_of
from stateroom.web.look import look_of
from tests.length import LONG
from tests.nationgame.driver import header as nationgame
from tests.nationgame.driver import patch
from tests.server_side.bot_games import header_of, played
from tests.server_side.clients import words
from tests.server_side.headers import FACTIONS, MARKUP, government, kingdom
from tests.server_side.records import record

OWN_SLIDES = {
    "government": "How each government decided",
    "forbidden-kingdom": "What the other vote would have done",
    "revolution": "The secret goals",
    "peaceman": "The chronicle of",
    "nationgame": "The map through time",
    "ballot": "Round by round",
}


def debrief(table):
    return debrief_of(look_of(table.room.game).lesson(record(table)), None)


def slide(table, title):
    return next(each for each in debrief(table).slides if each.title.startswith(title))


def rows(table, title):
    return [
        [cell.text if isinstance(cell, Cell) else cell for cell in row] for row in slide(table, title).rows
    ]


def roll(table, do, *faces, by=MODERATOR, **fields):
    table.do(by, do, "awaiting_dice", **fields)
    table.moderate("enter_dice", faces=faces)


@pytest.mark.parametrize("seed", range(3 if LONG else 1))
@pytest.mark.parametrize("name", installed_games())
def test_every_game_has_a_report_that_needs_no_server_and_in_which_names_stay_text(venue, name, seed):
    table = played(venue, header_of(name, str(seed)))
    table.moderate("name_seat", seat=table.game.seats[0].id, name=MARKUP)
    table.moderate("open_debrief")
    report = report_of(record(table)).decode()
    assert all(title in report for title in (OWN_SLIDES[name], "For discussion"))
    assert "<x-y" not in report
    assert f"t/{table.table.code}" not in report
    assert MARKUP in words(report) or name == "ballot"
    assert not [
        link for link in ('href="t/', "<script", "<link", "url(fraunces", "Missed turns") if link in report
    ]


@pytest.mark.parametrize("name", installed_games())
def test_a_game_that_has_hardly_begun_has_a_report(venue, name):
    table = venue.table(header_of(name), start=False)
    assert "has not started" in report_of(record(table)).decode()
    table.moderate("start")
    assert "The game is not over" in report_of(record(table)).decode()
    table.moderate("end")
    table.moderate("open_debrief")
    assert debrief(table).slides[-1].lines


def test_luck_is_what_the_dice_gave_less_what_the_printed_table_promises(venue):
    table = venue.table(kingdom(real_dice=True))
    for _phase in range(3):
        table.moderate("skip")
    moment = table.now.step
    roll(table, "roll", 1, by="military")
    table.moderate("rewind", to=moment)
    roll(table, "roll", 6, by="military")
    roll(table, "roll", 2, by="social")
    # The die moves a track by −2, −1, −1, −1, 0 or +2.
    assert rows(table, "Luck") == [
        ["Military", "−0.5", "2", "+2.5", "±1.3"],
        ["Social Groups", "−0.5", "−1", "−0.5", "±1.3"],
    ]
    assert "at random" not in slide(table, "Luck").note


def test_a_report_without_names_does_not_spoil_the_luck_that_is_kept(venue):
    header = header_of("revolution", "0")
    for seat, name in zip(header["seats"], ["ann", "bob", "cyd", "dee", "eli", "fay", "gus"], strict=True):
        seat |= {"id": name, "name": name.title(), "members": [name]}
    table = played(venue, header)
    table.moderate("open_debrief")
    assert "Luck and choice" in report_of(anonymous(record(table))).decode()
    assert {row[0] for row in rows(table, "Luck")} <= set(table.room.names.seats.values())


def test_sampling_is_owned_up_to(venue):
    table = played(venue, header_of("nationgame", rounds=8))
    table.moderate("open_debrief")
    assert "tried 100 times at random" in slide(table, "Luck").note


def test_a_gap_beyond_its_swing_is_named_though_another_is_wider():
    fortunes = {("won", "a"): luck.Fortune(4, 5, 2), ("won", "b"): luck.Fortune(0.7, 0, 0.25)}
    made = luck.luck_slide([luck.Throw(fortunes, 0)], "won", luck.Stake("Won"), {"a": "Ann", "b": "Bo"})
    assert made.lead == "The dice were hard on Bo: 0, where 0.7 was to be expected."
    assert [row[3].bar for row in made.rows] == [1, -0.7]


def test_nationgame_names_a_deadly_site_though_it_was_destroyed_as_soon_as_built(venue):
    table = venue.table(nationgame({"a": 0, "b": 199}, patch("volcanic", 45), real_dice=True))
    table.moderate("adjust", measure="a.resources", to=10**6)
    table.do("a", "found_city", id="pompeii", at=[40, 0])
    roll(table, "end_turn", 1, 1)
    roll(table, "end_turn", 1, 1, 6)
    table.moderate("end")
    assert rows(table, "The risks")[0][1:5] == ["Pompeii", "33%", "17%", 1]
    assert "Pompeii (a): each turn, a 17% chance" in slide(table, "The risks").lead


@pytest.mark.parametrize(
    ("name", "games"),
    [("government", 5), ("forbidden-kingdom", 40), ("revolution", 4), ("peaceman", 10), ("nationgame", 4)],
)
def test_luck_averages_zero_over_many_games(name, games):
    """For each stake, within three and a half standard deviations, which the same trials give."""
    lesson, sums, samples = look_of(name).lesson, defaultdict(list), 20
    for seed in range(games * (10 if LONG else 1)):
        for before, by, action, faces in _rolls_of(name, str(seed)):
            throw = luck.Scales(lesson.gains, lesson.likeness, samples).weigh(before, by, action, faces)
            for (stake, _seat), fortune in throw.fortunes.items():
                sums[stake].append(
                    fortune._replace(variance=fortune.variance * (1.05 if throw.samples else 1))
                )
    assert sum(fortune.is_chancy for fortunes in sums.values() for fortune in fortunes) >= 10
    for stake, fortunes in sums.items():
        spread = sqrt(sum(fortune.variance for fortune in fortunes))
        assert abs(sum(fortune.surplus for fortune in fortunes)) <= 3.5 * spread + 1e-6, stake


def test_throws_that_government_calls_alike_have_the_same_odds():
    lesson = look_of("government").lesson
    once, each = luck.Scales(lesson.gains, lesson.likeness), luck.Scales(lesson.gains, Lesson.likeness)
    rolls = [roll for seed in range(30 if LONG else 3) for roll in _rolls_of("government", str(seed))]
    assert [once.weigh(*roll) for roll in rolls] == [each.weigh(*roll) for roll in rolls]


def _rolls_of(name, seed):
    game, rng, dice = convert(header_of(name), Header).ready()[0], Random(seed), Dice(seed=seed)
    bot = bots_of(type(game))[best_bot(type(game))]
    referee.act(game, MODERATOR, Start(), Scene(game, dice))
    while waiting := referee.awaited(game):
        asked, before = referee.invited(game) or waiting, game.copy()
        by = rng.choice(rng.choice(asked).who)
        tries = attempts(bot, View(game, by, asked), rng)
        action = next(each for each in tries if not referee.objection(game, by, each))
        referee.act(game, by, action, scene := Scene(game, dice))
        if scene.rolls:
            yield before, by, action, [roll.face for roll in scene.rolls]


def test_government_counts_each_forms_steps_and_blocked_motions_and_each_persons_part(venue):
    table = venue.table(government(real_dice=True, rounds=2))
    roll(table, "roll_event", 3, 4)
    roll(table, "propose", 6, 6, by="north", policy="develop")
    roll(table, "roll_event", 3, 4)
    table.do("ann", "propose", policy="pass")
    table.do("bo", "vote", approve=False)
    table.do("cy", "vote", approve=False)
    table.do("bo", "say", text="Try again", to=["south"])
    table.do("ann", "propose", policy="pass")
    table.moderate("answer_for", member="cy", action={"do": "vote", "approve": True})
    table.moderate("skip")  # the event
    table.moderate("skip")  # the ruler's choice
    table.moderate("end")
    autocracy, democracy = rows(table, "How each")
    assert (autocracy[:3], autocracy[4], autocracy[-1]) == (["Autocracy", 2, "1"], 0, "Develop")
    assert (democracy[:3], democracy[4:]) == (["Democracy", 1, "5"], [1, "0", "0", "–"])
    assert debrief(table).parts == {
        "north": Part(actions=1, proposals=1, missed=1),
        "ann": Part(actions=2, proposals=2),
        "bo": Part(actions=1, votes=1, messages=1),
        "cy": Part(actions=1, votes=1, missed=1),
    }


def test_someone_who_voted_and_left_the_die_to_the_moderator_missed_no_turn(venue):
    table = venue.table(kingdom())
    for _phase in range(2):
        table.moderate("skip")
    table.do("military", "ballot", choices=["A", "A"])
    while table.game.round == 1:
        table.moderate("skip")
    parts = debrief(table).parts
    assert (parts["military"], parts["social"]) == (Part(actions=1, votes=1), Part(missed=1))


def test_what_a_bot_did_in_someones_place_is_not_their_part(venue):
    table = venue.table(government(pace=3600))
    table.moderate("hand_to_bot", member="north", bot="sensible")
    table.moderate("skip")
    assert table.let_bots_play(Random(0))
    table.moderate("hand_to_bot", member="north", bot=None)
    assert debrief(table).parts["north"] == Part()


def test_the_kingdom_shows_a_broken_promise_and_the_vote_that_would_have_saved_the_regime(venue):
    quiet = {"party": "A", "A": [0, 0, 0, 0], "B": [0, 0, 0, 0]}
    ruinous = {"party": "A", "A": [-4, 0, 0, 0], "B": [-3, 0, 0, 0]}
    table = venue.table(kingdom(key=[[ruinous, quiet], [quiet, quiet]], real_dice=True))
    table.moderate("skip")
    for seat in ("military", "social"):
        table.do(seat, "promise", round=1, issue=1, choice="B", to=["government"])
    table.moderate("skip")
    for who, choice in {"ann": "B", "military": "A", "social": "B", "entrepreneurs": "B"}.items():
        table.do(who, "ballot", choices=[choice, "A"])
    table.moderate("tally")
    for who, face in zip(["ann", *FACTIONS[1:]], (2, 5, 5, 5), strict=True):
        roll(table, "roll", face, by=who)
    assert table.game.outcome.ending == "regime_change"
    assert "Promises beside ballots" not in [each.title for each in debrief(table).slides]
    table.moderate("open_debrief")
    assert rows(table, "Promises")[0][1:] == [
        "Defied",
        "Obeyed ✗ broke its word",
        "Defied ✓ as promised",
        "Defied",
    ]
    # At −4, four faces of Face's die are fatal. At −3, one is.
    assert [row[2:] for row in rows(table, "What the other")] == [
        ["67% → 17%", "Still stands"],
        ["67% → 67%", "Falls in round 1"],
    ]
    questions = " ".join(line.text for line in slide(table, "For discussion").lines)
    assert "Military promised one vote and cast the other" in questions
    assert "Military alone stood by the Party" in questions


def test_revolution_says_who_gained_from_a_tax_only_once_the_secrets_are_open(venue):
    table = venue.table(header_of("revolution", rounds=3))
    while table.measures["table.phase"] != "lawmaking":
        table.moderate("skip")
    world, names = table.game.world, table.room.names
    ruler, payer = world.rulers()[0], next(seat for seat in world.people if not world.is_ruler(seat))
    tax = {"kind": "tax", "who": payer, "occasion": "once", "good": "food", "amount": 2, "to": ruler}
    table.do(table.seats[ruler][0], "announce_law", title="Tribute", clauses=[tax])
    while not table.game.world.laws:
        table.moderate("adjust", measure=f"{payer}.food", to=9)
        table.moderate("skip")
    table.moderate("end")
    ((title, author, gist, subjects),) = rows(table, "The laws")
    assert (title, author, subjects) == ("“Tribute”\nIn force", names.seat(ruler), names.seat(payer))
    assert gist == f"{names.seat(payer)} must give 2 of their food to {names.seat(ruler)}, when this begins."
    assert not any(each.title.startswith("Who gained") for each in debrief(table).slides)
    table.moderate("open_debrief")
    assert rows(table, "Who gained")[0][2:] == [f"{names.seat(ruler)}\xa0+2", f"{names.seat(payer)}\xa0−2"]


def test_revolution_lists_a_secret_pact_only_once_the_secrets_are_open(venue):
    table = venue.table(header_of("revolution"))
    while table.measures["table.phase"] != "actions":
        table.moderate("skip")
    seat, clause = "s1", {"kind": "forbid", "who": "s1", "action": "attack"}
    table.moderate("name_terms", seats=[seat], terms={"name": "Oath", "clauses": [clause]})
    table.do(table.seats[seat][0], "accept_terms", petition="s1.petition.1")
    table.moderate("end")
    assert not any(each.title.startswith("Pacts") for each in debrief(table).slides)
    table.moderate("open_debrief")
    name = table.room.names.seat(seat)
    assert rows(table, "Pacts") == [["“Oath”", name, f"It is forbidden for {name} to attack."]]


def test_revolution_puts_a_goal_without_words_into_words(venue):
    table = venue.table(header_of("revolution"))
    while table.measures["table.phase"] != "goals":
        table.moderate("skip")
    seat = table.game.world.living()[0]
    table.do(table.seats[seat][0], "set_goal", conditions=[{"figure": "tiles", "amount": 9}])
    table.moderate("end")
    table.moderate("open_debrief")
    _name, met, unmet = next(row for row in rows(table, "The secret goals") if row[2] != "–")
    assert (met, "9" in unmet, "tiles" in unmet) == ("–", True, True)


def test_a_game_with_no_lesson_has_its_luck_counted_in_the_measures_that_changed(venue):
    table = venue.table(government(real_dice=True))
    roll(table, "roll_event", 2, 2)
    roll(table, "propose", 1, 1, by="north", policy="develop")
    table.moderate("end")
    assert not [each for each in debrief_of(Lesson(record(table)), None).slides if "Luck" in each.title]
    table.moderate("open_debrief")
    (generic,) = (each for each in debrief_of(Lesson(record(table)), None).slides if "Luck" in each.title)
    assert generic.rows == slide(table, "Luck").rows
