"""Text without the HTML tags or a terminal's colour codes that it was copied with."""

import html
import re

import polars as pl

_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_HIDDEN = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"</?(?:p|br|div|li|tr|td|h[1-6]|blockquote|figcaption)\b[^<>]*>", re.IGNORECASE)
# Also references too long to be any character, on which html.unescape fails.
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|&#\d{20,};?")
_REFERENCE = re.compile(r"&(?:#\d+|#[xX][\da-fA-F]+|[A-Za-z][A-Za-z\d]{0,31});?")
#: What only HTML has. Angle brackets alone may be quotation marks, or arithmetic.
_IS_HTML = r"(?i)</[a-z]\w*\s*>|<(p|br|hr|img)\b[^<>]*>|&(#\w+|[a-z]{2,8}\d?);"
_BOLD = re.compile(r"^\*\*(.+)\*\*$")
_HAN = "\u2e80-\u9fff\uff00-\uffef"
_WRAPPED_HAN = re.compile(f"(?<=[{_HAN}])[ \r]?\n ?(?=[{_HAN}])")
_LINE_WRAP = re.compile(r"(?<=(\S))([ \t]*\r?\n[ \t]*)(?=(\S))")
_HAN_LETTER = re.compile(f"[{_HAN}]")


def unwrapped(text: str) -> str:
    """Mend the words that were cut where lines were wrapped at a fixed width."""

    def mend(wrap: re.Match[str]) -> str:
        before, gap, after = wrap.groups()
        line = text[text.rfind("\n", 0, wrap.start()) + 1 : wrap.start()]
        if not _HAN_LETTER.search(line + after):
            is_cut = before == "-" and after.isalnum() and line[-2:-1].isalnum()
        elif (before + after).isascii():
            # Chinese is cut anywhere, even inside 2023 or NATO. But "New" and "York" were two words.
            is_cut = not gap.strip("\r\n") and not (before.islower() and after.isupper())
        else:
            is_cut = True
        return "" if is_cut else gap

    return _LINE_WRAP.sub(mend, text)


def plain_text(markup: str) -> str:
    """The words without their tags, a paragraph to a line."""
    paragraphs = _BREAK.split(_WRAPPED_HAN.sub("", _HIDDEN.sub("", markup)))
    lines = (" ".join(html.unescape(_TAG.sub("", paragraph)).split()) for paragraph in paragraphs)
    return "\n".join(filter(None, lines))


def plain_texts(texts: pl.Series) -> pl.Series:
    """Those that are HTML become plain text."""
    marked = texts.str.contains(_IS_HTML).arg_true()
    return texts.clone().scatter(marked, [*map(plain_text, texts[marked])]) if len(marked) else texts


def blanked_markup(texts: pl.Series) -> pl.Series:
    """What `plain_texts` keeps, in its old places. Tags become spaces, and accents fill up an &amp;."""

    def blank(found: re.Match[str]) -> str:
        return " " * len(found[0])

    def unescape(found: re.Match[str]) -> str:
        return html.unescape(found[0]).ljust(len(found[0]), "\u0301")

    def blanked(markup: str) -> str:
        return _REFERENCE.sub(unescape, _TAG.sub(blank, _HIDDEN.sub(blank, markup)))

    marked = texts.str.contains(_IS_HTML).arg_true()
    return texts.clone().scatter(marked, [*map(blanked, texts[marked])]) if len(marked) else texts


def uncoloured(text: str) -> str:
    return _COLOUR.sub("", text)


def plain_term(term: str) -> str:
    """A listed term as it would stand in a sentence."""
    is_marked = "<" in term or "&" in term or "\x1b" in term
    return _BOLD.sub(r"\1", " ".join(plain_text(uncoloured(term)).split()) if is_marked else term)
