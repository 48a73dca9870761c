"""Each request is answered in its reader's language, if there is a catalogue for it."""

from collections.abc import Iterator
from functools import cache
from gettext import NullTranslations
from pathlib import Path
from typing import BinaryIO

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


def document_texts(
    file: BinaryIO, *_args: object, **_options: object
) -> Iterator[tuple[int, None, str, list[str]]]:
    """Babel's extractor for a shipped YAML document: each value that has words in it."""
    import yaml

    nodes = [yaml.compose(file, yaml.SafeLoader)]
    for node in nodes:
        if isinstance(node, yaml.MappingNode):
            nodes += [value for _key, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            nodes += node.value
        elif node and sum(map(str.isalpha, node.value)) > 1:
            yield node.start_mark.line + 1, None, node.value, []


def language_tag() -> str:
    current = catalogue.get()
    return next((name for name, known in catalogues().items() if known is current), "en").replace("_", "-")
