"""Stories' ids, and which earlier story a row corrects. Files numbered from 1 share ids, but no stories."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import starmap

import polars as pl
import xxhash

from coburst.readers.files.columns import FEED, LINE
from coburst.readers.likeness import NEAR_DAYS, Version, address_of, is_cut_short, is_same_story

CONTENT = ("date", "title", "text", "url", "source")
#: How the id ends that a story without one is given. `follow` puts a feed's address in front.
MADE_ID = "(.*#)?[0-9a-f]{20}"
#: Of the earlier stories that have one thing in common with a row, only so many are compared with it.
_MOST_COMPARED = 20


def made_ids(stories: pl.DataFrame) -> pl.Series:
    """A hash of each story's content, the same in every format and on every machine."""
    content = pl.concat_str(pl.col(CONTENT).cast(pl.String).fill_null(""), separator="\x1f").cast(pl.Binary)
    hashes = [xxhash.xxh3_128_hexdigest(story)[:20] for story in stories.select(content).to_series()]
    return pl.Series("id", hashes, pl.String)


def lack_ids(stories: pl.DataFrame) -> pl.Series:
    """Whether each story came without an id."""
    looks_made = stories["id"].str.contains(f"^{MADE_ID}$")
    chosen = stories.filter(looks_made)
    return looks_made.scatter(looks_made.arg_true(), chosen["id"].str.tail(20) == made_ids(chosen))


def with_stock(stories: pl.DataFrame, story: pl.Expr, *among: str) -> pl.DataFrame:
    """Adds `Version.stock`: what several values of `story` share, among the rows that agree in `among`."""
    shared = (
        pl.when(story.n_unique().over(pl.col(name).hash(), *among) > 1).then(pl.lit(name))
        for name in ("title", "text", "url")
    )
    return stories.with_columns(stock=pl.concat_list(shared).list.drop_nulls())


def versions(stories: pl.DataFrame) -> list[Version]:
    """From the columns of a story, `has_id` and `stock`."""
    texts = pl.col("title", "text", "url", "source").fill_null("")
    rows = stories.select("id", pl.col("date").to_physical(), "time", texts, "has_id", "stock").rows()
    return [
        story if "url" in story.stock else story._replace(address=address_of(story.url))
        for story in starmap(Version, rows)
    ]


class Shelf:
    """Stories by what a later version would have in common with them, so that few are compared."""

    def __init__(self) -> None:
        self._places: defaultdict[Hashable, dict[int, Version]] = defaultdict(dict)

    def add(self, number: int, story: Version) -> None:
        for place in _places(story, looking=False):
            self._places[place][number] = story

    def remove(self, number: int, story: Version) -> None:
        for place in _places(story, looking=False):
            del self._places[place][number]

    def candidates(self, story: Version) -> Iterator[tuple[int, Version]]:
        """The likeliest first."""
        seen = set()
        for place in _places(story, looking=True):
            latest = reversed(self._places.get(place, {}).items())
            for _, (number, earlier) in zip(range(_MOST_COMPARED), latest, strict=False):
                if number not in seen:
                    seen.add(number)
                    yield number, earlier


def _places(story: Version, looking: bool) -> Iterator[Hashable]:
    name = story.id if story.has_id else None
    if address := story.address:
        yield name, address
    if story.has_id:
        days = sorted(range(-NEAR_DAYS, NEAR_DAYS + 1), key=abs) if looking else [0]
        yield from ((name, story.day + apart) for apart in days)
        return
    yield story.day, story.title, story.text
    # A row that was cut short is found by the longest of these starts that it has.
    for field in ("title", "text"):
        text = getattr(story, field)
        lengths = [length for length in (32, 8, 1) if length <= len(text)]
        yield from ((field, story.day, text[:length]) for length in lengths[: None if looking else 1])


def superseded(rows: pl.DataFrame, trust_ids: bool) -> pl.Series:
    """For each row, with its `_file`, why a later one takes its place; null if none does."""
    reasons = pl.Series([None] * rows.height, dtype=pl.String)
    is_copied = ~rows.select(pl.struct("id", *CONTENT).is_last_distinct()).to_series()
    reasons = reasons.scatter(is_copied.arg_true(), "the same story comes again later")
    rows = rows.with_row_index().filter(~is_copied)
    if trust_ids:
        corrected = rows.filter(~pl.col("id").is_last_distinct())["index"].to_list()
    else:
        corrected = list(_corrected(rows))
    return reasons.scatter(sorted(corrected), "corrected by a later version of the same story")


def _corrected(rows: pl.DataFrame) -> Iterator[int]:
    is_doubtful = rows["id"].is_duplicated()
    rows = rows.with_columns(has_id=~lack_ids(rows) if rows["_file"].n_unique() > 1 else True)
    if not (is_doubtful := is_doubtful | ~rows["has_id"]).any():
        return
    # A feed shows each story once, whatever its guids say.
    story = pl.when(FEED).then(pl.col(LINE).cast(pl.String)).otherwise("id")
    rows = with_stock(rows, story, "_file").filter(is_doubtful)
    shelf, files = Shelf(), dict(rows.select("index", "_file").rows())
    places = rows.select("index", "_file", FEED).rows()
    for (number, file, is_feed), later in zip(places, versions(rows), strict=True):
        same = (
            (place, earlier)
            for place, earlier in shelf.candidates(later)
            if files[place] != file or (later.has_id and not is_feed)
            if is_same_story(earlier, later, files[place] == file)
        )
        if found := next(same, None):
            if not later.has_id and is_cut_short(later, found[1]):
                yield number
                continue
            shelf.remove(*found)
            yield found[0]
        shelf.add(number, later)
