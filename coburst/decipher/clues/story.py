"""The story clue: two terms translate each other if they keep turning up in stories about the same event."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from coburst.arrays import (
    Floats,
    Matrix,
    group_max,
    matrix,
    ranks,
    row_numbers,
    row_sums,
    scaled,
    top_products,
)
from coburst.decipher.linking.links import Links
from coburst.decipher.pairs import Features, Pairs
from coburst.loader.terms import Terms

#: How many links count for each source story and for each target story, and how close its stories must be.
_NEAREST, _NEAREST_BACK, _LEAST_CLOSENESS = 5, 2, 0.08
#: Links whose weights add up to much less than this are hardly believed.
_FAINT_LINKS = 0.01
#: A story does not reach a term by less link weight than this.
_FAINTEST_REACH = 0.05
#: Link weight added to every term's mass, so that a single story proves little.
_PRIOR = 0.7
#: A frequent term is judged by a sample of about so many of its stories.
_SAMPLE = 80
#: More than any association. It is added to a wanted pair's for a moment, to keep that among the strongest.
_WANTED = 8


@dataclass(frozen=True)
class StoryClue:
    """Association between terms through linked stories: the product of mentions, links and mentions."""

    #: [source story, target term]: the weight of its links to stories with the term, over the root of `mass`.
    #: Below the stories is a row for each target term, which reaches only that.
    reach: Matrix
    linked: Floats  # [source story]: the weight of all its links
    target_mass: Floats  # [target term]
    trust: Floats  # [source term]: the chance that one of its stories is rightly linked
    draws: (
        Floats  # [source story]: from 0 to 1 by its digest, so that a sample hardly changes with the stream
    )

    def mass(self, mentions: Matrix) -> Floats:
        """The link weight of each row's stories."""
        return np.asarray(mentions @ self.linked, np.float32)

    def strongest(self, mentions: Matrix, keep: int, wanted: Matrix | None = None) -> Matrix:
        """For each row of [row, source story], the target terms with the highest association.

        The ones in `wanted`, [row, target term], come first among them, however weak.
        Association is the geometric mean of P(target | row) and P(row | target).
        """
        counts, sample = np.diff(mentions.indptr), mentions.copy()
        sample.data[self.draws[mentions.indices] >= np.repeat(_SAMPLE / np.maximum(counts, 1), counts)] = 0
        sample.eliminate_zeros()
        mass = self.mass(mentions)
        scale = mass / np.maximum(self.mass(sample), 1e-9) / np.sqrt(mass + _PRIOR)
        wanted = Matrix((len(counts), len(self.target_mass)), dtype=np.float32) if wanted is None else wanted
        rows = sparse.hstack([scaled(sample, rows=scale), _WANTED * wanted], "csr")
        found = top_products(rows, self.reach, keep, 0.015).sorted_indices()
        # In a sample, one story may stand for more than all the stories that a rare target has.
        most = np.sqrt(self.target_mass[found.indices] / (mass + _PRIOR)[row_numbers(found)])
        found.data = np.minimum(found.data % _WANTED, most)
        return found

    def features(self, pairs: Pairs, association: Floats, source_mass: Floats, rivals: Floats) -> Features:
        """`source_mass` is per pair; `rivals` is each target term's highest association with any source."""
        own, other = source_mass + _PRIOR, self.target_mass[pairs.target] + _PRIOR
        joint = association * np.sqrt(own * other)
        forward = np.minimum(joint / own, 1)
        return {
            "story": np.minimum(association, 1),
            "log association": np.log(association + 0.01),
            "joint": np.log(joint + 0.1),
            "lift": np.log((joint + 0.05) / (own * other / (self.linked.sum() + 1) + 0.05)),
            "forward": forward,
            "backward": np.minimum(joint / other, 1),
            "against best target": association / (pairs.best(association) + 1e-6),
            "against best forward": forward / (pairs.best(forward) + 1e-6),
            "against best source": association / (rivals[pairs.target] + 1e-6),
            "best target": pairs.best(association),
            "source mass": np.log(own),
            "target mass": np.log(other),
            "trust": self.trust[pairs.source],
        }


def story_clue(found: Links, source: Terms, target: Terms) -> StoryClue:
    """Unlikely links count too, a little: a story on the same subject uses the same names."""
    own, other, closeness = (
        found.sources,
        found.targets,
        np.sqrt(found.cosine * found.similarity, dtype=np.float32),
    )
    near = (ranks(own, closeness) < _NEAREST) | (ranks(other, closeness) < _NEAREST_BACK)
    near &= (closeness > _LEAST_CLOSENESS) & source.originals[own] & target.originals[other]
    links = matrix(own[near], other[near], closeness[near] ** 3, (len(source.corpus), len(target.corpus)))
    # One story must not speak louder for having many counterparts.
    links = scaled(links, rows=1 / (row_sums(links) + _FAINT_LINKS))
    reach = links @ target.by_story
    mass = np.bincount(reach.indices, reach.data, len(target)).astype(np.float32)
    reach.data[reach.data < _FAINTEST_REACH] = 0
    reach.eliminate_zeros()
    likely_links = source.mentions @ (
        group_max(own, found.probabilities, len(source.corpus)) * source.originals
    )
    trust = np.asarray(1 - np.exp(-likely_links), np.float32)
    draws = ((source.corpus.digests * 0x1E3779B97F4A7C15 >> 40 & 0xFFFFFF) / 2**24).astype(np.float32)
    reach = scaled(reach, columns=1 / np.sqrt(mass + _PRIOR))
    reach = sparse.vstack([reach, sparse.identity(len(target), np.float32, "csr")], "csr")
    return StoryClue(reach, row_sums(links), mass, trust, draws)
