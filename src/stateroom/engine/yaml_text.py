"""Reads YAML that people have written, with a plain reason for each fault."""

import json
import re
from typing import Any

import yaml

from stateroom.engine.limits import DEEPEST, LONGEST_GIVEN_NAME, YAML_VALUES
from stateroom.engine.refusals import Malformed
from stateroom.engine.words import _

_PLAIN_TAGS = (None, "!", "tag:yaml.org,2002:str")
_SURROGATE_PAIR = re.compile(rb"(?<!\\)\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")


class _Loader(yaml.CSafeLoader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            # One of thousands of digits is slow to build, and cannot be printed.
            if node.tag.endswith(("int", "float")) and len(node.value) > LONGEST_GIVEN_NAME:
                raise OverflowError
            return super().construct_object(node, deep)
        except (ValueError, OverflowError):
            problem = _("{value!r} is not a usable number or date. If it is text, put it in quotes.")
            raise _fault(node.start_mark, problem.format(value=node.value[:40])) from None

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # PyYAML would keep the last of two equal keys, and so drop a check in silence.
        seen = set()
        for key, _value in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value in seen:
                raise _fault(key.start_mark, _("{key!r} is given twice.").format(key=key.value))
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_yaml(source: bytes) -> tuple[Any, Any]:
    """The data, and its tree of nodes, which knows their lines."""
    # JSON may write an emoji as two escapes, which YAML alone does not accept.
    source = _SURROGATE_PAIR.sub(lambda pair: json.loads(b'"%s"' % pair[0]).encode(), source)
    try:
        _check_shape(source)
        loader = _Loader(source)
        root = loader.get_single_node()
        return root and loader.construct_document(root), root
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


def _check_shape(source: bytes) -> None:
    """Refuses tags, deep nesting and aliases that multiply, before anything is built."""
    total, sizes, parents = 0, dict[str | None, int](), list[tuple[str | None, int]]()
    for event in yaml.parse(source, yaml.CSafeLoader):
        if getattr(event, "tag", None) not in _PLAIN_TAGS:
            raise _fault(event.start_mark, _("Tags are not allowed. Put text that starts with ! in quotes."))
        if isinstance(event, yaml.CollectionStartEvent):
            parents.append((event.anchor, total))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = parents.pop()
            sizes[anchor] = total - before
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(parents) > DEEPEST or total > YAML_VALUES:
            message = _("A file may nest {depth} deep, and hold {values} values.")
            raise _fault(event.start_mark, message.format(depth=DEEPEST, values=YAML_VALUES))


def _fault(mark: Any, problem: str) -> Malformed:
    return Malformed(_("line {line}: {problem}").format(line=mark.line + 1, problem=problem))
