"""Running the project's queries: transactions, batches, locks and the schema."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from threading import Event, Lock
from time import sleep
from typing import TYPE_CHECKING, Any, TypeVar

import neo4j

from coburst.cypher.connection import clear_errors, connect, is_clash
from coburst.cypher.keys import key
from coburst.errors import DatabaseError
from coburst.threads import holding, in_background

if TYPE_CHECKING:
    import polars as pl

SCHEMA_VERSION = 2
BATCH_ROWS = 20_000
#: The lock of all that corrections change: entities, and pairs of terms. It is held briefly, and taken after
#: any stream's. A correction needs no other, so it does not wait for a whole decipherment.
ALL_RESULTS = " "
#: The seconds to wait before each new attempt at a transaction that clashed with another.
_PAUSES = (0.1, 0.3, 1, 2, 4, 8)

Result = TypeVar("Result")

log = logging.getLogger("coburst")


@cache
def query(name: str) -> str:
    return (Path(__file__).parent / "queries" / f"{name}.cypher").read_text(encoding="utf-8")


class Reader:
    """Queries by name. A row is the dear thing, so bulk queries return their columns as lists."""

    def rows(self, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
        raise NotImplementedError

    def frame(self, name: str, schema: Mapping[str, Any], /, **parameters: Any) -> pl.DataFrame:
        """The result of a query whose rows hold a list per column. Dates travel as ISO strings."""
        import polars as pl

        rows = self.rows(name, **parameters)
        columns = []
        for column, kind in schema.items():
            values = [value for row in rows for value in row[column]]
            if kind == pl.Date:
                columns.append(pl.Series(column, values, pl.String).str.to_date("%Y-%m-%d"))
            else:
                columns.append(pl.Series(column, values, kind))
        return pl.DataFrame(columns)


class Transaction(Reader):
    def __init__(self, session: neo4j.Session) -> None:
        self._open = session.begin_transaction()

    def commit(self) -> None:
        self._open.commit()

    def rows(self, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
        return [dict(record) for record in self._open.run(query(name), parameters)]

    def write(self, name: str, table: pl.DataFrame, /, **parameters: Any) -> None:
        """Run a query over a table, in batches. Each column is a list parameter of the same name."""
        import polars as pl

        for batch in table.with_columns(pl.col(pl.Date).cast(pl.String)).iter_slices(BATCH_ROWS):
            columns = batch.to_dict(as_series=False)
            self.rows(name, **columns, **parameters)
            # The driver's results hold their parameters in reference cycles, long after they are read.
            for values in columns.values():
                values.clear()


class Graph(Reader):
    """coburst's part of one Neo4j database."""

    def __init__(self, driver: neo4j.Driver | None, database: str | None) -> None:
        """Without a driver it connects to the server of NEO4J_URI, or else to the local one."""
        self._owns_driver = driver is None
        self.driver, named = connect() if driver is None else (driver, None)
        self.database = database or named
        # What one session commits, the next one sees, on a cluster too.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        #: By stream. Each caller sees only the locks that it holds itself, and may take those again.
        self._locks: ContextVar[dict[str, neo4j.Transaction]] = ContextVar("locks")
        self._locks_in_use = Lock()
        self._turn: ContextVar[Lock] = ContextVar("turn")
        try:
            self._check_version()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self._owns_driver:
            self.driver.close()

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        with (
            clear_errors(),
            self.driver.session(
                database=self.database,
                bookmark_manager=self._bookmarks,
                notifications_min_severity="OFF",
                **options,
            ) as session,
        ):
            yield session

    def rows(self, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """Run one query in a transaction of its own."""
        with self.session() as session:
            return [dict(record) for record in session.run(query(name), parameters)]

    @contextmanager
    def transaction(self, only: str | None = None) -> Iterator[Transaction]:
        """All or nothing. It commits only if the locks under which it began still hold.

        One that writes `only` one stream need not wait for the commits of another.
        """
        locks = {stream: lock for stream, lock in self._locks.get({}).items() if only in (None, stream)}
        with (only and self._turn.get(None)) or nullcontext(), self.session() as session:
            transaction = Transaction(session)
            yield transaction
            self._fence(transaction, locks)
            transaction.commit()

    def atomically(self, work: Callable[[Transaction], Result], only: str | None = None) -> Result:
        """Do `work` in a transaction, and again if Neo4j undoes that because it clashed with another."""

        def attempt() -> Result:
            with self.transaction(only) as transaction:
                return work(transaction)

        for pause in _PAUSES:
            try:
                return attempt()
            except DatabaseError as error:
                if not is_clash(error):
                    raise
            sleep(pause)
        return attempt()

    @contextmanager
    def writing(self, *streams: str) -> Iterator[None]:
        """Be these streams' only writer, waiting for any other. The server frees a dead writer's locks."""
        self._prepare()
        with ExitStack() as held:
            for stream in sorted(set(streams).difference(self._locks.get({}))):
                held.enter_context(self._locked(stream))
            # Neo4j locks the relationships beside those that it changes. Once results join two streams,
            # their transactions would deadlock if they ran side by side.
            runs = (row["run"] for row in self.rows("runs")) if len(streams) > 1 else ()
            if any(run["source"] in streams and run["target"] in streams for run in runs):
                held.enter_context(holding(self._turn, self._turn.get(Lock())))
            yield

    @contextmanager
    def _locked(self, stream: str) -> Iterator[None]:
        with self.session() as session:
            with self._notice_if_blocked(stream):
                lock = session.begin_transaction({"coburstLock": stream, "pid": os.getpid()}, timeout=0)
                lock.run(query("lock"), key=key("lock", stream)).consume()
                # The last writer may have died while the server was still applying its commit.
                self.rows("lock_commits", keys=[key("commit", stream)])
            with holding(self._locks, self._locks.get({}) | {stream: lock}):
                yield

    @contextmanager
    def _notice_if_blocked(self, stream: str) -> Iterator[None]:
        """Asks the server, for one that has just started is slow to grant even a free lock."""
        granted = Event()

        def watch() -> None:
            while not granted.wait(1):
                if self.rows("lock_awaited", stream=stream, pid=os.getpid()):
                    log.info("Waiting for another command that is writing to %s.", _named(stream))
                    return

        in_background(watch)
        try:
            yield
        finally:
            granted.set()

    def _fence(self, transaction: Reader, locks: dict[str, neo4j.Transaction]) -> None:
        """Lets a transaction commit only while the locks hold, and makes the next writer wait for it."""
        if locks:
            transaction.rows("lock_commits", keys=[key("commit", stream) for stream in sorted(locks)])
        with self._locks_in_use:
            for stream, lock in locks.items():
                try:
                    lock.run(query("lock"), key=key("lock", stream)).consume()
                except (neo4j.exceptions.Neo4jError, neo4j.exceptions.DriverError) as error:
                    raise DatabaseError(
                        f"The lock on {_named(stream)} was lost, as when Neo4j restarts: run this again."
                    ) from error

    def _check_version(self) -> int | None:
        """The version of the graph's schema, if it has one."""
        versions = [row["version"] for row in self.rows("schema_version")]
        if versions and versions[0] > SCHEMA_VERSION:
            raise DatabaseError(
                f"This graph has schema version {versions[0]}, and this coburst knows only {SCHEMA_VERSION}: "
                "upgrade coburst."
            )
        return versions[0] if versions else None

    def _prepare(self) -> None:
        """Create or upgrade the schema. Each step can be repeated, and the last one records the version."""
        if (version := self._check_version()) == SCHEMA_VERSION:
            return
        upgrades = [f"schema_from_{old}" for old in range(version or SCHEMA_VERSION, SCHEMA_VERSION)]
        with self.session() as session:
            for name in ("schema_create", *upgrades, "schema_mark"):
                for statement in query(name).split(";"):
                    # Managed transactions are retried, for two first commands may race.
                    session.execute_write(_consume, statement)


def _named(lock: str) -> str:
    return "the results" if lock == ALL_RESULTS else f"'{lock}'"


def _consume(transaction: neo4j.ManagedTransaction, statement: str) -> None:
    transaction.run(statement, version=SCHEMA_VERSION).consume()
