"""A term base in TBX, version 2 or 3, as pairs of terms."""

import re
from collections import defaultdict
from itertools import product
from xml.etree.ElementTree import Element

import polars as pl

from coburst.errors import InputError
from coburst.languages import bare_code
from coburst.readers.files.source import Source
from coburst.readers.files.xml import elements, language_of, tag_of, text_of

# The first element, after any declaration, comments and DOCTYPE.
_ROOT = re.compile(r"(?:<!--.*?-->|<[?!][^<>]*>?|[\s\]>])*+<(?:\w+:)?(?:martif|tbx)[\s>]", re.S | re.I)
# The standard says "deprecatedTerm-admn-sts" and "supersededTerm-admn-sts"; tools have words of their own.
_DO_NOT_USE = re.compile(r"deprecated|superseded|obsolete|forbidden|not ?recommended", re.I)
_STATUS_FIELD = re.compile(r"status|normativeAuthorization", re.I)


def is_tbx(file: Source) -> bool:
    """Whether the name or the first element says so. The file can still be read afterwards."""
    return file.suffix == "tbx" or bool(_ROOT.match(file.start))


def read_tbx(file: Source, languages: tuple[str, str]) -> pl.DataFrame:
    """Columns `source` and `target`: within each entry, every term of one language with each of the other.

    Regions and scripts are ignored, so "zh" takes both zh-CN and zh-TW. Deprecated terms are left out.
    """
    source, target = map(bare_code, languages)
    found: set[str] = set()
    pairs: list[tuple[str, str]] = []
    for terms in map(_terms, elements(file, "TBX", "termEntry", "conceptEntry")):
        found.update(terms)
        pairs += product(terms.get(source, ()), terms.get(target, ()))
    if not found:
        raise InputError(f"{file.name} has no TBX entries with a language and a term.")
    if missing := sorted({source, target} - found):
        raise InputError(
            f"{file.name} has no terms in {' or '.join(missing)}. Its languages: {', '.join(sorted(found))}."
        )
    if not pairs:
        raise InputError(f"{file.name} has no entry with a term in use in both {source} and {target}.")
    return pl.DataFrame(list(dict.fromkeys(pairs)), {"source": pl.String, "target": pl.String}, orient="row")


def _terms(entry: Element) -> dict[str, list[str]]:
    """Each language's terms that are in use. A language set holds a tig, ntig or termSec for each term."""
    terms = defaultdict[str, list[str]](list)
    for section in entry:
        code = language_of(section)
        if code and tag_of(section) in ("langSet", "langSec"):
            in_use = (group for group in section if not any(map(_says_deprecated, group.iter())))
            texts = (text_of(term) for group in in_use for term in group.iterfind(".//{*}term"))
            terms[code] += filter(None, texts)
    return terms


def _says_deprecated(element: Element) -> bool:
    """A field is named by its `type`, or in the other style of TBX 3 by its tag."""
    return bool(
        _STATUS_FIELD.search(element.get("type", tag_of(element))) and _DO_NOT_USE.match(text_of(element))
    )
