from tests.server_side.conftest import api, browser, database, host, open_class, open_venue, venue

__all__ = ["api", "browser", "database", "host", "open_class", "open_venue", "venue"]
