"""Scripts, figures, workbooks and archives say what the table did."""

import csv
import io
from random import Random

import pytest
import yaml
from msgspec import msgpack

from stateroom.engine import MODERATOR, file_name
from stateroom.engine.dice import Roll, seeded_face
from stateroom.engine.library import find_game
from stateroom.games.nationgame import printed
from stateroom.games.nationgame.actions import UseMap
from stateroom.games.nationgame.charting import files_of
from stateroom.games.nationgame.maps.generator import generate
from stateroom.games.peaceman.actions import SetMap
from stateroom.games.peaceman.geography import Atlas
from stateroom.reports.anonymity import anonymous
from stateroom.reports.archive import archive_of, read_archive
from stateroom.reports.audit import audit
from stateroom.reports.figures import csv_of
from stateroom.reports.script import script_of
from stateroom.tables.actions import copying, moderating
from stateroom.tables.actions.timing import TimeUp
from stateroom.tables.table import Table
from stateroom.web.pages.exports import FORMATS
from tests.length import LONG
from tests.nationgame.driver import header as nationgame
from tests.peaceman.nations import FOUNDINGS, peaceman
from tests.server_side.clients import bearer
from tests.server_side.headers import NEVER, autocracy, four_governments, government, kingdom
from tests.server_side.records import (
    assert_script_plays,
    assert_travels,
    imported,
    parts_of,
    played,
    record,
    sheets_of,
)
from tests.server_side.revolutions import revolution
from tests.server_side.test_random_tables import BY_POST, take_a_step

GAMES = [
    four_governments(rounds=4),
    kingdom(clocks=True),
    revolution(rounds=3, clocks=True),
    peaceman(rounds=4, guided=True, schedule=BY_POST),
    nationgame({"ann": 0, "bo": 20, "cy": 50}, rounds=6, quick_start=True, clocks=True),
]


@pytest.fixture(autouse=True)
def nothing_by_itself(monkeypatch):
    rng = Random(0)
    monkeypatch.setattr(Table, "wake", lambda _table: None)
    for module in (moderating, copying):
        monkeypatch.setattr(module, "new_seed", lambda: str(rng.random()))


def by_bots(venue, header):
    table = venue.table(header | {"options": header["options"] | {"automatic": True}}, start=False)
    for members in table.seats.values():
        for member in members:
            table.moderate("hand_to_bot", member=member, bot="random")
    return table


def play_on(table, rng, steps):
    for _step in range(steps):
        if table.room.pending:
            table.send(MODERATOR, "enter_dice", faces=[rng.randint(1, table.room.pending.wanted.sides)])
        elif table.game.playing and not table.let_bots_play(rng):
            table.send(MODERATOR, "skip")


@pytest.mark.parametrize("seed", range(10 if LONG else 1))
@pytest.mark.parametrize("header", GAMES, ids=lambda header: header["game"])
def test_a_table_of_random_actions_of_every_kind_travels(venue, header, seed):
    rng, table = Random(seed), venue.table(header | {"seed": seed}, start=False)
    for steps in (10, 200 if LONG else 90):
        for _step in range(steps):
            take_a_step(table, rng)
        copy = assert_travels(table)
        assert_script_plays(record(copy))
        assert csv_of(record(table)).count(b"\n") > len(table.measures)
        assert len(sheets(record(table))["People"][1:]) == sum(map(len, table.seats.values()))
    nameless = anonymous(record(table), for_audit=True)
    assert played(script_of(nameless)).measures() == nameless.now.view(MODERATOR).measures
    assert imported(venue, source := archive_of(nameless)).measures == nameless.now.view(MODERATOR).measures
    assert not audit(*read_archive(source)).faults


@pytest.mark.parametrize("seed", range(3 if LONG else 1))
@pytest.mark.parametrize("header", GAMES, ids=lambda header: header["game"])
def test_a_whole_game_with_a_rewind_real_dice_and_a_latecomer_travels(venue, header, seed):
    rng, table = Random(seed), by_bots(venue, header | {"seed": seed})
    table.moderate("set_schedule")
    table.moderate("start")
    play_on(table, rng, 12)
    table.moderate("rewind", to=table.now.step - 5)
    assert table.join("Zoë") or table.game.seats_are_people
    table.moderate("configure_table", real_dice=True)
    play_on(table, rng, 40)
    table.moderate("configure_table", real_dice=False)
    play_on(table, rng, 600 if LONG else 30)
    if not table.game.outcome:
        table.moderate("end")
    table.moderate("open_debrief")
    copy = assert_travels(table)
    ours, theirs = record(table), record(copy)
    assert (script_of(theirs), csv_of(theirs)) == (script_of(ours), csv_of(ours))
    assert sheets(theirs) == sheets(ours)


def test_a_deadline_and_an_answer_for_someone_are_written_as_the_games_own_actions(venue):
    table = venue.table(government(autocracy("north"), autocracy("south"), clocks=True))
    table.moderate("roll_event")
    table.moderate("answer_for", member="north", action={"do": "propose", "policy": "develop"})
    table.moderate("roll_event")
    assert not table.act(MODERATOR, TimeUp()).reason
    steps = yaml.safe_load(script_of(record(table)))["steps"]
    assert [(step["by"], step["do"]) for step in steps[2:-1:2]] == [("north", "propose"), (MODERATOR, "skip")]
    assert_travels(table)


def test_an_uploaded_map_travels(venue):
    table = venue.table({"game": "nationgame", "seats": [{"id": "a"}, {"id": "b"}]}, start=False)
    name, files = files_of(generate("an island"))
    assert venue.run(table.table.act("a", UseMap(name), files=files)).status == "done"
    table.moderate("start")
    table.moderate("end_turn")
    assert files.items() <= assert_travels(table).game.files.items()
    assert files.items() <= played(script_of(record(table))).game.files.items()


def test_an_uploaded_picture_and_the_charters_travel(venue):
    table, name = venue.table(peaceman()), file_name(b"picture", "jpg")
    venue.run(table.table.act(MODERATOR, SetMap(Atlas(picture=name)), files={name: b"picture"}))
    for who, action in FOUNDINGS:
        table.do(who, **action)
    assert assert_travels(table).game.files == table.game.files
    assert list(yaml.safe_load(script_of(record(table)))["files"]) == [name]


def test_an_edited_scenario_travels(venue):
    scenario = yaml.safe_load(script_of(record(venue.table(kingdom()))))["options"]["scenario"]
    scenario["title"], scenario["factions"]["military"]["name"] = "Edited: “ça”", "The Admirals"
    table = by_bots(venue, kingdom(scenario=scenario))
    table.moderate("start")
    play_on(table, Random(0), 30)
    assert assert_travels(table).game.options.scenario.title == "Edited: “ça”"
    assert played(script_of(record(table))).names.seat("military") == "The Admirals"


def sheets(record):
    return sheets_of(FORMATS["xlsx"].write(record))


@pytest.mark.parametrize("name", ["=1+1", "+Zoë", "-Đorđe", "@李", "007", "1/2", "{=A1}", "http://a.b"])
def test_names_stay_text_and_keep_their_accents(venue, name):
    table = venue.table(government(autocracy("north") | {"name": name}, autocracy("south")))
    table.do("north", "say", text=name, to=["table"])
    figures = csv_of(record(table))
    assert figures.startswith(b"\xef\xbb\xbf")
    owners = {row["owner"] for row in csv.DictReader(io.StringIO(figures.decode("utf-8-sig")))}
    assert (name if name[0] in "{h" else f"'{name}") in owners
    book = sheets(record(table))
    assert (book["Seats"][1][1], book["Talk"][1][3], book["People"][1][0]) == (name, name, name)
    assert b"</f>" not in everything_in(FORMATS["xlsx"].write(record(table))), "a formula"


def test_the_figures_are_those_with_which_each_round_closed(venue):
    table = venue.table(government(autocracy("north"), autocracy("south")))
    for round, points in enumerate((-2, 4, 7), 1):
        table.moderate("adjust", measure="north.tech", to=round)
        while table.game.round == round:
            table.moderate("adjust", measure="north.points", to=points)
            table.moderate("skip")
    table.moderate("rewind", to=table.now.step - 1)
    rows = list(csv.DictReader(io.StringIO(csv_of(record(table)).decode("utf-8-sig"))))
    points = [(row["round"], row["value"]) for row in rows if row["measure"] == "north.points"]
    assert points == [("0", "0"), ("1", "-2"), ("2", "4"), ("3", "7")]
    headings, *figures = sheets(record(table))["Seats"]
    assert [row[headings.index("Points")] for row in figures if row[1] == "north"] == [0, -2, 4, 7]


@pytest.mark.parametrize("rounds", [6, 30], ids=["to the end", "to a decision"])
def test_turns_that_one_step_played_have_the_figures_that_they_would_have_had_one_by_one(venue, rounds):
    header = nationgame({"a": 0, "b": 199}, rounds=rounds) | {"seed": "calm"}
    hasty, patient = venue.table(header), venue.table(header)
    hasty.moderate("play_on")
    assert hasty.game.round > 3
    while patient.game.last_finished_round < hasty.game.last_finished_round:
        patient.moderate("end_turn")
    hasty.do("a", "say", text="That was quick", to=["table"])
    assert csv_of(record(hasty)) == csv_of(record(patient))


def test_turns_that_todays_rules_would_play_otherwise_have_no_figures(venue, monkeypatch):
    table = venue.table(nationgame({"a": 0, "b": 199}) | {"seed": "calm"})
    table.moderate("play_on")
    monkeypatch.setattr(printed, "CAPITOL_OUTPUT", 501)
    assert list(record(table).measures_by_round(MODERATOR)) == [0, table.game.round - 1, table.game.round]


def everything_in(body):
    return b"".join(parts_of(body).values()) if body.startswith(b"PK") else body


@pytest.mark.parametrize("game", ["government", "revolution"])
def test_no_export_without_names_has_one(venue, game):
    seats = [{"id": "quentin"}, {"id": "b", "members": []}, *({"id": seat} for seat in "cde")]
    if not find_game(game).seats_are_people:
        seats = [autocracy("a") | {"members": ["quentin"]}, autocracy("b") | {"members": []}]
    table = venue.table({"game": game, "seats": seats, "options": {"pace": NEVER}}, start=False)
    zoe = table.join("Xaver Typo", "b")
    table.moderate("rename_member", member=zoe, name="Zoë Wójcik")
    table.moderate("start")
    table.do("quentin", "say", text="WÓJCIK, tell xaver and quentin, wojcik", to=["table"])
    table.do(zoe, "post", text="Long live Zoë!")
    table.moderate("say", text="Hush", to=["@quentin"])
    table.moderate("end")
    named, nameless = record(table), anonymous(record(table))
    for name, format in FORMATS.items():
        text = everything_in(format.write(nameless)).decode(errors="ignore").lower()
        assert [each for each in ("quentin", "zoë", "wójcik", "wojcik", "xaver") if each in text] == [], name
    assert "Zoë Wójcik" in script_of(named).decode()
    alias = nameless.names.member(zoe)
    assert [row[3] for row in sheets(nameless)["Talk"][1:3]] == [
        f"{alias}, tell Someone and Player 1, {alias}",
        f"Long live {alias}!",
    ]
    assert read_archive(archive_of(nameless))[0].names == nameless.names


def test_no_export_without_names_has_the_code_at_which_they_can_be_read(open_class, api):
    first, table = open_class("Ann Stone\nBo Stone", tables=2).tables
    table.do(MODERATOR, "say", text=f"Join at /t/{first.code} or {table.code.lower()}", to=["table"])
    for name in FORMATS:
        query, key = {"format": name, "anonymous": True}, bearer(table.tokens[MODERATOR])
        reply = api.get(f"{table.path}/export", params=query, headers=key).raise_for_status()
        text = everything_in(reply.content).decode(errors="ignore") + reply.headers["content-disposition"]
        assert [code for code in (first.code, table.code, table.code.lower()) if code in text] == [], name


def test_an_archive_without_names_still_passes_the_audit_of_its_secret_dice(venue):
    table = by_bots(venue, revolution())
    table.moderate("start")
    ours = record(table)
    secret = Roll("ann", 0, 6, seeded_face("fixed", "ann", 0, 6), by_hand=False)
    ours.step_rows[-1].rolls = msgpack.encode([*msgpack.decode(ours.step_rows[-1].rolls), secret])
    assert not audit(*read_archive(archive_of(anonymous(ours, for_audit=True)))).faults
    assert "ann" not in anonymous(ours).names.seats


def test_the_moderator_alone_exports_by_the_api_and_in_the_browser(api, browser):
    table = api.table(kingdom())
    table.do(MODERATOR, "end")
    table.do(MODERATOR, "open_debrief")
    desk, player = browser().sit(table, MODERATOR), browser().sit(table, "ann")

    def asked(who, **query):
        return api.get(f"{table.path}/export", params=query, headers=bearer(table.tokens[who]))

    for name, format in FORMATS.items():
        for reply in (asked(MODERATOR, format=name), desk.form(f"{table.page}/export")(format=name)):
            assert reply.raise_for_status().headers["content-type"].startswith(format.media_type)
            stem = "kingdom" if name == "html" else table.code  # a report is handed out
            assert f'{stem}.{format.suffix}"' in reply.headers["content-disposition"]
        assert asked("ann", format=name).status_code == 403
        assert player.submit(f"{table.page}/export", format=name).status_code == 403
    assert player.get(f"{table.page}/export").status_code == 403
    assert "one of: " in asked(MODERATOR, format="pdf").json()["reason"]
    assert "[ann, bo]" in asked(MODERATOR, format="script").text
    assert "[p1, p2]" in asked(MODERATOR, format="script", anonymous=True).text
    assert "[p1, p2]" in desk.form(f"{table.page}/export")(format="script", anonymous="true").text
