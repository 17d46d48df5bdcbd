"""Whether two rows are versions of one story. In doubt they are two, for a wrong guess would lose one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

#: How many days a correction may move a story's date, if no address shows that it is the same.
NEAR_DAYS = 3
#: The share of their characters that like texts have in common. Unrelated ones have under half.
_ALIKE = 0.8
_COMPARED_CHARACTERS = 1000

_TRACKING = re.compile("utm_|fbclid|gclid")


class Version(NamedTuple):
    id: str
    #: Since 1970-01-01.
    day: int
    time: str | None
    title: str
    text: str
    url: str
    source: str
    #: False where the id is a hash that coburst made, so that an edit changes it.
    has_id: bool = True
    #: Those of `title`, `text` and `url` that other stories beside it have too, such as "Read more".
    stock: Sequence[str] = ()
    #: `address_of` its URL, unless that is stock.
    address: str = ""


def address_of(url: str) -> str:
    """The same however a link to a page is dressed. Empty for a site's front page, which is no one story."""
    url, _, fragment = re.sub(r"^(\w+://)?(www\.)?", "", url).partition("#")
    url, _, query = url.partition("?")
    host, _, path = url.partition("/")
    parameters = sorted(each for each in query.split("&") if each and not _TRACKING.match(each))
    page = [path.rstrip("/"), *parameters, fragment]
    return " ".join([host.lower(), *page]) if any(page) else ""


def is_same_story(earlier: Version, later: Version, in_one_file: bool = False) -> bool:
    """For two that have the same id, or none."""
    days, addresses = abs(later.day - earlier.day), {earlier.address, later.address}
    if days == 0 and (is_cut_short(earlier, later) or is_cut_short(later, earlier)):
        return True
    if len(addresses) == 1 and all(addresses):
        # Without an id it may be a page such as /weather/today, which has a new story every day.
        return later.has_id or days == 0 or (days <= NEAR_DAYS and _is_alike(earlier, later, strictly=True))
    if days > NEAR_DAYS or len({earlier.source, later.source} - {""}) > 1:
        return False
    if len(addresses) == 2 and all(addresses):
        # A new headline may bring a new address.
        return later.has_id and days == 0 and not in_one_file and _is_alike(earlier, later, strictly=True)
    if days:
        return later.has_id and _is_alike(earlier, later, strictly=True)
    has_equal_part = any(one == other for one, other in _telling_parts(earlier, later))
    if later.has_id:
        return has_equal_part or _is_alike(earlier, later)
    is_same_moment = later.time is not None and later.time[:5] == (earlier.time or "")[:5]
    return has_equal_part and (is_same_moment or _is_alike(earlier, later, strictly=True))


def is_cut_short(part: Version, whole: Version) -> bool:
    """Whether one is the other as a reader finds it while it is being written."""
    pairs = [(getattr(part, name), getattr(whole, name)) for name in ("title", "text", "url", "source")]
    broken = [start for start, field in pairs if start and start != field]
    return all(field.startswith(start) for start, field in pairs) and len(broken) <= 1


def _telling_parts(earlier: Version, later: Version) -> list[tuple[str, str]]:
    names = (name for name in ("title", "text") if name not in (*earlier.stock, *later.stock))
    pairs = ((getattr(earlier, name), getattr(later, name)) for name in names)
    return [pair for pair in pairs if all(pair)]


def _is_alike(earlier: Version, later: Version, strictly: bool = False) -> bool:
    """`strictly`, other numbers make another story: today's exchange rates are worded like yesterday's."""
    shared = length = 0.0
    for one, other in _telling_parts(earlier, later):
        one, other = one[:_COMPARED_CHARACTERS].casefold(), other[:_COMPARED_CHARACTERS].casefold()
        own_numbers, other_numbers = (set(re.findall(r"\d+", each)) for each in (one, other))
        if strictly and own_numbers - other_numbers and other_numbers - own_numbers:
            return False
        # A story that has grown is still the same, so the starts are compared too.
        size = min(len(one), len(other))
        likeness = map(Indel.normalized_similarity, (one, one[:size]), (other, other[:size]))
        shared, length = shared + size * max(likeness), length + size
    return shared >= _ALIKE * length > 0
