"""What each round of the default method knows: the seeds, and then its own finds."""

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints, Matrix
from coburst.decipher.candidates import Candidates, Knowledge, Material
from coburst.decipher.linking.nearest import unit_rows
from coburst.decipher.seeds import Seeds, as_entries

#: The probabilities from which a find counts as a neighbour and links stories, and from which it is an entry.
_PLAUSIBLE, _CONFIDENT = 0.2, 0.7


def from_seeds(visible: Seeds, hidden: Seeds, material: Material) -> Knowledge:
    # A hidden term is no part of itself, so it may still help with longer terms.
    parts, pairs = hidden.entries.filter(pl.col("source_term") >= 0), visible.pairs()
    return Knowledge(visible.entries, parts, parts.clear(), pairs, pairs.matrix(1, material.shape))


def with_finds(prior: Knowledge, candidates: Candidates, rows: Ints, score: Floats) -> Knowledge:
    material, pairs = candidates.material, candidates.pairs[rows]
    words = material.target_parts.sizes[pairs.target]
    # A wrong find would be learned by heart, so only plain names serve as parts, and teach sounds.
    plain = (material.surplus.ordinary[pairs.source] == 0) & (words <= 2)
    audible = candidates.sounds_whole(rows) & (words == 1)
    parts, heard = (
        as_entries(material.source, material.target, pairs[(score > _CONFIDENT) & wanted])
        for wanted in (plain, audible)
    )
    finds = pairs[score > _PLAUSIBLE].matrix(score[score > _PLAUSIBLE], material.shape)
    return Knowledge(prior.entries, pl.concat([prior.parts, parts]), heard, prior.seeds, prior.scores + finds)


def usage(candidates: Candidates, asked: Flags) -> Matrix:
    """Known terms' translations, weighted by what linked stories show that the news really uses."""
    pairs, association = candidates.pairs, candidates.association
    unlisted = ~asked[pairs.source] & (association > 0.15) & (association >= 0.8 * pairs.best(association))
    weights = np.where(candidates.seeded, association + 0.03, 0.5 * association * unlisted)
    return unit_rows(pairs[weights > 0].matrix(weights[weights > 0], candidates.material.shape))
