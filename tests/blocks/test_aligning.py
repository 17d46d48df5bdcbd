from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coburst.blocks import Pair, align_blocks, aligner
from coburst.errors import InputError

BRIDGE = (
    "工程师们必须在冬天之前修好河上的旧桥。",
    "The engineers must repair the old bridge over the river before winter.",
)
MOON = ("学生们在山顶观察了月亮。", "The students observed the moon from the mountain top.")


def align(source, target, **options):
    [result] = align_blocks([(source, target)], **options)
    return result


def block_pairs(result):
    return {
        (result.source.phrase(block.source), result.target.phrase(block.target)): block.type
        for block in result.blocks
        if block.source and block.target
    }


def word_pairs(result):
    return {(result.source.tokens[i], result.target.tokens[j]) for i, j in result.links}


def test_one_pair_with_nothing_to_train_on():
    assert block_pairs(align(*BRIDGE)) == {
        ("工程师们", "The engineers"): "noun",
        ("必须", "must"): "verb",
        ("修好", "repair"): "verb",
        ("旧桥", "the old bridge"): "noun",
        ("河上的", "over the river"): "preposition",
        ("在冬天之前", "before winter"): "preposition",
    }


def test_traditional_script_is_aligned_and_quoted_as_written():
    assert ("學生們", "The students") in block_pairs(align("學生們在山頂觀察了月亮。", MOON[1]))


def test_tokenized_input_is_cut_at_spaces_only():
    result = align("学生们 观察了 月亮", "students observed the moon.", tokenized=True)
    assert word_pairs(result) == {("学生们", "students"), ("观察了", "observed"), ("月亮", "moon.")}


@pytest.mark.parametrize("english", ["Kovalenka beat Brodmir.", "Brodmir was beaten by Kovalenka."])
def test_unlisted_names_are_matched_by_sound_not_position(english):
    links = word_pairs(align("科瓦连卡 击败 布罗德米尔 。", english.replace(".", " ."), tokenized=True))
    names = {link for link in links if link[1] in ("Kovalenka", "Brodmir")}
    assert names == {("科瓦连卡", "Kovalenka"), ("布罗德米尔", "Brodmir")}


def test_amounts_and_dates_match_across_notations():
    links = word_pairs(
        align("3月有257万人，十二月有480万人。", "4.8 million came in December, 2.57 million in March.")
    )
    assert links >= {("3月", "March"), ("十二月", "December"), ("257万", "2.57"), ("480万", "4.8")}


def test_training_pairs_teach_words_that_no_dictionary_has():
    train = [
        (f"{who}喜欢QX。", f"{en} like the blicket.")
        for who, en in (("我", "I"), ("你", "You"), ("我们", "We"))
    ]
    pair = ("QX 和 ZV", "wug and blicket")
    assert ("QX", "blicket") not in word_pairs(align(*pair, tokenized=True))
    assert ("QX", "blicket") in word_pairs(align(*pair, tokenized=True, train=train))


def test_a_lexicon_adds_terms_even_where_the_segmenter_cuts_them():
    pair = ("蓝鲸社批评了红杉会。", "Corvex was criticised by Altamar.")
    lexicon = [("藍鯨社", "Altamar"), ("红杉会", "Corvex")]
    assert ("蓝鲸社", "by Altamar") not in block_pairs(align(*pair))
    assert ("蓝鲸社", "by Altamar") in block_pairs(align(*pair, lexicon=lexicon))


def test_terms_and_phrases_may_have_the_english_first():
    pair = ("蓝鲸社批评了红杉会。", "Corvex was criticised by Altamar.")
    found = block_pairs(align(*pair, lexicon=[("Altamar", "蓝鲸社")], phrases=[("Corvex", "红杉会")]))
    assert ("蓝鲸社", "by Altamar") in found
    assert found["红杉会", "Corvex"] == "fixed"


@pytest.mark.parametrize("method", ["default", "paper"])
def test_listed_phrases_are_fixed_blocks(method):
    pair = ("据报道，他在对牛弹琴。", "It is reported that he is wasting his breath.")
    found = block_pairs(align(*pair, method=method, phrases=[("对牛弹琴", "Wasting his breath")]))
    assert found["据报道", "It is reported"] == found["对牛弹琴", "wasting his breath"] == "fixed"


@pytest.mark.parametrize(
    ("side", "extra"),
    [(0, "足球比赛的门票一小时就卖完了。"), (1, "Tickets for the match sold out within an hour.")],
)
@pytest.mark.parametrize("first", [False, True])
def test_an_untranslated_sentence_stays_unaligned(side, extra, first):
    pair = list(MOON)
    pair[side] = f"{extra} {pair[side]}" if first else f"{pair[side]} {extra}"
    result = align(*pair)
    assert block_pairs(result) == block_pairs(align(*MOON))
    assert word_pairs(result) <= word_pairs(align(*MOON))


def test_unrelated_sentences_get_no_blocks():
    result = align(BRIDGE[0], "Tickets for the football match sold out within an hour.")
    assert not block_pairs(result)
    assert result.score < 0.2 < 0.6 < align(*BRIDGE).score


def test_unusable_pairs_keep_their_place_with_a_warning(caplog):
    pairs = [
        Pair("", "Hello.", 7),
        Pair(*MOON, 8),
        Pair("好 " * 1001, "good", 9),
        Pair("好" * 10**6, "good", 12),
    ]
    results = list(align_blocks(pairs))
    assert [bool(result.blocks) for result in results] == [False, True, False, False]
    assert [message.split()[1] for message in caplog.messages] == ["7", "9", "12"]
    assert "1,000 tokens" in caplog.messages[1]


def test_a_pair_of_six_hundred_tokens():
    days = range(101, 161)
    result = align(
        "".join(f"第{n}天，学生们观察了月亮。" for n in days),
        " ".join(f"On day {n}, the students observed the moon." for n in days),
    )
    assert len(result.target.offsets) == 600
    aligned = [block for block in result.blocks if block.source and block.target]
    assert len(aligned) >= 120
    assert all(a.source < b.source for a, b in pairwise(aligned))


def test_batches_keep_the_order(monkeypatch):
    monkeypatch.setattr(aligner, "BATCH_CELLS", 500)
    pairs = [MOON, BRIDGE, ("", ""), BRIDGE, MOON]
    assert [(each.source.text, each.target.text) for each in align_blocks(pairs)] == pairs


@pytest.mark.parametrize(
    ("pairs", "options", "message"),
    [
        ([MOON[::-1]], {}, "--swap"),
        ([("la lune", "the moon")] * 3, {}, "no Chinese"),
        ([MOON], {"method": "best"}, "--method"),
        ([MOON], {"method": "paper", "train": [BRIDGE]}, "--train"),
    ],
)
def test_refusals_name_the_cause(pairs, options, message):
    with pytest.raises(InputError, match=message):
        list(align_blocks(pairs, **options))


def sentences(words):
    return st.lists(st.sampled_from(words.split()) | st.text(max_size=3), max_size=14).map(" ".join)


@pytest.mark.parametrize("method", ["default", "paper"])
@settings(max_examples=12)
@given(
    st.lists(
        st.tuples(
            sentences("学生 的 在 必须 观察 了 月亮 和 山顶 上 例如 ， 。 3 旧 桥 但是"),
            sentences("the students of in must observe moon and mountain for example , . 3 old bridge but"),
        ),
        max_size=25,
    ),
    st.booleans(),
)
def test_blocks_never_overlap_or_leave_the_sentence(method, pairs, tokenized):
    pairs = [MOON] * 3 + pairs
    for pair, result in zip(pairs, align_blocks(pairs, method=method, tokenized=tokenized), strict=True):
        assert 0 <= result.score <= 1
        assert all(0 <= block.score <= 1 and (block.source or block.target) for block in result.blocks)
        for side, sentence in enumerate((result.source, result.target)):
            assert "".join(sentence.tokens) == "".join(pair[side].split())
            used = [k for block in result.blocks for k in range(*block[1 + side] or (0,))]
            assert len(used) == len(set(used))
            assert {*used, *(link[side] for link in result.links)} <= set(range(len(sentence.offsets)))


def test_paper_splits_a_verb_that_an_adverbial_parts():
    pair = ("他们 必须 在 桥 上 等待", "they must wait on the bridge")
    assert block_pairs(align(*pair, method="paper", tokenized=True)) == {
        ("他们", "they"): "noun",
        ("必须", "must"): "verb",
        ("等待", "wait"): "verb",
        ("在 桥 上", "on the bridge"): "preposition",
    }


def test_paper_combines_attributes_and_conjuncts_into_maximal_noun_phrases():
    pair = ("老师 和 学生 购买 桌子 上 的 书", "teachers and students buy the book on the table")
    assert block_pairs(align(*pair, method="paper", tokenized=True)) == {
        ("老师 和 学生", "teachers and students"): "noun",
        ("购买", "buy"): "verb",
        ("桌子 上 的 书", "the book on the table"): "noun",
    }
