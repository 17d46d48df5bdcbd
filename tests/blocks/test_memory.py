import json

import pytest
from translate.storage.tmx import tmxfile
from typer.testing import CliRunner

import coburst.cli.blocks  # noqa: F401
from coburst import Coburst
from coburst.cli.app import app
from coburst.cypher.graph import Graph
from coburst.errors import InputError
from coburst.jobs.load import Loader
from coburst.readers import story_batches

STORIES = {
    "zh": [
        ("旧桥关闭", "河水昨天涨得很快。工程师们必须在冬天之前修好河上的旧桥。"),
        ("机场大雪", "大雪覆盖了机场的跑道，许多航班取消，旅客只好在附近的酒店里等待了两天两夜。"),
        ("图书馆开放", "这座城市的新图书馆将于明年五月向公众开放。"),
    ],
    "en": [
        ("Old bridge closed", "The engineers must repair the old bridge over the river before winter."),
        ("Snow at the airport", "Flights were cancelled. The airline apologised to its passengers."),
        ("Library to open", "The city's new library will open to the public next May. It cost too much."),
    ],
}


def run(*arguments, input=None):
    return CliRunner().invoke(app, arguments, input=input, catch_exceptions=False).stdout


@pytest.fixture
def loader(database, tmp_path):
    loader = Loader(Graph(database, None))
    for code, stories in STORIES.items():
        rows = [{"date": "2024-01-05", "title": title, "text": text} for title, text in stories]
        (tmp_path / f"{code}.jsonl").write_text("\n".join(map(json.dumps, rows)))
        loader.load(code, story_batches([tmp_path / f"{code}.jsonl"]), code, False)
    return loader


def test_memory_holds_the_blocks_of_translated_sentences_only(loader, database):
    for streams in (("zh", "en"), ("en", "zh")):
        with pytest.raises(InputError, match="coburst link"):
            run("memory", *streams)
        Coburst(database).link(*streams)
        # Three stories are too few for the scores to mean much.
        database.execute_query(
            """
            MATCH (a)-[link:SAME_STORY]->(b)
            SET link.score = CASE WHEN 'Library to open' IN [a.title, b.title] THEN 0.2 ELSE 0.9 END
            """
        )
        rows = [line.split("\t")[:2] for line in run("memory", *streams).splitlines()]
        assert ["旧桥", "the old bridge"] in rows
        assert not any("航班" in source or "图书馆" in source for source, _ in rows)
        units = tmxfile.parsestring(run("memory", *streams, "--format", "sentences").encode()).units
        assert [unit.target for unit in units] == [STORIES["en"][0][1]]
    with pytest.raises(InputError, match="between Chinese and English"):
        run("memory", "zh", "zh")


def test_from_uses_the_likely_mined_translations(loader, database):
    def links():
        pair = "蓝鲸社 批评 红杉会 ||| corvex criticised altamar"
        return run("blocks", "-", "--tokenized", "--format", "pharaoh", "--from", "zh", "en", input=pair)

    with pytest.raises(InputError, match="coburst decipher zh en"):
        links()
    database.execute_query(
        """
        UNWIND $rows AS row
        CREATE (:Term:Coburst {stream: 'zh', text: row[0]})-[:TRANSLATES_TO {score: row[2], seed: false}]->
               (:Term:Coburst {stream: 'en', text: row[1]})
        """,
        rows=[["蓝鲸社", "altamar", 0.9], ["红杉会", "corvex", 0.8], ["蓝鲸社", "corvex", 0.1]],
    )
    assert links() == "0-2 1-1 2-0\n"
