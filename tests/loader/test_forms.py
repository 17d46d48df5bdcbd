"""Base forms and names, from invented streams."""

import random
from functools import cache

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from networks import terms_of

from coburst.loader.forms import Forms

MEN = ["Дорман", "Велкин", "Ростак", "Бардел", "Кумрат", "Зелтон", "Гарвуд", "Мирзак"]
TOWNS = ["Остравн", "Калмир", "Бретол", "Фандор", "Сулмин", "Тергол"]


def stream(code, texts):
    return terms_of(code, list(enumerate(texts)))


@cache
def cyrillic():
    """In a language that has neither a module nor a dictionary."""
    men = [f"{man} уехал. Вчера ждали {man}а и спорили с {man}ом про {n}." for n in range(3) for man in MEN]
    towns = [f"{town}а спит. Все едут в {town}у, а из {town}у нет {n}." for n in range(3) for town in TOWNS]
    return stream("xx", men + towns)


def bases(terms, words):
    return terms.words.forms.bases(pl.Series(words.split())).to_list()


def test_endings_are_learned_from_the_stream():
    terms = cyrillic()
    assert bases(terms, "дормана дорманом дорман остравну остравна") == ["дорман"] * 3 + ["остравна"] * 2
    shown = dict(terms.table.filter("name").select("text", "display").rows())
    assert (shown["дорман"], shown["остравна"]) == ("Дорман", "Остравна")
    assert "дормана" not in shown


def test_an_unseen_word_gets_a_known_base_or_stays_and_has_guesses():
    forms = Forms.of(cyrillic().words.forms.tables())
    assert forms.bases(pl.Series(["калмирь", "новиком"])).to_list() == ["калмирь", "новиком"]
    guess = forms.guesses(pl.Series(["новиком"])).row(0, named=True)
    assert (guess["base"], guess["known"], guess["after"]) == ("новик", False, 0)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.text("дорманум", max_size=9), max_size=5))
def test_a_base_is_its_own_base(words):
    forms = cyrillic().words.forms
    once = forms.bases(pl.Series(words, dtype=pl.String))
    assert forms.bases(once).to_list() == once.to_list()


def test_korean_particles_are_no_part_of_a_name():
    terms = stream(
        "ko", ["도르만 방문", "도르만과 회담", "도르만 하와이 도착", "하와이 폭우", "하와이에서 출발"]
    )
    assert bases(terms, "도르만과 도르만에게는 하와이 하와이에서") == ["도르만", "도르만", "하와이", "하와이"]
    assert terms.words.forms.guesses(pl.Series(["도르만에게는"])).select("base", "after").row(0) == (
        "도르만",
        3,
    )


def test_arabic_loses_clitics_but_keeps_the_article_and_first_letters():
    texts = ["وصل جيفري إلى الدوحة", "اتصال بجيفري بالدوحة", "زيارة للدوحة", "دوحة وتين", *["قال بوتين"] * 30]
    terms = stream("ar", texts)
    assert bases(terms, "بجيفري بالدوحة للدوحة الدوحة بوتين") == ["جيفري", *["الدوحة"] * 3, "بوتين"]


def test_prefixes_are_learned_without_a_module():
    names = ["דורמן", "קלמיר", "גרטון", "סולמין", "טרגול", "זלטון"]
    terms = stream("he", [f"{name} הגיע, מכתב ל{name} {n}" for name in names for n in range(2)])
    assert bases(terms, "לדורמן לקלמיר") == ["דורמן", "קלמיר"]


def test_german_nouns_are_no_names():
    texts = [f"Heute eröffnet die Regierung mit Dormann in der Ukraine eine Brücke {n}" for n in range(3)]
    names = stream("de", [text.replace(" die", " wohl die") for text in texts]).table.filter("name")[
        "display"
    ]
    assert {"Dormann", "Ukraine"} <= set(names)
    assert not {"Regierung", "Brücke"} & set(names)


def test_function_words_come_from_the_stream():
    chance, nouns = random.Random(0), ["bok", "lumar", "tesk", "oran", "vil"]
    words = stream("xx", ["{} na {}, {} na {}.".format(*chance.choices(nouns, k=4)) for _ in range(80)]).words
    assert [text for text, stop in zip(words.texts, words.is_stop, strict=True) if stop] == ["na"]


@pytest.mark.parametrize(
    ("code", "text", "term"),
    [
        ("ja", "ドルマン・ケルビッチ氏が橋を開通させた", "ドルマン・ケルビッチ"),
        ("th", "รัฐมนตรีเปิดสะพานใหม่", "สะพาน"),
        ("my", "ဝန်ကြီးချုပ်သည်တံတားအသစ်ကိုဖွင့်လှစ်ခဲ့သည်", "တံတား"),
        ("bo", "ཟམ་པ།", "ཟམ་པ"),
        ("fa", "پل تازه باز می‌شود", "تازه"),
    ],
)
def test_every_script_has_terms(code, text, term):
    others = [" ".join(str(1000 * n + m) for m in range(400)) for n in range(20)]
    assert term in stream(code, [*(f"{text} {n}" for n in range(8)), *others]).texts
