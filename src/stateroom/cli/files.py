"""The files that a command is given."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import rich_click as click

from stateroom.cli.telling import printable
from stateroom.engine import Malformed

PATH = click.Path(path_type=Path, readable=False)  # `naming` says what is wrong with it
argument = click.argument("path", metavar="FILE", type=PATH)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """What is wrong with the file, or with its contents, becomes one line that starts with its name."""
    try:
        yield
    except (OSError, Malformed) as error:
        raise Malformed(printable(f"{path}: {getattr(error, 'strerror', error)}")) from None


def read(path: Path, most_bytes: int) -> bytes:
    """With one byte more, by which its reader can tell that it is too large."""
    with path.open("rb") as file:
        return file.read(most_bytes + 1)


def write(path: Path, body: bytes) -> None:
    with naming(path):
        path.write_bytes(body)
