"""The default method: link stories, propose candidates, rank them, and go round again with what was found."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints, Matrix, group_max, in_threads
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

_BOOTSTRAPS = 3
_LAST = True
_HOPELESS = 0.002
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
    # A hidden term is no part of itself, so it may still help with longer terms.
    hidden = seeds.without(~teacher.hidden).entries.filter(pl.col("source_term") >= 0)
    first = knowledge = Knowledge(visible.entries, hidden, hidden.clear(), visible.pairs(), certain)
    bridge = unit_rows(certain)
    # A full lexicon links stories as well as they can be; finds would only bear themselves out.
    linkings = 1 if teacher.hidden.any() else _BOOTSTRAPS
    for number in range(1, linkings + 1):
        with stage(f"Linking stories, round {number}"):
            story = story_clue(link_stories(source.terms, target.terms, bridge, windows), target.terms)
        with stage(f"Proposing candidates, round {number}"):
            candidates = Candidates(material, story, knowledge, asked)
        with stage(f"Ranking, round {number}"):
            latest = _rank(candidates, teacher, asked, rejected, settings.clues)
        knowledge, finds = _learn_from(latest, first)
        bridge = _usage(candidates, asked) + finds
    if _LAST:
        with stage("Ranking again, with the finds as seeds"):
            candidates.propagate(knowledge)
            hopeful = group_max(latest.pairs.source, latest.score, len(asked)) > _HOPELESS
            latest = _rank(candidates, teacher, hopeful, rejected, settings.clues)
    with stage("Aligning bursts"):
        translations = pl.concat([_mined(latest, seeds, settings.clues), _seeds(latest.candidates, seeds)])
        alignments = align_bursts(source, target, translations, rejected, periods, story)
    how = (
        f"a model trained on {latest.examples:,} hidden lexicon entries"
        if latest.examples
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
    material, probability = candidates.material, probabilities(np.concatenate(odds), pairs.starts)
    score = pool_variants(pairs, probability, material.target, material.target_parts)
    return Round(candidates, rows, pairs, score, examples.answered * trained)


def _learn_from(latest: Round, knowledge: Knowledge) -> tuple[Knowledge, Matrix]:
    """The next round's knowledge, and the plausible finds as a matrix."""
    material, pairs, score = latest.candidates.material, latest.pairs, latest.score
    finds = pairs[score > _PLAUSIBLE].matrix(score[score > _PLAUSIBLE], material.shape)
    # The sound model would learn any pair by heart, so it hears only those that already sound whole.
    sounds_whole = (
        latest.candidates.sounds_whole(latest.rows) & (material.target_parts.sizes == 1)[pairs.target]
    )
    plain = (material.ordinary_units == 0)[pairs.source] & (material.target_parts.sizes <= 2)[pairs.target]
    confident, heard = (
        as_entries(material.source, material.target, pairs[(score > _CONFIDENT) & wanted])
        for wanted in (plain, sounds_whole)
    )
    certain = knowledge.seeds.matrix(1, material.shape)
    return Knowledge(
        knowledge.entries, pl.concat([knowledge.parts, confident]), heard, knowledge.seeds, certain + finds
    ), finds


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
    score = latest.score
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
