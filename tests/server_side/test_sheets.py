"""Every sheet, for everyone, with whatever has been filled in."""

from contextlib import suppress
from itertools import product

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from stateroom.engine import MODERATOR, Malformed
from stateroom.games.revolution.setup import examples
from stateroom.games.revolution.ui.builder import KIND_CALLED
from stateroom.web.forms import read_form
from stateroom.web.look import look_of
from tests.length import LONG
from tests.server_side.clients import words
from tests.server_side.headers import MARKUP
from tests.server_side.revolutions import (
    ACTIONS,
    ADVANCE,
    ATTACK,
    LAWMAKING,
    SHEETS,
    SKIP,
    TO_GOALS,
    clauses_of,
    give,
    revolution,
    step,
    take,
    under,
)

TEXT, SECRET = f"Ж.1 {MARKUP}", f"Hush.2 {MARKUP}"
INVENTION = {"name": TEXT, "kind": "good", "about": TEXT}
OFFICE = {"kind": "office", "who": "everyone", "name": TEXT, "term": 1}
PHASES = {
    "placement": [step(MODERATOR, "start")],
    "lawmaking": under([*clauses_of("treasury", "sword_licence", "currency"), OFFICE], TEXT, text=TEXT),
    "actions": [
        *(ADVANCE, give("di.swordsmen", 2), give("arcade.owner", "di"), give("di.wood", 2)),
        step(MODERATOR, "name_terms", seats=["di"], keep="all", terms=INVENTION),
        step("di", "accept_terms", petition="di.petition.1"),
    ],
    "a petition": [step("di", "petition", text=SECRET)],
    "an uprising": [step("cy", "uprising", **{"with": ["ed"]})],
    "a battle": [step("ed", "join", approve=False), *[SKIP] * 5, give("cy.swordsmen", 1), ATTACK],
    "deals": [SKIP] * 5,
    "goals": [ADVANCE, step("di", "set_goal", id="goal", text=SECRET)],
    "maintenance": [ADVANCE, ADVANCE, *TO_GOALS],
    "the end": [step(MODERATOR, "end")],
}
FIELDS = {
    "tile": "tile via[] via.0.x units units.militia units.swordsmen units.x give give.wood get.food get.x",
    "deal": "to tile give give.tiles[] give.goods.wood give.goods.x get.tiles[] get.goods.food get.goods",
    "law": "law title text rounds clauses clauses.0 clauses.0.when clauses.0.when.figure clauses.0.when.what "
    + " ".join(f"clauses.0.{name}" for kind in KIND_CALLED.values() for name in kind.__struct_fields__),
    "goal": "id text conditions conditions.0.figure conditions.0.amount conditions.0.what conditions.1.x",
    "terms": "petition keep seats[] terms terms.name terms.kind terms.cost.food terms.cost.x terms.roll "
    "terms.needs terms.district terms.effects.0.what terms.effects.0.who terms.effects.0.amount terms.x "
    "terms.rounds terms.clauses terms.clauses.0.kind terms.clauses.0.who terms.clauses.0.what",
    "decree": "target terms terms.name terms.effects.0.what terms.effects.0.who terms.clauses.0.who",
    "odds": "support lose needed",
    "statute": "law law.x",
}
VALUES = [
    *("", " ", "0", "2", "-1", "1000000", "9" * 30, "1.5", "true", "null", "²", TEXT, "x" * 300),
    *("ann", "di", "law", "goal", "di.petition.2", "alley", "arcade", "orchard", "palace", "food", "militia"),
    *("everyone", "government", "hungry", "attack", "tiles", "built", "laws_repealed", "majority", "unit"),
    *("self", "target", "mining", "goals", "seize", "tax"),
]
CHANGES = [
    *("", "add", "drop 0", "drop 9", "drop ²", "when 0", "route 0", "entry granary", "entry x", "example x"),
    *(f"add {kind}" for kind in KIND_CALLED),
]


@st.composite
def forms(draw):
    name = draw(st.sampled_from(list(FIELDS)))
    fields = st.tuples(st.sampled_from(FIELDS[name].split()), st.sampled_from(VALUES))
    kind = [("clauses.0.kind", draw(st.sampled_from(list(KIND_CALLED))))]
    change = draw(st.dictionaries(st.just("change"), st.sampled_from(CHANGES)))
    return name, SHEETS[name] | read_form(kind + draw(st.lists(fields, max_size=8))) | change


def check(html, viewer):
    assert "<x-y" not in html
    assert "Hush" not in html or viewer in ("di", MODERATOR)


def test_the_tests_know_every_sheet():
    assert sorted(SHEETS) == sorted(look_of("revolution").sheet_names)


def test_in_no_phase_does_any_form_break_a_sheet_or_show_markup_or_a_secret(venue):
    table, seen = venue.table(revolution(), start=False), set()
    viewers = ["ann", "di", MODERATOR, None]

    @settings(
        max_examples=300 if LONG else 5, deadline=None, database=None, suppress_health_check=HealthCheck
    )
    @given(forms())
    def try_forms(case):
        for viewer in viewers:
            with suppress(Malformed):
                check(table.sheet(viewer, case[0], **case[1]), viewer)

    for number, steps in enumerate([[], *PHASES.values()]):
        take(table, steps)
        seen.add(table.game.world.phase)
        for viewer, (name, form) in product(viewers, SHEETS.items()):
            if name != "statute" or table.game.world.laws:
                check(table.sheet(viewer, name, **form), viewer)
        for viewer, parts in table.screens().items():
            check("".join(parts.values()), viewer)
        seed(number)(try_forms)()
    assert seen == {None, "placement", "lawmaking", "actions", "deals", "goals", "maintenance"}


@pytest.fixture
def table(api):
    return api.table(revolution())


def test_each_screen_gets_its_own_viewers_sheet(table, browser, host):
    take(table, [*ACTIONS, give("di.coal", 1)])
    ann, di, stranger = browser().sit(table, "ann"), browser().sit(table, "di"), browser()

    def hand(visitor, path="", **query):
        sheet = visitor.sheet(table.page + path, "deal", **query).raise_for_status().text
        return [good for good in ("food", "coal") if f'"give.goods.{good}"' in sheet]

    assert (hand(ann), hand(di), hand(host, **{"as": "di"})) == (["food"], ["coal"], ["coal"])
    assert hand(stranger) == hand(di, "/projector") == hand(host, "/wall") == hand(host) == []
    refused = [ann.sheet(table.page, "deal", **{"as": "di"}), ann.sheet(f"{table.page}/moderator", "terms")]
    refused += [stranger.submit(f"{table.page}{path}?sheet=law", _redraw="") for path in ("", "/projector")]
    assert [reply.status_code for reply in refused] == [403] * 4
    missing = [ann.sheet(table.page, "inputs"), ann.sheet(table.page, "tile", tile="moon")]
    assert [reply.status_code for reply in missing] == [404, 422]


def test_without_scripts_a_link_opens_the_sheet_of_the_screen_that_it_is_on(table, host):
    take(table, ACTIONS)
    link = 'href="t/{}{}?sheet=tile&amp;tile=fort{}"'.format
    assert link(table.code, "/moderator", "") in host.sit(table, "di").get(f"{table.page}/moderator").text
    assert link(table.code, "/projector", "") in host.get(f"{table.page}/projector").text
    assert link(table.code, "", "") in host.get(table.page).text
    assert link(table.code, "", "&amp;as=ann") in host.get(f"{table.page}?as=ann").text
    assert "to=bo&amp;as=ann" in host.get(f"{table.page}?sheet=tile&tile=fort&as=ann").text


def test_each_example_goes_from_its_button_through_the_form_into_a_bill(table, browser):
    take(table, [*under([]), give("pit.owner", "ed")])
    ann, picks = (
        browser().sit(table, "ann"),
        {"tile": "quarry", "against": "bo", "who": "bo", "law": "law", "to": "ann"},
    )
    builder = ann.form(f"{table.page}?sheet=law", do="announce_law")
    assert sum(value.startswith("example ") for value in builder.choices["_redraw"]) == len(examples()) == 27
    for name, example in examples().items():
        page = builder(_redraw=f"example {name}")
        assert 'class="notice" role="status" hidden' in page.text, name
        ann.form(page, do="announce_law")().raise_for_status()
        bill = table.view("ann")["details"]["bills"][-1]
        clauses = [
            {field: picks[field] if value in ("self", "target") else value for field, value in clause.items()}
            for clause in clauses_of(name)
        ]
        assert (bill["title"], bill.get("rounds")) == (example.title, example.rounds)
        assert bill["clauses"] == clauses
        table.do("ann", "withdraw_law", law=bill["id"])


def test_a_law_is_built_clause_by_clause_with_its_faults_and_effects_shown(table, browser):
    ann = browser().sit(take(table, LAWMAKING), "ann")
    page = ann.form(f"{table.page}?sheet=law")(_redraw="add tax", title="7")
    page = ann.form(page)(_redraw="when 0", **{"clauses.0.to": "government"})
    assert "until a law gives it a treasury" in page.text
    page = ann.form(page)(_redraw="", **{"clauses.0.to": "bo", "clauses.0.who": "cy"})
    assert "Today it would apply to cy. The most that it could take in a round: cy 1." in words(page.text)
    ann.form(ann.form(ann.form(page)(_redraw="add forbid"))(_redraw="drop 1"))().raise_for_status()
    (bill,) = table.view()["details"]["bills"]
    tax = {"kind": "tax", "who": "cy", "when": {"figure": "tiles"}, "good": "food", "amount": 1, "to": "bo"}
    assert (bill["title"], bill["clauses"]) == ("7", [tax])


def test_a_clause_follows_an_office_that_is_renamed(table, browser):
    ann = browser().sit(take(table, LAWMAKING), "ann")
    page = ann.form(f"{table.page}?sheet=law")(_redraw="example sheriff")
    page = ann.form(page)(_redraw="", **{"clauses.0.name": "Старший судья"})
    assert ann.form(page).values["clauses.1.who"] == "старший_судья"


def test_a_petition_becomes_an_invention_and_is_dealt_without_scripts(table, browser, host):
    ann = browser().sit(take(table, ACTIONS), "ann")
    ann.form(f"{table.page}?sheet=petition")(text=SECRET).raise_for_status()
    page = host.get(f"{table.page}/moderator?sheet=terms&petition=ann.petition.1")
    typed = {"terms.name": "Чай no. 5", "terms.kind": "good", "terms.cost.food": "1", "terms.roll": "9"}
    page = host.form(page, do="name_terms")(_redraw="", **typed)
    host.form(page, do="name_terms")(keep="all").raise_for_status()
    ann.form(table.page, do="accept_terms")().raise_for_status()
    ann.form(f"{table.page}?sheet=deal&to=ed")(**{"give.goods.чай_no_5": 1}).raise_for_status()
    host.form(f"{table.page}?as=ed", do="accept_deal")().raise_for_status()
    assert (table.measure("ann.food"), table.measure("ed.чай_no_5")) == (2, 1)


def test_the_moderator_gives_a_tile_to_someone_or_to_nobody(table, host):
    form = host.form(f"{take(table, ACTIONS).page}/moderator?sheet=tile&tile=pit", do="adjust")
    for typed, owner in [({"to": "ed"}, "ed"), ({"to#": "null"}, None)]:
        form(_step="", **typed).raise_for_status()
        assert table.measure("pit.owner") == owner
