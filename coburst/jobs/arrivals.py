"""Stories on their way into a stream: their language, and those among them that are in another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain

import polars as pl

from coburst.cypher.streams import Stream
from coburst.errors import InputError
from coburst.languages import language
from coburst.languages.recognise import FEWEST_TO_RECOGNISE, languages_of
from coburst.readers import Skipped, Stories
from coburst.readers.stories import skipped_summary

LONGEST_STREAM_NAME = 100


class Arrivals:
    """Only the first batch is read at once. A `code` is the user's word that all are in that language."""

    def __init__(
        self, name: str | None, batches: Iterable[Stories], code: str | None, low_resource: bool
    ) -> None:
        self.code, self.low_resource = code, low_resource
        self.skipped: list[Skipped] = []
        #: The stories in other languages than the stream's, by language.
        self.strangers: defaultdict[str, list[Stories]] = defaultdict(list)
        self._rest = self._usable(batches)
        if (first := next(self._rest, None)) is None:
            raise InputError(f"There are no usable stories. {skipped_summary(self.skipped)}".strip())
        self._first = first
        self.name = self.language + "-low-resource" * low_resource if name is None else name
        if not self.name.strip() or len(self.name) > LONGEST_STREAM_NAME or not self.name.isprintable():
            raise InputError(f"A stream's name has 1 to {LONGEST_STREAM_NAME} printable characters")

    @cached_property
    def language(self) -> str:
        return language(self.code or self._first_languages[0]).code

    @cached_property
    def _first_languages(self) -> tuple[str, pl.Series]:
        return languages_of(self._first.openings())

    def batches(self, own: str) -> Iterator[Stories]:
        """The stories that are not clearly in another language than `own`."""
        for batch in chain([self._first], self._rest):
            if self.code:
                yield batch
                continue
            is_recognised = batch is self._first and self._first_languages[0] == own
            _, codes = self._first_languages if is_recognised else languages_of(batch.openings(), own)
            for code in codes.filter(codes != own).unique().sort():
                self.strangers[code].append(batch.where(codes == code))
            if (codes == own).any():
                yield batch.where(codes == own)

    def skip_strangers(self, code: str, reason: str) -> None:
        places = pl.concat(batch.places for batch in self.strangers.pop(code))
        self.skipped += [Skipped(file, line, reason) for file, line in places.iter_rows()]

    def check_fits(self, stream: Stream) -> None:
        is_telling = self.code or self._first.frame.height >= FEWEST_TO_RECOGNISE
        # A file of two languages may be loaded for the sake of its second.
        if is_telling and stream.language not in ([self.language] if self.code else self._first_languages[1]):
            hint = "" if self.code else f", or pass --language {stream.language} if they belong there"
            raise InputError(
                f"'{self.name}' is in {stream.language} and these stories in {self.language}: "
                f"use another --stream{hint}"
            )
        if self.low_resource and not stream.low_resource:
            raise InputError(f"'{self.name}' was first loaded without --low-resource: use another --stream")

    def check_against(self, other: "Arrivals") -> None:
        if self.name == other.name:
            raise InputError(
                f"Both sides would be the stream '{self.name}', one in {self.language} and one in "
                f"{other.language}: name them with --source-stream and --target-stream. "
                "If a language is wrong, use coburst load with --language"
            )

    def _usable(self, batches: Iterable[Stories]) -> Iterator[Stories]:
        for batch in batches:
            self.skipped += batch.skipped
            if batch.frame.height:
                yield replace(batch, skipped=())
