"""Time the whole run, stage by stage, against plain jieba segmenting the same Chinese text.

    python benchmarks/speed.py FOLDER [--method paper]

FOLDER holds zh.jsonl.gz and en.jsonl.gz. Needs the `bench` extra.
It uses a Neo4j of its own, started beforehand.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

EXAMPLES = Path(__file__).parent.parent / "examples"


def read_stories(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def jieba_seconds(path):
    import jieba

    jieba.setLogLevel("WARNING")
    jieba.initialize()
    texts = [f"{story['title']}\n{story['text']}" for story in read_stories(path)]
    started = time.perf_counter()
    for text in texts:
        jieba.lcut(text)
    return time.perf_counter() - started


def coburst(*arguments, quiet=True):
    """Run a command; returns its wall seconds and the peak memory of its Python side in GB."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "coburst", *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as messages:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=messages if quiet else None)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            messages.seek(0)
            sys.exit(f"{' '.join(command)} failed\n{messages.read()}")
    return time.perf_counter() - started, usage.ru_maxrss / 2**20


@contextmanager
def own_server():
    """A fresh local Neo4j that has run the example, as has coburst: its loops are compiled on first use."""
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home:
        os.environ["COBURST_HOME"] = home
        try:
            coburst("db", "start")
            names = ("--source-stream", "example-zh", "--target-stream", "example-en")
            coburst("run", EXAMPLES / "zh.jsonl", EXAMPLES / "en.jsonl", *names)
            yield Path(home)
        finally:
            coburst("db", "stop")


def server_seconds():
    from coburst import server

    return sum(psutil.Process(server.status().pid).cpu_times()[:2])


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--method", default="learned")
    parser.add_argument("--jieba", type=float, help="jieba's seconds, if already measured on this machine")
    options = parser.parse_args()
    files = [options.folder / f"{code}.jsonl.gz" for code in ("zh", "en")]
    with own_server():
        before, children = server_seconds(), os.times()
        seconds, memory = coburst("-v", "run", *files, "--method", options.method, quiet=False)
        python = sum(os.times()[2:4]) - sum(children[2:4])
        server = server_seconds() - before
    print(f"run: {seconds:.1f} s, {memory:.2f} GB; CPU {python:.0f} s in Python, {server:.0f} s in Neo4j")
    peer = options.jieba or jieba_seconds(files[0])
    print(f"jieba: {peer:.1f} s; ratio {seconds / peer:.2f}")


if __name__ == "__main__":
    main()
