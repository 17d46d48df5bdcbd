"""The default method: link stories, propose candidates, rank them, and go round again with what was found."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints, group_max
from coburst.cluster import partitioned
from coburst.decipher.alignments import align_bursts
from coburst.decipher.candidates import Candidates, Material
from coburst.decipher.clues.story import link_stories, story_clue
from coburst.decipher.feedback import from_seeds, usage, with_finds
from coburst.decipher.linking.nearest import Window, unit_rows
from coburst.decipher.pairs import Features, Pairs
from coburst.decipher.ranker import Ranker, fixed_log_odds, learned_log_odds, probabilities, train_ranker
from coburst.decipher.scored import BEST_FEW, LOWEST_SCORE, Period, Scored, scored_table
from coburst.decipher.seeds import Seeds
from coburst.decipher.training import Teacher
from coburst.decipher.variants import pool_variants
from coburst.loader.network import Network
from coburst.progress import stage
from coburst.settings import Settings

#: How often stories are linked when the lexicon is too small to train on.
_BOOTSTRAPS = 3
#: With fewer hidden terms whose answer is among their candidates, fixed weights beat a trained ranker.
FEWEST_EXAMPLES = 150
#: A term with no likelier candidate is not ranked again.
_HOPELESS = 0.001
#: A term's best guess is kept down to here, for a person to look at.
_LOWEST_GUESS = 0.003
_SOURCES_PER_BATCH = 2000


@dataclass(frozen=True)
class Round:
    candidates: Candidates
    rows: Ints  # the candidates of the terms that were ranked
    pairs: Pairs  # those rows
    score: Floats
    examples: int  # how many the last ranker learned from
    rankers: tuple[Ranker, ...]  # none for fixed weights


def decipher_by_learning(
    source: Network,
    target: Network,
    seeds: Seeds,
    rejected: Pairs,
    periods: Callable[[], Sequence[Period]],
    windows: Sequence[Window],
    settings: Settings,
) -> Scored:
    with stage("Preparing the clues"):
        material, teacher = Material(source, target), Teacher(source.terms, target.terms, seeds)
        if teacher.possible < FEWEST_EXAMPLES:
            teacher.hide_nothing()
        visible = seeds.without(teacher.hidden)
        asked = ~visible.covers(len(source.terms)) & _translatable(source)
        knowledge = prior = from_seeds(visible, seeds.without(~teacher.hidden), material)
    # A full lexicon links stories as well as they can be; finds would only bear themselves out.
    linkings = 1 if teacher.hidden.any() else _BOOTSTRAPS
    bridge = unit_rows(prior.scores)
    for number in range(1, linkings + 1):
        with stage(f"Linking stories, round {number}"):
            story = story_clue(link_stories(source.terms, target.terms, bridge, windows), target.terms)
        with stage(f"Proposing candidates, round {number}"):
            candidates = Candidates(material, story, knowledge, asked)
        with stage(f"Ranking, round {number}"):
            latest = _rank(candidates, teacher, asked, rejected, settings.clues)
            knowledge = with_finds(prior, candidates, latest.rows, latest.score)
        if number < linkings:
            bridge = usage(candidates, asked) + knowledge.scores - prior.scores
    with stage("Ranking again, with the finds as seeds"):
        candidates.propagate(knowledge)
        hopeful = group_max(latest.pairs.source, latest.score, len(asked)) > _HOPELESS
        latest = _rank(candidates, teacher, hopeful, rejected, settings.clues, latest.rankers)
    with stage("Aligning bursts"):
        translations = pl.concat([_mined(latest, seeds, settings.clues), _seeds(latest.candidates, seeds)])
        alignments = align_bursts(source, target, translations, rejected, periods(), story)
    how = (
        f"a model trained on {latest.examples:,} hidden lexicon entries"
        if latest.rankers
        else "fixed weights"
    )
    return Scored(
        translations,
        alignments,
        f"Ranked {len(latest.pairs):,} candidate pairs in {linkings + 1} rounds, by {how}.",
    )


def _translatable(source: Network) -> Flags:
    """Numbers are not, nor are Latin-script tokens in a stream of another script."""
    texts = source.terms.table["text"]
    other_script = texts.str.contains(r"[\p{L}--\p{Latin}]").to_numpy()
    return other_script if other_script.sum() > 0.3 * len(texts) else texts.str.contains(r"\p{L}").to_numpy()


def _rank(
    candidates: Candidates,
    teacher: Teacher,
    asked: Flags,
    rejected: Pairs,
    clues: Collection[str],
    earlier: tuple[Ranker, ...] = (),
) -> Round:
    """A new ranker scores together with the `earlier` ones, which evens out the chances of training."""
    examples = teacher.examples(candidates)
    rankers: tuple[Ranker, ...] = ()
    if examples.answered >= FEWEST_EXAMPLES:
        features, starts = candidates.features(examples.rows, clues), candidates.pairs[examples.rows].starts
        marks = examples.right, examples.none, examples.weights
        rankers = (*earlier, train_ranker(features, starts, *marks, seed=len(earlier)))
    log_odds = partial(learned_log_odds, rankers) if rankers else fixed_log_odds
    rows = np.flatnonzero(asked[candidates.pairs.source] & ~rejected.holds(candidates.pairs))
    pairs = candidates.pairs[rows]
    odds = partitioned(
        lambda batch: log_odds(candidates.features(rows[batch], clues)), pairs.batches(_SOURCES_PER_BATCH)
    )
    material, probability = candidates.material, probabilities(np.concatenate(list(odds)), pairs.starts)
    coverage = partial(candidates.coverage, clues=clues)
    score = pool_variants(pairs, probability, material.target, material.target_parts, coverage)
    return Round(candidates, rows, pairs, score, examples.answered, rankers)


def _mined(latest: Round, seeds: Seeds, clues: Collection[str]) -> pl.DataFrame:
    material, pairs, score = latest.candidates.material, latest.pairs, latest.score
    place = pairs.places(score, BEST_FEW)
    kept = (place < BEST_FEW) & (score >= np.where(place == 0, _LOWEST_GUESS, LOWEST_SCORE))
    kept &= ~seeds.covers(len(material.source))[pairs.source]
    return scored_table(
        pairs[kept], score[kept], False, latest.candidates.clue_values(latest.rows[kept], clues)
    )


def _seeds(candidates: Candidates, seeds: Seeds) -> pl.DataFrame:
    """The lexicon's pairs that linked stories bear out, and those that are names or a term's only one."""
    pairs, target = seeds.pairs(), candidates.material.target
    story = np.minimum(candidates.pairs.look_up(candidates.association, pairs), 1)
    named = target.column("name")[pairs.target] & (pairs.best(story) == 0)
    kept = (story > 0.02) | named | (pairs.total(np.ones(len(pairs))) == 1)
    clues: Features = {"story": story[kept]}
    return scored_table(pairs[kept], np.ones(kept.sum()), True, clues)
