"""The relationships that lead to entities: MENTIONS from stories, and NAMES from terms.

There are millions, so each part of them has a `Mirror`: a table that changes in the same transactions.
What to write is found by comparing tables, and the relationships are never read back.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import polars as pl

from coburst.cypher.events import involve_again
from coburst.cypher.graph import Reader, Transaction
from coburst.cypher.keys import keys
from coburst.cypher.network import lacking
from coburst.cypher.tables import Tables
from coburst.cypher.terms import store_terms, term_keys

#: A stream's mentions are kept in parts of so many days, so that a new day rewrites only one.
PART_DAYS = 64

# In both, a decipherment against the stream `target` `found` one id, and corrections made that `entity`.
MENTIONS = pl.Schema(
    {"story": pl.Int64(), "day": pl.Int32()}
    | dict.fromkeys(("target", "text", "found", "entity"), pl.String())
)
NAMES = pl.Schema(
    dict.fromkeys(("text", "source", "target", "found", "entity", "display"), pl.String())
    | {"score": pl.Float64(), "stories": pl.Int32()}
)
TALLY = pl.Schema({"entity": pl.String(), "stories": pl.Int64(), "first": pl.Date(), "last": pl.Date()})


def entity_keys(ids: pl.Series) -> pl.Series:
    return keys("entity", "", ids)


class Mirror(ABC):
    #: The column that stands for the node at which a relationship starts.
    start: ClassVar[str]
    stream: str

    @abstractmethod
    def read(self, graph: Reader) -> pl.DataFrame: ...

    @abstractmethod
    def relationships(self, rows: pl.DataFrame) -> pl.DataFrame: ...

    @abstractmethod
    def _change(
        self, transaction: Transaction, gone: pl.DataFrame, new: pl.DataFrame, rows: pl.DataFrame
    ) -> None: ...

    def differences(self, old: pl.DataFrame, rows: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The relationships that go, and those that come."""
        if old.height and rows.height:
            # Few rows differ, and numbers are far quicker to compare than ids.
            was, now = old.hash_rows(), rows.hash_rows()
            changed = old.filter(~was.is_in(now.implode())), rows.filter(~now.is_in(was.implode()))
            is_changed = pl.col(self.start).is_in(pl.concat(each[self.start] for each in changed).implode())
            old, rows = old.filter(is_changed), rows.filter(is_changed)
        before, after = self.relationships(old), self.relationships(rows)
        return lacking(before, after), lacking(after, before)

    def write(self, transaction: Transaction, rows: pl.DataFrame) -> None:
        self._change(transaction, *self.differences(self.read(transaction), rows), rows)


@dataclass(frozen=True)
class Mentions(Mirror):
    """Of one part of a stream's days."""

    start = "story"
    stream: str
    part: int

    @staticmethod
    def stored(graph: Reader, stream: str) -> list["Mentions"]:
        parts = sorted(map(int, Tables("mentions", stream).names(graph)))
        return [Mentions(stream, part) for part in parts]

    def read(self, graph: Reader) -> pl.DataFrame:
        return Tables("mentions", self.stream).get(graph, str(self.part), MENTIONS)

    def read_tally(self, graph: Reader) -> pl.DataFrame:
        return Tables("tally", self.stream).get(graph, str(self.part), TALLY)

    def relationships(self, rows: pl.DataFrame) -> pl.DataFrame:
        return rows.select("story", "entity").drop_nulls().unique(maintain_order=True)

    def _change(
        self, transaction: Transaction, gone: pl.DataFrame, new: pl.DataFrame, rows: pl.DataFrame
    ) -> None:
        def by_story(pairs: pl.DataFrame, name: str, values: pl.Series) -> pl.DataFrame:
            return pairs.select("story", values.alias(name)).group_by("story", maintain_order=True).agg(name)

        transaction.write("mentions_delete", by_story(gone, "entities", entity_keys(gone["entity"])))
        entities, places = new["entity"].unique().sort(), new["entity"].rank("dense") - 1
        transaction.write(
            "mentions_create", by_story(new, "places", places), keys=entity_keys(entities).to_list()
        )
        involve_again(transaction, pl.concat([gone["story"], new["story"]]))
        Tables("mentions", self.stream).write(transaction, str(self.part), rows)
        Tables("tally", self.stream).write(transaction, str(self.part), tally(rows))


@dataclass(frozen=True, eq=False)
class Names(Mirror):
    """Of a whole stream. With a decipherment's `census`, which describes new terms, unused terms go."""

    start = "text"
    stream: str
    census: pl.DataFrame | None = None

    def read(self, graph: Reader) -> pl.DataFrame:
        return Tables("names", self.stream).get(graph, "", NAMES)

    def relationships(self, rows: pl.DataFrame) -> pl.DataFrame:
        named = rows.drop_nulls("entity")
        return named.group_by("text", "entity", maintain_order=True).agg(pl.col("score").max())

    def _change(
        self, transaction: Transaction, gone: pl.DataFrame, new: pl.DataFrame, rows: pl.DataFrame
    ) -> None:
        def keyed(names: pl.DataFrame) -> pl.DataFrame:
            return names.select(
                "score", term=term_keys(self.stream, names["text"]), entity=entity_keys(names["entity"])
            )

        ends = ["text", "entity"]
        changed, new = gone.drop("score").join(new, on=ends, how="left"), new.join(gone, on=ends, how="anti")
        terms = rows.group_by("text").agg(pl.col("display").first(), pl.col("stories").max())
        terms = terms if self.census is None else pl.concat([self.census, terms])
        store_terms(transaction, self.stream, terms.join(new, on="text", how="semi", maintain_order="left"))
        transaction.write("names_create", keyed(new).sort("term"))
        transaction.write("names_update", keyed(changed))
        if self.census is not None:
            unnamed = changed.filter(pl.col("score").is_null())["text"].unique()
            transaction.write("terms_release", term_keys(self.stream, unnamed).to_frame())
        Tables("names", self.stream).write(transaction, "", rows)


def tally(mentions: pl.DataFrame) -> pl.DataFrame:
    day = pl.col("day")
    counts = mentions.drop_nulls("entity").group_by("entity")
    return counts.agg(stories=pl.col("story").n_unique(), first=day.min(), last=day.max()).cast(TALLY)


def read_mentions(graph: Reader, stream: str, first_day: int, last_day: int) -> pl.DataFrame:
    """Each `story` (its key) and `day` with the `entity` of each spelling, `text`, in it."""
    parts = range(first_day // PART_DAYS, last_day // PART_DAYS + 1)
    tables = [each.read(graph) for each in Mentions.stored(graph, stream) if each.part in parts]
    rows = pl.concat([MENTIONS.to_frame(), *tables]).filter(pl.col("day").is_between(first_day, last_day))
    return rows.select("story", "day", "entity", "text").drop_nulls().unique(maintain_order=True)
