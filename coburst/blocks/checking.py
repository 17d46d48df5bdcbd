"""What mined sentence pairs can be trusted for: the phrases, or the whole, in which no word is left over.

Two reports of one event share much, and differ in a date here and a title there. The aligner folds such
extras into the nearest block, so its blocks are cut back to what both sides say, or given up.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from coburst.blocks.comparison import Comparison, compare
from coburst.blocks.equivalents import Equivalent, Units
from coburst.blocks.results import Alignment
from coburst.languages.grammar import CHINESE, ENGLISH
from coburst.languages.grammar.base import CONTENT, has_han
from coburst.languages.grammar.en import is_ordinary_word
from coburst.spans import Block, Span, block_type

# A pair that scores at least 0.75, say, is a translation even if one character or small word is left over.
SPARE_WORDS = ((0.6, 0), (0.75, 1), (0.8, 2))

_LIGHT_TAGS = frozenset("CPO")  # "and", "after", "it"
# Punctuation, or a space in Chinese, means that a phrase runs across two clauses.
_CHINESE_PHRASE = re.compile(r"[\w·.%-]{2,}")
_ENGLISH_PHRASE = re.compile(r"(?:[\w .%-]|(?<=\d),(?=\d)|['’](?=s\b))+")
# Patterns of English tags. "At least 5" and "five former" lack their noun; "December 8" does not.
_UNFINISHED = re.compile(r"QJ?$")
_NOUN_PHRASE = re.compile(r"[JNRQ][JNRQZFD]*[NR]")


def checked(alignments: Sequence[Alignment]) -> list[Alignment]:
    """The pairs with only their proven blocks aligned, and `is_translation` set for the proven sentences."""
    if not alignments:
        return []
    proven = [
        replace(each.alignment, blocks=list(_proven_blocks(each)), is_translation=_is_whole_translation(each))
        for each in compare(alignments)
    ]
    return _with_one_target(proven)


def _proven_blocks(pair: Comparison) -> Iterator[Block]:
    """Of each block its core, or failing that its terms one by one, or else its two sides unaligned."""
    chunks = ENGLISH.chunks(pair.english.tags)
    for block in pair.alignment.blocks:
        cores = _cores(pair, block.source, block.target) if block.source and block.target else []
        for zh, en in cores:
            yield Block(block.type if en == block.target else block_type(chunks, en), zh, en, block.score)
        if not cores:
            yield from _apart(block)


def _cores(pair: Comparison, source: Span, target: Span) -> list[tuple[Span, Span]]:
    if core := _proven_core(pair, source, target):
        return [core]
    terms = {
        (pair.chinese.tokens_over([each.source]), pair.english.tokens_over([each.target]))
        for each in pair.pair_off(source, target)[0]
    }
    return [core for term in sorted(terms) if (core := _proven_core(pair, *term))]


def _apart(block: Block) -> list[Block]:
    """The block's sides as unaligned blocks."""
    if block.source and block.target:
        return [Block(block.type, block.source, None, 0.0), Block(block.type, None, block.target, 0.0)]
    return [block]


def _proven_core(pair: Comparison, source: Span, target: Span) -> tuple[Span, Span] | None:
    """A block from its first matched content word to its last, if all between is matched too."""
    chinese, english = pair.chinese, pair.english
    content = [each for each in pair.pair_off(source, target)[0] if _has_content(english, each)]
    if not content or (len(content) == 1 and not content[0].exact):
        return None
    zh = chinese.tokens_over([each.source for each in content])
    en = english.tokens_over([each.target for each in content])
    _, characters, words = pair.pair_off(zh, en)
    if _left_over(chinese, characters, CHINESE.silent) or _left_over(english, words, ENGLISH.silent):
        return None
    loses_content = _loses_content(chinese, source, zh) or _loses_content(english, target, en)
    if loses_content and len(content) > 1 and not _is_noun_phrase(pair, zh, en):
        return None
    has_article = en[0] > target[0] and pair.alignment.target.phrase((en[0] - 1, en[0])).lower() == "the"
    if has_article and len(content) > 1 and english.tags[en[1] - 1] in "NR":
        en = (en[0] - 1, en[1])
    return (zh, en) if _reads_as_a_phrase(pair, zh, en) else None


def _reads_as_a_phrase(pair: Comparison, zh: Span, en: Span) -> bool:
    chinese, english = pair.alignment.source.phrase(zh), pair.alignment.target.phrase(en)
    tags = pair.english.tags[slice(*en)]
    if _UNFINISHED.search(tags) and not CHINESE.date.search(chinese):
        return False
    if (pair.chinese.tags[slice(*zh)], tags) == ("N", "E"):  # 毒药 is "poison", but never "poisoned"
        return False
    return bool(
        has_han(chinese) and _CHINESE_PHRASE.fullmatch(chinese) and _ENGLISH_PHRASE.fullmatch(english)
    )


def _has_content(english: Units, equivalent: Equivalent) -> bool:
    """Words such as "not" and "also" have none, though they are adverbs."""
    tagged = ((english.texts[k], english.tags[english.owners[k]]) for k in range(*equivalent.target))
    return any(tag in CONTENT and ENGLISH.closed.get(word) != "A" for word, tag in tagged)


def _left_over(units: Units, places: set[int], silent: frozenset[str]) -> list[int]:
    return [place for place in places if units.texts[place] not in silent]


def _loses_content(units: Units, block: Span, core: Span) -> bool:
    return any(tag in CONTENT for tag in units.tags[block[0] : core[0]] + units.tags[core[1] : block[1]])


def _is_noun_phrase(pair: Comparison, zh: Span, en: Span) -> bool:
    """Whether a core can stand alone, unlike "Israeli ground" without its "offensive"."""
    tags = f".{pair.english.tags}."
    before, inside, after = tags[en[0]], tags[en[0] + 1 : en[1] + 1], tags[en[1] + 1]
    first, last = pair.chinese.tags[zh[0]], pair.chinese.tags[zh[1] - 1]
    is_whole = before not in "NRJQ" and after not in "NRJQ" and first in "NRJQ" and last in "NR"
    return is_whole and bool(_NOUN_PHRASE.fullmatch(inside))


def _is_whole_translation(pair: Comparison) -> bool:
    """Names and numbers must have their equivalents. For other words, a near meaning will do."""
    chinese, english = pair.chinese, pair.english
    _, characters, words = pair.pair_off((0, len(chinese.tags)), (0, len(english.tags)))
    near_chinese, near_english = ({link[side] for link in pair.related} for side in (0, 1))
    characters_left = "".join(
        chinese.texts[k]
        for k in _left_over(chinese, characters, CHINESE.silent)
        if chinese.owners[k] not in near_chinese or chinese.tags[chinese.owners[k]] in "RQ"
    )
    tags_left = "".join(
        english.tags[english.owners[k]]
        for k in _left_over(english, words, ENGLISH.silent_in_a_sentence)
        if english.owners[k] not in near_english or _is_name_or_number(english, k)
    )
    if CHINESE.weighty.search(characters_left) or not set(tags_left) <= _LIGHT_TAGS:
        return False
    spare = len(characters_left) + len(tags_left)
    return any(pair.alignment.score >= score and spare <= most for score, most in SPARE_WORDS)


def _is_name_or_number(english: Units, word: int) -> bool:
    tag = english.tags[english.owners[word]]
    return tag == "Q" or (tag == "R" and not is_ordinary_word(english.texts[word]))


def _with_one_target(alignments: list[Alignment]) -> list[Alignment]:
    """A Chinese phrase, in either script, stays aligned only with the English that it has most often."""

    def texts(each: Alignment, block: Block) -> tuple[str, str]:
        if not (block.source and block.target):
            return "", ""
        return CHINESE.fold(each.source.phrase(block.source)), each.target.phrase(block.target)

    votes = defaultdict[str, Counter[str]](Counter)
    for each in alignments:
        for block in each.blocks:
            chinese, english = texts(each, block)
            votes[chinese][english] += 1
    winners = {(chinese, _favourite(targets)) for chinese, targets in votes.items()}
    return [
        replace(
            each,
            blocks=[
                part
                for block in each.blocks
                for part in ([block] if texts(each, block) in winners else _apart(block))
            ],
        )
        for each in alignments
    ]


def _favourite(targets: Counter[str]) -> str:
    """The commonest wording, and then the way to write it with the fewest of a headline's capitals."""
    wordings = Counter(map(ENGLISH.fold, targets.elements()))
    return min(
        targets, key=lambda text: (-wordings[ENGLISH.fold(text)], sum(map(str.isupper, text)), len(text))
    )
