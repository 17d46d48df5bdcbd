"""Measuring a decipherment against an answer key, with the experiments of Ge et al., section 4."""

import re
from dataclasses import dataclass
from itertools import product

import numpy as np
import polars as pl
from anyascii import anyascii

from coburst.arrays import Flags
from coburst.decipher.examples import among_first, hashes
from coburst.decipher.linking.nearest import Window
from coburst.decipher.pairs import Pairs
from coburst.decipher.scored import Period, burst_groups
from coburst.decipher.seeds import Seeds
from coburst.decipher.streams import Streams
from coburst.loader.network import Network, build_network
from coburst.loader.terms import Terms, find_terms
from coburst.papers.ge import pose, propagate, weights_of
from coburst.plain_text import plain_term
from coburst.scores import LIKELY
from coburst.settings import PAPER_CLUES, Settings

#: Each source term's accepted answers, all as `loosely` gives them.
Key = dict[str, set[str]]

_AT = (10, 50, 100, 200, 300, 500, 1000)
_HELD_OUT = 0.1
_GRID = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)


@dataclass(frozen=True)
class Accuracy:
    terms: int  # in the key
    found: float  # the share of them whose best translation is right
    likely: int  # translations scored 0.5 or more, in the key or not
    precision: float | None  # the share right among those of them that the key can judge
    at: dict[int, float]  # the share right among the K best-scored that the key can judge


def loosely(text: str) -> str:
    """Text up to case, Latin accents, punctuation, a leading "the" and a plural s."""
    text = re.sub("[\u00c0-\u024f]+", lambda accented: anyascii(accented[0]), text).lower()
    return re.sub(r"^the\s|(?<=[a-z]{3})s\b|[\s.,'’·・‐-]", "", text)


def key_from(pairs: pl.DataFrame, source: Terms) -> Key:
    """From `source` and `target` columns. A term may have several rows, or answers joined by |."""
    key: Key = {}
    texts = source.language.term_texts(list(map(plain_term, pairs["source"])))
    known = set(source.texts)
    for (as_name, as_words), answers in zip(texts, pairs["target"], strict=True):
        text = as_name if as_name in known else as_words
        key.setdefault(loosely(text), set()).update(map(loosely, plain_term(answers).split("|")))
    return key


def held_out_key(seeds: Seeds, source: Terms) -> Key:
    """A tenth of the lexicon's rarer terms that have a translation in the target stream."""
    stories = source.column("stories")
    # None of those that the ranker hides for training, which come first.
    chosen = ~among_first(1 - _HELD_OUT, hashes(source)) & (stories >= 3)
    chosen &= stories <= max(0.01 * len(source.corpus), 20)
    entries = seeds.entries.filter(np.append(chosen, False)[seeds.entries["source_term"].to_numpy()])
    entries = entries.filter((pl.col("target_term") >= 0).any().over("source_term"))
    key: Key = {}
    for term, answer in entries.select("source_term", "target").iter_rows():
        key.setdefault(loosely(source.texts[term]), set()).add(loosely(answer))
    return key


def in_key(source: Terms, key: Key) -> Flags:
    return np.array([loosely(text) in key for text in source.texts], bool)


def _right(pairs: Pairs, source: Terms, target: Terms, key: Key) -> Flags:
    answers = {term: key[loosely(source.texts[term])] for term in np.unique(pairs.source).tolist()}
    displays = target.table["display"].to_list()
    forms = {
        term: {loosely(displays[term]), loosely(target.texts[term])}
        for term in np.unique(pairs.target).tolist()
    }
    both = zip(pairs.source.tolist(), pairs.target.tolist(), strict=True)
    return np.array([not answers[own].isdisjoint(forms[other]) for own, other in both], bool)


def accuracy(translations: pl.DataFrame, source: Terms, target: Terms, key: Key) -> Accuracy:
    best = translations.filter(pl.col("rank") == 1, ~pl.col("seed")).sort(
        "score", descending=True, maintain_order=True
    )
    judged = best.filter(in_key(source, key)[best["source"].to_numpy()])
    right = _right(Pairs(judged["source"].to_numpy(), judged["target"].to_numpy()), source, target, key)
    likely = right[judged["score"].to_numpy() >= LIKELY]
    found = {loosely(source.texts[term]) for term in judged["source"].filter(right)}
    return Accuracy(
        terms=len(key),
        found=len(found) / len(key),
        likely=int((best["score"] >= LIKELY).sum()),
        precision=float(likely.mean()) if len(likely) else None,
        at={k: float(right[:k].mean()) for k in _AT if k <= len(right)},
    )


def grid_search(
    streams: Streams, seeds: Seeds, rejected: Pairs, settings: Settings, key: Key
) -> tuple[float, ...]:
    """The paper's weights that find most of the key, each from 0 to 1 in steps of 0.2.

    The neighbour clue is propagated once, under the given weights, rather than 1,296 times.
    """
    source, target = streams.source, streams.target
    problem = pose(source, target, seeds, rejected, streams.periods())
    clues = problem.clues | {"neighbour": propagate(problem, weights_of(settings)).neighbour}
    rows = np.flatnonzero(in_key(source.terms, key)[source.bursts.term][problem.pairs.source] & ~problem.seed)
    pairs = Pairs(
        source.bursts.term[problem.pairs.source[rows]], target.bursts.term[problem.pairs.target[rows]]
    )
    right = _right(pairs, source.terms, target.terms, key)
    values = np.stack([clues[name][rows] * (name in settings.clues) for name in PAPER_CLUES], axis=1)

    def found(weights: tuple[float, ...]) -> int:
        return int(right[pairs.places(np.minimum(values @ np.array(weights, np.float32), 1), 1) == 0].sum())

    return max([tuple(settings.weights), *product(_GRID, repeat=len(PAPER_CLUES))], key=found)


def until(streams: Streams, last_day: int) -> Streams | None:
    """The streams as they would be, had they ended on that day; None if one had not begun."""
    networks: list[Network] = []
    for network in (streams.source, streams.target):
        corpus = network.terms.corpus.until(last_day)
        if not len(corpus):
            return None
        networks.append(build_network(find_terms(corpus)))
    return in_memory(*networks)


def in_memory(source: Network, target: Network) -> Streams:
    """For networks that were never stored, so that the graph cannot be asked what is close in time."""
    own, other, bursts = source.terms.corpus.days, target.terms.corpus.days, target.bursts

    def periods() -> list[Period]:
        groups = zip(*burst_groups(source.bursts), strict=True)
        return [
            Period(rows, np.flatnonzero((bursts.start <= last) & (bursts.end >= first)))
            for rows, first, last in groups
        ]

    def windows(days: int) -> list[Window]:
        return [
            Window(np.flatnonzero(own == day), np.flatnonzero(abs(other - day) <= days))
            for day in np.unique(own)
        ]

    return Streams(source, target, periods, windows)
