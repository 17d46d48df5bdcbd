"""From bare names in any language, as in a spreadsheet's column, to the entities that they may stand for."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from coburst.cypher.browsing import State
from coburst.jobs.entities.catalogue import Catalogues
from coburst.jobs.finder import Finder, matches
from coburst.scores import LIKELY

#: What a name that matches in each way is worth, if the news gives no better reason.
_WORTH = {"exact": 0.95, "start": 0.3, "part": 0.3, "near": 0.45}
_MOST_ALIKE = 10


@dataclass(frozen=True)
class Candidate:
    id: str
    name: str
    type: str
    stories: int
    score: float


def candidates(
    finder: Finder, catalogues: Catalogues, state: State, phrases: Sequence[str], days: Sequence[str]
) -> list[list[Candidate]]:
    """Each stream's resolver is asked, for it knows dates and sounds; then the spellings are searched."""
    scores: list[dict[str, float]] = [{} for _ in phrases]
    pairs = [(run["source"], run["target"]) for run in state.runs]
    for own, other in dict([*(pair[::-1] for pair in pairs), *pairs]).items() if phrases else ():
        if catalogue := catalogues.find(own, other):
            for row, id, score in catalogue.candidates(phrases, days).select("row", "entity", "score").rows():
                scores[row][id] = max(score, scores[row].get(id, 0))
    names = finder.names("entity", state)
    for phrase, found in zip(phrases, scores, strict=True):
        if max(found.values(), default=0) >= LIKELY:
            continue
        alike = matches(names, "entity", phrase).head(_MOST_ALIKE)
        # Namesakes share what their name is worth.
        share = (pl.col("stories") + 1) / (pl.col("stories") + 1).sum().over("how")
        worth = pl.col("how").replace_strict(_WORTH, return_dtype=pl.Float64) * pl.col("score") * share
        for id, score in alike.select("id", worth).rows():
            found[id] = 1.0 if id == phrase.capitalize() else max(score, found.get(id, 0))
    wanted = names.filter(pl.col("id").is_in([id for found in scores for id in found]))
    known = {row["id"]: row for row in wanted.select("id", "name", "stories", type="detail").to_dicts()}
    return [
        sorted(
            (Candidate(**known[id], score=round(score, 4)) for id, score in found.items() if id in known),
            key=lambda each: (-each.score, -each.stories, each.id),
        )
        for found in scores
    ]
