"""Whether this is the long form, in which trials are repeated more often and for every game."""

import os

LONG = os.environ.get("STATEROOM_LONG_TESTS") == "1"
