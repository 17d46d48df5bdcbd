import polars as pl
import pytest

from coburst.errors import InputError
from coburst.languages.recognise import recognise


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
