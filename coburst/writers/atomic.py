"""Writing a file so that readers meet the old one or the new one, never a part."""

import gzip
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from coburst.errors import InputError
from coburst.paths import FilePath, plain_name
from coburst.writers.piping import standard_output, write_errors

STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1")


def is_standard_output(path: FilePath | None) -> bool:
    return path is None or os.fspath(path) in STANDARD_OUTPUT


def named_format(path: FilePath | None, formats: Mapping[str, tuple[str, ...]], piped: str) -> str | None:
    """The format with the longest ending that fits the name, or `piped` for standard output or a device."""
    if path is None or is_standard_output(path) or os.fspath(path).startswith("/dev/"):
        return piped
    name = plain_name(path)
    fits = {end: format for format, endings in formats.items() for end in endings if name.endswith(end)}
    return fits[max(fits, key=len)] if fits else None


def check_writable(path: FilePath | None) -> None:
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


def check_not_input(output: FilePath | None, inputs: Iterable[FilePath | None]) -> None:
    """Refuse to replace a file that the same command reads: by any name, in a folder, or as "-"."""
    if output is None or is_standard_output(output) or not Path(output).is_file():
        return
    written = Path(output).stat()
    for given in filter(None, inputs):
        for path in Path(given).rglob("*") if Path(given).is_dir() else [Path(given)]:
            with suppress(OSError):  # whoever reads it will say what is wrong
                status = os.fstat(sys.stdin.fileno()) if str(path) == "-" else path.stat()
                if os.path.samestat(written, status):
                    raise InputError(f"{output} is also read by this command. Name another --output.")


@contextmanager
def replacing(path: FilePath | None) -> Iterator[BinaryIO]:
    """A binary file that replaces `path` if the block succeeds. None and "-" are standard output."""
    check_writable(path)
    with write_errors(path):
        if path is None or is_standard_output(path):
            with standard_output() as file:
                yield file
        elif Path(path).exists() and not Path(path).is_file():
            with Path(path).open("wb") as pipe_or_device:
                yield pipe_or_device
        else:
            with _beside(Path(path).resolve()) as file:
                yield file


@contextmanager
def replacing_packed(path: FilePath | None) -> Iterator[BinaryIO]:
    """As `replacing`, and gzipped if the name ends in ".gz"."""
    with replacing(path) as file:
        if str(path).lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0) as packed:
                yield cast(BinaryIO, packed)
        else:
            yield file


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
