"""Entities of a made-up world, with no lexicon and no translations: only sounds, dates and company."""

import random
from datetime import date, timedelta
from functools import cache

import polars as pl
import pytest
from networks import corpus_of, lexicon_of

from coburst.entities.annotator import Annotator
from coburst.entities.gathering import gather
from coburst.entities.gazetteer import Gazetteer
from coburst.languages import language
from coburst.loader.terms import find_terms

CODES = ("en", "ru", "ko")
#: Each is in the news for ten days. Two are called Baranski.
PEOPLE = [
    ("Anton Baranski", "Антон Барански", "안톤 바란스키"),
    ("Milena Torosian", "Милена Торосян", "밀레나 토로시안"),
    ("Ruslan Kamenetski", "Руслан Каменецки", "루슬란 카메네츠키"),
    ("Salma Doronina", "Сальма Доронина", "살마 도로니나"),
    ("Marina Baranski", "Марина Барански", "마리나 바란스키"),
]
TOWNS = [("Belmirana", "Бельмирана", "벨미라나"), ("Sandoriko", "Сандорико", "산도리코")]
COUNTRIES = [("Canada", "Канада", "캐나다"), ("Portugal", "Португалия", "포르투갈")]
SENTENCES = {
    "en": "Today President {person} said that rain fell in {town}. Later {surname} left for {country}.",
    "ru": "Сегодня президент {person} сказал про дождь , город {town}. Потом {surname} , там {country}.",
    "ko": "오늘 {person} 대통령 , {town} 지역 폭우 . 이후 {surname} 대통령 , {country} 방문 .",
}
RARE = "Reporters met the Harbour Safety Board (HSB) and President Timur Kastelanos, said the HSB."
NO_TRANSLATIONS = pl.DataFrame(
    schema={"source": pl.Int32, "target": pl.Int32, "score": pl.Float32, "seed": bool, "story": pl.Float32}
)


def stories_of(code, rows):
    rows = [(date(2024, 1, 1) + timedelta(day), "", text) for day, text in rows]
    return corpus_of(language(code), pl.DataFrame(rows, ["date", "title", "text"], orient="row"))


@cache
def stream(code):
    place, chance, rows = CODES.index(code), random.Random(code), []
    for day in range(0, 150, 30):
        for later in range(30):
            person = PEOPLE[day // 30][place]
            town, country = (chance.choice(each)[place] for each in (TOWNS, COUNTRIES))
            text = SENTENCES[code].format(
                person=person, surname=person.split()[1], town=town, country=country
            )
            rows.append((day + later // 3, f"{text} {chance.randrange(1000)}"))
    return find_terms(stories_of(code, rows + [(35, RARE), (36, RARE + " Yes.")] * (code == "en")))


@cache
def gathered(code):
    return gather(stream(code), stream("en"), NO_TRANSLATIONS, lexicon_of([]))


def annotated(code, text, day, side="source"):
    """Each mention's entity's name, or else its bare name."""
    gazetteer = Gazetteer.of(gathered(code)[0].tables())
    corpus = stories_of(code if side == "source" else "en", [(day, text)])
    found = Annotator(gazetteer, language(code), language("en")).mentions(side, corpus)
    found = found.join(gazetteer.entities.select("label", "target_name"), "label", "left")
    printed = {}
    for row in found.iter_rows(named=True):
        words = " ".join(corpus.spellings[token] for token in corpus.tokens[row["start"] : row["stop"]])
        printed[words[row["before"] : len(words) - row["after"]]] = row["target_name"] or row["name"]
    return printed


@pytest.mark.parametrize("code", CODES[1:])
def test_each_person_and_place_is_one_typed_entity_with_both_spellings(code):
    entities = gathered(code)[0].entities
    found = {name: (kind, own) for name, kind, own in entities.select("name", "type", "source_name").rows()}
    for kind, names in (("person", PEOPLE), ("place", TOWNS + COUNTRIES)):
        for name in names:
            own = name[CODES.index(code)]
            assert found[name[0]] in [(kind, own), (kind, own.split()[-1])]
    assert not {"Baranski", "Today", "President"} & set(found)


@pytest.mark.parametrize("code", CODES[1:])
def test_namesakes_are_told_apart_by_the_date_and_by_a_full_name(code):
    anton, marina = (PEOPLE[number][CODES.index(code)] for number in (0, -1))
    surname = anton.split()[1]
    assert annotated(code, f"1 {surname} .", 3) == {surname: "Anton Baranski"}
    assert annotated(code, f"1 {surname} .", 124) == {surname: "Marina Baranski"}
    assert annotated(code, f"1 {marina} . 2 {surname} .", 70)[surname] == "Marina Baranski"


def test_a_new_name_is_heard_among_the_names_of_its_days_and_an_unknown_one_is_only_marked():
    text = "Сегодня президент Тимур Кастеланос , а потом Жужа Вихляев."
    assert annotated("ru", text, 35) == {"Тимур Кастеланос": "Timur Kastelanos", "Жужа Вихляев": None}


def test_a_namesake_of_a_known_person_is_not_taken_for_that_person():
    assert annotated("ru", "Сегодня пришёл Геннадий Торосян.", 35) == {"Геннадий Торосян": None}


def test_a_latin_name_stays_whole_and_stands_for_itself():
    assert annotated("ru", "Вышел новый Zephyr of the North 2 , и всё.", 35) == {
        "Zephyr of the North 2": "Zephyr of the North 2"
    }


def test_a_particle_is_no_part_of_a_mention():
    assert annotated("ko", "오늘 캐나다에서 폭우 .", 35) == {"캐나다": "Canada"}


def test_an_acronym_is_its_body_and_a_possessive_is_no_part_of_a_name():
    assert annotated("ru", "So said Torosian's aide to the HSB.", 35, "target") == {
        "Torosian": "Milena Torosian",
        "HSB": "Harbour Safety Board",
    }


def test_stored_stories_have_the_mentions_that_they_would_have_as_new_text():
    gazetteer, stored = gathered("ko")
    annotator, columns = Annotator(gazetteer, language("ko"), language("en")), ["start", "stop", "label"]
    for side, code in (("source", "ko"), ("target", "en")):
        anew = annotator.mentions(side, stream(code).corpus)
        assert stored[side].height > 300 and stored[side][columns].equals(anew[columns])


def test_the_same_stories_give_the_same_gazetteer():
    again = gather(stream("ko"), stream("en"), NO_TRANSLATIONS, lexicon_of([]))[0]
    for name, table in gathered("ko")[0].tables().items():
        assert table.equals(again.tables()[name]), name


def test_a_pair_without_english_has_entities_too():
    entities = gather(stream("ko"), stream("ru"), NO_TRANSLATIONS, lexicon_of([]))[0].entities
    pairs = set(entities.select("target_name", "source_name").rows())
    assert {("Канада", "캐나다"), ("Бельмирана", "벨미라나")} <= pairs
