"""This server as a whole: its tables, its owners' keys and its address."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import urlsplit

from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie

from stateroom.store import Store
from stateroom.tables.hosting.hall import Hall
from stateroom.tables.tokens import HOST, digest, is_guessable, new_token

Connection = ASGIConnection[Any, Any, Any, Any]

KEYS_KEPT = 50
PASS_LENGTH = 16
COOKIE_SECONDS = 365 * 24 * 3600


@dataclass
class Site:
    hall: Hall
    host_key: str
    is_key_fixed: bool
    secret: str
    find_urls: Callable[[], list[str]]
    """Where players might reach it. A laptop changes network while it runs, so they are looked up again."""
    urls: list[str]
    chosen_url: str | None

    def __post_init__(self) -> None:
        self.hall.server.url = lambda: self.url

    @classmethod
    async def open(cls, store: Store, find_urls: Callable[[], list[str]], fixed_key: str | None) -> Self:
        """Only digests are stored, so each start makes a new key. Earlier ones last until a key is fixed."""
        key, secret = fixed_key or new_token(), await store.settings.set_once("secret", new_token())
        if fixed_key:
            await store.owners.revoke_keys(HOST)
        else:
            await store.owners.give_key(HOST, digest(key), keeping=KEYS_KEPT - 1)
        return cls(
            Hall(store), key, bool(fixed_key), secret, find_urls, find_urls(), await store.settings.get("url")
        )

    @classmethod
    def unserved(cls, store: Store) -> Self:
        """For a command that draws screens. It has no address, and no key."""
        return cls(Hall(store), "", False, "", list, [""], None)

    @property
    def url(self) -> str:
        return self.chosen_url if self.chosen_url in self.urls and self.chosen_url else self.urls[0]

    @property
    def root(self) -> str:
        """The path under which a proxy serves it, with its last slash."""
        return urlsplit(self.url).path + "/"

    async def choose_url(self, url: str) -> None:
        await self.hall.store.settings.set("url", url)
        self.chosen_url = url

    async def owner_with(self, key: str) -> str | None:
        """The host or a teacher. The store is asked each time, so a revoked key ends everywhere at once."""
        if self.is_key_fixed and digest(key) in map(digest, (self.host_key, self.unguessable(self.host_key))):
            return HOST
        owner = await self.hall.store.owners.of_key(digest(key)) if key else None
        return None if owner == HOST and self.is_key_fixed else owner

    async def owner(self, connection: Connection) -> str | None:
        """By its cookie. It is looked up once for a request, though the guards and the route all ask."""
        state, key = connection.scope["state"], self.read_cookie(connection, "host")
        if "owner" not in state:
            state["owner"] = None if is_guessable(key) else await self.owner_with(key)
        owner: str | None = state["owner"]
        return owner

    def unguessable(self, key: str) -> str:
        """What a cookie holds for it. A right cookie is never slowed, and a chosen key may be any text."""
        return digest(self.secret + key) if self.is_key_fixed and key == self.host_key else key

    def pass_to(self, code: str) -> str:
        """It shows that a code was no guess, so whoever brings it is never slowed with their address."""
        return digest(f"{code} {self.secret}")[:PASS_LENGTH]

    def invitation(self, code: str) -> str:
        return f"{self.url}/t/{code}?pass={self.pass_to(code)}"

    def cookie_name(self, purpose: str) -> str:
        # Browsers share cookies between ports, so two servers on one machine need different names.
        return f"stateroom-{digest(self.secret)[:6]}-{purpose}"

    def read_cookie(self, connection: Connection, purpose: str) -> str:
        return connection.cookies.get(self.cookie_name(purpose), "")

    def cookie(self, purpose: str, value: str, path: str = "") -> Cookie:
        return Cookie(
            self.cookie_name(purpose),
            value=value,
            path=self.root + path,
            max_age=COOKIE_SECONDS,
            httponly=True,
            secure=self.url.startswith("https:"),
            samesite="lax",
        )


def site_of(connection: Connection) -> Site:
    site: Site = connection.app.state.site
    return site


def runs(owner: str | None, tables_owner: str) -> bool:
    """The host may run any table, and a teacher only her own."""
    return owner in (HOST, tables_owner)


def owner_of(connection: Connection) -> str:
    """On a route that only owners may use. Its guard has found out."""
    owner: str = connection.scope["state"]["owner"]
    return owner
