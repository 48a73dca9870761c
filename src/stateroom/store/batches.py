"""Requests that arrive during one trip to the database share the next."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from stateroom.store.records import StoreError

Request = TypeVar("Request")
Result = TypeVar("Result")


class Batches(Generic[Request, Result]):
    def __init__(self, work: Callable[[Sequence[Request]], Sequence[Result | StoreError]]) -> None:
        self._work = work
        self._thread = ThreadPoolExecutor(1)  # its own, so that no long job can keep a move waiting
        self._queue: list[tuple[Request, asyncio.Future[Result]]] = []
        self._task: asyncio.Task[None] | None = None

    def close(self) -> None:
        """Waits for the trip that is under way."""
        self._thread.shutdown()

    def submit(self, request: Request) -> asyncio.Future[Result]:
        answer = asyncio.get_running_loop().create_future()
        self._queue.append((request, answer))
        self._task = self._task or asyncio.create_task(self._drain())
        return answer

    async def _drain(self) -> None:
        while self._queue:
            (requests, answers), self._queue = zip(*self._queue, strict=True), []
            try:
                results = await asyncio.get_running_loop().run_in_executor(self._thread, self._work, requests)
            except Exception as error:  # whatever it is, the queue must go on
                results = [StoreError.of(error) for _request in requests]
            for answer, result in zip(answers, results, strict=True):
                if not answer.cancelled():
                    (answer.set_exception if isinstance(result, StoreError) else answer.set_result)(result)
        self._task = None
