"""Prior knowledge: the lexicon in the streams' own words, and tokens that need no translation."""

from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from coburst.arrays import Flags
from coburst.decipher.pairs import Pairs
from coburst.decipher.parts import units_of
from coburst.loader.terms import Terms

#: In one language, a term stands for itself if the target uses it at least this much as often as the source.
_LEAST_USE = 0.1


@dataclass(frozen=True)
class Seeds:
    #: The lexicon, with `source_words` and `target_words` as the streams have them, and the terms
    #: `source_term` and `target_term`, or -1.
    entries: pl.DataFrame
    #: Terms that are written alike in both streams.
    identical: Pairs
    #: Pairs that the user accepted, which the news cannot overrule.
    accepted: Pairs = field(default_factory=Pairs.none)

    def pairs(self) -> Pairs:
        both = self.entries.filter(pl.col("source_term") >= 0, pl.col("target_term") >= 0)
        return Pairs.of(both["source_term"].to_numpy(), both["target_term"].to_numpy()) | self.identical

    def texts(self, side: str, terms: Terms) -> pl.Series:
        """One side of each entry, as the stream's terms and words are written."""
        term, words = self.entries[f"{side}_term"], self.entries[f"{side}_words"]
        return (
            terms.table["text"]
            .gather(term.replace(-1, None))
            .fill_null(words.list.join(terms.language.joiner))
        )

    def covers(self, terms: int) -> Flags:
        """Which source terms have an entry, whether or not its translation is in the target stream."""
        covered = np.zeros(terms + 1, bool)
        covered[self.entries["source_term"].to_numpy()] = covered[self.identical.source] = True
        return covered[:-1]

    def of_commonest(self, source: Terms, size: int) -> "Seeds":
        """Only the entries of the `size` source terms that most stories use."""
        listed = np.unique(self.entries["source_term"].to_numpy())
        listed = listed[listed >= 0]
        commonest = listed[np.argsort(-source.column("stories")[listed], kind="stable")[:size]]
        return replace(
            self, entries=self.entries.filter(np.isin(self.entries["source_term"].to_numpy(), commonest))
        )

    def with_entries(self, more: pl.DataFrame) -> "Seeds":
        return replace(self, entries=pl.concat([self.entries, more]))

    def without_pairs(self, rejected: Pairs) -> "Seeds":
        listed = Pairs(self.entries["source_term"].to_numpy(), self.entries["target_term"].to_numpy())
        identical = self.identical[~rejected.holds(self.identical)]
        return replace(self, entries=self.entries.filter(~rejected.holds(listed)), identical=identical)

    def without(self, hidden: Flags) -> "Seeds":
        """As if the lexicon lacked the flagged source terms."""
        kept = ~np.append(hidden, False)[self.entries["source_term"].to_numpy()]
        return replace(self, entries=self.entries.filter(kept))


def find_seeds(source: Terms, target: Terms, lexicon: pl.DataFrame) -> Seeds:
    """Numbers, dates, URLs, currency signs, emoticons and Latin-script tokens stand for themselves."""
    entries = lexicon.with_columns(
        *_as_terms(source, lexicon["source"]), *_as_terms(target, lexicon["target"])
    )
    entries = entries.filter(pl.col("source_words").list.len() > 0, pl.col("target_words").list.len() > 0)
    twins = target.numbers(source.table["text"])
    shared = np.flatnonzero(twins >= 0)
    if source.language.code == target.language.code:
        # The mainland's press may quote Taiwan's 川普 now and then, and yet its own word is 特朗普.
        own, other = (each.column("stories") / len(each.corpus) for each in (source, target))
        shared = shared[other[twins[shared]] >= _LEAST_USE * own[shared]]
    return Seeds(entries, Pairs.of(shared, twins[shared]))


def prior_knowledge(
    source: Terms, target: Terms, lexicon: pl.DataFrame, size: int | None, corrections: pl.DataFrame
) -> tuple[Seeds, Pairs]:
    """The seeds, with the pairs that the user accepted; and the pairs that the user rejected."""
    seeds = find_seeds(source, target, lexicon)
    if size is not None:
        seeds = seeds.of_commonest(source, size)
    own, other = source.numbers(corrections["source"]), target.numbers(corrections["target"])
    verdict, present = corrections["accepted"].to_numpy(), (own >= 0) & (other >= 0)
    accepted, rejected = (
        Pairs.of(own[present & each], other[present & each]) for each in (verdict, ~verdict)
    )
    seeds = seeds.without_pairs(rejected).with_entries(as_entries(source, target, accepted))
    return replace(seeds, accepted=accepted), rejected


def as_entries(source: Terms, target: Terms, pairs: Pairs) -> pl.DataFrame:
    """Pairs of terms in the columns of `Seeds.entries`."""
    own, other = source.table[pairs.source], target.table[pairs.target]
    return pl.DataFrame(
        {
            "source": own["text"],
            "target": other["display"],
            "name": other["name"],
            "source_words": units_of(source).gather(pairs.source),
            "source_term": pairs.source,
            "target_words": units_of(target).gather(pairs.target),
            "target_term": pairs.target,
        }
    )


def _as_terms(terms: Terms, phrases: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Each phrase's words (characters, in a language without spaces) and its term."""
    language, phrases = (
        terms.language,
        phrases.str.normalize("NFKC").str.replace_all(r"\s+", " ").str.strip_chars(),
    )
    if language.spaced:
        tokens = language.space(phrases).str.extract_all(language.token)
        in_stream = set(terms.words.texts)
        spellings = tokens.explode().drop_nulls().unique()
        plain = [language.normalise(spelling) for spelling in spellings]
        bases = terms.words.forms.bases(pl.Series(plain, dtype=pl.String))
        options = zip(plain, bases, strict=True)
        known = pl.Series(
            [
                word if word in in_stream else base if base in in_stream else language.lemma(word)
                for word, base in options
            ],
            dtype=pl.String,
        )
        words = tokens.list.eval(pl.element().replace_strict(spellings, known, return_dtype=pl.String))
        names = terms.table["words"].list.join(" ")
    else:
        # In one string, because a call per entry would take seconds.
        normal = language.normalise("\n".join(["", *phrases])).split("\n")[1:]
        words, names = pl.Series(normal, dtype=pl.String).str.split(""), terms.table["text"]
    distinct = names.arg_unique()
    numbers = words.list.join(language.joiner).replace_strict(
        names.gather(distinct), distinct, default=-1, return_dtype=pl.Int32
    )
    return words.alias(f"{phrases.name}_words"), numbers.alias(f"{phrases.name}_term")
