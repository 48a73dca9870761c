"""Where the tables are kept."""

from urllib.parse import quote

import platformdirs


def database_url(given: str | None) -> str:
    if given:  # a service's user may have no home
        return given
    default = platformdirs.user_data_path("stateroom", appauthor=False) / "stateroom.db"
    return f"sqlite:///{quote(str(default))}"
