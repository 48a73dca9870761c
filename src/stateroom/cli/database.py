"""Where the tables are kept."""

from urllib.parse import quote

import platformdirs


def database_url(given: str | None) -> str:
    default = platformdirs.user_data_path("stateroom", appauthor=False) / "stateroom.db"
    return given or f"sqlite:///{quote(str(default))}"
