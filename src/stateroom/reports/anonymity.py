"""A record with people's names replaced: in the room, in what anyone wrote, and in ids that spell them."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from msgspec import DecodeError, Raw, ValidationError, msgpack

from stateroom.engine import Malformed, _
from stateroom.reports.record import Record, left_by
from stateroom.store import Attachment, StepRow
from stateroom.tables.actions.admission import Arrive, JoinTable
from stateroom.tables.actions.people import HandToNewcomer, NameDeputy, RenameMember
from stateroom.tables.state import codec
from stateroom.tables.state.room import InClass
from stateroom.tables.state.seating import numbered
from stateroom.tables.state.snapshot import Snapshot

_NOBODYS = re.compile(r"[a-z]\d*")
"""Such as the ids that a table gives out."""
_FOR_PROGRAMS = re.compile(r"[a-z0-9_.:@#-]*")
_one_level = msgpack.Decoder(dict[Any, Raw] | list[Raw] | str).decode
_TALK = ("text", "words")
_NAMING = {action.do() for action in (JoinTable, Arrive, RenameMember, HandToNewcomer, NameDeputy)}


def _aliases(now: Snapshot) -> dict[str, str]:
    """What each person is called instead. A bot, or a team that goes by its seat's name, is nobody."""
    room = now.room
    persons = [
        member
        for member, name in room.names.members.items()
        if not room.is_filler(member) and (now.game.seats_are_people or name != room.names.seats.get(member))
    ]
    return {member: _("Player {number}").format(number=number) for number, member in enumerate(persons, 1)}


def anonymous(record: Record, for_audit: bool = False) -> Record:
    """Secret dice follow from their seat's id, so for an audit that must stay."""
    now, others = record.now, _aliases(record.now)
    veil = _Veil(record, others)
    for audience in {roll.audience for step in record.steps for roll in step.rolls if for_audit}:
        veil.ids.pop(audience, None)
    steps = [
        StepRow("", row.number, row.at, veil.text(row.actor), *map(veil.stored, _bodies(row)))
        for row in record.step_rows
    ]
    events = [(step, position, veil.stored(body)) for step, position, body in record.event_rows]
    attachments = [
        Attachment("", veil.text(each.kind), veil.text(each.name), veil.file(each.body or b""))
        for each in record.attachments
    ]
    # A scenario keeps its words, even if a student shares a name with its emperor.
    options = veil.encoded(codec.encode(now.game.options), ids_only=True)
    files = {name: veil.file(body) for name, body in now.game.files.items()}
    try:
        veiled = left_by(steps, options, veil.stored(now.room_bytes), files)
    except DecodeError:
        raise Malformed(_("The names cannot be replaced: one is also a word of the game’s.")) from None
    names = veiled.room.names
    names.members |= {veil.ids.get(member, member): alias for member, alias in others.items()}
    # A seat that goes by someone's name changes with it.
    by_name = {record.names.member(member): alias for member, alias in others.items()}
    for seat in record.names.seats:
        if alias := by_name.get(record.names.seat(seat)):
            names.seats[veil.ids.get(seat, seat)] = alias
    # Whoever has the code of a table, or of its class, can read its names.
    in_class = now.room.in_class and InClass("", now.room.in_class.number)
    return Record("", veiled, steps, events, attachments).with_room(names=names, in_class=in_class)


def _unaccented(name: str) -> str:
    return normalize("NFC", re.sub("[\u0300-\u036f]", "", normalize("NFD", name)))


def _bodies(row: StepRow) -> list[bytes]:
    return [row.action, row.rolls, row.state, row.moves or codec.encode([])]


class _Veil:
    def __init__(self, record: Record, others: dict[str, str]) -> None:
        names = record.names
        self.ids: dict[str, str] = {}
        for member in others:
            is_a_side = member in names.seats and not record.now.game.seats_are_people
            if not (is_a_side or _NOBODYS.fullmatch(member)):
                self.ids[member] = numbered("p{number}", {*names.members, *names.seats, *self.ids.values()})
        former = (step.action["name"] for step in record.steps if step.action.get("do") in _NAMING)
        whole = dict.fromkeys(former, _("Someone")) | {names.member(who): others[who] for who in others}
        parts = {part: alias for name, alias in whole.items() for part in re.findall(r"[^\W\d]{3,}", name)}
        named = {_unaccented(name): alias for name, alias in (parts | whole).items()} | parts | whole
        known = {name: alias for name, alias in named.items() if name and not _NOBODYS.fullmatch(name)}
        in_class = record.now.room.in_class
        known |= {code: "…" for code in (record.code, in_class and in_class.code) if code}
        self._aliases = {name.casefold(): alias for name, alias in known.items()}
        spellings = sorted({*known, *map(str.title, known)}, key=len, reverse=True)
        pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, spellings)) or '(?!)'})(?!\w)"
        self._exactly, self._loosely = re.compile(pattern), re.compile(pattern, re.IGNORECASE)
        self._traces = [each.encode().lower() for each in {*spellings, *map(str.lower, spellings), *self.ids}]
        self.encoded = lru_cache(2048)(self._encoded)

    def text(self, text: str, is_talk: bool = False, ids_only: bool = False) -> str:
        """An id stands alone, or as in `@ann` and `bo.deal.ann.1`. In talk, case does not matter."""
        pieces = [text] if text in self.ids or " " in text else re.split(r"([.@])", text)
        if not (is_talk or self.ids.keys().isdisjoint(pieces)):
            return "".join(self.ids.get(piece, piece) for piece in pieces)
        if ids_only or (not is_talk and _FOR_PROGRAMS.fullmatch(text)):
            return text
        pattern = self._loosely if is_talk else self._exactly
        return pattern.sub(lambda found: self._aliases.get(found[0].casefold(), _("Someone")), text)

    def _encoded(self, body: bytes, is_talk: bool = False, ids_only: bool = False) -> bytes:
        """MessagePack, a level at a time: most of a state has no name in it, or is as in the step before."""
        small = body.lower()
        if not any(trace in small for trace in self._traces):
            return body

        def inner(raw: Raw, is_talk: bool = is_talk) -> Raw:
            return Raw(self.encoded(bytes(raw), is_talk, ids_only))

        try:
            data = _one_level(body)
        except ValidationError:  # a number, or a picture
            return body
        if isinstance(data, dict):
            keys = (self.text(key) if isinstance(key, str) else key for key in data)
            return codec.encode(
                {key: inner(each, key in _TALK) for key, each in zip(keys, data.values(), strict=True)}
            )
        return codec.encode(
            self.text(data, is_talk, ids_only) if isinstance(data, str) else [*map(inner, data)]
        )

    def stored(self, body: bytes) -> bytes:
        veiled = self.encoded(plain := codec.unpacked(body))
        return body if veiled == plain else codec.packed(veiled) if codec.is_packed(body) else veiled

    def file(self, body: bytes) -> bytes:
        """Text or MessagePack. A picture stays as it is."""
        with suppress(UnicodeDecodeError):
            return self.text(body.decode()).encode()
        with suppress(DecodeError, UnicodeDecodeError):
            return self.encoded(body)
        return body
