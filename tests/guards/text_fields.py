"""Finds the text in a type, so that a new field is tried without anyone listing it."""

from typing import NamedTuple

from msgspec import inspect

from stateroom.engine.limits import LONGEST_ID


class TextField(NamedTuple):
    name: str
    is_free: bool
    """Free text has a greatest length, and it is not an id's. The rest mostly names something."""


def variants(info, value, text, name="", depth=0):
    """For each text in the type: its field, and the value with `text` there."""
    match info:
        case inspect.Metadata():
            yield from variants(info.type, value, text, name, depth)
        case inspect.StrType():
            yield TextField(name, info.max_length not in (None, LONGEST_ID)), text
        case inspect.UnionType():
            for each in info.types:
                yield from variants(each, value, text, name, depth)
        case inspect.StructType() if depth < 6:
            fits = isinstance(value, dict) and value.get(info.tag_field) == info.tag
            whole = value if fits else least(info)
            for field in info.fields:
                key, place = field.encode_name, f"{info.cls.__name__}.{field.name}"
                for found, new in variants(field.type, whole.get(key), text, place, depth + 1):
                    yield found, whole | {key: new}
        case inspect.ListType() | inspect.VarTupleType():
            first, *rest = value if value and isinstance(value, list | tuple) else [None]
            for found, new in variants(info.item_type, first, text, name, depth):
                yield found, [new, *rest]
        case inspect.TupleType():
            items = value if isinstance(value, list | tuple) and value else least(info)
            for at, item in enumerate(info.item_types):
                for found, new in variants(item, items[at], text, name, depth):
                    yield found, [*items[:at], new, *items[at + 1 :]]
        case inspect.DictType():
            whole = value if isinstance(value, dict) and value else {least(info.key_type): None}
            key, first = next(iter(whole.items()))
            for found, new in variants(info.value_type, first, text, name, depth):
                yield found, whole | {key: new}
            for found, new in variants(info.key_type, key, text, f"{name}'s key", depth):
                yield found, {new: least(info.value_type) if first is None else first}


def least(info):
    """The simplest value of the type."""
    match info:
        case inspect.Metadata():
            return least(info.type)
        case inspect.UnionType():
            return least(info.types[0])
        case inspect.StructType():
            tag = {info.tag_field: info.tag} if info.tag else {}
            return tag | {field.encode_name: least(field.type) for field in info.fields if field.required}
        case inspect.ListType() | inspect.VarTupleType():
            return [least(info.item_type)] * (info.min_length or 0)
        case inspect.TupleType():
            return list(map(least, info.item_types))
        case inspect.DictType():
            return {}
        case inspect.EnumType(cls=options):
            return next(iter(options)).value
        case inspect.LiteralType(values=options):
            return options[0]
        case inspect.IntType() | inspect.FloatType():
            return max(info.ge or 0, min(1, info.le or 1))
    return {inspect.StrType: "x", inspect.BoolType: False}.get(type(info))
