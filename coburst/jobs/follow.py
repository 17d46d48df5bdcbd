"""Following: rounds that load what is new and decipher the pairs that it touches."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain

import polars as pl

from coburst.cypher.events import with_titles
from coburst.cypher.follow import Mark, read_marks, write_marks
from coburst.cypher.graph import Graph
from coburst.cypher.keys import key
from coburst.cypher.streams import find_stream, list_streams
from coburst.errors import InputError
from coburst.follow.config import Config, Pair, Watched, as_keys
from coburst.follow.folders import files_now
from coburst.follow.intake import Intake
from coburst.jobs.decipher import Deciphered
from coburst.jobs.load import Loaded, Loader
from coburst.readers.stories import skipped_summary
from coburst.version import __version__

NEW = pl.Schema(
    dict.fromkeys(("source", "target"), pl.String())
    | {"score": pl.Float64()}
    | dict.fromkeys(("source_stream", "target_stream"), pl.String())
)

NEW_EVENTS = pl.Schema(
    {"event": pl.String(), "change": pl.String(), "streams": pl.List(pl.String)}
    | {"start": pl.Date(), "stories": pl.Int64(), "title": pl.String()}
)
#: So many of the largest are named in the log.
_LOGGED_EVENTS = 5

Listener = Callable[[pl.DataFrame], None]
#: `Coburst.decipher`.
Decipher = Callable[..., Deciphered]

log = logging.getLogger("coburst")


@dataclass
class Round:
    """What one round did."""

    loaded: list[Loaded] = field(default_factory=list)
    deciphered: list[Pair] = field(default_factory=list)
    #: The translations that no earlier run had found, in the columns of `NEW`.
    new: pl.DataFrame = field(default_factory=NEW.to_frame)
    #: A line for each feed, file, stream or pair that failed. The next round tries it again.
    problems: list[str] = field(default_factory=list)
    #: The events that are "new", or have "crossed" into more streams, in the columns of `NEW_EVENTS`.
    events: pl.DataFrame = field(default_factory=NEW_EVENTS.to_frame)

    def report(self, place: str, error: InputError) -> None:
        self.problems.append(f"{place}: {as_keys(error)}")
        log.warning("%s", self.problems[-1])


def follow_once(
    loader: Loader, decipher: Decipher, config: Config, on_new: Listener | None, on_events: Listener | None
) -> Round:
    done = Round()
    for pair in config.pairs:
        for name in {pair.source, pair.target} - {watched.name for watched in config.streams}:
            try:
                find_stream(loader.graph, name)
            except InputError:
                raise InputError(f"A pair names '{name}', which is neither followed nor loaded.") from None
    for watched in config.streams:
        try:
            _load_new(loader, watched, config, done)
        except InputError as error:
            done.report(watched.name, error)
    for pair in config.pairs:
        try:
            _decipher_if_due(loader.graph, decipher, pair, done, on_new, on_events)
        except InputError as error:
            done.report(f"{pair.source} to {pair.target}", error)
    return done


def _load_new(loader: Loader, watched: Watched, config: Config, done: Round) -> None:
    name = watched.name
    language = next((stream.language for stream in list_streams(loader.graph) if stream.name == name), None)
    intake = Intake(loader.graph, watched, language, lambda error: done.report(name, error))
    batches = intake.batches(config)
    if first := next(batches, None):
        loaded = loader.load(name, chain([first], batches), watched.language, watched.low_resource)
        intake.skipped += loaded.skipped
        loaded.skipped[:] = intake.skipped
        done.loaded.append(loaded)
        if loaded.added or loaded.corrected:
            log.info("%s", f"{name}: {loaded.added:,} stories added, {loaded.corrected:,} corrected.")
    if intake.skipped:
        log.info("%s", skipped_summary(intake.skipped))
    intake.remember()


def _decipher_if_due(
    graph: Graph,
    decipher: Decipher,
    pair: Pair,
    done: Round,
    on_new: Listener | None,
    on_events: Listener | None,
) -> None:
    source, target, name = pair.source, pair.target, f"{pair.source} to {pair.target}"
    streams = {stream.name: stream for stream in list_streams(graph)}
    if waiting := [each for each in (source, target) if each not in streams]:
        log.info("%s waits for the first stories of %s.", name, " and ".join(waiting))
        return
    # Taken first, so that a load that slips in meanwhile makes the pair due again.
    states = [(streams[each].digest, streams[each].state) for each in (source, target)]
    lexicon = files_now([pair.lexicon] if pair.lexicon else [])
    basis = key(states, pair.settings, lexicon, pair.replace_lexicon, __version__)
    mark = Mark(name, frozenset({basis}), target_stream=target)
    place = key("followed", source, "pair", target)
    is_ready = all(state == "ready" for _, state in states)
    if is_ready and read_marks(graph, source).get(place) == mark:
        return
    result = decipher(
        source, target, pair.settings, lexicon=pair.lexicon, replace_lexicon=pair.replace_lexicon
    )
    new = result.new.with_columns(
        pl.col("score").cast(pl.Float64).round(4), source_stream=pl.lit(source), target_stream=pl.lit(target)
    ).select(NEW.names())
    if on_new and new.height:
        on_new(new)
    log.info("%s", f"{name}: {result.translations:,} likely translations, {new.height:,} of them new.")
    events = with_titles(graph, result.new_events).filter(~pl.col("routine")).select(NEW_EVENTS.names())
    _log_events(name, events)
    if on_events and events.height:
        on_events(events)
    done.deciphered.append(pair)
    done.events = pl.concat([done.events, events])
    done.new = pl.concat([done.new, new])
    write_marks(graph, source, {place: mark})


def _log_events(pair: str, events: pl.DataFrame) -> None:
    for change, words in (("new", "New events"), ("crossed", "Events that have crossed into another stream")):
        if (some := events.filter(change=change)).height:
            largest = some.select("event", pl.col("streams").list.join(", "), "title").head(_LOGGED_EVENTS)
            lines = [
                f"  {event} ({streams}) {' '.join(title.split())}" for event, streams, title in largest.rows()
            ]
            log.info("%s", "\n".join([f"{pair}: {words}: {some.height:,}.", *lines]))
