"""Shares a trial's games out among processes, here or on a Dask cluster."""

import signal
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager

from stateroom.engine import Malformed, _
from stateroom.lab.tally import Tally
from stateroom.lab.trial import Trial

BATCH_SECONDS = 0.25
"""Long enough to be worth sending, and short enough for a progress bar and for Ctrl-C."""
CONNECT_SECONDS = 10


class _Batches:
    """The games' numbers from 1, in runs that grow to take `BATCH_SECONDS`, and shrink towards the end."""

    def __init__(self, games: int) -> None:
        self.left = range(1, games + 1)
        self.size = 1

    def take(self, parts: int) -> range:
        size = max(1, min(self.size, len(self.left) // parts))
        batch, self.left = self.left[:size], self.left[size:]
        return batch

    def note(self, tally: Tally, seconds: float) -> Tally:
        self.size = int(tally.games * BATCH_SECONDS / max(seconds, BATCH_SECONDS / 8))
        return tally


def tallies(trial: Trial, games: int, jobs: int, scheduler: str | None) -> Generator[Tally, None, None]:
    """One for each batch of games, as it ends."""
    batches = _Batches(games)
    if jobs == 1 and not scheduler:
        while batches.left:
            yield batches.note(*_timed(trial, batches.take(1)))
        return
    with _cluster(scheduler) if scheduler else _processes(min(jobs, games)) as (executor, count_workers):
        running: set[Future[tuple[Tally, float]]] = set()
        while running or batches.left:
            most = 2 * count_workers()  # so that none waits for its next batch
            while batches.left and len(running) < most:
                running.add(executor.submit(_timed, trial, batches.take(most)))
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (batches.note(*future.result()) for future in done)


def _timed(trial: Trial, numbers: range) -> tuple[Tally, float]:
    start = time.perf_counter()
    return trial.tally(numbers), time.perf_counter() - start


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Executor, Callable[[], int]]]:
    # Ctrl-C reaches every process of a terminal, and is for the first alone to answer.
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool, lambda: jobs
    except BrokenExecutor:
        raise Malformed(_("A worker was stopped, perhaps for lack of memory. Try fewer jobs.")) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """Dask gives a lost worker's batches to another."""
    try:
        from distributed import Client
    except ImportError:
        raise Malformed(_("A scheduler needs Dask: install stateroom[cluster].")) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        message = _("Cannot reach the scheduler {address}: {cause}")
        raise Malformed(message.format(address=address, cause=error)) from None
    with client:
        yield client.get_executor(pure=False), lambda: sum(client.nthreads().values()) or 1
