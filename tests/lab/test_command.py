import csv
import json
import re
import shlex
from pathlib import Path
from unittest.mock import Mock

import pytest
import yaml
from stateroom_ballot import Ballot

from stateroom.engine import bots
from stateroom.engine.library import installed_games

HEADER = """
game: government
options: {rounds: 2, bots: {cy: random}}
seats:
  - {id: north, name: "[b]<i>Nord", government: autocracy}
  - {id: south, government: democracy, members: [ann, bo, cy]}
"""
DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join(
    page.read_text(encoding="utf-8") for page in [DOCS / "designer.md", *sorted(DOCS.glob("games/*"))]
)


def test_a_game_with_no_set_end_gets_twenty_rounds(simulated):
    (results,) = simulated("ballot", "--games", 3, "--bots", "random", "--measure", "votes")
    assert (results["games"], results["actions"], results["endings"]) == (3, 3 * 81, {"final_round": 3})
    assert (results["options"], results["rounds"]["games"]) == ({"rounds": 20}, {"20": 3})
    assert results["measures"] == {"table.votes": {"value": 80, "low": 80, "high": 80}}
    assert results["seconds"] > 0


def test_the_moderator_ends_a_game_that_plays_past_its_last_round(simulated, monkeypatch):
    monkeypatch.setattr(Ballot, "apply", lambda game, *_move: setattr(game, "round", game.round + 1))
    assert simulated("ballot", "--games", 1)[0]["actions"] == 22


def test_the_seed_decides_the_games(simulated):
    def actions(seed):
        return simulated("government", "--games", 2, "--bots", "random", "--seed", seed)[0]["actions"]

    assert actions(1) == actions(1) != actions(2)


def test_a_scripts_header_gives_the_seats_options_and_bots_and_flags_override_it(simulated):
    Path("table.yaml").write_text(HEADER)
    (written,) = simulated("table.yaml", "--games", 2)
    assert written["bots"] == {"north": "sensible", "south": "random", "moderator": "sensible"}
    assert written["options"]["rounds"] == 2
    (changed,) = simulated("table.yaml", "--games", 2, "--bots", "north=random", "--option", "rounds=1")
    assert (changed["bots"]["north"], changed["rounds"]["games"]) == ("random", {"1": 2})


@pytest.mark.parametrize(
    ("sweep", "actions"), [("rounds=1,2,3", [5, 9, 13]), ("seats=2,5", [41, 101]), ("bots=random", [81])]
)
def test_a_sweep_plays_each_value(simulated, sweep, actions):
    assert [run["actions"] for run in simulated("ballot", "--games", 1, "--sweep", sweep)] == actions


def test_an_option_that_names_a_measure_sets_it_as_play_starts(stateroom, simulated):
    settings = "revolution", "--option", "rounds=1"
    runs = simulated(*settings, "--sweep", "table.upkeep=0,3", "--measure", "upkeep", "--games", 1)
    assert [run["measures"]["table.upkeep"]["value"] for run in runs] == [0, 3]
    assert [run["options"]["table.upkeep"] for run in runs] == [0, 3]
    stateroom("simulate", *settings, "--option", "table.upkeep=3", "--save", 1, "game.yaml")
    assert json.loads(stateroom("play", "game.yaml", "--json").out)["table.upkeep"] == 3
    assert stateroom("odds", *settings, "--option", "table.upkeep=3").err.startswith("Exact odds cannot")


def test_two_settings_are_shown_with_their_difference(stateroom):
    Path("short.yaml").write_text("{game: ballot, options: {rounds: 3}}")
    code, out, _err = stateroom("simulate", "ballot", "short.yaml", "--games", 2, "--jobs", 1)
    assert code == 0
    assert re.search(r"Mean length +ballot +short.yaml +Difference", out)
    assert re.search(r"Rounds +20 +3 +−17", out)


def test_a_comparison_has_bars_whole_intervals_and_each_settings_names(stateroom):
    command = "forbidden-kingdom", "--bots", "loyal", "--sweep", "scenario=classic,soviet", "--games", 9
    out = stateroom("simulate", *command, "--jobs", 1, "--charts", "page.html").out
    assert "Military / Army" in out
    assert all(line.count("(") == line.count(")") for line in out.splitlines())
    assert Path("page.html").read_text(encoding="utf-8").count('<svg class="swing"') == 2 * (2 + 4)


def test_the_tables_say_whose_bot_is_different_and_call_rounds_rounds(stateroom):
    command = "peaceman", "--option", "rounds=1", "--bots", "s2=random", "--games", 1, "--jobs", 1
    out = stateroom("simulate", *command).out
    assert "Bots: 3 sensible, 1 random (Bormark)." in out
    assert re.search(r"^Rounds +1", out, re.M)


def test_the_table_the_csv_and_the_charts_give_the_figures_of_the_json(stateroom, simulated):
    Path("=table.yaml").write_text(HEADER)
    command = "=table.yaml", "--games", 9, "--measure", "points", "--jobs", 1
    points = simulated(*command)[0]["measures"]["north.points"]
    rows = list(csv.DictReader(stateroom("simulate", *command, "--csv").out.splitlines()))
    (row,) = [row for row in rows if row["name"] == "north.points"]
    assert ({key: float(row[key]) for key in points}, row["setting"]) == (points, "'=table.yaml")
    table = stateroom("simulate", *command, "--charts", "page.html").out
    shown = re.search(r"\[b\]<i>Nord: Points +(\S+) (\(.*\))", table)
    assert float(shown[1].replace("−", "-")) == round(points["value"], 1)
    page = Path("page.html").read_text(encoding="utf-8")
    assert all(
        part in page for part in ("[b]&lt;i&gt;Nord", shown[2].replace(" ", "\xa0"), '<svg class="swing"')
    )


def test_the_charts_are_written_though_the_pipe_is_closed(stateroom, monkeypatch):
    monkeypatch.setattr("stateroom.cli.findings.print_tables", Mock(side_effect=SystemExit(1)))
    stateroom("simulate", "ballot", "--games", 1, "--jobs", 1, "--charts", "page.html")
    assert "Endings" in Path("page.html").read_text(encoding="utf-8")


def test_the_charts_of_a_sweep_have_a_line_through_its_values(stateroom):
    stateroom(
        "simulate", "ballot", "--games", 1, "--sweep", "rounds=2,4,8", "--charts", "page.html", "--jobs", 1
    )
    assert '<polyline points="0.0,75.0 50.0,50.0 100.0,0.0 "' in Path("page.html").read_text(encoding="utf-8")


def test_a_sweeps_line_keeps_the_fractions_of_a_mean(stateroom):
    command = (
        "forbidden-kingdom",
        "--bots",
        "loyal",
        "--sweep",
        "scenario=classic,soviet,calvessa",
        "--games",
        9,
    )
    out = stateroom("simulate", *command, "--jobs", 1, "--json", "--charts", "page.html").out
    means = [round(json.loads(line)["rounds"]["mean"]["value"], 1) for line in out.splitlines()]
    assert any(mean % 1 for mean in means)
    assert f'aria-label="{", ".join(map(str, means))}"' in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", installed_games())
def test_a_saved_game_is_the_one_that_was_counted_and_plays_as_a_script(stateroom, simulated, game):
    settings = game, "--bots", "random", "--option", "rounds=2", "--seed", "x"
    first, both = (simulated(*settings, "--games", games)[0]["actions"] for games in (1, 2))
    assert stateroom("simulate", *settings, "--save", 2, "game.yaml").code == 0
    *moves, last = yaml.safe_load(Path("game.yaml").read_bytes())["steps"]
    assert len(moves) == both - first
    code, out, err = stateroom("play", "game.yaml", "--json")
    assert (code, err, json.loads(out)) == (0, "", last["expect"])


@pytest.mark.parametrize("method", ["apply", "offers"])
def test_a_game_that_raises_is_named_and_its_script_meets_the_fault(stateroom, monkeypatch, method):
    def faulty(game, *arguments, sound=getattr(Ballot, method)):  # noqa: B008
        if list(game.choices.values()) == [2, 2]:
            raise KeyError("two twos")
        return sound(game, *arguments)

    monkeypatch.setattr(Ballot, method, faulty)
    command = "simulate", "ballot", "--option", "rounds=1", "--games", 200, "--jobs", 1
    code, out, err = stateroom(*command, "--json")
    results = json.loads(out)
    number = results["first_faults"][0]["number"]
    assert (code, len(results["first_faults"])) == (1, 10)
    assert 10 < results["faults"] == 200 - results["endings"]["final_round"]
    assert f"game {number} failed with KeyError: 'two twos'" in err
    assert stateroom(*command, *err.splitlines()[-1].partition("add: ")[2].split()).code == 0
    code, _out, err = stateroom("play", "fault.yaml")
    assert (code, "raised KeyError('two twos')" in err) == (1, True)


@pytest.mark.parametrize(
    ("method", "rule", "error"),
    [
        ("apply", lambda *_move: None, "Round 1 does not end"),
        ("offers", lambda _game: [], "waits for nobody"),
    ],
)
def test_a_game_that_cannot_end_is_a_fault(stateroom, monkeypatch, method, rule, error):
    monkeypatch.setattr(bots, "MOST_ACTIONS_A_ROUND", 50)
    monkeypatch.setattr(Ballot, method, rule)
    code, _out, err = stateroom("simulate", "ballot", "--games", 1, "--charts", "page.html")
    assert code == 1
    assert error in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "no game called 'chess'"),
        ("lost.yaml", "lost.yaml: No such file"),
        ("ballot government", "one game"),
        ("ballot --bots clever", "no bot called 'clever'. Bots: random"),
        ("ballot --bots east=random", "no seat called 'east'. Seats: s1"),
        ("ballot --option rounds", "NAME=VALUE"),
        ("ballot --option rounds=0", "options.rounds"),
        ("ballot --option rounds=[", "rounds: line"),
        ("ballot --option colour=red", "no option called 'colour'. Options: rounds"),
        ("government --sweep utopia=3,5", "utopia_level"),
        ("revolution --option table.upkep=2", "table.upkep cannot be set to 2 as play starts"),
        ("revolution --option table.upkeep=-5", "table.upkeep cannot be set to -5"),
        ("revolution --option table.upkeep=[]", "got `array`"),
        ("ballot --seats 0", "2 to 40 seats"),
        ("ballot --sweep rounds=", "needs values"),
        ("ballot --sweep seats=many", "int"),
        ("ballot --sweep rounds=1,2 --save 1 game.yaml", "one setting"),
        ("ballot --save 1 nowhere/game.yaml", "nowhere/game.yaml"),
        ("ballot --json --csv", "not both"),
    ],
)
def test_unusable_input_gets_one_line(stateroom, arguments, cause):
    code, out, err = stateroom("simulate", *arguments.split(), "--games", 1)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_measure_that_no_game_has_is_pointed_out(stateroom):
    assert "'score'" in stateroom("simulate", "ballot", "--games", 1, "--measure", "score").err


@pytest.mark.parametrize("command", re.findall(r"^stateroom (simulate (?!.*--scheduler).*)", MANUAL, re.M))
def test_the_manuals_simulations_run(stateroom, command):
    Path("lesson.yaml").write_text(re.search(r"```yaml\n(.*?)```", MANUAL, re.S)[1])
    code, out, err = stateroom(*shlex.split(command), "--games", 1, "--jobs", 1)
    assert (code, err) == (0, "")
    assert out or Path("game.yaml").exists()


@pytest.mark.parametrize(("command", "shown"), re.findall(r"^\$ stateroom (.*)\n([^`]*)", MANUAL, re.M))
def test_the_manuals_exact_odds_are_what_the_commands_print(stateroom, command, shown):
    code, out, _err = stateroom(*shlex.split(command))
    assert (code, out.split()[: len(shown.split())]) == (0, shown.split())
