"""What the lab's commands are to play, from their arguments."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import rich_click as click
from msgspec import json

from stateroom.cli.files import naming
from stateroom.cli.telling import printable
from stateroom.engine import Malformed, _
from stateroom.engine.header import Header, header_of
from stateroom.engine.library import convert
from stateroom.lab.trial import EVERY_SEAT

bots_option = click.option(
    "--bots", multiple=True, metavar="[SEAT=]NAME", help=_("For all seats, or one. By default, the best.")
)
options_option = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    help=_("In YAML. `stateroom games GAME` lists them."),
)
seats_option = click.option(
    "--seats", type=int, metavar="N", help=_("How many. By default, the usual number.")
)


class Setup(NamedTuple):
    header: Header
    bots: dict[str, str]


def setup_of(source: str, bots: Sequence[str], options: Sequence[str], seats: int | None) -> Setup:
    """The source is a game's name or a script's file."""
    named = (bot.rpartition("=") for bot in bots)
    return Setup(
        header_of(_game_or_header(source), dict(map(read_option, options)), seats),
        {seat or EVERY_SEAT: bot for seat, _equals, bot in named},
    )


def setups_of(
    sources: Sequence[str], bots: Sequence[str], options: Sequence[str], seats: int | None, sweep: str | None
) -> dict[str, Setup]:
    """By what sets each apart."""
    setups = {source: setup_of(source, bots, options, seats) for source in sources}
    if len({setup.header.game for setup in setups.values()}) > 1:
        raise Malformed(_("Only settings of one game can be compared."))
    if sweep is None:
        return setups
    name, values = read_option(sweep, "[{}]")
    if not values:
        raise Malformed(_("A sweep needs values, as in rounds=5,10,20."))
    return {
        f"{source} " * (len(setups) > 1) + f"{name}={_shown(value)}": _changed(setup, name, value)
        for source, setup in setups.items()
        for value in values
    }


def _changed(setup: Setup, name: str, value: Any) -> Setup:
    if name == "bots":
        return setup._replace(bots=setup.bots | {EVERY_SEAT: str(value)})
    if name == "seats":
        return setup._replace(header=header_of(setup.header, seats=convert(value, int)))
    return setup._replace(header=header_of(setup.header, {name: value}))


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else json.encode(value).decode()


def _game_or_header(source: str) -> str | Header:
    if not (path := Path(source)).suffix:
        return source
    from stateroom.cli.script_file import read_header

    with naming(path):
        return read_header(path)


def read_option(given: str, frame: str = "{}") -> tuple[str, Any]:
    from stateroom.engine.yaml_text import read_yaml

    name, equals, value = printable(given).partition("=")
    try:
        if not equals:
            raise Malformed(_("Write it as NAME=VALUE."))
        return name, read_yaml(frame.format(value).encode())[0]
    except Malformed as error:
        raise Malformed(f"{name[:60]}: {error}") from None
