"""`coburst accept`, `reject`, `correct`, `corrections` and `undo`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coburst.cli.app import app, connect, say
from coburst.cli.options import AsJson, Encoding, SourceStream, TargetStream, print_json, print_rows

if TYPE_CHECKING:
    from coburst.jobs.corrections import Corrected

SourceTerm = Annotated[str, typer.Argument(metavar="TERM", help="A term of SOURCE.")]
TargetTerm = Annotated[str, typer.Argument(metavar="TRANSLATION", help="A term of TARGET; quote a phrase.")]


@app.command()
def accept(
    source: SourceStream,
    target: TargetStream,
    term: SourceTerm,
    translation: TargetTerm,
    preferred: Annotated[
        str | None,
        typer.Option(metavar="FORM", help="Your house style for the translation, to use in exports."),
    ] = None,
) -> None:
    """Mark a translation as right: it ranks first, and seeds every later decipherment.

    Example: coburst accept zh en 快速救援部队 "Rapid Rescue Force"
    """
    with connect() as coburst:
        _report_one(coburst.accept(source, target, term, translation, preferred=preferred))


@app.command()
def reject(source: SourceStream, target: TargetStream, term: SourceTerm, translation: TargetTerm) -> None:
    """Mark a translation as wrong: it leaves the results, and stays out.

    Example: coburst reject zh en 塔利萨 Tesko
    """
    with connect() as coburst:
        _report_one(coburst.reject(source, target, term, translation))


def _report_one(corrected: "Corrected") -> None:
    for verb, pairs in (("Accepted", corrected.accepted), ("Rejected", corrected.rejected)):
        for term, translation in pairs:
            say(f"{verb} {term} → {translation}.")
    if corrected.unchanged:
        say("You had said so already.")


@app.command()
def correct(
    source: SourceStream,
    target: TargetStream,
    file: Annotated[
        Path, typer.Argument(help="An export of translations, as TSV, CSV, XLSX, JSON or Parquet.")
    ],
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Apply an export in which you have put yes or no under `accepted`, or changed targets.

    Example: coburst correct zh en glossary.xlsx
    """
    with connect() as coburst:
        corrected = coburst.correct(source, target, file, encoding=encoding)
    accepted, rejected = len(corrected.accepted), len(corrected.rejected)
    if accepted or rejected or corrected.unchanged:
        say(f"{accepted:,} accepted, {rejected:,} rejected, {corrected.unchanged:,} already so.")
    else:
        say("Nothing changed: no row has yes or no under `accepted`, or another target.")
    if as_json:
        print_json(vars(corrected))


@app.command()
def corrections(source: SourceStream, target: TargetStream, as_json: AsJson = False) -> None:
    """List the pairs that you have accepted or rejected, in a form that `correct` reads.

    Example: coburst corrections zh en > corrections.tsv
    """
    with connect() as coburst:
        found = coburst.corrections(source, target)
    columns = ("source", "target", "accepted", "made", "preferred")
    rows = [
        (each.source.display, each.target.display, each.accepted, each.made, each.preferred) for each in found
    ]
    if as_json:
        print_json([dict(zip(columns, row, strict=True)) for row in rows])
    elif rows:
        print_rows(
            columns, [(own, other, "yes" if right else "no", *rest) for own, other, right, *rest in rows]
        )
    else:
        say(f"There are no corrections yet. Make one: coburst accept {source} {target} TERM TRANSLATION")


@app.command()
def undo(
    source: SourceStream,
    target: TargetStream,
    term: SourceTerm,
    translation: Annotated[
        str | None, typer.Argument(metavar="[TRANSLATION]", help="Without it, all of the term's corrections.")
    ] = None,
) -> None:
    """Take back a correction.

    Example: coburst undo zh en 塔利萨 Tesko
    """
    with connect() as coburst:
        for each in coburst.undo(source, target, term, translation):
            verdict = "accepted" if each.accepted else "rejected"
            say(f"{each.source.display} → {each.target.display} is no longer {verdict}.")
    say(f"To bring all results up to date: coburst decipher {source} {target}")
