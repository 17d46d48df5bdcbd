"""Files as people save them: text, tables and pairs."""

from coburst.readers.files.pairs import read_pairs
from coburst.readers.files.source import read_text
from coburst.readers.files.tables import read_table

__all__ = ["read_pairs", "read_table", "read_text"]
