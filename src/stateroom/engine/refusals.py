"""Why an action is not taken: it is against the rules, or it cannot be read."""

from dataclasses import dataclass, field
from typing import Any

from stateroom.engine.words import MemberId, Names, SeatId, _


@dataclass(init=False, unsafe_hash=True)
class Refusal:
    """Why not, and by which ruling. The text may name the {seat}, the {member} and any of the facts."""

    text: str
    rule: str | None
    seat: str | None
    member: str | None
    facts: dict[str, Any] = field(hash=False)

    def __init__(
        self,
        text: str,
        rule: str | None = None,
        seat: str | None = None,
        member: str | None = None,
        **facts: Any,
    ) -> None:
        self.text, self.rule, self.seat, self.member, self.facts = text, rule, seat, member, facts

    def sentence(self, names: Names) -> str:
        words = {name: names.show(fact, str) for name, fact in self.facts.items()}
        words |= {"seat": names.show(self.seat, SeatId), "member": names.show(self.member, MemberId)}
        reason = _(self.text).format_map(words)
        return _("{reason} (Rule {rule})").format(reason=reason, rule=self.rule) if self.rule else reason


class Refused(Exception):
    """The action is against the rules, and has changed nothing. It takes a `Refusal`, or the parts of one."""

    def __init__(self, why: Refusal | str, rule: str | None = None, **facts: Any) -> None:
        self.refusal = Refusal(why, rule, **facts) if isinstance(why, str) else why

    def __str__(self) -> str:
        return self.refusal.sentence(Names())


def require(condition: object, text: str, rule: str | None = None, **facts: Any) -> None:
    if not condition:
        raise Refused(text, rule, **facts)


class Malformed(Exception):
    """The input cannot be used. The message says why, in one line."""
