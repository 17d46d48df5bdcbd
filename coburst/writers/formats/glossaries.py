"""Lists of term pairs for other tools: DeepL, MUSE, SSSOM and spaCy."""

import json
import math
import uuid
from typing import BinaryIO
from urllib.parse import quote

import polars as pl
import polars.selectors as cs

from coburst.version import __version__
from coburst.writers.formats.results import Results
from coburst.writers.formats.tabular import as_text, tab_separated

MAX_DEEPL_BYTES = 1024


def _write_pairs(pairs: pl.DataFrame, separator: str, file: BinaryIO) -> None:
    rows = as_text(pairs.select("source", "target"))
    file.write(rows.write_csv(separator=separator, include_header=False, quote_style="never").encode())


def write_deepl(results: Results, file: BinaryIO) -> None:
    """DeepL takes one target for each source, and no header."""
    pairs = results.spellings().filter(pl.all_horizontal(cs.string().str.len_bytes() <= MAX_DEEPL_BYTES))
    _write_pairs(pairs.unique("source", keep="first", maintain_order=True), "\t", file)


def write_muse(results: Results, file: BinaryIO) -> None:
    """Two tokens to a line, so underscores join the words of a name."""
    _write_pairs(results.pairs().with_columns(cs.string().str.replace_all(" ", "_")), " ", file)


def write_spacy(results: Results, file: BinaryIO) -> None:
    """The arguments of KnowledgeBase.add_alias, which refuses probabilities that add up to more than 1."""
    pairs = _entity_aliases(results) if results.kind == "entities" else results.spellings()
    aliases = pairs.group_by("source", maintain_order=True).agg("target", pl.col("score").clip(0))
    for alias, entities, scores in aliases.iter_rows():
        total = max(sum(scores), 1)
        shares = scores if total == 1 else [math.floor(score / total * 1e6) / 1e6 for score in scores]
        record = {"alias": alias, "entities": entities, "probabilities": shares}
        file.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")


def _entity_aliases(results: Results) -> pl.DataFrame:
    """All spellings, with the ids that the spaCy component gives. Namesakes share one by their stories."""
    spellings = results.entity_spellings().select(
        "stories", source="spelling", target=pl.coalesce("kb_id", "entity")
    )
    aliases = spellings.group_by("source", "target", maintain_order=True).max()
    stories = pl.col("stories").clip(1)
    return aliases.with_columns(score=(stories / stories.sum().over("source") * 1e6).floor() / 1e6)


def write_sssom(results: Results, file: BinaryIO) -> None:
    """Terms have no identifiers of their own, so each gets a URN made of its language and its text."""
    pairs = results.pairs()

    def identifiers(side: str, language: str) -> pl.Series:
        return pl.Series(
            [f"{_prefix(language)}:{quote(term, safe='')}" for term in pairs[side]], dtype=pl.String
        )

    mappings = pairs.with_columns(
        subject_id=identifiers("source", results.source_language),
        subject_label="source",
        predicate_id=pl.lit("skos:exactMatch"),
        object_id=identifiers("target", results.target_language),
        object_label="target",
        mapping_justification=pl.lit("semapv:CompositeMatching"),
        confidence=pl.col("score").clip(0, 1),
    )
    body = tab_separated(mappings.drop(pairs.columns))
    languages = dict.fromkeys((results.source_language, results.target_language))
    header = [
        "curie_map:",
        *(f"  {_prefix(language)}: 'urn:coburst:term:{quote(language, safe='')}:'" for language in languages),
        f"mapping_set_id: {uuid.uuid5(uuid.NAMESPACE_URL, body.decode()).urn}",
        "license: https://w3id.org/sssom/license/unspecified",
        "mapping_tool: coburst",
        f"mapping_tool_version: '{__version__}'",
    ]
    file.write("".join(f"#{line}\n" for line in header).encode() + body)


def _prefix(language: str) -> str:
    return "coburst_" + "".join(filter(str.isalnum, language))
