"""Which streams have been deciphered or linked, and how."""

import logging
import shlex
from collections.abc import Collection
from typing import Any

from coburst.cypher.graph import Reader
from coburst.cypher.keys import key
from coburst.errors import InputError
from coburst.settings import PAPER_CLUES
from coburst.version import __version__

log = logging.getLogger("coburst")

_RESULTS = {"decipher": "translations", "link": "story links and dictionary"}


def last_run(graph: Reader, kind: str, source: str, target: str) -> dict[str, Any] | None:
    """The settings with which one stream was last deciphered against another, or linked to it."""
    return next((row["run"] for row in graph.rows("run_read", key=key("run", kind, source, target))), None)


def not_deciphered(source: str, target: str) -> InputError:
    return InputError(
        f"'{source}' has not been deciphered against '{target}': coburst decipher {source} {target}"
    )


def record_run(transaction: Reader, kind: str, source: str, target: str, settings: dict[str, Any]) -> None:
    properties = {"kind": kind, "source": source, "target": target, "version": __version__, **settings}
    transaction.rows("run_write", key=key("run", kind, source, target), properties=properties)


def complete_run(transaction: Reader, kind: str, source: str, target: str) -> None:
    transaction.rows("run_complete", key=key("run", kind, source, target))


def runs_by_pair(graph: Reader, kind: str = "decipher") -> dict[tuple[str, str], dict[str, Any]]:
    """The last run of each source and target: its `method`, its `weights` and when it `finished`."""
    runs = (row["run"] for row in graph.rows("runs"))
    return {(run["source"], run["target"]): run for run in runs if run["kind"] == kind}


def warn_of_outdated(graph: Reader, streams: Collection[str], kind: str | None = None) -> list[str]:
    """Say which results among these streams are older than their stories. Returns what it said."""
    warnings = outdated(graph, streams, kind)
    for warning in warnings:
        log.warning("%s", warning)
    return warnings


def outdated(graph: Reader, streams: Collection[str], kind: str | None = None) -> list[str]:
    return [
        f"The {_RESULTS[run['kind']]} from '{run['source']}' to '{run['target']}' are older than the stories "
        f"of {' and '.join(map(repr, run['changed']))}, and may cite some that have been corrected. "
        f"Run: {shlex.join(['coburst', run['kind'], run['source'], run['target']])}"
        for run in graph.rows("runs_outdated")
        if kind in (None, run["kind"]) and run["source"] in streams and run["target"] in streams
    ]


def clue_weights(run: dict[str, Any]) -> dict[str, float] | None:
    """Only the paper's method scores by a weighted sum."""
    return dict(zip(PAPER_CLUES, run["weights"], strict=True)) if run.get("weights") else None
