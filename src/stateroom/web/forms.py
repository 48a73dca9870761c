"""A type gives its form, and the posted form gives the type's data back."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args

from litestar import Request
from litestar.datastructures import UploadFile
from litestar.params import QueryParameter
from msgspec import Struct, inspect

from stateroom.engine import LARGEST_NUMBER, Between, Game, ListOf, Malformed, Names, _
from stateroom.engine.library import convert
from stateroom.engine.limits import DEEPEST
from stateroom.engine.words import field_types

# Controls, of which PostgreSQL refuses NUL, and the marks that would turn the rest of a sentence round.
_UNSAFE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

T = TypeVar("T")
Count = Annotated[int, QueryParameter(ge=0, le=LARGEST_NUMBER)]
"""A page's, a round's or a step's number, in an address."""


class Field(Struct):
    name: str
    label: str
    widget: Literal["choice", "number", "flag", "text", "list"]
    required: bool
    choices: list[tuple[str, str]] = []
    low: int | None = None
    high: int | None = None
    usual: int | None = None


def fields_of(kind: type[Struct], game: type[Game], names: Names, allowed: Mapping[str, Any]) -> list[Field]:
    """A control for each field of the type that a form can hold, narrowed to the values that are allowed."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    fields = []
    for spec in info.fields:
        field = Field(spec.name, game.label(spec.name), "choice", spec.required)
        values = allowed.get(spec.name)
        match values if values is not None else _core(spec.type):
            case Between(low, high) | inspect.IntType(ge=low, le=high):
                field.widget, field.low, field.high = "number", low, high
                field.usual = spec.default if isinstance(spec.default, int) else None
            case inspect.BoolType():
                field.widget, field.usual = "flag", spec.default is True
            case inspect.StrType():
                field.widget = "text"
            case inspect.EnumType(cls=options) | inspect.LiteralType(values=options) | [*options]:
                hint = field_types(kind)[spec.name]
                field.choices = [(form_value(option), names.show(option, hint)) for option in options]
            case ListOf(each, least, most):
                field.widget, field.low, field.high = "list", least, most
                hint = next(iter(get_args(field_types(kind)[spec.name])), None)
                field.choices = [(form_value(option), names.show(option, hint)) for option in each]
            case _:
                continue
        fields.append(field)
    return fields


def _core(kind: inspect.Type) -> inspect.Type:
    if isinstance(kind, inspect.UnionType):
        return _core(kind.types[0])
    return _core(kind.type) if isinstance(kind, inspect.Metadata) else kind


def form_value(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


async def posted(request: Request[Any, Any, Any]) -> dict[str, Any]:
    return read_form((await request.form()).multi_items())


async def posted_as(request: Request[Any, Any, Any], kind: type[T]) -> T:
    return convert(await posted(request), kind, strict=False)


async def posted_text(request: Request[Any, Any, Any], name: str, kind: Any = str) -> str:
    """For a form of one field."""
    text: str = convert((await posted(request)).get(name, ""), kind)
    return text


def read_form(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Blank fields are left out. `options.rounds` makes a mapping, and `faces.0` or `to[]` a list.

    A field that could be text or a number, and is a number or null, has a name that ends in `#`.
    """
    data: dict[str, Any] = {}
    for at, (name, value) in enumerate(pairs):
        if value == "" or name.startswith("_"):
            continue
        if name.endswith("#"):
            name, value = name[:-1], convert(value, int | None, strict=False)  # type: ignore[arg-type]
        *path, key = name.replace("[]", f".{at}").split(".", DEEPEST)
        group = data
        for step in path:
            if not isinstance(group.get(step), dict):
                group[step] = {}
            group = group[step]
        if not isinstance(group.get(key), dict):  # Litestar gives the names in no fixed order
            group[key] = value.replace("\r\n", "\n") if isinstance(value, str) else value
    return {name: cleaned(_with_lists(value)) for name, value in data.items()}


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if all(map(str.isdecimal, value)):
        return [_with_lists(value[key]) for key in sorted(value, key=lambda key: (len(key), key))]
    return {key: _with_lists(each) for key, each in value.items()}


def cleaned(value: Any, depth: int = 1) -> Any:
    """A field of a form, a body or a file, without the characters that no text may hold."""
    if isinstance(value, str):
        return _UNSAFE.sub("", value)
    if not isinstance(value, (dict, list)):
        return value
    if depth >= DEEPEST:
        raise Malformed(_("Values may nest {depth} deep.").format(depth=DEEPEST))
    if isinstance(value, list):
        return [cleaned(each, depth + 1) for each in value]
    return {cleaned(key): cleaned(each, depth + 1) for key, each in value.items()}


async def uploaded(data: Mapping[str, Any]) -> bytes:
    """The contents of the form's `file`, if one was chosen."""
    file = data.get("file")
    return await file.read() if isinstance(file, UploadFile) else b""
