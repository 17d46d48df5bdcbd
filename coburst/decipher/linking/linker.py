"""Story links and a dictionary, each improved by the other in turn (after Dubey et al.)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy.special import expit

from coburst.arrays import Floats, Ints, Matrix, row_numbers, row_sums, scaled
from coburst.decipher.linking.dictionary import Evidence, induce_words
from coburst.decipher.linking.links import Links, find_links
from coburst.decipher.linking.loose import LooseLinks
from coburst.decipher.linking.names import with_names
from coburst.decipher.linking.nearest import Window
from coburst.decipher.linking.seeds import lexicon_words, same_consonants, same_spelling
from coburst.decipher.linking.side import Side, pair_table
from coburst.decipher.sound import AMPLE_NAMES, learn_sounds, letters_of, names_of

_MOST_ROUNDS = 8
#: The rounds end when one adds less than this share to the expected number of right links.
_SETTLED = 0.03
#: A lexicon with this many pairs of words in the streams needs no guesses from romanisation.
_AMPLE_LEXICON = 20_000
#: Sounds are learned from so many induced pairs. Fewer teach less than the guesses from romanisation did.
_FEWEST_EXAMPLES, _MOST_EXAMPLES = 50, 4000
#: Two streams largely translate each other if there are so many sure links to a story of the smaller one.
_PARALLEL = 0.3
#: How far the one meaning of a cognate is trusted.
_COGNATE = 0.8
#: Streams with fewer stories have too few loose links to learn from.
_FEWEST_STORIES = 500
#: The loose rounds end when one adds less than this share to the weight of the links.
_LOOSELY_SETTLED = 0.05


@dataclass(frozen=True)
class Round:
    """One pass over the stories."""

    links: Links
    evidence: Evidence
    #: As `induce_words` gives them.
    words: pl.DataFrame
    #: Entries with several words on a side, if the links were loose.
    phrases: pl.DataFrame | None = None


class Linker:
    """Holds what is known so far: a table of word translations, and a sound model."""

    def __init__(
        self, source: Side, target: Side, entries: pl.DataFrame, hints: pl.DataFrame, cognates: pl.DataFrame
    ) -> None:
        """All three are in the columns of `Seeds.entries`. The last two serve only a small lexicon."""
        self.source, self.target, self._letters = source, target, letters_of(target.romanised)
        self._listed = lexicon_words(source, target, entries).maximum(same_spelling(source, target))
        self._is_ample = self._listed.nnz >= _AMPLE_LEXICON
        self._names = names_of(entries)
        self._knows_names = self._names.height >= AMPLE_NAMES
        self._finds, self._expected = self._names.clear(), 0.0
        #: What loose links showed, if the streams have too few sure ones.
        self._loose: Round | None = None
        self._guesses = self._hints = Matrix(self._listed.shape, dtype=np.float32)
        if not self._is_ample:
            self._guesses, self._hints = same_consonants(source, target), lexicon_words(source, target, hints)
            # A word that may mean many things says little about each.
            related = lexicon_words(source, target, cognates)
            related = scaled(related, rows=_COGNATE / np.sqrt(np.maximum(row_sums(related), 1)))
            self._hints = self._hints.maximum(related)
        if not self._knows_names:
            self._names = pl.concat([self._names, names_of(hints)])
        #: [source word, target word]: how far each translation is trusted, up to 1.
        self.table = self._listed.maximum(self._guesses).maximum(self._hints)
        alike = self._guesses > (np.inf if self._knows_names else 0.7)
        self._learn_sounds(row_numbers(alike), alike.indices)

    @property
    def is_loose(self) -> bool:
        """Whether it learned from loose links, for want of sure ones."""
        return self._loose is not None

    def add(self, entries: pl.DataFrame, as_listed: bool = True) -> None:
        """Link by more entries from now on. Those added `as_listed` are also favoured in the dictionary."""
        more = lexicon_words(self.source, self.target, entries)
        self._hints, self.table = self._hints.maximum(more), self.table.maximum(more)
        self._listed = self._listed.maximum(more) if as_listed else self._listed

    def hear(self, transliterations: pl.DataFrame) -> None:
        """Link by these finds, and learn sounds from them."""
        self.add(transliterations, as_listed=False)
        self._finds = transliterations.select("source", "target")
        self._learn_sounds(np.empty(0, int), np.empty(0, int))

    def link(self, windows: Sequence[Window], keep: int = 0) -> Links:
        return find_links(self.source, self.target, self.table, windows, keep)

    def learn(self, windows: Sequence[Window]) -> Round:
        """Link, induce words from the links, and link again with those, until that gains little."""
        stories = min(len(self.source.days), len(self.target.days))
        if not self._is_ample and stories >= _FEWEST_STORIES and not self._expected:
            (loose, words), links = self._learn_loosely(windows), self.link(windows)
            if links.probabilities.sum() < _PARALLEL * stories:
                phrases = loose.phrases(words, self._listed.maximum(self._hints), self._sound_of)
                self._loose = Round(links, loose.evidence, words, phrases)
                return self._loose
            self._expected = 1.0
        for _ in range(2 if self._is_ample else _MOST_ROUNDS):
            latest = self.induce(self.link(windows), by_lead=not (self._expected or self._is_ample))
            before, self._expected = self._expected, float(latest.links.probabilities.sum())
            if self._expected <= before * (1 + _SETTLED):
                break
            self._listen_to(latest.words.filter(pl.col("score") > 0.7))
            self.adopt(latest)
        return latest

    def _learn_loosely(self, windows: Sequence[Window]) -> tuple[LooseLinks, pl.DataFrame]:
        listed, weight = self._listed.maximum(self._hints), 0.0
        table = listed.maximum(self._heard_guesses())
        for number in range(_MOST_ROUNDS):
            links = LooseLinks(self.source, self.target, table, windows)
            words = links.words(listed, self._sound_of)
            if number % 2 == 0:
                self._listen_to(words.filter(pl.col("score") > 0.4), _FEWEST_EXAMPLES)
            likely = words.filter(pl.col("score") > 0.03)
            own, other, score = (likely[name].to_numpy() for name in ("source", "target", "score"))
            table = pair_table(self.source, self.target, own, other, np.sqrt(score))
            table = table.maximum(listed).maximum(self._heard_guesses())
            before, weight = weight, float(links.evidence.weights.sum())
            if weight <= before * (1 + _LOOSELY_SETTLED):
                break
        self.table = table
        return links, words

    def _listen_to(self, words: pl.DataFrame, fewest: int = 0) -> None:
        """Learn sounds from the names and the borrowed words among induced ones, if there are so many."""
        is_name = pl.lit(pl.Series(self.target.is_name)).gather("target")
        examples = words.filter(is_name | (pl.col("sound") > 0) & self.source.language.spaced)
        if not self._knows_names and examples.height >= fewest:
            self._learn_sounds(examples["source"].to_numpy(), examples["target"].to_numpy())

    def adopt(self, latest: Round) -> None:
        """Link by a round's words from now on, in place of the last one's."""
        learned = self._trusted(latest.words).maximum(self._heard_guesses())
        self.table = self._listed.maximum(self._hints).maximum(learned)

    def induce(self, links: Links, by_lead: bool = False) -> Round:
        """From sound alone no link is very alike, so at first only its lead over its rivals counts."""
        if self._loose:
            return replace(self._loose, links=links)
        weights = (
            expit(30 * (links.margins - 0.03)) if by_lead else links.probabilities * (links.margins >= 0)
        )
        sure = weights > 0.5
        evidence = Evidence(self.source, self.target, links.where(sure), weights[sure].astype(np.float32))
        return Round(links, evidence, induce_words(evidence, self._listed, self._sound_of))

    def entries(self, latest: Round) -> pl.DataFrame:
        """The induced words, and the names of several words that they show."""
        romanise = self.target.language.romanise
        found = with_names(
            latest.evidence, latest.words, lambda own, other: self.sounds.score(own, [*map(romanise, other)])
        )
        return found if latest.phrases is None else pl.concat([found, latest.phrases])

    def _sound_of(self, sources: Ints, targets: Ints) -> Floats:
        return self.sounds.score_pairs(self._units, self._letters, sources, targets)

    def _learn_sounds(self, sources: Ints, targets: Ints) -> None:
        step, own, other = len(sources) // _MOST_EXAMPLES + 1, self.source, self.target
        words = {"source": own.table["text"].gather(sources), "target": other.table["text"].gather(targets)}
        guessed = pl.concat([self._finds, pl.DataFrame(words)[::step]])
        self.sounds = learn_sounds(self._names, own.language, other.language, own.texts, guessed)
        self._units = self.sounds.units_of(own.texts)

    def _trusted(self, words: pl.DataFrame) -> Matrix:
        """A pair that only one link supports would do nothing but confirm that link.

        Without an ample lexicon, a word's second and third translations get more say, for nothing else
        supplies them.
        """
        words = words.filter((pl.col("stories") > 1.2) | (pl.col("sound") > 2), pl.col("score") > 0.03)
        weights = np.minimum(1, 1.3 * words["score"].to_numpy() ** (1 if self._is_ample else 0.5))
        pairs = words["source"].to_numpy(), words["target"].to_numpy()
        return pair_table(self.source, self.target, *pairs, weights)

    def _heard_guesses(self) -> Matrix:
        """The guesses from romanisation that the learned sounds bear out."""
        heard = self._guesses.copy()
        heard.data = expit(self._sound_of(row_numbers(heard), heard.indices) - 3)
        return heard.multiply(heard > 0.2).tocsr()
