"""Peaceman at a real table: its sheets, its secrets, its map, and its deadlines."""

import re
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from stateroom.engine import Malformed
from stateroom.games.peaceman.ui.gazette import Gazette
from stateroom.reports.dispatch import dispatch_of
from stateroom.tables.table import Table
from tests.length import LONG
from tests.peaceman.nations import FOUNDINGS, SHEETS, charter, founding, peaceman
from tests.server_side.calendar import DAY
from tests.server_side.clients import words
from tests.server_side.headers import MARKUP, NEVER
from tests.server_side.secrecy import World, assert_secret

ATTACK = {"do": "order_attack", "force": "annarmy", "target": "boarmy"}
PETITION = ("ann", {"do": "petition", "text": "A coup"})
SECRETS = {
    "a build": ([("ann", {"do": "build", "force": "annarmy", "kind": "soldiers", "points": 2})], ["ann"]),
    "an attack order": ([("ann", ATTACK)], ["ann"]),
    "a march": ([("ann", {"do": "give_orders", "force": "annarmy", "to": [5, 5], "dig_in": True})], ["ann"]),
    "an offer": ([("ann", {"do": "offer_trade", "with": "bo", "good": "Oil", "price": 3})], ["ann", "bo"]),
    "a payment": ([("ann", {"do": "send_money", "to": "bo", "amount": 3})], ["ann", "bo"]),
    "an investment": ([("ann", {"do": "invest", "stat": "air", "points": 1})], ["ann"]),
    "a claim": ([("ann", {"do": "claim_goal", "goal": "1"})], ["ann"]),
    "an amendment": (founding("ann", leader={"name": "Zed"})[:1], ["ann"]),
    "an empty force": ([("moderator", {"do": "adjust", "measure": "annfleet.ships", "to": 0})], ["ann"]),
    "the fortunes": ([("moderator", {"do": "roll_fortunes"})], ["moderator"]),
    "a spy": (
        [
            PETITION,
            (
                "moderator",
                {
                    "do": "name_terms",
                    "petition": "ann.5",
                    "terms": {"needed": 2, "effects": [{"nation": "bo", "deed": "spy"}]},
                },
            ),
            ("ann", {"do": "accept_terms", "petition": "ann.5"}),
        ],
        ["ann"],
    ),
}


def founded(table):
    for who, action in FOUNDINGS:
        table.do(who, **action)
    return table


@pytest.mark.parametrize("secret", SECRETS if LONG else ["everything"])
def test_others_see_no_trace_of_a_secret(server, secret):
    steps, insiders = SECRETS.get(secret) or (
        [step for each, _who in SECRETS.values() for step in each],
        ["ann", "bo"],
    )
    assert_secret(
        server, World(peaceman(), steps, FOUNDINGS), World(peaceman(), [], FOUNDINGS), insiders=insiders
    )


def test_a_charters_goals_and_numbers_stay_secret_once_it_is_accepted(server):
    other = founding(
        "ann",
        goals=[{"text": text, "is_long": text == "a"} for text in "abcd"],
        orbat=[
            {"id": "annarmy", "branch": "ground", "mobility": "armor", "stealth": True},
            {"id": "annfleet", "branch": "naval"},
        ],
    )
    worlds = (World(peaceman(), steps, FOUNDINGS[2:]) for steps in (FOUNDINGS[:2], other))
    assert_secret(server, *worlds, insiders=["ann"])


@pytest.mark.parametrize("seed", range(10 if LONG else 1))
def test_every_screen_and_sheet_draws_throughout_a_game_of_bots_and_text_stays_text(venue, monkeypatch, seed):
    monkeypatch.setattr(Table, "wake", lambda _table: None)
    bots = {"ann": "random", "bo": "sensible", "cy": "random"}
    table, rng, drawn = (
        venue.table(peaceman(rounds=3, bots=bots, automatic=True, pace=NEVER)),
        Random(seed),
        set(),
    )
    texts = dict.fromkeys(("leader", "location", "background", "leader_names", "city_names"), MARKUP)
    odd = {"name": MARKUP, "story": texts, "leader": {"name": MARKUP}, "constitution": {"style": MARKUP}}
    for who, action in [
        *founding("ann", **odd),
        ("ann", PETITION[1] | {"text": MARKUP}),
        *founding("ann", **odd)[:1],
    ]:
        table.do(who, **action)
    for step in range(1000):
        pages = [str(table.screens())] if step % 3 == 0 else []
        for viewer in ("ann", "bo", "moderator", None) if step % 9 == 0 or table.game.outcome else ():
            for name, form in SHEETS.items():
                try:
                    pages.append(table.sheet(viewer, name, **form))
                    drawn.add(name)
                except Malformed:
                    pass
        assert not any("<x-y" in page for page in pages)
        if not table.let_bots_play(rng):
            break
    assert (table.game.outcome.ending, drawn) == ("final_round", set(SHEETS))


@pytest.mark.parametrize(
    "junk", ["x", ["x", {"a": "b"}], {"goals": "x", "card": {"air": "9e99"}, "orbat": [{"ships": "-1"}, "x"]}]
)
def test_a_sheet_takes_any_half_filled_form(venue, junk):
    table = founded(venue.table(peaceman()))
    form = dict.fromkeys(("do", "charter", "terms", "to", "target", "branch", "change", "works"), junk)
    for viewer, name in (
        ("ann", "found"),
        ("ann", "force"),
        ("ann", "war"),
        ("ann", "recruit"),
        ("moderator", "battle"),
        ("moderator", "terms"),
    ):
        assert "<form" in table.sheet(viewer, name, **form | SHEETS[name])


def test_the_founding_form_keeps_its_draft_on_any_device_and_a_suggestion_keeps_the_players_words(
    api, browser
):
    table = api.table(peaceman(guided=True), start=False)
    phone, sheet = browser().sit(table, "ann"), f"{table.page}?sheet=found"
    typed = phone.form(sheet)(
        _redraw="", **{"charter.name": "Vel", "charter.story.background": "Mine.", "charter.card.air": "5"}
    )
    assert all(
        text in words(typed.text) for text in ("Points left on the card: 1", "Name your leader.", "List five")
    )
    phone.form(sheet)(_redraw="suggest")
    browser().sit(table, "ann").form(sheet)().raise_for_status()
    assert "Mine." not in browser().sit(table, "bo").get(sheet).text
    desk = browser().sit(table, "moderator")
    review = desk.get(f"{table.page}/moderator?sheet=charter&nation=ann")
    assert "Mine." in review.text
    desk.form(review, do="judge_charter")(accept="true").raise_for_status()
    assert "Vel" in words(phone.parts(table.page)["me"])


def test_she_accepts_no_other_charter_than_she_has_read(api):
    table = api.table(peaceman())
    table.do("ann", "submit_charter", charter=charter())
    read = table.view()["details"]["applications"]["ann"]["charter"]
    table.do("ann", "submit_charter", charter=charter(leader={"name": "Swapped"}))
    table.do("moderator", "judge_charter", 409, nation="ann", accept=True, charter=read)


def test_the_battle_form_shows_what_confirming_it_will_do(venue):
    table = founded(venue.table(peaceman()))
    table.moderate("adjust", measure="ann.technology", to=4)
    table.do("ann", **ATTACK)
    shown = words(table.sheet("moderator", "battle", attacker="annarmy", defender="boarmy"))
    assert "Offensive Power +3 Technology +2 ann 5" in shown
    table.moderate("battle", attacker="annarmy", defender="boarmy", whole=True)
    assert all(
        told.event.sentence(table.room.names) in shown for told in table.told("Bled") + table.told("Withdrew")
    )
    assert table.measures["boarmy.soldiers"] == 36_000


def test_one_tap_on_the_desk_fights_the_battle_that_it_foretold(api, browser):
    table = founded(api.table(peaceman()))
    table.do("bo", "give_orders", force="boarmy", dig_in=True)
    table.do("ann", **ATTACK)
    desk, page = browser().sit(table, "moderator"), f"{table.page}/moderator"
    assert "The first round would be 3 against 5." in desk.get(page).text
    desk.form(page, do="battle")().raise_for_status()
    assert [table.measure(name) for name in ("table.defender_score", "annarmy.soldiers")] == [5, 36_000]


def test_the_desk_names_a_nation_that_has_let_two_months_pass_in_silence(venue):
    table, offered = founded(venue.table(peaceman())), []
    for _month in range(3):
        table.do("ann", "ready")
        table.do("bo", "set_goal", text=f"Goal {table.game.round}")
        table.moderate("end_month")
        offered.append(re.findall(r"Let a bot play for (\w+)", table.desk()["rulings"]))
    assert offered == [[], [], ["cy"]]
    assert "no orders since January 1960" in table.desk()["rulings"]


def test_an_outpost_can_be_founded_without_tapping_the_map(venue):
    table = founded(venue.table(peaceman()))
    place = re.search(
        r'value="go (\d+) (\d+)"[^>]*>Open country', table.sheet("ann", "force", force="annfleet")
    )
    table.do("ann", "give_orders", force="annfleet", to=[*map(int, place.groups())])
    table.moderate("end_month")
    table.do("ann", "found_outpost", force="annfleet")
    assert [*table.game.world.nations["ann"].outposts] == ["Port"]


def test_the_dispatch_sums_the_month_up_and_tells_it_story_by_story(venue):
    table = founded(venue.table(peaceman()))
    table.moderate("end_month")
    table.do("cy", "give_orders", force="cyfleet", to=[200, 110])
    table.moderate("battle", attacker="annarmy", defender="boarmy", surprise="defender", whole=True)
    table.moderate("adjust", measure="bo.points", to=2)
    table.moderate("judge_goal", nation="bo", goal="4", met=True)
    table.moderate("end_month")
    assert venue.run(dispatch_of(table.table, 2, Gazette)).public().splitlines() == [
        "# Peaceman: February 1960",
        "The moderator sets Points for bo to 2.",
        "War comes to bo and ann.",
        "# War",
        "ann attacks bo, and is thrown back. ann withdraws “annarmy”.",
        "> Round 1. Attacking, “annarmy” of ann scores 3 (Offensive Power +3). Defending, “boarmy” of bo "
        "scores 5 (Offensive Power +3, Surprise +2). bo beats ann, which has 20% dead and 40% wounded.",
        "# Goals",
        "- bo meets a goal, and scores 1: Win a round of battle.",
        "# Forces",
        "- “cyfleet” of cy halts 40 miles from the capital of bo.",
        "# Standings",
        "- bo: Points 3 (+3)",
        "- Yet to score: ann and cy.",
    ]


def test_an_attack_that_waits_for_her_holds_the_deadline_and_nothing_else_does(venue, calendar):
    table = founded(venue.table(peaceman(schedule={})))
    table.do(PETITION[0], **PETITION[1])
    table.do("bo", "claim_goal", goal="1")
    table.do("cy", "submit_charter")
    calendar.run(table, DAY)
    table.do("ann", **ATTACK)
    calendar.run(table, 2 * DAY)
    assert (table.game.round, table.room.clock.is_out, list(table.game.world.orders)) == (
        2,
        True,
        ["annarmy"],
    )


def test_the_last_deadline_waits_for_a_claim_to_be_judged(venue, calendar):
    table = founded(venue.table(peaceman(schedule={}, rounds=1)))
    table.do("bo", "claim_goal", goal="1")
    calendar.run(table, 2 * DAY)
    assert (table.game.outcome, table.room.clock.is_out) == (None, True)


def test_the_last_deadline_waits_for_a_counted_goal_which_one_tap_scores(venue, calendar):
    table = founded(venue.table(peaceman(schedule={}, rounds=1)))
    table.moderate("battle", attacker="annarmy", defender="boarmy", surprise="defender")
    calendar.run(table, 2 * DAY)
    assert (table.game.outcome, table.measures["bo.points"]) == (None, 0)
    assert "Win a round of battle 1/1 Met Not met" in words(table.desk()["rulings"])


def test_the_desk_warns_that_a_goal_scores_nothing_until_it_is_judged(venue):
    table, warning = founded(venue.table(peaceman())), "before you end the game, or they score nothing"
    table.moderate("battle", attacker="annarmy", defender="boarmy", surprise="defender")
    assert warning in table.desk()["rulings"]
    table.moderate("judge_goal", nation="bo", goal="4", met=True)
    assert warning not in table.desk()["rulings"]


def test_the_desk_says_so_when_the_fortunes_suggest_nothing(venue):
    table, said = founded(venue.table(peaceman(disaster_chance=0, birth_chance=0, death_chance=0))), []
    for do in ("roll_fortunes", "end_month"):
        table.moderate(do)
        said.append("there is nothing to keep or drop" in table.desk()["rulings"])
    assert said == [True, False]


def test_what_a_rewind_undid_leaves_the_story_but_posts_stay(api, browser):
    table = founded(api.table(peaceman()))
    table.do("ann", "disband", force="annfleet")
    table.do("ann", "post", text="Farewell")
    table.do("moderator", "rewind", to=7)
    for path in ("", "/story"):
        page = browser().sit(table, "bo").get(table.page + path).text
        assert ["disbands" in page, "Farewell" in page, "takes its place" in page] == [False, True, True]


def test_she_sees_what_an_amendment_would_change(venue):
    table = founded(venue.table(peaceman()))
    new = charter(
        constitution={"government": "theocracy", "exports": [*"abcde"]}, leader={"trait": "warrior"}
    )
    table.do("ann", "submit_charter", charter=new)
    shown = words(table.sheet("moderator", "charter", nation="ann"))
    assert (
        "Population +1, Technology −1, Offensive Power +1 Any agreement for these goods ends: Oil," in shown
    )


def test_real_dice_are_no_longer_awaited_once_an_adjustment_has_broken_the_tie(venue):
    table = founded(venue.table(peaceman(real_dice=True)))
    table.moderate("battle", status="awaiting_dice", attacker="annarmy", defender="boarmy")
    table.moderate("adjust", measure="ann.points", to=4)
    assert table.room.pending
    table.moderate("adjust", measure="ann.offensive", to=4)
    assert not table.room.pending


def test_no_nation_takes_anothers_name(venue):
    table = venue.table(peaceman())
    for who, action in [*founding("ann", name=" Vel\u202e"), *founding("bo", name="vel")]:
        table.do(who, **action)
    assert [table.room.names.seat(seat) for seat in ("ann", "bo")] == ["Vel", "bo"]


def test_a_newcomer_gets_a_seat_in_mid_game_and_the_moderators_own_nation_holds_nobody_up(venue):
    table = founded(venue.table(peaceman()))
    before = table.now.step
    newcomer = table.join("Dee")
    table.moderate("add_seat", member="Moderator", fields={"by_moderator": True})
    own = table.game.seats[-1]
    table.moderate("answer_for", member=own.members[0], action={"do": "submit_charter"})
    table.moderate("judge_charter", nation=own.id, accept=True)
    assert table.now.waiting_for == ["ann", "bo", "cy", newcomer]
    assert f"as={own.members[0]}" in table.desk()["rulings"]
    table.moderate("rewind", to=before)
    assert (len(table.game.seats), len(table.game.world.nations)) == (5, 3)


def test_a_seat_that_is_removed_before_the_start_takes_its_nation(venue):
    table = founded(venue.table(peaceman(), start=False))
    table.moderate("remove_member", member="cy")
    table.moderate("drop_seat", seat="cy")
    assert ({*table.game.world.nations}, "cyarmy" in table.game.world.forces) == ({"ann", "bo"}, False)


def picture(size, **options):
    Image.new("RGBA", size, "red").save(file := BytesIO(), "PNG", **options)
    return file.getvalue()


def test_the_moderator_alone_uploads_a_map_which_is_then_on_every_board(api, browser):
    table = founded(api.table(peaceman()))
    desk = browser().sit(table, "moderator")
    upload = next(
        form for form in desk.forms(f"{table.page}/moderator?sheet=map") if form.target.endswith("/world")
    )
    assert "not a picture" in upload(file=b"Dear all").text
    assert "four times" in upload(file=picture((500, 20))).text
    assert browser().sit(table, "ann").submit(f"{table.page}/world", miles=9).status_code == 403
    upload(file=picture((50, 50), exif=b"Exif\0\0nonsense here"), miles=9000).raise_for_status()
    upload(file=picture((3000, 1500)), miles=9000).raise_for_status()
    assert table.view()["details"]["map"] | {"picture": ""} == {"miles": 9000, "height": 500, "picture": ""}
    path = re.search(r'<image href="([^"]+)"', browser().get(f"{table.page}/projector").text)[1]
    assert Image.open(BytesIO(desk.get(f"/{path}").content)).size == (2000, 1000)
    red, green, *_rest = Image.open(BytesIO(desk.get(f"{table.page}/board.png").content)).getpixel(
        (1100, 550)
    )
    assert red > 240 > 15 > green


def test_no_stored_charter_can_be_fetched_as_a_file(api, browser):
    table = api.table(peaceman())
    table.do("ann", "submit_charter", charter=charter())
    name = table.view()["details"]["applications"]["ann"]["charter"]
    assert browser().get(f"{table.page}/files/{name}").status_code == 404


def test_an_edited_era_sets_the_tables_date_and_speeds(host):
    editor = host.form("/games/peaceman/documents/great_war")
    new_table = host.form(editor(then="play", title="Sail", year=1805, ship_speed=100))
    desk = host.form(new_table(), do="start")()
    assert "January 1805" in desk.text
