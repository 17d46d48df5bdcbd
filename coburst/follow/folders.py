"""What is new in a folder."""

import logging
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coburst.cypher.keys import key
from coburst.errors import InputError
from coburst.readers import ReadOptions
from coburst.readers.sources import BATCH_BYTES, BATCH_FILES, story_files

#: A file is read once it has not changed for this long.
SETTLE_SECONDS = 2
UNFINISHED = (".part", ".partial", ".tmp", ".crdownload", ".filepart")

log = logging.getLogger("coburst")


class File(NamedTuple):
    """A file as it was at one moment."""

    path: Path
    size: int
    modified: int  # nanoseconds

    def fingerprint(self, options: ReadOptions) -> int:
        return key(os.fsencode(self.path), self.size, self.modified, options)

    def has_changed(self) -> bool:
        return files_now([self.path]) != [self]


def files_now(paths: Iterable[Path]) -> list[File]:
    """Those that still exist."""
    files = []
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            files.append(File(path, status.st_size, status.st_mtime_ns))
    return files


def folder_files(folder: Path, options: ReadOptions) -> list[File]:
    """The story files at any depth, in order of name. A folder that waits for its first file has none."""
    try:
        folder.stat()
        if folder.is_dir():
            next(folder.iterdir(), None)  # rglob passes over a folder that it may not read
            if not any(path.is_file() and _is_finished(path) for path in folder.rglob("[!.]*")):
                return []
        paths = filter(_is_finished, map(Path, story_files(folder, options)))
    except OSError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror}.") from error
    return [file for file in files_now(paths) if file.size]


def _is_finished(path: Path) -> bool:
    return path.suffix.lower() not in UNFINISHED


def settled(files: list[File]) -> list[File]:
    """Waits a moment if some are very fresh, and leaves out those that are still being written."""
    ages = (time.time() - file.modified / 1e9 for file in files)
    time.sleep(SETTLE_SECONDS - max(0, min([SETTLE_SECONDS, *ages])))
    growing = {file for file in files if file.has_changed()}
    for file in sorted(growing):
        log.info("%s is still being written, and waits for the next round.", file.path)
    return [file for file in files if file not in growing]


def groups(files: list[File]) -> Iterator[list[File]]:
    """Small files are read together, which spares a cost for each. A large one stands alone."""
    group: list[File] = []
    size = 0
    for file in files:
        if group and (size + file.size > BATCH_BYTES or len(group) == BATCH_FILES):
            yield group
            group, size = [], 0
        group.append(file)
        size += file.size
    if group:
        yield group
