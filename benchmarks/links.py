"""Print every figure of docs/linking.md, beside multilingual MiniLM.

    python benchmarks/links.py DATA SCORER [--peers PYTHON] [--only PART]

DATA holds hi-en-headlines, hi-en-articles and zh-en-2023. SCORER is score.py. PYTHON belongs to an
environment of its own with `sentence-transformers` installed. A temporary local Neo4j is used.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
import psutil

from coburst import server
from coburst.settings import CLUES
from coburst.settings import USUAL_WINDOW as DAYS

PEER = """
import json, sys, time
import numpy as np
from sentence_transformers import SentenceTransformer
model = SentenceTransformer("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
source, target, days = json.load(sys.stdin)
wall, cpu = time.perf_counter(), time.process_time()
own, other = (model.encode(side["title"], normalize_embeddings=True) for side in (source, target))
near = abs(np.subtract.outer(source["day"], target["day"])) <= days
best = np.where(near, own @ other.T, -2).argmax(axis=1)
spent = [time.perf_counter() - wall, time.process_time() - cpu]
print(json.dumps([[target["id"][place] for place in best], spent]))
"""


def clock():
    """Wall seconds, and the CPU seconds of finished commands and of Neo4j."""
    neo4j = sum(psutil.Process(running.pid).cpu_times()[:2])
    return np.array([time.perf_counter(), neo4j + sum(os.times()[2:4])])


def shown(seconds):
    return f"{seconds[0]:.0f} s ({seconds[1]:.0f} s of CPU)"


def coburst(*arguments):
    """The seconds that a command takes."""
    started = clock()
    command = [sys.executable, "-m", "coburst", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return clock() - started


def load(name, files):
    """The streams' names, and the seconds that loading takes."""
    streams = [f"{name}-source", f"{name}-target"]
    return streams, sum(
        coburst("load", file, "--stream", each) for file, each in zip(files, streams, strict=True)
    )


def export(kind, streams, min_score=0.5):
    coburst("export", kind, *streams, "--min-score", min_score, "--output", scratch / "export.tsv")
    return scratch / "export.tsv"


def table(path):
    return pl.read_csv(path, separator="\t", infer_schema=False)


def score(mode, key, path):
    return json.loads(subprocess.check_output([sys.executable, options.scorer, mode, key, path]))


def key_of(folder):
    return pl.read_csv(
        folder / "links.tsv", separator="\t", has_header=False, new_columns=["source_id", "target_id"]
    )


def right(links, key):
    return links.join(key, on=key.columns, how="semi")


def accuracy(name):
    """Scores both methods. Returns the default one's best links, and its seconds from files to export."""
    folder = options.data / f"hi-en-{name}"
    streams, loading = load(name, [folder / "hi.jsonl.gz", folder / "en.jsonl.gz"])
    timed = {}
    for method in ("bootstrap", "paper"):
        linking = coburst("link", *streams, "--method", method)
        exporting = coburst("export", "stories", *streams, "--output", scratch / "export.tsv")
        print(f"{name}, {method}: load {shown(loading)}, link {shown(linking)}, export {shown(exporting)}")
        for floor in (0.5, 0):
            links = export("stories", streams, floor)
            timed[method] = table(links).filter(rank="1"), loading + linking + exporting
            print(f"  links from {floor}:", score("links", folder / "links.tsv", links))
            if (folder / "words.key.tsv").exists():
                entries = export("dictionary", streams, floor)
                print(f"  dictionary from {floor}:", score("words", folder / "words.key.tsv", entries))
    return timed["bootstrap"]


def headlines():
    links, seconds = accuracy("headlines")
    if not options.peers:
        return
    folder = options.data / "hi-en-headlines"
    source, target = (
        pl.read_ndjson(folder / f"{code}.jsonl.gz").with_columns(
            day=pl.col("date").str.to_date().to_physical()
        )
        for code in ("hi", "en")
    )
    # One week in every twenty, and the English stories in their windows.
    sample = (
        source.filter(pl.col("day") % 140 < 7),
        target.filter((pl.col("day") + DAYS) % 140 < 7 + 2 * DAYS),
    )
    job = json.dumps([*(side.select("id", "day", "title").to_dict(as_series=False) for side in sample), DAYS])
    started = clock()
    nearest, working = json.loads(subprocess.check_output([options.peers, "-c", PEER], input=job.encode()))
    starting = clock() - started - working
    sampled = sum(side.height for side in sample)
    estimate = starting + np.array(working) * (source.height + target.height) / sampled
    key = key_of(folder).filter(pl.col("source_id").is_in(sample[0]["id"].implode()))
    keyed = key["source_id"].n_unique()
    errors = [
        keyed - right(each, key).height
        for each in (links, pl.DataFrame({"source_id": sample[0]["id"], "target_id": nearest}))
    ]
    print(f"errors among {keyed} keyed stories: coburst {errors[0]}, MiniLM {errors[1]}")
    print(f"MiniLM: {shown(starting)} to start, {shown(working)} for {sampled} stories")
    print(f"in all: coburst {shown(seconds)}, MiniLM about {shown(estimate)}")
    print("times as fast, by the wall and by CPU:", *(estimate / seconds).round(1))


def half():
    folder = options.data / "hi-en-headlines"
    english = pl.read_ndjson(folder / "en.jsonl.gz").sample(fraction=0.5, seed=7)
    english.write_ndjson(scratch / "half.jsonl")
    streams, _ = load("half", [folder / "hi.jsonl.gz", scratch / "half.jsonl"])
    coburst("link", *streams)
    key = key_of(folder)
    links = table(export("stories", streams)).join(key, on="source_id", how="semi")
    remaining, found = key.filter(pl.col("target_id").is_in(english["id"].implode())), right(links, key)
    print(f"half: {found.height / links.height:.3f} right, {found.height / remaining.height:.3f} found")


def delayed():
    """Each English headline comes out 0 to 10 days late."""
    folder = options.data / "hi-en-headlines"
    english = pl.read_ndjson(folder / "en.jsonl.gz")
    late = pl.duration(days=pl.Series(np.random.default_rng(7).integers(0, 11, english.height)))
    english.with_columns(pl.col("date").str.to_date() + late).write_ndjson(scratch / "delayed.jsonl")
    streams, _ = load("delayed", [folder / "hi.jsonl.gz", scratch / "delayed.jsonl"])
    coburst("link", *streams)
    print("delayed:", score("links", folder / "links.tsv", export("stories", streams, 0)))


def clues():
    """What each clue is worth to `decipher` where there is no lexicon."""
    folder = options.data / "hi-en-headlines"
    streams, _ = load("clues", [folder / "hi.jsonl.gz", folder / "en.jsonl.gz"])
    for left_out in ("nothing", *CLUES):
        coburst("decipher", *streams, "--clues", "+".join(clue for clue in CLUES if clue != left_out))
        print(
            f"without {left_out}:", score("words", folder / "words.key.tsv", export("translations", streams))
        )


def chinese():
    """There is no key, so this prints links to read."""
    folder = options.data / "zh-en-2023"
    streams, _ = load("chinese", [folder / "zh.jsonl.gz", folder / "en.jsonl.gz"])
    seconds = coburst("decipher", *streams)
    links = table(export("stories", streams))
    print(f"chinese: {links.height} links of {links['source_id'].n_unique()} stories in {shown(seconds)}")
    texts = pl.read_ndjson(folder / "en.jsonl.gz").select(
        target_id="id", text=pl.col("text").str.slice(0, 100)
    )
    sample = links.sample(100, seed=7).join(texts, on="target_id", maintain_order="left")
    for row in sample.select("score", "source_title", "target_title", "text").iter_rows():
        print(*row, sep=" | ")


if __name__ == "__main__":
    parts = {
        "headlines": headlines,
        "half": half,
        "delayed": delayed,
        "articles": lambda: accuracy("articles"),
        "clues": clues,
        "chinese": chinese,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--peers")
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        os.environ.update(COBURST_HOME=str(scratch / "home"), NEO4J_URI="")
        running = server.start()
        try:
            for part in options.only or parts:
                parts[part]()
        finally:
            server.stop()
