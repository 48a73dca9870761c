import json
from pathlib import Path

import msgspec
import numpy as np
import pytest
import yaml

from stateroom.cli import script_file
from stateroom.engine.limits import SCRIPT_BYTES
from stateroom.games.nationgame.charting import files_of
from stateroom.games.nationgame.lobby import MOST_FILE_BYTES
from stateroom.games.nationgame.maps.grid import to_png
from stateroom.games.nationgame.maps.terrain import Terrain

HEADER = """\
game: government
seats:
  - {id: north, government: autocracy, name: "Nørd [bold]"}
  - {id: south, government: democracy, members: [ann, bo]}
"""
OPENING = HEADER + "steps:\n  - {by: moderator, do: start}\n"
BOOM = OPENING + "  - {by: moderator, do: roll_event, dice: [4, 5]}\n"
ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.fixture
def play(stateroom):
    def run(source, *options):
        Path("game.yaml").write_bytes(source.encode() if isinstance(source, str) else source)
        return stateroom("play", "game.yaml", *options)

    return run


def test_play_tells_the_story_with_names_dice_and_standings(play):
    code, out, err = play(BOOM)
    assert (code, err) == (0, "")
    assert "Economic boom in Nørd [bold]: +2 points.  [4] [5]\n" in out
    assert "Standings" in out


def test_a_name_cannot_send_commands_to_the_terminal(play):
    code, out, _err = play(BOOM.replace("[bold]", r"\e[2J\n"))
    assert code == 0
    assert "Economic boom in Nørd  [2J :" in out


def test_json_prints_the_final_measures_as_one_flat_object(play):
    code, out, _err = play(BOOM, "--json")
    measures = json.loads(out)
    assert (code, out.count("\n")) == (0, 1)
    assert {name: value for name, value in measures.items() if not name.startswith("south.")} == {
        "table.round": 1,
        "table.ending": None,
        "table.winners": [],
        "table.turn": "north",
        "north.points": 2,
        "north.tech": 1,
        "north.government": "autocracy",
        "north.status": "normal",
        "north.occupier": None,
        "north.parent": None,
        "north.leader": "north",
        "north.wars": 0,
    }


@pytest.mark.parametrize(
    ("files", "code", "points"),
    [("boom quiet", 0, [2, 0]), ("wrong boom", 1, [2]), ("boom missing wrong quiet", 2, [2, 0])],
)
def test_every_script_is_played_and_the_worst_result_is_the_exit_code(stateroom, files, code, points):
    for name, source in {"boom": BOOM, "quiet": OPENING, "wrong": BOOM + "  - expect: {a.b: 1}"}.items():
        Path(name).write_text(source, encoding="utf-8")
    result = stateroom("play", *files.split(), "--json")
    assert result.code == code
    assert [json.loads(line)["north.points"] for line in result.out.splitlines()] == points
    assert len(result.err.splitlines()) == len(files.split()) - len(points)


@pytest.mark.parametrize(
    "step",
    [
        "expect: {north.points: 0, table.winners: [], no.such: null}",
        "{by: north, do: propose, policy: pass, refused: true}",
        "{by: north, do: propose, policy: nonsense, refused: true}",
        "{by: north, do: dance, refused: true}",
        "{by: nobody, do: roll_event, refused: true}",
        "{by: moderator, do: roll_event, twice: true, refused: true}",
        "{by: moderator, do: adjust, measure: north.tech, to: 99999999999999999999, refused: true}",
        "{by: north, do: roll_event, dice: [4, 5], refused: true}",
    ],
)
def test_a_true_expectation_or_a_foreseen_refusal_passes_and_changes_nothing(play, step):
    assert play(f"{OPENING}  - {step}", "--json") == (0, play(OPENING, "--json").out, "")


@pytest.mark.parametrize(
    ("step", "code", "reason"),
    [
        ("expect: {north.points: 3}", 1, "north.points is 0, but the script expects 3."),
        ("expect: {north.tech: true}", 1, "north.tech is 1, but the script expects true."),
        ("expect: {north.pionts: 0}", 1, "north.pionts is null"),
        ("{by: ann, do: propose, policy: pass}", 1, "Refused: It is Nørd [bold]’s turn."),
        ("{by: moderator, do: roll_event}", 1, "Too few dice"),
        ("{by: moderator, do: roll_event, dice: [4]}", 1, "Too few dice"),
        ("{by: moderator, do: roll_event, dice: [4, 5, 6]}", 1, "Too many dice: this step rolls 2."),
        ("{by: moderator, do: end, dice: [1]}", 1, "Too many dice: this step rolls 0."),
        ("{by: moderator, do: end, refused: true}", 1, "expects a refusal"),
        ("{by: moderator, do: roll_event, refused: true}", 1, "expects a refusal"),
        ("{by: moderator, do: roll_event, dice: [7, 1]}", 2, "A die of 6 sides has no 7."),
        ("{by: moderator, do: roll_event, dice: [0, 1], refused: true}", 2, "has no 0."),
        ("{by: moderator, do: roll_event, dice: 9}", 2, "dice"),
        ("{by: nobody, do: roll_event}", 2, "No member is called 'nobody'."),
        ("{by: north, do: dance}", 2, "`do` must be one of: start,"),
        ("{by: north, do: propose, policy: nonsense}", 2, "nonsense"),
        ("{by: moderator, do: end, now: true}", 2, "unknown field `now`"),
        ("{do: end}", 2, "`by`"),
        ("{expect: {}, by: north}", 2, "`by`"),
        ("end", 2, "Expected `object`"),
    ],
)
def test_a_bad_step_gets_one_line_that_names_the_file_and_the_place(play, step, code, reason):
    result = play(f"{OPENING}  - {step}\n", "--json")
    (line,) = result.err.splitlines()
    assert (result.code, result.out) == (code, "")
    assert line.startswith("game.yaml, line 7, step 2: ")
    assert reason in line


def test_a_step_without_dice_rolls_from_the_seed(play):
    roll = "  - {by: moderator, do: roll_event}\n"
    assert "[6] [6]" in play("seed: stateroom\n" + OPENING + roll).out
    assert play("seed: 7\n" + OPENING + roll) == play("seed: '7'\n" + OPENING + roll)


def test_given_dice_are_all_the_dice_even_with_a_seed(play):
    assert "[4] [5]" in play("seed: 1\n" + BOOM).out
    assert "Too few dice" in play("seed: 1\n" + BOOM.replace("4, 5", "4")).err


UNUSABLE = {
    "empty": ("", "This is not a script"),
    "a list": ("- 1", "This is not a script"),
    "broken YAML": (OPENING + "  - {by: north\n  - x", "from line 7"),
    "a tab": (HEADER + "steps:\n\t- x", "line 6: "),
    "two documents": (OPENING + "---\na: 1", "line 7: "),
    "no steps": (HEADER, "`steps`"),
    "an unknown key": (OPENING + "colour: red", "`colour`"),
    "an unknown game": (OPENING.replace("game: government", "game: chess"), "no game called 'chess'"),
    "an unknown option": (OPENING + "options: {turns: 3}", "no option called 'turns'"),
    "an unknown government": (OPENING.replace("democracy", "monarchy"), "seats[1].government"),
    "a democracy of one": (OPENING.replace("ann, bo", "ann"), "south has one member"),
    "a member twice": (OPENING.replace("ann, bo", "ann, ann"), "'ann' is taken"),
    "a member called moderator": (OPENING.replace("ann", "moderator"), "'moderator' is taken"),
    "a key twice": (OPENING + "  - expect: {a.b: 1, a.b: null}", "line 7: 'a.b' is given twice."),
    "an alias bomb": (ALIAS_BOMB, "hold 2000000 values"),
    "an alias inside itself": (HEADER + "steps: &all [*all]", "step 1: "),
    "deep nesting": (HEADER + "steps: " + "[" * 50 + "]" * 50, "line 5: A file may nest 32 deep"),
    "endless nesting": (HEADER + "steps: " + "[" * 100_000, "line 5: "),
    "a Python tag": (HEADER + "steps: !!python/name:print", "line 5: Tags are not allowed."),
    "a set": (HEADER + "steps: !!set {a, b}", "line 5: Tags are not allowed."),
    "an impossible date": (OPENING + "title: 2020-13-45", "line 7: '2020-13-45' is not a usable"),
    "an endless number": (OPENING + "seed: 0x" + "F" * 5000, "line 7: '0xFFF"),
    "Latin-1": (OPENING.encode("latin-1"), "Save the file as UTF-8."),
    "a picture": (b"\x89PNG\r\n\x1a\n\0\0", "is not text"),
}


@pytest.mark.parametrize(("source", "reason"), UNUSABLE.values(), ids=UNUSABLE)
def test_an_unusable_file_gets_one_line_and_exit_2(play, source, reason):
    code, out, err = play(source, "--json")
    (line,) = err.splitlines()
    assert (code, out) == (2, "")
    assert line.startswith("game.yaml")
    assert reason in line


def test_a_file_that_is_too_large_is_refused(play, monkeypatch):
    monkeypatch.setattr(script_file, "SCRIPT_BYTES", 2**20)
    assert play(b"#" * (2**20 + 1)) == (2, "", "game.yaml: A script may have at most 1 MB.\n")


def test_a_script_has_room_for_all_the_maps_that_a_table_can_hold():
    assert SCRIPT_BYTES - MOST_FILE_BYTES * 4 / 3 > 20 * 2**20


@pytest.mark.parametrize("path", ["missing.yaml", "."])
def test_a_missing_file_or_a_folder_gets_one_line_and_exit_2(stateroom, path):
    code, out, err = stateroom("play", path)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"{path}: ")


SAME_SCRIPT = {
    "a BOM": BOOM.encode("utf-8-sig"),
    "CRLF": BOOM.replace("\n", "\r\n"),
    "UTF-16 LE": ("\ufeff" + BOOM).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + BOOM).encode("utf-16-be"),
    "JSON": json.dumps(yaml.safe_load(BOOM), indent="\t"),
    "a merged alias": BOOM.replace("{by: moderator, do: s", "&m {by: moderator, do: s").replace(
        "{by: moderator, do: r", "{<<: *m, do: r"
    ),
}


@pytest.mark.parametrize("source", SAME_SCRIPT.values(), ids=SAME_SCRIPT)
def test_a_script_plays_the_same_however_it_was_saved(play, source):
    assert play(source) == (0, play(BOOM).out, "")


def test_json_may_escape_an_emoji(play):
    script = yaml.safe_load(BOOM)
    script["seats"][0]["name"] = "North 🐧"
    assert "Economic boom in North 🐧:" in play(json.dumps(script)).out


TWO = "game: government\nseats: [{id: a, government: autocracy}, {id: b, government: autocracy}]\n"
SEAT_A, SEAT_B = (f"{{id: {seat}, government: autocracy, members: [{who}]}}" for seat, who in ("ax", "by"))


def test_people_can_be_reseated_and_named(stateroom, tmp_path):
    steps = f"[{{by: moderator, do: start}}, {{seats: [{SEAT_A}, {SEAT_B}]}}, {{expect: {{a.leader: x}}}}]"
    (tmp_path / "moved.yaml").write_text(f"{TWO}names: {{a: Avalon}}\nsteps: {steps}")
    code, out, _err = stateroom("play", "moved.yaml")
    assert (code, "Avalon" in out) == (0, True)


@pytest.mark.parametrize(
    "seats",
    [
        [SEAT_A],
        [SEAT_B, SEAT_A],
        [SEAT_A, SEAT_B.replace("[y]", "[]")],
        [SEAT_A, SEAT_B.replace("[y]", "[x]")],
    ],
)
def test_seats_that_play_cannot_go_on_with_are_refused(stateroom, tmp_path, seats):
    (tmp_path / "bad.yaml").write_text(
        f"{TWO}steps: [{{by: moderator, do: start}}, {{seats: [{', '.join(seats)}]}}]"
    )
    code, _out, err = stateroom("play", "bad.yaml")
    assert (code, "step 2" in err) == (2, True)


LAND = np.full((60, 600), Terrain.TEMPERATE.code, np.uint8)
DAMAGE = {
    "none": (None, None),
    "no chart": (".chart", lambda _body: b"\0"),
    "a site off the map": (".chart", lambda body: body.replace(b'"heart":[', b'"heart":[99')),
    "a rim too long": (".chart", lambda body: body.replace(b'"rim":[', b'"rim":[[0,0],')),
    "a lost tile": ("_1_0.png", lambda _body: None),
    "half a tile": ("_1_0.png", lambda body: body[: len(body) // 2]),
    "a small tile": ("_0_0.png", lambda _body: to_png(LAND[:9, :512])),
    "an unknown terrain": ("_0_0.png", lambda _body: to_png(LAND[:, :512] | 7)),
}


@pytest.mark.parametrize(("part", "change"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_map_is_named_before_play(play, part, change):
    name, files = files_of(LAND)
    if part:
        files[name + part] = change(files[name + part])
    steps = [{"by": "moderator", "do": "use_map", "map": name}, {"by": "moderator", "do": "start"}]
    script = {"game": "nationgame", "seats": [{"id": "a"}, {"id": "b"}], "steps": steps}
    script["files"] = {name: body for name, body in files.items() if body}
    code, _out, err = play(msgspec.json.encode(script), "--json")
    refusal = 2, f"game.yaml: In `files`, '{name}{part}' is missing or damaged.\n"
    assert (code, err) == (refusal if part else (0, ""))
