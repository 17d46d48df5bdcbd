"""Term bases in TBX."""

from itertools import groupby
from operator import itemgetter
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element

import polars as pl

from coburst.errors import InputError
from coburst.escaping import XML_LANG
from coburst.writers.formats.markup import add, write_xml
from coburst.writers.formats.results import Results
from coburst.writers.formats.term_base import cited, used_by


def write_tbx2(results: Results, file: BinaryIO) -> None:
    """TBX of 2008, the only version that OmegaT and Weblate read."""
    root = Element("martif", {"type": "TBX", XML_LANG: results.source_language})
    _fill(root, results, ("martifHeader", "termEntry", "langSet", "tig"))
    write_xml(root, file)


def write_tbx3(results: Results, file: BinaryIO) -> None:
    """TBX-Basic of 2019, which renamed the elements."""
    attributes = {"type": "TBX-Basic", "style": "dca", XML_LANG: results.source_language}
    root = Element("tbx", attributes, xmlns="urn:iso:std:iso:30042:ed-2")
    _fill(root, results, ("tbxHeader", "conceptEntry", "langSec", "termSec"))
    write_xml(root, file)


def _fill(root: Element, results: Results, tags: tuple[str, str, str, str]) -> None:
    spellings = _concept_for_each_pair(results) if results.term_base is None else results.term_base
    if spellings.is_empty():
        raise InputError(
            f"There is nothing to export as {results.kind}, and TBX cannot be empty. Try --min-score 0."
        )
    header_tag, entry_tag, language_tag, term_tag = tags
    description = add(add(add(root, header_tag), "fileDesc"), "sourceDesc")
    add(description, "p", "Names and terms found in news by coburst")
    body = add(add(root, "text"), "body")
    spellings = spellings.unique(["concept", "language", "spelling"], keep="first", maintain_order=True)
    for concept, group in groupby(spellings.iter_rows(named=True), itemgetter("concept")):
        rows = list(group)
        entry = add(body, entry_tag, attributes={"id": concept})
        add(entry, "note", _about(rows))
        for language, terms in groupby(rows, itemgetter("language")):
            section = add(entry, language_tag, attributes={XML_LANG: language})
            for term in terms:
                _add_term(add(section, term_tag), term)


def _concept_for_each_pair(results: Results) -> pl.DataFrame:
    pairs = results.pairs().with_columns(concept=pl.format("c{}", pl.int_range(1, pl.len() + 1)))
    languages = [results.source_language] * 2 + [results.target_language]
    return pairs.select(
        "concept",
        "score",
        spelling=pl.concat_list("source", "published", "target"),
        language=pl.lit(languages),
    ).explode("spelling", "language")


def _about(rows: list[dict[str, Any]]) -> str:
    """In one note, for TBX-Basic has no fields for these."""
    concept = rows[0]
    facts = {
        "score": float(f"{concept['score']:.6g}"),
        "type": concept.get("type"),
        "kbId": concept.get("kb_id"),
        "first in the news": min(filter(None, (row.get("first") for row in rows)), default=None),
    }
    return "; ".join(f"{name}: {value}" for name, value in facts.items() if value is not None)


def _add_term(section: Element, term: dict[str, Any]) -> None:
    add(section, "term", term["spelling"])
    if "preferred" in term:
        status = "preferred" if term["preferred"] else "admitted"
        add(section, "termNote", f"{status}Term-admn-sts", {"type": "administrativeStatus"})
    if term.get("context"):
        group = add(section, "descripGrp")
        add(group, "descrip", term["context"], {"type": "context"})
        add(group, "admin", cited(term), {"type": "source"})
        add(section, "note", used_by(term))
