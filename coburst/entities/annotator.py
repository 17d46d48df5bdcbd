"""The names in any text, by what a decipherment has learned. Stored stories get theirs in the same way."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import polars as pl

from coburst.arrays import Ints, positions_in
from coburst.entities.gazetteer import TYPES, Gazetteer
from coburst.entities.hearing import MATCHED, Hearing
from coburst.entities.resolver import Resolver
from coburst.entities.sound_search import unpacked
from coburst.entities.spans import ends_of, spans_of
from coburst.entities.spotter import Spotter, chosen
from coburst.entities.text import Shape, Text, Vocabulary
from coburst.languages import Language
from coburst.loader.corpus import Corpus
from coburst.loader.cutting import Vocabulary as Spellings
from coburst.loader.cutting import cut_stories

#: A span is listened to from this chance of being a name.
_WORTH_HEARING = 0.3
_NOTHING_HEARD = pl.Schema({"span": pl.UInt32(), "means": pl.Int64(), "score": pl.Float32()})


class Annotator:
    def __init__(self, gazetteer: Gazetteer, source: Language, target: Language) -> None:
        self.gazetteer, self._languages = gazetteer, {"source": source, "target": target}
        self.resolver, self._pivot = Resolver(gazetteer), gazetteer.forms.filter(side=gazetteer.pivot)
        self._partner = gazetteer.forms.filter(
            pl.col("side") != gazetteer.pivot, pl.col("means") != pl.col("key")
        )
        names = self._pivot.select(pl.when(pl.col("type").is_not_null()).then("display")).to_series()
        #: The last is for what the pivot lacks.
        self._pivot_names = names.extend_constant(None, 1)
        self._find_in_pivot = positions_in(self._pivot["key"].to_numpy())
        self.spotter, self._vocabulary = cache(self._spotter), cache(self._read_vocabulary)
        self._hearing = cache(self._read_hearing)

    def mentions(self, side: str, corpus: Corpus) -> pl.DataFrame:
        """Each name's `story`, the `start` and `stop` of its tokens, `text`, `type`, `label` and `score`.

        The label is null if its entity is not known. The score is then that of its being a name, and `name`
        may still say how the pivot spells it, as for a surname that several people have.
        So many characters `before` and `after` the name belong to particles.
        """
        text = self._vocabulary(side).read(corpus)
        spans = self.spotted(side, text)
        before, after = text.particles(*ends_of(spans))
        name = pl.lit(None, pl.String) if side == self.gazetteer.pivot else self._names(text, spans)
        return self.resolved(text, spans).drop("key").with_columns(name=name, before=before, after=after)

    def spotted(self, side: str, text: Text) -> pl.DataFrame:
        """The spans of names, as `Spotter.candidates` has them, with what unknown ones sound like."""
        spans = self.spotter(side).candidates(text)
        if side != self.gazetteer.pivot:
            heard = self._heard(text, spans).filter(pl.col("score") > MATCHED)
            if heard.is_empty():
                return chosen(text, spans)
            spans = spans.with_row_index("span").update(heard, on="span").drop("span")
            spans = spans.with_columns(
                chance=pl.max_horizontal("chance", pl.col("score") * pl.col("text").is_null())
            )
        return chosen(text, spans)

    def resolved(self, text: Text, spans: pl.DataFrame) -> pl.DataFrame:
        """The first columns of `mentions`, and each one's `key`."""
        best = self.resolver.likeliest(spans, text.corpus.days)
        spans = spans.with_row_index("span").join(best, on="span", how="left", maintain_order="left")
        entities = self.gazetteer.entities.select(pl.col("label", "type").gather(spans["entity"]))
        unknown = spans["text"].is_null().arg_true()
        return spans.select(
            "story",
            "start",
            "stop",
            "key",
            text=spans["text"].scatter(unknown, text.term_texts(*ends_of(spans[unknown]))),
            type=entities["type"].fill_null(spans["type"]),
            label=entities["label"],
            score=(pl.col("score") * pl.col("share")).fill_null(pl.col("chance")).cast(pl.Float32),
        )

    def candidates(self, side: str, phrases: Sequence[str], days: Ints) -> pl.DataFrame:
        """What whole phrases may be: each one's `row` and `text`, a `label` and a `score`, best first."""
        language, spellings = self._languages[side], Spellings()
        titles = pl.Series(phrases, dtype=pl.String)
        cut, rows = cut_stories(language, titles, titles.str.head(0)), np.arange(len(phrases))
        tokens = spellings.tokens_of(cut)
        text = self._vocabulary(side).read(
            Corpus(language, spellings.spellings, tokens, cut.offsets, days, rows, rows)
        )
        spans = spans_of(text, cut.offsets[:-1], cut.offsets[1:] - 2).with_columns(story=rows, chance=1.0)
        spans = spans.filter(pl.col("stop") > pl.col("start"))
        spans = spans.with_columns(text=text.term_texts(*ends_of(spans))).hstack(
            self.spotter(side).meant(spans)
        )
        if side != self.gazetteer.pivot:
            heard = self._heard(text, spans)
            spans = pl.concat([spans, spans[heard["span"]].with_columns(heard.select("means", "score"))])
        weighed = self.resolver.weighed(spans, days)
        found = spans[weighed["span"]].select(
            "text",
            row="story",
            label=self.gazetteer.entities["label"].gather(weighed["entity"]),
            score=(pl.col("score") * weighed["share"]).cast(pl.Float32),
        )
        found = found.group_by("row", "text", "label").agg(pl.col("score").sum().clip(0, 1))
        return found.sort("row", "score", "label", descending=[False, True, False])

    def _names(self, text: Text, spans: pl.DataFrame) -> pl.Series:
        """How the pivot prints each span, as far as that is known."""
        in_pivot = self._find_in_pivot(spans["means"].fill_null(spans["key"]).to_numpy())
        names = self._pivot_names.gather(in_pivot)
        # A name in Latin letters is printed so in both. An unknown acronym is too often no name.
        starts, stops = ends_of(spans)
        first = text.tokens[starts]
        is_same = text.foreign[first] & ((stops - starts > 1) | (text.shapes[first] != Shape.UPPER))
        same = np.flatnonzero(is_same & names.is_null().to_numpy())
        if not len(same):
            return names
        printed = text.printed(starts[same], stops[same])
        is_latin = printed.str.contains(r"^[\p{Latin}\P{L}]+$")
        return names.scatter(pl.Series(same).filter(is_latin), printed.filter(is_latin))

    def _heard(self, text: Text, spans: pl.DataFrame) -> pl.DataFrame:
        """What each `span` of an unknown form may mean, by its row, best first."""
        unknown = spans.with_row_index("group").filter(
            pl.col("means").is_null(), pl.col("chance") > _WORTH_HEARING
        )
        if unknown.is_empty():
            return _NOTHING_HEARD.to_frame()
        hearing = self._hearing()
        offers = hearing.alike(
            text.readings(unknown.unique("key", keep="first", maintain_order=True)), unknown, text.corpus.days
        )
        judged = hearing.judged(
            unknown, offers, self.resolver.company(spans), text.corpus.days, self._partner
        )
        return judged.rename({"group": "span"})

    def _read_hearing(self) -> Hearing:
        gazetteer = self.gazetteer
        (language,) = (each for side, each in self._languages.items() if side != gazetteer.pivot)
        model = unpacked(gazetteer.models["sounds"][0], language)
        return Hearing(self.resolver, model, self._pivot, self._languages[gazetteer.pivot])

    def _spotter(self, side: str) -> Spotter:
        gazetteer = self.gazetteer
        weights = np.frombuffer(gazetteer.models[f"{side}_tagger"][0], np.float16).astype(np.float32)
        capitals, proposes = (gazetteer.models[f"{side}_{name}"][0] for name in ("capitals", "proposes"))
        forms, is_pivot = gazetteer.forms.filter(side=side), side == gazetteer.pivot
        return Spotter(forms, weights.reshape(-1, len(TYPES)), capitals, proposes, is_pivot)

    def _read_vocabulary(self, side: str) -> Vocabulary:
        words, rules = (
            each.filter(side=side).drop("side") for each in (self.gazetteer.vocabulary, self.gazetteer.rules)
        )
        return Vocabulary(words, rules, self._languages[side])
