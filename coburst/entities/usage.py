"""How the news prints some spellings: in which outlets, since when, and in what sentence."""

import unicodedata
from collections.abc import Iterable

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints, offsets_of
from coburst.languages import Language
from coburst.languages.base import code_points
from coburst.plain_text import plain_texts

#: A sentence of context reads best at about this many bytes, and is cut to this many characters.
BEST_CONTEXT, LONGEST_CONTEXT = 150, 300
#: What the sentence of context is, and where it stood.
CONTEXT = ("context", "context_date", "context_outlet", "context_url", "context_story")

#: A full stop soon after a capital may end "U.S." or "Gov.", and not the sentence.
_CLOSERS = r"""[”’"»」』）)]*"""
#: A sentence cut from its story might leave a change of direction open.
_DIRECTION_CHANGES = r"[\u202a-\u202e\u2066-\u2069]"
_CODE_POINTS = 0x110000


def usage(
    language: Language, spellings: pl.DataFrame, mentions: pl.DataFrame, batches: Iterable[pl.DataFrame]
) -> pl.DataFrame:
    """For each `concept` and `spelling` as printed: `text`, `stories`, `first`, `outlets` and `CONTEXT`.

    `spellings` has `concept`, `text`, `display` and `is_name`. A name counts only in the stories of which
    `mentions` has the `story` and its `row` in `spellings`, so that namesakes stay apart.
    Each batch has the `key`, `id`, `date`, `title`, `text`, `source` and `url` of some stories.
    """
    letters = _Letters(language)
    patterns = spellings.with_row_index("row").with_columns(pattern=pl.concat_list("display", "text"))
    patterns = patterns.explode("pattern")
    patterns = patterns.with_columns(pattern=letters.folded_each(patterns["pattern"])).unique(
        ["row", "pattern"]
    )
    tallies, contexts = [], list[pl.DataFrame]()
    for stories in batches:
        uses = _uses(letters, _sentences(language, stories), patterns, mentions)
        by_outlet = uses.group_by("concept", "spelling", "source")
        tallies.append(
            by_outlet.agg(
                pl.col("text").min(), stories=pl.col("story").n_unique(), first=pl.col("date").min()
            )
        )
        contexts = [_best(pl.concat([*contexts, _best(uses)]))]
    return _summed(pl.concat(tallies)).join(_described(contexts[0]), on=["concept", "spelling"])


class _Letters:
    """Folds text letter for letter, so that a place in the folded text is the same in the printed one."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._folded, self._joins = np.zeros(_CODE_POINTS, np.uint32), np.zeros(_CODE_POINTS, bool)

    def folded(self, characters: Ints) -> str:
        for code in np.unique(characters[self._folded[characters] == 0]).tolist():
            letter = chr(code)
            plain = " " if letter in "-\0" else self._language.normalise(letter)
            self._folded[code] = ord(plain if len(plain) == 1 else letter)
            # A name may touch its neighbours where no spaces are written, and in Korean its particles.
            is_spaced = self._language.spaced and unicodedata.east_asian_width(letter) != "W"
            self._joins[code] = unicodedata.category(letter)[0] in "LMN" and (is_spaced or letter.isascii())
        return self._folded[characters].tobytes().decode("utf-32-le")

    def folded_each(self, texts: pl.Series) -> pl.Series:
        return pl.Series(
            self.folded(code_points("\n".join(texts))).split("\n")[: len(texts)], dtype=pl.String
        )

    def inside_a_word(self, characters: Ints, places: Ints) -> Flags:
        return np.asarray(self._joins[characters[places - 1]] & self._joins[characters[places]])


def _sentences(language: Language, stories: pl.DataFrame) -> pl.DataFrame:
    narrow, wide = (
        "".join(sorted(mark for mark in language.sentence_ends if (mark >= "。") == is_wide))
        for is_wide in (False, True)
    )
    texts = plain_texts(stories["title"].fill_null("")) + "\n" + plain_texts(stories["text"].fill_null(""))
    texts = texts.str.replace_all(_DIRECTION_CHANGES, "")
    if narrow:
        texts = texts.str.replace_all(rf"([^\p{{Lu}}]{{3}}[{narrow}]{_CLOSERS}) ", "$1\n")
    if wide:
        texts = texts.str.replace_all(f"[{wide}]+{_CLOSERS}", "$0\n")
    sentences = stories.select("id", "date", "source", "url", story="key", sentence=texts.str.split("\n"))
    is_whole = pl.col("sentence").str.contains(rf"[^.][{narrow}{wide}]{_CLOSERS}\s*$")
    return sentences.explode("sentence").with_columns(is_whole=is_whole)


def _uses(
    letters: _Letters, sentences: pl.DataFrame, patterns: pl.DataFrame, mentions: pl.DataFrame
) -> pl.DataFrame:
    """A row for each place where a spelling stands, with how badly its sentence would serve as context."""
    characters = code_points("\n".join(sentences["sentence"]) + "\n")
    folded, wanted = pl.Series([letters.folded(characters)]), patterns["pattern"].unique().implode()
    hits = pl.DataFrame(
        {
            "start": folded.str.find_many(wanted, overlapping=True).explode().cast(pl.Int64),
            "pattern": folded.str.extract_many(wanted, overlapping=True).explode(),
        }
    ).drop_nulls()
    hits = hits.with_columns(stop=pl.col("start") + pl.col("pattern").str.len_chars())
    cuts_a_word = (letters.inside_a_word(characters, hits[end].to_numpy()) for end in ("start", "stop"))
    hits = hits.filter(~np.logical_or(*cuts_a_word))
    starts = offsets_of(sentences["sentence"].str.len_chars().to_numpy() + 1)
    places = np.searchsorted(starts, hits["start"].to_numpy(), "right") - 1
    hits = hits.hstack(sentences[places]).with_columns(offset=pl.col("start") - starts[places])
    hits = hits.join(patterns, on="pattern")
    names = hits.filter("is_name").join(mentions, on=["story", "row"], how="semi")
    hits = pl.concat([names, hits.filter(~pl.col("is_name"))])

    display, stop = pl.col("display"), pl.col("stop")
    printed = pl.col("sentence").str.slice(pl.col("offset"), stop - pl.col("start"))
    hits = hits.with_columns(printed=printed)
    printed = pl.col("printed")
    # "us" is not the US, but "Heat Wave" in a headline is a heat wave.
    hits = hits.filter((printed != printed.str.to_lowercase()) | (display == display.str.to_lowercase()))
    hits = hits.sort("start", -stop, "concept").with_columns(
        is_inside=(stop <= stop.cum_max().shift()).fill_null(False)
    )
    # "Joe Biden" is no use of the spelling "Biden".
    outer = pl.when(~pl.col("is_inside")).then("concept").forward_fill()
    hits = hits.filter(~pl.col("is_inside") | (pl.col("concept") != outer))
    is_recased = printed.str.to_lowercase() == display.str.to_lowercase()
    hits = hits.with_columns(spelling=pl.when(is_recased).then(display).otherwise(printed))
    size = pl.col("sentence").str.len_bytes().cast(pl.Float64)
    return hits.with_columns(
        # A story that repeats a term is about it, so the term is no chance run of characters there.
        flaws=8 * (printed != pl.col("spelling"))
        + 4 * pl.col("is_inside")
        + 2 * ~pl.col("is_whole")
        + (pl.len().over("concept", "story") == 1)
        + (size / BEST_CONTEXT).log(2).abs().round()
    )


def _best(uses: pl.DataFrame) -> pl.DataFrame:
    keys = ("concept", "spelling")
    uses = uses.filter(pl.col("flaws") == pl.col("flaws").min().over(keys))
    return uses.sort("date", "id", "sentence", "offset").unique(keys, keep="first")


def _described(best: pl.DataFrame) -> pl.DataFrame:
    sentence = pl.col("sentence")
    length = sentence.str.len_chars().cast(pl.Int64)
    spare = (LONGEST_CONTEXT - pl.col("printed").str.len_chars().cast(pl.Int64)) // 2
    start = pl.min_horizontal(pl.col("offset") - spare, length - LONGEST_CONTEXT).clip(0)
    context = pl.concat_str(
        pl.when(start > 0).then(pl.lit("…")),
        sentence.str.slice(start, LONGEST_CONTEXT).str.strip_chars(),
        pl.when(start + LONGEST_CONTEXT < length).then(pl.lit("…")),
        ignore_nulls=True,
    )
    values = (context, pl.col("date"), *(pl.col(name).replace("", None) for name in ("source", "url", "id")))
    return best.select("concept", "spelling", **dict(zip(CONTEXT, values, strict=True)))


def _summed(tallies: pl.DataFrame) -> pl.DataFrame:
    totals = (pl.col("text", "first").min(), pl.col("stories").sum().cast(pl.Int64))
    outlets = tallies.group_by("concept", "spelling", "source").agg(totals).sort(-pl.col("stories"), "source")
    named = pl.format("{} ({})", "source", "stories").filter(pl.col("source") != "")
    return outlets.group_by("concept", "spelling").agg(*totals, outlets=named)
