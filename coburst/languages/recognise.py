"""Recognising the language of each story in a batch, and so of the batch."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import polars as pl

from coburst.arrays import Flags, Floats, Ints
from coburst.errors import InputError
from coburst.languages.likelihood import log_likelihoods
from coburst.languages.scripts import COMMONEST, HAN, LATIN, SCRIPTS, Letters, letters_of, script_of

#: Fewer stories than this cannot show that a whole file has come to the wrong stream.
FEWEST_TO_RECOGNISE = 20
_SHARED_SCRIPTS = frozenset({"Latn", "Deva", "Cyrl", "Arab", "Beng"})
_CHARACTERS_READ = 200
#: English function words that its neighbours do not have.
_PLAINLY_ENGLISH = " (?:the|and|with|from|that|says|after|his|their) "
_IN_ANY_CASE = f"(?i){_PLAINLY_ENGLISH}"
#: A language is ruled out if another leads it by this much log likelihood, times the root of the text's
#: length. Foreign names alone do not lead so.
_CLEAR_LEAD = 2.5
#: A small batch is judged as if it had this many more stories in its main language.
_UNSEEN_STORIES = 50


@dataclass(frozen=True)
class _Group:
    """The stories that are written in one script."""

    script: int
    stories: Ints
    codes: list[str]
    behind: Floats  # [story, language]: how far behind the likeliest one, where 1 is clearly so

    def behind_of(self, code: str) -> Floats:
        """[story]. A language that the model lacks is possible wherever its script is."""
        if code in self.codes:
            return self.behind[:, self.codes.index(code)]
        return np.full(len(self.stories), 0 if script_of(code) == self.script else np.inf)

    def languages(self, first: str | None) -> pl.Series:
        """Each story has the first language that is not ruled out, the commoner ones coming first.

        So a short Spanish headline among Spanish stories is not taken for Galician.
        """
        likeliest = np.bincount(self.behind.argmin(axis=1), minlength=len(self.codes))
        order = [self.codes[place] for place in np.argsort(-likeliest, kind="stable") if likeliest[place]]
        commonest = COMMONEST[SCRIPTS[self.script]]
        # Hints add up: several stories that each nearly rule a language out do so together.
        hints = self.behind[self.behind.argmin(axis=1) == self.codes.index(order[0])]
        if hints[:, self.codes.index(commonest)].sum() <= max(len(hints) ** 0.5, 0.6 * len(hints)):
            order.insert(0, commonest)
        if first:
            order.insert(0, first)
        return pl.Series(order).gather(np.argmin([self.behind_of(code) > 1 for code in order], axis=0))


def recognise(texts: pl.Series) -> str:
    """The code of the language of most stories."""
    return languages_of(texts)[0]


def languages_of(texts: pl.Series, usual: str | None = None) -> tuple[str, pl.Series]:
    """The main language, which is `usual` or else that of most stories, and each story's language.

    A story whose language is in doubt has the main one.
    """
    texts = texts.fill_null("").str.slice(0, _CHARACTERS_READ)
    letters = letters_of(texts)
    scripts = _scripts(letters)
    groups = [_group(script, scripts, texts, letters, usual) for script in np.unique(scripts[scripts >= 0])]
    main = usual or _of_most_stories(groups)
    codes = pl.repeat(main, len(texts), dtype=pl.String, eager=True).alias("language")
    for group in groups:
        if (behind := group.behind_of(main)).max() > 1:
            found = group.languages(main)
            clear = behind > _bar(found)
            clear[clear] = _says_enough(group.script, group.stories[clear], main, texts, letters)
            codes.scatter(group.stories[clear], found.filter(clear))
    return main, codes


def _bar(found: pl.Series) -> Floats:
    """How far behind the main language must be. The rarer a stranger's language, the likelier a mistake.

    Among 20,000 Hindi headlines, a few dozen look somewhat more like Nepali.
    """
    alike = found.to_frame("code").select(pl.len().over("code")).to_series().to_numpy()
    return np.asarray(np.maximum(1, 0.8 + 0.6 * np.log10((len(found) + _UNSEEN_STORIES) / alike)))


def _scripts(letters: Letters) -> Ints:
    """Each story's script, or -1 if it has no letters. Latin names in another script's text do not count."""
    counts = letters.by_script.copy()
    counts[:, LATIN] = np.minimum(counts[:, LATIN], 1 + 8 * letters.small_words)
    return np.where(counts.any(axis=1), counts.argmax(axis=1), -1)


def _of_most_stories(groups: list[_Group]) -> str:
    if not groups:
        raise InputError("cannot recognise the stories' language: name it with --language")
    votes: Counter[str] = Counter()
    for group in groups:
        votes.update(dict(group.languages(None).value_counts().sort("").rows()))
    return votes.most_common(1)[0][0]


def _group(script: int, scripts: Ints, texts: pl.Series, letters: Letters, usual: str | None) -> _Group:
    stories, name = np.flatnonzero(scripts == script), SCRIPTS[script]
    if script == HAN:
        return _Group(script, stories, ["zh", "ja"], _chinese_or_japanese(letters)[stories])
    texts = texts.gather(stories)
    asked = np.full(len(stories), name in _SHARED_SCRIPTS)
    # Most Latin text is English, which can be told without the half second that the model takes to load.
    if script == LATIN and (usual in (None, "en") or script_of(usual or "") != LATIN):
        asked = _maybe_not_english(texts, fill_the_batch=len(stories) > 0.2 * len(scripts))
    if not asked.any():
        return _Group(script, stories, [COMMONEST[name]], np.zeros((len(stories), 1)))
    words = (
        texts.filter(asked)
        .str.to_lowercase()
        .str.replace_all(r"\p{Cf}", "")
        .str.replace_all(rf"https?://\S+|[^\p{{{name}}}\p{{M}}]+", " ")
    )
    codes, scores = log_likelihoods(words)
    clear_lead = _CLEAR_LEAD * np.sqrt(words.str.len_chars().to_numpy())
    behind = np.tile(np.where(np.equal(codes, "en"), 0, np.inf).astype(np.float32), (len(stories), 1))
    behind[asked] = (scores.max(axis=1)[:, None] - scores) / clear_lead[:, None]
    return _Group(script, stories, codes, behind)


def _maybe_not_english(texts: pl.Series, fill_the_batch: bool) -> Flags:
    """The stories with no English function word and many words that English lacks; all, if those are many."""
    import simplemma

    # In lower case only, because "The Voice" is a name in any language.
    maybe = ~texts.str.contains(_PLAINLY_ENGLISH).to_numpy()
    # Headlines in capitals have no lower-case words to look up.
    if fill_the_batch and maybe.mean() > 0.9 and texts.str.contains(_IN_ANY_CASE).to_numpy().mean() < 0.1:
        return np.ones(len(texts), bool)
    words = texts.filter(maybe).str.extract_all(r" \p{Ll}{2,}")
    distinct = words.explode().drop_nulls().unique()
    foreign = pl.Series(
        [word for word in distinct if not simplemma.is_known(word[1:], "en")], dtype=pl.String
    )
    count = words.list.eval(pl.element().is_in(foreign.implode())).list.sum().to_numpy()
    maybe[maybe] = (count >= 2) & (count >= np.where(count > 2, 0.3, 0.6) * words.list.len().to_numpy())
    return np.asarray(maybe | (maybe.mean() > 0.02))


def _chinese_or_japanese(letters: Letters) -> Floats:
    """[story, 2]: how far behind Chinese is, and Japanese.

    Japanese headlines may have no kana, and Chinese stories may quote a Japanese title.
    """
    han, hiragana, only_chinese = letters.han, letters.hiragana, letters.only_chinese
    signs = hiragana + letters.katakana + letters.only_japanese
    japanese = (signs * 5 > han) & (signs > 8 * only_chinese)
    clearly_japanese = japanese & (signs >= 4) & (hiragana >= 2) & (signs * 3 > han)
    clearly_chinese = (signs * 30 < han) & ((han >= 40) | (only_chinese >= np.maximum(2, han / 10)))
    return np.column_stack(
        [
            np.where(clearly_japanese, np.inf, 0.9 * japanese),
            np.where(clearly_chinese, np.inf, 0.9 * ~japanese),
        ]
    )


def _says_enough(script: int, stories: Ints, main: str, texts: pl.Series, letters: Letters) -> Flags:
    """Which stories are more than names, with next to nothing in the main language's script if it differs."""
    counts, texts = letters.by_script[stories], texts.gather(stories)
    own, main_script = counts[:, script], script_of(main)
    if main_script is None:
        return np.zeros(len(own), bool)
    enough = own >= 15
    if script == LATIN or (script == main_script and SCRIPTS[script] == "Cyrl"):
        english_in_title_case = texts.str.contains(_IN_ANY_CASE).to_numpy() & (own >= 35)
        # Shorter words are often parts of names: Luis de la Fuente.
        enough &= (texts.str.count_matches(r" \p{Ll}{3}").to_numpy() >= 3) | english_in_title_case
    if main_script == LATIN != script:
        # Latin names are at home in every language.
        enough &= own > counts[:, LATIN]
    elif main_script != script:
        enough &= own > 20 * counts[:, main_script]
    return enough
