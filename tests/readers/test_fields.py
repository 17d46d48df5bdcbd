import json
from datetime import date

import polars as pl
import pytest

from coburst.readers import ReadOptions, read_stories

DAY = "2023-03-05"
PLAIN = {"date": DAY, "title": "Head", "text": "Body"}
STORY = (date(2023, 3, 5), "Head", "Body", None, None)
NESTED = {
    "new york times": {"headline": {"main": "Head", "kicker": "No"}, "abstract": "Body", "pub_date": DAY},
    "guardian": {"webTitle": "Head", "webPublicationDate": DAY}
    | {"fields": {"body": "<p>Body</p>", "bodyText": "Body"}},
    "elasticsearch": {"_index": "news", "_source": PLAIN},
    "reddit": {"kind": "t3"}
    | {"data": {"name": "t3_a", "title": "Head", "selftext": "Body", "created_utc": 1678000000}},
    "graphql": {"node": PLAIN | {"image": {"title": "No", "url": "https://example.org/no.png"}}},
    "any name": {"meldung": {"datum": DAY, "titel": {"main": "Head"}, "text": "Body"}},
    "split": {"meta": {"date": DAY}, "article": {"title": "Head", "body": "Body"}},
    "bystanders": PLAIN
    | {"author": {"url": "https://example.org/no", "title": "No", "created": "2001-01-01"}},
}


def fields(source, **options):
    return read_stories(source, ReadOptions(**options)).frame.drop("id", "time").rows()


@pytest.mark.parametrize("name", NESTED)
def test_fields_inside_objects(tmp_path, caplog, name):
    records = [NESTED[name] | {"id": n} for n in "ab"]
    frame = pl.DataFrame(records)
    frame.write_parquet(tmp_path / "a.parquet")
    frame.write_ndjson(tmp_path / "a.jsonl")
    (tmp_path / "a.json").write_text(json.dumps({"took": 1, "data": {"hits": records, "page": {"size": 2}}}))
    for source in (records, frame, *tmp_path.iterdir()):
        assert fields(source) == [STORY] * 2
    assert not caplog.text


def test_an_option_names_a_field_inside_an_object(caplog):
    records = [{"date": DAY, "text": "Body", "labels": {"long": "Head"}}]
    assert fields(records)[0][1] == ""
    assert "'labels.long', name it with --title-column" in caplog.text
    assert fields(records, title_column="labels.long") == [STORY]


def test_an_object_with_ever_new_keys_is_no_burden():
    records = [PLAIN | {"id": n, "votes": {f"user{n}": 1}} for n in range(1500)]
    assert fields(records) == [STORY] * 1500


@pytest.mark.parametrize(
    "header",
    [
        "Fecha,Título,Texto",
        "FECHA,TITULO,CONTENIDO",
        "Data,Titolo,Testo",
        "Date de publication,Titre,Contenu",
        "Datum,Überschrift,Inhalt",
        "Дата,Заголовок,Текст",
        "TARİH,BAŞLIK,İÇERİK",
        "Ngày,Tiêu đề,Nội dung",
        "التاريخ,العنوان,النص",
        "날짜,제목,본문",
    ],
)
def test_headers_in_other_languages(tmp_path, header):
    (tmp_path / "a.csv").write_text(f"{header}\n{DAY},Head,Body\n", "utf-8")
    assert fields(tmp_path) == [STORY]


def test_further_names_give_the_story_that_the_usual_ones_do():
    plain, cloud = (read_stories([PLAIN | more]).frame for more in ({}, {"media_name": "example.org"}))
    assert cloud["source"][0] == "example.org"
    spanish = read_stories([{"fecha": DAY, "título": "Head", "texto": "Body"}]).frame
    assert spanish["id"][0] == plain["id"][0]
