"""The languages that there are. Each one's catalogue is compiled when somebody first needs it."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from stateroom.engine.refusals import Malformed
from stateroom.engine.words import _, catalogue, locale_name

LOCALES = Path(__file__).parents[1] / "locale"
ENGLISH = "en"


def catalogue_file(language: str) -> Path:
    return LOCALES / language / "LC_MESSAGES/messages.po"


@cache
def languages() -> list[str]:
    return [ENGLISH, *sorted(each.name for each in LOCALES.iterdir() if catalogue_file(each.name).exists())]


def check_language(language: str) -> str:
    if language not in languages():
        message = _("There is no language called {name!r}. Installed: {languages}.")
        raise Malformed(message.format(name=language, languages=", ".join(languages())))
    return language


def language_tag(language: str = "") -> str:
    """As HTML spells it. By default, the reader's."""
    return (language or locale_name()).replace("_", "-")


@cache
def language_name(language: str) -> str:
    """What its own speakers call it."""
    from babel import Locale

    name = Locale.parse(language).display_name or language
    return name[0].upper() + name[1:]


class speaking:
    """A block in that language, or in English if this server does not have it."""

    def __init__(self, language: str) -> None:
        self._catalogue = _catalogue_of(language if language in languages() else ENGLISH)

    def __enter__(self) -> None:
        self._before = catalogue.set(self._catalogue)

    def __exit__(self, *_error: object) -> None:
        catalogue.reset(self._before)


@cache
def _catalogue_of(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with catalogue_file(language).open("rb") as source:
        write_mo(compiled := BytesIO(), read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))
