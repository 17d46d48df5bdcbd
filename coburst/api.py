"""The Python API, which the command line only wraps. Methods import heavy modules when called."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from coburst.cypher.graph import Graph
from coburst.cypher.runs import warn_of_outdated
from coburst.cypher.streams import Stream, drop_stream, find_stream, list_streams
from coburst.errors import InputError
from coburst.paths import FilePath
from coburst.scores import LIKELY
from coburst.settings import Settings
from coburst.writers import KINDS

if TYPE_CHECKING:
    import neo4j
    import polars as pl

    from coburst.blocks import Alignment
    from coburst.cypher.corrections import Correction
    from coburst.cypher.lookup import Entry
    from coburst.cypher.read_only import Answer
    from coburst.cypher.resolve import Counterpart, Day
    from coburst.evaluation.links import Ranking
    from coburst.follow.config import Config
    from coburst.jobs.corrections import Corrected, Corrector
    from coburst.jobs.decipher import Deciphered
    from coburst.jobs.evaluate import Evaluation
    from coburst.jobs.follow import Listener, Round
    from coburst.jobs.lexicon import OwnLexicon
    from coburst.jobs.link import Linked
    from coburst.jobs.load import Loaded, Loader
    from coburst.jobs.plan import Step
    from coburst.readers import ReadOptions
    from coburst.readers.sources import Sources


class Coburst:
    """coburst on one Neo4j database: that of your `driver`, that of NEO4J_URI, or else the local one."""

    def __init__(self, driver: neo4j.Driver | None = None, database: str | None = None) -> None:
        self.graph = Graph(driver, database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection, unless you supplied the driver. The local server keeps running."""
        self.graph.close()

    @cached_property
    def _loader(self) -> Loader:
        from coburst.jobs.load import Loader

        return Loader(self.graph)

    def load(
        self,
        sources: Sources,
        stream: str | None = None,
        *,
        language: str | None = None,
        low_resource: bool = False,
        options: ReadOptions | None = None,
    ) -> Loaded:
        """Add stories to a stream, from paths, dicts or a data frame. Its default name is its language."""
        from coburst.readers import story_batches

        return self._loader.load(stream, story_batches(sources, options), language, low_resource)

    def run(
        self,
        source: Sources,
        target: Sources,
        settings: Settings | None = None,
        *,
        streams: tuple[str | None, str | None] = (None, None),
        lexicon: FilePath | None = None,
        replace_lexicon: bool = False,
        low_resource: bool = False,
        options: ReadOptions | None = None,
    ) -> tuple[Loaded, Loaded, Deciphered]:
        """Load two streams and decipher the first against the second; quicker than three calls."""
        from coburst.jobs.arrivals import Arrivals
        from coburst.jobs.decipher import Decipherer
        from coburst.jobs.lexicon import OwnLexicon
        from coburst.jobs.load import Loaded
        from coburst.readers import story_batches
        from coburst.threads import side_by_side

        sides = zip(streams, (source, target), (low_resource, False), strict=True)
        first, second = side_by_side(
            [partial(Arrivals, name, story_batches(side, options), None, low) for name, side, low in sides]
        )
        first.check_against(second)
        encoding, languages = options.encoding if options else None, (first.language, second.language)
        entries = OwnLexicon.read(lexicon, encoding, replace_lexicon, languages)
        with self._loader.loading(first, second) as (own, other):
            result = Decipherer(own, other, settings or Settings(), entries).decipher()
            return Loaded.of(first, own), Loaded.of(second, other), result

    def decipher(
        self,
        source: str,
        target: str,
        settings: Settings | None = None,
        *,
        lexicon: FilePath | None = None,
        replace_lexicon: bool = False,
        encoding: str | None = None,
        afresh: bool = False,
    ) -> Deciphered:
        """Mine translations from one stream to another. `afresh` builds on no earlier decipherment."""
        from coburst.jobs.decipher import Decipherer

        entries = self._lexicon(source, target, lexicon, encoding, replace_lexicon)
        with self._loader.opening(source, target) as (own, other):
            return Decipherer(own, other, settings or Settings(), entries, afresh).decipher()

    def plan(
        self,
        source: str,
        target: str,
        settings: Settings | None = None,
        *,
        lexicon: FilePath | None = None,
        replace_lexicon: bool = False,
        encoding: str | None = None,
        afresh: bool = False,
    ) -> list[Step]:
        """What `decipher` would do with the same arguments, and why. It changes nothing."""
        from coburst.jobs.archive import read_state
        from coburst.jobs.decipher import planned

        entries = self._lexicon(source, target, lexicon, encoding, replace_lexicon)
        own, other = (read_state(self.graph, find_stream(self.graph, name)) for name in (source, target))
        return planned(self.graph, (own, other), settings or Settings(), entries, afresh).steps()

    def evaluate(
        self,
        source: str,
        target: str,
        settings: Settings | None = None,
        *,
        key: FilePath | None = None,
        experiment: str | None = None,
        lexicon: FilePath | None = None,
        replace_lexicon: bool = False,
        encoding: str | None = None,
    ) -> Evaluation:
        """Decipher in memory and mark the result against a key, or else against hidden lexicon entries."""
        from coburst.jobs.evaluate import evaluate
        from coburst.readers.files import read_pairs

        answers = None if key is None else read_pairs(key, encoding)
        entries = self._lexicon(source, target, lexicon, encoding, replace_lexicon)
        return evaluate(self._loader, source, target, settings or Settings(), entries, answers, experiment)

    def evaluate_links(
        self, source: str, target: str, key: FilePath, *, k: int = 10, encoding: str | None = None
    ) -> Ranking:
        """NDCG at `k` and MRR of the stored story links, against qrels or two columns of ids."""
        from coburst.evaluation.links import ranking_scores

        return ranking_scores(self.table("stories", source, target, min_score=0), Path(key), k, encoding)

    def link(
        self,
        source: str,
        target: str,
        *,
        method: str = "bootstrap",
        lexicon: FilePath | None = None,
        replace_lexicon: bool = False,
        window: int | None = None,
        keep: int | None = None,
        encoding: str | None = None,
    ) -> Linked:
        """Link stories across two streams and induce a dictionary, replacing the pair's earlier ones."""
        from coburst.jobs.link import link
        from coburst.settings import LinkSettings

        settings = LinkSettings(method=method, window=window, keep=keep)
        entries = self._lexicon(source, target, lexicon, encoding, replace_lexicon)
        return link(self._loader, source, target, settings, entries)

    def _lexicon(
        self, source: str, target: str, path: FilePath | None, encoding: str | None, replaces: bool
    ) -> OwnLexicon:
        from coburst.jobs.lexicon import OwnLexicon

        own, other = (find_stream(self.graph, name).language for name in (source, target))
        return OwnLexicon.read(path, encoding, replaces, (own, other))

    def table(
        self, kind: str, source: str, target: str, *, min_score: float = LIKELY, since: date | None = None
    ) -> pl.DataFrame:
        """Stored results, best first. `since` keeps the translations first found on that day or later."""
        import polars as pl

        from coburst.cypher import exports, links

        if kind not in KINDS:
            raise InputError(f"There is no export '{kind}'. The kinds are: {', '.join(KINDS)}")
        if not 0 <= min_score <= 1:
            raise InputError("--min-score is from 0 to 1")
        if since and kind != "translations":
            raise InputError("--since is for translations only")
        if kind in ("stories", "dictionary"):
            read = links.story_links if kind == "stories" else links.dictionary
            warn_of_outdated(self.graph, (source, target), "link")
            return read(self.graph, source, target, min_score)
        table = exports.decipherment_table(self.graph, kind, source, target, min_score)
        return table.filter(pl.col("first_found") >= since) if since else table

    def export(
        self,
        kind: str,
        source: str,
        target: str,
        output: FilePath | None = None,
        *,
        format: str | None = None,
        min_score: float = LIKELY,
        since: date | None = None,
    ) -> int:
        """Write `table` to a file, or to standard output; returns the number of rows."""
        from coburst.writers.formats import write_table

        table = self.table(kind, source, target, min_score=min_score, since=since)
        own, other = (find_stream(self.graph, name).language for name in (source, target))
        write_table(
            table,
            kind,
            output,
            format=format,
            source_language=own,
            target_language=own if kind == "synonyms" else other,
        )
        return table.height

    def lookup(self, term: str, stream: str | None = None, *, limit: int = 5) -> list[Entry]:
        """A term's translations, spellings, periods, clues and evidence, for each stream that has it."""
        from coburst.cypher.lookup import lookup

        return lookup(self.graph, term, stream, limit)

    def resolve(
        self, mention: str, source: str, target: str, date: Day = None, *, min_score: float = LIKELY
    ) -> list[Counterpart]:
        """A mention's counterparts in `target`, best first. A date picks the sense."""
        return self.resolve_many([mention], source, target, [date], min_score=min_score)[0]

    def resolve_many(
        self,
        mentions: Iterable[str | None],
        source: str,
        target: str,
        dates: Iterable[Day] | Day = None,
        *,
        min_score: float = LIKELY,
    ) -> list[list[Counterpart]]:
        """`resolve` for each mention, with a date for each or one for all."""
        from coburst.cypher.resolve import resolve

        return resolve(self.graph, mentions, source, target, dates, min_score)

    def query(self, query: str, parameters: Mapping[str, object] | None = None) -> Answer:
        """Run a cookbook query by its name, or your own Cypher, read-only."""
        from coburst.cypher.read_only import run_query

        return run_query(self.graph, query, parameters or {})

    def report(self, source: str, target: str, output: FilePath | None, *, min_score: float = LIKELY) -> int:
        """Write a decipherment as one HTML page; returns the number of pairs in it."""
        from coburst.jobs.report import report

        return report(self.graph, source, target, output, min_score)

    def accept(
        self, source: str, target: str, term: str, translation: str, *, preferred: str | None = None
    ) -> Corrected:
        """Mark a pair as right. It ranks first at once, and seeds every later decipherment.

        `preferred` is how you want the translation written, if not as the news has it.
        """
        return self._corrector(source, target).judge(term, translation, True, preferred)

    def reject(self, source: str, target: str, term: str, translation: str) -> Corrected:
        """Mark a pair as wrong. It leaves the results at once, and stays out."""
        return self._corrector(source, target).judge(term, translation, accepted=False)

    def correct(self, source: str, target: str, path: FilePath, *, encoding: str | None = None) -> Corrected:
        """Apply the marks and the edited targets of an export of translations: all of them, or none."""
        from coburst.readers.review import read_review

        return self._corrector(source, target).review(os.fspath(path), read_review(path, encoding))

    def corrections(self, source: str, target: str) -> list[Correction]:
        return self._corrector(source, target).corrections()

    def undo(self, source: str, target: str, term: str, translation: str | None = None) -> list[Correction]:
        """Take back the correction of a pair, or all those of a term; returns them."""
        return self._corrector(source, target).undo(term, translation)

    def _corrector(self, source: str, target: str) -> Corrector:
        from coburst.jobs.corrections import Corrector

        return Corrector(self.graph, source, target, lambda stream: self._loader.census(stream))

    def follow(self, config: FilePath | Config, on_new: Listener | None = None) -> Round:
        """One round: load what is new in the folders and feeds, and decipher the pairs that changed."""
        from coburst.follow.config import Config, read_config
        from coburst.jobs.follow import follow_once

        config = config if isinstance(config, Config) else read_config(config)
        return follow_once(self._loader, self.decipher, config, on_new)

    def memory(self, source: str, target: str, *, min_match: float | None = None) -> list[Alignment]:
        """Like sentences inside linked stories, with their proven blocks. See `Alignment.is_translation`."""
        from coburst.jobs.memory import translation_memory

        warn_of_outdated(self.graph, (source, target), "link")
        return translation_memory(self.graph, source, target, min_match)

    def mined_terms(self, source: str, target: str) -> list[tuple[str, str]]:
        """The likely mined translations, Chinese first: a `lexicon` for `align_blocks`."""
        from coburst.jobs.memory import mined_terms

        return mined_terms(self.graph, source, target)

    def streams(self) -> list[Stream]:
        return list_streams(self.graph)

    def losses(self, stream: str) -> tuple[int, int]:
        """How many stories and corrections `drop` would delete."""
        stories = find_stream(self.graph, stream, even_dropping=True).stories
        return stories, self.graph.rows("corrections_count", stream=stream)[0]["corrections"]

    def drop(self, stream: str) -> None:
        """Delete a stream with its stories, and every result and correction that involves it."""
        find_stream(self.graph, stream, even_dropping=True)
        with self.graph.writing(stream):
            drop_stream(self.graph, stream)
