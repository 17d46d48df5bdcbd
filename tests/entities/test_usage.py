"""Outlets, first dates and sentences of context."""

from datetime import date

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from coburst.entities.usage import LONGEST_CONTEXT, usage
from coburst.languages import language


def used(code, spellings, texts, mentions=(), batch=2):
    """Story n is of day n + 1. A spelling is (concept, display), and is a name if `mentions` has its row."""
    rows = [
        (concept, language(code).normalise(display), display, any(row == each for _, each in mentions))
        for row, (concept, display) in enumerate(spellings)
    ]
    stories = pl.DataFrame(
        {
            "key": n,
            "id": f"s{n}",
            "date": date(2024, 3, n + 1),
            "title": "",
            "text": text,
            "source": outlet,
            "url": "",
        }
        for n, (outlet, text) in enumerate(texts)
    )
    found = usage(
        language(code),
        pl.DataFrame(rows, {"concept": str, "text": str, "display": str, "is_name": bool}, orient="row"),
        pl.DataFrame(list(mentions), {"story": pl.Int64, "row": pl.UInt32}, orient="row"),
        stories.iter_slices(batch),
    )
    return {(row["concept"], row["spelling"]): row for row in found.to_dicts()}


def test_each_script_has_its_own_outlets_date_and_sentence():
    texts = [
        ("Isle", "風很大。「貝爾米拉停課。」明天放晴。"),
        ("Coast", "贝尔米拉复课。"),
        ("Bay", "貝爾米拉"),
        ("Bay", "貝爾米拉"),
    ]
    found = used("zh", [("a", "贝尔米拉")], texts)
    facts = {key[1]: (row["outlets"], row["first"].day, row["context"]) for key, row in found.items()}
    assert facts == {
        "貝爾米拉": (["Bay (2)", "Isle (1)"], 1, "「貝爾米拉停課。」"),
        "贝尔米拉": (["Coast (1)"], 2, "贝尔米拉复课。"),
    }


def test_a_part_of_a_word_or_a_common_word_is_no_use_of_a_name():
    texts = [
        ("", "They told us. USB sticks."),
        ("", "Rain fell. Gov. Oduya left the US on Friday. It snowed."),
    ]
    (row,) = used("en", [("a", "US")], texts).values()
    assert (row["stories"], row["outlets"], row["context"]) == (1, [], "Gov. Oduya left the US on Friday.")


def test_namesakes_keep_their_own_stories_and_a_full_name_is_not_its_surname():
    spellings = [("mira", "Oduya"), ("mira", "Mira Oduya"), ("tomas", "Oduya")]
    texts = [("A", "Mira Oduya won."), ("B", "Oduya scored."), ("C", "Oduya resigned.")]
    found = used("en", spellings, texts, mentions=[(0, 0), (0, 1), (1, 2), (2, 0)])
    assert {key: row["outlets"] for key, row in found.items()} == {
        ("mira", "Mira Oduya"): ["A (1)"],
        ("tomas", "Oduya"): ["B (1)"],
        ("mira", "Oduya"): ["C (1)"],
    }


def test_a_sentence_from_the_right_leaves_no_direction_open():
    (row,) = used("ar", [("a", "بلميرا")], [("", "\u202bهل أغلقت بلميرا اليوم؟ نعم.\u202c")]).values()
    assert row["context"] == "هل أغلقت بلميرا اليوم؟"


def test_no_spellings():
    assert used("en", [], [("", "Rain fell.")]) == {}


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(["Tesko", " ", ". ", "\n", "é😀İ", "x" * 200, "<p>", "\0", "。"]), max_size=12)
)
def test_a_context_holds_its_spelling(pieces):
    text = "".join(pieces) + " Tesko " + "".join(pieces)
    (row,) = used("en", [("a", "Tesko")], [("", text)]).values()
    assert "Tesko" in row["context"] and len(row["context"]) <= LONGEST_CONTEXT + 2
