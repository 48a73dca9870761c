"""Each request is answered in its reader's language: the one they chose, or else their browser's."""

from functools import cache

from babel import Locale, negotiate_locale
from litestar.connection import ASGIConnection
from litestar.types import ASGIApp, Receive, Scope, Send

from stateroom.engine.languages import ENGLISH, languages, speaking
from stateroom.engine.words import locale_name
from stateroom.web.site import Connection, Site


def in_readers_language(app: ASGIApp, site: Site) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        reader: Connection = ASGIConnection(scope)
        accepted = reader.headers.get("accept-language", "").replace("-", "_").split(",")
        wanted = [
            site.read_cookie(reader, "language"),
            *(each.partition(";")[0].strip() for each in accepted),
        ]
        with speaking(negotiate_locale(wanted, languages()) or ENGLISH):
            await app(scope, receive, send)

    return answer


def language_tag(language: str = "") -> str:
    """As HTML spells it. By default, the reader's."""
    return (language or locale_name()).replace("_", "-")


@cache
def language_name(language: str) -> str:
    """What its own speakers call it."""
    name = Locale.parse(language).display_name or language
    return name[0].upper() + name[1:]
