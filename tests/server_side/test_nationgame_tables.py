"""Nationgame at a real table: its maps, its screens and sheets, its secrets, and its clock."""

import json
import re
from html import unescape
from io import BytesIO
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from PIL import Image

from stateroom.engine import MODERATOR
from stateroom.games.nationgame.maps.generator import generate
from stateroom.games.nationgame.ui.bulletin import Bulletin
from stateroom.reports.dispatch import dispatch_of
from stateroom.tables.actions.timing import TimeUp
from tests.length import LONG
from tests.nationgame.driver import header, patch
from tests.server_side.clients import Api, words
from tests.server_side.headers import MARKUP, NEVER
from tests.server_side.secrecy import World, assert_secret

SAMPLES = Path(__file__).parents[1] / "nationgame" / "maps" / "samples"
THREE = header({"a": 0, "b": 40, "c": 80}, patch("mountain", 30), quick_start=True, pace=NEVER) | {"seed": 1}
MARCH = {"do": "march", "id": "raid", "city": "a_capitol", "count": 5, "to": "b_capitol", "enlist": True}
END_TURN = (MODERATOR, {"do": "end_turn"})


@pytest.fixture
def gathering(api):
    return api.table({"game": "nationgame", "seats": [{"id": "a"}, {"id": "b"}]}, start=False)


def plots(table):
    return {plot["owner"]: plot for plot in table.get("a", "")["papers"]["plots"]}


def upload(player, table, name, seat="a"):
    return player.form(f"{table.page}/map?seat={seat}", do="upload")((SAMPLES / name).read_bytes())


def test_an_upload_is_shown_can_be_reassigned_and_outlasts_a_restart(own_server, browser):
    with Api(own_server) as api:
        table = api.table({"game": "nationgame", "seats": [{"id": "a"}, {"id": "b"}]}, start=False)
        player = browser(own_server).sit(table, "a")
        page = upload(player, table, "island.png")
        land = json.loads((SAMPLES / "expected.json").read_text())["island.png"]["land_km2"]
        assert f"{land:,} km² of land" in words(page.text)
        for picture in re.findall(r'<img[^>]* src="([^"]+)"', page.text):
            assert Image.open(BytesIO(player.get(f"/{picture}").content)).format == "PNG"
        page = player.form(page)(do="reread", **{"terrains.#3f48cc": "snow"})
        assert f"{land:,} km² of land" not in words(page.text)
        assert player.form(page)(do="use").url.path == table.page
        own_server.kill()
        own_server.start()
        plot = plots(table)["a"]
        assert "Snow · a" in words(player.sheet(table.page, "spot", x=plot["x"], y=plot["y"]).text)
        assert player.get(f"{table.page}/board.png").headers["content-type"] == "image/png"


def test_a_faint_colour_that_was_reassigned_can_be_reassigned_again(gathering, browser):
    player = browser().sit(gathering, "a")
    page = upload(player, gathering, "island.jpg")
    faintest = re.findall(r'name="(terrains[^"]+)"', page.text)[-1]
    assert faintest in player.form(page)(do="reread", **{faintest: "snow"}).text


def test_a_generated_map_arrives_pixel_for_pixel(gathering, host):
    page = host.form(f"{gathering.page}/map", do="generate")(seed=MARKUP)
    assert MARKUP in words(page.text)
    host.form(page)(do="use").raise_for_status()
    stored = Image.open(
        BytesIO(host.get(f"{gathering.page}/files/{plots(gathering)[None]['map']}.png").content)
    )
    assert stored.tobytes() == generate(MARKUP).tobytes()


def test_a_map_that_cannot_be_used_is_refused_with_the_reason(gathering, browser):
    player = browser().sit(gathering, "a")
    refused = upload(player, gathering, "expected.json")
    assert (refused.status_code, "not a picture" in refused.text) == (422, True)
    page = upload(player, gathering, "too-small.png")
    assert "The moderator can allow any size" in words(page.text)
    assert player.form(page)(do="use").status_code == 409
    gathering.do(MODERATOR, "set_world", any_size=True)
    assert player.form(page)(do="use").status_code == 200
    assert player.form(page)(do="use").status_code == 422


def test_each_reads_in_their_own_language_that_a_map_is_too_small(gathering, browser, host):
    player = browser().sit(gathering, "a")
    player.headers["Accept-Language"] = "es"
    page = upload(player, gathering, "too-small.png")
    assert "Este mapa tiene" in words(page.text)
    assert "This map has" in words(host.get(page.url).text)


def test_only_a_seat_or_the_moderator_handles_its_map_and_only_before_the_start(gathering, browser, host):
    player, rival = (browser().sit(gathering, seat) for seat in "ab")
    upload(player, gathering, "island.png")
    for path in ("map?seat=a", "map/reading.png?seat=a", "map"):
        assert [each.get(f"{gathering.page}/{path}").status_code for each in (rival, browser(), host)] == [
            403,
            403,
            200,
        ]
    assert rival.submit(f"{gathering.page}/map?seat=a", do="use").status_code == 403
    gathering.do(MODERATOR, "start")
    assert player.submit(f"{gathering.page}/map?seat=a", do="use").status_code == 409


def test_a_class_and_a_first_try_get_their_maps(open_class, host):
    pages = [
        table.page for table in open_class("Ann\nBo\nCy\nDi", game="nationgame", tables=2, seats=2).tables
    ]
    for page in [*pages, host.submit("/games/nationgame/try").url.path]:
        (picture,) = re.findall(r'<image href="([^"]+)"', host.get(f"{page}/projector").text)
        assert host.get(f"/{picture}").status_code == 200


def test_redirections_and_sizes_stay_secret_after_an_army_is_seen(server):
    def world(count, *steps):
        return World(THREE, steps, [("a", MARCH | {"count": count}), END_TURN])

    turn = "a", {"do": "redirect", "army": "raid", "to": [3, 0]}
    assert_secret(server, world(5, turn), world(9), insiders=["a"])


def sheets(table, who):
    realm = table.now.view(who).details.realm
    forms = [("spot", {}), ("spot", {"x": "25", "y": "0"}), ("spot", {"x": "-5", "y": "9000"})]
    forms += [("place", {"id": id}) for id in list(realm.places)[-3:]]
    if (seat := table.game.seat_of(who)) and (own := realm.settlements(seat)):
        forms += [("place", {"id": own[0].id}), ("send", {}), ("send", {"x": "7", "y": "0", "change": "3"})]
        forms += [("send", {"goal": each.id}) for each in realm.settlements()[:3]]
        forms += [("send", {"army": army.id}) for army in realm.armies(seat)[:1]]
    return [table.sheet(who, name, **form) for name, form in forms]


def test_no_sheet_betrays_a_rivals_orders_or_garrison(venue):
    quiet, busy = venue.table(THREE), venue.table(THREE)
    busy.do("a", **MARCH)
    busy.do("a", "ally", **{"with": "b"})
    busy.moderate("adjust", measure="c_capitol.garrison", to=99)
    for who in ("b", None):
        one, other = (
            [text.replace(each.table.code, "") for text in sheets(each, who)] for each in (quiet, busy)
        )
        assert one == other
    assert sheets(quiet, "a") != sheets(busy, "a")


@pytest.mark.parametrize("seed", range(8 if LONG else 1))
def test_every_screen_and_sheet_is_drawn_in_words_throughout_a_random_game(venue, seed):
    seats = [{"id": f"n{at}", "name": MARKUP, "members": [f"bot{at}"]} for at in range(3)]
    bots = {"bot0": "random", "bot1": "random", "bot2": "sensible"}
    options = {
        "rounds": 12,
        "quick_start": True,
        "km_per_turn": 30,
        "automatic": True,
        "pace": NEVER,
        "bots": bots,
    }
    table, rng = (
        venue.table({"game": "nationgame", "seats": seats, "options": options, "seed": seed}, False),
        Random(seed),
    )
    while True:
        drawn = [str(part) for screen in table.screens().values() for part in screen.values()]
        drawn += sheets(table, rng.choice([*bots, MODERATOR, None]))
        assert [
            each for each in drawn if "<x-y" in each or re.search(r"_capitol|\bNone\b", words(each))
        ] == []
        if table.game.outcome:
            break
        if not table.game.round:
            table.moderate("start")
        for _move in range(4):
            table.let_bots_play(rng)


def test_a_secret_order_does_not_even_change_how_a_rivals_view_is_written(api):
    table = api.table(THREE)
    table.do("a", **MARCH)
    before = json.dumps(table.view("a"))
    table.do("b", "recruit", city="b_capitol", count=1)
    assert json.dumps(table.view("a")) == before


def test_someone_who_comes_after_the_end_can_look_on(venue):
    table = venue.table(THREE)
    table.moderate("end")
    assert table.join("Dee") in table.screens()


def test_a_latecomer_founds_a_nation_that_owns_no_land_and_a_rewind_keeps_it(venue):
    table = venue.table(THREE)
    table.moderate("end_turn")
    member = table.join("Dee")
    seat = table.game.seat_of(member)
    assert (table.measures[f"{seat}.people"], member in table.now.waiting_for) == (50, True)
    assert table.game.world.landlord(table.game.realm.places[f"{seat}_capitol"].at) == "c"
    table.moderate("rewind", to=1)
    assert (table.game.round, table.measures[f"{seat}.alive"]) == (1, True)
    assert all(table.screens().values())


def test_by_post_the_deadline_ends_the_turn_with_the_orders_given(venue, monkeypatch):
    table = venue.table(THREE | {"options": THREE["options"] | {"schedule": {"every": 1}}})
    table.do("a", **MARCH)
    table.do("b", "ready")
    ends = table.room.clock.ends
    monkeypatch.setattr("stateroom.tables.draft.time", SimpleNamespace(time=lambda: ends + 1))
    table.act(MODERATOR, TimeUp())
    assert (table.game.round, table.game.realm.parties[0].at) == (2, (10, 0))
    assert table.room.clock.ends > ends


def test_real_dice_are_asked_for_settlement_by_settlement(venue):
    table = venue.table(THREE | {"options": THREE["options"] | {"real_dice": True}})
    table.do(MODERATOR, "end_turn", "awaiting_dice")
    asked = []
    for face in (6, 4, 1, 1):
        asked.append(table.room.pending.wanted.purpose)
        table.send(MODERATOR, "enter_dice", faces=[face])
    assert asked == ["Aldmoor", "How hard it strikes", "Bramford", "Corwick"]
    assert (table.game.round, table.told("Struck")[0].event.share) == (2, 50)


def test_the_dispatch_names_places_and_keeps_head_counts_for_each_nation(api, host):
    table = api.table(THREE)
    table.do("a", **MARCH)
    table.do(MODERATOR, "end_turn")
    page = host.get(f"{table.page}/dispatch").raise_for_status()
    public = host.form(page).values["text"]
    assert "- a: Place 1 · Level 1 · Capitol: Aldmoor" in public
    assert "# On the march\n- a: to Bramford, due in turn 5" in public.replace("\r", "")
    assert not re.search("_capitol|March|People", public)
    assert "March 5 from Aldmoor to Bramford" in words(page.text)


def test_the_dispatch_ranks_by_what_is_public_until_the_end_and_then_by_people(venue):
    table = venue.table(THREE)

    def standings(round):
        text = venue.run(dispatch_of(table.table, round, Bulletin)).public()
        return re.findall(r"- (\w): Place (\d)", text), "numbers are secret" in text

    table.moderate("adjust", measure="b.level", to=2)
    table.moderate("adjust", measure="c_capitol.residents", to=90)
    table.moderate("end_turn")
    assert standings(1) == ([("b", "1"), ("a", "2"), ("c", "2")], True)
    table.moderate("end")
    assert standings(2) == ([("c", "1"), ("a", "2"), ("b", "2")], False)


def test_a_city_is_named_by_its_founder_unless_the_moderator_holds_names(venue):
    table = venue.table(THREE)
    assert "Found New Hope for" in table.sheet("a", "spot", id="New_Hope")
    assert "Found Bramford 2 for" in table.sheet("a", "spot", id="bramford")
    assert "used before" in table.sheet("a", "spot", id="b_capitol")
    table.moderate("configure_table", hold_names=True)
    assert 'class="naming"' not in table.sheet("a", "spot")


def test_an_empty_city_is_pointed_out_until_people_are_on_their_way(venue):
    table = venue.table(THREE)
    table.do("a", "found_city", id="Hope", at=[15, 0])
    table.moderate("end_turn")
    table.moderate("end_turn")
    assert "Nobody lives in Hope" in table.screens()["a"]["controls"]
    table.do("a", "migrate", city="a_capitol", to="Hope", count=5)
    assert "Nobody lives" not in table.screens()["a"]["controls"]


def test_a_crowded_city_sends_its_surplus_for_good_in_two_taps(api, browser):
    table = api.table(THREE)
    table.do("a", "found_city", id="Hope", at=[15, 0])
    for _turn in range(2):
        table.do(MODERATOR, "end_turn")
    table.do(MODERATOR, "adjust", measure="Hope.residents", to=400)
    phone = browser().sit(table, "a")
    link = re.search(r'href="([^"]*)">Move people out', phone.parts(table.page)["controls"])[1]
    phone.form("/" + unescape(link), do="standing_order")().raise_for_status()
    shown = words(phone.parts(table.page)["controls"])
    assert "Send 67 from Hope to live in Aldmoor" in shown
    assert "overpopulated" not in shown


def test_an_offer_of_alliance_stands_among_the_orders_until_it_is_answered(venue):
    table = venue.table(THREE)
    table.do("a", "ally", **{"with": "b"})
    table.moderate("end_turn")
    assert ["a offers an alliance" in table.screens()[seat]["controls"] for seat in "bc"] == [True, False]
    table.do("b", "ally", **{"with": "a"})
    assert "offers an alliance" not in table.screens()["b"]["controls"]


def test_a_journey_keeps_its_count_and_says_if_it_outlasts_the_game(venue):
    table = venue.table(THREE | {"options": THREE["options"] | {"rounds": 6}})
    near, far = (table.sheet("a", "send", goal=f"{seat}_capitol", count="7") for seat in "bc")
    assert "goal=c_capitol&amp;city=a_capitol&amp;count=7" in near
    assert ["ends before they arrive" in each for each in (near, far)] == [False, True]


def test_each_nation_reads_its_own_news_first(venue):
    table = venue.table(THREE)
    for seat, x in zip("abc", (15, 55, 68), strict=True):
        table.do(seat, "found_city", id=f"{seat}ton", at=[x, 0])
    table.moderate("end_turn")
    table.moderate("end_turn")
    for seat in "abc":
        assert (
            re.search(r"building (\w+)", words(table.screens()[seat]["headline"]))[1] == f"{seat}ton".title()
        )


def test_the_moderator_alone_renames_a_place(api, browser):
    table = api.table(THREE)
    table.do("a", "rename_place", 409, place="a_capitol", name="Rude")
    desk = browser().sit(table, MODERATOR)
    desk.form(f"{table.page}/moderator?sheet=place&id=a_capitol", do="rename_place")(
        name="Polite"
    ).raise_for_status()
    assert "Polite" in browser().parts(f"{table.page}/projector")["board"]
