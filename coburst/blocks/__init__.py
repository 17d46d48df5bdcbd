"""Block alignment of Chinese-English sentence pairs. It needs no database."""

from coburst.blocks.aligner import align_blocks
from coburst.blocks.mining import mine_sentences
from coburst.blocks.reading import read_phrases, read_sentence_pairs
from coburst.blocks.results import Alignment, Pair
from coburst.blocks.writing import phrase_table, sentence_table, write_blocks
from coburst.spans import Block, Sentence

__all__ = [
    "Alignment",
    "Block",
    "Pair",
    "Sentence",
    "align_blocks",
    "mine_sentences",
    "phrase_table",
    "read_phrases",
    "read_sentence_pairs",
    "sentence_table",
    "write_blocks",
]
