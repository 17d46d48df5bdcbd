"""Each method of deciphering and of linking, from streams in memory to what is stored."""

from dataclasses import replace

import polars as pl

from coburst.decipher import derived
from coburst.decipher.findings import Decipherment
from coburst.decipher.linking.delays import Delays
from coburst.decipher.linking.results import Linking
from coburst.decipher.loop import Loop, is_full
from coburst.decipher.pairs import Pairs
from coburst.decipher.scored import best_few
from coburst.decipher.seeds import Seeds
from coburst.decipher.streams import Streams
from coburst.papers import dubey, ge
from coburst.progress import stage
from coburst.scores import LIKELY
from coburst.settings import USUAL_WINDOW, LinkSettings, Settings
from coburst.threads import one_blas_thread


def decipher_streams(
    streams: Streams, seeds: Seeds, rejected: Pairs, settings: Settings, with_links: bool = False
) -> Decipherment:
    """Ge et al. link no stories."""
    source, target, linking, loop = streams.source, streams.target, None, None
    # More threads would add up in another order, and training magnifies the last digit.
    with one_blas_thread:
        if settings.method != "paper":
            scored = (loop := Loop(streams, seeds, rejected, settings)).translations()
        else:
            # The paper takes a lexicon for granted. Where there is none, it is induced first.
            if not is_full(seeds) and settings.lexicon_size is None:
                (loop := Loop(streams, seeds, rejected, settings)).grow()
            with stage("Propagating"):
                scored = ge.decipher(streams, loop.known if loop else seeds, rejected, settings)
            scored = replace(scored, translations=loop.scored(scored.translations)) if loop else scored
    translations = best_few(scored.translations)
    if loop and with_links and settings.method != "paper":
        finds = translations.filter(~pl.col("seed"), pl.col("score") >= LIKELY)
        texts = {"source": source.terms.table["text"], "target": target.terms.table["text"]}
        linking = loop.linking(pl.DataFrame({side: texts[side].gather(finds[side]) for side in texts}))
    return Decipherment(
        source,
        target,
        translations,
        derived.senses(best_few(scored.alignments), source, target),
        scored.phrases
        if scored.phrases is not None
        else derived.phrases(translations, source.terms, target.terms),
        linking,
        loop.delays if loop else Delays(USUAL_WINDOW if settings.window is None else settings.window),
        scored.outcome,
        loop.linker if loop and linking else None,
    )


def link_streams(
    streams: Streams, seeds: Seeds, rejected: Pairs, settings: LinkSettings, finds: pl.DataFrame
) -> tuple[Linking, Delays]:
    """`finds` are translations that were mined earlier, as the `source` and `target` terms' texts."""
    if settings.method == "paper":
        window = dubey.WINDOW if settings.window is None else settings.window
        return dubey.link(streams, seeds, window, settings.keep), Delays(window)
    loop = Loop(streams, seeds, rejected, Settings(window=settings.window))
    return loop.linking(finds, settings.keep), loop.delays
