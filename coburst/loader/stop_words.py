"""The function words of a language that has no list of them."""

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints, kernel
from coburst.languages import Language
from coburst.loader.forms import is_long_enough

#: The share of the text that a function word makes up at least: if it has up to three letters, and four.
_SHARE_IF_SHORT, _SHARE_IF_LONGER = 0.0006, 0.004
_FEWEST_USES = 100
#: It leans on the next word, so it hardly ever ends a clause, as "of" does not.
_HARDLY_EVER = 0.015


def function_words(texts: list[str], running: Ints, language: Language) -> Flags:
    """[word]. `running` is the stream's tokens as words."""
    words, word = pl.DataFrame({"word": texts}, {"word": pl.String}), pl.col("word")
    closes = words["word"].is_in([*language.sentence_ends, *"¶,،"]).to_numpy()
    uses, last = _uses(running, closes).T
    share = pl.when(~is_long_enough(word, 4)).then(_SHARE_IF_SHORT).when(~is_long_enough(word, 5))
    common = (share.then(_SHARE_IF_LONGER) * len(running)).clip(_FEWEST_USES) <= pl.Series(uses)
    found = words.select((common & word.str.contains(r"^[\p{L}\p{M}]+$")).fill_null(False)).to_series()
    return np.asarray(found.to_numpy() & (last < _HARDLY_EVER * uses))


@kernel
def _uses(running: Ints, closes: Flags) -> Ints:
    """[word, 2]: in all, and at the end of a clause. Several dots only show where a text was cut short."""
    counts = np.zeros((len(closes), 2), np.int64)
    for i in range(len(running) - 2):
        counts[running[i], 0] += 1
        counts[running[i], 1] += closes[running[i + 1]] and running[i + 2] != running[i + 1]
    return counts
