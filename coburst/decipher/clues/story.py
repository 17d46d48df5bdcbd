"""The story clue: two terms translate each other if they keep turning up in stories about the same event."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coburst.arrays import Floats, Matrix, incidence, offsets_of, ranges, row_sums, scaled, top_products
from coburst.decipher.linking.nearest import Window, inverse_frequency, nearest_stories, unit_rows
from coburst.decipher.pairs import Features, Pairs
from coburst.loader.terms import Terms

#: A term in a larger share of the target's stories says nothing about which event a story reports.
_COMMON = 0.03
_TERMS_PER_STORY = 60
_NEAREST, _NEAREST_BACK = 5, 2
_LOWEST_COSINE = 0.08
#: Links whose weights add up to much less than this are hardly believed.
_FAINT_LINKS = 0.01
_FAINTEST_ECHO = 0.05
#: Link weight added to every term's mass, so that a single story proves little.
_PRIOR = 0.7
#: A frequent term is judged by an even sample of its stories.
_SAMPLE = 80


def link_stories(source: Terms, target: Terms, known: Matrix, windows: Sequence[Window]) -> Matrix:
    """Link weights [source story, target story], given weighted translations [source term, target term]."""
    rarity = inverse_frequency(target.by_story)
    common = target.column("stories") > max(_COMMON * len(target.corpus), 50)
    # A word that nothing translates to cannot match, but still says that the story is about something else.
    reachable = np.bincount(known.indices, minlength=len(target)) > 0
    other = unit_rows(scaled(target.by_story, columns=rarity * np.where(reachable, 1, 0.5)))
    known = scaled(known, rows=inverse_frequency(source.by_story), columns=~common)
    known.eliminate_zeros()
    own = unit_rows(top_products(source.by_story, known, _TERMS_PER_STORY))
    links = nearest_stories(own, other, windows, _NEAREST, _NEAREST_BACK, _LOWEST_COSINE)
    links = scaled(links, rows=source.originals, columns=target.originals).power(3)
    # One story must not speak louder for having many counterparts.
    return scaled(links, rows=1 / (row_sums(links) + _FAINT_LINKS))


@dataclass(frozen=True)
class StoryClue:
    """Association between terms through linked stories: the product of mentions, links and mentions."""

    echoes: (
        Matrix  # [source story, target term]: link weight that reaches the term, over the root of its mass
    )
    linked: Floats  # [source story]: the weight of all its links
    target_mass: Floats  # [target term]

    def mass(self, mentions: Matrix) -> Floats:
        """The link weight of each row's stories."""
        return np.asarray(mentions @ self.linked, np.float32)

    def strongest(self, mentions: Matrix, keep: int) -> Matrix:
        """For each row of [row, source story], the target terms with the highest association.

        Association is the geometric mean of P(target | row) and P(row | target).
        """
        counts = np.diff(mentions.indptr)
        taken = np.minimum(counts, _SAMPLE)
        places = ranges(np.zeros_like(taken), taken) * np.repeat(counts / np.maximum(taken, 1), taken)
        stories = mentions.indices[np.repeat(mentions.indptr[:-1], taken) + places.astype(np.int64)]
        sample = incidence(offsets_of(taken), stories, mentions.shape[1])
        mass = self.mass(mentions)
        scale = mass / np.maximum(self.mass(sample), 1e-9) / np.sqrt(mass + _PRIOR)
        return top_products(scaled(sample, rows=scale), self.echoes, keep, 0.015).sorted_indices()

    def features(self, pairs: Pairs, association: Floats, source_mass: Floats, rivals: Floats) -> Features:
        """`source_mass` is per pair; `rivals` is each target term's highest association with any source."""
        own, other = source_mass + _PRIOR, self.target_mass[pairs.target] + _PRIOR
        joint = association * np.sqrt(own * other)
        forward = np.minimum(joint / own, 1)
        return {
            "story": np.minimum(association, 1),
            "log association": np.log(association + 0.01),
            "joint": np.log(joint + 0.1),
            "forward": forward,
            "backward": np.minimum(joint / other, 1),
            "against best target": association / (pairs.best(association) + 1e-6),
            "against best forward": forward / (pairs.best(forward) + 1e-6),
            "against best source": association / (rivals[pairs.target] + 1e-6),
            "best target": pairs.best(association),
            "source mass": np.log(own),
            "target mass": np.log(other),
        }


def story_clue(links: Matrix, target: Terms) -> StoryClue:
    echoes = links @ target.by_story
    mass = np.bincount(echoes.indices, echoes.data, len(target)).astype(np.float32)
    echoes.data[echoes.data < _FAINTEST_ECHO] = 0
    echoes.eliminate_zeros()
    return StoryClue(scaled(echoes, columns=1 / np.sqrt(mass + _PRIOR)), row_sums(links), mass)
