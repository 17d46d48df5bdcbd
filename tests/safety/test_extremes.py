"""Stories at and past the limits, loaded and mined under a cap on processor time and memory."""

import json
import subprocess
import sys
from datetime import date

from safety.graphs import example

CAPPED = """
import os, resource, sys, threading, time
import psutil
from coburst import Coburst

def watch():  # polars reserves far more address space than it uses, so RLIMIT_AS cannot serve
    while psutil.Process().memory_info().rss < 1.2e9:
        time.sleep(0.02)
    os._exit(9)

resource.setrlimit(resource.RLIMIT_CPU, (120, 120))  # leaves time to compile the kernels on a first run
threading.Thread(target=watch, daemon=True).start()
with Coburst() as coburst:
    for code in ("zh", "en"):
        for row in coburst.load(f"{sys.argv[1]}/{code}.jsonl", code, language=code).skipped:
            print(code, row.reason)
    coburst.decipher("zh", "en")
    coburst.link("zh", "en")
"""
FIRST, LAST = date(1800, 1, 1), date(date.today().year + 25, 12, 31)
NAME = "Aa Bb Cc Dd Ee Ff Gg Hh Ii Jj Kk Ll"


def extremes(letter, name):
    stories = [
        {"date": "1799-12-31", "text": letter},
        {"date": f"{LAST.year + 1}-01-01", "text": letter},
        {"text": letter * 1_000_001},
        {"id": "9" * 1001, "text": letter},
        {"date": str(FIRST), "text": name},
        {"date": str(LAST), "text": name},
        {"text": letter * 1_000_000},
        {"text": f"{letter} " * 500_000},
        *({"text": f"{number}, {name}, {'Qx' * 2000}, {number}"} for number in range(4)),
    ]
    return [{"date": "2024-03-02"} | story for story in stories]


def test_the_limits_on_stories_terms_and_dates_hold(database, tmp_path):
    for code, more in (
        ("zh", extremes("的", "阿巴卡达法加哈基拉马纳帕萨塔瓦扎伊乌奥埃")),
        ("en", extremes("a", NAME)),
    ):
        (tmp_path / f"{code}.jsonl").write_text("\n".join(map(json.dumps, example(code) + more)))
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, tmp_path], capture_output=True, text=True, timeout=400
    )
    assert (done.returncode, done.stderr) == (0, "")
    reasons = ["an impossible date"] * 2 + ["over 1,000,000 characters", "an id over 1,000 characters"]
    assert done.stdout.splitlines() == [f"{code} {reason}" for code in ("zh", "en") for reason in reasons]

    for (stream,) in database.execute_query("MATCH (stream:Stream) RETURN stream").records:
        assert (stream["first"], stream["last"], stream["stories"]) == (FIRST, LAST, 41)
    terms = [text.split() for (text,) in database.execute_query("MATCH (term:Term) RETURN term.text").records]
    assert max(map(len, terms)) <= 7
    spellings = "MATCH (part:Vocabulary) UNWIND part.spellings AS word RETURN max(size(word))"
    assert database.execute_query(spellings).records[0][0] == 200
    assert database.execute_query("MATCH (:Term {text: '贝尔米拉'})-[:TRANSLATES_TO]->(t) RETURN t").records
