"""Which streams have been deciphered or linked, and how."""

from typing import Any

from coburst.cypher.graph import Reader
from coburst.cypher.keys import key
from coburst.decipher.settings import PAPER_CLUES
from coburst.version import __version__


def last_run(graph: Reader, kind: str, source: str, target: str) -> dict[str, Any] | None:
    """The settings with which one stream was last deciphered against another, or linked to it."""
    return next((row["run"] for row in graph.rows("run_read", key=key("run", kind, source, target))), None)


def record_run(transaction: Reader, kind: str, source: str, target: str, settings: dict[str, Any]) -> None:
    properties = {"kind": kind, "source": source, "target": target, "version": __version__, **settings}
    transaction.rows("run_write", key=key("run", kind, source, target), properties=properties)


def runs_by_pair(graph: Reader, kind: str = "decipher") -> dict[tuple[str, str], dict[str, Any]]:
    """The last run of each source and target: its `method`, its `weights` and when it `finished`."""
    runs = (row["run"] for row in graph.rows("runs"))
    return {(run["source"], run["target"]): run for run in runs if run["kind"] == kind}


def clue_weights(run: dict[str, Any]) -> dict[str, float] | None:
    """Only the paper's method scores by a weighted sum."""
    return dict(zip(PAPER_CLUES, run["weights"], strict=True)) if run.get("weights") else None
