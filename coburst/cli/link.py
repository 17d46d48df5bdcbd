"""`coburst link`: story links and the induced dictionary."""

from typing import TYPE_CHECKING, Annotated

import typer

from coburst.cli import options
from coburst.cli.app import app, connect, say, show
from coburst.settings import LinkSettings

if TYPE_CHECKING:
    from coburst.jobs.link import Linked

_BAR_WIDTH = 40
#: With this share of the links on the window's outermost days, more probably lie beyond it.
_CROWDED_EDGE = 0.15


@app.command()
def link(
    source: Annotated[str, typer.Argument(help="The stream whose stories are looked up.")],
    target: Annotated[str, typer.Argument(help="The stream in which their counterparts are sought.")],
    method: Annotated[str, typer.Option(help="bootstrap, or paper for Dubey et al.")] = "bootstrap",
    lexicon: options.Lexicon = None,
    replace_lexicon: options.ReplaceLexicon = False,
    encoding: options.Encoding = None,
    window: Annotated[
        int | None, typer.Option(help="How many days apart stories may be. [default: measured; paper: 10]")
    ] = None,
    keep: Annotated[
        int | None, typer.Option(help="Store this many links per story, however unlikely: for a TREC run.")
    ] = None,
    scheduler: options.Scheduler = None,
    as_json: options.AsJson = False,
) -> None:
    """Link the stories that report the same event, and induce a dictionary from them.

    decipher does this too. After it, link without options only sums up what is stored.

    Example: coburst link hi en
    """
    LinkSettings(method, window, keep)  # refuses a wrong option before a server is started
    with connect() as coburst:
        linked = coburst.link(
            source,
            target,
            method=method,
            lexicon=lexicon,
            replace_lexicon=replace_lexicon,
            window=window,
            keep=keep,
            encoding=encoding,
        )
    if as_json:
        options.print_json(vars(linked))
    else:
        show(_summary(linked, source, target))
    edge = sum(count for days, count in linked.days_apart.items() if abs(days) == linked.window > 0)
    if edge > max(_CROWDED_EDGE * linked.linked, 5):
        say(f"Many links lie at the edge of the window: try --window {2 * linked.window}.")
    if not linked.linked:
        say("No link is likely. Load more stories, give a --lexicon, or widen the --window.")
    elif not as_json:
        say(f"Next: coburst export stories {source} {target}, or coburst export dictionary {source} {target}")


def _summary(linked: "Linked", source: str, target: str) -> str:
    known = linked.entries - linked.new_entries
    lines = [
        f"Linked {linked.linked:,} of {linked.stories:,} stories ({linked.links:,} links).",
        f"Dictionary: {linked.entries:,} entries"
        + (f", {linked.new_entries:,} of them new." if known else "."),
    ]
    if linked.days_apart:
        lines.append(f"Days apart (the date in {target} minus that in {source}; --window {linked.window}):")
        most = max(linked.days_apart.values())
        for days, count in linked.days_apart.items():
            bar = "#" * round(_BAR_WIDTH * count / most)
            lines.append(f"{days:>+5} {count:>8,} {count / linked.linked:>6.1%} {bar}".rstrip())
    return "\n".join(lines)
