"""Two tables that differ only in a secret look the same to everyone who may not know it."""

import json
import re
from contextlib import ExitStack

import pytest

from tests.server_side.clients import hear
from tests.server_side.headers import ballot, four_governments, government

MARK = {"do": "mark", "policy": "develop"}
SECRETS = {
    "which mark": (government(), "ann", ["north"], MARK, MARK | {"policy": "invade", "target": "north"}),
    "whether there is a mark": (government(), "ann", ["north"], MARK, {"do": "end"}),
    "a vote in an election": (
        four_governments(),
        "di",
        ["ed", "north", "moderator"],
        {"do": "elect", "candidate": "ed"},
        {"do": "elect", "candidate": "flo"},
    ),
    "a choice": (ballot(3), "s0", ["s1"], {"do": "vote", "choice": 1}, {"do": "vote", "choice": 2}),
}


def seen(api, browser, header, outsiders, act):
    """All that reaches the outsiders and a watcher, with the table's code and the CSRF token taken out."""
    table = api.table(header | {"seed": "same"})
    players = [who for who in outsiders if who != "moderator"]
    pages = [(browser().sit(table, who), table.page) for who in players]
    pages.append((browser(), f"{table.page}/projector"))
    with ExitStack() as stack:
        sockets = [stack.enter_context(table.live(who)) for who in outsiders]
        screens = [stack.enter_context(client.socket(path)) for client, path in pages]
        pushes = [[hear(socket)] for socket in sockets + screens]
        act(table)
        answers = [(table.view(who), table.events(who), table.get(who, "")) for who in outsiders]
        texts = [client.get(each).text for client, path in pages for each in (path, f"{table.page}/story")]
        texts.append(browser().get(table.page).text)
        # The pause reaches everyone, so no push for the secret can still be on its way.
        table.do("moderator", "pause_table", paused=True)
        for socket, heard in zip(sockets + screens, pushes, strict=True):
            while "paused" not in json.dumps(heard[-1]).lower():
                heard.append(hear(socket))
    text = json.dumps([answers, texts, pushes], indent=0).replace(table.code, "CODE")
    return re.sub(r'[0-9a-f]{128}|token\\" value=\\"[\w-]+|class=\\"qr.*?</svg>', "", text)


@pytest.mark.parametrize("case", SECRETS.values(), ids=SECRETS)
def test_a_secret_changes_nobody_elses_views_events_pushes_or_pages(api, browser, case):
    header, keeper, outsiders, *secrets = case
    first, second = (
        seen(api, browser, header, outsiders, lambda table, secret=secret: table.send(keeper, **secret))
        for secret in secrets
    )
    assert first == second
    assert first != seen(api, browser, header, outsiders, lambda table: table.do("moderator", "skip"))


def test_an_answer_given_for_someone_is_as_secret_as_their_own(api, browser):
    def answer_for(table):
        table.do("moderator", "answer_for", member="ann", action=MARK)

    untouched = seen(api, browser, government(), ["north"], lambda _table: None)
    assert seen(api, browser, government(), ["north"], answer_for) == untouched


def test_a_team_and_the_moderator_do_see_its_secrets(api):
    marked, voted = api.table(government()), api.table(ballot())
    marked.do("ann", **MARK)
    voted.do("s0", "vote", choice=2)
    for who in ("bo", "moderator"):
        assert marked.view(who)["details"]["marks"]["ann"]["policy"] == "develop"
    assert [voted.view(who)["measures"].get("s0.choice") for who in ("s0", "moderator", "s1")] == [2, 2, None]
