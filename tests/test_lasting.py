import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from coburst.lasting import lasting_ids, minted

NONE = pl.Series([], dtype=pl.String)


def rows(groups, owner):
    pairs = [(name, member) for name, members in groups.items() for member in members]
    return pl.DataFrame(pairs, {owner: pl.String, "member": pl.String}, orient="row")


def assign(groups, stored):
    seeds = pl.DataFrame({"group": list(groups), "seed": list(groups)}, dict.fromkeys(("group", "seed"), str))
    ids, survivors = lasting_ids(rows(groups, "group"), rows(stored, "id"), seeds, "X", NONE)
    return dict(ids.rows()), dict(survivors.rows())


def test_a_group_that_grows_keeps_its_id():
    assert assign({"new": "abcdefgh"}, {"old": "ab"}) == ({"new": "old"}, {})


def test_the_larger_part_of_a_split_keeps_the_id():
    ids, survivors = assign({"small": "ab", "large": "cde"}, {"old": "abcde"})
    assert ids["large"] == "old" != ids["small"]
    assert not survivors


def test_the_smaller_id_of_a_merge_leads_to_the_larger():
    assert assign({"new": "abcde"}, {"small": "ab", "large": "cde"}) == ({"new": "large"}, {"small": "large"})


def test_a_stranger_with_one_member_in_common_gets_a_new_id():
    ids, survivors = assign({"new": "axy"}, {"old": "abc"})
    assert ids["new"].startswith("X")
    assert not survivors


def test_an_id_that_is_taken_is_not_minted_again():
    first = minted("X", pl.Series(["a", "a"]), NONE)
    assert len({*first, *minted("X", pl.Series(["a"]), first)}) == 3


GROUPS = st.lists(st.frozensets(st.sampled_from("abcdefg"), min_size=1), max_size=6, unique=True).map(
    lambda groups: {"".join(sorted(members)): members for members in groups}
)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(GROUPS, GROUPS)
def test_ids_are_distinct_and_a_rerun_changes_none(groups, stored):
    ids, survivors = assign(groups, stored)
    assert len(set(ids.values())) == len(groups)
    assert set(survivors.values()) <= set(ids.values())
    assert not survivors.keys() & set(ids.values())
    assert assign(groups, {ids[name]: members for name, members in groups.items()}) == (ids, {})
