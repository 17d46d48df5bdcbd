"""Mined sentence pairs, each with all the evidence on which of its words mean the same."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from coburst.blocks.affinity import word_affinity
from coburst.blocks.bitext import Bitext
from coburst.blocks.equivalents import Equivalent, Glosses, Units
from coburst.blocks.glossary import Glossary
from coburst.blocks.names import transliterations
from coburst.blocks.results import Alignment
from coburst.languages.grammar import ENGLISH
from coburst.languages.grammar.en import is_ordinary_word
from coburst.spans import Span

# Two words are usual partners if so many sentence pairs link them, in this share of the Chinese word's links.
LEAST_REPEATS, LEAST_SHARE = 3, 0.3
RELATED = 0.3  # the affinity of two words that are near in meaning, such as 科技 and "technology"


@dataclass(frozen=True)
class Comparison:
    """`equivalents` are longest first. `related` links join tokens that are only near in meaning."""

    alignment: Alignment
    chinese: Units
    english: Units
    equivalents: list[Equivalent]
    related: set[tuple[int, int]]

    def pair_off(self, source: Span, target: Span) -> tuple[list[Equivalent], set[int], set[int]]:
        """The equivalents inside two runs of tokens, using no unit twice; and each side's units left over."""
        chinese, english = set(range(*self.chinese.within(source))), set(range(*self.english.within(target)))
        chosen = []
        for each in self.equivalents:
            characters, words = range(*each.source), range(*each.target)
            if chinese.issuperset(characters) and english.issuperset(words):
                chinese.difference_update(characters)
                english.difference_update(words)
                chosen.append(each)
        return chosen, chinese, english


def compare(alignments: Sequence[Alignment]) -> Iterator[Comparison]:
    """Mined terms are no evidence here: one that is wrong would vouch for the very block that it caused."""
    glossary = Glossary()
    bitext = glossary.bitext([each.source for each in alignments], [each.target for each in alignments])
    source, target = bitext.source, bitext.target
    meanings = word_affinity(bitext, glossary.dictionary)
    possible_names = [list(_possible_names(bitext, pair, each)) for pair, each in enumerate(alignments)]
    alike = transliterations((texts for each in possible_names for texts, _, _ in each), glossary.dictionary)
    glosses, usual = Glosses(glossary.dictionary), _usual_partners(bitext, alignments)
    for pair, alignment in enumerate(alignments):
        zh, en = source.sentences[pair], target.sentences[pair]
        chinese, english = Units.of(source, pair), Units.of(target, pair)
        affinity = bitext.matrix(meanings, pair)
        near = {link for link in alignment.links if affinity[link] >= RELATED}
        repeated = {(i, j) for i, j in alignment.links if (zh[i], ENGLISH.language.lemma(en[j])) in usual}
        found = glosses.equivalents(chinese, english)
        listed = {each.target for each in found}
        found += [
            Equivalent(chinese.within(run), english.within(word), exact=True)
            for texts, run, word in possible_names[pair]
            if texts in alike and english.within(word) not in listed and not glosses.is_only_part(*texts)
        ]
        found += [
            Equivalent(chinese.within((i, i + 1)), english.within((j, j + 1)), exact=False)
            for i, j in alignment.links
            if (i, j) in near & repeated and not glosses.is_only_part(zh[i], en[j])
        ]
        linked = [each for each in found if _is_linked(each, chinese, english, alignment)]
        yield Comparison(alignment, chinese, english, sorted(linked, key=_longest_first), near | repeated)


def _one_to_one(alignment: Alignment) -> list[tuple[int, int]]:
    chinese, english = (Counter(link[side] for link in alignment.links) for side in (0, 1))
    return [(i, j) for i, j in alignment.links if chinese[i] == english[j] == 1]


def _usual_partners(bitext: Bitext, alignments: Sequence[Alignment]) -> set[tuple[str, str]]:
    """Words that many sentences agree on, though no dictionary lists them: 死亡 and "killed"."""
    together, alone = Counter[tuple[str, str]](), Counter[str]()
    for zh, en, alignment in zip(bitext.source.sentences, bitext.target.sentences, alignments, strict=True):
        pairs = {(zh[i], ENGLISH.language.lemma(en[j])) for i, j in _one_to_one(alignment)}
        together.update(pairs)
        alone.update(chinese for chinese, _ in pairs)
    return {
        (chinese, english)
        for (chinese, english), count in together.items()
        if count >= max(LEAST_REPEATS, LEAST_SHARE * alone[chinese])
        and english not in ENGLISH.closed
        and not english[0].isdigit()
    }


def _possible_names(
    bitext: Bitext, pair: int, alignment: Alignment
) -> Iterator[tuple[tuple[str, str], Span, Span]]:
    """Each English name and the run of Chinese that is linked to it: their texts, and their tokens."""
    for j, word in enumerate(bitext.target.sentences[pair]):
        linked = [i for i, other in alignment.links if other == j]
        if linked and bitext.target.tags[pair][j] == "R" and not is_ordinary_word(word):
            low, high = min(linked), max(linked) + 1
            yield ("".join(bitext.source.sentences[pair][low:high]), word), (low, high), (j, j + 1)


def _is_linked(equivalent: Equivalent, chinese: Units, english: Units, alignment: Alignment) -> bool:
    cells = product(chinese.owners[slice(*equivalent.source)], english.owners[slice(*equivalent.target)])
    return any(cell in alignment.links for cell in cells)


def _longest_first(equivalent: Equivalent) -> tuple[int, int, bool]:
    (low, high), (start, end), exact = equivalent
    return low - high, start - end, not exact
