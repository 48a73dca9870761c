"""Whatever players write stays text, in every form that a dispatch takes."""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from stateroom.tables.mail import outline
from tests.length import LONG

BAIT = [
    *"*_`~|#>-+=!&$^\\[]()<:@./ \t1a😀",
    *(
        "**",
        "```",
        "---",
        "1. ",
        "2) ",
        "- ",
        "# ",
        "-# ",
        "> ",
        ">>> ",
        "    ",
        "&amp;",
        "<b>",
        "<!--",
        "[x]: y",
    ),
    *(
        "[a](b)",
        "![a](b)",
        "[b]",
        "[/quote]",
        "[url=x]",
        "@everyone",
        "<@1>",
        "<@&1>",
        "<#1>",
        "<!here>",
        "u/ann",
    ),
    *("https://a.example", "www.1.example", "a.example/b", ":smile:", "| a | b |"),
]
LIVE = re.compile(r"@\w|<[@#!]|://|:\w+:|\w\.[a-z]|www\.\w|\bu/\w")
WORDS = (
    st.lists(st.sampled_from(BAIT) | st.text("abc", min_size=1), min_size=1).map("".join).filter(str.strip)
)
LINES = st.lists(st.tuples(st.sampled_from(outline.MARKS), WORDS), min_size=1, max_size=5)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=3000 if LONG else 100)
parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def outline_of(lines):
    return "\n".join(mark + text for mark, text in lines)


def read(markdown):
    """Its lines as a reader sees them, and the tags round them."""
    tokens = parser.parse(markdown)
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inline for child in children} <= {"text", "softbreak"}
    lines = ["".join(child.content for child in children).replace("\u200b", "") for children in inline]
    return lines, {token.tag for token in tokens if token.type != "inline"}


@seeded
@given(LINES)
@example([("- ", "1.\ta"), ("> ", "==="), ("# ", "a #")])
def test_markdown_reads_back_as_the_very_words(lines):
    (markdown,) = outline.markdown(outline_of(lines))
    shown, tags = read(markdown)
    own = {"# ": {"h2"}, "- ": {"ul", "li", "p"}, "> ": {"blockquote", "p"}}
    assert shown == [text.strip() for _mark, text in lines]
    assert tags == set().union(*(own[mark] for mark, _text in lines))


@seeded
@given(LINES)
def test_no_form_holds_a_ping_a_link_or_a_tag_of_a_players(lines):
    text = outline_of(lines)
    for write in (*outline.FORMATS.values(), outline.plain):
        assert not LIVE.search("\n".join(write(text, "")).replace("\\", ""))
    harmless = outline_of((mark, "a") for mark, _text in lines)
    tags, own = (re.findall(r"\[[/*\w][^]]*]", outline.bbcode(each)[0]) for each in (text, harmless))
    assert tags == own


@settings(seeded, max_examples=500 if LONG else 30)
@given(st.lists(st.tuples(WORDS, st.sampled_from([1, 50, 700])), min_size=1, max_size=3))
@example([("[", 3000), ("😀", 1500), ("a", 1997), ("a", 1996)])
def test_discords_messages_hold_every_word_and_none_is_too_long(parts):
    texts = [(text * times)[:5000] for text, times in parts]
    messages = outline.discord(outline_of(("- ", text) for text in texts))
    assert max(len(message.encode("utf-16-le")) for message in messages) <= 2 * 2000
    shown = "".join(line for message in messages for line in read(message)[0])
    assert "".join(shown.split()) == "".join("".join(texts).split())


def test_each_form_has_its_own_markup_and_the_picture():
    text, picture = "# News\n- One\n- Two\n> Said\nAnd so", "http://127.0.0.1/b.png"
    assert outline.markdown(text, picture) == [
        f"## News\n\n- One\n- Two\n\n> Said\n\nAnd so\n\n![]({picture})"
    ]
    assert outline.bbcode(text, picture) == [
        f"[b][u]News[/u][/b]\n\n[list]\n[*]One\n[*]Two\n[/list]\n\n"
        f"[quote]Said[/quote]\n\nAnd so\n\n[img]{picture}[/img]"
    ]
    assert outline.discord(text, picture) == [f"## News\n- One\n- Two\n> Said\nAnd so\n{picture}"]
