"""Shares a trial's games out among processes, here or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager

import cloudpickle

from stateroom.engine import Malformed, _
from stateroom.lab.tally import Tally
from stateroom.lab.trial import Trial

BATCH_SECONDS = 0.5
"""Long enough to be worth sending, and short enough for a progress bar and for Ctrl-C."""
CONNECT_SECONDS = 10
MOST_JOBS = 61 if sys.platform == "win32" else 1024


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


def tallies(
    trial: Trial, games: int, jobs: int | None, scheduler: str | None
) -> Generator[Tally, None, None]:
    """Of the games that have ended since the last one, which may be none."""
    batches, jobs = _Batches(games), min(jobs or _cores(), games, MOST_JOBS)
    if jobs == 1 and not scheduler:
        while batches.left:
            yield batches.note(*_timed(trial, batches.take(1)))
        return
    packed = cloudpickle.dumps(trial)  # a user's bot may be a closure, or live in a notebook
    with _cluster(scheduler) if scheduler else _processes(jobs) as (executor, count_workers):
        running: set[Future[tuple[Tally, float]]] = set()
        while running or batches.left:
            most = 2 * count_workers()  # so that none waits for its next batch
            while batches.left and len(running) < most:
                running.add(executor.submit(_unpacked, packed, batches.take(most)))
            done, running = wait(running, BATCH_SECONDS, FIRST_COMPLETED)
            yield sum((batches.note(*future.result()) for future in done), Tally())


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _unpacked(trial: bytes, numbers: range) -> tuple[Tally, float]:
    return _timed(cloudpickle.loads(trial), numbers)


def _timed(trial: Trial, numbers: range) -> tuple[Tally, float]:
    start = time.perf_counter()
    return trial.tally(numbers), time.perf_counter() - start


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Executor, Callable[[], int]]]:
    pool = ProcessPoolExecutor(jobs, initializer=_follow_the_parent)
    try:
        yield pool, lambda: jobs
    except BrokenExecutor:
        raise Malformed(_("A worker was stopped, perhaps for lack of memory. Try fewer jobs.")) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_the_parent() -> None:
    """Ctrl-C is for the parent alone to answer. If it is killed, its workers would wait for ever."""

    def end_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_it, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """Dask gives a lost worker's batches to another."""
    try:
        from distributed import Client
    except ImportError:
        raise Malformed(_("A scheduler needs Dask: install stateroom[cluster].")) from None
    try:
        with Client(address, timeout=CONNECT_SECONDS, set_as_default=False) as client:
            yield client.get_executor(pure=False), lambda: sum(client.nthreads().values()) or 1
    except Exception as error:  # a game's own faults are in its tally
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:300]
        raise Malformed(
            _("Cannot use the cluster at {address}: {cause}").format(address=address, cause=cause)
        ) from error
