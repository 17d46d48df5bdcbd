"""Sentence pairs and phrase lists, from the files that people keep them in."""

import json
import re
from itertools import starmap

from coburst.blocks.results import Pair
from coburst.blocks.tmx import read_tmx
from coburst.errors import InputError
from coburst.paths import FilePath
from coburst.plain_text import plain_term
from coburst.readers.files import read_pairs
from coburst.readers.files.rows import mended_lines
from coburst.readers.files.source import Source

SURE = 0.8  # The score from which an earlier run's block becomes a fixed one.


def read_sentence_pairs(
    path: FilePath, target_path: FilePath | None = None, *, encoding: str | None = None
) -> list[Pair]:
    """`source ||| target` lines, a two-column table, TMX, or two files whose lines correspond."""
    if target_path is None:
        file = Source(path, encoding)
        if pairs := [pair for pair, _ in _rows(file)]:
            return pairs
        raise InputError(f"{file.name} holds no sentence pairs.")
    sources, targets = (_lines(Source(each, encoding).text()) for each in (path, target_path))
    if len(sources) != len(targets):
        raise InputError(
            f"{path} has {len(sources):,} lines and {target_path} has {len(targets):,}. "
            "Parallel files need the same number."
        )
    return list(starmap(Pair, zip(sources, targets, range(1, len(sources) + 1), strict=True)))


def read_phrases(path: FilePath, *, encoding: str | None = None) -> list[Pair]:
    """A list of phrase pairs, or the sure blocks of several words in an earlier run's output."""
    file = Source(path, encoding)
    if not re.match(r'\{.*"blocks":', file.start):
        sure = (pair for pair, score in _rows(file) if _is_sure(pair.target, score))
        return [Pair(plain_term(source), plain_term(target), line) for source, target, line in sure]
    try:
        blocks = [block for line in _lines(file.text()) if line for block in json.loads(line)["blocks"]]
        aligned = [block for block in blocks if block["source"] and block["target"]]
        return [
            Pair(b["source_text"], b["target_text"])
            for b in aligned
            if _is_sure(b["target_text"], b["score"])
        ]
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{file.name} is not whole JSON Lines output of coburst blocks.") from None


def _is_sure(target: str, score: object) -> bool:
    if not re.fullmatch(r"[01]([.,]\d*)?", str(score)):
        return True
    return " " in target and float(str(score).replace(",", ".")) >= SURE


def _lines(text: str) -> list[str]:
    """Lines as `wc -l` counts them: a sentence may hold a stray \\r. It ends lines only where no \\n does."""
    lines = text.split("\n") if "\n" in text.rstrip() else re.split(r"\r\n?|\n", text)
    return [line.strip().replace("\r", " ") for line in (lines if lines[-1] else lines[:-1])]


def _rows(file: Source) -> list[tuple[Pair, str]]:
    """Each pair, and the score that an earlier run gave it, if any."""
    if file.suffix == "tmx" or re.match(r"<(\?xml|!DOCTYPE tmx|tmx)\b|<!--(?s:.*)<tmx\b", file.tags):
        return read_tmx(file)
    head = [line for line in _lines(file.start)[:50] if line]
    if 2 * sum("|||" in line for line in head) >= max(len(head), 1):
        # Tools read such a file by line number, so a blank line keeps its place.
        lines = mended_lines(file.lines(), "|||")
        cells = ([*map(str.strip, line.split("|||")), ""] for line in lines)
        return [(Pair(each[0], each[1], line), "") for line, each in enumerate(cells, 1)]
    table = read_pairs(file, keep_incomplete=True)
    return [
        (Pair(source, target, line), rest[2] if len(rest) == 3 else "")
        for line, source, target, rest in table.iter_rows()
    ]
