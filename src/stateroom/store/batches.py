"""Requests that arrive during one trip to the database share the next."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

from stateroom.store.records import StoreError

Request = TypeVar("Request")
Result = TypeVar("Result")


class Batches(Generic[Request, Result]):
    def __init__(self, work: Callable[[Sequence[Request]], Sequence[Result | StoreError]]) -> None:
        self._work, self._is_open = work, True
        self._queue = SimpleQueue[tuple[Request, asyncio.Future[Result]] | None]()
        # Its own, so that no long job can keep a move waiting, and no trip waits for the event loop.
        self._thread = Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Waits for those that have been submitted. Any later one fails."""
        self._is_open = False
        self._queue.put(None)
        self._thread.join()

    def submit(self, request: Request) -> asyncio.Future[Result]:
        if not self._is_open:
            raise StoreError("closed")
        answer = asyncio.get_running_loop().create_future()
        self._queue.put((request, answer))
        return answer

    def _serve(self) -> None:
        while self._serve_those_waiting():
            pass

    def _serve_those_waiting(self) -> bool:
        """Returns whether it is still open."""
        waiting = [self._queue.get(), *(self._queue.get() for _each in range(self._queue.qsize()))]
        if batch := [*filter(None, waiting)]:
            self._make_trip(*zip(*batch, strict=True))
        return bool(waiting[-1])

    def _make_trip(self, requests: Sequence[Request], answers: Sequence[asyncio.Future[Result]]) -> None:
        try:
            results = self._work(requests)
        except Exception as error:  # whatever it is, the queue must go on
            results = [StoreError.of(error) for _request in requests]
        with suppress(RuntimeError):  # the loop has ended, and nobody waits
            answers[-1].get_loop().call_soon_threadsafe(_answer, answers, results)


def _answer(answers: Sequence[asyncio.Future[Result]], results: Sequence[Result | StoreError]) -> None:
    for answer, result in zip(answers, results, strict=True):
        if answer.cancelled():
            continue
        if isinstance(result, StoreError):
            answer.set_exception(result)
        else:
            answer.set_result(result)
