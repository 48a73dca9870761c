from tests.server_side.conftest import api, browser, host, open_class, open_venue, venue

__all__ = ["api", "browser", "host", "open_class", "open_venue", "venue"]
