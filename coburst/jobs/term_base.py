"""A term base: entities and translations as concepts, with each spelling's use in the news."""

import polars as pl

from coburst.cypher.entities import read_names
from coburst.cypher.exports import decipherment_table
from coburst.cypher.graph import Reader
from coburst.cypher.keys import keys
from coburst.cypher.streams import find_stream
from coburst.entities.usage import CONTEXT
from coburst.jobs.entities.catalogue import Catalogues
from coburst.jobs.entities.tables import entity_table
from coburst.jobs.usage import stream_usage
from coburst.languages import language

_PAIRS = dict.fromkeys(("source", "target", "target_text", "target_display"), pl.String)
_SCORE = {"score": pl.Float64}
_CONCEPT_PAIRS = pl.Schema(_PAIRS | dict.fromkeys(("source_display", "concept"), pl.String) | _SCORE)
_ENTITIES = pl.Schema(
    dict.fromkeys(("entity", "type", "kb_id", "source_name", "target_name"), pl.String) | _SCORE
)


def whole_term_base(
    graph: Reader, catalogues: Catalogues, source: str, target: str, min_score: float
) -> pl.DataFrame:
    """Of the translations, and of the entities that have a name in both languages."""
    translations = decipherment_table(graph, "translations", source, target, min_score)
    entities = _entities(graph, catalogues, source, target)
    pairs = _with_concepts(graph, source, target, translations, entities)
    is_wanted = (pl.col("score") >= min_score) | pl.col("concept").is_in(pairs["concept"].implode())
    return _term_base(graph, source, target, pairs, entities.filter(is_wanted))


def term_base_of(
    graph: Reader, catalogues: Catalogues, source: str, target: str, kind: str, rows: pl.DataFrame
) -> pl.DataFrame:
    """Of no more than some rows of the export `translations` or `entities`."""
    if kind == "entities":
        return _term_base(graph, source, target, _CONCEPT_PAIRS.to_frame(), _bilingual(rows))
    entities = _entities(graph, catalogues, source, target)
    pairs = _with_concepts(graph, source, target, rows, entities)
    return _term_base(graph, source, target, pairs, entities.join(pairs, on="concept", how="semi"))


def _entities(graph: Reader, catalogues: Catalogues, source: str, target: str) -> pl.DataFrame:
    """There are none after the paper's method, or in a graph of an earlier release."""
    catalogue = catalogues.find(source, target)
    return _bilingual(entity_table(graph, catalogue) if catalogue else _ENTITIES.to_frame())


def _bilingual(entities: pl.DataFrame) -> pl.DataFrame:
    return entities.rename({"entity": "concept"}).drop_nulls(["source_name", "target_name", "score"])


def _term_base(
    graph: Reader, source: str, target: str, pairs: pl.DataFrame, entities: pl.DataFrame
) -> pl.DataFrame:
    """A row for each spelling of each concept. Within a side, the preferred comes first."""
    concepts = pl.concat(
        [entities.select("concept", "type", "kb_id", "score"), pairs.select("concept", "score")],
        how="diagonal_relaxed",
    )
    concepts = concepts.group_by("concept").max()

    # The user's house style goes before the news's.
    styled = pairs.filter(pl.col("target") != pl.col("target_display"))
    preferred = {
        "source": [entities.select("concept", spelling="source_name")],
        "target": [
            styled.select("concept", spelling="target"),
            entities.select("concept", spelling="target_name"),
            pairs.select("concept", spelling="target"),
        ],
    }
    terms = {
        "source": pairs.select("concept", text="source", display="source_display"),
        "target": pairs.select("concept", text="target_text", display="target_display"),
    }
    sides = pl.concat(
        _spellings(graph, stream, concepts, terms[side].unique(), pl.concat(preferred[side])).with_columns(
            side=pl.lit(side)
        )
        for side, stream in (("source", source), ("target", target))
    )
    weight = pl.col("stories").sum().over("concept")
    return (
        sides.join(concepts, on="concept")
        .sort(
            -pl.col("score").round(1),
            -weight,
            "concept",
            "side",
            ~pl.col("preferred"),
            -pl.col("stories"),
            "spelling",
        )
        .select(
            *concepts.columns,
            "side",
            "language",
            "spelling",
            "preferred",
            "stories",
            "first",
            "outlets",
            *CONTEXT,
        )
    )


def _with_concepts(
    graph: Reader, source: str, target: str, translations: pl.DataFrame, entities: pl.DataFrame
) -> pl.DataFrame:
    """A pair belongs to the entity that its terms name, or else with the other pairs of its target."""
    lowest = translations["score"].min() if translations.height else 1
    stored = graph.frame("term_base_pairs", _PAIRS, source=source, target=target, minScore=lowest)
    pairs = translations.select("source", "source_display", "target", "score")
    pairs = pairs.join(stored, on=["source", "target"], maintain_order="left")
    own, other = (
        read_names(graph, stream)
        .sort(-pl.col("stories"), "entity")
        .select(pl.col("text").alias(column), concept="entity")
        for stream, column in ((source, "source"), (target, "target_text"))
    )
    other = other.join(entities, on="concept", how="semi", maintain_order="left")
    named = pairs.select("source", "target_text").join(other, on="target_text", maintain_order="right")
    # If the source names only other entities, the two were told apart.
    named = pl.concat(
        [
            named.join(own, on=["source", "concept"], how="semi", maintain_order="left"),
            named.join(own, on="source", how="anti", maintain_order="left"),
        ]
    ).unique(["source", "target_text"], keep="first")
    pairs = pairs.join(named, on=["source", "target_text"], how="left", maintain_order="left")
    made = pl.Series([f"T{key:016x}" for key in keys("concept", "", pairs["target_text"])], dtype=pl.String)
    return pairs.with_columns(pl.col("concept").fill_null(made))


def _spellings(
    graph: Reader, name: str, concepts: pl.DataFrame, terms: pl.DataFrame, preferred: pl.DataFrame
) -> pl.DataFrame:
    """Of one stream. A concept prefers its first spelling in `preferred`, or else its commonest."""
    stream = find_stream(graph, name)
    used = stream_usage(graph, name, terms).join(concepts, on="concept", how="semi").drop("text")
    preferred = preferred.unique("concept", keep="first")
    listed = [preferred, terms.select("concept", spelling="display")]
    if not language(stream.language, stream.low_resource).spaced:
        # Such as the simplified form of a name that only Taiwan's papers print.
        listed.append(
            terms.select("concept", spelling="text").filter(~pl.col("spelling").str.contains(r"\p{Ll}"))
        )
    unseen = pl.concat(listed).unique().join(used, on=["concept", "spelling"], how="anti")
    spellings = pl.concat([used, unseen.with_columns(stories=pl.lit(0, pl.Int64))], how="diagonal")
    commonest = spellings.sort(-pl.col("stories"), "spelling").select("concept", "spelling")
    chosen = pl.concat([preferred, commonest]).unique("concept", keep="first").with_columns(preferred=True)
    return spellings.join(chosen, on=["concept", "spelling"], how="left").with_columns(
        pl.col("preferred").fill_null(False), language=pl.lit(stream.language)
    )
