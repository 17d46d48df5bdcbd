"""Bytes and text from a file or standard input, gzipped or not, within the size limits."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from isal import igzip, igzip_lib

from coburst.errors import InputError
from coburst.paths import FilePath, plain_name

MEGABYTE = 1 << 20
BLOCK_BYTES = 8 * MEGABYTE
MAX_LINE_BYTES = 64 * MEGABYTE
MAX_WHOLE_BYTES = 256 * MEGABYTE
# News shrinks to about a third. Small files may shrink further, which harms nothing.
MAX_EXPANSION = 200
FREE_EXPANSION_BYTES = 64 * MEGABYTE


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION_BYTES, MAX_EXPANSION * packed):
        raise InputError(f"{name} unpacks to more than {MAX_EXPANSION} times its size, which is the limit.")


class Source:
    """One input, which can be read once."""

    def __init__(self, path: FilePath, encoding: str | None = None) -> None:
        self.path = None if os.fspath(path) == "-" else Path(path)
        self.name = str(self.path or "standard input")
        self.suffix = Path(plain_name(self.name)).suffix[1:]
        self._chunks = _read(self.path, self.name)
        self.head = next(self._chunks, b"")
        if self.head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
            encoding = "utf-32"
        elif self.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            encoding = "utf-16"
        elif self.head.startswith(codecs.BOM_UTF8):
            encoding = None
        try:
            io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
        except LookupError:
            raise InputError(f"--encoding {encoding} is unknown. Try utf-8, gb18030 or big5.") from None
        self.encoding = codecs.lookup(encoding or "utf-8").name
        #: The encoding that the user or a byte-order mark named. It overrides the one that XML declares.
        self.stated_encoding = self.encoding if encoding or self.head.startswith(codecs.BOM_UTF8) else None

    @cached_property
    def start(self) -> str:
        """The first characters, to tell the format by."""
        return self.head[: 1 << 16].decode(self.encoding, "replace").lstrip("\ufeff \t\r\n")

    @property
    def tags(self) -> str:
        """The first characters, in which tags can be seen even in UTF-16 that has no byte-order mark."""
        return self.start.replace("\0", "")

    def whole(self, limit: int = MAX_WHOLE_BYTES) -> bytes:
        """All the bytes, for the formats that cannot be read piece by piece."""
        return self._join(chain([self.head], self._chunks), limit)

    def text(self) -> str:
        return self.decode(self._join(self._utf8(), MAX_WHOLE_BYTES))

    def blocks(self) -> Iterator[bytes]:
        """Runs of whole lines, as UTF-8 that is yet to be checked."""
        rest = b""
        for chunk in self._utf8():
            end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
            if end:
                yield b"".join((rest, memoryview(chunk)[:end]))
                rest = b""
            rest += chunk[end:]
            if len(rest) > MAX_LINE_BYTES:
                raise InputError(f"{self.name} has a line over the limit of {MAX_LINE_BYTES // MEGABYTE} MB.")
        if rest:
            yield rest

    def lines(self) -> Iterator[str]:
        """Each line with its ending."""
        for block in self.blocks():
            yield from io.StringIO(self.decode(block), newline="")

    def decode(self, block: bytes) -> str:
        try:
            text = block.decode()
        except UnicodeError:
            raise self._wrong_encoding() from None
        if "\0" in self.start[:4]:  # UTF-16 without its mark passes for UTF-8
            raise self._wrong_encoding()
        return text

    def _utf8(self) -> Iterator[bytes]:
        chunks: Iterator[bytes] = chain([self.head], self._chunks)
        if self.encoding != "utf-8":
            chunks = (text.encode() for text in codecs.iterdecode(chunks, self.encoding))
        try:
            yield next(chunks, b"").removeprefix(codecs.BOM_UTF8)
            yield from chunks
        except UnicodeError:
            raise self._wrong_encoding() from None

    def _wrong_encoding(self) -> InputError:
        return InputError(
            f"{self.name} is not {self.encoding.upper()} text. "
            "Name its encoding with --encoding, such as gb18030, big5 or cp1252."
        )

    def _join(self, chunks: Iterator[bytes], limit: int) -> bytes:
        joined = io.BytesIO()
        for chunk in chunks:
            joined.write(chunk)
            if joined.tell() > limit:
                raise InputError(
                    f"{self.name} is over the limit of {limit // MEGABYTE} MB for its format. "
                    "Split it, or save it as JSON Lines."
                )
        return joined.getvalue()


def _read(path: Path | None, name: str) -> Iterator[bytes]:
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as file:
            counted = _Counted(file)
            stream = io.BufferedReader(counted)
            if stream.peek(2).startswith(b"\x1f\x8b"):
                stream = igzip.open(stream)  # type: ignore[no-untyped-call]
            size = 0
            held = []
            while chunk := stream.read(BLOCK_BYTES):
                size += len(chunk)
                check_expansion(name, counted.size, size)
                held.append(chunk)
                # Spend no time on what may yet be refused. gzip reads up to a megabyte ahead.
                if size <= MAX_EXPANSION * (counted.size - MEGABYTE):
                    yield from held
                    held = []
            yield from held
    except (EOFError, igzip.BadGzipFile, igzip_lib.IsalError) as error:  # type: ignore[misc]
        raise InputError(f"{name} is a damaged or unfinished gzip file.") from error
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}.") from error


class _Counted(io.RawIOBase):
    """Counts the bytes read, since a pipe has no size or position."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        count: int = self.file.readinto(buffer[: 1 << 15])  # type: ignore[attr-defined]
        self.size += count
        return count


def read_text(path: FilePath, encoding: str | None = None) -> str:
    """A file's text, gzipped or not, with "\\n" for every line ending. "-" is standard input."""
    return Source(path, encoding).text().replace("\r\n", "\n").replace("\r", "\n")
