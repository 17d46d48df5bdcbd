"""Annotating the texts of several requests in one call, for a call costs much and a further text little."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from anyio.to_thread import run_sync
from starlette.exceptions import HTTPException

from coburst.web.limits import WAITING_CHARACTERS

Row = dict[str, Any]
#: From texts with an `id`, a source and a target stream, to mentions with a `story_id`.
Annotate = Callable[[list[Row], str, str], list[Row]]

#: Clients that have just been answered are waited for, if they ask again within so many seconds.
_PATIENCE = 0.012
#: A batch grows no further, so that one long request does not hold up many short ones.
_BATCH_CHARACTERS = 200_000


@dataclass(frozen=True)
class _Request:
    streams: tuple[str, str]
    texts: list[Row]
    size: int
    answer: asyncio.Future[list[Row]]


class Batcher:
    """For the tasks of one event loop."""

    def __init__(self, annotate: Annotate) -> None:
        self._annotate = annotate
        self._waiting: list[_Request] = []
        self._arrived = asyncio.Event()
        self._worker: asyncio.Task[None] | None = None

    async def annotate(self, texts: list[Row], source: str, target: str) -> list[Row]:
        size = sum(len(each["title"]) + len(each["text"]) for each in texts)
        if size + sum(each.size for each in self._waiting) > WAITING_CHARACTERS:
            raise HTTPException(429, "Too many texts are waiting: try again shortly.", {"Retry-After": "2"})
        request = _Request((source, target), texts, size, asyncio.get_running_loop().create_future())
        self._waiting.append(request)
        self._arrived.set()
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await request.answer

    async def _work(self) -> None:
        while self._waiting:
            batch = self._next_batch()
            try:
                answers: list[list[Row]] | Exception = await run_sync(self._answers, batch)
            except Exception as error:
                answers = error
            for place, request in enumerate(batch):
                with suppress(asyncio.InvalidStateError):  # its client has gone
                    if isinstance(answers, Exception):
                        request.answer.set_exception(answers)
                    else:
                        request.answer.set_result(answers[place])
            await self._gather(len(self._waiting) + len(batch))

    async def _gather(self, expected: int) -> None:
        """Without this, clients would fall into two groups that take turns, and pay for two calls."""
        with suppress(TimeoutError):
            while len(self._waiting) < expected:
                self._arrived.clear()
                await asyncio.wait_for(self._arrived.wait(), _PATIENCE)

    def _next_batch(self) -> list[_Request]:
        batch, rest, size = self._waiting[:1], [], self._waiting[0].size
        for each in self._waiting[1:]:
            if each.streams == batch[0].streams and size + each.size <= _BATCH_CHARACTERS:
                batch.append(each)
                size += each.size
            else:
                rest.append(each)
        self._waiting = rest
        return batch

    def _answers(self, batch: list[_Request]) -> list[list[Row]]:
        owners = [(place, text) for place, request in enumerate(batch) for text in request.texts]
        numbered = [text | {"id": str(number)} for number, (_, text) in enumerate(owners)]
        answers = defaultdict(list)
        for mention in self._annotate(numbered, *batch[0].streams):
            place, text = owners[int(mention["story_id"])]
            answers[place].append(mention | {"story_id": text["id"]})
        return [answers[place] for place in range(len(batch))]
