"""One stream's new stories in one round. A feed or file that fails costs only its own."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain
from pathlib import Path

from coburst.cypher.follow import Mark, read_marks, write_marks
from coburst.cypher.graph import Graph
from coburst.cypher.keys import key
from coburst.errors import InputError
from coburst.follow.config import Config, Watched
from coburst.follow.feeds import feed_name, poll_feed
from coburst.follow.fetch import BusyError
from coburst.follow.folders import File, folder_files, groups, settled
from coburst.languages.recognise import FEWEST_TO_RECOGNISE, languages_of
from coburst.readers import Skipped, Stories, story_batches

_FEEDS_AT_ONCE = 4


class Intake:
    def __init__(
        self, graph: Graph, watched: Watched, language: str | None, report: Callable[[InputError], None]
    ) -> None:
        self.graph, self.watched, self._language, self._report = graph, watched, language, report
        self.skipped: list[Skipped] = []
        self._stored = read_marks(graph, watched.name)
        self._marks: dict[int, Mark] = {}

    def batches(self, config: Config) -> Iterator[Stories]:
        """The stories of the feeds and files that have changed, in batches that are not empty."""
        for stories in chain(self._feeds(config), *map(self._folder, self.watched.folders)):
            self.skipped += stories.skipped
            if stories.frame.height:
                yield replace(stories, skipped=())

    def remember(self) -> None:
        """Call this only once every batch is loaded: what is remembered is not read again."""
        changed = {place: mark for place, mark in self._marks.items() if mark != self._stored.get(place)}
        write_marks(self.graph, self.watched.name, changed)

    def _last(self, kind: str, name: str) -> tuple[int, Mark]:
        place = key("followed", self.watched.name, kind, ascii(name))
        return place, self._stored.get(place, Mark(""))

    def _feeds(self, config: Config) -> Iterator[Stories]:
        """All are fetched before the first is given out, so that no slow server holds the stream's lock."""
        with ThreadPoolExecutor(_FEEDS_AT_ONCE) as pool:
            polls = {
                url: pool.submit(poll_feed, url, self._last("feed", url)[1], config, self.watched.options)
                for url in dict.fromkeys(self.watched.feeds)
            }
        for url, poll in polls.items():
            place, last = self._last("feed", url)
            try:
                stories, mark = poll.result()
                if stories:
                    yield self._in_language(stories, feed_name(url))
                self._marks[place] = mark
            except BusyError as error:
                self._marks[place] = replace(last, name=feed_name(url), not_before=error.not_before)
                self._report(error)
            except InputError as error:
                self._report(error)

    def _folder(self, folder: Path) -> Iterator[Stories]:
        options = self.watched.options
        place, last = self._last("folder", str(folder))
        try:
            files = {file.fingerprint(options): file for file in folder_files(folder, options)}
        except InputError as error:
            self._report(error)
            return
        read: list[File] = []
        for group in groups(settled([file for known, file in files.items() if known not in last.prints])):
            yield from self._files(group, read)
        prints = last.prints.intersection(files).union(file.fingerprint(options) for file in read)
        self._marks[place] = Mark(str(folder).encode(errors="replace").decode(), prints)

    def _files(self, group: list[File], read: list[File]) -> Iterator[Stories]:
        """Adds the files that could be read to `read`. A group that fails is halved to find the culprit."""
        batches = (
            self._in_language(stories, str(group[0].path))
            for stories in story_batches([file.path for file in group], self.watched.options)
        )
        try:
            yield from batches if len(group) == 1 else list(batches)
            read += group
        except InputError as error:
            if len(group) == 1:
                self._report(error)
            else:
                yield from self._files(group[: len(group) // 2], read)
                yield from self._files(group[len(group) // 2 :], read)

    def _in_language(self, stories: Stories, name: str) -> Stories:
        """Refuses stories that belong in another stream, unless the user has named the language."""
        fewest = FEWEST_TO_RECOGNISE if self._language else 1
        if not self.watched.language and stories.frame.height >= fewest:
            found, codes = languages_of(stories.openings())
            self._language = self._language or found
            if self._language not in codes:
                raise InputError(
                    f"{name} is in {found} and the stream in {self._language}: move it to another stream, "
                    f'or set language = "{self._language}" if it belongs here.'
                )
        return stories
