"""Writing a file so that readers meet the old one or the new one, never a part."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from coburst.errors import InputError

STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1")


def is_standard_output(path: str | os.PathLike[str] | None) -> bool:
    return path is None or os.fspath(path) in STANDARD_OUTPUT


def check_writable(path: str | os.PathLike[str] | None) -> None:
    """Refuse a name that cannot be written, so that a command can do so before a long run."""
    if path is None or is_standard_output(path):
        return
    file = Path(os.path.realpath(path))
    if file.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder. Name a file in it.")
    if not file.parent.is_dir() and not Path(path).exists():
        raise InputError(f"Cannot write {path}: the folder {file.parent} does not exist.")
    if not os.access(path if Path(path).exists() else file.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: permission denied.")


@contextmanager
def replacing(path: str | os.PathLike[str] | None) -> Iterator[BinaryIO]:
    """A binary file that replaces `path` if the block succeeds. None and "-" are standard output."""
    check_writable(path)
    try:
        if path is None or is_standard_output(path):
            sys.stdout.flush()
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif Path(path).exists() and not Path(path).is_file():
            with Path(path).open("wb") as pipe_or_device:
                yield pipe_or_device
        else:
            with _beside(Path(path).resolve()) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write {path or 'the output'}: {error.strerror or error}.") from error


@contextmanager
def _beside(target: Path) -> Iterator[BinaryIO]:
    partial = target.with_name(f".coburst-{secrets.token_hex(6)}.part")
    try:
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
