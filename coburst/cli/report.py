"""`coburst report`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from coburst.cli.app import app, connect, say
from coburst.cli.options import SourceStream, TargetStream
from coburst.errors import InputError
from coburst.scores import LIKELY


@app.command()
def report(
    source: SourceStream,
    target: TargetStream,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="The HTML file; - for standard output. [default: coburst-SOURCE-TARGET.html]",
        ),
    ] = None,
    min_score: Annotated[float, typer.Option(help="The lowest score to keep; 0 gives all.")] = LIKELY,
) -> None:
    """Write a snapshot of the pages of `serve` as one HTML file that works offline.

    Example: coburst report zh en --output report.html
    """
    output = output or Path(re.sub(r"[^\w.-]", "_", f"coburst-{source}-{target}.html"))
    if output.suffix.lower() not in ("", ".html", ".htm"):
        raise InputError(
            f"A report is HTML: name the --output *.html, or use `coburst export` for {output.suffix}"
        )
    with connect() as coburst:
        pairs = coburst.report(source, target, output, min_score=min_score)
    if str(output) != "-":
        say(f"Wrote {pairs:,} pairs to {output}. Open it in a browser.")
