"""A text for posting elsewhere, and its forms. Only a line's first mark is markup: all else stays text.

A line that starts with "# " is a heading, with "- " an item of a list, and with "> " a quotation.
"""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

HEADING, ITEM, QUOTE = MARKS = "# ", "- ", "> "
DISCORD_LENGTH = 2000
# Forums differ in how they escape a tag, a mention, a link or an emoji. A space of no width stops them all.
_TRIGGERS = re.compile(r"[@\[<]|:(?=\S)|#(?=\w)|\.(?=[^\W\d])|(?<=www)\.|(?<=\b[ru])/", re.IGNORECASE)
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&$^]|^[-+=]")
_NUMBERING = re.compile(r"^\d+(?=[.)])")


class Block(NamedTuple):
    mark: str
    lines: list[str]


def blocks(outline: str) -> list[Block]:
    marked = (
        (line[:2], line[2:].strip()) if line.startswith(MARKS) else ("", line.strip())
        for line in outline.splitlines()
    )
    grouped = groupby(((mark, line) for mark, line in marked if line), lambda each: each[0])
    return [Block(mark, [line for _mark, line in lines]) for mark, lines in grouped]


def paragraph(text: str) -> str:
    """It may begin with a name, which must not pass for a mark."""
    return f"\u200b{text}" if text.startswith(MARKS) else text


def defused(text: str) -> str:
    return _TRIGGERS.sub("\\g<0>\u200b", text)


def _escaped(text: str) -> str:
    return _NUMBERING.sub(r"\g<0>\\", _MARKDOWN.sub(r"\\\g<0>", defused(text)))


def markdown(outline: str, picture: str = "") -> list[str]:
    joints = {ITEM: "\n", QUOTE: "\n>\n"}
    paragraphs = [
        joints.get(mark, "\n\n").join(mark.replace("#", "##") + _escaped(line) for line in lines)
        for mark, lines in blocks(outline)
    ]
    return ["\n\n".join([*paragraphs, f"![]({picture})"] if picture else paragraphs)]


def bbcode(outline: str, picture: str = "") -> list[str]:
    each = {HEADING: "[b][u]{}[/u][/b]", ITEM: "[*]{}"}
    around = {ITEM: "[list]\n{}\n[/list]", QUOTE: "[quote]{}[/quote]"}
    paragraphs = [
        around.get(mark, "{}").format("\n".join(each.get(mark, "{}").format(defused(line)) for line in lines))
        for mark, lines in blocks(outline)
    ]
    return ["\n\n".join([*paragraphs, f"[img]{picture}[/img]"] if picture else paragraphs)]


def discord(outline: str, link: str = "") -> list[str]:
    """As few messages as hold it all."""
    messages: list[str] = []
    for line in (*_discord_lines(outline), *filter(None, [link])):
        if messages and _length(f"{messages[-1]}\n{line}") <= DISCORD_LENGTH:
            messages[-1] += f"\n{line}"
        else:
            messages.append(line)
    return messages


def _discord_lines(outline: str) -> Iterator[str]:
    for mark, lines in blocks(outline):
        for line in lines:
            fits = _length(whole := _escaped(line)) < DISCORD_LENGTH - 3
            # Escaping at most trebles a text.
            parts = [whole] if fits else map(_escaped, textwrap.wrap(line, DISCORD_LENGTH // 3 - 1))
            yield from (mark.replace("#", "##") + part for part in parts)


def _length(text: str) -> int:
    """An emoji may count as two."""
    return len(text.encode("utf-16-le")) // 2


def plain(outline: str, link: str = "") -> list[str]:
    return [f"{defused(outline)}\n{link}".strip()]


FORMATS = {"BBCode": bbcode, "Markdown": markdown, "Discord": discord}
