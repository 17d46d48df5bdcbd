"""Find the translations that no dictionary has yet, from dated news in two languages."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from coburst.errors import CoburstError, DatabaseError, InputError
from coburst.version import __version__

if TYPE_CHECKING:
    from coburst.api import Coburst
    from coburst.blocks import align_blocks
    from coburst.cluster import on_cluster
    from coburst.readers import ReadOptions
    from coburst.settings import Settings

__all__ = [
    "Coburst",
    "CoburstError",
    "DatabaseError",
    "InputError",
    "ReadOptions",
    "Settings",
    "__version__",
    "align_blocks",
    "on_cluster",
]

_HOMES = {
    "Coburst": "api",
    "Settings": "settings",
    "ReadOptions": "readers",
    "align_blocks": "blocks",
    "on_cluster": "cluster",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that --help stays quick."""
    if name not in _HOMES:
        raise AttributeError(f"module 'coburst' has no attribute {name!r}")
    return getattr(import_module(f"coburst.{_HOMES[name]}"), name)
