import pytest
from hypothesis import given
from hypothesis import strategies as st

from coburst.languages import language

HINDI = language("hi")


def words(text):
    return [HINDI.normalise(token) for token in HINDI.cut([text])[0]]


def test_words_keep_their_vowel_signs():
    assert HINDI.cut(["आधुनिक मानक हिन्दी"]) == [["आधुनिक", "मानक", "हिन्दी"]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("राष्\u200dट्रपति", "राष्ट्रपति"),
        ("उद्\u200cघाटन", "उद्घाटन"),
        ("हिन्\u200dदी", "हिंदी"),
        ("भारत \u200d सरकार\u200d", "भारत सरकार"),
        ("स\u095cक", "सड\u093cक"),
        ("\u095bमीन", "ज\u093cमीन"),
        ("ज\u093cमीन", "जमीन"),
        ("हिन्दी", "हिंदी"),
        ("सम्बन्ध", "संबंध"),
        ("गाँव", "गांव"),
        ("२०२० में १,५००", "2020 में 1500"),
        ("कोविड-१९", "कोविड-19"),
        ("७०वीं", "70वीं"),
    ],
)
def test_ways_of_typing_make_no_difference(one, other):
    assert words(one) == words(other)


@pytest.mark.parametrize(("one", "other"), [("अन्य", "अंय"), ("जन्म", "जंम"), ("पड़", "पड"), ("कम", "काम")])
def test_different_words_stay_apart(one, other):
    assert words(one) != words(other)


@pytest.mark.parametrize("end", ["।", "॥", "|"])
def test_sentence_ends(end):
    tokens = HINDI.cut([f"बारिश हुई{end}नदी बढ़ी"])[0]
    assert [token in HINDI.sentence_ends for token in tokens] == [False, False, True, False, False]
    assert HINDI.normalise(tokens[2]) in HINDI.sentence_ends


@pytest.mark.parametrize(
    ("word", "latin"),
    [("भारत", "bharat"), ("मुंबई", "mumbai"), ("हिंदी", "hindi"), ("प्रदेश", "pradesh"), ("२०", "20")],
)
def test_romanising(word, latin):
    assert HINDI.romanise(word) == latin


@given(st.text("कजडदनमबािंँ़्", min_size=1, max_size=8), st.integers(0, 8), st.sampled_from("\u200c\u200d"))
def test_a_joiner_anywhere_changes_nothing(word, place, joiner):
    assert words(word[:place] + joiner + word[place:]) == words(word)
