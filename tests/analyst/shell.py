"""The real command line, run in this process, and the example streams."""

import io
import logging
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from safety.graphs import remembered

from coburst.cli import main

ROOT = Path(__file__).parents[2]


class Done(NamedTuple):
    code: int
    out: str
    err: str


def run(*arguments, stdin=""):
    out, err, given = (io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in (b"", b"", stdin.encode()))
    log = logging.getLogger("coburst")
    level, code = log.level, 0
    with (
        patch.object(sys, "argv", ["coburst", *map(str, arguments)]),
        patch.object(sys, "stdin", given),
        patch.object(log, "handlers", []),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as ending:
            code = ending.code or 0
        if isinstance(code, str):  # as the interpreter does
            print(code, file=err)
            code = 1
    log.setLevel(level)
    for stream in (out, err):
        stream.seek(0)
    return Done(code, out.read(), err.read())


def cypher(coburst, query, **parameters):
    return [tuple(record) for record in coburst.graph.driver.execute_query(query, parameters).records]


def load_examples(coburst):
    for code in ("zh", "en"):
        coburst.load([ROOT / "examples" / f"{code}.jsonl"], code)


def decipher_examples(coburst):
    """Leave only the examples in the graph, deciphered."""

    def build():
        load_examples(coburst)
        coburst.decipher("zh", "en")

    remembered(coburst.graph.driver, "examples", build)
