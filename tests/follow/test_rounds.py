import gzip
import json
import os
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest
from follow.newsstand import atom, page, rss
from safety.graphs import example

from coburst import Coburst, DatabaseError, InputError
from coburst.follow import folders
from coburst.follow.config import Config, Pair, Watched
from coburst.jobs.load import Loader
from coburst.readers import ReadOptions

ZH, EN = example("zh"), example("en")
PAIRS = (Pair("zh", "en"),)


@pytest.fixture
def coburst(database):
    return Coburst(database)


def lines(stories):
    return "".join(json.dumps(story) + "\n" for story in stories).encode()


def save(path, content):
    """As a file that was finished a while ago, which is read without a pause."""
    path.write_bytes(content)
    os.utime(path, (time.time() - 60,) * 2)


def titles(database, stream):
    query = "MATCH (story:Story {stream: $stream}) RETURN story.title AS title ORDER BY title"
    return [row["title"] for row in database.execute_query(query, stream=stream).records]


def titles_of(stories):
    return sorted(story["title"] for story in stories)


def counts(done):
    return [(loaded.stream.name, loaded.added, loaded.corrected, loaded.unchanged) for loaded in done.loaded]


def fail(*_, **__):
    raise DatabaseError("stopped")


def test_each_round_does_only_what_is_new(coburst, database, stand, tmp_path, monkeypatch):
    feed = stand.put("/zh", page(rss(ZH[:20]), ETag='"1"'))
    config = Config((Watched("zh", feeds=(feed,)), Watched("en", folders=(tmp_path,))), PAIRS)
    waiting = coburst.follow(config)
    assert (counts(waiting), waiting.deciphered, waiting.problems) == ([("zh", 20, 0, 0)], [], [])

    save(tmp_path / "1.jsonl", lines(EN[:20]))
    first = coburst.follow(config)
    assert counts(first) == [("en", 20, 0, 0)]
    assert ("卡莫拉纳", "Kamorana") in first.new.select("source", "target").rows()

    idle = Coburst(database).follow(config)
    assert (idle.loaded, idle.deciphered, idle.new.height) == ([], [], 0)
    assert [status for _, status in stand.answers] == [200, 304, 304]

    stand.put("/zh", page(rss(ZH[:20]) + "<!-- built again -->", ETag='"2"'))
    rebuilt = coburst.follow(config)
    assert (counts(rebuilt), rebuilt.deciphered) == ([("zh", 0, 0, 20)], [])

    stand.put("/zh", page(rss([ZH[19] | {"title": "更正"}, *ZH[20:]]), ETag='"3"'))
    save(tmp_path / "2.jsonl", lines(EN[20:]))
    with monkeypatch.context() as patch, pytest.raises(DatabaseError):
        patch.setattr(Coburst, "decipher", fail)
        coburst.follow(config)
    assert titles(database, "zh") == titles_of([*ZH[:19], {"title": "更正"}, *ZH[20:]])
    heard = []
    finished = coburst.follow(config, heard.append)
    assert (finished.loaded, finished.deciphered) == ([], list(PAIRS))
    assert heard[0].equals(finished.new)
    assert finished.new.join(first.new, on=["source", "target"]).is_empty()

    for stream in ("zh", "en"):
        coburst.drop(stream)
    assert database.execute_query("MATCH (node) RETURN labels(node)").records == [(["Coburst", "Schema"],)]


def test_nothing_is_remembered_until_it_is_loaded(coburst, stand, tmp_path, monkeypatch):
    coburst.load(EN[:1], "en")
    feed = stand.put("/en", page(atom(EN[1:3]), Last_Modified="Mon, 04 Mar 2024 08:00:00 GMT"))
    save(tmp_path / "en.jsonl", lines(EN[3:5]))
    config = Config((Watched("en", (tmp_path,), (feed,)),))
    with monkeypatch.context() as patch, pytest.raises(DatabaseError):
        patch.setattr(Loader, "load", lambda _self, _name, batches, *_: fail(list(batches)))
        coburst.follow(config)
    assert counts(coburst.follow(config)) == [("en", 4, 0, 0)]
    assert counts(coburst.follow(config)) == []
    assert [status for _, status in stand.answers] == [200, 200, 304]


def test_a_broken_feed_costs_only_its_own_stories(coburst, database, stand):
    answers = {
        "/gone": page("", 410),
        "/cut?key=secret": page(rss(ZH[:2])[:-40], ETag='"1"'),
        "/page": page("<html><body>Sign in</body></html>"),
        "/entities": page('<!DOCTYPE rss [<!ENTITY a "b">]>' + rss(ZH[:2])),
        "/good": page(rss(ZH[2:4])),
        "/english": page(rss(EN)),
        "/empty": page(rss([])),
        "/legacy": page(rss(ZH[4:6]).encode("gb18030"), Content_Type="text/xml; charset=gb18030"),
        "/mislabelled": page(rss(ZH[6:8]), Content_Type="text/xml; charset=iso-8859-1"),
    }
    config = Config((Watched("zh", feeds=tuple(stand.put(*each) for each in answers.items())),))
    problems = coburst.follow(config).problems
    causes = [
        "status 410",
        "breaks off",
        "not an RSS or Atom feed",
        "XML entities",
        "is in en and the stream in zh",
    ]
    assert all(cause in problem for cause, problem in zip(causes, problems, strict=True))
    assert "secret" not in str(problems)
    assert titles(database, "zh") == titles_of(ZH[2:8])

    stand.put("/cut?key=secret", page(rss(ZH[:2]), ETag='"1"'))
    assert counts(coburst.follow(config)) == [("zh", 2, 0, 0)]
    assert "secret" not in str(database.execute_query("MATCH (node) RETURN properties(node)").records)


def test_two_outlets_may_use_one_id(coburst, database, stand):
    feeds = [stand.put(f"/{n}", page(rss([EN[n] | {"id": "1234"}]))) for n in (0, 1)]
    feeds += [stand.put(f"/section{n}", page(atom(EN[2:3]))) for n in (0, 1)]
    coburst.follow(Config((Watched("en", feeds=tuple(feeds)),)))
    assert titles(database, "en") == titles_of(EN[:3])


def test_bad_and_half_written_files_are_read_once_they_are_whole(coburst, database, tmp_path):
    whole = {"a.jsonl": lines(EN[:2]), "b.jsonl.gz": gzip.compress(lines(EN[2:4])), "c.jsonl": lines(EN[4:6])}
    for name, content in whole.items():
        save(tmp_path / name, content[:-20] if name != "c.jsonl" else content)
    save(tmp_path / "d.jsonl.part", lines(EN[6:8]))
    save(tmp_path / "e.jsonl", b"")
    config = Config((Watched("en", (tmp_path / "missing", tmp_path)),))
    done = coburst.follow(config)
    assert ["missing" in done.problems[0], "b.jsonl.gz is a damaged" in done.problems[1]] == [True, True]
    assert [(row.file, row.line) for row in done.loaded[0].skipped] == [(str(tmp_path / "a.jsonl"), 2)]
    assert titles(database, "en") == titles_of([EN[0], *EN[4:6]])

    (tmp_path / "missing").mkdir()
    (tmp_path / "d.jsonl.part").rename(tmp_path / "d.jsonl")
    for name in ("a.jsonl", "b.jsonl.gz"):
        save(tmp_path / name, whole[name])
    done = coburst.follow(config)
    assert (counts(done), done.problems) == ([("en", 5, 0, 1)], [])


def test_a_file_that_is_growing_waits(coburst, database, tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "SETTLE_SECONDS", 0.5)
    config, stop = Config((Watched("en", (tmp_path,)),)), threading.Event()
    with (tmp_path / "news.csv").open("wb", buffering=0) as file:
        file.write(b"date,title\n2024-03-01,The ferry")

        def keep_writing():
            while not stop.wait(0.02):
                file.write(b" ")

        writer = threading.Thread(target=keep_writing)
        writer.start()
        done = coburst.follow(config)
        stop.set()
        writer.join()
        file.write(b"sails again\n")
    assert (done.loaded, done.problems) == ([], [])
    coburst.follow(config)
    assert [" ".join(title.split()) for title in titles(database, "en")] == ["The ferry sails again"]


def test_a_pair_with_a_misspelled_stream_is_refused(coburst, tmp_path):
    with pytest.raises(InputError, match="'en', which is neither followed nor loaded"):
        coburst.follow(Config((Watched("zh", (tmp_path,)),), PAIRS))


@pytest.mark.slow
def test_once_prints_data_and_exits_as_cron_needs(database, stand, tmp_path):
    def once():
        command = [sys.executable, "-m", "coburst", "follow", tmp_path / "follow.toml", "--once", "--json"]
        return subprocess.run(command, capture_output=True, text=True, timeout=300)

    missing = once()
    assert (missing.returncode, missing.stderr.count("\n")) == (1, 1)
    feeds = [stand.put("/zh", page(rss(ZH))), stand.put("/down", page("", 503))]
    save(tmp_path / "en.jsonl", lines(EN))
    (tmp_path / "follow.toml").write_text(
        f"[streams.zh]\nfeeds = {feeds}\n[streams.en]\nfolders = 'en.jsonl'\n"
        "[[pairs]]\nsource = 'zh'\ntarget = 'en'"
    )
    partly = once()
    assert (partly.returncode, "/down answered with HTTP status 503" in partly.stderr) == (3, True)
    found = {row["source"]: row for row in map(json.loads, partly.stdout.splitlines())}
    assert (found["贝尔米拉"]["target"], found["贝尔米拉"]["target_stream"]) == ("Belmira", "en")

    config = tmp_path / "follow.toml"
    config.write_text(config.read_text().replace("/down", "/zh"))
    quiet = once()
    assert (quiet.returncode, quiet.stdout, quiet.stderr) == (0, "", "")


@pytest.mark.parametrize("loaded_before", [0, 3])
def test_a_busy_server_is_left_alone_across_runs(database, stand, monkeypatch, loaded_before):
    config = Config((Watched("en", feeds=(stand.put("/en", page(rss(EN[:loaded_before]))),)),), ())
    Coburst(database).follow(config)
    stand.put("/en", page("", 429, Retry_After="600"))
    assert "left alone for 600 s" in Coburst(database).follow(config).problems[0]
    stand.put("/en", page(rss(EN[:5])))
    assert Coburst(database).follow(config).problems == []
    assert [status for _, status in stand.answers] == [200, 429]
    monkeypatch.setattr("coburst.follow.feeds.time", SimpleNamespace(time=lambda: time.time() + 601))
    assert counts(Coburst(database).follow(config)) == [("en", 5 - loaded_before, 0, loaded_before)]


def test_feeds_in_json_and_with_dates_in_a_given_order(coburst, database, stand):
    item = {"id": "a", "content_text": "The ferry sailed.", "date_published": "05/03/2023"}
    feeds = (
        stand.put("/json", page(json.dumps({"version": "https://jsonfeed.org/version/1", "items": [item]}))),
        stand.put("/rss", page(rss([EN[0] | {"date": "06/03/2023"}]))),
    )
    done = coburst.follow(Config((Watched("en", feeds=feeds, options=ReadOptions(date_order="dmy")),), ()))
    dates = database.execute_query("MATCH (story:Story) RETURN toString(story.date) AS day ORDER BY day")
    assert (done.problems, [row["day"] for row in dates.records]) == ([], ["2023-03-05", "2023-03-06"])
