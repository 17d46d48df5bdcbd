"""Which item of a knowledge base an entity gets, and when it gets none."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coburst.entities.knowledge import item_keys, linked, spelling_keys
from coburst.languages.name_keys import name_keys


def links(entities, items):
    """Each is "type: name | spelling | ...", and its id is its place. Earlier entities are commoner."""

    def rows(lines):
        for number, line in enumerate(lines):
            kind, _, names = line.rpartition(": ")
            yield from (
                (str(number), kind or None, name, not place) for place, name in enumerate(names.split(" | "))
            )

    schema = {"id": pl.String, "type": pl.String, "name": pl.String, "is_label": pl.Boolean}
    own, base = (pl.DataFrame(list(rows(each)), schema, orient="row") for each in (entities, items))
    spellings = own.select(entity="id", display="name", score=0.9, stories=99 - pl.col("id").cast(int))
    names = item_keys(base).join(base.select(kb_id="id", kb_type="type").unique(), on="kb_id")
    found = linked(spelling_keys(own.filter("is_label"), spellings), names)
    return {int(entity): int(item) for entity, item in found.rows()}


@pytest.mark.parametrize(
    ("entity", "items", "item"),
    [
        ("person: Mira Oduya", ["Tomas Oduya", "Mira Oduya"], 1),
        ("person: Mira Oduya", ["Oduya, Mira"], 0),
        ("person: Miroslava Oduya | 奥杜亚", ["Miroslawa Oduya | 奧杜亞"], 0),
        ("person: Lin Haiyan | 林海燕", ["林海燕"], 0),
        ("place: Tesko", ["The Teskó (country)"], 0),
        # Namesakes are told apart by their types, or by their spellings in other languages.
        ("place: Belmira", ["Belmira", "Belmira"], None),
        ("place: Belmira", ["person: Belmira", "other: Belmira", "place: Belmira"], 2),
        ("place: Belmira", ["organisation: Belmira", "place: Port Belmira | Belmira"], 1),
        ("place: Belmira | 贝尔米拉", ["place: Belmira | 别尔米拉", "place: Belmira | 貝爾米拉"], 1),
        # The base lacks it.
        ("place: Belmira | 贝尔米拉", ["person: Ana Belmira | Belmira | 贝尔米拉"], None),
        ("place: Belmira", ["other: Belmira"], None),
        ("person: Tomas Oduya | Oduya | 奥杜亚", ["person: Mira Oduya | Oduya | 奥杜亚"], None),
        ("person: Tomas Oduya | 奥杜亚", ["person: 奥杜亚 | Mira Oduya"], None),
        ("person: Tomas Oduya Jr | Oduya", ["person: Tomas Oduya | Oduya"], None),
        ("person: Nelson Oduyamba | Oduyamba", ["person: Anderson Oduyamba | Oduyamba"], None),
        ("person: Joan Oduyamba | Oduyamba", ["person: John Oduyamba | Oduyamba"], None),
        ("person: Tomas Mira", ["person: Mira Tomas"], None),
        # Our own type is wrong.
        ("organisation: Mira Oduya", ["person: Mira Oduya"], 0),
    ],
)
def test_an_entity_is_linked_only_where_its_item_is_clear(entity, items, item):
    assert links([entity], items).get(0) == item


def test_entities_of_one_name_do_not_share_an_item():
    assert links(["place: Belmira", "person: Belmira"], ["Belmira"]) == {}
    assert links(["place: Belmira | 贝尔米拉", "place: Belmira | 别尔米拉"], ["Belmira | 别尔米拉"]) == {1: 0}


def test_nothing_to_link():
    assert links([], ["Belmira"]) == links(["place: Belmira"], []) == {}


@settings(max_examples=15)
@given(
    st.permutations(
        ["Belmira", "place: Belmira | 贝尔米拉", "Mira Oduya", "Tomas Oduya | Oduya", "Tesko", "Tesko"]
    )
)
def test_the_order_of_items_does_not_matter(items):
    found = links(["place: Belmira | 贝尔米拉", "person: Mira Oduya | Oduya", "place: Tesko"], items)
    assert {entity: items[item] for entity, item in found.items()} == {
        0: "place: Belmira | 贝尔米拉",
        1: "Mira Oduya",
    }


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Łódź", "LODZ", True),
        ("米拉·奥杜亚", "米拉‧奧杜亞", True),
        ("مُحَمَّد", "محمد", True),
        ("U.S.", "US", True),
        ("कमल", "कमाल", False),
        ("バス", "パス", False),
    ],
)
def test_names_share_a_key_only_if_they_differ_in_the_writing(one, other, same):
    assert (name_keys(pl.Series([one, other])).n_unique() == 1) == same
