"""From sentence pairs to alignments: checking, cutting and tagging, then a method, a batch at a time."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Literal, NamedTuple

from coburst.blocks import published, statistical
from coburst.blocks.glossary import Glossary
from coburst.blocks.results import Alignment, Pair, TextPairs
from coburst.errors import InputError
from coburst.languages.grammar import CHINESE, ENGLISH
from coburst.languages.grammar.base import has_han
from coburst.spans import Aligned, Sentence

log = logging.getLogger("coburst")

Method = Literal["default", "paper"]

MAX_TOKENS = 1000  # on either side of a pair
MAX_CHARACTERS = 20_000
BATCH_CELLS = 30_000_000  # About 30,000 news sentences are learned from together.
EXAMPLES = 50  # Training pairs are kept while they show some word of the batch for at most this many times.

_METHODS = {"default": statistical.align, "paper": published.align}


class _CutPair(NamedTuple):
    source: Sentence
    target: Sentence
    problem: str

    @property
    def cells(self) -> int:
        return len(self.source.offsets) * len(self.target.offsets)


def align_blocks(
    pairs: TextPairs,
    *,
    tokenized: bool = False,
    method: Method = "default",
    train: TextPairs = (),
    lexicon: TextPairs = (),
    phrases: TextPairs = (),
) -> Iterator[Alignment]:
    """Align (Chinese, English) sentence pairs block by block, yielding one result for each, in order.

    `tokenized` pairs are cut at spaces only. `train` holds more sentence pairs to learn from, `lexicon` holds
    terms to add to CC-CEDICT, and `phrases` holds pairs that always make a fixed block. A pair with an empty
    or over-long side gets a warning and a result without blocks.
    """
    if method not in _METHODS:
        raise InputError(f"There is no method {method!r}. --method takes default or paper.")
    train = list(train)
    if train and method == "paper":
        raise InputError("The paper's method learns nothing. Leave out --train, or --method paper.")
    _check_direction(train, "the training pairs", "Put the Chinese first.")
    return align_with(Glossary(lexicon, phrases), pairs, tokenized, method, train)


def _check_direction(pairs: Sequence[Pair | tuple[str, str]], what: str, fix: str) -> None:
    sample = [(pair[0], pair[1]) for pair in pairs[:1000] if pair[0].strip() and pair[1].strip()]
    first, second = (sum(bool(has_han(pair[side])) for pair in sample) for side in (0, 1))
    if second > first:
        raise InputError(f"The Chinese comes second in {what}. {fix}")
    if len(sample) >= 3 and not first:
        raise InputError(f"There is no Chinese in {what}. Blocks are aligned between Chinese and English.")


def align_with(
    glossary: Glossary,
    pairs: TextPairs,
    tokenized: bool = False,
    method: Method = "default",
    train: TextPairs = (),
) -> Iterator[Alignment]:
    for batch in _batches(_checked(pairs, tokenized)):
        usable = [cut for cut in batch if not cut.problem]
        findings: Iterator[Aligned] = iter(())
        if usable:
            cuts = usable + list(_examples(train, usable))
            bitext = glossary.bitext([cut.source for cut in cuts], [cut.target for cut in cuts])
            chinese = (CHINESE.words(cut.source) for cut in usable)
            fixed = list(map(glossary.fixed_blocks, chinese, bitext.target.sentences))
            findings = _METHODS[method](bitext, glossary.dictionary, fixed)
        for source, target, problem in batch:
            yield Alignment(source, target) if problem else Alignment(source, target, *next(findings))


def _cut(source: str, target: str, tokenized: bool) -> _CutPair:
    if max(len(source), len(target)) > MAX_CHARACTERS:
        return _CutPair(
            Sentence(source, []), Sentence(target, []), f"is over {MAX_CHARACTERS:,} characters a side"
        )
    chinese = _cut_at_spaces(source) if tokenized else CHINESE.cut(source)
    english = _cut_at_spaces(target) if tokenized else ENGLISH.cut(target)
    shorter, longer = sorted((len(chinese.offsets), len(english.offsets)))
    problem = f"is over {MAX_TOKENS:,} tokens a side" if longer > MAX_TOKENS else ""
    return _CutPair(chinese, english, problem if shorter else "has an empty side")


def _cut_at_spaces(text: str) -> Sentence:
    return Sentence(text, [match.span() for match in re.finditer(r"\S+", text)])


def _checked(pairs: TextPairs, tokenized: bool) -> Iterator[_CutPair]:
    rest = iter(pairs)
    head = list(islice(rest, 1000))
    _check_direction(head, "the sentence pairs", "Exchange the sides, as --swap does.")
    for number, pair in enumerate(chain(head, rest), 1):
        source, target, line = Pair(*pair)
        cut = _cut(source, target, tokenized)
        if cut.problem:
            log.warning("Line %d is left unaligned: it %s.", line or number, cut.problem)
        yield cut


def _batches(cuts: Iterable[_CutPair]) -> Iterator[list[_CutPair]]:
    batch, cells = [], 0
    for cut in cuts:
        batch.append(cut)
        cells += 200 + (0 if cut.problem else cut.cells)
        if cells > BATCH_CELLS:
            yield batch
            batch, cells = [], 0
    yield batch


def _examples(train: TextPairs, batch: list[_CutPair]) -> Iterator[_CutPair]:
    """The training pairs that say something of the batch's words, up to a batch's worth."""
    if not train:
        return
    wanted = Counter(dict.fromkeys((word for cut in batch for word in CHINESE.words(cut.source)), EXAMPLES))
    # A copy of a pair would confirm that pair's own mistakes.
    own = {"".join(cut.source.text.split()) for cut in batch}
    cells = 0
    for pair in train:
        if "".join(pair[0].split()) in own or (cut := _cut(pair[0], pair[1], tokenized=False)).problem:
            continue
        if shown := [word for word in set(CHINESE.words(cut.source)) if wanted[word] > 0]:
            wanted.subtract(shown)
            yield cut
            if (cells := cells + cut.cells) > BATCH_CELLS:
                return
