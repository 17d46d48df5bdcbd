"""Add a year's last ninety days one by one, deciphering after each. The peer is one run of the whole year.

    python benchmarks/daily.py FOLDER SCORER

FOLDER holds zh.jsonl.gz, en.jsonl.gz and terms.key.tsv; SCORER is the benchmark's score.py.
Every third day goes through `load`, `load` and `decipher`, and the others through `run`.
"""

import statistics
from pathlib import Path

import polars as pl
from harness import CODES, coburst, own_server, parser_for, read_stories, scores, story_files, write_stories

from coburst import Coburst

DAYS = 90


def by_run(files):
    return coburst("run", *files).seconds


def by_three_commands(files):
    loads = (coburst("load", file, "--stream", code) for file, code in zip(files, CODES, strict=True))
    return sum(cost.seconds for cost in loads) + coburst("decipher", *CODES).seconds


def translations():
    with Coburst() as api:
        return api.table("translations", *CODES)


def print_bands(finds):
    """Finds from recent days alone are mostly in no key, so they are printed to be read."""
    for low, high in ((0.9, 2), (0.5, 0.9)):
        band = finds.filter(pl.col("score").is_between(low, high, "left"))
        sample = band.sample(min(50, band.height), seed=7).select("source", "target").rows()
        print(f"{band.height} recent finds from {low}:", "; ".join(map("=".join, sample)))


def main():
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("scorer", type=Path)
    options = parser.parse_args()
    whole, daily = {}, {by_run: [], by_three_commands: []}
    for way in daily:
        with own_server():
            whole[way] = way(story_files(options.folder))
            at_once = scores(options.scorer, options.folder)
    sides = [read_stories(file) for file in story_files(options.folder)]
    days = sorted({story["date"] for story in sides[0]})[-DAYS:]
    with own_server() as home:

        def files(first, last):
            return [
                write_stories(
                    home / f"{code}.jsonl", (each for each in side if first <= each["date"] <= last)
                )
                for code, side in zip(CODES, sides, strict=True)
            ]

        by_run(files("", max(story["date"] for story in sides[0] if story["date"] < days[0])))
        before, settled = scores(options.scorer, options.folder), translations()
        for number, day in enumerate(days, 1):
            way = by_run if number % 3 else by_three_commands
            daily[way].append(way(files(day, day)))
        after = scores(options.scorer, options.folder)
        print_bands(translations().join(settled, on=["source", "target"], how="anti"))
        coburst("reject", *CODES, *settled.select("source", "target").row(0))
        corrected = coburst("decipher", *CODES).seconds
    print(
        f"decipher after a correction: {corrected:.1f} s ({corrected / whole[by_run]:.2f} of the year's run)"
    )
    for way, times in daily.items():
        median, worst = statistics.median(times), max(times)
        print(
            f"{way.__name__.replace('_', ' ')}: the year {whole[way]:.1f} s; a day {median:.1f} s "
            f"({median / whole[way]:.2f} of it), at worst {worst:.1f} s ({worst / whole[way]:.2f})"
        )
    for label, figures in {"before": before, f"after {DAYS} days": after, "loaded at once": at_once}.items():
        print(f"{label}: {figures}")


if __name__ == "__main__":
    main()
