"""The default method: known words link stories, linked stories decipher more words, and so round again."""

from dataclasses import replace

import polars as pl

from coburst.arrays import Flags, Matrix, matrix
from coburst.decipher.alignments import align_bursts
from coburst.decipher.candidates import Candidates, Knowledge, Material
from coburst.decipher.clues.story import story_clue
from coburst.decipher.examples import HiddenEntries
from coburst.decipher.lexicon import SCHEMA, cognates, from_pairs
from coburst.decipher.linking.delays import Delays, measure_delays
from coburst.decipher.linking.linker import Linker, Round
from coburst.decipher.linking.links import Links
from coburst.decipher.linking.results import MOST_LINKS, Linking, best_entries, best_links
from coburst.decipher.linking.side import side_of
from coburst.decipher.listed import Listed
from coburst.decipher.pairs import Pairs
from coburst.decipher.ranker import EVEN_SAY
from coburst.decipher.ranking import Ranking, rank
from coburst.decipher.scored import Scored
from coburst.decipher.seeds import Seeds, find_seeds
from coburst.decipher.sound import AMPLE_NAMES, names_of
from coburst.decipher.streams import Streams
from coburst.languages.places import everyday_words, place_names
from coburst.loader.terms import Terms
from coburst.progress import stage
from coburst.settings import Settings
from coburst.threads import side_by_side

#: Where the lexicon is small, the loop goes round until the ranker has examples enough, but at most so often.
_MOST_ROUNDS = 3
#: From this score up, an entry of the induced dictionary serves as one of the lexicon's.
_SEED_SCORE = 0.8
#: From this score up, it may translate a part of a longer term.
_PART_SCORE = 0.25
_PLACE_SCORE = 0.99
#: What scores are worth if the streams share no events: too little for any to be likely.
_UNRELATED = 0.4


def is_full(seeds: Seeds) -> bool:
    """A full lexicon links stories well from the start. A small one must first be grown."""
    return names_of(seeds.entries).height >= AMPLE_NAMES


class Loop:
    """One run over two streams. Ask for `translations`, if they are wanted, before `linking`."""

    def __init__(self, streams: Streams, seeds: Seeds, rejected: Pairs, settings: Settings) -> None:
        self.streams, self.seeds, self.rejected, self.settings = streams, seeds, rejected, settings
        self._terms = source, target = streams.source.terms, streams.target.terms
        self._is_full = is_full(seeds)
        self._hidden = HiddenEntries(source, Listed(source, target, seeds))
        #: The seeds, with the sure entries that were induced; and those entries, with their `score`.
        self.known, self._induced = seeds, pl.DataFrame(schema=SCHEMA | {"score": pl.Float64})
        #: Every entry that loose links gave, with its `score`; in the columns of `Seeds.entries`.
        self._loose: pl.DataFrame | None = None
        self._links: Links | None = None
        with stage("Preparing to link stories"):
            own, other = side_by_side([lambda: side_of(source), lambda: side_of(target)])
            self._places = from_pairs(place_names(source.language, target.language))
            hints = self._places
            if not self._is_full:
                words = everyday_words(source.language, target.language)
                hints = pl.concat([hints, words.with_columns(name=False)])
            # The hidden entries must be as unknown to the linker as the terms that they stand in for.
            listed = seeds.without(self._hidden.terms) if self._is_full else seeds
            more = (find_seeds(source, target, each).entries for each in (hints, cognates(source, target)))
            self.linker = Linker(own, other, listed.entries, *more)
            self.delays = self._measure()
            self._windows = streams.windows(self.delays.window)

    def grow(self) -> Links:
        """Induce a dictionary from linked stories, and take its sure entries as seeds."""
        latest = self.linker.learn(self._windows)
        # With more words known, the window can be measured better.
        if not self._links and (window := self._measure().window) > self.delays.window:
            self.delays, self._windows = replace(self.delays, window=window), self.streams.windows(window)
            latest = self.linker.learn(self._windows)
        self._links = latest.links
        # Where nothing says what a word is, many entries are pieces of words. They may only link stories.
        if not all(each.language.knows_words for each in self._terms):
            return latest.links
        sure = pl.col("score") >= _SEED_SCORE
        new = self._dictionary(latest).filter(status="new").select(*SCHEMA, "score")
        places = self._unlisted_places()
        self._induced = pl.concat([places, new.filter(sure).join(places, on="source", how="anti")])
        if self.linker.is_loose:
            self._loose = find_seeds(*self._terms, new).entries
        entries = find_seeds(*self._terms, self._induced.drop("score")).entries
        self.known = self.seeds.with_entries(entries).without_pairs(self.rejected)
        return latest.links

    def translations(self) -> Scored:
        streams, source, clues, material = self.streams, self._terms[0], self.settings.clues, None
        for number in range(1, _MOST_ROUNDS + 1):
            with stage(f"Linking stories, round {number}"):
                self._links = self.linker.link(self._windows) if self._is_full else self.grow()
                story = story_clue(self._links, *self._terms)
            with stage(f"Proposing candidates, round {number}"):
                if material is None:
                    material, periods = Material(streams.source, streams.target), streams.periods()
                hidden = (
                    self._hidden if self._is_full else HiddenEntries(source, Listed(*self._terms, self.known))
                )
                listed = hidden.listed
                asked = (~listed.terms | hidden.terms | listed.names & listed.open) & _worded(source)
                prior = Knowledge.of(self.known, hidden.terms, self.linker.sounds, material.shape)
                if self._loose is not None:
                    parts = self._loose.filter(pl.col("score") >= _PART_SCORE).drop("score")
                    prior = replace(prior, parts=pl.concat([prior.parts, parts]))
                candidates = Candidates(material, story, prior, listed, asked, periods)
                asked |= listed.doubted(candidates.pairs, candidates.association)
            with stage(f"Ranking, round {number}"):
                ranking = rank(candidates, hidden, asked, self.rejected, clues)
            is_taught = self._is_full or self.linker.is_loose or ranking.examples >= EVEN_SAY
            if is_taught or not self.delays.share_events:
                break
            self.linker.hear(ranking.transliterations())
        with stage("Ranking again, with the finds as seeds"):
            candidates.propagate(ranking.knowledge(prior))
            ranking = rank(candidates, hidden, ranking.hopeful(), self.rejected, clues, ranking.rankers)
        with stage("Aligning bursts"):
            translations = self.scored(ranking.translations(clues, self._loose_scores()))
            alignments = align_bursts(
                streams.source, streams.target, translations, self.rejected, periods, story
            )
        return Scored(translations, alignments, _outcome(ranking, number + 1))

    def scored(self, translations: pl.DataFrame) -> pl.DataFrame:
        """Seeds that were induced are finds too, at their score in the dictionary."""
        entries = find_seeds(*self._terms, self._induced).entries
        scores = entries.group_by(source="source_term", target="target_term").agg(
            pl.col("score").max().cast(pl.Float32), seed=False
        )
        marked = translations.update(scores, on=["source", "target"])
        # A term that stands for itself, as most do within one language, is no find.
        own, other = (pl.lit(terms.table["text"]) for terms in self._terms)
        marked = marked.with_columns(pl.col("seed") | (own.gather("source") == other.gather("target")))
        return marked.with_columns(pl.when("seed").then("score").otherwise(self._discounted()))

    def linking(self, finds: pl.DataFrame, keep: int | None = None) -> Linking:
        """The story links and the dictionary, given the seeds and the `source` and `target` of `finds`."""
        with stage("Linking stories with all that is known"):
            self.linker.add(self.seeds.entries)
            if not (self._links or self._is_full):
                self.linker.learn(self._windows)
            self.linker.add(find_seeds(*self._terms, finds.with_columns(name=False)).entries, self._is_full)
            if self._is_full:
                self.linker.adopt(self.linker.induce(self._links or self.linker.link(self._windows)))
            latest = self.linker.induce(self.linker.link(self._windows, keep or MOST_LINKS))
            tables = best_links(latest.links, keep), self._dictionary(latest)
        return Linking(*(table.with_columns(self._discounted()) for table in tables))

    def _unlisted_places(self) -> pl.DataFrame:
        """CLDR's places that both streams mention. Stories alone cannot tell Italy from Italian."""
        entries, (source, target) = find_seeds(*self._terms, self._places).entries, self._terms
        entries = entries.filter(pl.col("source_term") >= 0, pl.col("target_term") >= 0)
        entries = entries.filter(~self.seeds.covers(len(source))[entries["source_term"].to_numpy()])
        own, other = source.table[entries["source_term"]], target.table[entries["target_term"]]
        # Without what looks like a particle, بليز (Belize) would be ليز (Liz). And one syllable is any word.
        size = own["text"].str.len_chars()
        is_whole = (size == entries["source"].str.len_chars()) & (size > 1)
        places = pl.DataFrame({"source": own["text"], "target": other["text"]}).filter(
            other["name"] & is_whole
        )
        return places.unique("source", maintain_order=True).with_columns(name=True, score=_PLACE_SCORE)

    def _loose_scores(self) -> Matrix | None:
        """[source term, target term]."""
        if self._loose is None:
            return None
        both = self._loose.filter(pl.col("source_term") >= 0, pl.col("target_term") >= 0)
        cells = both.group_by("source_term", "target_term").agg(pl.max("score"))
        own, other, score = (column.to_numpy() for column in cells)
        return matrix(own, other, score, (len(self._terms[0]), len(self._terms[1])))

    def _measure(self) -> Delays:
        return measure_delays(self.linker.source, self.linker.target, self.linker.table, self.settings.window)

    def _dictionary(self, latest: Round) -> pl.DataFrame:
        return best_entries(self.linker.source, self.linker.target, self.linker.entries(latest), self.seeds)

    def _discounted(self) -> pl.Expr:
        return pl.col("score") * (1 if self.delays.share_events else _UNRELATED)


def _worded(terms: Terms) -> Flags:
    """Numbers are not to be translated, nor are Latin-script tokens in a stream of another script."""
    texts = terms.table["text"]
    other_script = texts.str.contains(r"[\p{L}--\p{Latin}]").to_numpy()
    return other_script if other_script.sum() > 0.3 * len(texts) else texts.str.contains(r"\p{L}").to_numpy()


def _outcome(ranking: Ranking, rounds: int) -> str:
    trained = f"a model trained on {ranking.examples:,} hidden lexicon entries"
    how = trained if ranking.rankers[-1].say < 1 else "a rule of thumb, for want of examples"
    return f"Ranked {len(ranking.pairs):,} candidate pairs in {rounds} rounds, by {how}."
