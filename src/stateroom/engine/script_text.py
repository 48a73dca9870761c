"""Writes a script down, one step a line."""

from collections.abc import Iterable, Mapping
from typing import Any

import yaml
from msgspec import to_builtins

from stateroom.engine.game import Measures


def script_text(
    header: Mapping[str, Any],
    steps: Iterable[Mapping[str, Any]],
    expected: Measures | None,
    files: Mapping[str, str] | None = None,
) -> bytes:
    lines = [_yaml(header), "steps:\n"]
    lines += [f"- {_yaml(step, default_flow_style=True, width=2**20)}" for step in steps]
    lines += [_yaml([{"expect": to_builtins(expected)}], default_flow_style=False)] if expected else []
    lines += [_yaml({"files": files})] if files else []
    return "".join(lines).encode()


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _yaml(data: object, **style: Any) -> str:
    style = {"default_flow_style": None, "width": 110} | style
    return str(yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, **style))
