"""Runs real commands that are killed at a chosen step. Each is forked from one process, warmed up once.

A step is a query or a commit. Orders come as lines of JSON on standard input, and reports go out likewise.
"""

import importlib
import itertools
import json
import os
import pkgutil
import signal
import sys
import tempfile
import threading
import time

import neo4j
import rjieba
from growth.gazette import VOLUME_STORIES, volumes_of
from numba.core.dispatcher import Dispatcher

import coburst
from coburst.cli import main
from coburst.cypher import streams
from coburst.jobs import archive


def warm_up():
    """What is slow and starts no thread. So polars is imported but not used: its threads would not fork."""
    for package in ("jobs", "loader", "decipher", "entities", "papers"):
        for found in pkgutil.walk_packages([f"{coburst.__path__[0]}/{package}"], f"coburst.{package}."):
            for kernel in vars(importlib.import_module(found.name)).values():
                if isinstance(kernel, Dispatcher):
                    for signature, *_ in kernel._cache._cache_file._load_index():
                        kernel.compile(signature)
    for name in ("coburst.languages.zh", "coburst.languages.en", "pypinyin"):
        importlib.import_module(name)
    rjieba.cut("新闻")


def work_in_small_pieces():
    """So that a few stories take as many transactions as a year of them."""
    archive._STORIES_PER_BATCH = 15
    streams._NODES_AT_ONCE = 60


def kill_at(point, pid, trace):
    """SIGKILL `pid` at the point, if there is one and the command gets so far."""
    steps, commits = itertools.count(), itertools.count()

    def kill():
        os.kill(pid, signal.SIGKILL)

    def counted(method):
        def run(self, *args, **parameters):
            os.write(trace, f"{method.__name__}\n".encode())
            numbers = {"step": next(steps), "commit": next(commits) if method.__name__ == "commit" else None}
            if point and numbers[point["kind"]] == point["number"]:
                if point["delay"]:
                    timer = threading.Timer(point["delay"], kill)
                    timer.daemon = False  # or the command might end first
                    timer.start()
                else:
                    kill()
                    time.sleep(0.1)
            return method(self, *args, **parameters)

        return run

    for owner, name in ((neo4j.Session, "run"), (neo4j.Transaction, "run"), (neo4j.Transaction, "commit")):
        setattr(owner, name, counted(getattr(owner, name)))
    neo4j.ManagedTransaction.run = counted(neo4j.ManagedTransaction.run)


def serve():
    for line in sys.stdin:
        order = json.loads(line)
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as trace:
            if (child := os.fork()) == 0:
                for stream in (1, 2):
                    os.dup2(output.fileno(), stream)
                signal.alarm(300)
                kill_at(order["point"], order["pid"] or os.getpid(), os.dup(trace.fileno()))
                sys.argv = ["coburst", *order["arguments"]]
                main()
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            output.seek(0)
            trace.seek(0)
            print(json.dumps([code, output.read().decode(), trace.read().decode().split()]), flush=True)


if __name__ == "__main__":
    warm_up()
    work_in_small_pieces()
    with volumes_of(VOLUME_STORIES):
        serve()
