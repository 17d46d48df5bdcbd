"""The user's own lexicon: which way round it is, and whether it has anything to do with the streams."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from coburst.decipher.lexicon import SCHEMA, from_pairs, read_lexicon
from coburst.errors import InputError
from coburst.jobs.analysis import OpenStream
from coburst.paths import FilePath

#: So many entries are enough to tell one column's language from the other's.
_SAMPLE = 2000


@dataclass(frozen=True)
class OwnLexicon:
    name: str
    entries: pl.DataFrame
    #: Whether it stands in place of the default lexicon, and not beside it.
    replaces: bool

    @staticmethod
    def read(
        path: FilePath | None, encoding: str | None, replaces: bool, languages: tuple[str, str]
    ) -> "OwnLexicon":
        """Without a path it has no entries."""
        if path is not None:
            return OwnLexicon(str(path), read_lexicon(Path(path), encoding, languages), replaces)
        if replaces:
            raise InputError("--replace-lexicon needs a --lexicon to use in place of the default")
        return OwnLexicon("", pl.DataFrame(schema=SCHEMA), replaces)

    def between(self, source: OpenStream, target: OpenStream) -> pl.DataFrame:
        """The entries, the way round in which the streams have more of their words."""
        if self.entries.is_empty():
            return self.entries
        streams = {"source": source, "target": target}
        step = self.entries.height // _SAMPLE + 1
        entries = max(
            (self.entries, from_pairs(self.entries.select(source="target", target="source"))),
            key=lambda way: sum(_found(way[side][::step], each) for side, each in streams.items()),
        )
        for side, stream in streams.items():
            if not any(_found(entries[side][start::step], stream) for start in range(step)):
                raise InputError(
                    f"The lexicon {self.name} matches nothing in '{stream.name}': none of its terms, such as "
                    f"{entries[side][0][:40]!r}, recurs there. Check its languages, columns and --encoding."
                )
        return entries


def _found(phrases: pl.Series, stream: OpenStream) -> int:
    """How many are terms of the stream, or hold a word that is one."""
    spellings = pl.Series(
        [[*texts, *texts[1].split()] for texts in stream.language.term_texts(phrases.to_list())]
    )
    return int(spellings.list.eval(pl.element().is_in(stream.census["text"].implode())).list.any().sum())
