"""Scoring every candidate, and what the best of them add to what is known."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints, Matrix, group_max
from coburst.cluster import partitioned
from coburst.decipher.candidates import Candidates, Knowledge
from coburst.decipher.examples import HiddenEntries
from coburst.decipher.free_phrases import free_phrases
from coburst.decipher.pairs import Pairs
from coburst.decipher.ranker import SURPLUS, SURPLUS_WEIGHT, Ranker, probabilities, train_ranker
from coburst.decipher.scored import BEST_FEW, scored_table
from coburst.decipher.seeds import as_entries
from coburst.decipher.support import support
from coburst.decipher.variants import pool_variants
from coburst.decipher.wholeness import FLAWED, as_wholes
from coburst.scores import LOWEST_SCORE

_SOURCES_PER_BATCH = 2000
#: The probabilities from which a find counts as a neighbour, and from which it counts as an entry.
_PLAUSIBLE, _CONFIDENT = 0.2, 0.7
#: Doubtful finds may teach sounds, since no term is scored by what it taught itself.
_WORTH_HEARING = 0.3
#: A term's best guess is kept down to here, for a person to look at, or always if it is in so many stories.
_LOWEST_GUESS, _RECURRING = 0.001, 10
#: A term with no likelier candidate is not ranked again; and the same for a recurring one.
_HOPELESS = (0.0005, 0.0001)
#: A common word may be rendered with a part left out, as 作出贡献 is by "contribute". That counts so much.
_LOOSE = 0.1


@dataclass(frozen=True)
class Ranking:
    candidates: Candidates
    rows: Ints  # the candidates of the terms that were ranked
    pairs: Pairs  # those rows
    score: Floats
    examples: int  # how many the last ranker learned from
    rankers: tuple[Ranker, ...]

    def knowledge(self, prior: Knowledge) -> Knowledge:
        """With the finds. A wrong one would spread, so only plain names serve as parts of longer terms."""
        material, pairs, score = self.candidates.material, self.pairs, self.score
        plain = (material.surplus.ordinary[pairs.source] == 0) & (
            material.target_parts.sizes[pairs.target] <= 2
        )
        parts = as_entries(material.source, material.target, pairs[(score > _CONFIDENT) & plain])
        finds = pairs[score > _PLAUSIBLE].matrix(score[score > _PLAUSIBLE], material.shape)
        return replace(prior, parts=pl.concat([prior.parts, parts]), scores=prior.scores + finds)

    def hopeful(self) -> Flags:
        """[source term]: whether it is worth ranking again."""
        stories = self.candidates.material.source.column("stories")
        best = group_max(self.pairs.source, self.score, len(stories))
        return np.asarray(best > np.where(stories < _RECURRING, *_HOPELESS))

    def transliterations(self) -> pl.DataFrame:
        """The finds that sound alike, in the columns of `Seeds.entries`."""
        material = self.candidates.material
        targets = self.pairs.target
        audible = self.candidates.sounds_whole(self.rows) & (material.target_parts.sizes[targets] == 1)
        # A character that stands for a meaning would pass for the sound of its translation.
        audible &= material.source.language.spaced | material.listener.is_name[targets]
        return as_entries(
            material.source, material.target, self.pairs[(self.score > _WORTH_HEARING) & audible]
        )

    def translations(self, clues: Collection[str], dictionary: Matrix | None) -> pl.DataFrame:
        """The best few of each term that the seeds lack, and the seeds, in the columns of `scored_table`.

        With the `dictionary` that loose links gave, a pair scores no more than its `support`.
        """
        candidates, pairs = self.candidates, self.pairs
        place = pairs.places(self.score, BEST_FEW)
        guess = _LOWEST_GUESS * (candidates.material.source.column("stories") < _RECURRING)[pairs.source]
        kept = (place < BEST_FEW) & (self.score > np.where(place == 0, guess, LOWEST_SCORE))
        listed, evidence = candidates.listed, (candidates.pairs, candidates.association)
        is_known = listed.terms[pairs.source]
        kept &= ~is_known | (place == 0) & listed.open[pairs.source]
        features, score = candidates.features(self.rows[kept], clues), self.score[kept]
        if dictionary is not None:
            most = support(pairs[kept], features, dictionary, candidates.material.source)
            # Where the ranker's favourite is well supported, its doubt counts less.
            score = np.minimum(np.where(place[kept] == 0, np.sqrt(score), score), most)
        whole = as_wholes(candidates, pairs[kept], features, score)
        whole = np.where(
            free_phrases(candidates, pairs[kept], score), np.minimum(whole, FLAWED * score), whole
        )
        # A rival does not overtake the best candidate by that one's flaw.
        score = np.minimum(
            whole, score * pairs[kept].best(whole / score * (score == pairs[kept].best(score)))
        )
        mined = scored_table(pairs[kept], score, False, {clue: features[clue] for clue in clues})
        overrules = is_known[kept] & listed.overruled_by(pairs[kept], score, *evidence)
        return pl.concat(
            [mined.filter(~is_known[kept] | overrules), listed.borne_out(pairs[kept][overrules], *evidence)]
        )


def rank(
    candidates: Candidates,
    hidden: HiddenEntries,
    asked: Flags,
    rejected: Pairs,
    clues: Collection[str],
    earlier: tuple[Ranker, ...] = (),
) -> Ranking:
    """A new ranker scores together with the `earlier` ones, which evens out the chances of training."""
    examples = hidden.examples(candidates, clues)
    rankers = (*earlier, train_ranker(examples, seed=len(earlier)))
    rows = np.flatnonzero(asked[candidates.pairs.source] & ~rejected.holds(candidates.pairs))
    pairs = candidates.pairs[rows]

    def log_odds(batch: slice) -> Floats:
        features = candidates.features(rows[batch], clues)
        odds = np.mean([ranker.log_odds(features) for ranker in rankers], axis=0)
        return np.stack([odds, odds + SURPLUS_WEIGHT * features.get(SURPLUS, 0)])

    odds = np.hstack(list(partitioned(log_odds, pairs.batches(_SOURCES_PER_BATCH))))
    odds += candidates.listed.log_odds(pairs)
    loose, strict = (probabilities(each, pairs.starts) for each in odds)
    material, coverage = candidates.material, partial(candidates.coverage, clues=clues)
    probability = np.maximum(strict, _LOOSE * loose * ~material.listener.is_name[pairs.target])
    score = pool_variants(pairs, probability, material.target, material.target_parts, coverage)
    return Ranking(candidates, rows, pairs, score, examples.answered, rankers)
