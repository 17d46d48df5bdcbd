"""Files as people save them: text, tables and pairs in, and whole files out."""

from coburst.files.atomic import replacing
from coburst.files.pairs import read_pairs
from coburst.files.streams import read_text
from coburst.files.tables import read_table

__all__ = ["read_pairs", "read_table", "read_text", "replacing"]
