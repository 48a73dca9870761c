"""The languages that there are. Each one's catalogue is compiled when somebody first needs it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from stateroom.engine.actions import Malformed
from stateroom.engine.words import _, catalogue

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


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """In English, if this server does not have that language."""
    before = catalogue.set(_catalogue_of(language if language in languages() else ENGLISH))
    try:
        yield
    finally:
        catalogue.reset(before)


@cache
def _catalogue_of(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with catalogue_file(language).open("rb") as source:
        write_mo(compiled := BytesIO(), read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))
