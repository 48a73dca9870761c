"""Seeded random actions of every kind, by anyone, at any moment."""

from contextlib import suppress
from random import Random

import pytest
from msgspec import inspect

from stateroom.engine.refusals import Malformed
from stateroom.tables.actions import moderating
from stateroom.tables.actions.people import IssueLink
from stateroom.tables.actions.timing import TimeUp
from stateroom.tables.actions.vocabulary import TABLE_ACTIONS, vocabulary
from stateroom.tables.hosting.hall import Hall
from stateroom.tables.table import Table
from stateroom.web.screens.painting import Painter, painter
from tests.length import LONG
from tests.nationgame.driver import header as nationgame
from tests.peaceman.nations import peaceman
from tests.server_side.headers import NEVER, answer_to, any_answer, ballot, four_governments, kingdom
from tests.server_side.in_process import LocalTable
from tests.server_side.revolutions import revolution

FORMS = ["autocracy", "democracy", "republic", "communist"]
BY_POST = {"early_hours": 1, "grace_hours": 1}


def wild_action(table, rng, do):
    """Well formed, with no regard for the rules."""
    seats, names = list(table.seats), table.room.names
    member, seat = rng.choice(list(names.members)), rng.choice([*seats, *names.seats])
    offers = table.offers(member)
    values = {
        "member": member,
        "candidate": member,
        "seat": seat,
        "target": rng.choice([seat, None]),
        "seats": rng.sample(seats, len(seats)),
        "fields": rng.choice([{}, {"government": rng.choice(FORMS)}, {"one_device": rng.random() < 0.7}]),
        "action": any_answer(rng.choice(offers), rng) if offers else {"do": "skip", "ask": None},
        "bot": rng.choice(["random", "sensible", None]),
        "faces": [rng.randint(1, 6) for _die in range(rng.randint(1, 4))],
        "measure": f"{seat}.{rng.choice(['points', 'tech'])}",
        "to": rng.randint(0, table.now.step) if do == "rewind" else rng.randint(-6, 4),
        "policy": rng.choice(["develop", "invade", "adopt", "rebel", "disrupt", "pass"]),
        "paused": rng.random() < 0.3,
        "locked": rng.random() < 0.3,
        "pace": NEVER,
        "seconds": rng.choice([600, NEVER]),
        "timeout": rng.choice(["skip", "ask"]),
        "schedule": rng.choice([None, BY_POST, BY_POST | {"close_early": False}]),
        "knocks": [*table.room.knocks, "gone"][rng.randrange(2) :],
        "step": rng.randint(0, table.now.step + 1),
        "text": rng.choice(["", "<Hello>", "<Hello>"]),
        "round": rng.randint(1, 4),
        "issue": rng.randint(1, 2),
        "choices": rng.choices("AB", k=2),
        **dict.fromkeys(["name", "team", "title"], f"<Name {rng.randint(1, 9)}>"),
        **{name: rng.randint(0, 2) for name in ("ayes", "noes", "choice")},
    }
    del values["action"]["ask"]
    if do in ("say", "promise"):
        values["to"] = rng.sample([*seats, "table", "moderator", f"@{member}"], rng.randint(0, 2))
    if table.game.fixed_seats:
        values |= {"measure": "table.face", "choice": rng.choice("AB")}
    if land := getattr(getattr(table.game, "world", None), "land", None):
        tile = rng.choice(list(land))
        measure, to = rng.choice([(f"{seat}.food", 3), (f"{seat}.swordsmen", 2), (f"{tile}.owner", seat)])
        values |= {"tile": tile, "fields": {}} | ({"measure": measure, "to": to} if do == "adjust" else {})
    names = [field.encode_name for field in inspect.type_info(vocabulary(type(table.game))[do]).fields]
    return {"do": do, **{name: values.get(name, rng.random() < 0.5) for name in names}}


def answer(table, who, offer, rng):
    view = table.now.view(who)
    same = (each for each in (*view.awaited, *view.optional) if each.action.do() == offer["do"])
    if not (open_ended := next((each for each in same if each.open_ended), None)):
        reason = table.send(who, **any_answer(offer, rng)).reason
        is_held_up = table.room.pending and table.room.pending.is_secret
        assert not reason or offer["do"] == "count_hands" or is_held_up, "an offer was refused"
    elif action := answer_to(open_ended, table.game, who, rng):
        table.act(who, action)


def take_a_step(table, rng):
    anyone, luck = ["moderator", *table.room.names.members], rng.random()
    who = rng.choice(table.now.waiting_for or ["moderator"]) if luck < 0.4 else rng.choice(anyone)
    offers = [offer for offer in table.offers(who) if offer["awaited"] or luck >= 0.4 or not table.game.round]
    if not table.game.playing and rng.random() < 0.9:
        luck = rng.uniform(0.55, 1)  # Stay a while, in the lobby or at the end.
    if table.game.outcome and rng.random() < 0.2:
        table.send("moderator", "rewind", to=rng.randrange(table.now.step))
    elif luck < 0.5 and offers and (offer := rng.choice(offers))["do"] not in ("end", "call_last_round"):
        answer(table, who, offer, rng)
    elif luck < 0.6 and table.let_bots_play(rng):
        return
    elif luck < 0.63:
        table.join(f"Player {rng.randint(1, 10)}", rng.choice([None, *table.seats]))
    elif luck < 0.66 and table.room.clock and table.room.clock.ends:
        assert not table.act("moderator", TimeUp()).reason, "the clock was refused"
    elif luck < 0.64:
        table.act("moderator", IssueLink(who, str(rng.random()), rng.choice([None, *table.seats])))
    else:
        tables_own = [action.do() for action in TABLE_ACTIONS]
        do = rng.choice([*vocabulary(type(table.game)), *tables_own, "adjust", "adjust"])
        before = table.now
        with suppress(Malformed):
            if not table.send(rng.choice([who, *["moderator"] * 4]), **wild_action(table, rng, do)).reason:
                return
        assert table.now is before


def assert_teammates_share_only_what_each_would_see(table):
    for member in (member for seat in table.now.game.seats for member in seat.members[1:]):
        assert painter(table).player(member) == Painter(table, table.now, table.story).player(member)


def reopened(table):
    hall = Hall(table.venue.store)
    copy = LocalTable(table.venue, table.venue.run(hall.find("id", table.id)))
    hall.close()
    return copy


@pytest.mark.parametrize("seed", range(15 if LONG else 1))
@pytest.mark.parametrize(
    "header",
    [
        ballot(3, rounds=8, pace=NEVER),
        four_governments(rounds=4, utopia_level=4, failure_level=-5, pace=NEVER),
        kingdom(pace=NEVER, clocks=True),
        revolution(rounds=3, clocks=True),
        kingdom(pace=NEVER, schedule=BY_POST),
        peaceman(rounds=6, pace=NEVER, schedule=BY_POST),
        *([revolution(rounds=3, schedule=BY_POST)] if LONG else []),
        *[nationgame({"a": 0, "b": 20, "c": 50}, rounds=8, quick_start=True, clocks=True, pace=NEVER)] * LONG,
    ],
    ids=lambda header: header["game"] + " by post" * ("schedule" in header["options"]),
)
def test_no_sequence_of_actions_breaks_or_stalls_a_table(venue, monkeypatch, header, seed):
    rng = Random(seed)
    monkeypatch.setattr(moderating, "new_seed", lambda: str(rng.random()))
    monkeypatch.setattr(Table, "wake", lambda _table: None)  # what falls due is one of the random steps
    table = venue.table(header | {"seed": seed}, start=False)
    for number in range(250):
        before = table.now
        take_a_step(table, rng)
        if table.now is not before:
            assert bool(table.now.waiting_for) == table.game.playing
            is_closing = table.room.settings.schedule and any(each.closes_turn for each in table.now.asked)
            waits_for_players = set(table.now.waiting_for) - {"moderator"} or table.room.pending
            assert not table.room.clock or waits_for_players or is_closing
        if number % 4 == 0:  # drawing costs ten times as much as a step, which changes little
            assert all(table.screens().values())
            assert_teammates_share_only_what_each_would_see(table.table)
        if number % 25 == 0:
            assert reopened(table).views() == table.views()
    if not table.game.round:
        table.moderate("start")
    for _wait in range(1000):
        if not table.game.outcome:
            assert not table.send("moderator", "skip").reason
    assert table.game.outcome
    assert all(table.screens().values())
    assert reopened(table).views() == table.views()
