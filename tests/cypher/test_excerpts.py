"""An excerpt shows its term, however the story prints it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coburst.cypher.evidence import _headline


def headline(printed, title, text):
    return _headline("2024-03-01", title, "", "", "id", printed, text[:161], [text])


@pytest.mark.parametrize(
    ("printed", "text", "shown"),
    [
        ("art", "A party for art.", "art"),
        ("G7峰会", "出席Ｇ７峰会。", "Ｇ７峰会"),
        ("卡莫拉纳", "火山卡莫\n拉纳喷发", "卡莫 拉纳"),
        ("Rapid Rescue", "<p>The <b>Rapid</b>&nbsp;Rescue Force</p>", "Rapid Rescue"),
        ("Kamorana", "Near Kamo\u00adrana.", "Kamo\u00adrana"),
    ],
)
def test_it_is_found_through_markup_and_odd_letters(printed, text, shown):
    found = headline(printed, "The party", text)
    assert found.printed == shown
    assert shown in found.excerpt


@given(*[st.text("ab 火山。\n", max_size=300)] * 2, st.booleans())
def test_a_title_or_excerpt_always_has_the_term(before, after, is_in_title):
    passage = f"{before} Tesko {after}"
    found = headline("Tesko", *((passage, "") if is_in_title else ("", passage)))
    assert "Tesko" in (found.excerpt or found.title)
    assert len(found.excerpt or "") < 120
