"""`coburst run`, `decipher`, `plan` and `export`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coburst.cli import options
from coburst.cli.app import app, connect, say
from coburst.cli.streams import DateOrder, TrustIds, report_load
from coburst.errors import InputError
from coburst.readers import ReadOptions
from coburst.scores import LIKELY
from coburst.settings import Settings
from coburst.writers import FORMATS, KINDS

if TYPE_CHECKING:
    from coburst.jobs.decipher import Deciphered

SHOWN = 20

Afresh = Annotated[
    bool,
    typer.Option("--afresh", help="Look at all the stories again, not only at those around the new ones."),
]


@app.command()
def run(
    source_file: Annotated[Path, typer.Argument(help="Stories in the language to decipher.")],
    target_file: Annotated[Path, typer.Argument(help="Stories of the same dates in the other language.")],
    output: options.Output = None,
    method: options.Method = "learned",
    lexicon: options.Lexicon = None,
    replace_lexicon: options.ReplaceLexicon = False,
    source_stream: Annotated[str | None, typer.Option(help="By default, the language's code.")] = None,
    target_stream: Annotated[str | None, typer.Option(help="By default, the language's code.")] = None,
    low_resource: options.LowResource = False,
    encoding: options.Encoding = None,
    date_order: DateOrder = None,
    trust_ids: TrustIds = False,
    scheduler: options.Scheduler = None,
) -> None:
    """Load two files of news, decipher the first against the second, and show the best finds.

    Example: coburst run zh.jsonl en.jsonl --output glossary.xlsx
    """
    from coburst.writers.atomic import check_not_input
    from coburst.writers.formats import check_format

    settings = Settings(method)
    reading = ReadOptions(encoding=encoding, date_order=date_order, trust_ids=trust_ids)
    check_format("translations", output)
    check_not_input(output, (source_file, target_file, lexicon))
    for path in (source_file, target_file, lexicon):
        if path and str(path) != "-" and not path.exists():
            raise InputError(f"{path} does not exist")
    with connect() as coburst:
        names = source_stream, target_stream
        own, other, result = coburst.run(
            [source_file],
            [target_file],
            settings,
            streams=names,
            lexicon=lexicon,
            replace_lexicon=replace_lexicon,
            low_resource=low_resource,
            options=reading,
        )
        report_load(own)
        report_load(other)
        _report(result)
        source, target = own.stream.name, other.stream.name
        if output:
            say(f"Wrote {coburst.export('translations', source, target, output):,} translations to {output}.")
        else:
            best = (
                coburst.table("translations", source, target).head(SHOWN).select("source", "target", "score")
            )
            options.print_rows(best.columns, best.rows())
            say(f"For all of them: coburst export translations {source} {target} --output FILE")


@app.command()
@options.with_deciphering
def decipher(
    source: options.SourceStream,
    target: options.TargetStream,
    how: options.Deciphering,
    afresh: Afresh = False,
    scheduler: options.Scheduler = None,
    as_json: options.AsJson = False,
) -> None:
    """Mine translations from one stream to another, replacing the pair's earlier ones.

    Example: coburst decipher zh en
    """
    with connect() as coburst:
        result = coburst.decipher(source, target, afresh=afresh, **how)
    _report(result)
    if as_json:
        options.print_json(vars(result) | {"new": result.new.to_dicts()})


@app.command()
@options.with_deciphering
def plan(
    source: options.SourceStream,
    target: options.TargetStream,
    how: options.Deciphering,
    afresh: Afresh = False,
    as_json: options.AsJson = False,
) -> None:
    """Show what decipher would redo with the same options, and why, without changing anything.

    Example: coburst plan zh en
    """
    with connect() as coburst:
        steps = coburst.plan(source, target, afresh=afresh, **how)
    options.print_records([vars(step) for step in steps], as_json)


def _report(result: "Deciphered") -> None:
    say(result.outcome)
    say(
        f"Found {result.translations:,} likely translations, {result.new.height:,} of them new, "
        f"and aligned {result.alignments:,} pairs of bursts."
    )


@app.command()
def export(
    kind: Annotated[str, typer.Argument(help=f"One of {', '.join(KINDS)}.")],
    source: options.SourceStream,
    target: options.TargetStream,
    output: options.Output = None,
    format: Annotated[str | None, typer.Option(help=f"One of {', '.join(FORMATS)}.")] = None,
    min_score: Annotated[float, typer.Option(help="The lowest score to keep; 0 gives all.")] = LIKELY,
    since: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="Only translations first found on this day or later."),
    ] = None,
) -> None:
    """Write results to a file, or as TSV to standard output.

    Example: coburst export translations zh en --output glossary.xlsx
    """
    with connect() as coburst:
        day = since.date() if since else None
        rows = coburst.export(
            kind.lower(), source, target, output, format=format, min_score=min_score, since=day
        )
    if output:
        say(f"Wrote {rows:,} rows to {output}.")
