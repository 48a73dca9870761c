"""`stateroom simulate`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any

import rich_click as click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from stateroom.cli import files, findings
from stateroom.cli.setups import Setup, bots_option, options_option, seats_option, setups_of
from stateroom.cli.telling import printable
from stateroom.engine import Malformed, _, ngettext
from stateroom.lab import Results, simulate
from stateroom.lab.trial import Trial, is_called

errors = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


@click.command(help=_("Have bots play many games. GAME is a name or a script; give two to compare them."))
@click.argument("sources", metavar="GAME...", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(1, 10**12),
    default=1000,
    show_default=True,
    metavar="N",
    help=_("For each setting."),
)
@click.option("--seed", default="0", show_default=True, help=_("The same seed gives the same results."))
@bots_option
@options_option
@seats_option
@click.option("--sweep", metavar="NAME=A,B,…", help=_("Try each value of an option, of seats or of bots."))
@click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="NAME",
    help=_("Report its mean at the end: s1.points, or points for all."),
)
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help=_("By default, one for each core."))
@click.option("--scheduler", metavar="ADDRESS", help=_("Play on a Dask cluster."))
@click.option("--json", "as_json", is_flag=True, help=_("Print JSON, one object for each setting."))
@click.option("--csv", "as_csv", is_flag=True, help=_("Print CSV, one figure a row."))
@click.option("--charts", type=files.PATH, help=_("Also write a page of charts, as HTML."))
@click.option(
    "--save",
    type=(click.IntRange(1), files.PATH),
    metavar="N FILE",
    help=_("Only write game N, as a script."),
)
def simulate_command(
    games: int,
    seed: str,
    measures: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    as_csv: bool,
    charts: Path | None,
    save: tuple[int, Path] | None,
    **asked: Any,
) -> None:
    setups = setups_of(**asked)
    if as_json and as_csv:
        raise Malformed(_("Give --json or --csv, not both."))
    if save:
        _save(setups, seed, *save)
        return
    runs = _play(setups, games, seed=seed, measures=measures, jobs=jobs, scheduler=scheduler)
    try:
        (findings.print_json if as_json else findings.print_csv if as_csv else findings.print_tables)(runs)
    finally:  # a closed pipe must not cost the charts, nor a wrong path the figures
        if charts:
            files.write(charts, findings.page_of(runs))
    for name, results in runs.items():
        for line in _complaints(results, measures):
            print(printable(f"{name}: {line}"), file=sys.stderr)
    sys.exit(int(any(results.faults for results in runs.values())))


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
    files.write(path, Trial.of(header, bots, seed).script(number))
