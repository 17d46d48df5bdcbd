"""What a word says of a number, so that 257万 meets "2.57 million" and 五月 meets "May"."""

import re

_DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_UNITS = {"十": 10, "百": 100, "千": 1000}
NUMERAL = re.compile(r"[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千]*")
_COUNTED = re.compile(rf"(第|百分之)?({NUMERAL.pattern})[万亿多余]*(月份|年代|[年月日号个名位岁届次天周点])?")
_ARABIC = re.compile(r"\d+(?:[.,]\d+)*")
MONTHS = (
    "january|jan february|feb march april|apr may june july august|aug september|sept|sep october|oct "
    "november|nov december|dec"
)
_COUNTS = (
    "one|first two|second|twice three|third four|fourth five|fifth six|sixth seven|seventh eight|eighth "
    "nine|ninth ten|tenth eleven|eleventh twelve|twelfth thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty|twentieth"
)
_TENS = "ten twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {
    word: f"{prefix}{n}"
    for prefix, words in (("#", _COUNTS), ("#", _TENS), ("month ", MONTHS))
    for n, forms in enumerate(words.split(), 1)
    for word in forms.split("|")
} | {"ten": "#1", "tenth": "#1", "twenty": "#2", "twentieth": "#2"}


def _key(digits: str) -> str:
    """The significant digits alone, since the two languages count in different powers of ten."""
    return "#" + re.sub(r"\D", "", digits).strip("0")


def numeral_value(numeral: str) -> str:
    if not _UNITS.keys() & set(numeral):
        return "".join(str(_DIGITS[c]) for c in numeral)
    total = digit = 0
    for c in numeral:
        if c in _UNITS:
            total, digit = total + (digit or 1) * _UNITS[c], 0
        else:
            digit = _DIGITS[c]
    return str(total + digit)


def chinese_number_keys(word: str) -> set[str]:
    if _COUNTED.fullmatch(word) and word != "一个":
        word = NUMERAL.sub(lambda numeral: numeral_value(numeral[0]), word)
    months = {f"month {int(month)}" for month in re.findall(r"(?<!\d)(\d\d?)月", word)}
    return months | {_key(digits) for digits in _ARABIC.findall(re.sub(r"(?<!\d)\d\d?月", "", word))}


def english_number_keys(word: str) -> set[str]:
    spelled = {_SPELLED[part] for part in re.split(r"[-.]", word) if part in _SPELLED}
    return spelled | {_key(digits) for digits in _ARABIC.findall(word)}
