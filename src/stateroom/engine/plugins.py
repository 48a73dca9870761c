"""Loads what packages name under Stateroom's entry points, so that a broken one costs only itself."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import Any, Generic, TypeVar

from stateroom.engine.refusals import Malformed
from stateroom.engine.words import _

T = TypeVar("T")
log = logging.getLogger(__name__)


class Broken(Malformed):
    """A plug-in is installed, and cannot be used."""


class Plugins(Generic[T]):
    """One group of entry points. `adopt` is given a name and its object, and raises if that is unfit."""

    def __init__(self, group: str, adopt: Callable[[str, Any], T]) -> None:
        self.group, self.adopt = group, adopt
        self._loaded: dict[str, T] = {}
        self.faults: dict[str, str] = {}
        """Why each is left out, of those that have been asked for."""

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def load(self, name: str) -> T:
        """Imports no other."""
        if name not in self._loaded and name not in self.faults:
            with self.blaming(name):
                self._loaded[name] = self.adopt(name, self._entries[name].load())
        if name in self.faults:
            raise Broken(self.faults[name])
        return self._loaded[name]

    def working(self) -> dict[str, T]:
        """Loads them all, and warns once of each that is broken."""
        for name in sorted(self._entries.keys() - self.faults.keys()):
            try:
                self.load(name)
            except Broken as broken:
                log.warning("%s", broken, extra={"event": str(broken)})
        return {name: self._loaded[name] for name in sorted(self._loaded.keys() - self.faults.keys())}

    @contextmanager
    def blaming(self, name: str) -> Iterator[None]:
        """Whatever goes wrong inside goes no further, and leaves that plug-in out."""
        try:
            yield
        except (Exception, SystemExit) as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split())[:300]
            message = _("The plug-in {name!r} ({target}, in {group}) is left out: {cause}")
            target = self._entries[name].value
            self.faults[name] = message.format(name=name, target=target, group=self.group, cause=cause)

    @cached_property
    def _entries(self) -> dict[str, EntryPoint]:
        """No other package can take the name of one of ours."""
        found = sorted(entry_points(group=self.group), key=lambda entry: entry.value.startswith("stateroom."))
        return {entry.name: entry for entry in found}
