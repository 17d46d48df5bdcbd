"""Print the figures of docs/serve.md, on streams that are already deciphered.

    python benchmarks/serve.py SOURCE TARGET [--only pages|search|annotate|evidence|report|deciphering]...

The peers are an empty page in the same browser, a request that the server refuses, and `Coburst.annotate`
called for one story at a time. The last part deciphers afresh, and rejects one pair and undoes that.
It exits with 1 if a floor is missed.
"""

import json
import os
import random
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from harness import coburst as run_coburst
from harness import parser_for
from playwright.sync_api import sync_playwright

from coburst import Coburst

PAGE_SECONDS, SEARCH_SECONDS, CLIENTS, REQUESTS_A_SECOND = 0.5, 0.1, 16, 200
TOKEN = secrets.token_hex(16)
STORIES = """MATCH (story:Story:Coburst {stream: $stream}) WHERE story.key % 50 = 0
RETURN story.id AS id, toString(story.date) AS date, story.title AS title, story.text AS text LIMIT 2000"""
#: From the start of a fresh load: when the heading and a first panel are filled, and when every panel is.
WATCH = """window.times = {};
new MutationObserver(() => {
  if (!document.querySelector("h1")) return;
  const cards = [...document.querySelectorAll("section.card")];
  const isWaiting = (part) => part.querySelector("[aria-busy]");
  if (!isWaiting(document)) times.whole ??= performance.now() / 1000;
  if (times.whole || !cards.every(isWaiting)) times.usable ??= performance.now() / 1000;
}).observe(document, { subtree: true, childList: true, attributes: true });"""

missed = []


def show(name, times, floor=None, peer=None):
    times = sorted(times)
    median, most = statistics.median(times), times[int(0.95 * (len(times) - 1) + 0.5)]
    ratio = f"{median / peer:6.1f} of its peer" if peer else ""
    print(f"{name:<40} median {median:6.3f} s, 95% within {most:6.3f} s {ratio}", flush=True)
    if floor and most > floor:
        missed.append(name)
    return median


class Client:
    def __init__(self, url):
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=120)

    def ask(self, path, body=None, token=TOKEN):
        """The seconds that it took, and whether it succeeded."""
        started = time.perf_counter()
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        answer = self._connection.getresponse()
        answer.read()
        return time.perf_counter() - started, answer.status == 200

    def seconds(self, path, body=None):
        seconds, succeeded = self.ask(path, body)
        return seconds if succeeded else sys.exit(f"{path} failed")


@contextmanager
def serving(coburst, source, target):
    coburst.index_stories()
    command = [sys.executable, "-m", "coburst", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | {"COBURST_TOKEN": TOKEN}
    ) as server:
        try:
            url = server.stdout.readline().decode().split()[-1].partition("/#")[0]
            client = Client(url)
            client.seconds("/api/annotate", {"source": source, "target": target, "texts": ["a"]})
            for path in ("coverage", *(f"find?text=a&kind={kind}" for kind in ("entity", "term", "event"))):
                client.seconds(f"/api/{path}")
            yield url
        finally:
            server.terminate()


def sample(rows):
    """The three largest, which cost most, and nine at random."""
    return [*rows[:3], *random.sample(rows, min(9, len(rows)))]


def pages(coburst, url, source, target):
    entities, events = coburst.entities(limit=2000).rows, coburst.events(limit=500).events
    pairs = coburst.translations(source, target, limit=2000).rows
    coverage = coburst.coverage(source)
    outlets, days = list(coverage["outlets"]), list(coverage["days"])
    stories = coburst.query(STORIES, {"stream": source}).rows
    views = {
        "news": [f"news?since={day}" for day in sample(days)],
        "news of an outlet": [f"news?outlet={quote(each)}" for each in sample(outlets)],
        "an event": [f"event/{each.id}" for each in sample(events)],
        "entities": [f"entities?offset={50 * each}" for each in range(8)],
        "an entity": [f"entity/{each['id']}" for each in sample(entities)],
        "terms": [f"terms?offset={50 * each}" for each in range(8)],
        "a term": [f"term/{source}/{quote(each['source'], '')}" for each in sample(pairs)],
        "bursts": [f"bursts?since={day}" for day in sample(days)],
        "search": [f"search?q={quote(each['name'])}" for each in sample(entities)],
        "review": [f"review?offset={each}" for each in range(8)],
        "annotate": [f"annotate?text={quote(each['text'] or each['title'])}" for each in sample(stories)],
    }
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(WATCH)

        def load(address):
            page.goto("about:blank")
            page.goto(f"{url}/#/{address}")
            page.wait_for_function("() => times.whole")
            if page.locator("[role=alert]").count():
                sys.exit(f"{address}: {page.inner_text('main')}")
            return page.evaluate("times")

        load(f"none?token={TOKEN}")
        peer = show("an empty page", [load("none")["whole"] for _ in range(8)])
        for name, addresses in views.items():
            load(addresses[-1])  # Neo4j plans a query the first time that it sees it
            times = [load(each) for each in addresses[:-1]]
            show(f"{name}: usable", [each["usable"] for each in times], PAGE_SECONDS, peer)
            if any(each["whole"] > each["usable"] for each in times):
                show(f"{name}: every panel", [each["whole"] for each in times], peer=peer)


def search(coburst, url, source, target):
    client, rows = Client(url), coburst.translations(source, target, limit=3000).rows
    names = [
        row[f"{side}_display"]
        for row in random.sample(rows, min(50, len(rows)))
        for side in ("source", "target")
    ]
    peer = show("a refused request", [client.ask("/api/status", token="")[0] for _ in names])

    def find(text):
        kinds = ("entity", "term", "event")
        return sum(
            client.seconds(f"/api/find?{urlencode({'text': text, 'kind': each, 'limit': 6})}")
            for each in kinds
        )

    show("search: entities, terms and events", map(find, names), SEARCH_SECONDS, peer)
    show("search: the same by two letters", (find(each[:2]) for each in names), SEARCH_SECONDS, peer)
    paths = (f"/api/search?{urlencode({'text': each, 'limit': 20})}" for each in names)
    show("search: stories", map(client.seconds, paths), SEARCH_SECONDS, peer)


def hammer(url, bodies, clients, is_over):
    """Each request's seconds and success, and how many there were in a second."""

    def work(number):
        client, answers = Client(url), []
        for body in cycle(bodies[number::clients]):
            answers.append(client.ask("/api/annotate", body))
            if is_over():
                break
        return answers

    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        answers = [each for some in pool.map(work, range(clients)) for each in some]
    return answers, len(answers) / (time.perf_counter() - started)


def bodies_of(coburst, source, target):
    stories = coburst.query(STORIES, {"stream": source}).rows
    return [{"source": source, "target": target, "texts": [story]} for story in stories]


def annotate(coburst, url, source, target):
    bodies = bodies_of(coburst, source, target)
    coburst.annotate(bodies[0]["texts"], source, target)
    started = time.perf_counter()
    for body in bodies[:100]:
        coburst.annotate(body["texts"], source, target)
    peer, end = 100 / (time.perf_counter() - started), time.perf_counter() + 10
    answers, rate = hammer(url, bodies, CLIENTS, lambda: time.perf_counter() > end)
    errors = sum(not succeeded for _, succeeded in answers)
    print(
        f"annotate, {CLIENTS} clients: {rate:.0f} a second ({rate / peer:.1f} of its peer), {errors} errors"
    )
    show("  each", (seconds for seconds, _ in answers))
    if errors or rate < REQUESTS_A_SECOND:
        missed.append("annotate")


def evidence(coburst, _url, source, target):
    rows = coburst.translations(source, target, limit=None).rows
    rows = random.sample(rows, min(1000, len(rows)))
    found = [coburst.evidence(source, row["source"], target, row["target"]) for row in rows]
    stories = [story for some in found for each in some for story in (each.own, each.other)]
    lacking = sum(story.printed not in (story.excerpt or story.title) for story in stories)
    linked = sum(some[0].linked for some in found if some)
    near = sum(abs(some[0].own.date - some[0].other.date).days <= 2 for some in found if some)
    print(
        f"evidence of {len(rows):,} pairs: {lacking} of {len(stories):,} excerpts lack the term; "
        f"{found.count([])} pairs have none; the first two stories are linked for {linked}, "
        f"and within two days for {near}"
    )
    if lacking:
        missed.append("evidence")


def report(_coburst, _url, source, target):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder) / "report.html"
        cost = run_coburst("report", source, target, "--output", file)
        print(f"report: {cost}, for {file.stat().st_size / 1e6:.1f} MB")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(WATCH)
        for view in ("news", "terms", "search?q=a"):
            times = []
            for _ in range(3):
                page.goto("about:blank")
                page.goto(f"{file.as_uri()}#/{view}")
                times.append(page.wait_for_function("() => times.whole").json_value())
            show(f"  opening it at {view}", times)


def deciphering(coburst, url, source, target):
    client, (doubt,) = Client(url), coburst.doubts(source, target, limit=1).rows
    pair = {"source": source, "target": target, "term": doubt["source"], "translation": doubt["target"]}
    command = [sys.executable, "-m", "coburst", "decipher", source, target, "--afresh"]
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run,
        ThreadPoolExecutor() as pool,
    ):
        asking = pool.submit(
            hammer, url, bodies_of(coburst, source, target), 2, lambda: run.poll() is not None
        )
        time.sleep(5)
        decisions = [
            client.seconds("/api/corrections", pair | {"action": each}) for each in ("reject", "undo")
        ]
        show(f"a decision, {'while' if run.poll() is None else 'after'} it deciphers", decisions)
        answers, rate = asking.result()
    errors = sum(not succeeded for _, succeeded in answers)
    print(f"annotate meanwhile: {rate:.0f} a second, {errors} errors, the slowest {max(answers)[0]:.1f} s")
    if errors or run.returncode:
        missed.append("deciphering")


def main():
    parts = {each.__name__: each for each in (pages, search, annotate, evidence, report, deciphering)}
    parser = parser_for(__doc__)
    parser.add_argument("source")
    parser.add_argument("target")
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    random.seed(1)
    with Coburst() as coburst, serving(coburst, options.source, options.target) as url:
        for name in options.only or parts:
            parts[name](coburst, url, options.source, options.target)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
