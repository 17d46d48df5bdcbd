"""`coburst evaluate`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coburst.cli import options
from coburst.cli.app import app, connect, say
from coburst.settings import EXPERIMENTS

if TYPE_CHECKING:
    from coburst.evaluation.links import Ranking
    from coburst.jobs.evaluate import Evaluation


@app.command()
@options.with_deciphering
def evaluate(
    source: options.SourceStream,
    target: options.TargetStream,
    how: options.Deciphering,
    key: Annotated[
        Path | None,
        typer.Option(help="Terms and their translations, joined by |. Default: hidden lexicon entries."),
    ] = None,
    experiment: Annotated[str | None, typer.Option(help=f"Run a series: {', '.join(EXPERIMENTS)}.")] = None,
    links: Annotated[
        Path | None,
        typer.Option(help="Score the stored story links instead, against qrels or two columns of ids."),
    ] = None,
    k: Annotated[int, typer.Option("--k", min=1, help="With --links: the depth of NDCG.")] = 10,
    as_json: options.AsJson = False,
) -> None:
    """Measure accuracy against an answer key, leaving stored results as they are.

    Example: coburst evaluate zh en --key answers.tsv --experiment clues
    """
    with connect() as coburst:
        if links:
            _print_ranking(
                coburst.evaluate_links(source, target, links, k=k, encoding=how["encoding"]), as_json
            )
            return
        result = coburst.evaluate(source, target, key=key, experiment=experiment, **how)
    if as_json:
        options.print_json(asdict(result))
        return
    _print_runs(result)
    if not key:
        say(
            "The key is a tenth of the lexicon, so a right translation that it does not list counts as wrong."
        )


def _print_ranking(ranking: "Ranking", as_json: bool) -> None:
    figures = asdict(ranking)
    if as_json:
        options.print_json(figures)
    else:
        options.print_rows(list(figures), [list(figures.values())])


def _print_runs(result: "Evaluation") -> None:
    depths = sorted({depth for run in result.runs.values() for depth in run.at})
    options.print_rows(
        ["run", "key_terms", "found", "likely", "precision", *(f"at_{depth}" for depth in depths)],
        (
            [label, run.terms, run.found, run.likely, run.precision, *map(run.at.get, depths)]
            for label, run in result.runs.items()
        ),
    )
