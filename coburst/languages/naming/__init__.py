"""What a language says about the names in its text. One with no module here says nothing, and is learned."""

from importlib import import_module
from importlib.util import find_spec

from coburst.languages.base import Language
from coburst.languages.naming.base import TYPES, Naming, any_of

__all__ = ["TYPES", "Naming", "any_of", "naming"]


def naming(language: Language) -> Naming:
    module = f"{__name__}.{language.code}"
    has_module = type(language).__module__.endswith(f".{language.code}") and find_spec(module)
    kind: type[Naming] = import_module(module).NAMING if has_module else Naming
    return kind(language)
