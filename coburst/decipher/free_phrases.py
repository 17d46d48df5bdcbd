"""Runs of words that may be rightly translated, and yet are no terms: 俄罗斯导弹, "Russian missile"."""

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats
from coburst.decipher.candidates import Candidates
from coburst.decipher.listed import Listed
from coburst.decipher.pairs import Pairs
from coburst.decipher.parts import ends_in_category
from coburst.languages.base import Kind
from coburst.loader.terms import Terms
from coburst.scores import LIKELY

#: What stands beside so many different names is no part of any: president, capital, troops.
_MANY_NAMES = 5
#: From this sound score, a source and a target are one name from end to end.
_SOUNDS_WHOLE = 2
#: A verb and a noun are a set phrase if they are in this share of the stories of the rarer one.
_SET = 0.1


def free_phrases(candidates: Candidates, finds: Pairs, score: Floats) -> Flags:
    """For each find, whether its source is a free phrase, as far as its best find shows."""
    material, listed = candidates.material, candidates.listed.names
    source, target = material.source, material.target
    is_best = finds.places(score, 1) == 0
    best, is_likely = finds[is_best], score[is_best] >= LIKELY
    own, other = source.table[best.source], target.table[best.target]
    is_name, names = material.listener.is_name[best.target], listed.copy()
    names[best.source[is_likely & is_name]] = True

    # A place and a common noun, or two places: Swiss glaciers, India's Punjab, Qatar and Egypt.
    holds_listed = material.source_parts.terms[best.source] @ listed > 0
    is_two = other["display"].str.contains(r"['’]s \p{Lu}| and ").to_numpy()
    free = holds_listed & (~is_name | is_two)
    # Two countries, each by one character: 中俄, China and Russia.
    is_pair = other["display"].str.contains(r"^\p{Lu}\w+( and |-)\p{Lu}\w+$") & (
        own["text"].str.len_chars() == 2
    )
    # A name and a common noun that does not say what it is: reporter Evan Gershkovich.
    free |= ~is_name & (other["display"].str.contains(r"\p{Lu}") & ~own["name"]).to_numpy()
    framed = _framed(source, material.source_parts.runs, names)[best.source]
    free |= framed
    free[is_likely & ~is_name] |= _clauses(source, own.filter(is_likely & ~is_name))
    free &= (own["words"].list.len() > 1).to_numpy() & ~candidates.listed.terms[best.source]
    # Characters also learn the sound of their meaning, so a title or a country may seem to sound right.
    sounds_whole = (candidates.pairs.look_up(candidates.heard, best) >= _SOUNDS_WHOLE) & is_name & ~is_two
    sounds_whole &= ~framed | (material.surplus.ordinary[best.source] == 0)
    free = free & ~sounds_whole | is_pair.to_numpy() & (candidates.translation.compose(best).weakest_word > 0)
    if not source.language.spaced:
        common = candidates.listed.terms & ~listed
        plain = names & ~common & (material.source_parts.terms @ common == 0)
        free |= _titled(source, material.source_parts.runs, plain, candidates.listed)[best.source]
    return finds.spread(free)


def _titled(terms: Terms, runs: pl.DataFrame, names: Flags, listed: Listed) -> Flags:
    """Which unlisted terms are a common word and then one of the `names`: 国家主席习近平, President Xi."""
    texts, text, part = terms.table["text"], pl.col("text"), pl.col("part")
    runs = runs.filter(part.is_in(texts.filter(names).implode())).with_columns(
        text=pl.lit(texts).gather("term")
    )
    words = texts.filter(listed.terms & ~listed.names & ~terms.column("name"))
    title = text.str.strip_suffix(part).str.tail(2)
    titled = runs.filter(text.str.ends_with(part), part.str.len_chars() > 1, title.is_in(words.implode()))
    # A body's name may end in a shorter one's.
    titled = titled.filter(np.array(terms.language.kinds(titled["text"].to_list()), int) != Kind.CATEGORY)
    titled = titled.filter(~ends_in_category(terms)[titled["term"].to_numpy()])
    return np.isin(np.arange(len(terms)), titled["term"]) & ~listed.terms


def _framed(terms: Terms, runs: pl.DataFrame, names: Flags) -> Flags:
    """Which terms are one of the `names` with words before or after it that go with many others, too."""
    language, text, part = terms.language, pl.col("text"), pl.col("part")
    runs = runs.filter(part.is_in(terms.table["text"].filter(names).implode()))
    runs = runs.with_columns(terms.table["text"].gather(runs["term"]))
    frames = pl.concat(
        [
            runs.filter(text.str.starts_with(part)).select(
                "term", rest=text.str.strip_prefix(part), after=True
            ),
            runs.filter(text.str.ends_with(part)).select(
                "term", rest=text.str.strip_suffix(part), after=False
            ),
        ]
    )
    rest = pl.col("rest")
    frames = frames.filter(pl.len().over("rest", "after") >= _MANY_NAMES, rest.str.len_chars() > 1)
    frames = frames.filter(~rest.str.contains(language.name_dot, literal=True))
    # A category belongs to the name: university, airport.
    is_category = np.array(language.kinds(frames["rest"].to_list()), int) == Kind.CATEGORY
    return np.isin(np.arange(len(terms)), frames["term"].filter(~(frames["after"].to_numpy() & is_category)))


def _clauses(terms: Terms, table: pl.DataFrame) -> Flags:
    """Which rows start with a number, or with a verb or adjective that they are not bound to: 提供武器."""
    language, stories = terms.language, np.append(terms.column("stories"), len(terms.corpus))
    if not language.segmented:
        return np.zeros(table.height, bool)
    first, last = (table["words"].list.get(end) for end in (0, -1))
    rarer = np.minimum(stories[terms.numbers(first)], stories[terms.numbers(last)])
    is_verb = np.array(language.kinds(first.to_list()), int) == Kind.OTHER
    is_counted = first.str.head(1).is_in(list(language.numerals)).to_numpy()
    return np.asarray((is_verb | is_counted) & (table["stories"].to_numpy() < _SET * rarer))
