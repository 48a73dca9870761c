"""Where the tables are kept, and `stateroom backup`."""

from pathlib import Path
from urllib.parse import quote

import platformdirs

from stateroom.engine import Malformed, _
from stateroom.store.sqlite import SQLite
from stateroom.store.store import database_at


def database_url(given: str | None) -> str:
    if given:  # a service's user may have no home
        return given
    default = platformdirs.user_data_path("stateroom", appauthor=False) / "stateroom.db"
    return f"sqlite:///{quote(str(default))}"


def back_up(target: Path, db: str | None) -> None:
    database = database_at(database_url(db))
    if not isinstance(database, SQLite):
        raise Malformed(_("For PostgreSQL, use its own tool: pg_dump --format=custom --file=FILE URL"))
    database.back_up(target)
    print(_("{path} is copied to {target}.").format(path=database.path, target=target))
