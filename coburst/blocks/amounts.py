"""The exact value of each number in a sentence, so that 1.2万 equals "12,000" and not "1.2 million"."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from coburst.blocks.numbers import MONTHS, NUMERAL, numeral_value
from coburst.blocks.results import Span

# What is counted ("", "month" or "rank"), and how much.
Amount = tuple[str, Decimal]

_DIGITS = r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?"
_CHINESE = re.compile(
    rf"(?P<rank>第)?(?P<number>{_DIGITS}|{NUMERAL.pattern})(?P<scale>[十百千万亿]*)"
    r"(?:(?P<month>月份?)|(?<=[12][0-9]{3})年|(?P<day>[日号]))?"
)
_ENGLISH = re.compile(rf"({_DIGITS})(st|nd|rd|th)?")
_POWERS = {"十": 1, "百": 2, "千": 3, "万": 4, "亿": 8}
_POWERS |= {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "bn": 9, "trillion": 12}
_SPELLED: dict[str, Amount] = {
    word: (kind, Decimal(step * n))
    for kind, step, words in (
        ("", 1, "one two three four five six seven eight nine ten eleven twelve"),
        ("", 10, "ten twenty thirty forty fifty sixty seventy eighty ninety"),
        ("rank", 1, "first second third fourth fifth sixth seventh eighth ninth tenth"),
        ("month", 1, MONTHS),
    )
    for n, forms in enumerate(words.split(), 1)
    for word in forms.split("|")
}


def chinese_amounts(text: str) -> Iterator[tuple[Span, Amount]]:
    """Each number's characters, with the 年 of a year and the 日 that follows a month."""
    for found in _CHINESE.finditer(text):
        digits = found["number"].replace(",", "")
        value = Decimal(digits if digits.isascii() else numeral_value(digits))
        value *= 10 ** sum(_POWERS[scale] for scale in found["scale"])
        is_duration = found["day"] and not text.endswith("月", 0, found.start())
        kind = "rank" if found["rank"] else "month" if found["month"] else ""
        yield (found.start(), found.end() - bool(is_duration)), (kind, value)


def english_amounts(words: Sequence[str]) -> Iterator[tuple[Span, Amount]]:
    """Each number's words, with the "million" that follows it."""
    for place, word in enumerate(words):
        if found := _ENGLISH.fullmatch(word):
            kind, value = "rank" if found[2] else "", Decimal(found[1].replace(",", ""))
        elif word in _SPELLED:
            kind, value = _SPELLED[word]
        else:
            continue
        power = _POWERS.get("".join(words[place + 1 : place + 2]), 0)
        yield (place, place + 1 + bool(power)), (kind, value * 10**power)
