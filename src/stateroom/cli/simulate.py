"""`stateroom simulate`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from stateroom.cli import files, findings
from stateroom.cli.setups import Setup
from stateroom.cli.telling import printable
from stateroom.engine import Malformed, _, ngettext
from stateroom.lab import Results, script_of, simulate
from stateroom.lab.trial import is_called

errors = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def run_simulation(
    setups: dict[str, Setup],
    games: int,
    seed: str,
    measures: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    as_csv: bool,
    charts: Path | None,
    save: tuple[int, Path] | None,
) -> int:
    """Returns the exit code."""
    if as_json and as_csv:
        raise Malformed(_("Give --json or --csv, not both."))
    if save:
        _save(setups, seed, *save)
        return 0
    runs = _play(setups, games, seed=seed, measures=measures, jobs=jobs, scheduler=scheduler)
    try:
        (findings.print_json if as_json else findings.print_csv if as_csv else findings.print_tables)(runs)
    finally:  # a closed pipe must not cost the charts, nor a wrong path the figures
        if charts:
            files.write(charts, findings.page_of(runs))
    for name, results in runs.items():
        for line in _complaints(results, measures):
            print(printable(f"{name}: {line}"), file=sys.stderr)
    return int(any(results.faults for results in runs.values()))


def _play(setups: dict[str, Setup], games: int, **how: Any) -> dict[str, Results]:
    runs: dict[str, Results] = {}
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # A bar that drew itself would need a thread, and a process with threads cannot safely fork.
    bar = Progress(
        *columns, console=errors, auto_refresh=False, transient=True, disable=not errors.is_terminal
    )
    with bar, _ctrl_c() as stop:
        task = bar.add_task("", total=games * len(setups))

        def until(played: int) -> bool:
            bar.update(task, completed=games * len(runs) + played, refresh=True)
            return stop.is_set()

        for name, (header, bots) in setups.items():
            runs[name] = simulate(header, games=games, bots=bots, until=until, **how)
            if stop.is_set():
                errors.print(_("Stopped. These are the results so far."))
                break
    return runs


@contextmanager
def _ctrl_c() -> Iterator[Event]:
    """The first lets the games in hand end. A second ends the program."""

    def note(*_signal: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    stop, usual = Event(), signal.signal(signal.SIGINT, note)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


def _complaints(results: Results, measures: tuple[str, ...]) -> Iterator[str]:
    for name in measures:
        if not any(is_called(measure, name) for measure in results.measures):
            yield _("no game ended with a number called {name!r}").format(name=name)
    for fault in results.first_faults:
        yield _("game {number} failed with {error}").format(number=fault.number, error=fault.error)
    if results.faults:
        yield ngettext(
            "{count} game failed. To keep it as a script, add: --save {number} fault.yaml",
            "{count} games failed. To keep the first as a script, add: --save {number} fault.yaml",
            results.faults,
        ).format(count=results.faults, number=results.first_faults[0].number)


def _save(setups: dict[str, Setup], seed: str, number: int, path: Path) -> None:
    (header, bots), *others = setups.values()
    if others:
        raise Malformed(_("--save takes one setting, not a sweep or a comparison."))
    files.write(path, script_of(header, number, seed=seed, bots=bots))
