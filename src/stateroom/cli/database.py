"""Where the tables are kept."""

from urllib.parse import quote

import platformdirs
import rich_click as click

from stateroom.engine import _

database = click.option(
    "--db",
    metavar="URL",
    envvar="STATEROOM_DB",
    help=_("sqlite:///PATH or postgresql://USER@HOST/NAME. By default, a file in your data folder."),
)


def database_url(given: str | None) -> str:
    if given:  # a service's user may have no home
        return given
    default = platformdirs.user_data_path("stateroom", appauthor=False) / "stateroom.db"
    return f"sqlite:///{quote(str(default))}"
