"""`--method paper`: the method of papers/xia.py, with the dictionary as its lexicon."""

from collections.abc import Iterator

from scipy import sparse

from coburst.arrays import row_sums
from coburst.blocks.affinity import look_up
from coburst.blocks.bitext import Bitext
from coburst.blocks.dictionary import Dictionary, incidence_of
from coburst.papers import xia
from coburst.spans import Aligned, Block


def align(bitext: Bitext, dictionary: Dictionary, fixed: list[list[Block]]) -> Iterator[Aligned]:
    source, target = bitext.source, bitext.target
    chinese, english = list(source.vocabulary), list(target.vocabulary)
    choices = dictionary.stems_of(english).T @ row_sums(dictionary.glosses.sign().T)
    same = incidence_of([[word] for word in chinese], target.vocabulary)
    table = xia.translation_table(dictionary.lists(chinese, english), choices, same)
    cells = look_up(bitext, table, sparse.identity(len(english), format="csr"))
    for pair, blocks in enumerate(fixed):
        yield xia.align_pair(bitext.matrix(cells, pair), source.tags[pair], target.tags[pair], blocks)
