from collections import defaultdict

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from networks import example_stories, terms_of

from coburst.arrays import offsets_of
from coburst.languages import language
from coburst.loader.cutting import BREAK, LONGEST_TOKEN, Vocabulary, cut_stories
from coburst.loader.grams import find_grams

TEXT = st.text("泽連斯基说,。 \n\tab Z-'’7.·(¶\x00\x1e😀éカ=のสำ", max_size=30)


def displays(terms):
    return dict(terms.table.select("text", "display").rows())


def cut(code, stories):
    titles, texts = (pl.Series(each, dtype=pl.String) for each in zip(*stories, strict=True))
    result, vocabulary = cut_stories(language(code), titles, texts), Vocabulary()
    tokens = [vocabulary.spellings[token] for token in vocabulary.tokens_of(result)]
    return [tokens[start:stop] for start, stop in zip(result.offsets, result.offsets[1:], strict=False)]


@given(st.sampled_from(["zh", "en", "ja", "th"]), st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=4))
def test_a_story_is_cut_the_same_in_any_batch(code, stories):
    together = cut(code, stories)
    assert together == [cut(code, [story])[0] for story in stories]
    assert all(tokens.count(BREAK) == 2 and tokens[-1] == BREAK for tokens in together)


@given(st.sampled_from(["zh", "en", "hi", "ja", "th"]), TEXT)
def test_a_story_is_cut_as_a_typed_phrase_is(code, text):
    (phrase,) = language(code).cut([text.replace(BREAK, " ").replace("\n", " ¦ ")])
    assert cut(code, [("", text)]) == [[BREAK, *phrase, BREAK]]


def test_tokens_keep_numbers_links_and_abbreviations_whole():
    tokens = language("en").cut(["The U.S. won 7-6, paid $1,600.50 :) at https://example.org/a?b=1."])[0]
    assert {"U.S.", "7-6", "$", "1,600.50", ":)", "https://example.org/a?b=1"} <= set(tokens)


@pytest.mark.parametrize(
    ("code", "marked", "plain"),
    [
        (
            "en",
            '<P class="a"><a href="/x">Tel<b>vano</b></a> R&amp;D<br>ends<!-- ad -->',
            "Telvano R&D\nends",
        ),
        ("en", "Port&nbsp;Talisa&#8217;s ferry", "Port Talisa’s ferry"),
        ("zh", "<div>塔利萨(<i>Talisa</i>)<script>var a;</script></div>", "塔利萨(Talisa)"),
        ("en", "if a<b and c>d, <Talisa> wins", "if a < b and c > d, < Talisa > wins"),
    ],
)
def test_html_is_cut_as_its_words_are(code, marked, plain):
    assert cut(code, [(marked, "a"), ("b", marked)]) == cut(code, [(plain, "a"), ("b", plain)])


def test_an_endless_token_is_cut_short():
    assert cut("en", [("", "x" * 100_000)]) == [[BREAK, "x" * LONGEST_TOKEN, BREAK]]


@given(st.lists(st.lists(st.integers(0, 3), max_size=12), min_size=1, max_size=6))
def test_grams_are_every_run_that_recurs(stories):
    stories = [[*story, 0] for story in stories]
    seen = defaultdict(list)
    for number, story in enumerate(stories):
        for start in range(len(story)):
            for run in {tuple(story[start : start + length]) for length in (2, 3, 4)}:
                if len(run) > 1 and 0 not in run:
                    seen[run].append(number)
    words, offsets = np.concatenate(stories).astype(np.int32), offsets_of(np.array([len(s) for s in stories]))
    grams = find_grams(words, offsets, np.ones(len(stories), bool), np.arange(4) == 0, 4, 2)
    runs = [(word,) for word in range(4)]
    for prefix, last in zip(grams.prefix[4:], grams.last[4:], strict=True):
        runs.append((*runs[prefix], last))
    longer = np.arange(4, len(runs))
    mentions = grams.mentions(longer, offsets)
    found = {
        runs[gram]: (grams.count[gram], mentions[row].indices.tolist()) for row, gram in enumerate(longer)
    }
    assert found == {
        run: (len(where), sorted(set(where))) for run, where in seen.items() if len(set(where)) >= 2
    }
    assert all(runs[grams.suffix[gram]] == runs[gram][1:] for gram in longer)


def test_english_names_keep_their_spelling_and_words_lose_their_endings():
    found = displays(
        terms_of(
            "en",
            [
                (0, "Troops met Pence in the Republic of the Marenas, said Zoltán Varga."),
                (1, "Some troops left the Republic of the Marenas as Pence spoke to Zoltan Varga in the US."),
                (2, "A crowd saw Edvard II and told us that the U.S. troops had gone, and Zoltán Varga too."),
                (3, "They cheered Edvard II."),
            ],
        )
    )
    assert found["republic of the marenas"] == "Republic of the Marenas"
    assert (found["pence"], found["troop"], found["edvard ii"]) == ("Pence", "troops", "Edvard II")
    assert found["zoltan varga"] == "Zoltán Varga"
    assert "US" in found
    assert not {"the", "us", "penny", "of the marenas"} & set(found)


def test_an_acronym_is_tied_to_its_expansion():
    stories = ["We saw the Rapid Rescue Force (RRF) arrive.", "Later the RRF, or Rapid Rescue Force, left."]
    terms = terms_of("en", enumerate(stories))
    assert terms.texts[terms.expanded[terms.texts.index("rrf")]] == "rapid rescue force"


def test_chinese_names_are_found_whole_in_either_script():
    stories = [
        "而泽洛斯基昨天访问。理查德·凯洛表示欢迎。",
        "記者問澤洛斯基,理查德‧凱洛在場。",
        "澤洛斯基說,他會見理查德・凱洛。",
    ]
    terms = terms_of("zh", example_stories("zh") + list(enumerate(stories)))
    found = displays(terms)
    assert found["泽洛斯基"] == "澤洛斯基"
    assert "理查德·凯洛" in found
    assert not {"而泽洛斯基", "泽洛", "洛斯基", "利萨"} & set(found)


def test_words_are_found_without_the_segmenter():
    assert {"塔利萨", "马拉松", "火山"} <= set(terms_of("zh", example_stories("zh"), low_resource=True).texts)


def test_terms_do_not_depend_on_the_order_of_the_days_in_the_input():
    stories = example_stories("zh")
    assert terms_of("zh", stories).table.equals(
        terms_of("zh", sorted(stories, key=lambda story: -story[0])).table
    )


@pytest.mark.parametrize("code", ["zh", "en", "ja", "ko", "ar", "fa", "th", "kk"])
@pytest.mark.parametrize("text", ["", "...", "一", "a"])
def test_a_stream_may_have_no_terms(code, text):
    assert len(terms_of(code, [(0, text)])) == 0
