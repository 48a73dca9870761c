"""What the rules give as the cause of a refusal or a warning."""

from typing import Any

from stateroom.engine import Refusal, Refused


class Reason(Refusal, frozen=True):
    number: int = 0
    most: int = 0
    what: Any = None


def refused(text: str, rule: str | None = None, **fields: Any) -> Refused:
    return Refused(Reason(text, rule, **fields))
