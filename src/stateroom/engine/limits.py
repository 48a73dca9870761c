"""The most that Stateroom accepts, all above what a real table needs. See `docs/reference/limits.md`."""

from typing import Annotated

from msgspec import Meta

KB, MB, GB = 2**10, 2**20, 2**30

LARGEST_NUMBER = 10**9
MOST_ROUNDS = 100_000
DEEPEST = 32
YAML_VALUES = 2_000_000
FORM_FIELDS = 50_000

LONGEST_NAME = 40
LONGEST_GIVEN_NAME = 200
LONGEST_ID = 64
LONGEST_MESSAGE = 1000
LONGEST_PROSE = 2000
LONGEST_POST = 10_000

MOST_MEMBERS = 500
MOST_TABLES = 200
MOST_PETITIONS = 10
MOST_QUESTIONS = 10
MOST_ANSWERS = 30

HEADER_BYTES = 32 * KB
REQUEST_BYTES = 256 * KB
DOCUMENT_BYTES = 1 * MB
DISPATCH_BYTES = 8 * MB
SCRIPT_BYTES = 300 * MB
PICTURE_BYTES = 50 * MB
PICTURE_PIXELS = 64_000_000

ROSTER_BYTES = 5 * MB
ROSTER_PEOPLE = 2000
ROSTER_ROWS = 100_000
ROSTER_COLUMNS = 20_000
WORKBOOK_BYTES = 64 * MB
WORKBOOK_MEMORY_BYTES = 256 * MB
WORKBOOK_SECONDS = 5

STATE_BYTES = 16 * MB
ARCHIVE_BYTES = 256 * MB
UNPACKED_BYTES = 512 * MB
HISTORY_BYTES = 4 * GB

MOST_SOCKETS = 20_000
SOCKETS_EACH = 5000
SECONDS_TO_SIGN_IN = 10
HEADER_SECONDS = 30

ACTIONS_A_SECOND = 500
PINGS_A_SECOND = 10
MESSAGES_AT_ONCE = 100
MESSAGES_A_SECOND = 2
MISSES_AT_ONCE = 500
MISSES_A_SECOND = 2
SECONDS_SLOWED = 30
ADDRESSES_KEPT = 10_000

Number = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Rounds = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
Name = Annotated[str, Meta(max_length=LONGEST_GIVEN_NAME)]
Prose = Annotated[str, Meta(max_length=LONGEST_PROSE)]
# An id is a key in the database, and PostgreSQL's text has no NUL.
NewMemberId = Annotated[str, Meta(pattern=r"^(?!\s)[^\x00-\x1f]+(?<!\s)$(?!\n)", max_length=LONGEST_ID)]
# A measure is `owner.name`, so a seat's id has no dot. `\Z` would do for `$(?!\n)`, but not in JSON Schema.
NewSeatId = Annotated[str, Meta(pattern=r"^\w[\w-]*$(?!\n)", max_length=LONGEST_ID)]
