"""The command line: options and printing only. Heavy modules are imported inside commands."""

import sys

from coburst.cli.app import app
from coburst.errors import CoburstError


def main() -> None:
    from importlib import import_module
    from pkgutil import iter_modules

    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    try:
        app()
    except CoburstError as error:
        sys.exit(f"coburst: {error}")
