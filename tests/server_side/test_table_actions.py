"""Joining, arranging and moderating a table, whatever its game."""

from collections import Counter
from math import inf

import pytest

from stateroom.engine.dice import seeded_face
from stateroom.engine.limits import MOST_MEMBERS
from stateroom.tables.actions.people import IssueLink
from stateroom.tables.actions.vocabulary import TABLE_ACTIONS
from tests.server_side.headers import NEVER, autocracy, ballot, four_governments, government, team

MODERATORS_OWN = {
    "enter_dice": {"faces": [1]},
    "pause_table": {"paused": True},
    "rewind": {"to": 0},
    "answer_for": {"member": "bo", "action": {"do": "mark", "policy": "pass"}},
    "configure_table": {"automatic": True},
    "rename_member": {"member": "ann", "name": "Queen"},
    "name_seat": {"seat": "north", "name": "Nowhere"},
    "move_member": {"member": "bo", "seat": "north"},
    "remove_member": {"member": "bo"},
    "hand_to_bot": {"member": "ann", "bot": "random"},
    "add_bot": {"seat": "south", "bot": "random"},
    "lock_table": {"locked": True},
    "add_seat": {},
    "drop_seat": {"seat": "north"},
    "edit_seat": {"seat": "south", "fields": {"government": "autocracy"}},
    "set_order": {"seats": ["south", "north"]},
    "draw_order": {},
    "dismiss_fault": {},
    "open_debrief": {},
    "extend_clock": {"seconds": 60},
    "hold_clock": {"held": True},
    "say": {"text": "Only the moderator writes to one person.", "to": ["@bo"]},
    "announce": {"text": "Class dismissed"},
    "hide_message": {"step": 0},
    "mute_member": {"member": "bo"},
    "set_schedule": {"schedule": {}},
    "post": {"text": "Only the moderator speaks for another seat.", "seat": "north"},
    "dismiss_deputy": {"name": "Dee"},
    "admit": {"knocks": []},
    "turn_away": {"knocks": []},
}


@pytest.fixture
def lobby(venue):
    """Four empty countries."""
    seats = [seat | {"members": []} for seat in four_governments()["seats"]]
    return venue.table(government(*seats, pace=NEVER), start=False)


@pytest.fixture
def voting(venue):
    """Of five members, `a` has proposed, and so voted."""
    table = venue.table(government(team("south", "democracy", *"abcde"), autocracy("north"), pace=NEVER))
    table.moderate("skip")
    table.do("a", "propose", policy="develop")
    return table


@pytest.mark.parametrize("start", [False, True])
def test_a_member_cannot_do_what_is_the_moderators(venue, start):
    table = venue.table(government(real_dice=True), start)
    if start:
        table.moderate("roll_event", status="awaiting_dice")
    assert set(MODERATORS_OWN) == {action.do() for action in TABLE_ACTIONS}
    for do, fields in MODERATORS_OWN.items():
        assert table.refusal("ann", do, **fields)
    assert table.act("ann", IssueLink("bo", "digest")).status == "refused"


def test_people_name_their_own_team_and_change_it_only_in_an_open_lobby(venue):
    table = venue.table(government(), start=False)
    table.do("ann", "name_seat", seat="south", name="  Sun\u202e  land ", team="The Suns")
    assert (table.room.names.seat("south"), table.room.teams["south"]) == ("Sun land", "The Suns")
    assert "taken" in table.refusal("north", "name_seat", seat="north", name="SUN LAND")
    table.do("cy", "move_member", member="cy", seat="north")
    assert table.seats == {"north": ["north", "cy"], "south": ["ann", "bo"]}
    for closing in ([("lock_table", {"locked": True})], [("lock_table", {"locked": False}), ("start", {})]):
        for do, fields in closing:
            table.moderate(do, **fields)
        assert table.refusal("cy", "move_member", member="cy", seat="south")
        assert table.refusal("ann", "name_seat", seat="south", name="Rude")


def test_seats_are_added_edited_ordered_and_dropped_before_the_start_only(lobby):
    lobby.moderate("add_seat")
    lobby.moderate("edit_seat", seat="s1", fields={"government": "communist"})
    lobby.moderate("drop_seat", seat="east")
    assert "each seat once" in lobby.refusal("moderator", "set_order", seats=["s1", "s1", "west", "north"])
    lobby.moderate("set_order", seats=["s1", "west", "south", "north"])
    lobby.moderate("start")
    assert list(lobby.seats) == ["s1", "west", "south", "north"]
    assert lobby.measures["s1.government"] == "communist"
    for do in ("add_seat", "drop_seat", "edit_seat", "set_order", "draw_order"):
        assert "has started" in lobby.refusal("moderator", do, **MODERATORS_OWN[do])


def test_a_table_keeps_to_its_games_number_of_seats_and_drops_nobody(lobby):
    lobby.join("Ann", "north")
    assert "elsewhere first" in lobby.refusal("moderator", "drop_seat", seat="north")
    lobby.moderate("drop_seat", seat="east")
    lobby.moderate("drop_seat", seat="west")
    assert lobby.refusal("moderator", "drop_seat", seat="south")
    for _seat in range(10):
        lobby.moderate("add_seat")
    assert lobby.refusal("moderator", "add_seat")
    assert len({lobby.room.names.seat(seat) for seat in lobby.seats}) == 12


def test_seats_can_be_arranged_after_a_member_has_left_the_seat_of_their_own_id(venue):
    table = venue.table(ballot(), start=False)
    table.moderate("move_member", member="s0", seat="s1")
    table.moderate("set_order", seats=["s1", "s0"])
    assert list(table.seats) == ["s1", "s0"]


def test_every_order_can_be_drawn_and_is_told(venue):
    table, orders = venue.table(ballot(3) | {"seed": 1}, start=False), Counter()
    for _draw in range(120):
        table.moderate("set_order", seats=["s0", "s1", "s2"])
        table.moderate("draw_order")
        assert table.story("s0")[-1].event.seats == list(table.seats)
        orders[tuple(table.seats)] += 1
    assert len(orders) == 6
    assert min(orders.values()) >= 10


def test_people_are_dealt_evenly_and_first_where_a_team_needs_them(lobby):
    for number in range(1, 31):
        lobby.join(f"Player {number}")
        sizes = [len(members) for members in lobby.seats.values()]
        assert max(sizes) - min(sizes) <= 1
        assert number != 7 or sizes == [1, 2, 2, 2]


def test_a_name_in_use_a_seat_that_is_not_there_a_lock_and_the_end_each_stop_a_join(lobby):
    assert lobby.join("Ann")
    assert not lobby.join(" ANN")
    assert not lobby.join("Bo", "atlantis")
    lobby.moderate("lock_table", locked=True)
    assert not lobby.join("Bo")
    lobby.moderate("lock_table", locked=False)
    assert lobby.join("Bo")
    lobby.moderate("start")
    lobby.moderate("end")
    assert not lobby.join("Cy")


def test_bots_fill_empty_places_and_latecomers_take_them_over(lobby):
    lobby.moderate("start")
    seats = lobby.seats
    assert [len(members) for members in seats.values()] == [1, 3, 3, 3]
    latecomers = [lobby.join(f"Player {number}") for number in range(7)]
    assert [len(members) for members in lobby.seats.values()] == [1, 3, 3, 3]
    assert not set(latecomers) & set(lobby.room.bots)
    assert not set(latecomers) & {bot for bots in seats.values() for bot in bots}, "a bot's past is its own"
    assert lobby.measures["north.leader"] in latecomers


def test_a_person_who_is_moved_in_replaces_a_bot_and_one_who_leaves_is_replaced(lobby):
    ann = lobby.join("Ann", "north")
    lobby.moderate("add_bot", seat="south", bot="random")
    assert "no such bot" in lobby.refusal("moderator", "add_bot", seat="south", bot="clever")
    lobby.moderate("start")
    lobby.moderate("move_member", member=ann, seat="south")
    assert [member in lobby.room.bots for member in lobby.seats["south"]] == [False, True, True]
    assert lobby.measures["north.leader"] in lobby.room.bots


def test_a_seat_on_one_device_takes_one_member(lobby):
    lobby.moderate("edit_seat", seat="south", fields={"one_device": True})
    tablet = lobby.join("Tablet", "south")
    assert not lobby.join("Phone", "south")
    others = [lobby.join(f"Player {number}") for number in range(9)]
    assert "no free place" in lobby.refusal("moderator", "move_member", member=others[0], seat="south")
    assert "too many" in lobby.refusal("moderator", "edit_seat", seat="east", fields={"one_device": True})
    lobby.moderate("start")
    assert lobby.seats["south"] == [tablet]


def test_a_full_table_can_start_and_has_room_again_when_someone_is_removed(venue):
    seats = [{"id": "s0", "members": [f"p{n}" for n in range(MOST_MEMBERS)]}, {"id": "s1", "members": []}]
    table = venue.table(ballot(pace=NEVER) | {"seats": seats}, start=False)
    assert not table.join("Ann")
    table.moderate("remove_member", member="p0")
    assert table.join("Ann", "s0")
    assert "full" in table.refusal("moderator", "move_member", member="p0", seat="s1")
    table.moderate("start")
    assert table.game.playing


def test_someone_who_joins_in_mid_vote_does_not_change_its_electorate(voting):
    newcomer = voting.join("Zoë", "south")
    assert "next one" in voting.refusal(newcomer, "vote", approve=False)
    voting.do("b", "vote", approve=True)
    voting.do("c", "vote", approve=True)
    assert voting.told("Voted")[0].event.count.needed == 3


def test_a_removed_member_is_signed_out_and_can_be_readmitted(voting):
    voting.moderate("remove_member", member="b")
    assert "b" not in [*voting.room.tokens.values(), *voting.now.waiting_for]
    assert voting.act("moderator", IssueLink("b", "new")).status == "refused"
    voting.act("moderator", IssueLink("b", "new", "south"))
    assert voting.table.signed_in("new") == "b"
    voting.do("b", "vote", approve=True)


def test_no_two_people_at_a_table_share_a_name(lobby):
    ann, bo = lobby.join("Ann"), lobby.join("Bo")
    assert "already here" in lobby.refusal("moderator", "rename_member", member=bo, name="ann")
    lobby.moderate("rename_member", member=bo, name="BO")
    lobby.moderate("remove_member", member=ann)
    assert lobby.join("Ann")
    assert "already here" in lobby.refusal("moderator", "move_member", member=ann, seat="north")


def test_an_unknown_person_or_seat_is_refused(voting):
    for do, fields in MODERATORS_OWN.items():
        for name in {"member", "seat"} & set(fields):
            for nobody in ("nobody", "moderator", ""):
                assert voting.refusal("moderator", do, **(fields | {name: nobody}))


def test_a_pause_stops_members_and_bots_but_not_the_moderator(voting):
    voting.moderate("pause_table", paused=True)
    voting.moderate("hand_to_bot", member="c", bot="random")
    assert voting.refusal("b", "vote", approve=True) == "The game is paused."
    assert (voting.offers("b"), voting.venue.run(voting.venue.store.due_tables(before=inf))) == ([], [])
    voting.moderate("adjust", measure="north.points", to=2)
    voting.moderate("pause_table", paused=False)
    voting.do("b", "vote", approve=True)
    assert voting.venue.run(voting.venue.store.due_tables(before=inf)) == [voting.id]


@pytest.mark.parametrize("action", [{"do": "end"}, {"do": "rewind", "to": 0}], ids=str)
def test_a_pause_does_not_outlast_play(voting, action):
    voting.moderate("pause_table", paused=True)
    voting.moderate(**action)
    assert not voting.room.paused
    assert voting.refusal("moderator", "pause_table", paused=True)


def test_the_moderator_answers_for_someone_within_the_rules(voting):
    vote = {"do": "vote", "approve": False}
    voting.moderate("answer_for", member="b", action=vote)
    assert voting.game.turn.motion.ballot.votes == {"a": True, "b": False}
    assert [told.audience for told in voting.told("AnsweredFor")] == [("south",)]
    assert "already voted" in voting.refusal("moderator", "answer_for", member="b", action=vote)
    assert "closed" in voting.refusal("moderator", "answer_for", member="c", action=vote, ask="stale")


def test_a_place_goes_to_a_bot_and_back_and_is_kept_for_its_person(voting):
    voting.moderate("hand_to_bot", member="b", bot="sensible")
    assert voting.join("Zoë", "south") != "b"
    assert voting.refusal("c", "hand_to_bot", member="b")
    voting.do("b", "hand_to_bot", member="b")
    assert voting.room.bots == {}
    assert [told.event.to_bot for told in voting.told("PlaceHandedOver")] == [True, False]


def test_settings_change_only_what_is_given(voting):
    voting.moderate("configure_table", title="Period 3", real_dice=True)
    settings = voting.room.settings
    assert (voting.room.title, settings.real_dice, settings.pace) == ("Period 3", True, NEVER)


def test_a_rewind_is_told_to_all_closes_old_questions_and_brings_new_dice(venue):
    table = venue.table(government())
    moment, before, ask = table.now.step, table.measures, table.offers("moderator")[0]["ask"]
    rolls = []
    for _try in range(8):
        table.moderate("roll_event")
        rolls.append(table.told("Befell")[-1].dice)
        assert rolls[-1] == [seeded_face(table.room.seeds[-1], "", number, 6) for number in (0, 1)]
        table.moderate("rewind", to=moment)
        assert table.measures == before
    assert len(set(table.room.seeds)) == 9
    assert "rewound" in table.story("ann")[-1].event.sentence(table.room.names)
    assert "closed" in table.refusal("moderator", "roll_event", ask=ask)
    assert table.refusal("moderator", "rewind", to=table.now.step)


def test_a_rewind_goes_back_past_the_ending_and_can_itself_be_undone(voting):
    moment = voting.now.step
    voting.moderate("end")
    voting.moderate("rewind", to=moment)
    voting.do("b", "vote", approve=True)
    voting.moderate("rewind", to=moment + 1)
    assert voting.measures["table.ending"] == "chaos"


def test_a_rewind_to_the_lobby_opens_the_seats_again(voting):
    moment = voting.now.step
    voting.moderate("rewind", to=0)
    voting.moderate("add_seat")
    assert "rearranged" in voting.refusal("moderator", "rewind", to=moment)
    voting.moderate("start")
    assert (voting.measures["table.round"], len(voting.seats)) == (1, 3)


def test_a_rewind_does_not_bring_back_a_game_whose_seats_have_been_edited_since(voting):
    moment = voting.now.step
    voting.moderate("rewind", to=0)
    voting.moderate("edit_seat", seat="south", fields={"government": "autocracy"})
    assert "rearranged" in voting.refusal("moderator", "rewind", to=moment)


def test_a_rewind_leaves_people_where_they_are_now(voting):
    moment, newcomer = voting.now.step, voting.join("Zoë", "north")
    voting.moderate("remove_member", member="north")
    voting.moderate("remove_member", member="b")
    voting.moderate("rewind", to=moment)
    assert voting.seats == {"south": ["a", "c", "d", "e"], "north": [newcomer]}
    assert (voting.now.waiting_for, voting.measures["north.leader"]) == (["c", "d", "e"], newcomer)
