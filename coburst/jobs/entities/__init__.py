"""Entities between the algorithm and the user: their ids, their storage, corrections, and answers."""

from coburst.jobs.entities.writing import apply_verdicts, refresh

__all__ = ["apply_verdicts", "refresh"]
