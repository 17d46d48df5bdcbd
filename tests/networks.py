"""Streams and networks for tests, built in memory from made-up stories."""

import json
from datetime import date, timedelta
from pathlib import Path

import polars as pl

from coburst.cypher.results import CORRECTIONS
from coburst.decipher.lexicon import from_pairs
from coburst.decipher.seeds import prior_knowledge
from coburst.jobs.methods import decipher_streams
from coburst.languages import language
from coburst.loader.corpus import pack, unpack
from coburst.loader.cutting import Vocabulary, cut_stories
from coburst.loader.network import build_network
from coburst.loader.terms import find_terms

EXAMPLES = Path(__file__).parent.parent / "examples"


def example(code):
    return [json.loads(line) for line in (EXAMPLES / f"{code}.jsonl").read_text("utf-8").splitlines()]


def example_stories(code):
    return [(int(story["date"][-2:]), story["title"], story["text"]) for story in example(code)]


def corpus_of(language, stories):
    """From a frame of `date`, `title` and `text`. A story's key is its row number."""
    vocabulary, cut = Vocabulary(), cut_stories(language, stories["title"], stories["text"])
    packed, row = pack(vocabulary.tokens_of(cut), cut.offsets), pl.int_range(pl.len())
    return unpack(language, vocabulary.spellings, stories.select("date", packed, key=row, id=row, digest=row))


def terms_of(code, stories, low_resource=False):
    """Stories are (day, text) or (day, title, text)."""
    rows = [(date(2024, 1, 1) + timedelta(day), *["", *rest][-2:]) for day, *rest in stories]
    frame = pl.DataFrame(rows, {"date": pl.Date, "title": pl.String, "text": pl.String}, orient="row")
    return find_terms(corpus_of(language(code, low_resource), frame))


def network_of(code, stories, low_resource=False):
    return build_network(terms_of(code, stories, low_resource))


def lexicon_of(pairs):
    return from_pairs(pl.DataFrame(list(pairs), {"source": pl.String, "target": pl.String}, orient="row"))


def knowledge_of(streams, lexicon, size=None):
    no_corrections = pl.DataFrame(schema=CORRECTIONS)
    return prior_knowledge(streams.source.terms, streams.target.terms, lexicon, size, no_corrections)


def deciphered(streams, lexicon, settings):
    return decipher_streams(streams, *knowledge_of(streams, lexicon, settings.lexicon_size), settings)


def best(result):
    """Each mined term's best translation and its score."""
    rows = result.translations.filter(~pl.col("seed"), rank=1).select("source", "target", "score").rows()
    displays = result.target.terms.table["display"]
    return {result.source.terms.texts[own]: (displays[other], score) for own, other, score in rows}
