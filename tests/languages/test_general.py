import sys

import pytest

from coburst.errors import InputError
from coburst.languages import Language, language
from coburst.languages.places import everyday_words, place_names


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("ru", "Новые мосты открыты.", ["новый", "мост", "открытый", "."]),
        ("es", "¿Dónde están los puentes?", ["¿", "dónde", "estar", "el", "puente", "?"]),
        ("ta", "புதிய பாலம் திறப்பு", ["புதிய", "பாலம்", "திறப்பு"]),
    ],
)
def test_a_language_with_no_module_is_cut_into_lemmas(code, text, expected):
    general = language(code)
    assert type(general) is Language
    assert [general.lemma(general.normalise(token)) for token in general.cut([text])[0]] == expected


def test_arabic_digits_and_question_mark():
    arabic = language("ar")
    tokens = arabic.cut(["متى يفتح الجسر ٢٠٢٤؟"])[0]
    assert [arabic.normalise(token) for token in tokens] == ["متى", "يفتح", "الجسر", "2024", "؟"]
    assert tokens[-1] in arabic.sentence_ends


def test_any_script_is_romanised():
    assert language("ru").romanise("Москва") == "moskva"


@pytest.mark.parametrize(
    ("code", "module", "extra"), [("ja-JP", "sudachipy", "ja"), ("km-KH", "icu4py", "thai")]
)
def test_a_missing_segmenter_is_named_in_one_line(code, module, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=rf"^.*pip install 'coburst\[{extra}\]'$"):
        language(code)


def test_related_words_share_a_stem_and_others_do_not():
    stem = language("ru").stem
    assert stem("договора") == stem("договор")
    assert stem("перевод") != stem("переворот")
    assert language("xx").stem("transport") != language("xx").stem("translate")


@pytest.mark.parametrize(
    ("code", "text", "tokens"), [("ko", "도르만과 회담", 2), ("ja", "ドルマン氏とG7", 7)]
)
def test_a_module_can_be_switched_off(code, text, tokens, monkeypatch):
    monkeypatch.setenv("COBURST_WITHOUT_MODULES", "ja,ko")
    general = language.__wrapped__(code)
    assert not general.stop_words
    assert len(general.cut([text])[0]) == tokens


@pytest.mark.parametrize(("word", "base"), [("wiednia", "wiedeń"), ("kabulu", "kabul"), ("lee", "lee")])
def test_a_dictionary_gives_the_base_form_of_a_name_that_it_knows(word, base):
    assert language("pl").name_lemma(word) == base


def test_japanese_shares_words_with_chinese():
    entries = language("ja").cognates("en")
    assert "Middle East" in entries.filter(source="中東")["target"]
    assert "economy" in entries.filter(source="経済")["target"]
    assert language("ja").cognates("ru") is None


def test_cldr_seeds_any_pair_of_languages():
    polish, russian = language("pl"), language("ru")
    assert ("Niemcy", "Германия") in place_names(polish, russian).rows()
    assert {("styczeń", "январь"), ("środa", "среда")} <= set(everyday_words(polish, russian).rows())
    assert everyday_words(language("xx"), russian).is_empty()
