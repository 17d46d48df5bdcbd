"""Score both methods on a year of news, on thinner versions of it, and without each clue.

    python benchmarks/accuracy.py FOLDER SCORER [PART...]

FOLDER holds zh.jsonl.gz, en.jsonl.gz and terms.key.tsv; SCORER is the benchmark's score.py.
PART is year, clues, thin, halves, low-resource or steady; all by default. It uses a Neo4j of its own.
"""

import random
import sys
import time
from pathlib import Path

from harness import own_server, read_stories, scores
from opencc import OpenCC

from coburst import Coburst, Settings
from coburst.settings import CLUES

FIGURES = ("names_found", "words_found", "precision_top_300", "scored_0.8_up", "precision_0.8_up")
PARTS = ("year", "clues", "thin", "halves", "low-resource", "steady")


def steadiness(coburst, zh, en):
    """How much of six weeks' default export survives changes that should not matter."""

    def export(name, *sides):
        streams = f"zh-{name}", f"en-{name}"
        coburst.run(*sides, streams=streams)
        return set(coburst.table("translations", *streams).select("source", "target").rows())

    zh, en = ([story for story in side if "09-01" <= story["date"][5:10] <= "10-12"] for side in (zh, en))
    convert, chance = OpenCC("t2s").convert, random.Random(7)
    simplified = [story | {field: convert(story[field]) for field in ("title", "text")} for story in zh]
    changes = {"other names": (zh, en), "simplified script": (simplified, en)}
    for number in (1, 2, 3):
        changes[f"1% left out, {number}"] = [
            [each for each in side if chance.random() > 0.01] for side in (zh, en)
        ]
    usual = export("weeks", zh, en)
    for number, (label, sides) in enumerate(changes.items()):
        kept = usual & export(f"weeks-{number}", *sides)
        print(f"{label}: {len(kept) / len(usual):.3f} of {len(usual)} rows stay")


def main(folder, scorer, *parts):
    folder, parts = Path(folder), parts or PARTS
    zh, en = (read_stories(folder / f"{code}.jsonl.gz") for code in ("zh", "en"))
    print("run", *FIGURES, "seconds", sep="\t")
    with own_server(), Coburst() as coburst:

        def score(label, source, target, settings):
            started = time.perf_counter()
            coburst.decipher(source, target, settings)
            seconds = time.perf_counter() - started
            figures = scores(scorer, folder, source, target)
            print(label, *(figures[name] for name in FIGURES), f"{seconds:.0f}", sep="\t", flush=True)

        def both_methods(label, source, target):
            for method in ("learned", "paper"):
                score(f"{label}, {method}", source, target, Settings(method))

        if {"year", "clues", "thin"} & set(parts):
            coburst.load(zh, "zh")
        if {"year", "clues", "low-resource"} & set(parts):
            coburst.load(en, "en")
        if "year" in parts:
            both_methods("year", "zh", "en")
        if "clues" in parts:
            for clue in CLUES:
                score(f"without {clue}", "zh", "en", Settings(clues=tuple(CLUES.keys() - {clue})))
        if "thin" in parts:
            coburst.load(en[::5], "en-thin")
            both_methods("a fifth of the English", "zh", "en-thin")
        for half in (1, 2) if "halves" in parts else ():
            sides = (
                [story for story in side if (story["date"][5:7] > "06") == (half == 2)] for side in (zh, en)
            )
            for code, stories in zip(("zh", "en"), sides, strict=True):
                coburst.load(stories, f"{code}-{half}")
            both_methods(f"half-year {half}", f"zh-{half}", f"en-{half}")
        if "low-resource" in parts:
            coburst.load(zh, "zh-low", low_resource=True)
            score("low-resource, learned", "zh-low", "en", Settings())
        if "steady" in parts:
            steadiness(coburst, zh, en)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
