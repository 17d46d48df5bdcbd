"""Which recurring runs of words are terms. Parts and wholes are both kept: deciphering picks between them."""

from coburst.arrays import Flags, Ints
from coburst.loader.corpus import Corpus
from coburst.loader.discovery.shared import LONGEST_TERM, Discovery
from coburst.loader.discovery.spaced import discover_spaced
from coburst.loader.discovery.unspaced import discover_unspaced
from coburst.loader.words import Words

__all__ = ["LONGEST_TERM", "Discovery", "discover"]

_SMALL_STREAM = 5000  # stories; below it, a term needs only two


def discover(corpus: Corpus, words: Words, running: Ints, originals: Flags) -> Discovery:
    """`running` is the corpus's tokens as words."""
    fewest = 2 if len(corpus) < _SMALL_STREAM else 3
    find = discover_spaced if corpus.language.spaced else discover_unspaced
    return find(corpus, words, running, originals, fewest)
