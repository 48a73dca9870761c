import pytest

from stateroom.engine import Malformed
from stateroom.web.forms import read_form


def test_a_list_follows_its_indices_in_whatever_order_the_fields_arrive():
    fields = [(f"faces.{index}", str(index)) for index in (10, 2, 0, 1)]
    assert read_form(fields) == {"faces": ["0", "1", "2", "10"]}


def test_a_ticked_box_beats_the_hidden_field_before_it_and_blanks_are_left_out():
    fields = [("options.fast", "false"), ("options.fast", "true"), ("title", ""), ("_csrf_token", "x")]
    assert read_form(fields) == {"options": {"fast": "true"}}


def test_a_group_of_boxes_makes_a_list_and_lists_nest():
    fields = [("to[]", "north"), ("to[]", "south"), ("rounds.1.2.title", "Two\r\nlines")]
    assert read_form(fields) == {"to": ["north", "south"], "rounds": [[{"title": "Two\nlines"}]]}


def test_a_name_that_is_both_a_value_and_a_group_reads_the_same_in_either_order():
    fields = [("do", "skip"), ("do.x", "1")]
    assert read_form(fields) == read_form(fields[::-1]) == {"do": {"x": "1"}}


def test_a_name_that_ends_in_a_hash_is_a_number_or_null():
    assert [read_form([("to#", value)]) for value in ("-3", "null", "")] == [{"to": -3}, {"to": None}, {}]
    with pytest.raises(Malformed):
        read_form([("to#", "ann")])
