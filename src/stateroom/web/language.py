"""Each request is answered in its reader's language, if there is a catalogue for it."""

from functools import cache
from gettext import NullTranslations
from pathlib import Path

from babel import negotiate_locale
from babel.support import Translations

from stateroom.engine.words import catalogue
from stateroom.web.site import Connection

LOCALES = Path(__file__).parents[1] / "locale"


@cache
def catalogues() -> dict[str, NullTranslations]:
    languages = [path.parents[1].name for path in LOCALES.glob("*/LC_MESSAGES/messages.mo")]
    return {"en": NullTranslations(), **{name: Translations.load(LOCALES, [name]) for name in languages}}


async def speak(connection: Connection) -> None:
    accepted = connection.headers.get("accept-language", "").replace("-", "_").split(",")
    language = negotiate_locale([choice.partition(";")[0].strip() for choice in accepted], catalogues())
    catalogue.set(catalogues().get(language or "en", catalogues()["en"]))


def language_tag() -> str:
    current = catalogue.get()
    return next((name for name, known in catalogues().items() if known is current), "en").replace("_", "-")
