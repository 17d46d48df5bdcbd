"""Reach Neo4j: the user's own server, or else the local one."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from coburst import server
from coburst.errors import DatabaseError
from coburst.server.home import Home

SCHEMES = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")
OLDEST_VERSION = (5, 26)
OWN_SERVER_SECONDS = 6
# The local server is known to be there, so silence only means that it is busy.
LOCAL_SERVER_SECONDS = 60
RETRY_SECONDS = 5

# Without a handler, Python prints the driver's warning about each retry on standard error.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


def connect() -> tuple[neo4j.Driver, str | None]:
    """A driver that is known to work, and the database to name in its sessions. The caller closes it.

    NEO4J_URI selects the user's server. Without it, the local one is started if need be.
    """
    if uri := _own_uri():
        _check_uri(uri)
        password = os.environ.get("NEO4J_PASSWORD")
        auth = (_username(), password) if password else None
        return _open(uri, auth, os.environ.get("NEO4J_DATABASE") or None, OWN_SERVER_SECONDS)
    local = server.start()
    try:
        return _open_local(local)
    except DatabaseError as error:
        if not _has_given_up(error.__cause__):
            raise
    return _open_local(server.restart(local))


def _open_local(local: server.Server) -> tuple[neo4j.Driver, str | None]:
    return _open(local.uri, (local.username, local.password()), local.database, LOCAL_SERVER_SECONDS)


def _open(
    uri: str, auth: tuple[str, str] | None, database: str | None, patience: float
) -> tuple[neo4j.Driver, str | None]:
    with clear_errors():
        driver = neo4j.GraphDatabase.driver(
            uri,
            auth=auth,
            connection_timeout=patience,
            connection_acquisition_timeout=patience,
            max_transaction_retry_time=RETRY_SECONDS,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        try:
            _check_server(driver, database)
        except BaseException:
            driver.close()
            raise
    return driver, database


@contextmanager
def clear_errors() -> Iterator[None]:
    """Turn the driver's exceptions into a DatabaseError of one line."""
    try:
        yield
    except (exceptions.Neo4jError, exceptions.DriverError) as error:
        explain = _explain_own if _own_uri() else _explain_local
        raise DatabaseError(explain(error) or f"Neo4j failed: {_first_line(error)}") from error


def is_clash(error: DatabaseError) -> bool:
    """Whether another transaction was in the way: of a lock, or by making or deleting the same node."""
    if not isinstance(cause := error.__cause__, Exception):
        return False
    if _code(cause).endswith("ConstraintValidationFailed"):
        return "`Coburst`" in str(cause) or "still has relationships" in str(cause)
    return _code(cause).endswith(("DeadlockDetected", "EntityNotFound"))


def is_lost(error: DatabaseError) -> bool:
    """Whether the connection broke, as it does when Neo4j restarts."""
    return isinstance(error.__cause__, Exception) and _is_unreachable(error.__cause__)


def is_local() -> bool:
    return not _own_uri()


def _own_uri() -> str:
    return os.environ.get("NEO4J_URI", "").strip()


def _username() -> str:
    return os.environ.get("NEO4J_USERNAME") or "neo4j"


def _check_uri(uri: str) -> None:
    # The URI is not quoted back: a malformed one may hold a password anywhere.
    if "@" in uri:
        raise DatabaseError("NEO4J_URI must hold no user or password; set NEO4J_USERNAME and NEO4J_PASSWORD.")
    try:
        parts = urlsplit(uri)
        has_host = bool((parts.hostname or "").encode("idna")) and parts.port != 0
    except ValueError:
        has_host = False
    if not has_host or parts.scheme not in SCHEMES:
        raise DatabaseError(
            "NEO4J_URI is not a Bolt address such as neo4j://localhost:7687 or neo4j+s://db.example.com."
        )
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise DatabaseError("NEO4J_URI must end after the port; name the database in NEO4J_DATABASE.")


def _check_server(driver: neo4j.Driver, database: str | None) -> None:
    with driver.session(database=database) as session:
        agent = session.run("RETURN 1").consume().server.agent
    version = re.match(r"Neo4j/(\d+)\.(\d+)", agent)
    if version and (int(version[1]), int(version[2])) < OLDEST_VERSION:
        raise DatabaseError(f"NEO4J_URI names {version[0]}; coburst needs Neo4j 5.26 or later.")


def _explain_own(error: Exception) -> str | None:
    address = f"Neo4j at {urlsplit(_own_uri()).netloc}"
    if _is_refusal(error):
        return f"{address} refused the sign-in as {_username()!r}; check NEO4J_USERNAME and NEO4J_PASSWORD."
    if _code(error).endswith("DatabaseNotFound"):
        name = os.environ.get("NEO4J_DATABASE")
        return f"{address} has no {f'database {name!r}' if name else 'home database'}; check NEO4J_DATABASE."
    if _is_out_of_memory(error):
        return (
            f"{address} ran out of memory and undid the transaction; "
            "raise its server.memory.heap.max_size or dbms.memory.transaction.total.max."
        )
    if _has_given_up(error):
        return (
            f"{address} has hit a critical error, "
            "most often because its disk is full. See its debug.log, make room, restart it and try again."
        )
    if _is_unreachable(error):
        return f"Cannot reach {address}; check that it is running, and the scheme and port in NEO4J_URI."
    return None


def _explain_local(error: Exception) -> str | None:
    home = Home.from_environment()
    if _is_refusal(error):
        return (
            f"The local Neo4j refused the password in {home.password_file}. Put the current one there, "
            "or run `coburst db stop` and delete that file to get a new one."
        )
    if _is_out_of_memory(error) or (_is_unreachable(error) and "OutOfMemoryError" in home.read_log()):
        return (
            "The local Neo4j ran out of memory and undid the transaction. "
            "Run `coburst db stop`, then this again with a larger COBURST_HEAP (a size such as 12g)."
        )
    if _has_given_up(error):
        return home.lack_of_room() or (
            "The local Neo4j has hit a critical error, most often because a disk or quota is full. "
            f"Make room and run this again to restart it. Its logs are in {home.folder / 'logs'}"
        )
    if _is_unreachable(error):
        return f"The local Neo4j stopped answering; run this again to restart it. Its log is {home.log_file}"
    return None


def _code(error: Exception) -> str:
    return error.code or "" if isinstance(error, exceptions.Neo4jError) else ""


def _is_refusal(error: Exception) -> bool:
    return _code(error).endswith(("Security.Unauthorized", "Security.AuthenticationRateLimit"))


def _is_out_of_memory(error: Exception) -> bool:
    return _code(error).endswith(("OutOfMemoryError", "TransactionMemoryLimit"))


def _has_given_up(error: BaseException | None) -> bool:
    """Once a write to its files has failed, Neo4j refuses every query until it is restarted."""
    if not isinstance(error, exceptions.Neo4jError):
        return False
    signs = "needs to be restarted|No space left on device|Could not apply the transaction"
    # An error in the user's own query quotes that query, which may say anything.
    return not isinstance(error, exceptions.ClientError) and (
        _code(error).endswith("TransactionLogError") or bool(re.search(signs, error.message or ""))
    )


def _is_unreachable(error: Exception) -> bool:
    return isinstance(
        error,
        exceptions.ServiceUnavailable
        | exceptions.SessionExpired
        | exceptions.ConnectionAcquisitionTimeoutError,
    )


def _first_line(error: Exception) -> str:
    text = error.message if isinstance(error, exceptions.Neo4jError) else str(error)
    return (text or type(error).__name__).strip().partition("\n")[0]
