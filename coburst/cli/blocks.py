"""`coburst blocks` and `coburst memory`: sentence pairs, aligned block by block."""

import gc
from pathlib import Path
from typing import Annotated, Literal

import typer

from coburst.cli.app import app, connect
from coburst.cli.options import Encoding, Output
from coburst.scores import LIKELY

Format = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="jsonl, pharaoh, brackets, phrases, tmx, or sentences for TMX of whole pairs."
    ),
]
MinScore = Annotated[
    float | None,
    typer.Option(
        min=0,
        max=1,
        help=f"The least score of a block in a table or TMX ({LIKELY}), or of a pair in --format sentences.",
    ),
]


def _collect_rarely() -> None:
    """Millions of small tuples stay alive, and searching them for cycles would take an eighth of the run."""
    gc.set_threshold(200_000)


@app.command()
def blocks(
    file: Annotated[Path, typer.Argument(help="Lines of 'Chinese ||| English', a table or TMX; - is stdin.")],
    english_file: Annotated[
        Path | None, typer.Argument(help="The English, line by line, if the first file is only Chinese.")
    ] = None,
    tokenized: Annotated[bool, typer.Option("--tokenized", help="Cut sentences at spaces only.")] = False,
    method: Annotated[
        Literal["default", "paper"], typer.Option(help="paper is the published method and no more.")
    ] = "default",
    train: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="More sentence pairs to learn from.")
    ] = None,
    lexicon: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Terms to add to CC-CEDICT.")
    ] = None,
    phrases: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Fixed blocks: a list, or an earlier run's output."),
    ] = None,
    streams: Annotated[
        tuple[str, str] | None,
        typer.Option(
            "--from", metavar="SOURCE TARGET", help="Add the translations mined between two streams."
        ),
    ] = None,
    swap: Annotated[bool, typer.Option("--swap", help="The English comes first in the input.")] = False,
    encoding: Encoding = None,
    output: Output = None,
    format: Format = None,
    min_score: MinScore = None,
) -> None:
    """Cut Chinese-English sentence pairs into blocks, and align them.

    Example: coburst blocks examples/sentences.txt
    """
    _collect_rarely()
    from coburst.blocks import Pair, align_blocks, read_phrases, read_sentence_pairs, write_blocks
    from coburst.blocks.writing import choose_format
    from coburst.decipher.lexicon import read_lexicon
    from coburst.writers.atomic import check_not_input

    check_not_input(output, (file, english_file, *(train or ()), *(lexicon or ()), *(phrases or ())))
    format = choose_format(output, format)
    pairs = read_sentence_pairs(file, english_file, encoding=encoding)
    terms = [row[:2] for path in lexicon or () for row in read_lexicon(path, encoding).iter_rows()]
    if streams:
        with connect() as coburst:
            terms += coburst.mined_terms(*streams)
    alignments = align_blocks(
        [Pair(target, source, line) for source, target, line in pairs] if swap else pairs,
        tokenized=tokenized,
        method=method,
        train=[pair for path in train or () for pair in read_sentence_pairs(path, encoding=encoding)],
        lexicon=terms,
        phrases=[pair for path in phrases or () for pair in read_phrases(path, encoding=encoding)],
    )
    write_blocks(alignments, output, format=format, min_score=min_score)


@app.command()
def memory(
    source: Annotated[str, typer.Argument(help="The stream that was linked.")],
    target: Annotated[str, typer.Argument(help="The stream that it was linked to.")],
    output: Output = None,
    format: Format = None,
    min_score: MinScore = None,
    min_match: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="The score from which two sentences are searched for phrases (0.4)."),
    ] = None,
) -> None:
    """Export the phrases or sentences that translate each other inside linked stories.

    Example: coburst memory zh en --output memory.tmx
    """
    _collect_rarely()
    from coburst.blocks.writing import choose_format, write_blocks

    format = choose_format(output, format or (None if output else "phrases"))
    with connect() as coburst:
        alignments = coburst.memory(source, target, min_match=min_match)
    write_blocks(alignments, output, format=format, min_score=min_score)
