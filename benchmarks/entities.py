"""Score the names that `annotate` finds in new text, in each language; then time it, and see that ids last.

    python benchmarks/entities.py DATA SCORER [--only CODE]... [--stories N] [--peer-python PYTHON]

DATA holds zh-en-2023, pl-2023, ru-en-2020 and world-2025. SCORER is the benchmark's score.py.
PYTHON runs spacy_peer.py; without it, the peer is left out. Speed and ids are measured in Chinese.
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
from harness import coburst, own_server, parser_for, read_stories, write_stories

from coburst import Coburst

#: For each language: the folder of its stream, that of its English, and that of its key.
FOLDERS = {
    "zh": ("zh-en-2023",) * 3,
    "pl": ("pl-2023", "zh-en-2023", "pl-2023"),
    "ru": ("ru-en-2020",) * 3,
    **{code: ("world-2025", "world-2025", f"world-2025/{code}") for code in ("ko", "ja", "ar")},
}
BULK_STORIES, PEER_STORIES, SENTENCES = 20_000, 1000, 200


def streams_of(data, code, most):
    """The source's stories without those of the key, thinned evenly to `most`; and the English ones."""
    own, english, key = (data / folder for folder in FOLDERS[code])
    hidden = {story["id"] for story in read_stories(key / "names.stories.jsonl")}
    stories = [story for story in read_stories(own / f"{code}.jsonl.gz") if story["id"] not in hidden]
    if most and most < len(stories):
        stories = [stories[place * len(stories) // most] for place in range(most)]
    return stories, read_stories(english / "en.jsonl.gz")


def run(home, code, sides):
    files = [write_stories(home / f"{side}.jsonl", stories) for side, stories in enumerate(sides)]
    return coburst("run", *files, "--source-stream", code, "--target-stream", "en")


def scored(scorer, key, mentions):
    return json.loads(
        subprocess.check_output([sys.executable, scorer, "names", key / "names.key.tsv", mentions])
    )


def peer(python, stories, output):
    script = Path(__file__).with_name("spacy_peer.py")
    return json.loads(subprocess.check_output([python, script, stories, output]))


def entities(code):
    with Coburst() as api:
        return api.table("entities", code, "en")


def print_lasting(before, after):
    """An id is unchanged if an entity still has it, together with its commonest spelling."""
    spellings = pl.concat_list("target_spellings", "source_spellings")
    old = before.select("entity", "stories", spelling=spellings.list.first())
    new = after.select("entity", "former_ids", spelling=spellings).explode("spelling")
    led = new.select(entity="former_ids", spelling="spelling").explode("entity")
    for label, rows in (("all", old), ("in 3 stories or more", old.filter(pl.col("stories") >= 3))):
        same, merged = (rows.join(each, ["entity", "spelling"], "semi").height for each in (new, led))
        gone = rows.join(new, on="spelling", how="anti").height
        print(
            f"ids after a month, {label}: of {rows.height:,}, {same / rows.height:.2%} are unchanged, "
            f"{merged / rows.height:.2%} lead to a survivor, {gone / rows.height:.2%} are no longer found"
        )


def print_speed(home, stories, peer_python):
    sample = stories[:: max(1, len(stories) // BULK_STORIES)][:BULK_STORIES]
    sentences = [story["text"].split("。")[0] or story["title"] for story in sample[:SENTENCES]]
    with Coburst() as api:

        def seconds(texts, day=None):
            started = time.perf_counter()
            api.annotate(texts, "zh", "en", day)
            return time.perf_counter() - started

        seconds(sample[:PEER_STORIES])
        warm = sorted(seconds(text, story["date"]) for text, story in zip(sentences, sample, strict=False))
        print(
            f"a sentence, warm: median {statistics.median(warm) * 1000:.1f} ms, 95% {warm[-10] * 1000:.1f} ms"
        )
        rate = len(sample) / seconds(sample)
    (one := home / "one.txt").write_text(sentences[0], "utf-8")
    cold = statistics.median(coburst("annotate", "zh", "en", one).seconds for _ in range(5))
    print(f"a sentence, by a new command: {cold:.2f} s")
    print(f"in bulk: {rate:,.0f} stories a second")
    if peer_python:
        some = write_stories(home / "some.jsonl", sample[:: max(1, len(sample) // PEER_STORIES)])
        other = peer(peer_python, some, home / "peer.tsv")["stories_a_second"]
        print(f"peer: {other:,.0f} stories a second; annotate is {rate / other:.1f} times as fast")


def main():
    parser = parser_for(__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--only", choices=FOLDERS, action="append")
    parser.add_argument("--stories", type=int, help="thin each source stream to so many")
    parser.add_argument("--peer-python", type=Path)
    options = parser.parse_args()
    for code in options.only or FOLDERS:
        sides, key = streams_of(options.data, code, options.stories), options.data / FOLDERS[code][2]
        texts = key / "names.stories.jsonl"
        with own_server() as home:
            if code == "zh":
                month = max(story["date"] for story in sides[0])[:7]
                run(home, code, [[story for story in side if story["date"] < month] for side in sides])
                before = entities(code)
                run(home, code, [[story for story in side if story["date"] >= month] for side in sides])
                # The harder test: all is found anew, from the whole year.
                coburst("decipher", code, "en", "--afresh")
                print_lasting(before, entities(code))
                print_speed(home, sides[0], options.peer_python)
            else:
                seconds = run(home, code, sides).seconds
                print(f"{code}: run takes {1000 * seconds / sum(map(len, sides)):.2f} ms a story")
            coburst("annotate", code, "en", texts, "--output", home / "names.tsv")
            print(f"{code}: {scored(options.scorer, key, home / 'names.tsv')}", flush=True)
            if code == "zh" and options.peer_python:
                peer(options.peer_python, texts, home / "peer.tsv")
                print(f"peer: {scored(options.scorer, key, home / 'peer.tsv')}")


if __name__ == "__main__":
    main()
