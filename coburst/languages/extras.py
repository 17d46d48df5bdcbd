"""Segmenters whose dictionaries are too large for everyone to install."""

from importlib import import_module
from types import ModuleType

from coburst.errors import InputError


def extra(module: str, name: str, needed_for: str) -> ModuleType:
    """A module that comes with the extra of this name."""
    try:
        return import_module(module)
    except ImportError:
        raise InputError(f"{needed_for} needs a segmenter: pip install 'coburst[{name}]'") from None
