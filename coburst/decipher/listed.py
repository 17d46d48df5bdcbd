"""The lexicon proposes and the news decides.

A lexicon may describe a name (Shanghai municipality), spell it as no paper does (Lukachenko), or give another
sense (Sichuanese pidgin for 川普, which is Trump). So listed names are ranked like unknown terms, with a head
start for what the lexicon says.
"""

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, group_max
from coburst.decipher.pairs import Pairs
from coburst.decipher.scored import scored_table
from coburst.decipher.seeds import Seeds
from coburst.loader.terms import Terms
from coburst.scores import LIKELY

#: In log odds: what an entry gains, and what its rivals lose if it is a name and if it is a common word.
_HEAD_START, _AGAINST_NAME, _AGAINST_WORD = 3.0, -0.5, -3.0
#: Linked stories must favour a later sense or a find so many times, for it to come before the first sense.
_CLEARLY = 1.5
#: The association from which linked stories bear an entry out, and from which a common word may be a name.
_BORNE_OUT, _STRIKING = 0.02, 0.2


class Listed:
    """What a lexicon says about the source's terms."""

    def __init__(self, source: Terms, target: Terms, seeds: Seeds) -> None:
        entries = seeds.entries.filter(pl.col("source_term") >= 0)
        self._target_names, self.pairs = target.column("name"), seeds.pairs()
        self.terms, self.names = seeds.covers(len(source)), np.zeros(len(source), bool)
        self.names[entries.filter("name")["source_term"].to_numpy()] = True
        #: Neither written alike in both streams, nor settled by the user.
        self.open = self.terms.copy()
        self.open[(seeds.identical | seeds.accepted).source] = False
        names = entries.filter(self.names[entries["source_term"].to_numpy()])
        first = names.unique("source_term", keep="first").filter(pl.col("target_term") >= 0)
        self._first_senses = Pairs.of(first["source_term"].to_numpy(), first["target_term"].to_numpy())
        names, words = names.filter(pl.col("target_words").list.len() > 1), pl.col("target_words")

        def named(text: pl.Expr) -> Pairs:
            found = target.numbers(names.select(text).to_series())
            kept = np.append(self._target_names, False)[found]
            return Pairs.of(names["source_term"].to_numpy()[kept], found[kept])

        #: A name's first and last word, one of which may be all that the term says.
        self.ends = named(words.list.first()) | named(words.list.last())
        initials = named(words.list.eval(pl.element().str.head(1)).list.join(""))
        self._favoured = self.pairs | initials
        self.proposals = self._favoured | self.ends

    def doubted(self, pairs: Pairs, association: Floats) -> Flags:
        """The terms to rank: names, and common words that go with a name far more than with their entries."""
        by_name = group_max(pairs.source, association * self._target_names[pairs.target], len(self.terms))
        striking = by_name > np.maximum(_STRIKING, 2 * _CLEARLY * self._support(pairs, association))
        return np.asarray(self.open & (self.names | striking))

    def log_odds(self, pairs: Pairs) -> Floats:
        """What the lexicon adds to the ranker's."""
        against = np.where(self.names, _AGAINST_NAME, _AGAINST_WORD * self.terms)[pairs.source]
        return np.where(self._favoured.holds(pairs), _HEAD_START, against).astype(np.float32)

    def overruled_by(self, finds: Pairs, score: Floats, pairs: Pairs, association: Floats) -> Flags:
        """Which of these best candidates of listed terms take the place of their entries."""
        support = self._support(pairs, association)[finds.source]
        is_better = (pairs.look_up(association, finds) >= _CLEARLY * support) & ~self.pairs.holds(finds)
        return np.asarray(is_better & (score > LIKELY) & self._target_names[finds.target])

    def borne_out(self, overruled: Pairs, pairs: Pairs, association: Floats) -> pl.DataFrame:
        """The pairs that linked stories bear out, and those that are names or a term's only one.

        They score 1, unless that would put them before a find or a first sense that deserves to lead.
        """
        known, story = self.pairs, np.minimum(pairs.look_up(association, self.pairs), 1)
        named = self._target_names[known.target] & (known.best(story) <= _BORNE_OUT)
        kept = (story > _BORNE_OUT) | named | (known.total(np.ones(len(known))) == 1)
        is_first = self._first_senses.holds(known) & kept & self.open[known.source]
        first = known.best(np.where(is_first, story, -1))
        yields = (
            ~is_first & (story >= first) & (story <= np.maximum(_CLEARLY * first, _BORNE_OUT)) & (first >= 0)
        )
        score = np.where(yields | np.isin(known.source, overruled.source), LIKELY, 1)
        return scored_table(known[kept], score[kept], True, {"story": story[kept]})

    def _support(self, pairs: Pairs, association: Floats) -> Floats:
        """For each source term, the highest association of an entry."""
        best: Floats = group_max(self.pairs.source, pairs.look_up(association, self.pairs), len(self.terms))
        return best
