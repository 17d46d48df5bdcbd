"""Print the figures of docs/events.md: accuracy and speed beside the peer's, and accuracy day by day.

    python benchmarks/events.py FOLDER SCORER [--peers PYTHON] [--peer-seconds N] [--days N]

FOLDER holds zh.jsonl.gz, en.jsonl.gz and events.key.tsv; SCORER is the benchmark's score.py.
PYTHON belongs to an environment with `sentence-transformers`; without it, the peer is left out.
"""

import json
import logging
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import polars as pl
from harness import CODES, own_server, parser_for, read_stories, story_files

from coburst import Coburst

KEY = ("event", "language", "story_id", "mark")


class StageSeconds(logging.Handler):
    """The time of the stages that only events need."""

    seconds = 0.0

    def emit(self, record):
        if found := re.match(r"(Grouping stories into|Writing) events\D+([\d.]+)", record.getMessage()):
            self.seconds += float(found[2])


def scored(scorer, key, found):
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder) / "key.tsv", Path(folder) / "found.tsv"
        key.write_csv(files[0], separator="\t", include_header=False)
        found.select("event", "story_id").write_csv(files[1], separator="\t")
        return json.loads(subprocess.check_output([sys.executable, scorer, "events", *files]))


def within(key, stories):
    """The key's events that have all their stories among these."""
    return key.filter(pl.col("story_id").is_in([story["id"] for story in stories]).all().over("event"))


def against_peer(scorer, key, stories, found, stories_per_second, peer):
    key = within(key, (story for story in stories if story["date"][:7] in peer["months"]))
    tried = {
        threshold: scored(
            scorer, key, pl.DataFrame({"story_id": events}).with_row_index("event").explode("story_id")
        )
        for threshold, events in peer["events"].items()
    }
    best, own = max(tried, key=lambda each: tried[each]["f1"]), scored(scorer, key, found)
    print(f"{', '.join(peer['months'])}, with {key['event'].n_unique()} of the key's events: {own}")
    print(f"peer at its best threshold, {best}: {tried[best]}")
    speed = peer["stories"] / peer["seconds"]
    print(
        f"{(1 - own['f1']) / (1 - tried[best]['f1']):.2f} of its errors, "
        f"at {stories_per_second / speed:.0f} times its {speed:.0f} stories a second"
    )


def day_by_day(sides, days):
    """The last events, and the share of the ids given out on the way that still lead to one."""
    with own_server(), Coburst() as api:
        api.run(*([story for story in side if story["date"][:10] < days[0]] for side in sides))
        given = set()
        for day in days:
            for code, side in zip(CODES, sides, strict=True):
                if new := [story for story in side if story["date"][:10] == day]:
                    api.load(new, code)
            given.update(api.decipher(*CODES).new_events.filter(change="new")["event"])
        query = "MATCH (given:Event|FormerEvent)-[:MERGED_INTO*0..]->(:Event) RETURN collect(given.id) AS ids"
        lasting = given.intersection(api.query(query).rows[0]["ids"])
        return api.table("event-stories", *CODES), len(lasting) / len(given)


def main():
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--peers", type=Path)
    parser.add_argument("--peer-seconds", type=int, default=3600, help="of CPU: half an hour on two cores")
    parser.add_argument("--peer-from", default="2023-03", help="its first month")
    parser.add_argument("--days", type=int, default=61, help="how many arrive one at a time")
    options = parser.parse_args()
    folder, scorer, log, stages = options.folder, options.scorer, logging.getLogger("coburst"), StageSeconds()
    key = pl.read_csv(folder / "events.key.tsv", separator="\t", has_header=False, new_columns=KEY)
    sides = [read_stories(file) for file in story_files(folder)]
    stories = [story for side in sides for story in side]
    log.setLevel(logging.DEBUG)
    log.addHandler(stages)
    with own_server() as home, Coburst() as api:
        api.run(*([file] for file in story_files(folder)))
        found, speed = api.table("event-stories", *CODES), len(stories) / stages.seconds
        print(f"{found['event'].n_unique():,} events, found and stored in {stages.seconds:.1f} s")
        print(f"one load: {scored(scorer, key, found)}", flush=True)
        if options.peers:
            script, output = Path(__file__).with_name("minilm_peer.py"), home / "peer.json"
            subprocess.run(
                [options.peers, script, folder, output, str(options.peer_seconds), options.peer_from],
                check=True,
            )
            against_peer(scorer, key, stories, found, speed, json.loads(output.read_text()))
    if options.days:
        days = sorted({story["date"][:10] for story in stories})[-options.days :]
        grown, lasting = day_by_day(sides, days)
        late = within(key, (story for story in stories if story["date"] >= days[0]))
        print(f"the last {len(days)} days one by one: {scored(scorer, key, grown)}")
        print(f"{lasting:.3f} of the ids given out on those days still lead to an event")
        print(f"their own events: {scored(scorer, late, grown)}; in one load: {scored(scorer, late, found)}")


if __name__ == "__main__":
    main()
