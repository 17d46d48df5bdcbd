"""Kill a command or its server at one step, and check what is left. Shared with benchmarks/kills.py."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from abridged import abridged_cedict
from growth.gazette import CODES, VOLUME_STORIES, news, star, volumes_of, write_lexicon
from safety.graphs import ENTITIES, RESULTS, USERS_OWN, Snapshot, difference, example, rounded

from coburst import Coburst, InputError, server
from coburst.cypher.connection import connect

GROWING = ("load volumes", "load a day", "decipher a day")
JOBS = ("first load", "load", "decipher", "link", "drop", *GROWING)
CORRECTED = {
    "title": "贝尔米拉的学校复课",
    "text": "贝尔米拉的学校今天复课，学生回到教室。",
    "date": "2024-03-04",
}


@dataclass(frozen=True)
class Point:
    """Just before a run's "step" or "commit" of that number, or `delay` seconds into it.

    Threads take their steps in any order, and a drop's batches follow the order of a scan. So no run tells
    at which step another will commit, nor exactly how often.
    """

    kind: str
    number: int
    delay: float = 0


class Victims:
    """The process from which commands are forked."""

    def __init__(self):
        self._process = subprocess.Popen(
            [sys.executable, "-m", "safety.victim"],
            cwd=Path(__file__).parents[1],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )

    def run(self, arguments, point=None, pid=None):
        """The exit code, the output, and the steps that were begun."""
        order = {"arguments": arguments, "point": point and asdict(point), "pid": pid}
        print(json.dumps(order), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def close(self):
        self._process.communicate()


@dataclass
class Job:
    name: str
    arguments: list[str]
    again: Callable[[Coburst], object]
    before: Snapshot
    after: Snapshot
    #: What the commands return before and after it.
    tables: list[dict]
    steps: list[str]
    #: The graphs left by kills from which running it again is known to work.
    recovered: list = field(default_factory=list)

    @property
    def commits(self):
        return self.steps.count("commit")


def prepare_jobs(victims, folder, growing=True):
    """Runs each job undisturbed. All but the first have earlier results to keep or replace."""
    chinese = example("zh")
    first, later = folder / "first.jsonl", folder / "later.jsonl"
    first.write_text("\n".join(map(json.dumps, chinese[:20])))
    later.write_text("\n".join(map(json.dumps, [*chinese[20:], chinese[2] | CORRECTED])))
    # The whole lexicon takes longer to read than these jobs take.
    lexicon, entries = folder / "lexicon.tsv", abridged_cedict().select("source", "target").rows()
    lexicon.write_text("".join(f"{word}\t{gloss}\n" for word, gloss in entries), "utf-8")
    pair = ["zh", "en", "--lexicon", str(lexicon), "--replace-lexicon"]
    own = {"lexicon": lexicon, "replace_lexicon": True}
    driver, _ = connect()
    with driver, Coburst() as coburst, volumes_of(VOLUME_STORIES):

        def job(name, arguments, again):
            before, tables = Snapshot(driver), _tables(coburst)
            code, output, steps = victims.run(arguments)
            assert code == 0, output
            return Job(name, arguments, again, before, Snapshot(driver), [tables, _tables(coburst)], steps)

        driver.execute_query("MATCH (node) DETACH DELETE node")
        driver.execute_query(USERS_OWN)
        jobs = [job("first load", ["load", str(first), "--stream", "zh"], lambda it: it.load(first, "zh"))]
        coburst.load(example("en"), "en")
        coburst.decipher("zh", "en", **own)
        coburst.link("zh", "en", **own)
        jobs += [
            job("load", ["load", str(later), "--stream", "zh"], lambda it: it.load(later, "zh")),
            job("decipher", ["decipher", *pair], lambda it: it.decipher("zh", "en", **own)),
            job("link", ["link", *pair], lambda it: it.link("zh", "en", **own)),
            job("drop", ["drop", "en", "--yes"], _finish_drop),
        ]
        driver.execute_query("MATCH (node:Coburst) DETACH DELETE node")
        jobs += _growing_jobs(coburst, job, folder) if growing else []
    return {job.name: job for job in jobs}


def _growing_jobs(coburst, job, folder):
    lexicon = write_lexicon(folder)

    def loading(name, days):
        file = folder / f"{name}.jsonl"
        file.write_text("\n".join(json.dumps(story, default=str) for story in news("ru", days)))
        return job(name, ["load", str(file), "--stream", "ru"], lambda it: it.load(file, "ru"))

    def decipher(it):
        return it.decipher(*CODES, lexicon=lexicon)

    coburst.run(news("ru", range(50)), news("en", range(62)), lexicon=lexicon)
    yield loading("load volumes", range(50, 60))
    decipher(coburst)
    yield loading("load a day", range(60, 62))
    yield job("decipher a day", ["decipher", *CODES, "--lexicon", str(lexicon)], decipher)
    assert "around those that changed" in decipher(coburst).outcome
    assert star(60)["en"] in coburst.table("translations", *CODES)["target"]


def _finish_drop(coburst):
    if "en" in [stream.name for stream in coburst.streams()]:
        coburst.drop("en")


def _tables(coburst):
    """Each export, or None where it is refused. A load may change how terms are shown, but not the scores."""
    tables = {}
    source = "ru" if "ru" in [stream.name for stream in coburst.streams()] else "zh"
    for kind in ("translations", "alignments", "stories", "dictionary"):
        try:
            table = coburst.table(kind, source, "en", min_score=0)
            tables[kind] = sorted(zip(table.to_series(), map(rounded, table["score"]), strict=True))
        except InputError:
            tables[kind] = None
    return tables


def trial(victims, job, point, kill_server=False):
    """Tells whether the command was stopped: it may end before the point, or before the kill arrives."""
    with connect()[0] as driver:
        job.before.restore(driver)
    pid = server.status().pid if kill_server else None
    code, output, steps = victims.run(job.arguments, point, pid)
    if kill_server:
        assert "Traceback" not in output
        assert code == 0 or output.splitlines()[-1].startswith("coburst: "), output
        wait_until(lambda: server.status() is None)
    else:
        reached = point.number < (steps.count("commit") if point.kind == "commit" else len(steps))
        assert code == -signal.SIGKILL * reached or (point.delay and code == 0), output
    with Coburst() as coburst, volumes_of(VOLUME_STORIES):
        driver = coburst.graph.driver
        with coburst.graph.writing("zh", *CODES):  # The dead writer's locks clear, and its last commit ends.
            left = Snapshot(driver)
            _check_whole(job, left, _tables(coburst))
        if kill_server or left.content() not in job.recovered:
            job.again(coburst)
            assert not (found := difference(Snapshot(driver).content(), job.after.content())), found
            job.recovered.append(left.content())
    return code != 0


def _check_whole(job, left, tables):
    assert left.content(ours=False) == job.before.content(ours=False)
    # A drop removes the kinds of result one after another.
    wholes = (
        [[kind] for kinds in RESULTS.values() for kind in kinds]
        if job.name == "drop"
        else [*RESULTS.values(), ENTITIES]
    )
    for kinds in wholes:
        assert left.results(*kinds) in (job.before.results(*kinds), job.after.results(*kinds)), kinds
    for kinds in (("translations", "alignments"), ("stories", "dictionary")):
        assert any(all(tables[kind] == whole[kind] for kind in kinds) for whole in job.tables), kinds


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
