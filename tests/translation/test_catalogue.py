"""Every text is collected from the source, and has a sound translation."""

import ast
import re

import pytest
from babel.messages import Message

import translate
from run import ROOT
from stateroom.engine import languages


def test_extraction_finds_each_kind_of_text(messages):
    assert "The game is over." in messages
    assert "There is no such game." in messages
    assert "Try it now" in messages
    assert "The Republic of Calvessa" in messages
    assert messages["{change} point"].id == ("{change} point", "{change} points")


@pytest.mark.parametrize("language", languages.languages()[1:])
def test_each_text_is_translated_with_its_placeholders_and_none_is_stale(messages, language):
    catalogue = translate.read(languages.catalogue_file(language))
    done = {message.id for message in catalogue if message.id and translate.is_done(message)}
    wanted = {message.id for message in messages if message.id}
    assert (wanted ^ done, len(catalogue)) == (set(), len(wanted)), f"Run: python translate.py {language}"


@pytest.mark.parametrize("wrong", ["", "Hola, {nombre}: 5%%", "Hola, {name}: 5%", "<b>{name}</b>: 5%%"])
def test_a_translation_must_keep_its_placeholders_and_markup(wrong):
    assert translate.is_done(Message("Hello, {name}: 5%%", "Hola, {name}: 5%%"))
    assert not translate.is_done(Message("Hello, {name}: 5%%", wrong))


def test_no_text_is_inside_an_f_string_where_python_3_11_hides_it_from_babel():
    sources = [
        source for path in (ROOT / "src").rglob("*.py") if "_('" in (source := path.read_text("utf-8"))
    ]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    f_strings = [ast.unparse(node) for node in nodes if isinstance(node, ast.JoinedStr)]
    assert [each for each in f_strings if re.search(r"\bN?_\(['\"]", each)] == []


def test_the_command_lists_what_is_missing_takes_it_in_and_drops_what_is_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    monkeypatch.setattr(translate, "SOURCE", tmp_path)
    (tmp_path / "texts.py").write_text('_("Yes"), _("No")')
    (added := tmp_path / "new.po").write_text('msgid "Yes"\nmsgstr "Oui"\n\nmsgid "Gone"\nmsgstr "Parti"\n')
    assert len(translate.update("fr", [])) == 2
    assert [message.id for message in translate.update("fr", [added])] == ["", "No"]
    kept = translate.read(languages.catalogue_file("fr"))
    assert {message.id: message.string for message in kept if message.id} == {"Yes": "Oui", "No": ""}
