import sys

import pytest

from coburst.errors import InputError
from coburst.languages import Language, language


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
