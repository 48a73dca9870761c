"""Writes the pages that come from the program itself: `python -m docs.generate`."""

from collections.abc import Iterator
from pathlib import Path

import click
from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

from stateroom.cli import stateroom
from stateroom.cli.games import options_of
from stateroom.engine.library import installed_games
from stateroom.web.look import look_of

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by `python -m docs.generate`, from {source}. -->"
ABOUT_COMMANDS = """\
In a copy of the source, `python3 run.py` stands for `stateroom`. To have the command everywhere, run
`uv tool install .` or `pip install .` there. Both also take a wheel or a git URL. It is not on PyPI.

The exit code is 0 on success, 1 when a check fails, and 2 for input that cannot be used."""


def pages() -> dict[Path, str]:
    ours = [name for name, game in installed_games().items() if game.__module__.startswith("stateroom.")]
    found = {f"rules/{name}.md": rules(name) for name in ours} | {"reference/commands.md": commands()}
    return {DOCS / path: "\n\n".join(blocks) + "\n" for path, blocks in found.items()}


def rules(name: str) -> Iterator[str]:
    look = look_of(name)
    page = BeautifulSoup(look.render("rules.html"), "html.parser")
    for drawing in page.select("svg"):
        drawing.decompose()
    for term in page.select("dt"):  # Markdown has no lists of definitions
        meaning = term.find_next_sibling("dd")
        term.name, meaning.name = "b", "p"
        meaning.insert(0, term.extract(), " " if term.get("id") else ": ")
    for line in page.select("td > div + div"):  # and a cell is one line
        line.insert(0, "· ")
    yield f"# {look.game.title}: the rules"
    yield NOTICE.format(source="the game's `ui/templates/rules.html`")
    yield f"{look.game.blurb} See also [its actions, measures and bots](../games/{name}.md)."
    text = MarkdownConverter(heading_style="atx", bullets="-", table_infer_header=True).convert_soup(page)
    yield "\n".join(" ".join(line.split()) for line in text.strip().splitlines())
    yield "## Options"
    rows = [f"| `{key}` | {default} | {label} |" for key, default, label in options_of(name)]
    yield "\n".join(["| Option | Default | Meaning |", "|---|---|---|", *rows])


def commands() -> Iterator[str]:
    yield "# Commands"
    yield NOTICE.format(source="their `--help`")
    yield ABOUT_COMMANDS
    root = click.Context(stateroom)
    for name in stateroom.list_commands(root):
        command = stateroom.get_command(root, name)
        if not command.callback.__module__.startswith("stateroom."):
            continue
        context = click.Context(command)
        yield f"## {name}"
        yield f"`{' '.join(['stateroom', name, *command.collect_usage_pieces(context)[1:]])}`: {command.help}"
        if rows := [option_row(each, context) for each in command.params if isinstance(each, click.Option)]:
            yield "\n".join(["| Option | Meaning |", "|---|---|", *rows])


def option_row(option: click.Option, context: click.Context) -> str:
    value = "" if option.is_flag else f" {option.make_metavar(context)}"
    notes = [
        option.help,
        option.show_default and f"By default, {option.default}.",
        option.multiple and "It may be repeated.",
        option.envvar and f"Or set `{option.envvar}`.",
    ]
    return f"| `{option.opts[0]}{value}` | {' '.join(filter(None, notes))} |"


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
