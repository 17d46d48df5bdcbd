"""The pages: one HTML document that holds its script and style, and may load nothing from elsewhere.

Served, it asks the HTTP API for its data. As a snapshot, it holds the same answers, packed.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from string import Template

import msgspec

#: A snapshot's records lie in so many parts, of which a page unpacks only those that it needs.
SHARDS = 128

_HERE = Path(__file__).parent
#: They share one scope, and each uses only those before it until the last starts the router.
_SCRIPTS = (
    *("dom", "source", "snapshot", "router", "parts", "charts", "decisions", "pair", "stories"),
    *("news", "entities", "terms", "bursts", "search", "review", "annotate", "connect", "start"),
)
_STYLES = ("base", "parts", "pages")


def render(parts: Mapping[str, bytes] | None = None) -> str:
    """With the `packed` parts of a snapshot, or else for a server."""
    queries = {path.stem: path.read_text(encoding="utf-8") for path in sorted(_HERE.glob("queries/*.cypher"))}
    script = "\n".join(
        [
            f'"use strict";\nconst SHARDS = {SHARDS}, QUERIES = {json.dumps(queries)};',
            *(_asset(f"scripts/{name}.js") for name in _SCRIPTS),
        ]
    )
    style = "\n".join(_asset(f"styles/{name}.css") for name in _STYLES)
    data = "\n".join(
        f'<script type="application/gzip" id="part-{name}">{b64encode(part).decode()}</script>'
        for name, part in (parts or {}).items()
    )
    policy = (
        f"default-src 'none'; script-src '{_hash(script)}'; style-src '{_hash(style)}'; img-src data:; "
        f"base-uri 'none'; form-action 'none'"
    ) + ("" if parts else "; connect-src 'self'")
    return Template(_asset("page.html")).substitute(policy=policy, style=style, script=script, data=data)


def packed(content: object) -> bytes:
    return gzip.compress(msgspec.json.encode(content), compresslevel=6, mtime=0)


def shard_of(text: str) -> int:
    """As in snapshot.js."""
    return sum(map(ord, text)) % SHARDS


def _asset(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
