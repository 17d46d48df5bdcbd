"""Start, find and stop the local server."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from coburst.errors import DatabaseError
from coburst.server.config import HOST, saved_ports
from coburst.server.home import Home, write_private

log = logging.getLogger("coburst")

STOP_SECONDS = 120


@dataclass(frozen=True)
class Server:
    """A local server that is running."""

    uri: str
    browser: str
    password_file: Path
    version: str
    pid: int
    folder: Path
    username: str = "neo4j"
    database: str = "neo4j"

    def password(self) -> str:
        try:
            return self.password_file.read_text("utf-8").strip()
        except OSError as error:
            raise DatabaseError(f"Cannot read {self.password_file}: {error.strerror}.") from None


def status() -> Server | None:
    """The local server of COBURST_HOME, if it is running and has finished starting."""
    home = Home.from_environment()
    with _clear_file_errors(home):
        return _running(home)


def start() -> Server:
    """The local server of COBURST_HOME, fetched and started if need be."""
    if server := status():
        return server
    from coburst.server.launch import becomes_ready, launch

    home = Home.from_environment()
    with _locked(home):
        if server := _running(home):
            return server
        home.pid_file.unlink(missing_ok=True)
        # A command that was interrupted while it waited has left its server running.
        pid = _search(home)
        if pid is None or not becomes_ready(home, pid):
            pid = launch(home)
        write_private(home.pid_file, f"{pid}\n")
        server = _describe(home, pid)
    log.info(
        "Neo4j is running at %s; `coburst db stop` stops it.\n"
        "To browse the graph, open %s and sign in as %s with the password in %s",
        server.uri,
        server.browser,
        server.username,
        server.password_file,
    )
    return server


def stop() -> bool:
    """Stop the local server of COBURST_HOME, and tell whether there was one."""
    home = Home.from_environment()
    if not home.folder.is_dir():
        return False
    with _locked(home):
        pid = _search(home)
        home.pid_file.unlink(missing_ok=True)
        if pid is not None:
            # On a full disk it would go on trying to write a last checkpoint.
            _end(pid, 0 if home.lack_of_room() else STOP_SECONDS)
    return pid is not None


def restart(broken: Server) -> Server:
    """Replace a server that has given up, unless another command has done so already."""
    home = Home.from_environment()
    with _locked(home):
        if complaint := home.lack_of_room():
            raise DatabaseError(complaint)
        if home.owns(broken.pid):
            _end(broken.pid, 0)
    return start()


def _end(pid: int, patience: float) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        process.terminate()
        deadline = time.monotonic() + patience
        # Not `wait`: in a container with no init process, nobody reaps the ended server.
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                process.kill()  # Committed data is safe in the transaction log.
            time.sleep(0.05)


def _running(home: Home) -> Server | None:
    try:
        pid = int(home.pid_file.read_text("utf-8"))
    except (FileNotFoundError, ValueError):
        return None
    return _describe(home, pid) if pid > 0 and home.owns(pid) else None


def _search(home: Home) -> int | None:
    return next(filter(home.owns, psutil.pids()), None)


def _describe(home: Home, pid: int) -> Server:
    ports = saved_ports(home)
    if ports is None:
        raise DatabaseError(f"{home.config_file} has lost its ports; run `coburst db stop`, then this again.")
    return Server(
        uri=f"bolt://{HOST}:{ports.bolt}",
        browser=f"http://{HOST}:{ports.http}/browser/",
        password_file=home.password_file,
        version=home.release.version,
        pid=pid,
        folder=home.folder,
    )


@contextmanager
def _locked(home: Home) -> Iterator[None]:
    """Let one command at a time start or stop a home's server."""
    from filelock import FileLock

    with _clear_file_errors(home):
        home.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(home.folder / "lock"):
            yield


@contextmanager
def _clear_file_errors(home: Home) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DatabaseError(
            f"The local Neo4j cannot use {error.filename or home.folder}: {error.strerror}. "
            "COBURST_HOME sets the folder of its data, and COBURST_CACHE that of its program."
        ) from None
