"""Reads a script from YAML, and remembers the line of each step."""

import json
import re
from pathlib import Path
from typing import Any

import yaml

from stateroom.engine import _
from stateroom.engine.actions import Malformed
from stateroom.engine.library import convert
from stateroom.engine.limits import SCRIPT_BYTES, SCRIPT_DEPTH, SCRIPT_VALUES
from stateroom.engine.script import Script

_PLAIN_TAGS = (None, "!", "tag:yaml.org,2002:str")
_SURROGATE_PAIR = re.compile(rb"(?<!\\)\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")


class _Loader(yaml.CSafeLoader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            value = super().construct_object(node, deep)
            if isinstance(value, int):
                str(value)  # Python builds a number of thousands of digits, but will not print it.
        except (ValueError, OverflowError):
            problem = _("{value!r} is not a usable number or date. If it is text, put it in quotes.")
            raise _fault(node.start_mark, problem.format(value=node.value[:40])) from None
        return value

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # PyYAML would keep the last of two equal keys, and so drop a check in silence.
        seen = set()
        for key, _value in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value in seen:
                raise _fault(key.start_mark, _("{key!r} is given twice.").format(key=key.value))
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_script(path: Path) -> tuple[Script, list[int]]:
    try:
        with path.open("rb") as file:
            source = file.read(SCRIPT_BYTES + 1)
        if len(source) > SCRIPT_BYTES:
            raise Malformed(_("A script may have at most {size} MB.").format(size=SCRIPT_BYTES >> 20))
        # JSON may write an emoji as two escapes, which YAML alone does not accept.
        source = _SURROGATE_PAIR.sub(lambda pair: json.loads(b'"%s"' % pair[0]).encode(), source)
        _check_shape(source)
        loader = _Loader(source)
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise Malformed(_("This is not a script: it needs `game`, `seats` and `steps`."))
        script = convert(loader.construct_document(root), Script)
    except OSError as error:
        raise Malformed(error.strerror) from None
    except yaml.reader.ReaderError as error:
        raise Malformed(
            _("Byte {at} is not text. Save the file as UTF-8.").format(at=error.position)
        ) from None
    except yaml.MarkedYAMLError as error:
        problem = str(error.problem)
        if error.context_mark:  # An unclosed bracket or quote is noticed only later.
            where = _("{context} (from line {line}) {problem}")
            problem = where.format(problem=problem, context=error.context, line=error.context_mark.line + 1)
        raise _fault(error.problem_mark, problem) from None
    steps = {key.value: value for key, value in root.value}["steps"]
    return script, [step.start_mark.line + 1 for step in steps.value]


def _check_shape(source: bytes) -> None:
    """Refuses tags, deep nesting and aliases that multiply, before anything is built."""
    total, sizes, parents = 0, dict[str | None, int](), list[tuple[str | None, int]]()
    for event in yaml.parse(source, yaml.CSafeLoader):
        if getattr(event, "tag", None) not in _PLAIN_TAGS:
            raise _fault(event.start_mark, _("A script has no tags. Put text that starts with ! in quotes."))
        if isinstance(event, yaml.CollectionStartEvent):
            parents.append((event.anchor, total))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = parents.pop()
            sizes[anchor] = total - before
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(parents) > SCRIPT_DEPTH or total > SCRIPT_VALUES:
            message = _("A script may nest {depth} deep, and hold {values} values.")
            raise _fault(event.start_mark, message.format(depth=SCRIPT_DEPTH, values=SCRIPT_VALUES))


def _fault(mark: Any, problem: str) -> Malformed:
    return Malformed(_("line {line}: {problem}").format(line=mark.line + 1, problem=problem))
