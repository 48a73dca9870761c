"""Revolution's catalogue: edited, saved as a file, loaded, kept from a table and brought to the next."""

import yaml
from msgspec import convert, structs

from stateroom.engine import MODERATOR
from stateroom.games.revolution.inventions import Catalogue, Kind, Terms
from stateroom.games.revolution.setup import starting_catalogue
from tests.server_side.clients import words
from tests.server_side.headers import MARKUP, ballot, kingdom
from tests.server_side.revolutions import ACTIONS, revolution, step, take

SHELF = "/games/revolution/documents"
STARTING = starting_catalogue()


def catalogue_in(reply):
    return convert(yaml.safe_load(reply.raise_for_status().content), Catalogue)


def test_a_copy_survives_the_editor_a_file_and_loading_unchanged(host):
    file = host.form(f"{SHELF}/starting")(title="Mine", then="file")
    assert catalogue_in(file) == structs.replace(STARTING, title="Mine")
    assert catalogue_in(host.form(host.forms(SHELF)[-1](file.content))(then="file")) == catalogue_in(file)


def test_entries_are_edited_added_and_removed_and_a_fault_is_named(host):
    new, name = f"entries.{len(STARTING.entries)}", f"Чай 1.5 {MARKUP}"
    edits = {"entries.0.cost.wood": 5, "entries.1.name": "", f"{new}.name": name, f"{new}.kind": "good"}
    editor = host.form(f"{SHELF}/starting")(then="stay", **edits).raise_for_status()
    first, _removed, *rest = STARTING.entries
    entries = [structs.replace(first, cost=first.cost | {"wood": 5}), *rest, Terms(name, Kind.GOOD)]
    assert catalogue_in(host.get(f"{editor.url}/file")).entries == entries
    assert "<x-y" not in editor.text
    refused = host.form(editor)(**{"entries.1.name": first.name})
    assert (refused.status_code, "Another entry has that name" in words(refused.text)) == (422, True)


def test_a_tables_precedents_are_kept_and_offered_at_the_next(api, host, browser):
    table = take(api.table(revolution()), ACTIONS)
    kept = [("all", {"name": "Tea", "kind": "good"}), ("seat", {"name": "Luck"})]
    left = [("no", {"name": "Once"}), ("all", {"name": "Gift", "effects": [{"what": "food", "who": "ed"}]})]
    for number, (keep, terms) in enumerate(kept + left, 1):
        named = step(MODERATOR, "name_terms", seats=["di"], keep=keep, terms=terms)
        take(table, [named, step("di", "accept_terms", petition=f"di.petition.{number}")])
    assert browser().sit(table, MODERATOR).submit(f"{table.page}/keep").status_code == 403
    editor = next(form for form in host.forms(f"{table.page}/moderator") if form.target.endswith("/keep"))()
    desk = host.form(host.form(editor)(then="play"))(**{"settings.no_devices": "true"}).raise_for_status()
    again = host.submit(desk.url.path.replace("moderator", "keep"))
    names = [terms.name for terms in catalogue_in(host.get(f"{again.url}/file")).entries]
    assert again.url != editor.url
    assert sorted(names) == sorted([*(terms.name for terms in STARTING.entries), "Luck", "Tea"])


def test_other_games_have_nothing_to_keep(api, host):
    for header in (ballot(), kingdom()):
        assert host.submit(f"{api.table(header).page}/keep").status_code == 404
