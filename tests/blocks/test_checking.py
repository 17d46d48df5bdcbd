"""A memory holds only what both sides say, though the sentences are just reports of one event."""

from decimal import Decimal

import pytest

from coburst.blocks import align_blocks, mine_sentences, phrase_table, sentence_table
from coburst.blocks.checking import checked
from coburst.languages.grammar import CHINESE, ENGLISH

DOCTORS = "医生们昨天在医院检查了12名儿童。"


def rows(*pairs):
    return phrase_table(checked(list(align_blocks(pairs))), 0).select("source", "target").rows()


@pytest.mark.parametrize(
    ("chinese", "english", "source", "target"),
    [
        ("农民卖了1.2万吨大米。", "Farmers sold 12,000 tons of rice.", "1.2万吨大米", "12,000 tons of rice"),
        ("北韩购买了大米。", "North Korea bought rice.", "北韩", "North Korea"),
        ("科瓦连卡购买了大米。", "Yesterday Kovalenka bought rice.", "科瓦连卡", "Kovalenka"),
        ("学生参观了博物馆。", "Students visited the famous museum.", "博物馆", "museum"),
        ("拜登购买了大米。", "Then Joe Biden bought rice.", "拜登", "Biden"),
    ],
)
def test_a_phrase_is_cut_back_to_what_both_sides_say(chinese, english, source, target):
    assert (source, target) in rows((chinese, english))


@pytest.mark.parametrize(
    ("chinese", "english", "unmatched"),
    [
        ("农民卖了1.2万吨大米。", "Farmers sold 1.2 million tons of rice.", "1.2"),
        ("北韩购买了大米。", "Korea bought rice.", "北韩"),
        ("海地人购买了大米。", "Then Haiti bought rice.", "海地人"),
        ("学生没有参观博物馆。", "Students visited the museum.", "没有"),
        ("学生参观了博物馆。", "Students visited the museum on Monday.", "Monday"),
        ("农民购买了大米。", "Farmers bought wheat.", "wheat"),
    ],
)
def test_what_only_one_side_says_is_in_no_row(chinese, english, unmatched):
    found = rows((chinese, english))
    assert found
    assert not [row for row in found if unmatched in "".join(row)]


def test_a_phrase_has_its_commonest_target_in_both_scripts():
    found = rows(
        ("医生购买了大米。", "Doctors bought rice."),
        ("医生购买了小麦。", "Doctors bought wheat."),
        ("医生卖了汽车。", "Physicians sold cars."),
        ("醫生關閉了學校。", "A doctor closed the school."),
    )
    assert [row for row in found if row[0] in ("医生", "醫生")] == [("医生", "Doctors")]


@pytest.mark.parametrize(
    ("english", "is_translation"),
    [
        ("Doctors examined 12 children at the hospital yesterday.", True),
        ("Doctors examined 120 children at the hospital yesterday.", False),
        ("Doctors examined 12 children at the hospital.", False),
        ("Doctors examined 12 children at the Paris hospital yesterday.", False),
        ("Doctors examined 12 children at the hospital yesterday, police said.", False),
        ("Doctors did not examine 12 children at the hospital yesterday.", False),
        ("Doctors may examine 12 children at the hospital yesterday.", False),
    ],
)
def test_a_report_of_the_same_event_is_no_translation(english, is_translation):
    found = mine_sentences([(DOCTORS, english)], min_match=0.4)
    assert [each.is_translation for each in found] == [is_translation]
    assert sentence_table(found).height == is_translation
    assert sentence_table(found, min_score=0.4).select("source", "target").rows() == [(DOCTORS, english)]


def test_a_translated_story_vouches_for_its_freer_sentences():
    free = ("村民们对工程的费用感到担心。", "The villagers are worried about what the project will cost.")
    story = [
        free,
        (DOCTORS, "Doctors examined 12 children at the hospital yesterday."),
        ("农民去年卖了1.2万吨大米。", "Farmers sold 12,000 tons of rice last year."),
        ("工程师们必须在冬天之前修好旧桥。", "The engineers must repair the old bridge before winter."),
        ("这座城市的新图书馆将于五月开放。", "The city's new library will open in May."),
        ("学生们星期一参观了新博物馆。", "The students visited the new museum on Monday."),
    ]
    assert [each.is_translation for each in mine_sentences([free], min_match=0.5)] == [False]
    found = mine_sentences([tuple(map(" ".join, zip(*story, strict=True)))], min_match=0.5)
    assert set(sentence_table(found).select("source", "target").rows()) == set(story)


@pytest.mark.parametrize(
    ("chinese", "english", "amount"),
    [
        ("530亿", "53 bn", ("", 53_000_000_000)),
        ("两千五百", "2,500", ("", 2500)),
        ("3.5万", "35 thousand", ("", 35_000)),
        ("第三", "3rd", ("rank", 3)),
        ("十月", "oct", ("month", 10)),
        ("2023年", "2023", ("", 2023)),
    ],
)
def test_amounts_have_one_value_in_both_languages(chinese, english, amount):
    words, expected = english.split(), (amount[0], Decimal(amount[1]))
    assert list(CHINESE.amounts(chinese)) == [((0, len(chinese)), expected)]
    assert list(ENGLISH.amounts(words)) == [((0, len(words)), expected)]
