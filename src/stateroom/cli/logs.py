"""The server's log: one JSON object a line, made only of the program's own words.

A message's arguments and an exception's text may quote a key or what a student wrote, so neither is written.
"""

import json
import logging
import os
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from traceback import walk_tb

from stateroom.store import StoreError

FIELDS = ("event", "table")
"""What a call may give as `extra`, and so vouch for."""


def log_as_json() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler])
    # Or a line that the disk refused would be printed later, with its arguments.
    logging.raiseExceptions = False


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": _wording(record.msg),
            **{name: getattr(record, name) for name in FIELDS if hasattr(record, name)},
        }
        if error := record.exc_info and record.exc_info[1]:
            line["errors"] = [_described(each) for each in _with_causes(error)]
        return json.dumps(line)


def _wording(message: object) -> str:
    """asyncio goes on to quote a call's arguments, or a task's result."""
    return re.split(r"[\n(<]|: %", message)[0].strip() if isinstance(message, str) else type(message).__name__


def _with_causes(error: BaseException) -> Iterator[BaseException]:
    yield error
    if error.__cause__:
        yield from _with_causes(error.__cause__)


def _described(error: BaseException) -> dict[str, object]:
    described: dict[str, object] = {"type": type(error).__name__}
    if isinstance(error, StoreError):
        return described | {"reason": str(error)}
    if isinstance(error, OSError) and error.errno:
        described["reason"] = os.strerror(error.errno)
    described["stack"] = [
        f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_qualname}"
        for frame, line in walk_tb(error.__traceback__)
    ]
    return described
