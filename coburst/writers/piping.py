"""Standard output that is written whole, or fails. Light enough for the command line to import."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import BinaryIO

from coburst.errors import InputError


@contextmanager
def standard_output() -> Iterator[BinaryIO]:
    with write_errors("the output"):
        sys.stdout.flush()
        stream = sys.stdout.buffer
        # Under PYTHONUNBUFFERED, Python's own stream may write only a part and raise nothing.
        is_file = isinstance(getattr(stream, "raw", stream), io.RawIOBase)
        with open(stream.fileno(), "wb", closefd=False) if is_file else nullcontext(stream) as file:
            yield file
            file.flush()


@contextmanager
def write_errors(name: object) -> Iterator[None]:
    """A reader that has seen enough, as `head` does, is no error to report."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write {name}: {error.strerror or error}.") from error
