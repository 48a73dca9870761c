"""In a made-up language with no Latin letters, any Latin word on a page has missed the catalogue."""

import re
from itertools import product
from random import Random
from urllib.parse import urlencode

import pytest

from stateroom.games.forbidden_kingdom.setup import SHIPPED
from stateroom.games.peaceman.chartering import suggestions
from stateroom.games.revolution.setup import examples
from stateroom.web.screens import painting
from tests.server_side.revolutions import (
    ADVANCE,
    ATTACK,
    SHEETS,
    SKIP,
    clauses_of,
    give,
    revolution,
    step,
    under,
)


def test_play_by_post_is_translated(reader):
    reader.open("/games/government", seats=2, by_post="true", **{"schedule.grace_hours": 1})
    table, desk = f"/t/{reader.code}", f"/t/{reader.code}/moderator"
    reader.post(f"{table}/join", 200, token="b" * 43, name="李明")
    for action in ({"do": "start"}, {"do": "skip"}, {"do": "post", "text": "你好"}):
        reader.post(desk, 200, **action)
    reader.post(f"{table}/link", 200, member="moderator", name="王芳")
    reader.post(f"{table}/dispatch", 404, then="publish")
    reader.post(f"{table}/dispatch?round=1", 200, then="publish")
    for page in ("", "/me", "/news", "/notifications"):
        reader.get(table + page)
    assert reader.missed == {"Markdown", "BBCode", "Discord"}


def test_the_front_pages_and_the_lobby_are_translated(reader, monkeypatch):
    monkeypatch.setattr(painting, "LONELY_SECONDS", -1)
    reader.get("/games/government/rules")
    reader.get("/games/government/new")
    reader.open("/games/government", seats=4)
    table, desk = f"/t/{reader.code}", f"/t/{reader.code}/moderator"
    reader.screens()
    reader.get(table)
    reader.post(f"{table}/join", 422, token="a" * 43, name=" ")
    reader.post(f"{table}/join", 200, token="b" * 43, name="李明")
    member = re.search(r"\?as=(\w+)", reader.get(desk).text)[1]
    reader.post(desk, 200, do="add_bot", seat="s2", bot="sensible")
    reader.post(desk, 200, do="draw_order")
    reader.post(desk, 200, do="hand_to_bot", member=member, bot="random")
    reader.post(desk, 200, do="lock_table", locked="true")
    reader.screens(member)
    reader.post(f"{table}/link", 200, member=member)
    reader.post(desk, 200, do="remove_member", member=member)
    reader.post(desk, 200, do="start")
    reader.post(desk, 200, do="pause_table", paused="true")
    reader.post(desk, 200, do="rewind", to=2)
    for path in ("/", table, f"{table}/story", f"{table}/rewind?every=true"):
        reader.get(path)
    assert reader.missed == set()


def test_a_whole_game_and_its_refusals_are_translated(reader):
    teams = {"republic": "甲乙丙", "autocracy": "丁戊", "democracy": "己", "communist": "庚辛"}
    seats = [
        {
            "id": f"s{at}",
            "name": f"国{at}",
            "government": form,
            "members": [*team],
            "one_device": len(team) == 1,
        }
        for at, (form, team) in enumerate(teams.items())
    ]
    header = {"game": "government", "seats": seats, "options": {"rounds": 6, "utopia_level": 3}, "seed": 1}
    table = reader.client.post("/api/tables", json=header, headers={"Authorization": "Bearer key"}).json()
    reader.code, rng, refusals = table["code"], Random(1), 0
    desk = f"/t/{reader.code}/moderator"

    def view(who):
        headers = {"Authorization": f"Bearer {table['tokens'][who]}"}
        return reader.client.get(f"/api/tables/{table['id']}/view", headers=headers).json()

    def answer(offer):
        form = {"do": offer["do"]}
        for name, allowed in offer["fields"].items():
            value = rng.choice(allowed if isinstance(allowed, list) else range(allowed["min"], 7))
            form[name + ".0" * (name == "faces")] = "" if value is None else str(value).lower()
        return form

    reader.post(desk, 200, do="start")
    reader.post(desk, 200, do="adjust", measure="s0.tech", **{"to#": 2})
    while waiting := view("moderator")["waiting_for"]:
        who, other = rng.choice(waiting), rng.choice("".join(teams.values()))
        screen = desk if who == "moderator" else f"/t/{reader.code}?as={who}"
        form = answer(rng.choice([offer for offer in view(who)["offers"] if offer["awaited"]]))
        reader.post(screen, 200, **form)
        if form["do"] != "enter_dice":
            refusals += reader.post(f"/t/{reader.code}?as={other}", **form).status_code == 409
        reader.post(f"/t/{reader.code}?as={other}", do="mark", policy="develop")
        reader.post(desk, 200, do="configure_table", real_dice=str(rng.random() < 0.1).lower())
        reader.screens(*view("moderator")["waiting_for"][:1])
    assert view("moderator")["measures"]["table.ending"]
    assert refusals
    reader.screens(*"".join(teams.values()))
    for path in ("/", f"/t/{reader.code}", f"/t/{reader.code}/story", f"/t/{reader.code}/rewind?every=true"):
        reader.get(path)
    assert reader.missed == set()


def test_a_class_with_its_talk_clocks_and_papers_is_translated(reader):
    game = "/games/forbidden-kingdom"
    for path in ("rules", "new", "class", "documents", *(f"documents/{name}" for name in SHIPPED)):
        reader.get(f"{game}/{path}")
    reader.post(f"{game}/class", 200, pasted="李明\n王芳")
    reader.post(f"{game}/class", 422, pasted="1\n2")
    reader.post(f"{game}/documents", 422)
    people = {f"people.{at}.name": name for at, name in enumerate(["李明", "王芳", "王芳"])}
    reader.open(
        game, seats=4, tables=2, **people, **{"settings.clocks": "true", "settings.fill_with_bots": "false"}
    )
    door = f"/t/{reader.code}"
    for path in ("", f"?place={reader.code}:m1", "/class", "/wall", "/print"):
        reader.get(door + path)
    for token in "ab":
        reader.post(f"{door}/join", 200, token=token * 43, name="李明")
        reader.client.cookies.clear(path=door, domain="127.0.0.1")
    for do, fields in [
        ("start", {}),
        ("promise", {"round": 1, "issue": 1, "choice": "B", "to[]": "military"}),
        ("say", {"text": "你好", "to[]": "moderator"}),
        ("announce", {"text": "你好"}),
        ("hide_message", {"step": 5}),
        ("mute_member", {"member": "m1"}),
        ("hold_clock", {"held": "true"}),
        ("advance", {}),
        ("advance", {}),
        ("ballot", {"choices.0": "B", "choices.1": "B"}),
        ("tally", {}),
        ("skip", {}),
        ("end", {}),
        ("open_debrief", {}),
    ]:
        if do == "say":
            reader.get(f"{door}/link?key={'a' * 43}")
        screen = {"promise": "?as=m1", "ballot": "?as=m1", "say": ""}.get(do, "/moderator")
        reader.post(door + screen, 200, do=do, **fields)
        reader.screens("m1")
        for path in ("/class", "/wall"):
            reader.get(door + path)
    for path in ("/", f"{door}/story", f"{door}/story?talk=true", f"{door}/rewind?every=true"):
        reader.get(path)
    assert reader.missed == set()


def test_revolution_with_its_sheets_laws_and_catalogue_is_translated(reader):
    game = "/games/revolution"
    for path in ("rules", "new", "documents", "documents/starting"):
        reader.get(f"{game}/{path}")
    seats = [
        seat | {"name": f"国{at}", "members": [f"人{at}"]} for at, seat in enumerate(revolution()["seats"])
    ]
    headers = {"Authorization": "Bearer key"}
    table = reader.client.post(
        "/api/tables", json=revolution() | {"seats": seats, "seed": 1}, headers=headers
    ).json()
    reader.code, members = table["code"], {seat["id"]: seat["members"][0] for seat in seats}

    def take(*steps):
        for who, action in steps:
            headers = {"Authorization": f"Bearer {table['tokens'][members.get(who, who)]}"}
            reader.client.post(
                f"/api/tables/{table['id']}/actions", json=action, headers=headers
            ).raise_for_status()
        reader.screens("人0", "人1")

    def sheets(*names):
        for name, screen in product(names, ("/moderator?", "?as=人0&", "?as=人1&")):
            reader.get(f"/t/{reader.code}{screen}{urlencode({'sheet': name} | SHEETS[name])}")

    take(step("moderator", "start"), *under(clauses_of("treasury", "sword_licence", "fines"), "法"))
    for example in examples():
        reader.post(f"/t/{reader.code}?as=人0&sheet=law", 200, _redraw=f"example {example}")
    take(ADVANCE)
    sheets(*SHEETS)
    take(
        step("di", "petition", item="granary"), step("cy", "offer_deal", to="ann", get={"goods": {"food": 1}})
    )
    take(*[SKIP] * 3, give("cy.swordsmen", 1), ATTACK)
    take(SKIP)
    take(
        SKIP, SKIP, SKIP, SKIP, ADVANCE, step("di", "set_goal", conditions=[{"figure": "tiles", "amount": 3}])
    )
    sheets("goal")
    take(step("moderator", "end"), step("moderator", "open_debrief"))
    reader.get(f"/t/{reader.code}/story")
    assert not reader.missed


def test_peaceman_with_its_sheets_and_eras_is_translated_but_for_made_up_names(reader):
    for path in ("rules", "new", "documents", "documents/great_war"):
        reader.get(f"/games/peaceman/{path}")
    reader.open("/games/peaceman", seats=2, **{"settings.automatic": "false"})
    table = f"/t/{reader.code}"
    reader.post(f"{table}/moderator", 200, do="start")
    reader.get(f"{table}?as=m1&sheet=found")
    for number in "12":
        reader.post(f"{table}?as=m{number}", 200, do="submit_charter")
        reader.get(f"{table}/moderator?sheet=charter&nation=s{number}")
        reader.post(f"{table}/moderator", 200, do="judge_charter", nation=f"s{number}", accept="true")
    reader.post(f"{table}?as=m1", 200, do="order_attack", force="force-3", target="force-4")
    reader.screens("m1")
    for sheet in (
        "nation",
        "map",
        "build",
        "invest",
        "aid",
        "trade",
        "recruit",
        "war",
        "force&force=force-1",
    ):
        reader.get(f"{table}?as=m1&sheet={sheet}")
    for sheet in ("battle", "terms", "calamity", "map"):
        reader.get(f"{table}/moderator?sheet={sheet}")
    made_up = rf"\b({'|'.join(suggestions._STARTS)})[a-z]+"
    assert {line for line in reader.missed if re.search("[A-Za-z]{2}", re.sub(made_up, "", line))} == set()


def test_nationgame_with_its_studio_and_sheets_is_translated_but_for_the_names_of_towns(reader):
    reader.get("/games/nationgame/rules")
    reader.get("/games/nationgame/new")
    reader.open(
        "/games/nationgame", seats=2, **{"options.quick_start": "true", "settings.automatic": "false"}
    )
    table = f"/t/{reader.code}"
    for seat in ("s1", "s2"):
        reader.post(f"{table}/moderator", 200, do="name_seat", seat=seat, name=f"国{seat[1]}")
    reader.post(f"{table}/map", 200, do="generate", seed="种")
    reader.post(f"{table}/map", 422, do="upload")
    for path in ("map", "map?step=paint", "moderator?sheet=spot", "print"):
        reader.get(f"{table}/{path}")
    for do in ("start", "end_turn", "play_on"):
        reader.post(f"{table}/moderator", 200, do=do)
    reader.screens("m1")
    for sheet in ("spot", "place&id=s1_capitol", "place&id=s2_capitol", "send"):
        reader.get(f"{table}?as=m1&sheet={sheet}")
    towns = "Aldmoor|Bramford|Marford|Norwick|Avaria|Borland"
    assert {line for line in reader.missed if re.search("[A-Za-z]{2}", re.sub(towns, "", line))} == set()


@pytest.mark.parametrize("game", ["government", "forbidden-kingdom", "revolution"])
def test_play_without_devices_and_the_print_kit_are_translated(reader, game):
    reader.open(f"/games/{game}", seats=5 if game == "revolution" else 4, **{"settings.no_devices": "true"})
    reader.get(f"/t/{reader.code}/print")
    for do in ("start", *["skip"] * 4):
        reader.post(f"/t/{reader.code}/moderator", 200, do=do)
    assert reader.missed == set()


def test_errors_are_translated(reader):
    reader.get("/t/NONE", 404)
    reader.get("/games/none/rules", 404)
    reader.get("/host?key=wrong", 403)
    reader.get("/no/such/page", 404)
    reader.get("/games/government/try", 405)
    reader.get("/?skip=-1", 422)
    reader.post("/games/government/new", 422, seats=1)
    reader.post("/games/government/new", 422, seats=4, **{"options.minutes": "0"})
    reader.client.cookies.clear()
    reader.read(reader.client.post("/games/government/try"), 403)
    reader.get("/games/government/new", 403)
    reader.get("/")
    assert reader.missed == set()
