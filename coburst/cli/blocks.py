"""`coburst blocks` and `coburst memory`: sentence pairs, aligned block by block."""

import gc
from pathlib import Path
from typing import Annotated, Literal

import typer

from coburst.cli.app import app

Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here; the ending chooses the format."),
]
Format = Annotated[str | None, typer.Option(metavar="NAME", help="jsonl, pharaoh, brackets, phrases or tmx.")]
MinScore = Annotated[
    float, typer.Option(min=0, max=1, help="Leave blocks that score less out of a phrase table or TMX.")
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
    swap: Annotated[bool, typer.Option("--swap", help="The English comes first in the input.")] = False,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Of the input, if not UTF-8.")] = None,
    output: Output = None,
    format: Format = None,
    min_score: MinScore = 0.5,
) -> None:
    """Cut Chinese-English sentence pairs into blocks, and align them.

    Example: coburst blocks examples/sentences.txt
    """
    _collect_rarely()
    from coburst.blocks import Pair, align_blocks, read_phrases, read_sentence_pairs, write_blocks
    from coburst.blocks.writing import choose_format
    from coburst.decipher.lexicon import read_lexicon

    format = choose_format(output, format)
    pairs = read_sentence_pairs(file, english_file, encoding=encoding)
    alignments = align_blocks(
        [Pair(target, source, line) for source, target, line in pairs] if swap else pairs,
        tokenized=tokenized,
        method=method,
        train=[pair for path in train or () for pair in read_sentence_pairs(path, encoding=encoding)],
        lexicon=[row[:2] for path in lexicon or () for row in read_lexicon(path, encoding).iter_rows()],
        phrases=[pair for path in phrases or () for pair in read_phrases(path, encoding=encoding)],
    )
    write_blocks(alignments, output, format=format, min_score=min_score)
