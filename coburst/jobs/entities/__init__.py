"""Entities between the algorithm and the user: their ids, their storage, corrections, and answers."""

from coburst.jobs.entities.writing import refresh

__all__ = ["refresh"]
