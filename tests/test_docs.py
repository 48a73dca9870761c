"""The manual's links resolve, and what it names is there."""

import re
from functools import cache
from pathlib import Path

import pytest
import yaml
from msgspec import structs

from stateroom.engine.header import Settings
from stateroom.engine.library import actions_of, convert, installed_games
from stateroom.engine.script import Playthrough, Script
from stateroom.games.government.printed import Policy
from stateroom.tables.actions.vocabulary import TABLE_ACTIONS

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
OURS = {name: game for name, game in installed_games().items() if game.__module__.startswith("stateroom.")}
LINK = re.compile(r"\]\((?!https:)([^)#]*)#?([^)]*)\)")


@cache
def read(path):
    return path.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^```.*?^```", "", read(page), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@cache
def source():
    files = (ROOT / "src").rglob("*.*")
    return "".join(read(file) for file in files if file.suffix in (".py", ".html", ".yaml"))


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


@each_page(PAGES)
def test_every_link_resolves(page):
    for path, anchor in LINK.findall(prose(page)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_every_page_and_picture_is_linked_to():
    linked = {(page.parent / path).resolve() for page in PAGES for path, _anchor in LINK.findall(read(page))}
    assert {*DOCS.rglob("*.md"), *DOCS.rglob("*.png")} - linked == set()


@each_page(
    [
        ROOT / "README.md",
        *(DOCS / f"{who}.md" for who in ("teacher", "game-master", "forum-moderator", "designer", "server")),
    ]
)
def test_every_button_that_a_guide_names_is_on_a_screen(page):
    labels = [
        " ".join(bold.split()).rstrip("…") for bold in re.findall(r"\*\*(.+?)\*\*", prose(page), re.DOTALL)
    ]
    assert [label for label in labels if not label.endswith(".") and label not in source()] == []


@each_page([DOCS / "writing-a-game.md", *sorted(DOCS.glob("games/*")), *sorted(DOCS.glob("reference/*"))])
def test_every_name_in_the_reference_is_in_the_source(page):
    names = re.findall(r"\b[a-z]+(?:_[a-z]+)+\b", " ".join(re.findall("`([^`]+)`", prose(page))))
    actions = [
        action.do() for game in OURS.values() for action in (*actions_of(game).values(), *TABLE_ACTIONS)
    ]
    examples = "".join(re.findall(r"^```.*?^```", read(page), re.DOTALL | re.MULTILINE))
    known = set(re.findall(r"\w+", f"{source()} {examples}".lower())) | set(actions)
    assert set(names) - known == set()


@each_page(PAGES)
def test_every_file_that_it_names_exists(page):
    paths = re.findall(r"`(\w+/[\w/]+\.py|(?:tests|src)/[a-z_/]+)`", prose(page))
    assert [
        path
        for path in paths
        if not any((folder / path).exists() for folder in (ROOT, ROOT / "src/stateroom"))
    ] == []


def test_the_architecture_draws_the_tree_as_it_is():
    page, package = DOCS / "architecture.md", ROOT / "src/stateroom"
    paths, outer = [], ""
    for indent, name in re.findall(r"^( *)(\w+/|\w+\.py)  ", read(page), re.MULTILINE):
        paths.append(outer + name if indent else (outer := name))
    assert [path for path in paths if not (package / path).exists()] == []
    packages = {f"{each.parent.relative_to(package).as_posix()}/" for each in package.glob("*/__init__.py")}
    assert packages <= set(paths)


def missing(names, *pages):
    text = "".join(read(DOCS / page) for page in pages)
    return [name for name in names if not re.search(rf"`{name}\b", text)]


@pytest.mark.parametrize("name", OURS)
def test_a_games_page_has_its_actions(name):
    page, actions = f"games/{name}.md", actions_of(OURS[name])
    assert missing(actions, page, "reference/scripts.md") == []
    check_fields(page, actions)


def test_the_reference_has_each_of_the_tables_actions_and_options():
    actions = {action.do(): action for action in TABLE_ACTIONS}
    assert missing([*actions, *Settings.__struct_fields__], "reference/api.md") == []
    assert missing(Script.__struct_fields__, "reference/scripts.md") == []
    assert missing(Policy, "games/government.md") == []
    check_fields("reference/api.md", actions)


def check_fields(page, actions):
    """Those in `action {field, field: value}`."""
    for do, given in re.findall(r"`(\w+) \{([^`]*)\}`", read(DOCS / page)):
        named = re.findall(r"(?:^|,)\s*(\w+)", re.sub(r"\[.*?\]|\{.*?\}", "", given))
        assert set(named) <= {field.encode_name for field in structs.fields(actions[do])}, do


def test_the_example_script_plays():
    (text,) = re.findall(r"```yaml\n(.*?)```", read(DOCS / "reference/scripts.md"), re.DOTALL)
    playthrough = Playthrough(convert(yaml.safe_load(text), Script))
    assert list(playthrough.play())
    assert playthrough.measures()["north.points"] == 3
