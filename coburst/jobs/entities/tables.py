"""The exports `entities` and `mentions`."""

import polars as pl

from coburst.cypher.entities import CURRENT, PROPERTIES, distinct_names
from coburst.cypher.graph import Reader
from coburst.cypher.mentions import TALLY, Mentions
from coburst.cypher.stories import read_keys, read_published
from coburst.findings import SIDES
from coburst.jobs.entities.catalogue import ANNOTATIONS, Catalogue
from coburst.progress import stage
from coburst.threads import one_ahead

_STORIES_AT_ONCE = 8000


def entity_table(graph: Reader, catalogue: Catalogue) -> pl.DataFrame:
    """Those in most stories first. Its `source` is the stream that the catalogue reads."""
    everyone = catalogue.directory.entities
    table = everyone.filter(state=CURRENT).select(PROPERTIES).rename({"id": "entity"})
    for shown, side in zip(SIDES, (catalogue.side, catalogue.other_side), strict=True):
        stream = catalogue.streams[side]
        spellings = distinct_names(catalogue.directory.spellings[stream]).sort(-pl.col("stories"), "display")
        tallies = [TALLY.to_frame(), *(part.read_tally(graph) for part in Mentions.stored(graph, stream))]
        for column in (
            catalogue.usual_names(side),
            spellings.group_by("entity").agg(spellings=pl.col("display").unique(maintain_order=True)),
            pl.concat(tallies).group_by("entity").agg(pl.col("stories").sum()),
            spellings.group_by("entity").agg(pl.col("score").max()),
        ):
            table = table.join(column.select("entity", pl.nth(1).name.prefix(f"{shown}_")), "entity", "left")
    former = (
        everyone.drop_nulls(["survivor", "state"])
        .group_by(entity="survivor")
        .agg(former_ids=pl.col("id").sort())
    )
    table = table.filter(pl.coalesce("source_spellings", "target_spellings").is_not_null())
    table = table.join(former, on="entity", how="left").with_columns(
        pl.col("source_stories", "target_stories").fill_null(0),
        pl.col("source_spellings", "target_spellings", "former_ids").fill_null([]),
    )
    # How sure it is that the two languages name one thing, which is unknown if only one names it.
    scores = ("source_score", "target_score")
    score = pl.when(pl.all_horizontal(pl.col(scores).is_not_null())).then(pl.min_horizontal(scores))
    table = table.with_columns(score=score.round(4)).drop(scores)
    return table.sort(-pl.col("stories"), "name", "entity")


def mention_table(graph: Reader, catalogue: Catalogue) -> pl.DataFrame:
    """Of the stories that the catalogue's stream holds, in order of date and id."""
    keys = read_keys(graph, catalogue.streams[catalogue.side])
    batches = [keys[start : start + _STORIES_AT_ONCE] for start in range(0, len(keys), _STORIES_AT_ONCE)]
    parts = [ANNOTATIONS.to_frame().with_columns(date=pl.lit(None, pl.Date), digest=pl.lit(0, pl.Int64))]
    with stage("Finding names", len(keys)) as advance:
        for _, stories in one_ahead(lambda batch: read_published(graph, batch), batches):
            # Several stories may have one id, so each goes by its row until the end.
            texts = stories.with_columns(
                pl.col("title", "text").fill_null(""), id=pl.int_range(pl.len()).cast(pl.String)
            )
            found = catalogue.annotate([texts])
            parts.append(
                found.with_columns(
                    stories.select("date", "digest", story_id="id")[found["story_id"].cast(pl.Int64)]
                )
            )
            advance(stories.height)
    return pl.concat(parts).sort("date", "story_id", "digest", maintain_order=True).drop("digest")
