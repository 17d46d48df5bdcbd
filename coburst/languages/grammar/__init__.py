"""What aligning sentences needs to know of a language: tokens, parts of speech, chunks and numbers."""

from coburst.languages.grammar.en import ENGLISH
from coburst.languages.grammar.zh import CHINESE

__all__ = ["CHINESE", "ENGLISH"]
