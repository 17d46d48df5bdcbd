"""Deciphering and linking streams, and measuring the results."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from coburst.api.exports import ExportMethods
from coburst.cypher.streams import find_stream
from coburst.errors import InputError
from coburst.paths import FilePath
from coburst.settings import Settings

if TYPE_CHECKING:
    from coburst.evaluation.links import Ranking
    from coburst.jobs.decipher import Deciphered
    from coburst.jobs.evaluate import Evaluation
    from coburst.jobs.link import Linked
    from coburst.jobs.load import Loaded
    from coburst.jobs.plan import Step
    from coburst.jobs.run import Ran
    from coburst.readers import ReadOptions
    from coburst.readers.sources import Sources


class DecipheringMethods(ExportMethods):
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
        ran = self.run_all(
            [source, target],
            settings,
            streams=streams,
            lexicon=lexicon,
            replace_lexicon=replace_lexicon,
            low_resource=low_resource,
            options=options,
        )
        own, other = ran.loaded
        return own, other, ran.deciphered[own.stream.name]

    def run_all(
        self,
        inputs: Sequence[Sources],
        settings: Settings | None = None,
        *,
        pivot: str | None = None,
        streams: Sequence[str | None] = (),
        lexicon: FilePath | None = None,
        replace_lexicon: bool = False,
        low_resource: bool = False,
        options: ReadOptions | None = None,
    ) -> Ran:
        """Load a stream from each input, and decipher all against the last, or against the `pivot`.

        `streams` has a name for each input, or None for its language. `low_resource` is for all but the last.
        """
        from coburst.jobs.arrivals import Arrivals
        from coburst.jobs.lexicon import OwnLexicon
        from coburst.jobs.run import pivot_among, run
        from coburst.readers import story_batches
        from coburst.threads import side_by_side

        if len(inputs) < 2:
            raise InputError("run needs the stories of at least two languages, a file for each")
        if len(streams) not in (0, len(inputs)):
            raise InputError("Give --source-stream once for each file but the last, or not at all")
        if lexicon is not None and len(inputs) > 2:
            raise InputError(
                "A --lexicon is for one pair of languages: use coburst load, and decipher each pair"
            )
        lows = [*[low_resource] * (len(inputs) - 1), False]
        sides = zip(streams or [None] * len(inputs), inputs, lows, strict=True)
        arrivals = side_by_side(
            [partial(Arrivals, name, story_batches(side, options), None, low) for name, side, low in sides]
        )
        chosen = pivot_among(arrivals, pivot)
        languages = next(each.language for each in arrivals if each is not chosen), chosen.language
        entries = OwnLexicon.read(lexicon, options.encoding if options else None, replace_lexicon, languages)
        return run(self._loader, arrivals, chosen, settings or Settings(), entries)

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
