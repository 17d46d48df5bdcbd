"""Teaching a stream's tagger from the names that are known in it.

Many of its other words are names too, though nothing says so. So the tagger's mistakes are held against it
only where they are sure to be mistakes: an ordinary word, or a run that cuts a known name in two.
"""

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints
from coburst.entities.forms import label_of, sampled
from coburst.entities.spans import KnownForms, best_spans, capital_runs, ends_of, foreign_runs, spans_of
from coburst.entities.tagger import ANY_TYPE, LONGEST_RUN, Tagger, run_limits
from coburst.entities.text import Text
from coburst.languages.naming import naming

#: So many spans of each known form are examples, and this many random runs for each of those.
_EXAMPLES, _RANDOM = 4, 8
_MOST_EXAMPLES = 50_000
#: Examples are taken from so many tokens.
_TAUGHT_ON = 5_000_000


def taught_tagger(
    stream: Text, names: pl.DataFrame, sure: pl.Series, words: pl.Series, unsure: pl.Series
) -> Tagger:
    """`names` has a `key`, and a `type` or null. Some are `sure`. `words` are none; the `unsure` may be."""
    text = stream.sample(_TAUGHT_ON)
    found = KnownForms(names["key"].to_numpy()).find(text)
    sure_spans = found.filter(pl.col("key").is_in(sure.implode()))
    sure_spans = best_spans(sure_spans, (sure_spans["stop"] - sure_spans["start"]).to_numpy() ** 1.15)
    found = found if text.nouns_have_capitals else pl.concat([found, capital_runs(text), foreign_runs(text)])
    is_typed = found["key"].is_in(names.drop_nulls("type")["key"].implode()).to_numpy()
    found = best_spans(found, (found["stop"] - found["start"]).to_numpy() ** 1.15 * (0.8 + 0.2 * is_typed))
    positive = sampled(found, _EXAMPLES).join(names, on="key", how="left", maintain_order="left")
    positive = positive.gather_every(positive.height // _MOST_EXAMPLES + 1)
    positive = positive.select("start", "stop", "key", label_of(pl.col("type")))
    is_unmarked = ~pl.col("key").is_in(pl.concat([names["key"], found["key"].unique(), unsure]).implode())

    def trained(*negative: pl.DataFrame) -> Tagger:
        wrong = sampled(pl.concat(negative).filter(is_unmarked), 2 * _EXAMPLES)
        return Tagger.trained(text, pl.concat([positive, wrong.with_columns(label=pl.lit(0, pl.Int64))]))

    if text.has_capitals:
        return Tagger(stream, Tagger.trained(text, positive.filter(pl.col("label") != ANY_TYPE)).weights)
    (starts, stops), random = ends_of(positive), np.random.default_rng(0)
    anywhere = random.integers(0, len(text.tokens), _RANDOM * positive.height)
    shifted = [(starts + left, stops + right) for left, right in ((-1, 0), (0, 1), (1, 0), (0, -1))]
    easy = _runs(text, anywhere, anywhere + random.geometric(0.4, len(anywhere)))
    near = pl.concat(_runs(text, *each) for each in shifted).gather_every(2)
    proposed = trained(easy.gather_every(2), near).proposals(-1.0)
    is_word = proposed["key"].is_in(words.implode()).to_numpy()
    mistaken = proposed.filter(is_word | _is_surely_wrong(text, proposed, sure_spans, names, words))
    mistaken = mistaken.gather_every(mistaken.height // (2 * _MOST_EXAMPLES) + 1)
    return Tagger(stream, trained(easy, near, mistaken).weights)


def _is_surely_wrong(
    text: Text, runs: pl.DataFrame, found: pl.DataFrame, names: pl.DataFrame, words: pl.Series
) -> Flags:
    """Those that begin or end inside a known name, that go on beyond a person's, or that hold a stop word."""
    (starts, stops), (found_starts, found_stops) = ends_of(runs), ends_of(found)

    def within(starts: Ints, stops: Ints) -> Flags:
        steps = np.zeros(len(text.tokens) + 1, np.int8)
        steps[starts] += 1
        steps[stops] -= 1
        return np.asarray(np.cumsum(steps, dtype=np.int8) > 0)

    inside = within(found_starts + 1, found_stops)
    people = found.filter(pl.col("key").is_in(names.filter(type="person")["key"].implode()))
    language, ordinary = (
        text.language,
        text.table["word_class"].is_in(list(naming(text.language).grammar_classes)),
    )
    grammar = text.among(language.stop_words - language.name_links) | ordinary.to_numpy() & (text.sizes > 1)
    is_word = (text.sizes > 1) & ~text.capitals & (not language.spaced)
    counts = np.cumsum(np.concatenate([[0], grammar[text.tokens]]), dtype=np.int32)
    in_person = np.cumsum(np.concatenate([[0], within(*ends_of(people))]), dtype=np.int32)
    has_person = in_person[stops] > in_person[starts]
    edge_is_word = [
        is_word[text.tokens[at]] & (in_person[at + 1] == in_person[at]) for at in (starts, stops - 1)
    ]
    beyond = has_person & (edge_is_word[0] | edge_is_word[1])
    # "Japan's emperor" and "Taiwan shares" end in an ordinary word that does not say what a name is.
    is_plain_end = pl.Series(text.digests[0]).is_in(words.implode()) & ~text.table["word"].str.contains(
        naming(language).head_pattern
    )
    in_name = np.cumsum(np.concatenate([[0], within(found_starts, found_stops)]), dtype=np.int32)
    beyond |= (
        (in_name[stops - 1] > in_name[starts])
        & (in_name[stops] == in_name[stops - 1])
        & is_plain_end.to_numpy()[text.tokens[stops - 1]]
        & (text.sizes[text.tokens[stops - 1]] > 1)
    )
    return np.asarray(inside[starts] | inside[stops] | (counts[stops] > counts[starts]) | beyond)


def _runs(text: Text, starts: Ints, stops: Ints) -> pl.DataFrame:
    """Those of some runs of tokens that the tagger could propose."""
    (edge, inner), tokens = run_limits(text), text.tokens
    kept = (starts >= 0) & (starts < stops) & (stops < len(tokens)) & (stops - starts <= LONGEST_RUN)
    starts, stops = starts[kept], stops[kept]
    whole = edge[tokens[starts]] & edge[tokens[stops - 1]]
    for step in range(1, LONGEST_RUN - 1):
        whole &= inner[tokens[np.minimum(starts + step, stops - 1)]]
    return spans_of(text, starts[whole], stops[whole])
