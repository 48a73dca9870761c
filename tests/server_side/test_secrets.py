"""Each secret of each game, and of talk, is kept from everyone who may not know it."""

from random import Random

import pytest
from msgspec import to_builtins

from stateroom.engine.library import installed_games
from stateroom.games.forbidden_kingdom.setup import shipped
from tests.length import LONG
from tests.server_side.clients import until
from tests.server_side.headers import ballot, four_governments, government, kingdom
from tests.server_side.secrecy import World, assert_secret, find_secrets

MARK = {"do": "mark", "policy": "develop"}
ADVANCE, END, OPEN = (("moderator", {"do": do}) for do in ("advance", "end", "open_debrief"))
PROMISE = {"do": "promise", "round": 1, "issue": 1, "choice": "B", "to": ["military"]}
PARTIES = ["ann", "bo", "military"]


def worlds(header, one, other=(), before=()):
    return World(header, one, before), World(header, other, before)


def cast(who, choices):
    return who, {"do": "ballot", "choices": list(choices)}


def say(who, *to, text="Meet at dawn"):
    return who, {"do": "say", "text": text, "to": list(to)}


def keyed(effect):
    return World(
        kingdom(key=[[{"party": "A", "A": [effect, 0, 0, 0], "B": [0, 0, 0, effect]}] * 2]), [ADVANCE]
    )


def edited(*path, to):
    """The classic scenario, and the same with one value changed."""
    scenario = part = to_builtins(shipped("classic"))
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = to
    return [World(kingdom(scenario=each), [ADVANCE, ADVANCE]) for each in ("classic", scenario)]


def hide_the_last_message(table):
    table.do("moderator", "hide_message", step=table.told("said")[-1]["step"])


def await_the_bot(table):
    until(lambda: any(told["event"]["seat"] == "military" for told in table.told("promised")))


def await_the_bots_readiness(table):
    until(lambda: table.measure("military.ready"))


SECRETS = {
    "which mark": (
        worlds(government(), [("ann", MARK)], [("ann", MARK | {"policy": "invade", "target": "north"})]),
        ["ann", "bo", "cy"],
    ),
    "whether the moderator has marked for someone": (
        worlds(government(), [("moderator", {"do": "answer_for", "member": "ann", "action": MARK})]),
        ["ann", "bo", "cy"],
    ),
    "a vote in an election": (
        worlds(four_governments(), *([("di", {"do": "elect", "candidate": who})] for who in ("ed", "flo"))),
        [],
    ),
    "a choice": (worlds(ballot(3), *([("s0", {"do": "vote", "choice": n})] for n in (1, 2))), ["s0"]),
    "the key, as an option": ((keyed(1), keyed(-2)), ["moderator"]),
    "the key of a scenario": (edited("rounds", 0, 0, "A", to=[7, 7, 7, 7]), ["moderator"]),
    "a brief": (edited("factions", "military", "brief", to="Seize the radio station."), ["military"]),
    "a stance": (
        edited("rounds", 0, 1, "stances", "social", to={"choice": "A", "weight": 3, "why": "Bread"}),
        ["social"],
    ),
    "a ballot": (worlds(kingdom(), [cast("ann", "AA")], [cast("bo", "BB")], [ADVANCE] * 2), ["ann", "bo"]),
    "whether a ballot was replaced": (
        worlds(kingdom(), [cast("bo", "BA")], before=[ADVANCE, ADVANCE, cast("ann", "AA")]),
        ["ann", "bo"],
    ),
    "a promise": (worlds(kingdom(), [("ann", PROMISE)], [("ann", PROMISE | {"choice": "A"})]), PARTIES),
    "whether there are promises": (worlds(kingdom(), [("ann", PROMISE)] * 10), PARTIES),
    "a bot's answer to a promise": (
        worlds(
            kingdom(pace=0, bots={"military": "loyal"}),
            [("ann", PROMISE), await_the_bot],
            before=[await_the_bots_readiness],
        ),
        PARTIES,
    ),
    "talk to the team": (worlds(kingdom(), [say("ann", "government")]), ["ann", "bo", "moderator"]),
    "talk to chosen seats": (
        worlds(kingdom(), [say("ann", "military"), say("social", "table")], [say("social", "table")]),
        PARTIES,
    ),
    "talk with the moderator": (
        worlds(government(), [say("ann", "moderator"), say("moderator", "@ann")]),
        ["ann", "moderator"],
    ),
    "the hiding of a private message": (
        worlds(government(), [hide_the_last_message], before=[say("ann", "south")]),
        ["ann", "bo", "cy"],
    ),
    "a muting": (worlds(government(), [("moderator", {"do": "mute_member", "member": "ann"})]), ["ann"]),
    "private talk, in the debrief": (
        worlds(kingdom(), [say("ann", "military"), say("bo", "moderator"), END, OPEN], [END, OPEN]),
        PARTIES,
    ),
    "a promise, at the end": (worlds(kingdom(), [("ann", PROMISE), END], [END]), PARTIES),
}


@pytest.mark.parametrize(("pair", "insiders"), SECRETS.values(), ids=SECRETS)
def test_a_secret_changes_nobody_elses_views_events_pushes_or_pages(server, pair, insiders):
    assert_secret(server, *pair, insiders=insiders)


@pytest.mark.parametrize("seed", range(2 if LONG else 1))
@pytest.mark.parametrize("game", installed_games())
def test_every_kind_of_secret_that_random_play_finds_is_kept(server, game, seed):
    found = list(find_secrets(game, seed))
    Random(seed).shuffle(found)
    assert found
    kinds = list({kind: case for kind, *case in found}.values())
    # Most have a test of their own.
    for first, second, insiders in kinds[: None if LONG else 1 if game == "revolution" else 2]:
        assert_secret(server, first, second, insiders=insiders)


def test_the_comparison_notices_what_is_no_secret(server):
    with pytest.raises(AssertionError, match="the secret shows in"):
        assert_secret(server, *worlds(ballot(), [say("s0", "table")]), insiders=["s0"])


def test_the_debrief_opens_the_games_secrets_to_all_and_a_rewind_shuts_them(api, browser):
    scenario = to_builtins(shipped("classic"))
    scenario["factions"]["military"]["brief"] = "Seize the radio station."
    table, watcher = api.table(kingdom(scenario=scenario)), browser()
    table.do("ann", **PROMISE)

    def known():
        papers, story = table.get("social", "")["papers"], watcher.get(f"{table.page}/story").text
        told = [entry["event"]["kind"] for entry in table.events("social")]
        promises = table.view("social")["details"]["promises"]
        pages = ["radio station" in story, "promised" in story]
        return [
            bool(papers["key"]),
            "military" in papers["briefs"],
            "promised" in told,
            bool(promises),
            *pages,
        ]

    table.do("moderator", "open_debrief", 409)
    table.do("moderator", "end")
    assert known() == [False] * 6
    table.do("moderator", "open_debrief")
    assert known() == [True] * 6
    table.do("moderator", "rewind", to=2)
    assert known() == [False] * 6


def test_no_brief_can_be_read_while_people_may_still_change_faction(api):
    table = api.table(kingdom(), start=False)
    assert table.get("ann", "")["papers"]["briefs"] == {}
    table.do("moderator", "start")
    assert list(table.get("ann", "")["papers"]["briefs"]) == ["government"]
