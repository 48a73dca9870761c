"""Jinja, as every look uses it, and what any template may call."""

from collections.abc import MutableMapping
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from importlib.metadata import version
from math import ceil
from pathlib import Path
from typing import Any
from zlib import crc32

from babel.dates import format_timedelta
from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from stateroom.engine import _, limits, ngettext, signed
from stateroom.engine.bots import bots_of
from stateroom.engine.languages import language_name, language_tag, languages
from stateroom.engine.schedule import HOUR
from stateroom.engine.words import grouped, locale_name
from stateroom.reports.slides import decimal, percent
from stateroom.tables.actions.talk import recipients
from stateroom.tables.actions.vocabulary import vocabulary
from stateroom.tables.mail.letters import local_time
from stateroom.web.forms import fields_of, form_value

WEB = Path(__file__).parents[1]
# Light enough for dark ink. A seat always shows its number or name as well.
SEAT_COLOURS = (
    *("#e8a087", "#8fb8de", "#b5cf8a", "#f0cf7a", "#c3a6d9", "#84cdc0"),
    *("#eba9c3", "#cdb48f", "#a9b0ec", "#f3b578", "#d8dc8e", "#a9c4c9"),
)


class _Compiled(FileSystemBytecodeCache):
    """Templates are compiled once, and kept where Python keeps its own bytecode, if it may write there."""

    def __init__(self) -> None:
        # How a template compiles depends on Jinja, and on this file.
        edition = crc32(f"{version('jinja2')} {Path(__file__).stat().st_mtime_ns}".encode())
        super().__init__(str(WEB / "__pycache__"), f"%s.{edition:x}.jinja")

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each drawing copies them, and copying Jinja's own `ChainMap` takes as long as a small part."""
        return {**self.globals, **(d or {})}


@lru_cache(maxsize=64)
def qr(url: str, mask: int | None = None) -> Markup:
    """Any mask can be read. Finding the best takes two thirds of the time, which a whole class adds up."""
    import segno

    code = segno.make_qr(url, error="m", mask=mask)
    return Markup(code.svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr", lineclass=None))


def _countdown(seconds: int) -> str:
    if seconds <= HOUR:
        return "{}:{:02}".format(*divmod(seconds, 60))
    return format_timedelta(timedelta(seconds=seconds), threshold=2, format="narrow", locale=locale_name())


_HELPERS: dict[str, Any] = {
    "bots_of": bots_of,
    "colour": lambda place: SEAT_COLOURS[place % len(SEAT_COLOURS)],
    "countdown": lambda seconds: _countdown(ceil(seconds)),
    "decimal": decimal,
    "fields_of": fields_of,
    "form_value": form_value,
    "grouped": grouped,
    "language_name": language_name,
    "language_tag": language_tag,
    "languages": languages,
    "limits": limits,
    "local_time": local_time,
    "percent": percent,
    "qr": qr,
    "recipients": recipients,
    "signed": signed,
    "translate": _,
    "vocabulary": vocabulary,
}


def environment(folder: Path, helpers: dict[str, Any]) -> Environment:
    """A template in that folder takes the place of ours of the same name."""
    templates = _Templates(
        loader=FileSystemLoader([folder / "templates", WEB / "templates"]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_Compiled(),
    )
    templates.install_gettext_callables(_, ngettext, newstyle=True)  # type: ignore[attr-defined]
    templates.policies["ext.i18n.trimmed"] = True
    templates.filters["sentence"] = lambda event, names: event.sentence(names)
    templates.filters["labelled"] = lambda term: (term, term.label)
    templates.filters["seat_name"] = lambda seat, names: names.seat(seat)
    templates.globals |= _HELPERS | helpers
    for macros in ("kit", "moderating"):
        templates.globals[macros] = templates.get_template(f"{macros}.html").module
    return templates
