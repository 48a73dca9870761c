"""Installs plug-ins as a package manager would leave them, in a folder that goes on the path."""

from stateroom.engine import library
from stateroom.engine.plugins import Plugins


def write_package(folder, **groups):
    """`games={"name": "module:Class"}`, and likewise `looks` and `commands`."""
    info = folder / "extra-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: extra\nVersion: 1\n")
    lines = []
    for group, entries in groups.items():
        lines += [f"[stateroom.{group}]", *(f"{name} = {target}" for name, target in entries.items())]
    (info / "entry_points.txt").write_text("\n".join(lines))


def plug_in(monkeypatch, folder, **games):
    """In this process, for one test."""
    write_package(folder, games=games)
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(library, "GAMES", Plugins(library.GAMES.group, library.GAMES.adopt))
