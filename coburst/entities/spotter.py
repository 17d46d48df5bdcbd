"""Finding the names in one side's text."""

import numpy as np
import polars as pl

from coburst.arrays import Floats, positions_in
from coburst.entities.forms import type_of
from coburst.entities.spans import KnownForms, best_spans, capital_runs, ends_of
from coburst.entities.tagger import Tagger, name_chance
from coburst.entities.text import Text

#: The tagger's log odds from which a run of tokens is worth listening to.
_WORTH_HEARING = -1.5
#: The chance of being a name that capitals give.
_BY_CAPITALS = 0.7
#: The most that the tagger can give, so that two known names are not taken for one that is new.
_UNKNOWN = 0.75
#: A span is worth its length to this power, so that a whole name beats its parts.
_WHOLE = 1.15


class Spotter:
    def __init__(self, forms: pl.DataFrame, weights: Floats, capitals: bool, proposes: bool) -> None:
        """`forms` are one side's. Other names are found by `capitals`, or the tagger `proposes` them."""
        keys = forms["key"].to_numpy()
        self._forms, self._find, self._known = forms, positions_in(keys), KnownForms(keys)
        self._weights, self._capitals, self._proposes = weights, capitals, proposes

    def candidates(self, text: Text) -> pl.DataFrame:
        """Spans that may overlap, with `story`, `type`, `chance` of being a name, and what each `means`.

        That is null for an unknown form; `score` is the chance that it is right.
        """
        tagger = Tagger(text, self._weights)
        unknown = (
            [capital_runs(text).with_columns(least=_BY_CAPITALS + 0.15 * self._proposes)]
            if self._capitals
            else []
        )
        unknown += [tagger.proposals(_WORTH_HEARING).with_columns(least=0.0)] if self._proposes else []
        spans = pl.concat(unknown)
        spans = spans.filter(self._find(spans["key"].to_numpy()) < 0).unique(
            ["start", "stop"], keep="first", maintain_order=True
        )
        odds = tagger.log_odds(spans)
        chance = np.maximum(name_chance(odds).clip(max=_UNKNOWN), spans["least"].to_numpy())
        spans = spans.drop("least").with_columns(type_of(odds), chance=pl.Series(chance, dtype=pl.Float32))
        known = self._known.find(text)
        forms = self._forms.select("text", "type", "means", "score", "chance")[
            self._find(known["key"].to_numpy())
        ]
        known = known.hstack(forms)
        # Among capitals, "Republican" must keep "Texas Republican" from being taken for one name.
        spans = pl.concat([known.drop_nulls("type") if self._proposes else known, spans], how="diagonal")
        return spans.with_columns(story=text.stories(spans["start"].to_numpy()))

    def meant(self, spans: pl.DataFrame) -> pl.DataFrame:
        """For each span, what its form `means` and the `score`; null unless it is a known name."""
        rows = pl.Series(self._find(spans["key"].to_numpy())).replace(-1, None)
        is_name = pl.col("type").is_not_null()
        return self._forms.select(pl.when(is_name).then(pl.col("means", "score")).gather(rows))


def chosen(text: Text, candidates: pl.DataFrame) -> pl.DataFrame:
    """The likely names, none within another."""
    likely = candidates.filter(pl.col("chance") >= 0.5)
    starts, stops = ends_of(likely)
    sizes = np.concatenate([[0], np.cumsum(text.sizes[text.tokens], dtype=np.int32)])
    worth = likely["chance"].to_numpy() * (sizes[stops] - sizes[starts]) ** _WHOLE
    return best_spans(likely, worth).drop_nulls("type")
