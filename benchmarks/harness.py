"""What the benchmarks share: a server of their own, timed commands, the scorer and jieba."""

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
from typing import NamedTuple

EXAMPLES = Path(__file__).parent.parent / "examples"
CODES = ("zh", "en")


def parser_for(description):
    return argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )


def story_files(folder):
    return [Path(folder) / f"{code}.jsonl.gz" for code in CODES]


def read_stories(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def write_stories(path, stories):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(story, ensure_ascii=False) + "\n" for story in stories)
    return path


def jieba_seconds(path):
    import jieba

    jieba.setLogLevel("WARNING")
    jieba.initialize()
    texts = [f"{story['title']}\n{story['text']}" for story in read_stories(path)]
    started = time.perf_counter()
    for text in texts:
        jieba.lcut(text)
    return time.perf_counter() - started


class Cost(NamedTuple):
    seconds: float
    gigabytes: float  # the peak memory of the Python side
    processor: float  # its seconds

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.gigabytes:.2f} GB"


# A child starts with its parent's peak memory, so a small process stands between.
_MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, used.ru_maxrss / 2**20, used.ru_utime + used.ru_stime)
sys.exit(status)
"""


def coburst(*arguments, quiet=True):
    return python("-m", "coburst", *arguments, quiet=quiet)


def python(*arguments, quiet=True):
    """Run a program, and return its `Cost`."""
    command = [sys.executable, "-c", _MEASURE, *map(str, arguments)]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE if quiet else None, text=True
    )
    if done.returncode:
        sys.exit(f"python {' '.join(command[3:])} failed\n{done.stderr or ''}")
    return Cost(*map(float, done.stdout.split()))


def scores(scorer, folder, source="zh", target="en"):
    """The scorer's figures for the stored translations."""
    found = Path(os.environ["COBURST_HOME"]) / "found.tsv"
    coburst("export", "translations", source, target, "--min-score", 0, "--output", found)
    return json.loads(
        subprocess.check_output([sys.executable, scorer, "terms", folder / "terms.key.tsv", found])
    )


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
