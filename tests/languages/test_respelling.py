import pytest

from coburst.languages.respelling import is_respelling


@pytest.mark.parametrize(
    "pair",
    [
        "Zelenskyy|Zelensky",
        "Hezbollah|Hizbullah",
        "Erdogan|Erdoğan",
        "Kim Jong-un|Kim Jong Un",
        "defence ministry|Defense Ministry",
        "UN|U.N.",
        "Kiev|Kyiv",
        "泽连斯基|泽伦斯基",
    ],
)
def test_other_spellings(pair):
    assert is_respelling(*pair.split("|"))


@pytest.mark.parametrize(
    "pair",
    [
        "Niger|Nigeria",
        "Iran|Iraq",
        "Austria|Australia",
        "North Korea|South Korea",
        "Israel|Israeli",
        "G7|G20",
        "Lumeka|Lumeka probe",
        "山西|陕西",
    ],
)
def test_other_words(pair):
    assert not is_respelling(*pair.split("|"))
