"""Add a year's last thirty days one by one, deciphering after each. The peer is one run of the whole year.

    python benchmarks/daily.py FOLDER SCORER

FOLDER holds zh.jsonl.gz, en.jsonl.gz and terms.key.tsv; SCORER is the benchmark's score.py.
Every third day goes through `load`, `load` and `decipher`, and the others through `run`.
"""

import statistics
from pathlib import Path

from harness import CODES, coburst, own_server, parser_for, read_stories, scores, story_files, write_stories

DAYS = 30


def by_run(files):
    return coburst("run", *files).seconds


def by_three_commands(files):
    loads = (coburst("load", file, "--stream", code) for file, code in zip(files, CODES, strict=True))
    return sum(cost.seconds for cost in loads) + coburst("decipher", *CODES).seconds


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
        before = scores(options.scorer, options.folder)
        for number, day in enumerate(days, 1):
            way = by_run if number % 3 else by_three_commands
            daily[way].append(way(files(day, day)))
        after = scores(options.scorer, options.folder)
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
