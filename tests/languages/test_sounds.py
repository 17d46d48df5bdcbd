import polars as pl
import pytest

from coburst.decipher.sound import learn_sounds
from coburst.languages import language
from coburst.languages.base import Kind

ENGLISH = ["Dorman", "Kelvin", "Strand", "Ishiba", "Petrov", "Bradford"]


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("ko", "도르만 켈빈 스트랜드 이시바 페트로프 브래드퍼드"),
        ("ja", "ドーマン ケルヴィン ストランド 石破 ペトロフ ブラッドフォード"),
        ("ar", "دورمان كلفن ستراند ايشيبا بتروف برادفورد"),
    ],
)
def test_names_are_heard_before_any_is_known(code, names):
    nothing = pl.DataFrame(schema={"source": pl.String, "target": pl.String})
    model = learn_sounds(nothing, language(code), language("en"), names.split())
    assert [
        ENGLISH[model.score([name] * len(ENGLISH), ENGLISH).argmax()] for name in names.split()
    ] == ENGLISH


def test_japanese_is_cut_and_read_by_the_word():
    japanese = language("ja")
    assert japanese.cut(["石破首相は3日、G7で京都へ"]) == [
        ["石破", "首相", "は", "3", "日", "、", "G7", "で", "京都", "へ"]
    ]
    assert [japanese.romanise(word) for word in ("石破", "京都", "シャツ")] == ["ishiba", "kyoto", "shatsu"]
    assert japanese.name_types(["石破", "京都", "首相", "7"]) == ["person", "place", None, None]
    assert japanese.kinds(["京都", "首相", "県", "は"]) == [Kind.NAME, Kind.NOUN, Kind.CATEGORY, Kind.NEVER]
