from stateroom.web.forms import read_form


def test_a_list_follows_its_indices_in_whatever_order_the_fields_arrive():
    fields = [(f"faces[{index}]", str(index)) for index in (10, 2, 0, 1)]
    assert read_form(fields) == {"faces": ["0", "1", "2", "10"]}


def test_a_ticked_box_beats_the_hidden_field_before_it_and_blanks_are_left_out():
    fields = [("options.fast", "false"), ("options.fast", "true"), ("title", ""), ("_csrf_token", "x")]
    assert read_form(fields) == {"options": {"fast": "true"}}
