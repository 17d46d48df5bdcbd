"""From tokens as printed to words: one id for every script, letter case and inflection of a word."""

import unicodedata
from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import Flags, Ints, incidence
from coburst.languages import Language
from coburst.languages.places import own_place_names
from coburst.loader.affixes import Usage, base_forms, learned_rules, listed_rules
from coburst.loader.capitals import OPENING, Capitals, capitals_of
from coburst.loader.corpus import Corpus
from coburst.loader.forms import RULES, Forms
from coburst.loader.stop_words import function_words

_EMOTICONS = frozenset({":)", ":(", ";)", ":-)", ":-(", ";-)"})


@dataclass(frozen=True)
class Words:
    texts: list[str]  # sorted, so that ids do not depend on the order of loading
    of_spelling: Ints
    plain: list[str]  # each spelling normalised, but not reduced to its base form
    is_stop: Flags
    is_mark: Flags  # punctuation
    is_name: Flags  # as far as capitals tell
    forms: Forms
    capitals: Capitals


def words_of(corpus: Corpus) -> Words:
    """A common word's base form comes from a dictionary, if there is one, and any other from the stream.

    So "Forces" becomes "force", while "Pence" does not become "penny".
    """
    language, capitals = corpus.language, capitals_of(corpus)
    # Nothing is left of a stray accent or joiner, which then counts as punctuation.
    normal = [language.normalise(spelling) or spelling for spelling in corpus.spellings]
    plain, of_plain = _numbered(normal)
    places = [language.normalise(name) for name in own_place_names(language)]
    forms = _forms(corpus, pl.Series(plain, dtype=pl.String), of_plain, capitals, places)
    texts, of_base = _numbered(forms.words["base"].to_list())
    of_spelling = of_base[of_plain]
    is_mark, is_name = np.array([_is_mark(text) for text in texts]), capitals.mark_names(of_spelling)
    # "die Ukraine" is a name for all its article.
    is_name |= pl.Series(texts, dtype=pl.String).is_in(places).to_numpy() & capitals.mark_nouns(of_spelling)
    is_stop = np.array([text in language.stop_words for text in texts])
    if not language.lists_stop_words:
        is_stop |= function_words(texts, of_spelling[corpus.tokens], language) & ~is_name
    return Words(texts, of_spelling, normal, is_stop, is_mark, is_name, forms, capitals)


def _forms(corpus: Corpus, plain: pl.Series, of_plain: Ints, capitals: Capitals, places: list[str]) -> Forms:
    language, word, count = corpus.language, pl.col("word"), pl.col("count")
    uses, openings = capitals.counts.sum(axis=1), capitals.counts[:, OPENING]
    words = pl.DataFrame({"word": plain, "name": capitals.mark_names(of_plain)}).with_columns(
        count=np.bincount(of_plain, uses).astype(np.int64),
        openings=np.bincount(of_plain, openings),
        # A name may also be a common word, as Duda is.
        may_be_name=np.bincount(of_plain, (uses - openings) * capitals.has_capital) > 0,
        worded=word.str.contains(r"^\p{L}"),
        latin=word.str.contains(r"^\p{Latin}") & ~word.str.contains(r"\p{Hangul}$"),
        cased=word.str.contains(r"^[\p{Cased}--\p{Georgian}]"),
    )
    mostly = (
        (count * pl.col(each)).sum() * 2 > (count * pl.col("worded")).sum() for each in ("latin", "cased")
    )
    latin, cased = words.select(latin=next(mostly), cased=next(mostly)).row(0)
    # Without capitals a dictionary would take names for common words: الدوحة, Doha, for "the great tree".
    listed = ~words["name"] & (cased and language.has_lemmas)
    lemmas = pl.Series(map(language.lemma, plain.filter(listed)), dtype=pl.String)
    bases = words.select("word", base=plain.clone().scatter(listed.arg_true(), lemmas), count=count)
    if language.particles == frozenset():
        return Forms(bases, RULES.to_frame())

    is_open = pl.col("worded") & (pl.col("latin") == latin) & ~listed
    words = words.with_row_index("number").with_columns(
        open=is_open,
        example=is_open & (pl.col("name") | (not cased)),
        fixed=word.is_in([*places, *language.stop_words]),
    )
    stories = incidence(corpus.offsets, of_plain[corpus.tokens], len(plain)).T.tocsr()
    usage = Usage(words.filter(pl.col("open") | pl.col("may_be_name")), stories)
    rules = listed_rules(usage, language.particles) if language.particles else learned_rules(usage, cased)
    steps, rules = base_forms(usage, rules)
    bases = bases.with_columns(base=pl.when(word.is_in(places)).then(word).otherwise("base"))
    if cased:
        names = _listed_names(language, words.join(steps, on="word", how="anti"))
        bases = bases.update(names.join(steps, left_on="base", right_on="word", how="anti"), on="word")
    final = steps.join(bases, left_on="base", right_on="word").select("word", base="base_right")
    return Forms(bases.update(final, on="word"), rules)


def _listed_names(language: Language, words: pl.DataFrame) -> pl.DataFrame:
    """The `word` and `base` of names whose base form the stream does not show. That would open sentences."""
    names = words.filter("open", "name", ~pl.col("fixed"), 20 * pl.col("openings") < pl.col("count"))["word"]
    return pl.DataFrame({"word": names, "base": pl.Series(map(language.name_lemma, names), dtype=pl.String)})


def _numbered(texts: list[str]) -> tuple[list[str], Ints]:
    distinct = sorted(set(texts))
    numbers = {text: number for number, text in enumerate(distinct)}
    return distinct, np.array([numbers[text] for text in texts], np.int32)


def _is_mark(text: str) -> bool:
    if text.isalnum() or text in _EMOTICONS:
        return False
    # Currency signs and emoji mean the same in every language.
    return not any(
        character.isalnum() or character >= "\U0001f300" or unicodedata.category(character) == "Sc"
        for character in text
    )
