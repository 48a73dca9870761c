from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup
from msgspec import json

from stateroom.web.screens.parts import changes
from tests.server_side.clients import patched

texts = st.lists(st.sampled_from(["", "<li>", "</li>", "a", "🦊\r", "\u2028"])).map("\n".join).map(Markup)


@settings(derandomize=True, deadline=None)
@given(st.lists(texts, min_size=2))
def test_a_reader_who_applies_each_patch_has_the_part_as_it_was_drawn(versions):
    shown, heard = {}, {}
    for version in versions:
        patched(heard, json.decode(json.encode(changes(shown, {"part": version}))))
        shown = {"part": version}
        assert heard == shown


def test_one_changed_row_of_forty_is_all_that_is_sent():
    rows = [f"<li>{number}</li>" for number in range(40)]
    before, after = (Markup("\n".join([*rows[:7], row, *rows[8:]])) for row in ("old", "new"))
    assert json.encode(changes({"list": before}, {"list": after})) == b'{"list":[[0,7],"new",[8,40]]}'
