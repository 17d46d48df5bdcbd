"""Block alignment in the loop: mined translations go in, and a translation memory comes out."""

import logging

import polars as pl

from coburst.blocks import Alignment, mine_sentences
from coburst.cypher.graph import Reader
from coburst.cypher.links import deciphered_pairs
from coburst.cypher.runs import last_run
from coburst.cypher.streams import find_stream
from coburst.errors import InputError
from coburst.languages import language
from coburst.plain_text import plain_texts
from coburst.progress import stage
from coburst.scores import LIKELY

log = logging.getLogger("coburst")

# Sentences that match this loosely are no translations, but each phrase that they share is checked.
MIN_MATCH = 0.4

_TEXTS = {"source": pl.String, "target": pl.String}


def mined_terms(graph: Reader, source: str, target: str) -> list[tuple[str, str]]:
    """The likely translations mined between two streams, Chinese first: a `lexicon` for `align_blocks`."""
    terms = deciphered_pairs(graph, source, target).select(_in_block_order(graph, source, target)).rows()
    if not terms:
        raise InputError(
            f"No translations have been mined from '{source}' to '{target}'. "
            f"Run: coburst decipher {source} {target}"
        )
    return terms


def translation_memory(
    graph: Reader, source: str, target: str, min_match: float | None = None
) -> list[Alignment]:
    """The like sentences inside linked stories, with their proven blocks aligned, best first."""
    sides = _in_block_order(graph, source, target)
    if last_run(graph, "link", source, target) is None:
        raise InputError(f"A memory is made from linked stories. Run: coburst link {source} {target}")
    with stage("Reading linked stories"):
        stories = graph.frame("memory_stories", _TEXTS, source=source, target=target, minScore=LIKELY)
        terms = deciphered_pairs(graph, source, target).select(sides).rows()
    with stage("Finding translated sentences"):
        texts = stories.select(plain_texts(stories[side]) for side in sides).unique().sort(sides).iter_rows()
        found = mine_sentences(texts, lexicon=terms, min_match=MIN_MATCH if min_match is None else min_match)
    log.info(
        "Found %d pairs of like sentences in %d pairs of stories; %d of them translate each other wholly.",
        len(found),
        stories.height,
        sum(each.is_translation for each in found),
    )
    return found


def _in_block_order(graph: Reader, source: str, target: str) -> list[str]:
    """The two streams' columns, in the order in which blocks are aligned."""
    languages = [find_stream(graph, name).language for name in (source, target)]
    for sides, (first, second) in (
        (["source", "target"], languages),
        (["target", "source"], languages[::-1]),
    ):
        if language(first).blocks_with == second:
            return sides
    raise InputError(
        f"Blocks are aligned between Chinese and English, but '{source}' is in {languages[0]} "
        f"and '{target}' in {languages[1]}."
    )
