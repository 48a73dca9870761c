"""Makes a new table, or a whole class of them, in one transaction."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from stateroom.engine import MODERATOR, Game, Malformed, Names, _
from stateroom.engine.bots import bots_of
from stateroom.engine.dice import new_seed
from stateroom.engine.header import Header
from stateroom.engine.languages import check_language
from stateroom.engine.words import locale_name, visible
from stateroom.store import Change, Conflict, StepRow, Store
from stateroom.tables.hosting.dealing import Deal, expect
from stateroom.tables.rows import new_files
from stateroom.tables.state import codec
from stateroom.tables.state.room import InClass, Room
from stateroom.tables.tokens import digest, new_code, new_token

Tokens = dict[str, str]


async def found_table(
    store: Store, owner: str, header: Header, game: Game, names: Names
) -> tuple[str, str, Tokens]:
    """Returns its id, its code, and a token for its moderator and for each member."""
    room, tokens = _new_room(header, game, names)
    table_id, code = await with_a_free_code(
        lambda table_id, code: store.save(_first_step(table_id, code, owner, header, game, room))
    )
    return table_id, code, tokens


async def found_class(store: Store, owner: str, header: Header, deals: list[Deal]) -> str:
    """Returns its code, which is its first table's."""
    tables = await asyncio.to_thread(lambda: [_dealt(header, deal) for deal in deals])

    async def save(first_id: str, door: str) -> None:
        changes = []
        for number, (game, room) in enumerate(tables, 1):
            table_id, code = (first_id, door) if number == 1 else (new_id(), new_code())
            room.in_class = InClass(door, number)
            changes.append(_first_step(table_id, code, owner, header, game, room))
        await store.save(*changes)

    _id, door = await with_a_free_code(save)
    return door


async def with_a_free_code(save: Callable[[str, str], Awaitable[None]]) -> tuple[str, str]:
    """Gives `save` a new table's id and code, and others for as long as the store finds a code taken."""
    while True:
        table_id, code = new_id(), new_code()
        with suppress(Conflict):
            await save(table_id, code)
            return table_id, code


def new_id() -> str:
    return secrets.token_hex(8)


def new_row(code: str, owner: str, game: Game, room: Room, due: float | None = None) -> dict[str, object]:
    return {
        "code": code,
        "created": time.time(),
        "owner": owner,
        "class_code": room.in_class and room.in_class.code,
        "options": codec.encode(game.options),
        "room": codec.encode(room),
        "due": due,
    }


def _first_step(table_id: str, code: str, owner: str, header: Header, game: Game, room: Room) -> Change:
    logged = codec.encode(header), codec.encode([])
    step = StepRow(table_id, 0, time.time(), MODERATOR, *logged, codec.write_game(game))
    return Change(
        step, columns=new_row(code, owner, game, room), attachments=new_files(table_id, game.files, {})
    )


def _dealt(header: Header, deal: Deal) -> tuple[Game, Room]:
    game, names = header.lay_out()
    room, _tokens = _new_room(header, game, names)
    expect(room, game, deal)
    return game, room


def _new_room(header: Header, game: Game, names: Names) -> tuple[Room, Tokens]:
    settings = header.settings()
    settings.language = check_language(settings.language or locale_name())
    for member, bot in settings.bots.items():
        if member not in names.members or bot not in bots_of(type(game)):
            message = _("`bots` must give members one of these bots: {bots}.")
            raise Malformed(message.format(bots=", ".join(bots_of(type(game)))))
    tokens = {who: new_token() for who in (MODERATOR, *names.members)}
    seed = new_seed() if header.seed is None else str(header.seed)
    digests = {digest(token): who for who, token in tokens.items()}
    for named in (names.seats, names.members):
        named.update({owner: visible(name) for owner, name in named.items()})
    title = visible(header.title or "") or names.stocked(game.title)
    return Room(header.game, title, names, settings, [seed], digests), tokens
