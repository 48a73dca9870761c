"""The HTTP API."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from stateroom.engine.limits import REQUEST_BYTES
from tests.server_side.clients import bearer, until
from tests.server_side.headers import any_answer, autocracy, ballot, four_governments, government, team

CALLS = [("GET", ""), ("GET", "/view"), ("GET", "/events"), ("POST", "/actions")]
NOT_OBJECTS = [
    b"",
    b"{",
    b"do=start",
    b"\xff\xfe",
    b'{"do": "\xff"}',
    b'{"do": "\\ud800"}',
    b"[]",
    b"null",
    b"7",
    b'"start"',
    b"{} {}",
    b"[" * 100_000,
    b'{"do":' * 20_000 + b"1" + b"}" * 20_000,
    b'{"do": NaN}',
    b'{"do": 1e999}',
    b'{"do": ' + b"9" * 10_000 + b"}",
]
SHORT_GAMES = [ballot(4, rounds=3), four_governments(rounds=3)]


def game_name(header):
    return header["game"]


def test_a_ready_server_says_so_and_shows_its_front_page(api):
    assert api.get("/healthz").status_code == 200
    assert "Government" in api.get("/").text


def test_a_new_table_has_a_long_token_for_everyone_and_does_nothing_by_itself(api):
    table = api.table(government(), start=False)
    assert set(table.tokens) == {"moderator", "north", "ann", "bo", "cy"}
    assert len({token for token in table.tokens.values() if len(token) >= 43}) == 5
    assert table.measure("table.round") == 0
    table.do("moderator", "start")
    assert table.view()["waiting_for"] == ["moderator"]
    assert table.get("ann", "")["you"] == "ann"


def test_only_the_hosts_key_opens_a_table(api):
    moderator = api.table(ballot()).tokens["moderator"]
    tries = [{}, bearer("wrong"), bearer(moderator)]
    replies = [api.post("/api/tables", json=ballot(), headers=headers) for headers in tries]
    assert [reply.status_code for reply in replies] == [401, 403, 403]


@pytest.mark.parametrize(("method", "path"), CALLS)
def test_a_table_answers_only_to_its_own_tokens(api, method, path):
    table, other = api.table(ballot()), api.table(ballot())
    own, before = table.tokens["moderator"], table.everything()
    tries = [
        ({}, 401),
        ({"Authorization": "Bearer"}, 401),
        ({"Authorization": f"Basic {own}"}, 401),
        ({"Authorization": b"Bearer \xe9\xff"}, 403),
        (bearer(own[:-1]), 403),
        (bearer(hashlib.sha256(own.encode()).hexdigest()), 403),
        (bearer(other.tokens["moderator"]), 403),
        (bearer(api.server.host_key), 403),
    ]
    for headers, status in tries:
        reply = api.request(method, table.path + path, json={"do": "end"}, headers=headers)
        assert (reply.status_code, set(reply.json())) == (status, {"reason"}), headers
    assert table.everything() == before
    for missing in ("nowhere", "%00", "%ff", table.code):
        assert api.request(method, f"/api/tables/{missing}{path}", headers=bearer(own)).status_code == 404


def test_a_browsers_cookies_do_not_sign_in_to_the_api(api, host):
    table = api.table(ballot())
    assert host.post("/api/tables", json=ballot()).status_code == 401
    assert host.sit(table, "s0").get(f"{table.path}/view").status_code == 401


def test_an_unknown_call_gets_a_reason(api):
    for reply, status in [(api.get("/api/nothing"), 404), (api.delete("/api/tables"), 405)]:
        assert (reply.status_code, set(reply.json())) == (status, {"reason"})


@pytest.mark.parametrize("body", NOT_OBJECTS, ids=lambda body: repr(body[:20]))
def test_a_body_that_is_no_json_object_is_malformed(api, body):
    table = api.table(ballot())
    before = table.everything()
    for path, token in [("/api/tables", api.server.host_key), (f"{table.path}/actions", table.tokens["s0"])]:
        reply = api.post(path, content=body, headers=bearer(token))
        assert reply.status_code == 422
        assert 0 < len(reply.json()["reason"]) < 400
    assert table.everything() == before


def test_nesting_of_any_depth_is_malformed(api):
    table = api.table(ballot(), start=False)
    for depth in range(880, 1010, 3):
        body = '{"do": "edit_seat", "seat": "s0", "fields": {"id": ' + "[" * depth + "]" * depth + "}}"
        reply = api.post(f"{table.path}/actions", content=body, headers=bearer(table.tokens["moderator"]))
        assert reply.status_code == 422, depth


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_that_is_too_large_is_turned_away(api, chunked):
    table = api.table(ballot())
    body = json.dumps({"do": "vote", "choice": 1}).encode() + b" " * REQUEST_BYTES
    content = iter([body]) if chunked else body
    reply = api.post(f"{table.path}/actions", content=content, headers=bearer(table.tokens["s0"]))
    assert (reply.status_code, table.measure("table.votes")) == (413, 0)


@pytest.mark.parametrize(
    "action",
    [
        {},
        {"do": None},
        {"do": ["skip"]},
        {"do": "conquer"},
        {"do": "join_table", "name": "Eve", "token_digest": "x"},
        {"do": "issue_link", "member": "ann", "token_digest": "x"},
        {"do": "roll_event", "by": "moderator"},
        {"do": "roll_event", "dice": [6, 6]},
        {"do": "roll_event", "colour": "red"},
        {"do": "roll_event", "ask": 7},
        {"do": "roll_event", "idempotency_key": "only a socket's"},
        {"do": "adjust", "measure": "north.points"},
        *(
            {"do": "adjust", "measure": "north.points", "to": to}
            for to in ([3], 1.5, True, 10**10, -(10**30))
        ),
        *({"do": "enter_dice", "faces": faces} for faces in ([], [0], [10**10], [10**30], [1] * 5000, 3)),
        {"do": "propose", "policy": "bribe"},
        {"do": "count_hands", "ayes": -1, "noes": 0},
        {"do": "rewind", "to": -1},
        {"do": "rewind", "to": 2**64},
        {"do": "configure_table", "pace": -1},
        {"do": "configure_table", "pace": 1e300},
        {"do": "configure_table", "title": " "},
        {"do": "rename_member", "member": "ann", "name": "x" * 41},
        {"do": "rename_member", "member": "ann", "name": "\u200b\x00"},
        {"do": "answer_for", "member": "ann", "action": {"do": "mark", "policy": "pass", "dice": [1]}},
        {"do": "answer_for", "member": "ann", "action": {"do": "remove_member", "member": "bo"}},
    ],
    ids=lambda action: json.dumps(action)[:70],
)
def test_a_malformed_action_gets_a_reason_and_changes_nothing(api, action):
    table = api.table(government())
    before = table.everything()
    reply = api.post(f"{table.path}/actions", json=action, headers=bearer(table.tokens["moderator"]))
    assert (reply.status_code, set(reply.json())) == (422, {"reason"})
    assert table.everything() == before


@pytest.mark.parametrize(
    "fields",
    [{"id": 10**30}, {"id": "south"}, {"members": []}, {"government": "empire"}, {"size": 1}],
    ids=str,
)
def test_a_seat_cannot_be_edited_into_nonsense(api, fields):
    table = api.table(government(), start=False)
    assert table.do("moderator", "edit_seat", 422, seat="north", fields=fields)["reason"]


@pytest.mark.parametrize(
    "change",
    [
        {"game": "chess"},
        {"game": 7},
        {"steps": []},
        {"seed": 10**30},
        {"seed": [1]},
        {"title": "x" * 1000},
        {"seats": None},
        {"seats": []},
        {"seats": ["north", "south"]},
        {"seats": [autocracy(f"s{index}") for index in range(13)]},
        *(
            {"seats": [autocracy("north"), seat]}
            for seat in [
                {},
                {"id": "south"},
                *map(autocracy, ["north", "moderator", "table", "", "a.b", "x" * 65, 7]),
                autocracy("south") | {"name": 7},
                autocracy("south") | {"points": 9},
                team("south", "empire", "ann"),
                team("south", "autocracy"),
                team("south", "democracy", "ann"),
                team("south", "democracy", "ann", "ann"),
                team("south", "democracy", "ann", "moderator"),
                team("south", "democracy", "ann", ""),
                team("south", "democracy", *(f"m{index}" for index in range(500))),
            ]
        ),
        *(
            {"options": options}
            for options in [
                [],
                {"colour": "red"},
                {"rounds": 0},
                {"rounds": 10**30},
                {"utopia_level": -1},
                {"automatic": "yes"},
                {"pace": -1},
                {"bots": ["ann"]},
                {"bots": {"ann": "clever"}},
                {"bots": {"nobody": "random"}},
                {"bots": {"moderator": "random"}},
            ]
        ),
    ],
    ids=lambda change: json.dumps(change)[-70:],
)
def test_a_bad_header_gets_a_reason_and_opens_no_table(api, host, change):
    before = [form.target for form in host.forms("/")]
    reply = api.create(government() | change)
    assert reply.status_code == 422
    assert 0 < len(reply.json()["reason"]) < 400
    assert [form.target for form in host.forms("/")] == before


def test_a_refusal_names_its_rule_and_changes_nothing(api):
    table = api.table(government())
    table.do("moderator", "skip")
    before = table.everything()
    refusal = table.do("north", "propose", 409, policy="rebel")
    assert (refusal["rule"], refusal["reason"][:24]) == ("G14", "Only an occupied country")
    assert "moderator" in table.do("ann", "end", 409)["reason"]
    assert table.everything() == before


def test_a_roll_of_real_dice_is_accepted_until_they_are_entered_and_then_marked(api):
    table = api.table(government(real_dice=True))
    table.do("moderator", "roll_event", 202)
    assert table.view("ann")["dice_wanted"]["count"] == 2
    table.do("moderator", "enter_dice", 202, faces=[4])
    table.do("moderator", "enter_dice", faces=[5])
    assert [(told["dice"], told["by_hand"]) for told in table.told("befell")] == [([4, 5], True)]


def test_a_key_used_again_acts_no_more_and_gets_the_first_answer(api):
    table = api.table(ballot())
    first = table.do("s0", "vote", key="a", choice=1)
    refused = table.do("s0", "vote", 409, key="b", choice=1)
    table.do("s1", "vote", choice=1)
    assert table.do("s0", "vote", key="a", choice=2) == first
    assert table.do("s0", "vote", 409, key="b", choice=1) == refused
    assert table.measure("table.votes") == 2


def test_a_malformed_action_does_not_use_up_its_key(api):
    table = api.table(ballot())
    table.do("s0", "vote", 422, key="a", choice=9)
    table.do("s0", "vote", key="a", choice=1)
    assert table.measure("table.votes") == 1


def test_each_member_of_each_table_has_keys_of_their_own(api):
    header = ballot() | {
        "seats": [{"id": f"s{n}", "members": [who]} for n, who in enumerate(["a", "a b", "c"])]
    }
    for table in (api.table(header), api.table(header)):
        for who, key in [("a", "b c"), ("a b", "c"), ("c", "c")]:
            table.do(who, "vote", key=key, choice=0)
        assert table.measure("table.votes") == 3


def test_copies_of_a_request_that_arrive_together_act_once(api):
    table = api.table(ballot())
    with ThreadPoolExecutor(10) as pool:
        list(pool.map(lambda _copy: table.do("moderator", "skip", key="once"), range(10)))
    assert table.measure("table.round") == 2


def test_an_ask_answers_its_own_question_and_no_later_one(api):
    table = api.table(ballot(3))
    ask = table.ask("s0", "vote")
    table.do("s1", "vote", choice=0)
    table.do("s0", "vote", ask=ask, choice=0)
    table.do("s2", "vote", choice=0)
    assert "closed" in table.do("s0", "vote", 409, ask=ask, choice=0)["reason"]
    assert table.measure("table.votes") == 3


def test_a_double_tap_on_skip_skips_once(api):
    table = api.table(government())
    for _wait in range(6):
        ask = table.ask("moderator", "skip")
        assert [table.send("moderator", "skip", ask=ask).status_code for _tap in range(2)] == [200, 409]


def test_forty_ballots_at_once_all_count(api):
    table = api.table(ballot(40))
    asks = {who: table.ask(who, "vote") for who in table.tokens if who != "moderator"}
    with ThreadPoolExecutor(40) as pool:
        list(pool.map(lambda who: table.do(who, "vote", ask=asks[who], choice=int(who[1:]) % 2), asks))
    assert [told["event"]["tally"] for told in table.told("tallied")] == [[20, 20, 0]]


def test_abstentions_do_not_sink_an_override_and_every_ballot_shows_what_it_needed(api):
    table = api.table(government(team("east", "republic", *"abcdef"), autocracy("north")))
    for voter in "abcd":
        table.do(voter, "elect", candidate="a")
    table.do("moderator", "skip")
    table.do("b", "propose", policy="pass")
    for voter in "cde":
        table.do(voter, "vote", approve=True)
    table.do("a", "veto")
    for voter in "bca":
        table.do(voter, "vote", approve=voter != "a")
    table.do("moderator", "close_vote")
    assert "4 for, 0 against, 4 needed" in table.told("voted")[0]["text"]
    assert "2 for, 1 against, 2 needed" in table.told("override_voted")[0]["text"]
    assert table.told("passed")


def test_events_come_in_pages_with_no_gap_and_no_repeat(api):
    table = api.table(ballot())
    for _round in range(5):
        table.do("moderator", "skip")
    pages = [table.get("s0", "/events", limit=4)]
    while pages[-1]["more"]:
        pages.append(table.get("s0", "/events", limit=4, after=pages[-1]["next"]))
    assert [len(page["events"]) for page in pages] == [4, 4, 3]
    assert [entry for page in pages for entry in page["events"]] == table.events("s0")
    assert [entry["number"] for entry in table.events("s0")] == list(range(1, 12))
    assert table.get("s0", "/events", after=11) == {"events": [], "next": 11, "more": False}


@pytest.mark.parametrize("query", ["after=-1", "after=x", f"after={10**30}", "limit=0", "limit=1001"])
def test_a_page_that_cannot_be_is_malformed(api, query):
    table = api.table(ballot())
    assert api.get(f"{table.path}/events?{query}", headers=bearer(table.tokens["s0"])).status_code == 422


def test_each_seeds_hash_is_shown_first_and_the_seed_only_at_the_end(api):
    table = api.table(ballot())
    promised = table.get("s0", "")["seed_hashes"]
    table.do("moderator", "rewind", to=0)
    table.do("moderator", "start")
    assert table.get("moderator", "")["seeds"] == []
    during = api.get(f"{table.page}/dice").text
    table.do("moderator", "end")
    about = table.get("s0", "")
    assert [hashlib.sha256(seed.encode()).hexdigest() for seed in about["seeds"]] == about["seed_hashes"]
    assert (about["seed_hashes"][:1], len(set(about["seeds"]))) == (promised, 2)
    assert promised[0] in during
    for seed in about["seeds"]:
        assert seed not in during
        assert seed in api.get(f"{table.page}/dice").text


@pytest.mark.parametrize("header", SHORT_GAMES, ids=game_name)
def test_a_whole_game_can_be_played_from_the_offers_alone(api, header):
    table, rng = api.table(header), Random(1)
    while waiting := table.view()["waiting_for"]:
        who = rng.choice(waiting)
        offers = [offer for offer in table.view(who)["offers"] if offer["awaited"]]
        table.do(who, **any_answer(rng.choice(offers), rng))
    assert table.measure("table.ending")
    assert table.events()[-1]["event"]["kind"] == "ended"
    assert table.do("moderator", "skip", 409)["reason"] == "The game is over."


@pytest.mark.parametrize("header", SHORT_GAMES, ids=game_name)
def test_bots_and_the_automatic_moderator_play_a_whole_game(api, header):
    members = [member for seat in header["seats"] for member in seat.get("members", [seat["id"]])]
    options = {"automatic": True, "pace": 0, "bots": dict.fromkeys(members, "random")}
    table = api.table(header | {"options": header["options"] | options})
    until(lambda: table.measure("table.ending"))
    assert len(table.told("ended")) == 1
