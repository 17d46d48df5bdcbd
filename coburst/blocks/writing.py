"""Alignments as JSON Lines, Pharaoh links, brackets, a phrase table, or TMX of phrases or of sentences."""

import json
import sys
from collections.abc import Iterable

import polars as pl

from coburst.blocks.results import Alignment
from coburst.blocks.tmx import write_tmx
from coburst.errors import InputError
from coburst.escaping import printable
from coburst.paths import FilePath, plain_name
from coburst.scores import LIKELY
from coburst.spans import Sentence, Span
from coburst.writers.atomic import check_writable, is_standard_output, named_format, replacing_packed
from coburst.writers.formats import write_table

# Each format, with the endings of the file names that choose it.
FORMATS = {
    "jsonl": (".jsonl", ".ndjson"),
    "pharaoh": (".pharaoh", ".align", ".links"),
    "brackets": (".txt",),
    "phrases": (".tsv", ".csv", ".xlsx", ".parquet"),
    "tmx": (".tmx",),
    "sentences": (".sentences.tmx",),
}


def choose_format(path: FilePath | None, format: str | None = None) -> str:
    """The format asked for, or else the file name's; brackets on a terminal, and JSON Lines down a pipe."""
    check_writable(path)
    choices = f"Choose a --format from {', '.join(FORMATS)}."
    if format:
        if format.lower() not in FORMATS:
            raise InputError(f"{format!r} is no format. {choices}")
        return format.lower()
    on_terminal = is_standard_output(path) and sys.stdout.isatty()
    if named := named_format(path, FORMATS, piped="brackets" if on_terminal else "jsonl"):
        return named
    raise InputError(f"The name {path} does not show a format. {choices}")


def write_blocks(
    alignments: Iterable[Alignment],
    path: FilePath | None = None,
    *,
    format: str | None = None,
    min_score: float | None = None,
) -> None:
    """Write to a file, whole or not at all, or to standard output.

    `min_score` applies to tables and TMX: see `phrase_table` and `sentence_table`.
    """
    format = choose_format(path, format)
    min_block_score = LIKELY if min_score is None else min_score
    if format == "phrases":
        table_format = None if path and plain_name(path).endswith(FORMATS["phrases"]) else "tsv"
        table = phrase_table(alignments, min_block_score)
        write_table(table, "phrases", path, format=table_format, source_language="zh", target_language="en")
        return
    with replacing_packed(path) as file:
        if format == "tmx":
            write_tmx(phrase_table(alignments, min_block_score), file, "phrase")
        elif format == "sentences":
            write_tmx(sentence_table(alignments, min_score), file, "sentence")
        else:
            render = {"jsonl": as_json, "pharaoh": as_pharaoh, "brackets": as_brackets}[format]
            file.writelines(f"{render(alignment)}\n".encode() for alignment in alignments)


def phrase_table(alignments: Iterable[Alignment], min_score: float = LIKELY) -> pl.DataFrame:
    """Each block pair once, commonest first: source, target, type, count and mean score."""
    rows = [
        (each.source.phrase(block.source), each.target.phrase(block.target), block.type, block.score)
        for each in alignments
        for block in each.blocks
        if block.source and block.target and block.score >= min_score
    ]
    schema = pl.Schema({"source": pl.String, "target": pl.String, "type": pl.String, "score": pl.Float64})
    return (
        pl.DataFrame(rows, schema, orient="row")
        .with_columns(pl.col("source", "target").str.replace_all(r"\s+", " "))
        # Chinese is printed without the spaces of a tokenised file.
        .with_columns(pl.col("source").str.replace_all(r"([^\x00-\x7f]) | ([^\x00-\x7f])", "${1}${2}"))
        .group_by("source", "target")
        .agg(pl.col("type").mode().min(), pl.len().alias("count"), pl.col("score").mean().round(3))
        .sort("count", "score", "source", "target", descending=[True, True, False, False])
    )


def sentence_table(alignments: Iterable[Alignment], min_score: float | None = None) -> pl.DataFrame:
    """Each sentence pair once, in order: source, target, count and score.

    It holds the pairs that are translations, or with `min_score` all those that score as much.
    """
    rows = [
        (each.source.text.strip(), each.target.text.strip(), each.score)
        for each in alignments
        if (each.is_translation if min_score is None else each.score >= min_score)
    ]
    return (
        pl.DataFrame(rows, {"source": pl.String, "target": pl.String, "score": pl.Float64}, orient="row")
        .filter(pl.col("source") != "", pl.col("target") != "")
        .group_by("source", "target", maintain_order=True)
        .agg(pl.len().alias("count"), pl.col("score").max())
    )


def as_json(alignment: Alignment) -> str:
    source, target = alignment.source, alignment.target
    blocks = [
        block._asdict()
        | {
            "source_text": block.source and source.phrase(block.source),
            "target_text": block.target and target.phrase(block.target),
        }
        for block in alignment.blocks
    ]
    record: dict[str, object] = {"blocks": blocks, "links": alignment.links, "score": alignment.score}
    record |= {"source_tokens": source.tokens, "target_tokens": target.tokens}
    record["is_translation"] = alignment.is_translation
    return json.dumps(record, ensure_ascii=False)


def as_pharaoh(alignment: Alignment) -> str:
    return " ".join(f"{i}-{j}" for i, j in alignment.links)


def as_brackets(alignment: Alignment) -> str:
    """Both sentences with their aligned blocks numbered, then a line for each pair of blocks."""
    source, target = alignment.source, alignment.target
    aligned = [(b, b.source, b.target) for b in alignment.blocks if b.source and b.target]
    lines = [
        _bracketed(source, [span for _, span, _ in aligned]),
        _bracketed(target, [span for _, _, span in aligned]),
        *(
            f"{number:>4}  {block.score:.2f}  {block.type:<11}  {source.phrase(zh)}  =  {target.phrase(en)}"
            for number, (block, zh, en) in enumerate(aligned, 1)
        ),
    ]
    return "".join(printable(line) + "\n" for line in lines)


def _bracketed(sentence: Sentence, spans: list[Span]) -> str:
    text = sentence.text
    for number, (start, end) in sorted(enumerate(spans, 1), key=lambda item: item[1], reverse=True):
        first, last = sentence.offsets[start][0], sentence.offsets[end - 1][1]
        subscript = str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
        text = f"{text[:first]}[{text[first:last]}]{subscript}{text[last:]}"
    return text
