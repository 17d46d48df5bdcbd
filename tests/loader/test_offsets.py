"""Tokens are found again in the text as it was given."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coburst.languages import language
from coburst.loader.cutting import Vocabulary, cut_stories
from coburst.loader.offsets import token_offsets


def pieces(code, title, text):
    """Each token, with what its offsets cut from the title or the text."""
    own, vocabulary = language(code), Vocabulary()
    tokens = vocabulary.tokens_of(cut_stories(own, pl.Series([title]), pl.Series([text])))
    first, last = token_offsets(own, pl.Series([title, text]), vocabulary.spellings, tokens)
    fields = np.cumsum(tokens == 0)
    rows = zip(tokens, fields, first, last, strict=True)
    return [(vocabulary.spellings[token], (title, text)[f][a:b]) for token, f, a, b in rows if token]


@pytest.mark.parametrize(
    ("text", "token", "written"),
    [
        ("😀 ﬁne Ｔａｌｉｓａ!", "Talisa", "Ｔａｌｉｓａ"),
        ("Ta\u00adli\u200bsa", "Talisa", "Ta\u00adli\u200bsa"),
        ("Jose\u0301 came", "José", "Jose\u0301"),
        ('<p title="Talisa">x <b>Talisa</b></p>', "Talisa", "Talisa"),
        ("<p>Jos&eacute;&nbsp;came</p>", "José", "Jos&eacute;"),
        ("an anti-Talisa march", "-Talisa", "Talisa"),
        ("Tal... [+12 chars] Talisa", "Talisa", "Talisa"),
    ],
)
def test_a_token_is_cut_from_the_text_as_written(text, token, written):
    assert (token, written) in pieces("en", "", text)


NOISE = st.lists(
    st.sampled_from(
        [
            *"😀𠮷ﬃ½㍿¶¦\n\r\t\u200b\u00ad\u202e\u0301\ufe0f\x00\x1e\u3000，<>&-'한글ｶﾞ",
            *("\u1112\u1161\u11ab", "<p>", "</p>", "<br>", "<!-- Talisa -->", "<script>塔利萨</script>"),
            *(
                "&amp;",
                "&#x1F600;",
                "&nbsp;",
                "&bogus;",
                "word",
                "新闻",
                "12,5",
                "https://example.com/Talisa/a",
            ),
        ]
    ),
    max_size=8,
).map("".join)
NAMES = st.sampled_from(
    ["Zolbakren", "Ｚｏｌbakren", "Zol\u200bbak\u00adren", "&#90;olbakre&#110;", "𝐙olbakren"]
)


@pytest.mark.parametrize("code", ["en", "zh", "hi"])
@settings(max_examples=60)
@given(NOISE, NOISE, NAMES, NOISE)
def test_a_name_is_found_at_its_place_in_any_noise(code, title, before, name, after):
    found = [
        written for token, written in pieces(code, title, f"{before} . {name} . {after}") if "bakr" in token
    ]
    # Between a stray < and >, it is a tag.
    assert found == [name] or (not found and "<" in before and ">" in after)
