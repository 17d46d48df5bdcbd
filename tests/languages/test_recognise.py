import subprocess
import sys

import polars as pl
import py3langid
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coburst.errors import InputError
from coburst.languages.likelihood import log_likelihoods
from coburst.languages.recognise import languages_of, recognise
from coburst.languages.scripts import SCRIPTS, letters_of


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "Minister opens the new bridge after years of delay"),
        ("en", "Storm Zorin Hits Velmora"),
        ("es", "El ministro inaugura el nuevo puente tras años de retraso"),
        ("fr", "Le ministre inaugure le nouveau pont après des années de retard"),
        ("de", "Die Ministerin eröffnet die neue Brücke nach jahrelanger Verzögerung"),
        ("pt", "O ministro inaugura a nova ponte após anos de atraso nas obras"),
        ("ru", "Министр открыл новый мост после долгих лет строительства"),
        ("uk", "Міністр відкрив новий міст після багатьох років будівництва"),
        ("ar", "افتتح الوزير الجسر الجديد بعد سنوات من التأخير"),
        ("fa", "وزیر پس از سال‌ها تاخیر پل جدید را افتتاح کرد"),
        ("ur", "وزیر نے کئی سال کی تاخیر کے بعد نئے پل کا افتتاح کیا ہے"),
        ("hi", "मंत्री ने NHAI के नए पुल का उद्घाटन किया"),
        ("mr", "मंत्र्यांनी अनेक वर्षांच्या विलंबानंतर नवीन पुलाचे उद्घाटन केले आहे"),
        ("zh", "部长为 Velmora 新大桥剪彩"),
        ("ja", "大臣が新しい橋を開通させた"),
        ("te", "మంత్రి కొత్త వంతెనను ప్రారంభించారు"),
    ],
)
@pytest.mark.parametrize("stories", [1, 50])
def test_recognises(code, text, stories):
    assert recognise(pl.Series([text] * stories)) == code


def test_one_japanese_word_does_not_make_english_japanese():
    assert (
        recognise(
            pl.Series(["The exhibition of 東京 and its アニメ opens next week in the old town hall"] * 3)
        )
        == "en"
    )


def test_text_without_letters_needs_the_option():
    with pytest.raises(InputError, match="--language"):
        recognise(pl.Series(["12 34", ""]))


STORIES = {
    "en": [
        "Ferry service resumes after the storm The first boat left the island at dawn.",
        "Harbour council approves a new pier Work on the pier will begin in the autumn.",
        "Fishing fleet returns with a record catch Crews said that the season was the best in years.",
    ],
    "ru": [
        "Паром снова ходит после шторма Первое судно вышло на рассвете.",
        "Совет порта одобрил новый причал Работы начнутся осенью.",
        "Флот вернулся с рекордным уловом Рыбаки говорят о лучшем сезоне.",
    ],
    "uk": [
        "Міністр відкрив новий міст після багатьох років будівництва",
        "Пором знову ходить після шторму Перше судно вийшло на світанку.",
    ],
    "fr": [
        "L'Ostravie ouvre un nouveau port Le premier bateau a quitté le quai ce matin.",
        "Le chanteur de The Voice démissionne Les travaux commenceront en automne.",
    ],
    "es": [
        "El ministro inaugura el nuevo puente tras años de retraso",
        "La flota vuelve con una captura récord Los pescadores hablan de la mejor temporada.",
    ],
    "zh": [
        "风暴过后渡轮复航 首班船今晨离开岛屿。",
        "港口議會通過興建新碼頭 工程將於秋天展開，預計兩年內完成，屆時每日可以處理的旅客人數將會增加一倍。",
    ],
    "ja": [
        "嵐の後にフェリーが再開 最初の船は夜明けに島を出た。",
        "港の議会が新しい桟橋を承認 工事は秋に始まる。",
    ],
}
MIXES = [("en", "ru"), ("en", "fr"), ("en", "es"), ("zh", "en"), ("zh", "ja"), ("ru", "uk"), ("fr", "es")]


@pytest.mark.parametrize(("main", "other"), [*MIXES, *(mix[::-1] for mix in MIXES)])
@pytest.mark.parametrize("times", [2, 20])
def test_each_story_of_a_mixed_batch_has_its_language(main, other, times):
    texts = pl.Series(STORIES[other] + STORIES[main] * times)
    expected = [other] * len(STORIES[other]) + [main] * len(STORIES[main]) * times
    for usual, result in ((main, languages_of(texts)), (other, languages_of(texts, other))):
        assert (result[0], result[1].to_list()) == (usual, expected)


def test_three_english_and_three_russian_stories():
    main, codes = languages_of(pl.Series(STORIES["en"] + STORIES["ru"]))
    assert (main, codes.to_list()) == ("en", ["en"] * 3 + ["ru"] * 3)


@pytest.mark.parametrize(("main", "other"), [("en", "fr"), ("ru", "uk"), ("zh", "en")])
def test_one_stranger_among_thousands_is_found(main, other):
    _, codes = languages_of(pl.Series(STORIES[main] * 3000).append(pl.Series(STORIES[other][:1])))
    assert codes.filter(codes != main).to_list() == [other]


@pytest.mark.parametrize(
    ("main", "text"),
    [
        ("zh", "Velmora Phone 15 Pro Max Ultra 发布"),
        ("zh", "Telvano Open: Anna Zorin vs Maria Talisa"),
        ("zh", "电影《星の旅へ》今天在这个城市上映，观众们说很喜欢"),
        ("ja", "首相動静 東京都議会議員選挙"),
        ("ru", "Velmora Grand Prix 2024"),
        ("en", "Jose Luis de la Fuente, Rio de Janeiro"),
        ("ru", "Вельмора - Тельвано Юнайтед. 0:1. Эрланд Хольмунд"),
        ("en", "Why 東京 matters"),
        ("fr", "Velmora United 2-1 Talisa City"),
        ("es", "12:30 7-6"),
        ("uk", ""),
    ],
)
def test_a_story_in_doubt_has_the_main_language(main, text):
    assert languages_of(pl.Series([text]), main)[1].to_list() == [main]
    assert set(languages_of(pl.Series([*STORIES[main], text]))[1]) == {main}


def test_a_language_that_the_model_lacks_keeps_the_stories_in_its_script():
    texts = pl.Series(STORIES["ru"][:1] + STORIES["en"][:1])
    assert languages_of(texts, "cv")[1].to_list() == ["cv", "en"]
    assert languages_of(texts, "qqq")[1].to_list() == ["qqq", "qqq"]


def test_headlines_in_capitals_are_recognised():
    assert recognise(pl.Series(STORIES["es"]).str.to_uppercase()) == "es"


def test_plain_english_and_chinese_do_not_load_the_model():
    stories = [*STORIES["en"], "Storm closes two ports", *STORIES["zh"]]
    script = (
        "import sys, polars; from coburst.languages.recognise import languages_of;"
        f"languages_of(polars.Series({stories!a})); print('py3langid' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@given(st.lists(st.sampled_from(" ".join(STORIES["fr"] + STORIES["uk"]).lower().split()), max_size=12))
def test_the_likelihoods_are_those_of_py3langid(words):
    text = " ".join(["le nouveau port", *words])
    codes, scores = log_likelihoods(pl.Series(["another story", text]))
    expected = dict(py3langid.rank(text))
    assert scores[1].tolist() == pytest.approx([expected[code] for code in codes], rel=1e-4)


@given(st.lists(st.text("aé яїक्ب东😀𠀀1", max_size=8), min_size=1, max_size=4))
def test_letters_are_counted_as_a_pattern_counts_them(texts):
    texts = pl.Series(texts)
    counts = letters_of(texts).by_script
    for script in ("Latn", "Cyrl", "Deva", "Arab"):
        assert (
            counts[:, SCRIPTS.index(script)].tolist() == texts.str.count_matches(rf"\p{{{script}}}").to_list()
        )
