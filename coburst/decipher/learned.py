"""The default method: link stories, propose candidates, rank them, and go round again with what was found."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints, Matrix, in_threads
from coburst.decipher.alignments import align_bursts
from coburst.decipher.candidates import Candidates, Knowledge, Material
from coburst.decipher.clues.story import link_stories, story_clue
from coburst.decipher.pairs import Features, Pairs
from coburst.decipher.ranker import fixed_log_odds, probabilities, train_ranker
from coburst.decipher.scored import BEST_FEW, LOWEST_SCORE, Period, Scored, scored_table
from coburst.decipher.seeds import Seeds, as_entries
from coburst.decipher.settings import Settings
from coburst.decipher.training import Teacher
from coburst.decipher.variants import pool_variants
from coburst.loader.network import Network
from coburst.progress import stage
from coburst.stories.nearest import Window, unit_rows

_ROUNDS = 2
#: With fewer hidden terms whose answer is among their candidates, fixed weights beat a trained ranker.
FEWEST_EXAMPLES = 150
#: The probabilities from which a find helps to link stories, and from which it joins the lexicon.
_PLAUSIBLE, _CONFIDENT = 0.2, 0.7
#: A term's best guess is kept down to here, for a person to look at.
_LOWEST_GUESS = 0.005
_SOURCES_PER_BATCH = 2000


@dataclass(frozen=True)
class Round:
    candidates: Candidates
    rows: Ints  # the candidates of the terms that were ranked
    pairs: Pairs  # those rows
    score: Floats
    examples: int  # how many the ranker learned from; 0 for fixed weights


def decipher_by_learning(
    source: Network,
    target: Network,
    seeds: Seeds,
    rejected: Pairs,
    periods: Sequence[Period],
    windows: Sequence[Window],
    settings: Settings,
) -> Scored:
    with stage("Preparing the clues"):
        material, teacher = Material(source, target), Teacher(source.terms, target.terms, seeds)
        if teacher.possible < FEWEST_EXAMPLES:
            teacher.hide_nothing()
        visible = seeds.without(teacher.hidden)
        asked = ~visible.covers(len(source.terms)) & _translatable(source)
        certain = visible.pairs().matrix(1, material.shape)
    knowledge, bridge = Knowledge(visible.entries, visible.pairs(), certain), unit_rows(certain)
    for number in range(1, _ROUNDS + 1):
        with stage(f"Linking stories, round {number}"):
            story = story_clue(link_stories(source.terms, target.terms, bridge, windows), target.terms)
        with stage(f"Proposing candidates, round {number}"):
            candidates = Candidates(material, story, knowledge, asked)
        with stage(f"Ranking, round {number}"):
            latest = _rank(candidates, teacher, asked, rejected, settings.clues)
        if number < _ROUNDS:
            finds = latest.pairs[latest.score > _PLAUSIBLE].matrix(
                latest.score[latest.score > _PLAUSIBLE], material.shape
            )
            found = as_entries(source.terms, target.terms, latest.pairs[latest.score > _CONFIDENT])
            knowledge = Knowledge(pl.concat([visible.entries, found]), knowledge.seeds, certain + finds)
            bridge = _usage(candidates, asked) + finds
    with stage("Aligning bursts"):
        translations = pl.concat([_mined(latest, seeds, settings.clues), _seeds(latest.candidates, seeds)])
        alignments = align_bursts(source, target, translations, periods, story, material.target_parts)
    how = (
        f"a model trained on {latest.examples:,} hidden lexicon entries"
        if latest.examples
        else "fixed weights"
    )
    return Scored(
        translations,
        alignments,
        f"Ranked {len(latest.pairs):,} candidate pairs in {_ROUNDS} rounds, by {how}.",
    )


def _translatable(source: Network) -> Flags:
    """Numbers are not, nor are Latin-script tokens in a stream of another script."""
    texts = source.terms.table["text"]
    other_script = texts.str.contains(r"[\p{L}--\p{Latin}]").to_numpy()
    return other_script if other_script.sum() > 0.3 * len(texts) else texts.str.contains(r"\p{L}").to_numpy()


def _rank(
    candidates: Candidates, teacher: Teacher, asked: Flags, rejected: Pairs, clues: Collection[str]
) -> Round:
    examples = teacher.examples(candidates)
    trained = examples.answered >= FEWEST_EXAMPLES
    log_odds = fixed_log_odds
    if trained:
        starts = candidates.pairs[examples.rows].starts
        features = candidates.features(examples.rows, clues)
        log_odds = train_ranker(features, starts, examples.right, examples.none, examples.weights).log_odds
    rows = np.flatnonzero(asked[candidates.pairs.source] & ~rejected.holds(candidates.pairs))
    pairs = candidates.pairs[rows]
    odds = in_threads(
        lambda batch: log_odds(candidates.features(rows[batch], clues)), pairs.batches(_SOURCES_PER_BATCH)
    )
    return Round(
        candidates,
        rows,
        pairs,
        probabilities(np.concatenate(odds), pairs.starts),
        examples.answered * trained,
    )


def _usage(candidates: Candidates, asked: Flags) -> Matrix:
    """Known terms' translations, weighted by what linked stories show that the news really uses."""
    pairs, association = candidates.pairs, candidates.association
    unlisted = ~asked[pairs.source] & (association > 0.15) & (association >= 0.8 * pairs.best(association))
    usage = pairs.matrix(
        np.where(candidates.seeded, association + 0.03, 0.5 * association * unlisted),
        candidates.material.shape,
    )
    usage.eliminate_zeros()
    return unit_rows(usage)


def _mined(latest: Round, seeds: Seeds, clues: Collection[str]) -> pl.DataFrame:
    material, pairs = latest.candidates.material, latest.pairs
    score = pool_variants(pairs, latest.score, material.target, material.target_parts)
    place = pairs.places(score, BEST_FEW)
    kept = (place < BEST_FEW) & (score >= np.where(place == 0, _LOWEST_GUESS, LOWEST_SCORE))
    kept &= ~seeds.covers(len(material.source))[pairs.source]
    return scored_table(
        pairs[kept], score[kept], False, latest.candidates.clue_values(latest.rows[kept], clues)
    )


def _seeds(candidates: Candidates, seeds: Seeds) -> pl.DataFrame:
    """The lexicon's pairs that linked stories bear out, and all those that are names or the term's only one."""
    pairs, target = seeds.pairs(), candidates.material.target
    story = np.minimum(candidates.pairs.look_up(candidates.association, pairs), 1)
    named = target.column("name")[pairs.target] & (pairs.best(story) == 0)
    kept = (story > 0.02) | named | (pairs.total(np.ones(len(pairs))) == 1)
    clues: Features = {"story": story[kept]}
    return scored_table(pairs[kept], np.ones(kept.sum()), True, clues)
