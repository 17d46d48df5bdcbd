"""Stories from files, folders, feeds, dicts and data frames."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from coburst.readers.options import DATE_ORDERS, FORMATS, ReadOptions

if TYPE_CHECKING:
    from coburst.readers.stories import Skipped, Stories, read_feed, read_stories, story_batches

__all__ = [
    "DATE_ORDERS",
    "FORMATS",
    "ReadOptions",
    "Skipped",
    "Stories",
    "read_feed",
    "read_stories",
    "story_batches",
]


def __getattr__(name: str) -> Any:
    """Import polars only when stories are read, so that --help stays quick."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module("coburst.readers.stories"), name)
