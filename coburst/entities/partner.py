"""The names of the side that is not the pivot: those that match one of the pivot's, and its own.

Terms are matched first, and teach a tagger. What the tagger then proposes is matched in turn.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import row_numbers
from coburst.decipher.sound import AMPLE_NAMES, SoundModel, learn_sounds, names_of
from coburst.entities.company import company_odds, neighbours_of
from coburst.entities.forms import FIRST_WORD, LENGTH, forms_of, mean_odds, one_hot, type_of
from coburst.entities.hearing import MATCHED, Hearing, some_stories
from coburst.entities.matching import Known, term_keys
from coburst.entities.nesting import Swallowing, whole_runs
from coburst.entities.relatives import after_places, clipped, lengthened
from coburst.entities.resolver import Resolver
from coburst.entities.sound_search import letters_in, sound_alike
from coburst.entities.spans import KnownForms, ends_of
from coburst.entities.tagger import Tagger, name_chance
from coburst.entities.teaching import taught_tagger
from coburst.entities.text import Text, keys_of
from coburst.languages import Language
from coburst.languages.naming import naming
from coburst.languages.places import place_names
from coburst.loader.terms import Terms

#: The tagger's mean chance from which a form is a name: one that is listed or a term, and any other.
_LISTED, _TERM, _ANY = 0.15, 0.6, 0.85
#: The chance from which a recurring form is listened to, and the most that are.
_WORTH_HEARING, _MOST_HEARD = 0.03, 15_000
#: Before there is a tagger: the chance that a term is a name, if nothing marks it as one, and if it is.
_UNMARKED, _MARKED = 0.03, 0.5
#: A match from this score up teaches the tagger and the sounds.
_TEACHES = 0.9
#: What a match, a lexicon or a form's last word adds to the log odds of what it says.
_GIVEN = 8.0
#: The most that the tagger takes from the log odds of a form that is listened to.
_MOST_DOUBT = 3.5
#: How far a form's company is believed, and the most that it adds for one that matches nothing.
_COMPANY, _MOST_BY_COMPANY = 0.7, 1.0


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
        listed = pl.concat([self.lexicon, place_names(text.language, self.pivot_language)], how="diagonal")
        listed = names_of(listed.with_columns(pl.col("name").fill_null(True)))
        # Where a lexicon has many names, the translations have heard the terms already.
        listens = listed.height < AMPLE_NAMES
        terms, sounds = self._terms(listens), self._sounds(listed)
        matched = self._matched_terms(terms, sounds)
        sounds = self._sounds(listed, terms.join(matched, on="key")) if listens else sounds

        typed = self._typed(matched)
        marked = terms.filter(~pl.col("is_word")).select("key", "type").drop_nulls()
        names = pl.concat([typed.select("key", "type"), marked, known.names.to_frame()], how="diagonal")
        names = names.unique("key", keep="first", maintain_order=True)
        unsure = terms.filter(~pl.col("is_word"), pl.col("name") | self._is_rare_word())["key"]
        tagger = taught_tagger(text, names, matched["key"], known.words, unsure)
        spans = self._spans(tagger, pl.concat([names["key"], terms.filter("is_heard")["key"]]), typed)
        forms = forms_of(text, spans).join(matched, on="key", how="left", maintain_order="left")
        forms = self._classed(forms, spans, tagger, names["key"], terms["key"])
        forms = self._without_phrases(self._with_heard(forms, spans, sounds))
        forms = forms.with_columns(self._typed(forms.drop("type"))["type"].fill_null(forms["type"]))
        return Partner(forms, spans, tagger, self._sounds(listed, forms) if listens else sounds)

    def _terms(self, listens: bool) -> pl.DataFrame:
        """With each one's `key`, its `chance` of being a name, and whether it `is_word` and `is_heard`."""
        text = self.text
        terms = self.terms.table.with_columns(term_keys(self.terms)).with_row_index("term")
        terms = terms.with_columns(is_word=pl.col("key").is_in(self.known.words.implode()))
        terms = terms.with_columns(type=_marked_type(text, terms, self.known.words))
        is_marked = pl.col("name") | pl.col("type").is_not_null()
        unmarked = pl.when("is_word").then(_UNMARKED / 3).otherwise(_UNMARKED)
        if text.has_capitals:
            is_marked = pl.col("display").str.contains(r"^\p{Lu}") & (pl.col("name") | (LENGTH > 1))
            unmarked = unmarked / 30 * (LENGTH == 1)
        terms = terms.with_columns(chance=pl.when(is_marked).then(_MARKED).otherwise(unmarked))
        place = (pl.col("chance") * pl.col("stories") / LENGTH).rank("ordinal", descending=True)
        return terms.with_columns(is_heard=(place <= _MOST_HEARD) & (pl.col("chance") >= _UNMARKED) & listens)

    def _is_rare_word(self) -> pl.Expr:
        """Too many of the rarer words that no lexicon has are names, to be held up as what a name is not."""
        return (
            (LENGTH == 1) & (pl.col("stories") < 0.002 * len(self.text.corpus)) & (not self.text.has_capitals)
        )

    def _typed(self, matched: pl.DataFrame) -> pl.DataFrame:
        return matched.join(self.pivot.select("type", means="key"), "means", "left", maintain_order="left")

    def _sounds(self, listed: pl.DataFrame, found: pl.DataFrame | None = None) -> SoundModel:
        """From `source` and `target` names, and from the forms that were `found` to mean the pivot's."""
        own, other, pairs = self.text.language, self.pivot_language, listed
        if found is not None:
            found = found.filter(pl.col("score") >= _TEACHES).select("text", key="means").sort("text")
            found = found.join(self.pivot.drop_nulls("letters"), on="key", maintain_order="left")
            pairs = pl.concat([listed, found.select(source="text", target="letters")])
        # Those translated by meaning would teach that 日 is "Sun".
        alike = sound_alike(letters_in(own, pairs["source"]), letters_in(other, pairs["target"]))
        return learn_sounds(pairs.filter(alike), own, other, self.text.table["word"].unique().to_list())

    def _matched_terms(self, table: pl.DataFrame, sounds: SoundModel) -> pl.DataFrame:
        """`key`, `means` and `score`."""
        known, hearing = self.known, Hearing(self.resolver, sounds, self.pivot, self.pivot_language)
        open_ = table.join(known.matched, on="key", how="anti")
        is_foreign = FIRST_WORD.is_in(self.text.table.filter("foreign")["word"].implode())
        matched, days = known.matched, self.text.corpus.days
        asked = open_.filter(pl.col("is_heard") | pl.col("key").is_in(known.offers["key"].implode()))
        uses = some_stories(self._uses(asked), days)
        readings = asked.filter("is_heard").select("key", phrase="text", foreign=is_foreign)
        offers = pl.concat([known.offers, hearing.alike(readings, uses, days)])
        # The first matches are the company in which the others are judged.
        for _ in range(2):
            spelled = table.join(matched, on="key")
            company = self.resolver.company(self._uses(spelled))
            matched = pl.concat(
                [known.matched, _likely(hearing.judged(uses, offers, company, days, spelled))]
            )
        return matched

    def _uses(self, terms: pl.DataFrame) -> pl.DataFrame:
        """A row for each `story` of each term."""
        terms = terms.sort("term").select(
            pl.selectors.by_name("term", "key", "chance", "means", require_all=False)
        )
        held = self.terms.mentions[terms["term"].to_numpy()]
        return terms[row_numbers(held)].with_columns(story=held.indices)

    def _spans(self, tagger: Tagger, keys: pl.Series, matched: pl.DataFrame) -> pl.DataFrame:
        """Every span of each form that has one of the keys, or that is proposed more than once."""
        text = self.text
        if text.has_capitals:
            found = KnownForms(matched["key"].to_numpy()).find(text)
            runs, found = whole_runs(text, found.join(matched.select("key", "type"), on="key"))
            runs = runs.filter(pl.col("key").is_duplicated()).join(found, on=["start", "stop"], how="anti")
            runs = runs.filter(~text.are_unclear(*ends_of(runs)))
            spans = pl.concat([found.drop("type"), runs]).sort("start", "stop")
        else:
            proposed = tagger.proposals(-0.5)["key"]
            keys = pl.concat([proposed.filter(proposed.is_duplicated()), keys]).unique()
            spans = KnownForms(keys.to_numpy()).find(text)
        return spans.with_columns(story=text.stories(spans["start"].to_numpy()))

    def _classed(
        self, forms: pl.DataFrame, spans: pl.DataFrame, tagger: Tagger, names: pl.Series, terms: pl.Series
    ) -> pl.DataFrame:
        """With a `type`, and the `chance` of being a name, from the tagger and from the company it keeps."""
        text, key = self.text, pl.col("key")
        forms = forms.with_columns(is_word=key.is_in(self.known.words.implode()))
        given, is_word = one_hot(self._typed(forms)["type"]), forms["is_word"].to_numpy()
        tagged = mean_odds(tagger, spans, forms["key"])
        # The tagger has learned by heart that a frequent name is none, if nothing said that it is one.
        open_minded = tagged - (tagged.max(axis=1, keepdims=True) + _MOST_DOUBT).clip(max=0)
        prior = np.column_stack([open_minded + _GIVEN * given, _GIVEN * is_word - 20 * text.has_capitals])
        company = company_odds(neighbours_of(text, spans, forms["key"]), prior, np.ones(len(prior), bool))
        company = _COMPANY * (company[:, :-1] - company[:, -1:])
        # Company tells nouns from other words better than names from nouns, so it cannot decide alone.
        by_itself = name_chance(tagged + company.clip(max=_MOST_BY_COMPANY))
        least = pl.when(key.is_in(names.implode())).then(_LISTED).when("is_word").then(1)
        least = least.when(key.is_in(terms.implode())).then(_TERM)
        return forms.with_columns(
            type_of(tagged + company + _GIVEN * one_hot(naming(text.language).head_types(forms["text"]))),
            chance=name_chance(open_minded + company).clip(0.7 * text.has_capitals),
            is_name=(least.otherwise(_ANY) < pl.Series(by_itself))
            | text.has_capitals
            | pl.col("means").is_not_null(),
        )

    def _with_heard(self, forms: pl.DataFrame, spans: pl.DataFrame, sounds: SoundModel) -> pl.DataFrame:
        """A recurring form is judged by all its stories together."""
        text, hearing = self.text, Hearing(self.resolver, sounds, self.pivot, self.pivot_language)
        company = self.resolver.company(
            spans.join(forms.drop_nulls("means").select("key", "means"), on="key")
        )
        unknown = forms.filter(pl.col("means").is_null(), pl.col("stories") > 1, ~pl.col("is_word"))
        place = (pl.col("chance") * pl.col("stories").sqrt() / LENGTH).rank("ordinal", descending=True)
        unknown = unknown.filter(pl.col("chance") > _WORTH_HEARING, place <= _MOST_HEARD)
        uses = spans.join(unknown.select("key", "chance"), on="key", maintain_order="left")
        uses = some_stories(uses, text.corpus.days)
        meant = self._meant(forms)
        offers = [self.known.offers, hearing.alike(text.readings(unknown), uses, text.corpus.days)]
        if naming(text.language).clips_names:
            offers += [clipped(unknown, meant), after_places(unknown.filter("is_name"), meant)]
        heard = _likely(hearing.judged(uses, pl.concat(offers), company, text.corpus.days, forms))
        forms = forms.update(heard.with_columns(is_name=True), on="key")
        unknown = forms.filter(pl.col("means").is_null(), pl.col("stories") > 1)
        longer = lengthened(unknown, self._meant(forms), text.language)
        return forms.update(longer.with_columns(is_name=True), on="key")

    def _meant(self, forms: pl.DataFrame) -> pl.DataFrame:
        return self._typed(forms.drop_nulls("means").select("key", "text", "means", "score"))

    def _without_phrases(self, forms: pl.DataFrame) -> pl.DataFrame:
        """Such as "Japan's emperor", which would hide the name in it."""
        if self.text.has_capitals:
            return forms
        names = self._typed(forms.filter("is_name").drop("type"))
        own = names.join(self.known.matched, on="key", how="anti")
        hiding = own.filter(Swallowing(names).among(self.text, own))["key"]
        is_phrase = pl.col("key").is_in(hiding.implode())
        return forms.with_columns(
            pl.col("is_name") & ~is_phrase, pl.col("is_word") | is_phrase, pl.when(~is_phrase).then("means")
        )


def _likely(judged: pl.DataFrame) -> pl.DataFrame:
    return judged.filter(pl.col("score") > MATCHED).rename({"group": "key"})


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
