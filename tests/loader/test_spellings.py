"""Ways of printing a word that must give one term, and litter that must give none."""

import sys
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from networks import terms_of

from coburst.languages import language
from coburst.languages.simplified import simplify
from coburst.loader.terms import find_terms

CODES = ["en", "zh", "hi", "fa", "fr", "ru"]
#: Unicode's format characters, less the few that are drawn, such as the Arabic number sign.
INVISIBLE = [
    character
    for character in map(chr, range(sys.maxunicode))
    if unicodedata.category(character) == "Cf"
    and character
    not in "\u0600\u0601\u0602\u0603\u0604\u0605\u06dd\u070f\u0890\u0891\u08e2\U000110bd\U000110cd"
] + ["\ufe0f", "\u034f"]


def story_counts(code, *texts):
    return dict(terms_of(code, list(enumerate(texts))).table.select("display", "stories").rows())


@pytest.mark.parametrize(
    ("code", "word"),
    [("en", "Telvano"), ("fr", "Telvano"), ("ru", "Тельвано"), ("hi", "सड़क"), ("zh", "总统")],
)
def test_invisible_characters_change_no_token(code, word):
    littered = [f"{each}{word[:1]}{each}{word[1:]}{each} {each}{each}" for each in INVISIBLE]
    assert language(code).cut(littered) == language(code).cut([word]) * len(littered)
    assert set(map(language(code).normalise, (word[0] + each + word[1:] for each in INVISIBLE))) == {
        language(code).normalise(word)
    }


def test_a_name_with_soft_hyphens_is_the_same_term():
    stories = "Tel\u00adva\u00adno opens a pier", "Tel\u200bvano names a minister", "Telvano holds a vote"
    assert story_counts("en", *stories)["Telvano"] == 3


def test_persian_keeps_the_joiner_inside_a_word_and_loses_stray_ones():
    word = "می\u200cشود"
    assert language("fa").cut(["\u200cکار\u200c \u200c\u200c می\u200c\u200cشود"]) == [["کار", word]]
    assert story_counts("fa", f"کار {word}", f"بندر \u200c\u200c {word}", "اسکله میشود") == {word: 3}


@given(st.sampled_from(CODES), st.text("\u200c\u200d\u00ad\u093c\u0301\ufe0f-'. aکड东", max_size=12))
def test_no_word_is_empty(code, litter):
    assert all(terms_of(code, [(0, litter), (1, f"port {litter}")]).words.texts)


def test_a_stray_joiner_in_a_stored_vocabulary_is_no_word():
    corpus = terms_of("fa", [(0, "کار بندر"), (1, "بندر اسکله")]).corpus
    assert find_terms(replace(corpus, spellings=[*corpus.spellings, "\u200c\u200c"])).texts == ["بندر"]


@pytest.mark.parametrize(
    ("code", "stories"),
    [
        (
            "fr",
            ["L'Ostravie ouvre", "Le ministre d’Ostravie", "Jusqu'en Ostravie", "Il dit qu'Ostravie gagne"],
        ),
        ("it", ["L'Ostravie apre", "Il porto dell’Ostravie", "Voto in Ostravie", "Aiuti all'Ostravie"]),
        ("ca", ["L'Ostravie obre", "El port d’Ostravie", "Vot a Ostravie", "Ajuda per l'Ostravie"]),
    ],
)
def test_an_elided_word_is_no_part_of_a_name(code, stories):
    assert story_counts(code, *stories) == {"Ostravie": 4}


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("fr", "O'Brien aujourd'hui N'Golo"),
        ("it", "O’Brien D'Alema"),
        ("en", "O'Brien d'Artagnan L'Ostravie"),
    ],
)
def test_other_apostrophes_stay_inside_their_words(code, text):
    assert language(code).cut([text]) == [text.split()]


def test_a_name_may_hold_an_elided_word():
    rest = ["vote demain matin", "ouvre un grand port", "perd son premier match", "reçoit trois ministres"]
    stories = [f"{each} Côte d’Ostravie {each} {day} " + "mot " * 40 for day, each in enumerate(rest)]
    terms = terms_of("fr", list(enumerate(stories)))
    assert dict(terms.table.select("text", "display").rows())["côte d'ostravie"] == "Côte d’Ostravie"
    assert language("fr").term_texts(["Côte d'Ostravie"])[0][0] == "côte d'ostravie"


@pytest.mark.parametrize(
    "forms",
    [
        "隨著 随着 隨着",
        "世衞 世卫 世衛",
        "自衞隊 自卫队",
        "砲彈 炮弹 炮彈",
        "著名 著名",
        "顯著 显著",
        "土著 土著",
        "什麼 什么",
        "意味著 意味着",
        "麻痺 麻痹",
        "敍利亞 叙利亚 敘利亞",
        "屋簷 屋檐",
    ],
)
def test_regional_forms_fold_to_the_mainland_one(forms):
    assert set(map(language("zh").normalise, forms.split())) == {forms.split()[1]}


def test_regional_forms_are_cut_alike():
    chinese = language("zh")
    cut = chinese.cut(["隨著砲彈落下，著名的自衞隊顯著增加", "随着炮弹落下，著名的自卫队显著增加"])
    assert [[*map(chinese.normalise, tokens)] for tokens in cut] == [cut[1], cut[1]]
    assert cut[0][:2] == ["隨著", "砲彈"]
    assert chinese.normalise("蕭乾") == chinese.normalise("萧乾")


@given(st.text(st.characters(min_codepoint=0x3400, max_codepoint=0x9FFF) | st.sampled_from("著名顯砲衞 a")))
def test_simplifying_goes_character_for_character(text):
    assert len(simplify(text)) == len(text)


@pytest.mark.parametrize("tail", ["harb… [+{} chars]", "harb... [{} chars]", "… [+{} chars]", "[+{} chars]"])
def test_the_tail_of_a_shortened_text_gives_no_terms(tail):
    stories = [f"{start} Telvano {tail.format(123)}" for start in ("Crews reach", "Storms hit", "Votes in")]
    assert story_counts("en", *stories) == {"Telvano": 3}


def test_a_shortened_chinese_text_loses_only_its_last_clause():
    stories = [f"{start}，港口，今天政府… [+88 chars]" for start in ("渡轮", "风暴", "码头")]
    assert story_counts("zh", *stories) == {"港口": 3}
