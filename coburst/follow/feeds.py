"""What is new in a feed."""

import logging
import time
from dataclasses import replace
from urllib.parse import urlsplit

import polars as pl
from xxhash import xxh3_64_intdigest

from coburst.cypher.follow import Mark
from coburst.errors import InputError
from coburst.follow.config import Config
from coburst.follow.fetch import fetch
from coburst.readers import ReadOptions, Stories, read_feed

log = logging.getLogger("coburst")


def feed_name(url: str) -> str:
    """The address without its password or query, which may be secret."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}{'?...' * bool(parts.query)}"


def poll_feed(url: str, last: Mark, config: Config, options: ReadOptions) -> tuple[Stories | None, Mark]:
    """The feed's stories, unless it is as it was, and the mark to keep once they are loaded."""
    name = feed_name(url)
    if (wait := (last.not_before or 0) - time.time()) > 0:
        log.info("%s", f"{name} is left alone for {wait:,.0f} s more, as its server asked.")
        return None, last
    fetched = fetch(url, name, last.etag, last.last_modified, config.timeout, config.max_feed_bytes)
    if fetched is None:
        return None, last
    # Many servers ignore conditional requests.
    mark = Mark(name, frozenset({xxh3_64_intdigest(fetched.body) >> 1}), fetched.etag, fetched.last_modified)
    if mark.prints == last.prints:
        return None, mark
    try:
        stories = read_feed(fetched.body, name, date_order=options.date_order)
    except InputError:
        # Servers often name a charset by default, so the feed's own word comes first.
        if not (encoding := options.encoding or fetched.charset):
            raise
        stories = read_feed(fetched.body, name, encoding, options.date_order)
    return replace(stories, frame=_with_own_ids(stories.frame, url), trust_ids=options.trust_ids), mark


def _with_own_ids(stories: pl.DataFrame, url: str) -> pl.DataFrame:
    """Two outlets may each have a story 1234, so an id that is no URI says whose it is."""
    parts, guid = urlsplit(url), pl.col("id")
    is_uri = guid.str.contains(r"(?i)^([a-z][a-z0-9+.-]*://|urn:|tag:)")
    return stories.with_columns(
        id=pl.when(is_uri).then(guid).otherwise(pl.lit(f"{parts.hostname}{parts.path}#") + guid)
    )
