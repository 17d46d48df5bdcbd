"""One `Coburst` for all requests, and the work that is done between them."""

import logging
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import takewhile
from threading import Event, Lock
from typing import Any, TypeVar, cast

from coburst import server
from coburst.api import Coburst
from coburst.cypher.connection import is_local, is_lost
from coburst.cypher.page_records import Page, Row, StreamCoverage
from coburst.errors import CoburstError, DatabaseError
from coburst.jobs.finder import KINDS, Latest
from coburst.threads import in_background

log = logging.getLogger("coburst")

#: How often, in seconds, the graph is asked whether it has changed.
_WATCH = 2
_ANSWERS_KEPT, _BLOCK = 64, 250

Result = TypeVar("Result")


class Service:
    def __init__(self) -> None:
        self._coburst, self._reconnecting = Coburst(), Lock()
        self._local = server.status() if is_local() else None
        self._coverage = Latest(self._read_coverage)
        self._answers = lru_cache(_ANSWERS_KEPT)(self._answer)
        self._stopped = Event()
        #: Each is called in the background when there are new results, to have an answer ready.
        self.to_prepare: list[Callable[[], object]] = []

    def start(self) -> None:
        self._warming = in_background(self._keep_warm)

    def stop(self) -> None:
        self._stopped.set()
        wait([self._warming], _WATCH)
        self._coburst.close()

    def read(self, work: Callable[[Coburst], Result]) -> Result:
        """Tried twice, for the first query after a restart of Neo4j meets a dead connection."""
        try:
            return work(self._coburst)
        except DatabaseError as error:
            if not is_lost(error):
                raise
        self._follow_local_server()
        return work(self._coburst)

    def write(self, work: Callable[[Coburst], Result]) -> Result:
        """Tried once, for it may have been done before the connection broke."""
        self.read(Coburst.streams)
        return work(self._coburst)

    def kept(self, method: Callable[..., Result], *arguments: Hashable, **options: Hashable) -> Result:
        """What a method of `Coburst` gives. A short list is remembered until the graph changes."""
        if cast(int, options.get("limit", 0)) > _BLOCK:
            return self.read(lambda coburst: method(coburst, *arguments, **options))
        state = self.read(Coburst.state)
        latest = self._answers(method, *arguments, **dict(sorted(options.items())))
        return cast(Result, latest.get((state.results, state.entities, state.corrections)))

    def page(
        self,
        method: Callable[..., Page[Row]],
        limit: int,
        offset: int,
        *arguments: Hashable,
        **options: Hashable,
    ) -> Page[Row]:
        """Ordering a list is what costs, so the next few pages are read with this one."""
        skipped = offset % _BLOCK
        if skipped + limit > _BLOCK:
            return self.kept(method, *arguments, limit=limit, offset=offset, **options)
        block = self.kept(method, *arguments, limit=_BLOCK, offset=offset - skipped, **options)
        return replace(block, rows=block.rows[skipped : skipped + limit])

    def coverage(self) -> dict[str, StreamCoverage]:
        return self._coverage.get(self.read(Coburst.state).results)

    def _answer(self, method: Callable[..., Any], *arguments: Hashable, **options: Hashable) -> Latest[Any]:
        return Latest(lambda: self.read(lambda coburst: method(coburst, *arguments, **options)))

    def _read_coverage(self) -> dict[str, StreamCoverage]:
        streams = [each.name for each in self.read(Coburst.streams) if each.state != "dropping"]
        return {name: self._coburst.coverage(name) for name in streams}

    def _follow_local_server(self) -> None:
        """It may come back on another port. One that was stopped on purpose is left so."""
        with self._reconnecting:
            if self._local and (now := server.status()) and now.uri != self._local.uri:
                self._coburst, self._local = Coburst(), now

    def _keep_warm(self) -> None:
        """So that no request waits for a new decipherment to be read, or for Neo4j to plan a query."""
        seen, is_indexed = None, False
        while not self._stopped.is_set():
            # A request that meets the same trouble will say what it is.
            with suppress(CoburstError):
                state = self.read(Coburst.state)
                is_new = seen is None or state.results != seen.results
                if state != seen:
                    self._prepare([*self.to_prepare, self.coverage] if is_new else [])
                    self._prepare([partial(self.read, _load_names)])
                    self._prepare([partial(self.read, _visit_pages)] if is_new else [])
                seen = state
                # The index cannot be begun while another command is writing.
                is_indexed = is_indexed or (bool(state.runs) and self.read(Coburst.index_stories))
            self._stopped.wait(_WATCH)

    def _prepare(self, jobs: Iterable[Callable[[], object]]) -> None:
        for job in takewhile(lambda _: not self._stopped.is_set(), jobs):
            try:
                job()
            except DatabaseError:
                raise
            except Exception as error:
                log.debug("An answer could not be prepared: %s", error)


def _load_names(coburst: Coburst) -> None:
    for kind in KINDS:
        coburst.find("a", kind, limit=1)
    for run in coburst.state().runs:
        coburst.annotate("Warm", run["source"], run["target"])


def _visit_pages(coburst: Coburst) -> None:
    for event in coburst.events(limit=1).events:
        detail = coburst.event(event.id)
        for entity in detail.entities[-1:]:
            coburst.usage(entity.id)
            coburst.search(entity.id, limit=1)
            coburst.events(entity=entity.id, limit=1)
        for burst in detail.bursts[:1]:
            coburst.neighbourhood(burst.stream, burst.text, burst.start)
            for other in coburst.term(burst.stream, burst.text)["translations"][:1]:
                coburst.evidence(burst.stream, burst.text, other["stream"], other["text"])
