"""Deciphering works from the bursts and edges that the graph holds."""

import pytest
from analyst.shell import load_examples
from networks import example
from polars.testing import assert_frame_equal

from coburst import Coburst, Settings
from coburst.jobs.load import Loader
from coburst.loader.calendar import ALWAYS
from coburst.loader.network import build_network
from coburst.writers import KINDS


def test_the_stored_network_reads_back_as_it_was_built(database):
    coburst = Coburst(database)
    news = [(day, f"Quiet w{day}x{number}") for day in range(1, 29) for number in range(9)]
    news += [(day, f"the flood warning w{day}y{number}") for day in (3, 4) for number in range(8)]
    coburst.load([{"date": f"2024-03-{day:02}", "title": title} for day, title in news], language="en")
    with Loader(coburst.graph).opening("en") as (stream,):
        read = stream.network(ALWAYS)
        built = build_network(read.terms)
        for found, expected in zip(read.parts(), built.parts(), strict=True):
            columns = {name: values.tolist() for name, values in vars(expected).items()}
            assert all(columns.values())
            assert {name: values.tolist() for name, values in vars(found).items()} == columns


@pytest.mark.parametrize("method", ["learned", "paper"])
def test_changing_an_edge_in_the_graph_moves_the_neighbour_clue(database, method):
    coburst = Coburst(database)
    load_examples(coburst)

    def clues():
        coburst.decipher("zh", "en", Settings(method))
        table = coburst.table("translations", "zh", "en").sort("neighbour", descending=True)
        return {
            (source, target): clue for source, target, clue in table["source", "target", "neighbour"].rows()
        }

    pair, before = next(iter(clues().items()))
    # One edge now outweighs the others, and leads to a burst that nothing deciphers.
    database.execute_query(
        """
        MATCH (burst:Burst {stream: 'zh', text: $text}), (other:Burst {stream: 'zh'})
        WHERE other.start > burst.end OR other.end < burst.start
        WITH burst, other ORDER BY other.text LIMIT 1
        CREATE (burst)-[:CO_OCCURS {weight: 1000}]->(other)
        """,
        text=pair[0],
    )
    assert clues()[pair] < before / 2


def test_a_streams_name_changes_nothing(database):
    coburst, kinds, results = Coburst(database), [kind for kind in KINDS if "missing" not in kind], []
    for streams in [("zh", "en"), ("甲", "other")]:
        database.execute_query("MATCH (node) DETACH DELETE node")  # or no id could be the same
        coburst.run(example("zh"), example("en"), streams=streams)
        coburst.link(*streams)
        tables = (coburst.table(kind, *streams, min_score=0) for kind in kinds)
        results.append(
            [table.drop("stream", "streams", "event", "follows", strict=False) for table in tables]
        )
    assert results[0][0].height
    for one, other in zip(*results, strict=True):
        assert_frame_equal(one, other, check_exact=True)
