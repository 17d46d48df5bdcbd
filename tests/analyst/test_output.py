"""What commands write: whole, in UTF-8, as text, and never over what they read."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from datetime import date

import pytest
from analyst.shell import ROOT, run

EXPORT = ("export", "translations", "zh", "en")
#: No file may grow past 100 bytes, as on a full disk.
CRAMPED = """
import resource
from coburst.cli import main

resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
main()
"""


@pytest.mark.parametrize("unbuffered", ["1", ""])
@pytest.mark.parametrize("arguments", [EXPORT, ("lookup", "Talisa")])
def test_a_standard_output_that_fills_up_is_an_error(coburst, tmp_path, arguments, unbuffered):
    with (tmp_path / "out").open("wb") as file:
        done = subprocess.run(
            [sys.executable, "-B", "-c", CRAMPED, *arguments],
            stdout=file,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        )
    assert (done.returncode, done.stderr) == (1, b"coburst: Cannot write the output: File too large.\n")


@pytest.mark.parametrize("arguments", [("lookup", "Talisa"), ("lookup", "--help"), ("lookup", "无此词")])
def test_redirected_output_is_utf8_in_any_locale(coburst, arguments):
    command = [sys.executable, "-m", "coburst", *arguments]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.stdout.decode(), done.stderr.decode()) != ("", "")
    assert any(name in (done.stdout + done.stderr).decode() for name in ("塔利萨", "卡莫拉纳", "无此词"))
    assert b"Traceback" not in done.stderr


@pytest.mark.parametrize(
    "line",
    [
        "run in.jsonl en.jsonl --output in.jsonl",
        "run en.jsonl ./in.jsonl --output link.jsonl",
        "run . en.jsonl --output in.jsonl",
        "run zh.jsonl en.jsonl --lexicon in.jsonl --output in.jsonl",
        "blocks in.jsonl --output in.jsonl",
        "blocks pairs.txt in.jsonl --output in.jsonl",
        "blocks pairs.txt --train in.jsonl --output link.jsonl",
        "blocks pairs.txt --lexicon in.jsonl --output in.jsonl",
        "blocks pairs.txt --phrases in.jsonl --output in.jsonl",
    ],
)
def test_no_command_writes_over_its_input(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "examples" / "zh.jsonl", "in.jsonl")
    (tmp_path / "link.jsonl").symlink_to("in.jsonl")
    done = run(*line.split())
    assert (done.code, "is also read by this command" in done.err) == (1, True)
    assert (tmp_path / "in.jsonl").read_bytes() == (ROOT / "examples" / "zh.jsonl").read_bytes()


def test_first_seen_is_when_both_streams_had_shown_the_pair(coburst):
    rows = coburst.table("translations", "zh", "en").filter(rank=1)
    seen = dict(rows.select("source", "first_seen").rows())
    # English has Kamorana from 1 March, and this spelling comes a day later.
    assert [seen[name].day for name in ("卡莫拉纳", "卡摩拉纳", "塔利萨")] == [1, 2, 4]
    assert set(rows["first_found"]) == {date.today()}
    assert "in the news since 2024-03-04" in run("lookup", "塔利萨").out


def test_query_and_streams_write_no_formula(coburst):
    assert run("query", "RETURN '=1+1' AS `@A(1)`, -2 AS n").out == "'@A(1)\tn\n'=1+1\t-2\n"
    coburst.load([{"date": "2024-03-01", "title": "A ferry sails"}], "=A1", language="en")
    assert "\n'=A1\ten\t" in run("streams").out
    coburst.drop("=A1")


def test_results_say_when_they_are_older_than_the_stories_and_titles_stay_text(coburst, tmp_path):
    def warned(*arguments):
        return {each for each in ("decipher", "link") if f"Run: coburst {each} zh en" in run(*arguments).err}

    reads = {
        EXPORT: "decipher",
        ("report", "zh", "en", "-o", tmp_path / "page.html"): "decipher",
        ("query", "stories", "term=塔利萨"): "decipher",
        ("export", "stories", "zh", "en"): "link",
        ("export", "dictionary", "zh", "en"): "link",
    }
    coburst.link("zh", "en")
    coburst.load([ROOT / "examples" / "en.jsonl"], "en")
    assert not any(warned(*arguments) for arguments in reads)

    linked = coburst.table("stories", "zh", "en")["target_id"][0]
    stories = map(json.loads, (ROOT / "examples" / "en.jsonl").read_text("utf-8").splitlines())
    story = next(each for each in stories if each["id"] == linked)
    coburst.load([story | {"title": story["title"] + "\x1b[2J\x9b\x07"}], "en")
    assert [warned(*arguments) for arguments in reads] == [{each} for each in reads.values()]
    assert warned("lookup", "塔利萨") == {"decipher", "link"}
    packed = re.findall(r'type="application/gzip"[^>]*>([^<]+)', (tmp_path / "page.html").read_text("utf-8"))
    assert any(b"older than the stories" in gzip.decompress(b64decode(part)) for part in packed)
    for format in ("tsv", "csv", "jsonl", "json", "graphml"):
        written = run("export", "stories", "zh", "en", "--format", format).out
        assert story["title"] in written
        assert not set(written) & set("\x1b\x9b\x07")

    coburst.link("zh", "en")
    assert warned("lookup", "塔利萨") == {"decipher"}
    coburst.decipher("zh", "en")
    assert not warned("lookup", "塔利萨")
