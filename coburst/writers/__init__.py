"""Results as files. This module holds only names, so that the command line can import it quickly."""

KINDS = (
    "translations",
    "alignments",
    "synonyms",
    "senses",
    "phrases",
    "stories",
    "dictionary",
    "entities",
    "mentions",
    "termbase",
    "missing-aliases",
    "missing-entities",
    "events",
    "event-stories",
)

# Each format with the endings of the file names that choose it. The longest ending that fits wins.
FORMATS = {
    "tsv": (".tsv", ".txt", ".tab"),
    "csv": (".csv",),
    "xlsx": (".xlsx",),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "parquet": (".parquet",),
    "tbx": (".tbx",),
    "tbx2": (".v2.tbx",),
    "tbx3": (".v3.tbx",),
    "deepl": (".deepl.tsv", ".deepl"),
    "muse": (".muse.txt", ".muse"),
    "sssom": (".sssom.tsv", ".sssom"),
    "spacy": (".spacy.jsonl", "aliases.jsonl"),
    "graphml": (".graphml",),
    "trec": (".trec", ".run"),
}
