"""Finding the names in one side's text."""

import numpy as np
import polars as pl

from coburst.arrays import Floats, positions_in
from coburst.entities.forms import type_of
from coburst.entities.nesting import Swallowing, full_names, whole_runs, with_neighbours
from coburst.entities.spans import KnownForms, best_spans, capital_runs, ends_of
from coburst.entities.tagger import Tagger, name_chance
from coburst.entities.text import Text

#: The tagger's log odds from which a run of tokens is worth listening to.
_WORTH_HEARING = -1.5
#: The chance of being a name that capitals give; in the pivot, whose names are mostly known, less.
_BY_CAPITALS, _IN_PIVOT = 0.85, 0.7
#: That of what is a name only if it sounds like one, such as a new word that opens a sentence.
_UNCLEAR = 0.4
#: And that of a run of people's names, which must beat its parts.
_IN_FULL = 0.95
#: The most that the tagger can give, so that two known names are not taken for one that is new.
_UNKNOWN = 0.75
#: A span is worth its length to this power, so that a whole name beats its parts.
_WHOLE = 1.15
_RUNS = pl.Schema({"start": pl.Int64(), "stop": pl.Int64(), "key": pl.Int64(), "given": pl.Float64()})


class Spotter:
    def __init__(
        self, forms: pl.DataFrame, weights: Floats, capitals: bool, proposes: bool, is_pivot: bool
    ) -> None:
        """`forms` are one side's. Other names are found by `capitals`, or the tagger `proposes` them."""
        keys = forms["key"].to_numpy()
        self._forms, self._find, self._known = forms, positions_in(keys), KnownForms(keys)
        self._weights, self._capitals, self._proposes, self._is_pivot = weights, capitals, proposes, is_pivot
        is_matched = pl.col("means") != pl.col("key")
        self._swallowing = Swallowing(
            forms.drop_nulls("type").with_columns(pl.when(is_matched).then("means"))
        )

    def candidates(self, text: Text) -> pl.DataFrame:
        """Spans that may overlap, with `story`, `type`, `chance` of being a name, and what each `means`.

        That is null for an unknown form; `score` is the chance that it is right.
        """
        tagger, known, unknown = Tagger(text, self._weights), self._known.find(text), []
        forms = self._forms.select("text", "type", "means", "score", "chance")
        known = known.hstack(forms[self._find(known["key"].to_numpy())])
        if self._is_pivot:
            # Here "Republican", though no name, keeps "Texas Republican" from being taken for one.
            unknown.append(_with_chance(text, capital_runs(text), _IN_PIVOT))
        else:
            known = known.drop_nulls("type")
            if self._capitals and text.capitals.any():
                runs, known = whole_runs(text, known)
                unknown.append(_with_chance(text, runs, _BY_CAPITALS))
        if self._proposes:
            proposed = tagger.proposals(_WORTH_HEARING)
            proposed = proposed.filter(self._find(proposed["key"].to_numpy()) < 0)
            unknown.append(proposed.filter(~self._swallowing.among(text, proposed)).with_columns(given=0.0))
        if self._proposes and text.language.spaced:
            unknown.append(with_neighbours(text, known.filter(type="person")).with_columns(given=_UNCLEAR))
        spans = pl.concat([_RUNS.to_frame(), *unknown])
        spans = spans.filter(self._find(spans["key"].to_numpy()) < 0)
        spans = spans.unique(["start", "stop"], keep="first", maintain_order=True)
        odds = tagger.log_odds(spans)
        given = spans["given"].to_numpy()
        chance = np.where(given > 0, given, name_chance(odds).clip(max=_UNKNOWN))
        spans = spans.drop("given").with_columns(type_of(odds), chance=pl.Series(chance, dtype=pl.Float32))
        spans = pl.concat([known, spans], how="diagonal")
        if self._proposes and (spans["type"] == "person").any():
            whole = full_names(text, chosen(text, spans))
            whole = whole.filter(self._find(whole["key"].to_numpy()) < 0)
            whole = whole.with_columns(type=pl.lit("person"), chance=pl.lit(_IN_FULL, pl.Float32))
            spans = pl.concat([spans.join(whole, ["start", "stop"], "anti"), whole], how="diagonal")
        return spans.with_columns(story=text.stories(spans["start"].to_numpy()))

    def meant(self, spans: pl.DataFrame) -> pl.DataFrame:
        """For each span, what its form `means` and the `score`; null unless it is a known name."""
        rows = pl.Series(self._find(spans["key"].to_numpy())).replace(-1, None)
        is_name = pl.col("type").is_not_null()
        return self._forms.select(pl.when(is_name).then(pl.col("means", "score")).gather(rows))


def _with_chance(text: Text, runs: pl.DataFrame, chance: float) -> pl.DataFrame:
    return runs.with_columns(given=np.where(text.are_unclear(*ends_of(runs)), _UNCLEAR, chance))


def chosen(text: Text, candidates: pl.DataFrame) -> pl.DataFrame:
    """The likely names, none within another."""
    likely = candidates.filter(pl.col("chance") >= 0.5)
    starts, stops = ends_of(likely)
    sizes = np.concatenate([[0], np.cumsum(text.sizes[text.tokens], dtype=np.int32)])
    worth = likely["chance"].to_numpy() * (sizes[stops] - sizes[starts]) ** _WHOLE
    return best_spans(likely, worth).drop_nulls("type")
