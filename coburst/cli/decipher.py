"""`coburst run`, `decipher`, `plan` and `export`."""

import os
import re
from contextlib import AbstractContextManager, nullcontext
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
_BEST = ("source", "target", "score")

Afresh = Annotated[
    bool,
    typer.Option("--afresh", help="Look at all the stories again, not only at those around the new ones."),
]


@app.command()
def run(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE FILE...", help="Stories of the same dates, in a language each."),
    ],
    output: options.Output = None,
    method: options.Method = "learned",
    lexicon: options.Lexicon = None,
    replace_lexicon: options.ReplaceLexicon = False,
    pivot: Annotated[
        str | None,
        typer.Option(
            help="The language or stream to read the others against.", show_default="the last file's"
        ),
    ] = None,
    source_stream: Annotated[
        list[str] | None,
        typer.Option(help="Once for each file but the last; by default, its language's code."),
    ] = None,
    target_stream: Annotated[
        str | None, typer.Option(help="For the last file; by default, its language's code.")
    ] = None,
    low_resource: options.LowResource = False,
    encoding: options.Encoding = None,
    date_order: DateOrder = None,
    trust_ids: TrustIds = False,
    scheduler: options.Scheduler = None,
) -> None:
    """Load files of news, decipher each against the last, and show the best finds.

    Example: coburst run zh.jsonl en.jsonl --output glossary.xlsx
    """
    from coburst.writers.atomic import check_not_input
    from coburst.writers.formats import check_format

    settings = Settings(method)
    reading = ReadOptions(encoding=encoding, date_order=date_order, trust_ids=trust_ids)
    check_format("translations", output)
    check_not_input(output, (*files, lexicon))
    if len(files) < 2:
        raise typer.BadParameter("give at least two files, such as zh.jsonl en.jsonl")
    for path in (*files, lexicon):
        if path and str(path) != "-" and not path.exists():
            raise InputError(f"{path} does not exist")
    unnamed: list[str | None] = [None] * (len(files) - 1)
    with _using_the_wait(), connect() as coburst:
        ran = coburst.run_all(
            [[file] for file in files],
            settings,
            pivot=pivot,
            streams=[*(source_stream or unnamed), target_stream],
            lexicon=lexicon,
            replace_lexicon=replace_lexicon,
            low_resource=low_resource,
            options=reading,
        )
        for loaded in ran.loaded:
            report_load(loaded)
        are_several, best = len(ran.deciphered) > 1, []
        for source, result in ran.deciphered.items():
            _report(result, f"{source} against {ran.pivot}: " * are_several)
            if output:
                file = _for_stream(output, source) if are_several else output
                check_not_input(file, files)
                rows = coburst.export("translations", source, ran.pivot, file)
                say(f"Wrote {rows:,} translations to {file}.")
            else:
                table = coburst.table("translations", source, ran.pivot).head(SHOWN)
                best += [(*row, *[source] * are_several) for row in table.select(_BEST).rows()]
    if not output:
        options.print_rows([*_BEST, *["stream"] * are_several], best)
        source = "SOURCE" if are_several else source
        say(f"For all of them: coburst export translations {source} {ran.pivot} --output FILE")


def _using_the_wait() -> AbstractContextManager[None]:
    """A first run would otherwise wait for the local Neo4j, and only then for the compiler."""
    from coburst import server
    from coburst.jobs.compiling import compiling_meanwhile

    return nullcontext() if os.environ.get("NEO4J_URI") or server.status() else compiling_meanwhile()


def _for_stream(output: Path, stream: str) -> Path:
    """zh-glossary.xlsx for glossary.xlsx."""
    return output.with_name(re.sub(r"[^\w-]", "_", stream) + f"-{output.name}")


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


def _report(result: "Deciphered", pair: str = "") -> None:
    say(pair + result.outcome)
    say(
        f"Found {result.translations:,} likely translations, {result.new.height:,} of them new, "
        f"and aligned {result.alignments:,} pairs of bursts. "
        f"The two streams name {result.entities:,} entities, "
        f"and report {result.new_events.filter(change='new').height:,} new events."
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
