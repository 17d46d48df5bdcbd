"""The small tables in data/."""

from pathlib import Path


def rows(name: str) -> list[list[str]]:
    lines = (Path(__file__).with_name("data") / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
