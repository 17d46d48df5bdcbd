"""Print the times of docs/analysis.md, on streams that are already deciphered. It changes nothing.

    python benchmarks/reads.py SOURCE TARGET

The peer of each command is a bare Python process that connects to the same server and asks `RETURN 1`.
The peer of `resolve_many` is a Cypher query for each mention. Terms are drawn at random from the results.
"""

import random
import statistics
import subprocess
import sys
import time
from datetime import timedelta

from coburst import Coburst
from coburst.cypher.cookbook import recipes

RUNS = 5
MENTIONS = 10_000
BARE = "from coburst.cypher.connection import connect; connect()[0].close()"
ONE_MENTION = (
    "MATCH (:Term {text: $text})-[r:TRANSLATES_TO]->(t) WHERE r.score >= 0.5 RETURN t.display, r.score"
)


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def python(*arguments):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode and "neither bursts" not in done.stderr:
        sys.exit(done.stderr)


def command(*arguments):
    return seconds(python, "-m", "coburst", *arguments)


def show(name, times, peer=None):
    times = list(times)
    median = statistics.median(times)
    ratio = f"{median / peer:6.2f} of its peer" if peer else ""
    print(f"{name:<44} median {median:6.3f} s, worst {max(times):6.3f} s {ratio}", flush=True)
    return median


def commands(glossary, stream, names, entities, events):
    show("--help", (command("--help") for _ in range(RUNS)))
    bare = show("peer: connect and RETURN 1", (seconds(python, "-c", BARE) for _ in range(RUNS)))
    # The commonest terms have the most bursts and neighbours.
    common = glossary.sort("source_stories", descending=True).head(100).sample(RUNS, seed=1)
    other_script = glossary.filter(glossary["source"] != glossary["source_display"])["source_display"]
    for name, terms in {
        "source term": common["source"],
        "target term": common["target"],
        "source term, not normalised": other_script.head(RUNS),
        "unknown term": [f"qzx{number}" for number in range(RUNS)],
    }.items():
        if len(terms):
            show(f"lookup, {name}", (command("lookup", term) for term in terms), bare)
    for recipe in recipes().values():
        times = []
        terms = entities if "Entity {id: $term}" in recipe.cypher else common["source"]
        for term, event in zip(terms, events, strict=False):
            values = {
                "term": term,
                "event": event,
                "date": random_day(stream),
                "stream": stream.name,
                **names,
            }
            times.append(
                command("query", recipe.name, *(f"{each}={values[each]}" for each in recipe.parameters))
            )
        show(f"query {recipe.name}", times, bare)
    show("events", (command("events") for _ in range(RUNS)), bare)
    show("events ID", (command("events", event) for event in events), bare)
    show("the first search, which builds the index", [command("search", "qzx")])
    for name, texts in (
        ("source term", common["source"]),
        ("target term", common["target"]),
        ("entity", entities),
    ):
        show(f"search, {name}", (command("search", text, "--limit", 20) for text in texts), bare)


def random_day(stream):
    return stream.first + timedelta(random.randrange((stream.last - stream.first).days + 1))


def resolving(coburst, everything, stream, source, target):
    with coburst.graph.session() as session:
        some = everything["source"].sample(1000, with_replacement=True, seed=1)
        peer = seconds(lambda: [session.run(ONE_MENTION, text=text).values() for text in some])
    peer = show("peer: a query each (1,000, scaled up)", [peer * MENTIONS / len(some)])
    for column, streams in (("source_display", (source, target)), ("target", (target, source))):
        times = []
        for run in range(RUNS):
            known = everything[column].unique().sort()
            known = known.sample(min(MENTIONS * 9 // 10, len(known)), seed=run).to_list()
            mentions = known + [f"{random.choice(known)} {number}" for number in range(MENTIONS - len(known))]
            dates = [random_day(stream) for _ in mentions]
            times.append(seconds(coburst.resolve_many, mentions, *streams, dates))
        show(f"resolve_many from {streams[0]}, {len(known):,} known of {MENTIONS:,}", times, peer)


def main(source, target):
    random.seed(1)
    with Coburst() as coburst:
        stream = next(each for each in coburst.streams() if each.name == source)
        glossary = coburst.table("translations", source, target)
        # The largest entities and events are the slowest to ask about.
        entities = coburst.table("entities", source, target)["entity"].head(RUNS)
        events = [event.id for event in coburst.events(limit=RUNS).events]
        commands(glossary, stream, {"source": source, "target": target}, entities, events)
        resolving(coburst, coburst.table("translations", source, target, min_score=0), stream, source, target)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
