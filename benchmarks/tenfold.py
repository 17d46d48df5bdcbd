"""Run ten years, made from one, against that one year. Then time commands and calls on them and the example.

    python benchmarks/tenfold.py FOLDER [--copies 10]

FOLDER holds zh.jsonl.gz and en.jsonl.gz. Each copy is a year earlier than the last, and has new words: a
tenth of the English ones that start with a capital, and a tenth of the rarer Chinese characters, change.
It takes about half an hour, and 15 GB of temporary files.
"""

import random
import re
import tempfile
import zlib
from collections import Counter
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from timeit import timeit

from harness import CODES, EXAMPLES, coburst, own_server, parser_for, read_stories, story_files, write_stories

from coburst import Coburst

COMMON_CHARACTERS = 500


def chinese_rewriter(stories, copy):
    counts = Counter(re.sub(r"[^一-鿿]", "", "".join(story["text"] for story in stories[::10])))
    rarer = [character for character, _ in counts.most_common()[COMMON_CHARACTERS:]]
    chosen = random.Random(copy).sample(rarer, len(rarer) // 10)
    swaps, pattern = (
        dict(zip(chosen, chosen[1:] + chosen[:1], strict=True)),
        re.compile(f"[{''.join(chosen)}]"),
    )
    return lambda text: pattern.sub(lambda found: swaps[found[0]], text)


def english_rewriter(_stories, copy):
    def rewrite(found):
        changes = zlib.crc32(f"{copy}{found[0]}".encode()) % 10 == 0
        return found[0] + ("aeiou"[copy % 5] + "nrsk"[copy % 4]) * changes

    return lambda text: re.sub(r"\b[A-Z][a-z]{3,}", rewrite, text)


def copies(stories, count, rewriter):
    yield from stories
    for copy in range(1, count):
        rewrite = rewriter(stories, copy)
        for story in stories:
            day = date.fromisoformat(story["date"]) - timedelta(365 * copy)
            changed = {field: rewrite(story[field]) for field in ("title", "text")}
            yield story | changed | {"id": f"{story['id']}-{copy}", "date": day.isoformat()}


def write_copies(folder, count, into):
    return [
        write_stories(into / f"{code}.jsonl", copies(read_stories(file), count, rewriter))
        for code, file, rewriter in zip(
            CODES, story_files(folder), (chinese_rewriter, english_rewriter), strict=True
        )
    ]


def another_day(stories, later):
    """The last day's stories again, some days later."""
    last = max(story["date"] for story in stories)
    after = {"date": (date.fromisoformat(last) + timedelta(later)).isoformat()}
    return [each | after | {"id": f"{each['id']}+{later}"} for each in stories if each["date"] == last]


def time_calls(names, sides):
    """The Python API, in a process that has imported all that it needs by the second size."""
    days, costs = [another_day(stories, 1) for stories in sides], {}
    with Coburst() as api:
        terms = api.table("translations", *names, min_score=0)["source"]
        mentions = terms.sample(10_000, with_replacement=True, seed=1).to_list()
        calls = {
            "run of a day": partial(api.run, *days, streams=names),
            "table of translations": partial(api.table, "translations", *names),
            "lookup": partial(api.lookup, "台风", names[0]),
            "resolve_many": partial(api.resolve_many, mentions, *names),
        }
        for label, call in calls.items():
            costs[f"Python: {label}"] = f"{timeit(call, number=1):.2f} s"
    return costs


def time_commands(home, names, sides):
    """`sides` hold stories of the streams."""
    calls = time_calls(names, sides)
    days = [
        write_stories(home / f"day-{code}.jsonl", another_day(stories, 2))
        for code, stories in zip(CODES, sides, strict=True)
    ]
    key = home / "key.tsv"
    key.write_text("台风\ttyphoon\n", "utf-8")
    output = ("--output", home / "out.tsv")
    commands = {
        "load a day": ("load", days[0], "--stream", names[0]),
        "load the other side's": ("load", days[1], "--stream", names[1]),
        "decipher after that": ("decipher", *names),
        "streams": ("streams",),
        "export translations": ("export", "translations", *names, *output),
        "export alignments": ("export", "alignments", *names, *output),
        "lookup": ("lookup", "台风", "--stream", names[0]),
        "report": ("report", *names, "--output", home / "out.html"),
        "reject": ("reject", *names, "台风", "typhoon"),
        "link": ("link", *names),
        "export stories": ("export", "stories", *names, *output),
        "memory": ("memory", *names, "--output", home / "out.tmx"),
        "evaluate": ("evaluate", *names, "--key", key),
        "drop": ("drop", names[0], "--yes"),
    }
    return {label: coburst(*command) for label, command in commands.items()} | calls


def main():
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--copies", type=int, default=10)
    options = parser.parse_args()
    stories, costs = [read_stories(file) for file in story_files(options.folder)], {}
    with own_server() as home:
        example = [read_stories(EXAMPLES / f"{code}.jsonl") for code in CODES]
        year = coburst("run", *story_files(options.folder))
        costs["the example"] = time_commands(home, ("example-zh", "example-en"), example)
        costs["one year"] = time_commands(home, CODES, stories)
    with tempfile.TemporaryDirectory() as folder, own_server() as home:
        large = coburst("-v", "run", *write_copies(options.folder, options.copies, Path(folder)), quiet=False)
        print(
            f"one year: {year}\n{options.copies} years: {large}, {large.seconds / year.seconds:.1f} times",
            flush=True,
        )
        costs[f"{options.copies} years"] = time_commands(home, CODES, stories)
    print("command", *costs, sep="\t")
    for label in costs["one year"]:
        print(label, *(each[label] for each in costs.values()), sep="\t")


if __name__ == "__main__":
    main()
