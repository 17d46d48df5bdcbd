"""The names of the side that is not the pivot: those that match one of the pivot's, and its own.

Terms are matched first, and teach a tagger. What the tagger then proposes is matched in turn.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import row_numbers
from coburst.decipher.sound import AMPLE_NAMES, SoundModel, learn_sounds, names_of
from coburst.entities.company import company_odds, neighbours_of
from coburst.entities.forms import LENGTH, forms_of, mean_odds, one_hot, type_of
from coburst.entities.hearing import Hearing, some_stories
from coburst.entities.matching import Known, term_keys
from coburst.entities.nesting import parted_runs, swallowing
from coburst.entities.resolver import Resolver
from coburst.entities.sound_search import letters_in, sound_alike
from coburst.entities.spans import KnownForms
from coburst.entities.tagger import Tagger, name_chance
from coburst.entities.teaching import taught_tagger
from coburst.entities.text import Text, keys_of
from coburst.languages import Language
from coburst.languages.naming import naming
from coburst.languages.places import place_names
from coburst.loader.terms import Terms
from coburst.scores import LIKELY

#: The tagger's mean chance from which a form is a name: one that is listed or a term, and any other.
_LISTED, _TERM, _ANY = 0.15, 0.4, 0.75
#: The chance from which a recurring form is listened to.
_WORTH_HEARING = 0.1
#: Before there is a tagger: the chance that a term is a name, if nothing marks it as one, and if it is.
_UNMARKED, _MARKED = 0.03, 0.5
#: So many terms are listened to then, and a match from this score up teaches the tagger and the sounds.
_FIRST_HEARD, _TEACHES = 20_000, 0.9
#: What a form's last word adds to the log odds of the type that it marks.
_HEAD = 8.0


@dataclass(frozen=True)
class Partner:
    #: As `forms_of` gives them, with a `type`, their `chance` of being a name, whether each `is_name` or
    #: `is_word`, and for those that are matched, `means` and `score`.
    forms: pl.DataFrame
    spans: pl.DataFrame
    tagger: Tagger
    sounds: SoundModel


@dataclass(frozen=True)
class PartnerFinder:
    text: Text
    terms: Terms
    known: Known
    lexicon: pl.DataFrame
    pivot_language: Language
    #: The pivot's names: `key`, `letters` and `type`.
    pivot: pl.DataFrame
    resolver: Resolver

    def find(self) -> Partner:
        text, known = self.text, self.known
        table = self.terms.table.with_columns(term_keys(self.terms)).with_row_index("term")
        table = table.with_columns(is_word=pl.col("key").is_in(known.words.implode()))
        table = table.with_columns(type=_marked_type(text, table, known.words))
        listed = pl.concat([self.lexicon, place_names(text.language, self.pivot_language)], how="diagonal")
        listed = names_of(listed.with_columns(pl.col("name").fill_null(True)))
        sounds = self._sounds(listed)
        matched = self._matched_terms(table, sounds, listens=listed.height < AMPLE_NAMES)
        if listed.height < AMPLE_NAMES:
            pairs = table.join(matched.filter(pl.col("score") >= _TEACHES), on="key", maintain_order="left")
            pairs = pairs.join(self.pivot, left_on="means", right_on="key", maintain_order="left")
            sounds = self._sounds(pl.concat([listed, pairs.select(source="text", target="letters")]))

        typed = self._typed(matched)
        marked = table.filter(~pl.col("is_word")).select("key", "type").drop_nulls()
        names = pl.concat([typed.select("key", "type"), marked, known.names.to_frame()], how="diagonal")
        names = names.unique("key", keep="first", maintain_order=True)
        unsure = table.filter(~pl.col("is_word"), pl.col("name") | self._is_rare_word())["key"]
        tagger = taught_tagger(text, names, matched["key"], known.words, unsure)
        spans = self._spans(tagger, names, typed)
        forms = forms_of(text, spans).join(matched, on="key", how="left", maintain_order="left")
        odds = mean_odds(tagger, spans, forms["key"])
        forms = self._with_chances(forms, name_chance(odds), names["key"], table["key"])
        forms = self._without_phrases(self._with_heard(forms, spans, sounds), spans)

        given = self._typed(forms.drop("type", strict=False))["type"]
        odds += _HEAD * one_hot(naming(text.language).head_types(forms["text"])) + 3 * _HEAD * one_hot(given)
        rows = forms["is_name"].to_numpy()
        neighbours = neighbours_of(text, spans, forms["key"].filter(rows))
        odds[rows] += 0.5 * company_odds(neighbours, odds[rows], given.is_not_null().to_numpy()[rows])
        return Partner(forms.with_columns(type_of(odds)), spans, tagger, sounds)

    def _is_rare_word(self) -> pl.Expr:
        """Too many of the rarer words that no lexicon has are names, to be held up as what a name is not."""
        return (
            (LENGTH == 1) & (pl.col("stories") < 0.002 * len(self.text.corpus)) & (not self.text.has_capitals)
        )

    def _typed(self, matched: pl.DataFrame) -> pl.DataFrame:
        return matched.join(self.pivot.select("type", means="key"), "means", "left", maintain_order="left")

    def _sounds(self, pairs: pl.DataFrame) -> SoundModel:
        """From `source` and `target` names. Those translated by meaning would teach that 日 is "Sun"."""
        own, other = self.text.language, self.pivot_language
        pairs = pairs.drop_nulls()
        alike = sound_alike(letters_in(own, pairs["source"]), letters_in(other, pairs["target"]))
        return learn_sounds(pairs.filter(alike), own, other, self.text.table["word"].unique().to_list())

    def _matched_terms(self, table: pl.DataFrame, sounds: SoundModel, listens: bool) -> pl.DataFrame:
        """`key`, `means` and `score`. Where a lexicon has many names, translations have heard the terms."""
        known, hearing = self.known, Hearing(self.resolver, sounds, self.pivot)
        is_marked = pl.col("name") | pl.col("type").is_not_null()
        if self.text.has_capitals:
            is_marked = pl.col("display").str.contains(r"^\p{Lu}") & (pl.col("name") | (LENGTH > 1))
        chance = pl.when(is_marked).then(_MARKED).when("is_word").then(_UNMARKED / 3).otherwise(_UNMARKED)
        table = table.with_columns(
            chance=chance * pl.when(is_marked | (not self.text.has_capitals)).then(1).otherwise(0.01)
        )
        open_, offers = table.join(known.matched, on="key", how="anti"), known.offers
        if listens:
            heard = open_.filter(~pl.col("is_word"), pl.col("chance") >= _UNMARKED)
            heard = heard.sort(-pl.col("chance") * pl.col("stories") / LENGTH, "term").head(_FIRST_HEARD)
            offers = pl.concat([offers, hearing.alike(heard.select("key", phrase="text"))])
        uses = some_stories(self._uses(open_.join(offers, on="key", how="semi")), self.text.corpus.days)
        matched = known.matched
        # The first matches are the company in which the others are judged.
        for _ in range(2):
            company = self.resolver.company(self._uses(table.join(matched, on="key")))
            matched = pl.concat([known.matched, self._likely(hearing, uses, offers, company)])
        return matched

    def _uses(self, terms: pl.DataFrame) -> pl.DataFrame:
        """A row for each `story` of each term."""
        terms = terms.sort("term").select(
            pl.selectors.by_name("term", "key", "chance", "means", require_all=False)
        )
        held = self.terms.mentions[terms["term"].to_numpy()]
        return terms[row_numbers(held)].with_columns(story=held.indices)

    def _likely(
        self, hearing: Hearing, uses: pl.DataFrame, offers: pl.DataFrame, company: pl.DataFrame
    ) -> pl.DataFrame:
        judged = hearing.judged(uses, offers, company, self.text.corpus.days)
        return judged.filter(pl.col("score") > LIKELY).rename({"group": "key"})

    def _spans(self, tagger: Tagger, names: pl.DataFrame, matched: pl.DataFrame) -> pl.DataFrame:
        """Every span of each form that is known, or that is proposed more than once."""
        text = self.text
        if text.has_capitals:
            found = KnownForms(matched["key"].to_numpy()).find(text)
            runs, found = parted_runs(text, found.join(matched.select("key", "type"), on="key"))
            runs = runs.filter(pl.col("key").is_duplicated()).join(found, on=["start", "stop"], how="anti")
            spans = pl.concat([found.drop("type"), runs]).sort("start", "stop")
        else:
            proposed = tagger.proposals(-1.0)["key"]
            keys = pl.concat([proposed.filter(proposed.is_duplicated()), names["key"]]).unique()
            spans = KnownForms(keys.to_numpy()).find(text)
        return spans.with_columns(story=text.stories(spans["start"].to_numpy()))

    def _with_chances(
        self, forms: pl.DataFrame, chances: np.ndarray, names: pl.Series, terms: pl.Series
    ) -> pl.DataFrame:
        key = pl.col("key")
        is_word = key.is_in(self.known.words.implode())
        least = pl.when(key.is_in(names.implode())).then(_LISTED).when(is_word).then(1)
        least = least.when(key.is_in(terms.implode())).then(_TERM).otherwise(_ANY)
        forms = forms.with_columns(chance=chances.clip(0.7 * self.text.has_capitals), is_word=is_word)
        is_name = (pl.col("chance") > least) | self.text.has_capitals
        return forms.with_columns(is_name=is_name | pl.col("means").is_not_null())

    def _with_heard(self, forms: pl.DataFrame, spans: pl.DataFrame, sounds: SoundModel) -> pl.DataFrame:
        """A recurring form is judged by all its stories together. The others are heard where they stand."""
        text, hearing = self.text, Hearing(self.resolver, sounds, self.pivot)
        company = self.resolver.company(
            spans.join(forms.drop_nulls("means").select("key", "means"), on="key")
        )
        unknown = forms.filter(pl.col("means").is_null(), pl.col("stories") > 1, ~pl.col("is_word"))
        unknown = unknown.filter(pl.col("chance") > _WORTH_HEARING)
        offers = pl.concat([self.known.offers, hearing.alike(text.readings(unknown))])
        uses = spans.join(unknown.select("key", "chance"), on="key", maintain_order="left")
        uses = some_stories(uses.join(offers, on="key", how="semi"), text.corpus.days)
        heard = self._likely(hearing, uses, offers, company)
        forms = forms.update(heard.with_columns(is_name=True), on="key")
        # Guangdong Province is Guangdong.
        bare = forms.filter(pl.col("means").is_null(), pl.col("stories") > 1)
        bare = bare.select("key", bare=naming(text.language).bare_names(bare["text"])).drop_nulls()
        bare = bare.select("key", bare=keys_of(bare["bare"]))
        meant = self._typed(forms.drop_nulls("means").select("means", "score", bare="key"))
        longer = bare.join(meant.filter(pl.col("type") != "person"), on="bare")
        return forms.update(longer.select("key", "means", "score", is_name=True), on="key")

    def _without_phrases(self, forms: pl.DataFrame, spans: pl.DataFrame) -> pl.DataFrame:
        """Such as "Japan's emperor", which would hide the name in it."""
        if self.text.has_capitals:
            return forms
        names = self._typed(forms.filter("is_name"))
        own = names.filter(pl.col("means").is_null())
        hiding = own.filter(swallowing(self.text, own, names))["key"]
        is_phrase = pl.col("key").is_in(hiding.implode())
        return forms.with_columns(pl.col("is_name") & ~is_phrase, pl.col("is_word") | is_phrase)


def _marked_type(text: Text, terms: pl.DataFrame, words: pl.Series) -> pl.Series:
    """The type of each term that the language's dictionary, or its last word, marks as a name."""
    signs = naming(text.language)
    grammar = text.table.filter(pl.col("word_class").is_in(list(signs.grammar_classes)))["word"]
    has_grammar = pl.col("words").list.eval(pl.element().is_in(grammar.implode())).list.any() & (LENGTH > 1)
    # One character says what a name is only if it is not the end of an ordinary word: 市 in 股市, shares.
    last = terms["words"].list.last()
    has_grammar |= (
        pl.Series(keys_of(last)).is_in(words.implode())
        & ~last.is_in(list(signs.heads))
        & (last.str.len_chars() < 3)
    )
    asked = (terms["name"] | (terms["words"].list.len() == 1)).arg_true()
    listed = pl.Series(signs.listed_types(terms["text"].gather(asked).to_list()), dtype=pl.String)
    listed = pl.repeat(None, terms.height, dtype=pl.String, eager=True).scatter(asked, listed)
    headed = pl.when(~has_grammar).then(signs.head_types(terms["text"]))
    return terms.select(pl.coalesce(headed, listed)).to_series()
