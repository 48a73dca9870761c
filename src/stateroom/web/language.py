"""Each request is answered in its reader's language, if there is a catalogue for it."""

from functools import cache
from gettext import NullTranslations
from pathlib import Path

from babel import negotiate_locale
from babel.support import Translations
from litestar.datastructures import Headers
from litestar.types import ASGIApp, Receive, Scope, Send

from stateroom.engine.words import catalogue

LOCALES = Path(__file__).parents[1] / "locale"


@cache
def catalogues() -> dict[str, NullTranslations]:
    languages = [path.parents[1].name for path in LOCALES.glob("*/LC_MESSAGES/messages.mo")]
    return {"en": NullTranslations(), **{name: Translations.load(LOCALES, [name]) for name in languages}}


def in_readers_language(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        accepted = Headers.from_scope(scope).get("accept-language", "").replace("-", "_").split(",")
        language = negotiate_locale([choice.partition(";")[0].strip() for choice in accepted], catalogues())
        catalogue.set(catalogues().get(language or "en", catalogues()["en"]))
        await app(scope, receive, send)

    return answer


def language_tag() -> str:
    current = catalogue.get()
    return next((name for name, known in catalogues().items() if known is current), "en").replace("_", "-")
