import json

from analyst.shell import run
from follow.test_rounds import EN, ZH, lines, save

from coburst import Coburst

SECOND_REPORT = {
    "id": "en-dam",
    "date": "2024-03-19",
    "title": "Power at last from Sorbeka dam",
    "text": "The dam at Sorbeka began generating today, after ten costly years of construction.",
}
CONFIG = """
[streams.zh]
folders = ["zh"]
[streams.en]
folders = ["en"]
[[pairs]]
source = "zh"
target = "en"
"""


def test_a_round_reports_new_events_and_those_that_cross_and_ids_hold(database, tmp_path):
    """The dam is at first only in English, and the marathon in neither language."""
    config, coburst = tmp_path / "follow.toml", Coburst(database)
    config.write_text(CONFIG)
    for code, stories in (("zh", ZH[:25]), ("en", [*EN[:26], SECOND_REPORT])):
        (tmp_path / code).mkdir()
        save(tmp_path / code / "first.jsonl", lines(stories))
    first = coburst.follow(config).events
    dam = coburst.events(entity="Sorbeka").events[0].id
    assert first.filter(event=dam).select("change", "streams").rows() == [("new", ["en"])]

    for code, stories in (("zh", ZH[25:]), ("en", EN[26:])):
        save(tmp_path / code / "second.jsonl", lines(stories))
    done = run("follow", config, "--once", "--events", "--json")
    news = {row["event"]: (row["change"], row["streams"]) for row in map(json.loads, done.out.splitlines())}
    marathon = coburst.events(entity="Pelagos").events[0]
    assert (news[dam], news[marathon.id]) == (("crossed", ["zh"]), ("new", ["en", "zh"]))
    assert marathon.title in done.err
    quake = coburst.events(entity="Duvalin").events[0].id
    assert quake in first["event"] and quake not in news
