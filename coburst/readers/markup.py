"""Stories in markup: Gigaword SGML, and feeds in RSS, Atom or JSON."""

import io
import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from coburst.errors import InputError
from coburst.plain_text import plain_text, unwrapped
from coburst.readers.files.columns import FEED
from coburst.readers.files.records import cell, json_documents, record_tables
from coburst.readers.files.source import MAX_LINE_BYTES, MEGABYTE, Source
from coburst.readers.files.xml import utf8_xml

MAX_FEED_BYTES = 32 * MEGABYTE
Record = tuple[int, Any]

_DOC = re.compile(r"<DOC[\s>]", re.IGNORECASE)
_JSON_FEED = re.compile(rb'"version"\s*:\s*"https?:[\\/]+jsonfeed\.org')


def sgml_records(source: Source) -> Iterator[Record]:
    """Each <DOC> with the number of the line it starts on."""
    pieces: list[str] = []
    start = size = 0
    for number, line in enumerate(source.lines(), 1):
        for place, piece in enumerate(_DOC.split(line)):
            if place:
                if start:
                    yield start, _document("".join(pieces))
                pieces, start, size = [], number, 0
            pieces.append(piece)
        size += len(line)
        if size > MAX_LINE_BYTES:
            raise InputError(f"{source.name}, line {start}: a <DOC> is over {MAX_LINE_BYTES // MEGABYTE} MB.")
    if start:
        yield start, _document("".join(pieces))
    elif "".join(pieces).strip():
        raise InputError(f"{source.name} has no <DOC>, so it is not Gigaword SGML. Check --format.")


def _document(markup: str) -> dict[str, str | None] | ValueError:
    def element(name: str) -> str:
        inside = re.search(rf"<{name}>(.*?)(?:</{name}>|\Z)", markup, re.IGNORECASE | re.DOTALL)
        return plain_text(unwrapped(inside[1])) if inside else ""

    if not re.search(r"</DOC\s*>", markup, re.IGNORECASE):
        return ValueError("a <DOC> that is not closed")
    attribute = re.search(r"""\bid\s*=\s*["']?([^"'\s>]+)""", markup.partition(">")[0], re.IGNORECASE)
    name = attribute[1] if attribute else element("DOCNO")
    parts = re.match(r"(\D*?)_?(\d{8})", name)  # XIN_CMN_20100305.0001
    return {
        "id": name,
        "date": parts[2] if parts else element("DATE_TIME"),
        "title": element("HEADLINE"),
        "text": element("TEXT"),
        "source": parts and parts[1],
    }


def is_json_feed(data: bytes) -> bool:
    return bool(_JSON_FEED.search(data))


def feed_tables(records: Iterator[Record]) -> Iterator[pl.DataFrame]:
    return (table.with_columns(pl.lit(True).alias(FEED)) for table in record_tables(records))


def json_feed_records(name: str, text: str) -> Iterator[Record]:
    """Each item with its place in the feed. It keeps its own fields too, for the options to name."""
    number = 0
    for feed in json_documents(name, text):
        if not isinstance(feed, dict) or not isinstance(feed.get("items"), list):
            raise InputError(f"{name} is a JSON Feed without a list of items.")
        for item in feed["items"]:
            number += 1
            if isinstance(item, dict):
                item |= {
                    "date": item.get("date_published") or item.get("date_modified"),
                    "title": item.get("title"),
                    "text": item.get("content_text") or plain_text(cell(item.get("content_html")) or ""),
                    "url": item.get("url") or item.get("external_url"),
                    "source": feed.get("title"),
                }
            yield number, item


def feed_records(name: str, data: bytes, encoding: str | None = None) -> Iterator[Record]:
    """Each entry with its place in the feed. `encoding` overrides the one that the feed declares."""
    if len(data) > MAX_FEED_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_FEED_BYTES // MEGABYTE} MB for a feed.")
    if not (re.match(rb"[^<{]{0,99}\{", data) and is_json_feed(data)):
        return _xml_feed_records(name, utf8_xml(name, data, encoding))
    try:
        return json_feed_records(name, data.decode(encoding or "utf-8"))
    except (UnicodeError, LookupError):
        raise InputError(
            f"{name} is not {encoding or 'UTF-8'} text. Name its encoding with --encoding."
        ) from None


def _xml_feed_records(name: str, text: bytes) -> Iterator[Record]:
    import feedparser

    if b"<!ENTITY" in text:
        raise InputError(f"{name} declares XML entities, which coburst refuses to expand.")
    try:
        # Given bytes or text, feedparser would try them as a path or an address.
        feed = feedparser.parse(io.BytesIO(text), sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its lenient parser fails in many ways on broken markup
        raise InputError(f"{name} is too broken to read as a feed ({error}).") from error
    if not feed.get("version"):
        raise InputError(f"{name} is not an RSS or Atom feed.")
    if feed.bozo and not re.search(rb"</(\w+:)?(rss|feed|RDF)\s*>", text[-4096:]):
        raise InputError(f"{name} is a feed that breaks off before its end.")
    outlet = _detail(feed.feed.get("title_detail"))
    for number, entry in enumerate(feed.entries, 1):
        fields = dict(entry)
        texts = [_detail(detail) for detail in (*fields.get("content", ()), fields.get("summary_detail"))]
        record = {
            "id": fields.get("id") or None,
            "date": fields.get("published") or fields.get("updated") or fields.get("created"),
            "title": _detail(fields.get("title_detail")),
            "text": max(texts, key=len),
            "url": _link(fields),
            "source": fields.get("source", {}).get("title") or outlet,
        }
        yield number, record


def _link(entry: dict[str, Any]) -> str | None:
    """For want of a link, feedparser gives the id, which need not be an address."""
    link: str = entry.get("link", "")
    return link if link != entry.get("id") or "://" in link else None


def _detail(detail: Any) -> str:
    """Its words, if it has any: Atom's content may also be a picture or a sound."""
    if not detail or detail["type"].startswith(("image/", "audio/", "video/")):
        return ""
    return plain_text(detail["value"]) if "html" in detail["type"] else str(detail["value"])
