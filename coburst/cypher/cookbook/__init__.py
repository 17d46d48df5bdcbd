"""Queries for analysts, one in each file beside this one. Light enough for the command line to import."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from coburst.errors import InputError


@dataclass(frozen=True)
class Recipe:
    name: str
    cypher: str

    @property
    def purpose(self) -> str:
        return self.cypher.partition("\n")[0].removeprefix("// ")

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r"\$(\w+)", self.cypher)))

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(f"{name}={name.upper()}" for name in self.parameters)])


@cache
def recipes() -> dict[str, Recipe]:
    files = sorted(Path(__file__).parent.glob("*.cypher"))
    return {file.stem: Recipe(file.stem, file.read_text(encoding="utf-8")) for file in files}


def find_recipe(query: str) -> Recipe | None:
    """The recipe that a single word names. Anything longer is Cypher."""
    name = query.strip().lower().replace("_", "-")
    if not re.fullmatch(r"[\w-]*", name):
        return None
    if name not in recipes():
        raise InputError(f"The cookbook has no query {query!r}. It has: {', '.join(recipes())}")
    return recipes()[name]
