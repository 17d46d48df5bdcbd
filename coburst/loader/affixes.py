"""Learning from a stream which endings and prefixes its words take, and so which words are forms of others.

An ending is real if many words come both with and without it, often in one story: Трампа and Трамп, Байдена
and Байден. Where one ending replaces another, as in Москву and Москва, the base more often opens a sentence.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import Matrix, row_sums
from coburst.loader.forms import RULES, is_long_enough, undone

_LONGEST_AFFIX, _LONGEST_RESTORED = 4, 3
#: Rules are learned from so many of the commonest words.
_MOST_WORDS = 15_000
#: A rule needs so many pairs of words, and must hold for this share of the words with its affix.
_FEWEST_PAIRS, _LEAST_WEIGHT = 4, 0.2
#: Its weight, times the share of the possible bases that have such a form.
_LEAST_USE = 0.004
#: Its pairs must meet in a story at least this much as often as those of all rules do.
_LEAST_COMPANY = 0.4
#: A form may be this many times commoner, against its base, than the rule's forms usually are.
_SURPRISE = 12
#: A word takes particles if it does so in this share of its uses.
_OFTEN = 0.05
_RULE = ["front", "affix", "restored"]


@dataclass(frozen=True)
class Usage:
    """`words` has a row per normalised `word`, with its `count` and its `openings` of sentences.

    An `open` word may be a form of another, unless it is `fixed`, as a country's name is. Rules are learned
    from each `example`.
    """

    words: pl.DataFrame
    stories: Matrix  # [word's `number`, story]

    def examples(self) -> pl.DataFrame:
        return self.words.filter("example").sort("count", "word", descending=[True, False]).head(_MOST_WORDS)

    def meet(self, pairs: pl.DataFrame) -> pl.Series:
        """Whether the words of `number` and `number_base` are ever in one story."""
        forms, bases = (self.stories[pairs[side].to_numpy()] for side in ("number", "number_base"))
        return pl.Series(np.asarray(row_sums(forms.multiply(bases)) > 0))


def listed_rules(usage: Usage, particles: frozenset[str]) -> pl.DataFrame:
    """From `Language.particles`, in the columns of `RULES`."""
    parts, words = (each.split("-") for each in particles), usage.examples()["word"]
    rows = [
        (True, first, last, 0.5, True) if first else (False, last, "", 0.5, True) for first, last in parts
    ]
    rules = pl.DataFrame(rows, RULES, orient="row")
    is_known = pl.col("base").is_in(usage.words["word"].implode())
    seen = undone(words, rules).group_by(_RULE).agg(weight=(is_known.sum() + 1) / (pl.len() + 2))
    return rules.update(seen, on=_RULE).sort(_RULE)


def learned_rules(usage: Usage, cased: bool) -> pl.DataFrame:
    """The affixes that the stream shows, each both ways round; in the columns of `RULES`.

    Without capitals, names cannot be told from verbs and adjectives, so there an affix replaces nothing.
    """
    affix, restored = pl.col("affix"), pl.col("restored")
    splits = _splits(usage.examples(), [False] if cased else [False, True])
    bases = splits.filter(affix.str.len_chars() <= _LONGEST_RESTORED * cased).rename({"affix": "restored"})
    # A rule may ask for one letter before the ending: "ии" for "ия" is surer than "и" for "я".
    pairs = splits.join(bases, on=["front", "stem"], suffix="_base")
    pairs = pairs.filter(affix.str.head(2) != restored.str.head(2)).filter(
        pl.len().over(_RULE) >= _FEWEST_PAIRS
    )
    weight, use = (
        (pl.sum(f"say{side}") / (pl.col(f"all_say{side}") + 1)).over(_RULE) for side in ("", "_base")
    )
    pairs = pairs.with_columns(weight=weight, holds=(weight >= _LEAST_WEIGHT) & (weight * use >= _LEAST_USE))
    pairs = pairs.filter(
        pl.col("holds")
        .any()
        .over("front", pl.min_horizontal(affix, restored), pl.max_horizontal(affix, restored))
    )
    if cased:
        met = pl.col("met").mean()
        pairs = pairs.with_columns(met=usage.meet(pairs)).filter(met.over(_RULE) >= _LEAST_COMPANY * met)
    rules = pairs.unique(_RULE)
    narrower = rules.filter(affix.str.head(1) == restored.str.head(1)).join(
        rules, left_on=[affix.str.slice(1), restored.str.slice(1)], right_on=[affix, restored], how="semi"
    )
    particle = affix.str.contains("^['’]") | (not cased)
    rules = rules.join(narrower, on=_RULE, how="anti").with_columns(particle=particle)
    return rules.select(RULES.names()).sort(_RULE)


def _splits(words: pl.DataFrame, fronts: list[bool]) -> pl.DataFrame:
    """Every way to cut a word into a `stem` and an `affix`. A rare word has less `say`."""
    word = pl.col("word")
    affixes = pl.concat(
        words.select(front=pl.lit(front), affix=word.str.head(size) if front else word.str.tail(size))
        for front in fronts
        for size in range(_LONGEST_AFFIX + 1)
    )
    splits = undone(words["word"], affixes.unique().with_columns(restored=pl.lit("")))
    own = words[splits["row"]]
    splits = splits.select("front", "stem", "affix", number=own["number"], say=own["count"].clip(0, 10))
    return splits.with_columns(all_say=pl.sum("say").over("front", "affix"))


def base_forms(usage: Usage, rules: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `word` and `base` of the words that are forms of others; and the rules that lead towards bases."""
    words = usage.words.filter("open", ~pl.col("fixed"))
    pairs = (
        undone(words["word"], rules)
        .join(words, on="word")
        .join(usage.words, left_on="base", right_on="word", suffix="_base")
    )
    count, base_count = pl.col("count"), pl.col("count_base")
    opens, base_opens = (pl.col(f"openings{side}") / (pl.col(f"count{side}") + 3) for side in ("", "_base"))
    vote = (base_opens - opens).sign() * pl.min_horizontal(count, base_count, 10)
    shortens = pl.col("affix").str.len_chars() > pl.col("restored").str.len_chars()
    pairs = pairs.with_columns(
        forward=pl.col("particle") | (vote.sum().over(_RULE) + 0.5 * shortens > 0),
        ratio=(count / base_count).median().over(_RULE),
    )
    # One word may go against its rule: Chin is a form of Chiny, though Polish cases mostly add a letter.
    own_way = (opens > 2 * base_opens + 0.1) | (opens > 0.7 * base_opens) & (count > 2 * base_count)
    own_way &= (pl.col("openings") >= 5) & ~pl.col("particle")
    other_way = (base_opens > 2 * opens + 0.1) & (pl.col("openings_base") >= 5)
    towards_base = pl.when("forward").then(~own_way).otherwise(other_way) | pl.col("fixed_base")
    # بوتين is not ب and وتين, which is far rarer. And two short, rare words are often alike by chance.
    plausible = count <= 2 + _SURPRISE * pl.col("ratio").clip(0, 1) * base_count
    plausible |= pl.col("fixed_base") & ~pl.col("particle")
    plausible &= is_long_enough(pl.col("stem"), 4) | (base_count >= 5)
    steps = pairs.filter(towards_base, plausible)
    steps = steps.filter(~pl.col("particle") | ~pl.col("word").is_in(_hosts(steps).implode()))
    backward = pairs.filter(~pl.col("forward")).select(_RULE)
    return _followed(steps), rules.join(backward, on=_RULE, how="anti", maintain_order="left")


def _hosts(steps: pl.DataFrame) -> pl.Series:
    """Words that take particles themselves: فانس is not ف and انس, for there is also لفانس."""
    direct = steps.select("word", further="base")
    # Endings pile up, as in 미국에서부터, so a word far rarer than its base is no host for taking one more.
    doubtful = steps.filter(pl.col("front") | (2 * pl.col("count") >= pl.col("count_base")))
    chains = steps.join(doubtful.select("word", further="base"), left_on="base", right_on="word")
    chains = chains.join(direct, on=["word", "further"], how="anti")
    forms = chains.unique(["word", "base"]).group_by("base").agg(pl.sum("count"), pl.first("count_base"))
    return forms.filter(pl.col("count") >= _OFTEN * pl.col("count_base"))["base"]


def _followed(steps: pl.DataFrame) -> pl.DataFrame:
    """Each word's likeliest step to a word that is no form of any other, or else two such steps."""
    is_last = ~pl.col("base").is_in(pl.col("word").implode())
    best = (
        steps.with_columns(last=is_last, odds=pl.col("weight") * pl.col("count_base"))
        .sort("last", "odds", "base", descending=True)
        .filter(pl.col("word").is_first_distinct())
    )
    direct = best.filter("last").select("word", "base")
    onward = best.filter(~pl.col("last")).select("word", via="base")
    return pl.concat([direct, onward.join(direct, left_on="via", right_on="word").drop("via")])
