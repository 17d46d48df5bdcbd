from math import log2

import polars as pl
import pytest

from coburst.errors import InputError
from coburst.evaluation.links import ranking_scores

LINKS = pl.DataFrame(
    [("a", "x", 0.9), ("a", "y", 0.4), ("b", "z", 0.2), ("b", "x", 0.7), ("d", "x", 0.6)],
    ["source_id", "target_id", "score"],
    orient="row",
)


def scores(tmp_path, text, links=LINKS, k=10):
    (tmp_path / "key.txt").write_text(text)
    return ranking_scores(links, tmp_path / "key.txt", k)


@pytest.mark.parametrize(
    "text",
    [
        "a\tx\nb\tz\nc\tw\n",
        "Source ID,Target ID\r\na,x\r\n\r\nb,z\r\nc,w\r\n",
        "x;a\nz;b\nw;c\n",
        "a 0 x 1\nb  0  z 1\nb 0 x 0\nc 0 w 1\nd 0 x 0\n",
        "a\tQ0\tx\t1\nb\tQ0\tz\t1\nc\tQ0\tw\t1\n",
        "a\t0\tx\t1\rb\t0\tz\t1\rc\t0\tw\t1\r",
        "a\t0.0\tx\t1.0\nb\t0.0\tz\t1.0\nc\t0.0\tw\t1.0\n",
        '"a","0","x","1",\n"b","0","z","1",\n"c","0","w","1",\n,,,,\n',
        "a,x,1.0\nb,z,\nb,x,0.0\nc,w,1.0\nd,x,0.0\n",
        "query-id\tcorpus-id\tscore\na\tx\t1\nb\tz\t1\nc\tw\t1\n",
        "a,x,the ferry\nb,z,the storm\nc,w,the bridge\n",
    ],
)
def test_every_form_of_key_gives_the_same_scores(tmp_path, text):
    found = scores(tmp_path, text)
    assert found.queries == 3
    assert (found.ndcg, found.mrr, found.top_1) == pytest.approx(((1 + 1 / log2(3)) / 3, 1.5 / 3, 1 / 3))


def test_grades_are_gains_and_k_cuts_the_ranking(tmp_path):
    qrels = "a 0 x 1\na 0 y 2\n"
    assert scores(tmp_path, qrels).ndcg == pytest.approx((1 + 2 / log2(3)) / (2 + 1 / log2(3)))
    assert scores(tmp_path, qrels, k=1).ndcg == pytest.approx(0.5)


def test_ids_may_be_escaped_as_in_the_trec_run(tmp_path):
    links = pl.DataFrame({"source_id": ["a 1"], "target_id": ["x 1"], "score": [1.0]})
    assert scores(tmp_path, "a%201 0 x%201 1\n", links).mrr == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p\tq\n", "first column"),
        ("a 0 x 0\n", "no link as relevant"),
        ("a\t0\tx\t\nb\t0\tz\t\n", "line 1: a line of qrels"),
        ("a Q0 x 1 0.9 coburst\n", "line 1: a line of qrels"),
        ("a,x,n/a\nb,z,1\n", "line 1: the grade 'n/a'"),
    ],
)
def test_a_useless_key_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        scores(tmp_path, text)
