"""The names of files."""

import os

FilePath = str | os.PathLike[str]


def plain_name(path: FilePath) -> str:
    """The name in lower case and without ".gz", so that its ending shows the format."""
    return os.fspath(path).lower().removesuffix(".gz")
