import json
from datetime import date
from xml.etree import ElementTree

import polars as pl
import pytest
from analyst.shell import ROOT, cypher, run

from coburst import InputError

TIMED = {"date": "2024-03-13", "text": "The Rapid Rescue Force is in Duvalin, where an earthquake struck."}


@pytest.fixture(scope="module")
def quake(coburst):
    """Its English stories now include two with times, in different zones, and a reprint of one of them."""
    coburst.load(
        [
            TIMED
            | {
                "id": "late",
                "date": "2024-03-13T06:00:00+00:00",
                "title": "Duvalin quake",
                "source": "copier",
            },
            TIMED
            | {
                "id": "early",
                "date": "2024-03-13T09:30:00+08:00",
                "title": "Duvalin quake",
                "source": "wire",
            },
        ],
        "en",
    )
    before = coburst.events(entity="Duvalin").events[0]
    coburst.decipher("zh", "en")
    return coburst.event(before.id)


def test_an_event_has_its_stories_headlines_first_reports_entities_and_bursts(quake):
    event, (english, chinese) = quake.event, quake.event.coverage
    assert (event.start, event.end, event.routine) == (date(2024, 3, 13), date(2024, 3, 15), False)
    assert {story.id for story in quake.stories} == {
        "early",
        "late",
        *(f"{code}-{number}" for code in ("en", "zh") for number in range(18, 22)),
    }
    assert (event.stories, english.stories, english.outlets, chinese.stories, chinese.outlets) == (
        9,
        5,
        3,
        4,
        1,
    )
    assert (english.first.id, english.first.time, chinese.first.id) == ("early", "09:30:00+08:00", "zh-18")
    assert event.title == english.headline and "Duvalin" in event.title
    assert chinese.headline in [story.title for story in quake.stories if story.stream == "zh"]
    assert "Duvalin" in [each.name for each in quake.entities]
    assert {"杜瓦林", "Duvalin"} <= {each.term for each in quake.bursts}


def test_no_event_mixes_two_happenings_and_a_running_story_joins_those_of_one(coburst, quake):
    starts = [1, 6, 10, 14, 18, 22, 26, 30]
    for event in coburst.events(limit=None).events:
        detail = coburst.event(event.id)
        ids = [story.id for each in detail.running_story for story in coburst.event(each.id).stories]
        assert len({sum(int(id[3:]) >= start for start in starts) for id in ids if "-" in id}) == 1
    assert any(event.follows for event in coburst.events().events)


def test_lists_are_filtered_and_paged_and_show_their_cypher(coburst, quake):
    everything = coburst.events(limit=None)
    assert everything.events[0] == quake.event
    assert coburst.events(limit=2, offset=1).events == everything.events[1:3]
    assert coburst.events(limit=0).total == len(everything.events)
    for wanted in (
        {"outlet": "wire"},
        {"since": "2024-03-15", "until": date(2024, 3, 15)},
        {"entity": "杜瓦林"},
    ):
        found = coburst.events(stream="zh", **wanted)
        assert found.events == [quake.event]
        assert [row["event"]["id"] for row in coburst.query(found.cypher).rows] == [quake.event.id]
    for name, query in quake.cypher.items():
        assert len(coburst.query(query).rows) == len(getattr(quake, name))


def test_the_command_lists_and_shows(quake):
    assert run("events", "--limit", 1).out.splitlines()[1].startswith(f"{quake.event.id}\t2024-03-13\t")
    assert "en\t2024-03-13\t09:30:00+08:00\twire" in run("events", quake.event.id.lower()).out
    assert json.loads(run("events", quake.event.id, "--json").out)["event"]["stories"] == 9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["V0"], "There is no event"),
        (["--order", "best"], "one of size"),
        (["--since", "2024-03-09", "--until", "2024-03-01"], "is after"),
        (["--since", "March"], "not a date"),
        (["--limit", "-1"], "A limit"),
        (["--stream", "cn"], "The streams are"),
    ],
)
def test_a_wrong_request_is_one_line(coburst, arguments, message):
    done = run("events", *arguments)
    assert (done.code, done.out, done.err.count("\n")) == (1, "", 1) and message in done.err


def test_exports(coburst, quake, tmp_path):
    events, stories = (coburst.table(kind, "zh", "en") for kind in ("events", "event-stories"))
    row = events.row(0, named=True)
    assert (row["event"], row["source_stories"], row["target_first_outlet"]) == (quake.event.id, 4, "wire")
    assert "Duvalin" in row["entity_names"]
    assert stories["story_id"].is_unique().all()
    assert (~stories["reprint"]).sum() == events["stories"].sum()
    for kind, table in (("events", events), ("event-stories", stories)):
        for ending in ("csv", "xlsx", "jsonl", "json", "parquet", "graphml", "tsv"):
            assert coburst.export(kind, "zh", "en", tmp_path / f"{kind}.{ending}") == table.height
        assert pl.read_csv(tmp_path / f"{kind}.tsv", separator="\t")["event"].equals(table["event"])
        root = ElementTree.parse(tmp_path / f"{kind}.graphml").getroot()
        labels = {data.text for data in root.iterfind(".//{*}node/{*}data[@key='label']")}
        assert set(events["title"]) <= labels
        assert ("Duvalin" if kind == "events" else "杜瓦林发生地震") in labels


def test_an_event_follows_a_merge_of_its_entities(coburst, quake):
    kept, gone = coburst.entity("Pelagos"), coburst.entity("Duvalin")
    coburst.merge(gone.id, kept.id)
    involved = {each.id for each in coburst.event(quake.event.id).entities}
    assert kept.id in involved and gone.id not in involved
    coburst.undo_entity(gone.id)
    assert coburst.event(quake.event.id).entities == quake.entities


def test_a_third_stream_joins_the_events_and_leaves_them_when_dropped(coburst, quake):
    copies = map(json.loads, (ROOT / "examples/zh.jsonl").read_text("utf-8").splitlines())
    coburst.load(list(copies), "hk")
    news = coburst.decipher("hk", "en").new_events
    assert news.filter(event=quake.event.id).select("change", "streams").rows() == [("crossed", ["hk"])]
    assert [each.stream for each in coburst.event(quake.event.id).event.coverage] == ["en", "hk", "zh"]
    coburst.drop("hk")
    assert coburst.event(quake.event.id).event == quake.event
    coburst.drop("zh")
    assert cypher(coburst, "MATCH (event:Event|FormerEvent) RETURN event") == []
    with pytest.raises(InputError, match="There is no event"):
        coburst.event(quake.event.id)
