"""Print every measured figure of the docs, each beside its peer. It takes about an hour on two cores.

    python benchmarks/all.py DATA SCORER [--peers PYTHON] [--only NAME]...

DATA holds the folders that each part names. SCORER is score.py.
PYTHON belongs to an environment with `sentence-transformers`, `simalign` and `eflomal`; without it, those
peers are left out. Each part is also a script of its own.
"""

import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

from harness import CODES, coburst, own_server, parser_for, story_files

PARTS = (
    "accuracy",
    "entities",
    "events",
    "speed",
    "daily",
    "tenfold",
    "reads",
    "serve",
    "links",
    "blocks",
    "kills",
)


def main():
    parser = parser_for(__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--peers", type=Path)
    parser.add_argument("--spacy", type=Path, help="a Python for spacy_peer.py")
    parser.add_argument("--only", choices=PARTS, action="append")
    options = parser.parse_args()
    year, scorer = options.data / "zh-en-2023", options.scorer
    peers = ["--peers", options.peers] if options.peers else []
    arguments = {
        "accuracy": [year, scorer],
        "entities": [options.data, scorer, *(["--peer-python", options.spacy] if options.spacy else [])],
        "events": [year, scorer, *peers],
        "speed": [year],
        "daily": [year, scorer],
        "tenfold": [year],
        "reads": CODES,
        "serve": CODES,
        "links": [options.data, scorer, *peers],
        "blocks": [options.data / "zh-en-sentences", scorer, *peers],
        "kills": [],
    }
    failed = []
    for name in options.only or PARTS:
        print(f"\n## {name}\n", flush=True)
        with own_server() if arguments[name] is CODES else nullcontext():
            if arguments[name] is CODES:
                coburst("run", *story_files(year))
            if subprocess.call([sys.executable, Path(__file__).with_name(f"{name}.py"), *arguments[name]]):
                failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
