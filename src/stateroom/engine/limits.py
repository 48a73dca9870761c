"""The largest inputs that Stateroom accepts, all above what a real table needs."""

from typing import Annotated

from msgspec import Meta

LARGEST_NUMBER = 10**9
MOST_MEMBERS = 500
MOST_TABLES = 200
LONGEST_NAME = 40
LONGEST_MESSAGE = 1000
LONGEST_POST = 10_000
ACTIONS_A_SECOND = 500
REQUEST_BYTES = 256 * 1024
DOCUMENT_BYTES = 1024 * 1024
DISPATCH_BYTES = 8 * 1024 * 1024
PICTURE_BYTES = 50 * 1024 * 1024
PICTURE_PIXELS = 64_000_000
SCRIPT_BYTES = 300 * 1024 * 1024
ARCHIVE_BYTES = 256 * 1024 * 1024
UNPACKED_BYTES = 512 * 1024 * 1024
HISTORY_BYTES = 4 * 1024**3
STATE_BYTES = 16 * 1024 * 1024
YAML_DEPTH = 32
YAML_VALUES = 2_000_000

Number = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Rounds = Annotated[int, Meta(ge=1, le=100_000)]
Name = Annotated[str, Meta(max_length=200)]
Prose = Annotated[str, Meta(max_length=2000)]
NewMemberId = Annotated[str, Meta(pattern=r"^\S(.*\S)?\Z", max_length=64)]
# A measure is `owner.name`, so a seat's id has no dot.
NewSeatId = Annotated[str, Meta(pattern=r"^\w[\w-]*\Z", max_length=64)]
