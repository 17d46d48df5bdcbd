"""The report: one HTML file that holds its data, its script and its style, and may load nothing else."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any


def render(content: dict[str, Any]) -> str:
    """The users' text is in the page as JSON only, which the script shows as text."""
    style, script = (
        _asset("report.css"),
        "\n".join(map(_asset, ("common.js", "pair.js", "bursts.js", "glossary.js"))),
    )
    # Without "<", no text can end its element.
    data = json.dumps(content, ensure_ascii=False, separators=(",", ":"), default=str).replace("<", "\\u003c")
    return Template(_asset("page.html")).substitute(
        style=style, style_hash=_hash(style), script=script, script_hash=_hash(script), data=data
    )


def _asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
