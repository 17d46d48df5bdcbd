"""Text without the HTML tags or a terminal's colour codes that it was copied with."""

import html
import re

_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_HIDDEN = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"</?(?:p|br|div|li|tr|td|h[1-6]|blockquote|figcaption)\b[^<>]*>", re.IGNORECASE)
# Also references too long to be any character, on which html.unescape fails.
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|&#\d{20,};?")
_HAN = "\u2e80-\u9fff\uff00-\uffef"
_WRAPPED_HAN = re.compile(f"(?<=[{_HAN}])[ \r]?\n ?(?=[{_HAN}])")


def plain_text(markup: str) -> str:
    """The words without their tags, a paragraph to a line."""
    paragraphs = _BREAK.split(_WRAPPED_HAN.sub("", _HIDDEN.sub("", markup)))
    lines = (" ".join(html.unescape(_TAG.sub("", paragraph)).split()) for paragraph in paragraphs)
    return "\n".join(filter(None, lines))


def uncoloured(text: str) -> str:
    return _COLOUR.sub("", text)


def plain_term(term: str) -> str:
    """A listed term as it would stand in a sentence."""
    is_marked = "<" in term or "&" in term or "\x1b" in term
    return " ".join(plain_text(uncoloured(term)).split()) if is_marked else term
