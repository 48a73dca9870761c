"""What a server keeps besides its tables: its settings, and its owners' keys and documents."""

import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, exists, func, insert, select

from stateroom.store.queries import Queries
from stateroom.store.schema import documents, keys, settings, tables, teachers


class Teacher(NamedTuple):
    id: str
    name: str
    has_key: bool
    tables: int


class Settings(Queries):
    async def get(self, name: str) -> str | None:
        value: str | None = await self._value(select(settings.c.value).where(settings.c.name == name))
        return value

    async def set(self, name: str, value: str) -> None:
        await self._write(self.database.upsert(settings).values(name=name, value=value))

    async def set_once(self, name: str, value: str) -> str:
        """Returns whichever value came first."""
        await self._write(
            self.database.insert(settings).values(name=name, value=value).on_conflict_do_nothing()
        )
        return str(await self.get(name))


class Owners(Queries):
    async def of_key(self, digest: str) -> str | None:
        owner: str | None = await self._value(select(keys.c.owner).where(keys.c.digest == digest))
        return owner

    async def give_key(self, owner: str, digest: str, keeping: int = 0) -> None:
        """It ends all but so many of their newest."""
        theirs = keys.c.owner == owner
        newest = select(keys.c.digest).where(theirs).order_by(keys.c.created.desc()).limit(keeping)
        await self._write(
            delete(keys).where(theirs, keys.c.digest.not_in(newest)),
            insert(keys).values(digest=digest, owner=owner, created=time.time()),
        )

    async def revoke_keys(self, owner: str) -> None:
        await self._write(delete(keys).where(keys.c.owner == owner))

    async def teachers(self) -> list[Teacher]:
        has_key = exists().where(keys.c.owner == teachers.c.id)
        count = select(func.count()).where(tables.c.owner == teachers.c.id).scalar_subquery()
        rows = await self._rows(select(teachers, has_key, count).order_by(func.lower(teachers.c.name)))
        return [Teacher(*row) for row in rows]

    async def add_teacher(self, owner: str, name: str) -> None:
        await self._write(insert(teachers).values(id=owner, name=name))

    async def remove_teacher(self, owner: str) -> None:
        """With all that is theirs."""
        theirs = (delete(part).where(part.c.owner == owner) for part in (keys, documents, tables))
        await self._write(*theirs, delete(teachers).where(teachers.c.id == owner))
        await self._aside(self.database.purge)


class Shelf(NamedTuple):
    """One owner's documents for one game."""

    owner: str
    game: str


class Documents(Queries):
    async def titles(self, shelf: Shelf) -> dict[str, str]:
        query = select(documents.c.id, documents.c.title).where(_on(shelf))
        return dict(await self._rows(query.order_by(documents.c.title)))

    async def body(self, shelf: Shelf, name: str) -> bytes | None:
        body: bytes | None = await self._value(
            select(documents.c.body).where(_on(shelf), documents.c.id == name)
        )
        return body

    async def keep(self, shelf: Shelf, name: str, title: str, body: bytes) -> None:
        await self._write(
            self.database.upsert(documents).values(**shelf._asdict(), id=name, title=title, body=body)
        )

    async def delete(self, shelf: Shelf, name: str) -> None:
        await self._write(delete(documents).where(_on(shelf), documents.c.id == name))


def _on(shelf: Shelf) -> ColumnElement[bool]:
    return (documents.c.owner == shelf.owner) & (documents.c.game == shelf.game)
