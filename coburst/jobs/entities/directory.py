"""Who is who: what the decipherments found, and what the user's corrections make of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from coburst.cypher.entities import CURRENT, ENTITIES, FORMER
from coburst.cypher.entity_records import EntityCorrection
from coburst.cypher.keys import key
from coburst.cypher.mentions import NAMES

_CASE = ["target", "text", "found"]


@dataclass(frozen=True)
class Directory:
    #: In the columns of `ENTITIES`.
    entities: pl.DataFrame
    #: By stream, in the columns of `NAMES`.
    names: Mapping[str, pl.DataFrame]
    corrections: Sequence[EntityCorrection]
    #: The accepted and rejected pairs of terms, by source and target stream.
    verdicts: Mapping[tuple[str, str], pl.DataFrame]

    def survivor(self, id: str) -> str:
        """The id itself, unless a decipherment or the user has merged it into another."""
        return _followed(self._leads, id)

    def surviving(self, ids: pl.Expr) -> pl.Expr:
        return ids.replace(*self._survivors) if self._leads else ids

    def assigned(self, stream: str, rows: pl.DataFrame) -> pl.DataFrame:
        """Spellings or mentions, each with the `entity` for its `text`, its `target` and what was `found`."""
        rows = rows.with_columns(entity=self.surviving(pl.col("found")))
        if not (texts := self._corrected_texts.get(stream)):
            return rows
        cases = rows.filter(pl.col("text").is_in(texts)).select(_CASE).unique()
        entities = pl.Series([self._entity(stream, *case) for case in cases.rows()], dtype=pl.String)
        cases = cases.with_columns(corrected=entities, is_case=True)
        both = rows.join(cases, on=_CASE, how="left", nulls_equal=True, maintain_order="left")
        return both.with_columns(entity=pl.when("is_case").then("corrected").otherwise("entity")).select(
            rows.columns
        )

    @cached_property
    def spellings(self) -> dict[str, pl.DataFrame]:
        """The `names`, assigned."""
        return {stream: self.assigned(stream, rows) for stream, rows in self.names.items()}

    @cached_property
    def current(self) -> pl.Series:
        """The ids that have a spelling."""
        ids = [pl.Series("id", [], pl.String), *(rows["entity"] for rows in self.spellings.values())]
        return pl.concat(ids).drop_nulls().unique()

    def chosen(self, kind: str, column: str, entity: str = "id") -> pl.Expr:
        """A column of entities' names, types or kbIds, with those that the user has given in their place.

        An entity's own comes before that of one merged into it. The user's merge hands on only a kbId.
        """
        leads = self._leads if kind == "set-kb-id" else self._found_leads
        given = [each for each in self.corrections if each.kind == kind]
        values = {_followed(leads, each.entity): each.value for each in given}
        values |= {each.entity: each.value for each in given}
        if not values:
            return pl.col(column)
        return pl.col(entity).replace_strict(values, default=pl.col(column)).replace("", None).alias(column)

    def usual_names(self, proposed: pl.DataFrame, spellings: pl.DataFrame) -> pl.DataFrame:
        """The `name` of each `entity`: that `proposed` for what was `found`, or else its commonest spelling.

        A proposed name no longer counts if that very spelling has been taken from the entity.
        """
        found = self.surviving(pl.col("found"))
        taken = spellings.filter(pl.col("entity").ne_missing(found)).select("found", name="display")
        kept = proposed.drop_nulls("name").join(
            taken, on=["found", "name"], how="anti", maintain_order="left"
        )
        kept = kept.with_columns(entity=found).sort(pl.col("entity") != pl.col("found"), maintain_order=True)
        rest = spellings.drop_nulls("entity").join(kept, on="entity", how="anti")
        # A name in the language that the user reads comes first.
        is_read = pl.col("stream") == pl.col("target")
        rest = rest.sort(is_read, "stories", "display", descending=True).select("entity", name="display")
        return pl.concat([kept.select("entity", "name"), rest]).unique("entity", keep="first")

    def digest_with(self, entities: pl.DataFrame) -> int:
        """Of all that a reader may keep in memory, once the nodes are these `entities`."""
        tables = [entities, *self.spellings.values(), *self.verdicts.values()]
        # Sums, for the order of rows and of streams says nothing.
        sums = sorted(int(table.hash_rows().sum()) for table in tables if table.height)
        return key(sums, [(each.key, each.value) for each in self.corrections])

    def all_spellings(self) -> pl.DataFrame:
        by_stream = self.spellings or {"": NAMES.to_frame()}
        return pl.concat(rows.with_columns(stream=pl.lit(stream)) for stream, rows in by_stream.items())

    def described(self, tallies: pl.DataFrame) -> pl.DataFrame:
        """The `entities` as their nodes are to be, but for `kb_id`. `tallies` count their mentions."""
        spellings, is_current = self.all_spellings(), pl.col("id").is_in(self.current.implode())
        names = self.usual_names(self.entities.select(found="id", name="found_name"), spellings)
        counts = tallies.group_by("entity").agg(
            pl.col("stories").sum(), pl.col("first").min(), pl.col("last").max()
        )
        # One that corrections have left without a spelling leads to where its commonest has gone.
        moved = spellings.filter(pl.col("entity") != pl.col("found")).sort(
            "stories", "entity", descending=True
        )
        heirs = moved.unique("found", keep="first").select(merged="found", heir="entity")
        entities = (
            self.entities.drop("stories", "first", "last")
            .with_columns(merged=self.surviving(pl.col("id")))
            .join(names.select(id="entity", usual="name"), on="id", how="left")
            .join(counts, left_on="id", right_on="entity", how="left")
            .join(heirs, on="merged", how="left")
        )
        survivor = pl.when(pl.col("merged").is_in(self.current.implode())).then("merged").otherwise("heir")
        entities = entities.with_columns(
            pl.col("stories").fill_null(0),
            name=pl.when(is_current).then("usual").otherwise(pl.coalesce("name", "found_name")),
            type="found_type",
            survivor=pl.when(~is_current).then(survivor),
            state=pl.when(is_current)
            .then(pl.lit(CURRENT))
            .when(pl.col("state").is_not_null())
            .then(pl.lit(FORMER)),
        )
        entities = entities.with_columns(self.chosen("rename", "name"), self.chosen("retype", "type"))
        return entities.select(ENTITIES.names()).sort("id")

    @cached_property
    def _found_leads(self) -> dict[str, str]:
        return dict(self.entities.select("id", "found_survivor").drop_nulls().rows())

    @cached_property
    def _leads(self) -> dict[str, str]:
        leads = dict(self._found_leads)
        for each in (each for each in self.corrections if each.kind == "merge"):
            merged, survivor = _followed(leads, each.entity), _followed(leads, each.value)
            if merged != survivor:
                leads[merged] = survivor
        return leads

    @cached_property
    def _survivors(self) -> tuple[pl.Series, pl.Series]:
        return pl.Series(list(self._leads)), pl.Series([*map(self.survivor, self._leads)])

    @cached_property
    def _splits(self) -> dict[tuple[str, str], list[EntityCorrection]]:
        """By stream and text, the latest first."""
        splits = defaultdict(list)
        for each in reversed(self.corrections):
            for spelling in zip(each.streams, each.texts, strict=True):
                splits[spelling].append(each)
        return dict(splits)

    @cached_property
    def _judged(self) -> dict[tuple[str, str, str, bool], list[str]]:
        """By streams, source term and verdict: the entities that the judged translations name."""
        judged = defaultdict(list)
        for (source, target), verdicts in self.verdicts.items():
            named = self.names[target].select("text", "found", "stories")
            pairs = verdicts.join(named, left_on="target", right_on="text").sort(-pl.col("stories"), "found")
            for term, text, accepted, found in pairs.select("source", "target", "accepted", "found").rows():
                entity = self._split_off(target, text, found) or self.survivor(found)
                judged[source, target, term, accepted].append(entity)
        return dict(judged)

    @cached_property
    def _corrected_texts(self) -> dict[str, list[str]]:
        texts = defaultdict(list)
        for stream, text in (*self._splits, *((source, term) for source, _, term, _ in self._judged)):
            texts[stream].append(text)
        return texts

    def _split_off(self, stream: str, text: str, found: str | None) -> str | None:
        for split in self._splits.get((stream, text), ()):
            others = {_followed(self._found_leads, each) for each in split.others}
            if found is None or _followed(self._found_leads, found) not in others:
                return self.survivor(split.value)
        return None

    def _entity(self, stream: str, target: str, text: str, found: str | None) -> str | None:
        entity = found and self.survivor(found)
        accepted, rejected = (self._judged.get((stream, target, text, each), []) for each in (True, False))
        if split := self._split_off(stream, text, found):
            return split
        if accepted:
            return entity if entity in accepted else accepted[0]
        return None if entity in rejected else entity


def _followed(leads: Mapping[str, str], id: str) -> str:
    while id in leads:
        id = leads[id]
    return id
