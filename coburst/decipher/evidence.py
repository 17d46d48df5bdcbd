"""The stories that stand as evidence for translations: one of each language, about the same event."""

import numpy as np
import polars as pl

from coburst.arrays import Floats, Ints, kernel, mixed, ranges, utf8_of
from coburst.findings import SIDES
from coburst.loader.terms import Terms
from coburst.scores import LIKELY

#: How many pairs of stories a find gets. A lexicon's entry gets one.
_KEPT = 2
#: Without a link between stories, so many of each side are compared: for a find, and for a lexicon's entry.
_COMPARED_FOR_A_FIND, _COMPARED_FOR_AN_ENTRY = 20, 4
#: A second pair of stories is kept only if they are this alike.
_ALIKE = 0.2
#: What a day between two stories takes off their likeness.
_PER_DAY = 0.02
#: How many of a term's stories are searched for its forms in other scripts, such as 澤連斯基 for 泽连斯基.
_SEARCHED = 24

#: A sparse matrix of ones: where each row starts, and each cell's column.
_Rows = tuple[Ints, Ints]
#: Each term's stories, each story's terms, and each story's day.
_Stream = tuple[_Rows, _Rows, Ints]


def evidence(
    translations: pl.DataFrame, links: pl.DataFrame | None, source: Terms, target: Terms
) -> pl.DataFrame:
    """For both terms of some translations: the `side`, a `term`, a `story` and how it is `printed` there."""
    stories = _story_pairs(translations, links, source, target)
    sides = []
    for side, terms in zip(SIDES, (source, target), strict=True):
        forms = _Forms(terms)
        chosen = forms.printed(stories.select(term=side, story=f"{side}_story").unique())
        others = forms.in_other_scripts(chosen["term"].unique())
        others = others.join(chosen, on=["term", "printed"], how="anti")
        sides.append(pl.concat([chosen, others]).unique(["term", "story"]).with_columns(side=pl.lit(side)))
    return pl.concat(sides).sort("side", "term", "story")


def _story_pairs(
    translations: pl.DataFrame, links: pl.DataFrame | None, source: Terms, target: Terms
) -> pl.DataFrame:
    """Each `source` and `target` term with a `source_story` and a `target_story`."""
    best = translations.filter(pl.col("rank") == 1, pl.col("score") >= LIKELY)
    meanings = np.full(len(source), -1, np.int32)
    meanings[best["source"].to_numpy()] = best["target"].to_numpy()
    rarity = np.log((len(target.corpus) + 1) / np.maximum(np.diff(target.mentions.indptr), 1))
    # Only what the source language can say counts towards a story's size.
    weights = np.where(np.isin(np.arange(len(target)), meanings), rarity, 0).astype(np.float32)
    linked, chances = np.full(len(source.corpus), -1, np.int32), np.zeros(len(source.corpus), np.float32)
    if links is not None:
        own, other, chance = links.filter(pl.col("rank") == 1, pl.col("score") >= LIKELY)[*SIDES, "score"]
        linked[own.to_numpy()], chances[own.to_numpy()] = other.to_numpy(), chance.to_numpy()
    found = _best_stories(
        translations.select(pl.col(*SIDES, "seed").cast(pl.Int32)).to_numpy(order="c", writable=True),
        _stream(source),
        _stream(target),
        (linked, chances),
        (meanings, weights),
    )
    rows, places = np.nonzero(found[:, :, 0] >= 0)
    stories = found[rows, places]
    return translations.select(SIDES)[rows].with_columns(
        source_story=stories[:, 0], target_story=stories[:, 1]
    )


def _stream(terms: Terms) -> _Stream:
    by_term, by_story = terms.mentions, terms.by_story
    return (by_term.indptr, by_term.indices), (by_story.indptr, by_story.indices), terms.corpus.days


@kernel
def _best_stories(
    pairs: Ints, source: _Stream, target: _Stream, links: tuple[Ints, Floats], lexicon: tuple[Ints, Floats]
) -> Ints:
    """[pair, place, side]: linked stories if there are any, else those close in time that are most alike."""
    (own_starts, own_stories), (term_starts, terms), own_days = source
    (other_starts, other_stories), other_terms, other_days = target
    (linked, chances), (meanings, weights) = links, lexicon
    found = np.full((len(pairs), _KEPT, 2), -1, np.int32)
    meant_by = np.full(len(weights), -1, np.int32)
    for pair in range(len(pairs)):
        own_term, other_term, is_entry = pairs[pair]
        own = own_stories[own_starts[own_term] : own_starts[own_term + 1]]
        other = other_stories[other_starts[other_term] : other_starts[other_term + 1]]
        if not len(own) or not len(other):
            continue
        best, scores = found[pair, : 1 if is_entry else _KEPT], np.full(_KEPT, -np.inf)
        for story in own:
            partner = linked[story]
            if partner >= 0 and other[min(np.searchsorted(other, partner), len(other) - 1)] == partner:
                _offer(best, scores, story, partner, 1 + chances[story])
        most = _COMPARED_FOR_AN_ENTRY if is_entry else _COMPARED_FOR_A_FIND
        if best[-1, 0] < 0:
            for near in _near_in_time(own, other, own_days, other_days, most):
                story, low, size = near[0], near[1], 0.0
                for term in terms[term_starts[story] : term_starts[story + 1]]:
                    if meanings[term] >= 0:
                        meant_by[meanings[term]] = story
                        size += weights[meanings[term]]
                for partner in other[low : low + most]:
                    likeness = _likeness(story, size, meant_by, partner, other_terms, weights)
                    likeness -= _PER_DAY * abs(own_days[story] - other_days[partner])
                    _offer(best, scores, story, partner, likeness)
        if scores[1] < _ALIKE:
            best[1:] = -1
    return found


@kernel
def _near_in_time(own: Ints, other: Ints, own_days: Ints, other_days: Ints, most: int) -> Ints:
    """Of each of `most` runs of a term's stories, the one nearest in time to one of the other term.

    With it comes where the `most` stories around that one begin. Stories are numbered in order of date.
    """
    runs, place = min(most, len(own)), 0
    found = np.empty((runs, 2), np.int64)
    for run in range(runs):
        beside, least = 0, 2**31
        for story in own[run * len(own) // runs : (run + 1) * len(own) // runs]:
            while place + 1 < len(other) and other_days[other[place]] < own_days[story]:
                place += 1
            for near in range(max(place - 1, 0), place + 1):
                gap = abs(other_days[other[near]] - own_days[story])
                if gap < least:
                    found[run, 0], beside, least = story, near, gap
        found[run, 1] = max(0, min(beside - most // 4, len(other) - most))
    return found


@kernel
def _likeness(story: int, size: float, meant_by: Ints, partner: int, terms: _Rows, weights: Floats) -> float:
    """The cosine of a story, whose translations are marked in `meant_by`, and one of the other language."""
    shared = other_size = 0.0
    for term in terms[1][terms[0][partner] : terms[0][partner + 1]]:
        other_size += weights[term]
        if meant_by[term] == story:
            shared += weights[term]
    return float(shared / np.sqrt((size + 1) * (other_size + 1)))


@kernel
def _offer(best: Ints, scores: Floats, story: int, partner: int, score: float) -> None:
    """Keeps the best pair of stories, and a second that shares no story with it."""
    is_apart = story != best[0, 0] and partner != best[0, 1]
    if score > scores[0]:
        if len(best) > 1 and is_apart:
            best[1], scores[1] = best[0], scores[0]
        elif len(best) > 1 and (story == best[1, 0] or partner == best[1, 1]):
            best[1], scores[1] = -1, -np.inf
        best[0, 0], best[0, 1], scores[0] = story, partner, score
    elif len(best) > 1 and is_apart and score > scores[1]:
        best[1, 0], best[1, 1], scores[1] = story, partner, score


class _Forms:
    """Finds how a stream's stories print its terms."""

    def __init__(self, terms: Terms) -> None:
        self._terms, self._spellings = terms, pl.Series("token", terms.corpus.spellings, pl.String)
        self._letters = utf8_of(pl.Series(terms.words.texts, dtype=pl.String).gather(terms.words.of_spelling))

    def in_other_scripts(self, numbers: pl.Series) -> pl.DataFrame:
        """A story for each way in which these terms are printed, if their language has several scripts."""
        terms, texts = self._terms, self._terms.table["text"].gather(numbers)
        letters = sorted(set(terms.language.variants(set(texts.str.join("").item())).values()))
        wanted = numbers.filter(texts.str.contains_any(letters) if letters else texts.is_null()).to_numpy()
        starts, counts = terms.mentions.indptr[wanted], np.diff(terms.mentions.indptr)[wanted]
        taken = np.minimum(counts, _SEARCHED)
        steps = ranges(np.zeros_like(taken), taken) * np.repeat(counts, taken) // np.repeat(taken, taken)
        stories = terms.mentions.indices[np.repeat(starts, taken) + steps]
        mentions = pl.DataFrame({"term": np.repeat(wanted, taken), "story": stories})
        return self.printed(mentions, once=True).unique(["term", "printed"], keep="first")

    def printed(self, mentions: pl.DataFrame, once: bool = False) -> pl.DataFrame:
        """Each `term` and `story` with the form `printed` there. With `once`, repeated forms are left out."""
        corpus, mentions = self._terms.corpus, mentions.cast(pl.Int32)
        numbers, places = np.unique(mentions["term"].to_numpy(), return_inverse=True)
        starts, stops, digests = _spans(
            np.stack([places, mentions["story"].to_numpy()], axis=1),
            utf8_of(self._terms.table["words"].gather(numbers).list.join("")),
            self._letters,
            (corpus.offsets, corpus.tokens),
        )
        found = mentions.with_columns(start=starts, size=stops - starts, digest=digests).filter(
            pl.col("size") > 0
        )
        found = found.unique(["term", "digest"], keep="first", maintain_order=True) if once else found
        starts, sizes = found["start"].to_numpy(), found["size"].to_numpy()
        tokens = self._spellings.gather(corpus.tokens[ranges(starts, sizes)]).to_frame()
        tokens = tokens.with_columns(row=np.repeat(np.arange(found.height), sizes))
        phrases = tokens.group_by("row", maintain_order=True).agg("token")["token"]
        return found.select("term", "story").with_columns(printed=self._terms.language.join(phrases))


@kernel
def _spans(mentions: Ints, terms: _Rows, spellings: _Rows, stories: _Rows) -> Ints:
    """The start, stop and digest of the first tokens of each story that spell its term.

    Letters are compared, for one term may be cut into words in several ways.
    """
    (wanted, bounds), (letters, ends), (offsets, tokens) = terms, spellings, stories
    found = np.zeros((3, len(mentions)), np.int64)
    for row in range(len(mentions)):
        term, story = mentions[row]
        for start in range(offsets[story], offsets[story + 1]):
            at, stop, fits = bounds[term], start, True
            while fits and at < bounds[term + 1] and stop < offsets[story + 1]:
                for letter in range(ends[tokens[stop]], ends[tokens[stop] + 1]):
                    fits = at < bounds[term + 1] and letters[letter] == wanted[at]
                    if not fits:
                        break
                    at += 1
                stop += 1
            if fits and at == bounds[term + 1]:
                found[0, row], found[1, row] = start, stop
                for token in tokens[start:stop]:
                    found[2, row] = mixed(found[2, row], token)
                break
    return found
