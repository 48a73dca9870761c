"""Brings a language's catalogue up to date with the source, and prints the entries that are still to do.

python translate.py es > new.po     # then fill in each msgstr
python translate.py es new.po
"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import yaml
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from stateroom.engine.languages import catalogue_file

SOURCE = Path(__file__).parent / "src"
MARKUP = re.compile(r"\{\w*|%\(\w+\)s|%%?|`[^`]+`|[<>&]")


def document_texts(
    file: BinaryIO, *_args: object, **_options: object
) -> Iterator[tuple[int, None, str, list[str]]]:
    """Babel's extractor for a shipped YAML document: each value that has words in it, and is no id."""
    nodes = [yaml.compose(file, yaml.SafeLoader)]
    for node in nodes:
        if isinstance(node, yaml.MappingNode):
            nodes += [value for _key, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            nodes += node.value
        elif node and re.search(r"[A-Z][a-z]|\w \w", node.value):
            yield node.start_mark.line + 1, None, node.value, []


def texts_in(*folders: Path) -> Catalog:
    methods: list[tuple[str, Any]] = [
        ("**/scenarios/*.yaml", document_texts),
        ("**/data/*.yaml", document_texts),
        ("**.py", "python"),
        ("**.html", "jinja2"),
    ]
    options = {"**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}}
    texts = Catalog()
    for folder in folders:
        for file, line, text, _comments, _context in extract_from_dir(folder, methods, options):
            texts.add(text, locations=[(file, line)])
    return texts


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text: Any) -> list[str]:
    """A text alone, or its singular and plurals."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def is_done(message: Message) -> bool:
    """Each form is translated, and keeps the placeholders and markup of the English."""
    wanted = set(MARKUP.findall(forms(message.id)[-1]))
    return not message.fuzzy and all(
        form and set(MARKUP.findall(form)) == wanted for form in forms(message.string)
    )


def update(language: str, additions: list[Path]) -> Catalog:
    """Returns what is still to do."""
    path, texts = catalogue_file(language), texts_in(SOURCE)
    blank = Catalog(language, header_comment="", project="Stateroom", fuzzy=False)
    catalogue = read(path) if path.exists() else blank
    for added in additions:
        for message in read(added):
            if message.id and all(forms(message.string)):
                catalogue.delete(message.id)
                catalogue.add(message.id, message.string)
    catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel would mark each that has a placeholder
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, sort_output=True, ignore_obsolete=True)
    for message in list(filter(is_done, catalogue)):
        catalogue.delete(message.id)
    return catalogue


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("language", help="its code, such as es or pt_BR")
    parser.add_argument("additions", nargs="*", type=Path, help=".po files whose translations to take in")
    to_do = update(**vars(parser.parse_args()))
    if len(to_do):
        write_po(sys.stdout.buffer, to_do, width=0, ignore_obsolete=True)
        sys.exit(f"Still to do: {len(to_do)}")
