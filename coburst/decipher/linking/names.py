"""Dictionary entries of several words: उत्तर प्रदेश is Uttar Pradesh, and लोकसभा is Lok Sabha."""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy.special import expit

from coburst.arrays import Floats, Matrix, matrix, row_numbers, row_sums
from coburst.decipher.linking.dictionary import Evidence, companions
from coburst.decipher.linking.matching import explained
from coburst.decipher.linking.side import entries, pair_table

Sound = Callable[[list[str], list[str]], Floats]

#: A name takes the place of its part if it is whole in this share of the stories that join the part.
_USUALLY_WHOLE = 0.7
_SWAP = {"source": "target", "target": "source"}


def with_names(evidence: Evidence, words: pl.DataFrame, sound_of: Sound) -> pl.DataFrame:
    """The word pairs and the names, as entries."""
    source, target = evidence.source, evidence.target
    ahead = _words_for_names(evidence, words, sound_of)
    back = _words_for_names(evidence.turned(), words.rename(_SWAP), lambda own, other: sound_of(other, own))
    wholes = ahead.filter("whole").select("source", target="part", whole="whole")
    words = words.join(wholes.unique(), on=["source", "target"], how="left", maintain_order="left")
    # A word that stands for a whole name explains each of its parts.
    ones = _sure(evidence, words) + _spread(ahead, len(source), target.phrases.parts)
    ones += _spread(back, len(target), source.phrases.parts).T
    return pl.concat(
        [
            entries(
                source.table,
                target.table,
                words.with_columns(score=pl.when("whole").then(0.45).otherwise(1) * pl.col("score")),
            ),
            entries(source.table, target.phrases.table, ahead),
            entries(source.phrases.table, target.table, back.rename(_SWAP)),
            entries(source.phrases.table, target.phrases.table, _names_for_names(evidence, ones.sign())),
        ]
    )


def _sure(evidence: Evidence, words: pl.DataFrame) -> Matrix:
    sure = words.filter(pl.col("score") > 0.25)
    return pair_table(evidence.source, evidence.target, sure["source"].to_numpy(), sure["target"].to_numpy())


def _spread(found: pl.DataFrame, height: int, parts: Matrix) -> Matrix:
    whole = found.filter("whole")
    return matrix(whole["source"].to_numpy(), whole["target"].to_numpy(), 1, (height, parts.shape[0])) @ parts


def _words_for_names(evidence: Evidence, words: pl.DataFrame, sound_of: Sound) -> pl.DataFrame:
    """Source words that were joined to one `part` of a name whose other parts nothing else explains."""
    source, phrases = evidence.source, evidence.target.phrases
    held = phrases.stories[evidence.links.targets]
    explainers = explained(
        evidence.own, phrases.parts, _sure(evidence, words), row_numbers(held), held.indices
    )
    held.data = (explainers[:, 0] == 1).astype(np.float32)
    held.eliminate_zeros()
    close = companions(held, evidence.own, evidence.weights, 8)
    pairs = pl.DataFrame({"source": close.indices, "target": row_numbers(close), "stories": close.data})
    parts = pl.DataFrame({"target": row_numbers(phrases.parts), "part": phrases.parts.indices})
    joined = words.select("source", "score", "sound", part="target", with_part="stories")
    pairs = (
        pairs.filter(pl.col("stories") > 1.5)
        .join(parts, on="target", maintain_order="left")
        .join(joined.filter(pl.col("score") > 0.25), on=["source", "part"], maintain_order="left")
    )
    own, other = source.table[pairs["source"]], phrases.table[pairs["target"]]
    gain = sound_of(own["text"].to_list(), other["text"].to_list()) - pairs["sound"].to_numpy()
    pairs = pairs.with_columns(gain=gain, share=pl.col("stories") / pl.col("with_part"))
    # A surname that sounds right by itself is no translation of the full name.
    louder = (pl.col("gain") > 0) & (pl.col("gain") + pl.col("sound") > 2)
    by_meaning = (other["name"] | own["name"]) & pl.Series(~source.is_bound[pairs["source"].to_numpy()])
    pairs = pairs.filter(
        louder | (pl.col("sound") < 0) & by_meaning & (pl.col("stories") > 2.5),
        pl.col("share") > 0.3,
    )
    sure = (pl.col("score") + louder * (1 - pl.col("score")) * 0.7) * (pl.col("share") + 0.2).clip(0, 1)
    pairs = pairs.with_columns(score=sure * pl.when(louder).then(1).otherwise(0.9))
    pairs = pairs.with_columns(whole=pl.col("share") > _USUALLY_WHOLE)
    return pairs.sort("score", "gain", descending=True, maintain_order=True)


def _names_for_names(evidence: Evidence, ones: Matrix) -> pl.DataFrame:
    """Phrases that keep each other company, and whose words translate each other. One at least is a name."""
    source, target, weights = evidence.source.phrases, evidence.target.phrases, evidence.weights
    own, other = source.stories[evidence.links.sources], target.stories[evidence.links.targets]
    close = companions(own, other, weights, 12)
    sources, targets, together = row_numbers(close), close.indices, close.data
    sizes = np.column_stack([row_sums(source.parts)[sources], row_sums(target.parts)[targets]])
    complete = (explained(source.parts, target.parts, ones, sources, targets) >= sizes).all(axis=1)
    named = source.table["name"].to_numpy()[sources] | target.table["name"].to_numpy()[targets]
    share = together / ((own.T @ weights)[sources] + 0.5)
    score = expit(np.log(together.clip(max=8)) + 3.5 * share - 1.8)
    pairs = pl.DataFrame({"source": sources, "target": targets, "stories": together, "score": score})
    return pairs.filter(complete & named)
