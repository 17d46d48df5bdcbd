"""SIGKILL a command before each query and commit of load, decipher, link and drop; then the server too.

    python benchmarks/kills.py [--every N] [JOB ...]

After each kill the results must be whole, and running the job again must give the undisturbed graph.
It uses a server of its own, in a temporary folder.
"""

import argparse
import os
import sys
import tempfile
import time
import traceback
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from safety.trials import JOBS, Point, Victims, prepare_jobs, trial

from coburst import server

#: Seconds into a commit, so that the kill meets it on its way or while it is applied.
DELAYS = (0.001, 0.005, 0.02)


def sweeps(job):
    """Each kind of kill, with its points and whether it is the server's."""
    steps, commits = range(len(job.steps)), range(job.commits)
    yield "command, before a step", [(Point("step", step), False) for step in steps]
    during = [Point("commit", commit, delay) for commit in commits for delay in DELAYS]
    yield "command, during a commit", [(point, False) for point in during]
    # A restart is dear, so the server dies only in the last commits, and once in the last transaction.
    last = [Point("commit", commit, DELAYS[1]) for commit in commits[-3:]]
    yield "server", [(point, True) for point in [*last, Point("step", steps[-4])]]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("jobs", nargs="*", default=JOBS, help=f"any of {', '.join(map(repr, JOBS))}")
    parser.add_argument("--every", type=int, default=1, help="try only every Nth point")
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"COBURST_HOME": folder, "COBURST_HEAP": "1g"}
        try:
            server.start()
            with closing(Victims()) as victims:
                jobs = prepare_jobs(victims, Path(folder))
                print("job\tkilled\tkills\tstopped it\tfailures\tseconds")
                failures = sum(
                    sweep(victims, jobs[name], kind, points[:: options.every])
                    for name in options.jobs
                    for kind, points in sweeps(jobs[name])
                )
        finally:
            server.stop()
    sys.exit(failures > 0)


def sweep(victims, job, kind, points):
    started, stopped, failures = time.monotonic(), 0, 0
    for point in points:
        try:
            stopped += trial(victims, job, *point)
        except Exception:
            failures += 1
            print(job.name, point, traceback.format_exc(), file=sys.stderr)
    seconds = round(time.monotonic() - started)
    print(job.name, kind, len(points), stopped, failures, seconds, sep="\t", flush=True)
    return failures


if __name__ == "__main__":
    main()
