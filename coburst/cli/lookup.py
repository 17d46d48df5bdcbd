"""`coburst lookup`."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from coburst.cli.app import app, connect, show
from coburst.cli.entities import entity_lines
from coburst.cli.options import AsJson, counted_stories, print_json
from coburst.escaping import printable

if TYPE_CHECKING:
    from coburst.cypher.lookup import Described, Entry, Translation

_ORIGINS = {
    "mined": "mined",
    "seed": "known beforehand",
    "accepted": "accepted by you",
    "linked": "induced from linked stories",
}
_PERIODS_SHOWN = 5
_ENTITIES_SHOWN = 5
#: How many translations are shown with their clues and headlines.
_EXPLAINED = 2
_BAR_WIDTH = 10


@app.command()
def lookup(
    term: Annotated[
        list[str], typer.Argument(metavar="TERM", help="In either language and script, or an entity's id.")
    ],
    stream: Annotated[str | None, typer.Option(help="Look in this stream only.")] = None,
    limit: Annotated[int, typer.Option(help="The most translations to show.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Show a term's entities, translations, periods, clues and headlines; exit with 1 if it is unknown.

    Example: coburst lookup 卡莫拉纳
    """
    from coburst.cypher.lookup import not_found

    typed = " ".join(term)
    with connect() as coburst:
        entries = coburst.lookup(typed, stream, limit=limit)
        if as_json:
            print_json([asdict(entry) for entry in entries])
        if not entries:
            raise not_found(coburst.graph, typed, stream)
    if not as_json:
        show("\n\n".join("\n".join(map(printable, _page(entry))) for entry in entries))


def _page(entry: "Entry") -> Iterator[str]:
    yield _heading(entry)
    for entity in entry.entities[:_ENTITIES_SHOWN]:
        yield from _labelled("Entity", list(entity_lines(entity)))
    if (hidden := len(entry.entities) - _ENTITIES_SHOWN) > 0:
        yield f"{'':16}and {hidden} more, which --json gives"
    if entry.spellings and not entry.entities:
        yield f"  Also written  {', '.join(entry.spellings)}"
    if entry.rejected:
        yield f"  You rejected  {', '.join(entry.rejected)}"
    yield from _in_the_news(entry)
    if not entry.translations and not entry.entities:
        yield from ("", "No translation is stored.")
    for place, translation in enumerate(entry.translations):
        if place <= _EXPLAINED:
            yield ""
        dates = {"in the news since": translation.first_seen, "first found": translation.first_found}
        since = "".join(f", {label} {day}" for label, day in dates.items() if day)
        yield f"→ {_heading(translation)}  {translation.score:.2f}, {_ORIGINS[translation.origin]}{since}"
        if place < _EXPLAINED:
            yield from _clues(translation)
            yield from _in_the_news(translation)


def _heading(term: "Described") -> str:
    return f"{term.display} ({term.stream}, {counted_stories(term.stories)})"


def _labelled(label: str, lines: list[str]) -> Iterator[str]:
    return (f"  {'' if place else label:<14}{line}" for place, line in enumerate(lines))


def _in_the_news(term: "Described") -> Iterator[str]:
    largest = sorted(term.periods, key=lambda period: -period.stories)[:_PERIODS_SHOWN]
    periods = [
        f"{each.start} to {each.end}  {counted_stories(each.stories)}"
        + (f", as {each.sense}" if each.sense else "")
        for each in term.periods
        if each in largest or each.sense
    ]
    if hidden := len(term.periods) - len(periods):
        periods.append(f"and {hidden} smaller")
    yield from _labelled("Bursts", periods)
    headlines = []
    for story in term.evidence:
        headlines.append(f"{story.date}  {story.title}" + (f" ({story.source})" if story.source else ""))
        if story.excerpt:
            headlines.append(f"{'':12}“{story.excerpt}”")
    yield from _labelled("Headlines", headlines)


def _clues(translation: "Translation") -> Iterator[str]:
    weights, lines = translation.weights, []
    for clue, value in translation.clues.items():
        bar = ("█" * round(value * _BAR_WIDTH)).ljust(_BAR_WIDTH, "·")
        part = f" × {weights[clue]:g} = {value * weights[clue]:.2f}" if weights else ""
        lines.append(f"{clue:<12}{bar} {value:.2f}{part}")
    return _labelled("Score's parts" if weights else "Clue strength", lines)
