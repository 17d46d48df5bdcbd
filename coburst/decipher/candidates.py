"""The default method's candidates, and everything that the clues can say about them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints, Matrix, group_max, row_numbers, slices
from coburst.cluster import partitioned
from coburst.decipher.clues.burst import BurstClue
from coburst.decipher.clues.gloss import find_glosses
from coburst.decipher.clues.neighbour import NeighbourClue, adjacency
from coburst.decipher.clues.pronunciation import Listener
from coburst.decipher.clues.story import StoryClue
from coburst.decipher.clues.translation import Composer
from coburst.decipher.listed import Listed
from coburst.decipher.pairs import Features, Pairs
from coburst.decipher.parts import find_parts, nesting
from coburst.decipher.ranker import SURPLUS
from coburst.decipher.scored import Period
from coburst.decipher.seeds import Seeds
from coburst.decipher.sound import SoundModel
from coburst.decipher.surplus import Surplus
from coburst.loader.network import Network
from coburst.threads import in_background

#: How many associated and how many literal translations are looked at, and how many stay for each reason.
_ASSOCIATED, _LITERAL = 70, 12
_BY_STORY, _BY_SOUND, _BY_PARTS = 8, 4, 5
#: The least association, and the least share translated, that is such a reason.
_FAINT, _WEAK = 0.07, 0.25
#: A gloss is a term's own if its parts have that gloss less often, by this factor.
_OWN_GLOSS = 0.7
_TERMS_PER_BATCH = 4000


class Material:
    """What can be worked out about two streams before any translation is known."""

    def __init__(self, source_network: Network, target_network: Network) -> None:
        source, target = source_network.terms, target_network.terms
        self.source, self.target, self.shape = source, target, (len(source), len(target))
        glosses = in_background(partial(find_glosses, source, target))
        self.source_parts, self.target_parts = find_parts(source), find_parts(target)
        self.composer = Composer(source, self.source_parts, target)
        self.surplus = Surplus(source, self.source_parts, self.composer)
        self.listener = Listener(source, self.surplus.cores, target)
        self.bursts = BurstClue(source, source_network.bursts, target, target_network.bursts)
        self.neighbours = NeighbourClue(
            *(
                adjacency(each.co_occurs, each.bursts.term, len(each.terms))
                for each in (source_network, target_network)
            )
        )
        self.glosses, display = glosses.result(), target.table["display"]
        self.source_shape = {
            "source stories": np.log1p(source.column("stories")),
            "source size": np.minimum(self.source_parts.sizes, 6),
            "source held": source.held,
        }
        self.target_shape = {
            "target stories": np.log1p(target.column("stories")),
            "target size": np.minimum(self.target_parts.sizes, 4),
            "target name": target.column("name"),
            "target acronym": display.str.contains(r"^[\p{Lu}\d.&]+$").to_numpy(),
            "target number": display.str.contains(r"^\d").to_numpy(),
            "target held left": target.column("left"),
            "target held right": target.column("right"),
        }


@dataclass(frozen=True)
class Knowledge:
    """What one round starts from."""

    entries: pl.DataFrame  # in the columns of `Seeds.entries`
    parts: pl.DataFrame  # more entries, that serve only as parts of longer terms
    sounds: SoundModel
    seeds: Pairs
    scores: Matrix  # [source term, target term]: 1 for seeds, and the last round's probabilities

    @staticmethod
    def of(seeds: Seeds, hidden: Flags, sounds: SoundModel, shape: tuple[int, int]) -> "Knowledge":
        visible = seeds.without(hidden)
        # A hidden term is no part of itself, so it may still help with longer terms.
        parts, pairs = seeds.without(~hidden).entries.filter(pl.col("source_term") >= 0), visible.pairs()
        return Knowledge(visible.entries, parts, sounds, pairs, pairs.matrix(1, shape))


class Candidates:
    """Each source term's likely counterparts. Known terms have a few too, as rivals to the `asked` ones."""

    def __init__(
        self,
        material: Material,
        story: StoryClue,
        knowledge: Knowledge,
        listed: Listed,
        asked: Flags,
        periods: Sequence[Period],
    ) -> None:
        self.material, self.story, self.listed = material, story, listed
        self.translation = material.composer.knowing(knowledge.entries, knowledge.parts)
        self.sound = material.listener.knowing(knowledge.sounds)
        self._mass = story.mass(material.source.mentions)
        together = material.bursts.bursting_together(periods, asked, material.listener.is_name)
        given = knowledge.seeds | material.glosses.pairs
        batches = partitioned(
            lambda rows: self._propose(rows, asked, given, together), slices(len(asked), _TERMS_PER_BATCH)
        )
        source, target, association, found = map(np.concatenate, zip(*batches, strict=True))
        pairs = Pairs(source, target)
        self.pairs, self.association = pairs, association
        #: Whether a pair would be a candidate if its term's entry were hidden.
        self.found = found
        self.seeded = knowledge.seeds.holds(pairs)
        self._rivals = group_max(pairs.target, self.association, material.shape[1])
        self._claims = group_max(pairs.target, self.association * self.seeded, material.shape[1])
        self._neighbour = material.neighbours.scores(pairs, knowledge.scores)
        self.within = nesting(pairs, material.source_parts, of_source=True)
        self.heard = self.sound.scores(pairs)
        self._wholeness = self._rival_sources()

    def _rival_sources(self) -> dict[str, Features]:
        """By clue: whether a shorter or a longer source term has a better claim to the same target."""
        heard, association = np.maximum(self.heard, -10), self.association + np.float32(0.02)
        seeded, inner, outer = self.seeded.astype(np.float32), self.within.best_inner, self.within.best_outer
        gloss = self.material.glosses.features(self.pairs)["gloss"]
        return {
            "gloss": {"part's gloss": inner(gloss, 0), "whole's gloss": outer(gloss, 0)},
            "translation": {"part is a seed": inner(seeded, 0), "whole is a seed": outer(seeded, 0)},
            "story": {
                "part's association": np.minimum(inner(association, 0) / association, 3),
                "whole's association": np.minimum(outer(association, 0) / association, 3),
            },
            "sound": {
                "part sounds better": np.clip(inner(heard, -10) - heard, -3, 10),
                "whole sounds better": np.clip(outer(heard, -10) - heard, -3, 10),
            },
        }

    def propagate(self, knowledge: Knowledge) -> None:
        """Let new knowledge bear on the same candidates, as neighbours and as parts of longer terms."""
        self._neighbour = self.material.neighbours.scores(self.pairs, knowledge.scores)
        self.translation = self.material.composer.knowing(knowledge.entries, knowledge.parts)

    def _propose(
        self, rows: slice, asked: Flags, given: Pairs, together: Pairs
    ) -> tuple[Ints, Ints, Floats, Flags]:
        """The `source`, `target`, `association` and `found` of some source terms' candidates."""
        given, together, listed = (each.of_sources(rows) for each in (given, together, self.listed.proposals))
        literal = self.translation.literal(rows.start + np.flatnonzero(asked[rows]), _LITERAL) | given
        wanted = (literal | listed).matrix(1, self.material.shape)[rows]
        wide = self.story.strongest(self.material.source.mentions[rows], _ASSOCIATED, wanted)
        associated = Pairs(row_numbers(wide) + np.int32(rows.start), wide.indices)
        pairs = associated[(wide.data > _FAINT / 2) | ~listed.holds(associated)] | literal | together
        association, is_asked = associated.look_up(wide.data, pairs), asked[pairs.source]
        keep = pairs.places(association, _BY_STORY) < np.where(is_asked, _BY_STORY, 3)
        keep = keep & (association > _FAINT) | given.holds(pairs)
        names = np.flatnonzero(is_asked & self.material.listener.is_name[pairs.target])
        scores = self.sound.scores(pairs[names])
        keep[names] |= (scores > -2) & (pairs[names].places(scores, _BY_SOUND) < _BY_SOUND)
        composed = self.translation.compose(pairs[is_asked])
        scores = composed.source_share * composed.target_share + association[is_asked]
        scores *= composed.source_share * composed.target_share > _WEAK
        keep[is_asked] |= (scores > 0) & (pairs[is_asked].places(scores, _BY_PARTS) < _BY_PARTS)
        every = pairs[keep] | listed
        return every.source, every.target, associated.look_up(wide.data, every), pairs[keep].holds(every)

    def features(self, rows: Ints, clues: Collection[str]) -> Features:
        """For ascending rows of `pairs` that include all the pairs of their sources."""
        material, pairs, association = self.material, self.pairs[rows], self.association[rows]
        composed = self.translation.compose(pairs)
        claims, neighbour = self._claims[pairs.target] * ~self.seeded[rows], self._neighbour[rows]
        by_clue = {
            "story": self.story.features(pairs, association, self._mass[pairs.source], self._rivals)
            | {"claimed": claims, "against claim": association / (claims + association + 1e-3)},
            "translation": composed.features(pairs, material.source_parts.sizes[pairs.source]),
            "sound": self.sound.features(pairs, self.heard[rows], composed),
            "gloss": material.glosses.features(pairs),
            "burst": material.bursts.features(pairs),
            "neighbour": {
                "neighbour": neighbour,
                "against best neighbour": neighbour - pairs.best(neighbour),
            },
        }
        features = {name: values[pairs.source] for name, values in material.source_shape.items()}
        features |= {name: values[pairs.target] for name, values in material.target_shape.items()}
        for clue in clues:
            features |= by_clue[clue] | {
                name: values[rows] for name, values in self._wholeness.get(clue, {}).items()
            }
        if "translation" in clues:
            rivals = {
                name: values[rows] for each in self._wholeness.values() for name, values in each.items()
            }
            features[SURPLUS] = material.surplus.of(pairs, composed, self.sound, by_clue["sound"] | rivals)
            if "gloss" in clues:
                # No part of 国家广播公司 is followed by (NBC) as often as the whole, so nothing is left over.
                features[SURPLUS] *= features["gloss"] * _OWN_GLOSS <= np.maximum(rivals["part's gloss"], 0.3)
        longer = nesting(pairs, material.target_parts, of_source=False)
        for name, floor in (("story", 0), ("sound odds", -15), ("source translated", 0), ("translation", 0)):
            if name in features:
                values = features[name].astype(np.float32)
                features[f"longer target's {name}"] = longer.best_outer(values, floor) - values
                features[f"shorter target's {name}"] = longer.best_inner(values, floor) - values
        return features

    def coverage(self, pairs: Pairs, clues: Collection[str]) -> Floats:
        """How well some pairs account for each other, by their parts or by a name's sound."""
        composed, covered = self.translation.compose(pairs), np.zeros(len(pairs), np.float32)
        if "translation" in clues:
            covered = np.sqrt(composed.source_share * composed.target_share)
        if "sound" in clues:
            heard = self.sound.features(pairs, self.sound.scores(pairs), composed)["sound of one word"]
            is_name = (
                self.material.source.column("name")[pairs.source]
                & self.material.listener.is_name[pairs.target]
            )
            # Of two forms that both sound right, the better also translates the rest: Simi Valley, not Simi.
            covered = np.maximum(covered, (heard > 1) & is_name) + covered / 2
        return covered

    def sounds_whole(self, rows: Ints) -> Flags:
        """Whether pairs may sound alike, and no worse than with a shorter or longer source."""
        rivals = np.maximum(*(values[rows] for values in self._wholeness["sound"].values()))
        return (self.heard[rows] > -3) & (rivals <= 0)
