"""Time the whole run, stage by stage, against plain jieba segmenting the same Chinese text.

    python benchmarks/speed.py FOLDER

FOLDER holds zh.jsonl.gz and en.jsonl.gz. Needs the `bench` extra. Each run gets a fresh Neo4j.
"""

from functools import partial
from pathlib import Path

import psutil
from harness import coburst, jieba_seconds, own_server, parser_for, python, story_files

from coburst import server
from coburst.settings import METHODS

THROUGH_PYTHON = "import sys, coburst; coburst.Coburst().run(*sys.argv[1:])"


def server_seconds():
    return sum(psutil.Process(server.status().pid).cpu_times()[:2])


def main():
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--method", choices=METHODS, action="append")
    options = parser.parse_args()
    files, runs = story_files(options.folder), {}
    ways = {
        method: partial(coburst, "-v", "run", *files, "--method", method, quiet=False)
        for method in options.method or METHODS
    }
    for name, way in (ways | {"Python API": partial(python, "-c", THROUGH_PYTHON, *files)}).items():
        with own_server():
            before = server_seconds()
            runs[name] = way(), server_seconds() - before
    peer = jieba_seconds(files[0])
    print(f"jieba: {peer:.1f} s")
    for name, (cost, neo4j) in runs.items():
        print(
            f"{name}: {cost}, {cost.seconds / peer:.2f} of jieba; "
            f"processor time {cost.processor:.0f} s in Python and {neo4j:.0f} s in Neo4j"
        )


if __name__ == "__main__":
    main()
