"""What reading a day and reading a time of day have in common."""

import unicodedata
from functools import cache

import polars as pl

#: Excel counts days from 1899-12-30. This is its number for the first day of Unix time.
EXCEL_1970 = 25_569
DAY_SECONDS = 86_400


def tidy(text: pl.Expr) -> pl.Expr:
    """In lower case, with ASCII digits and single spaces, and without the marks of right-to-left text."""
    folded = text.str.slice(0, 100).str.normalize("NFKC").str.to_lowercase().str.replace_many(_digits())
    return folded.str.replace_all(r"\p{Cf}", "").str.replace_all(r"\s+", " ")


@cache
def _digits() -> dict[str, str]:
    return {
        digit: str(unicodedata.digit(digit)) for digit in map(chr, range(128, 1 << 16)) if digit.isdecimal()
    }


def number(text: pl.Expr) -> pl.Expr:
    # 1.68E+09 is what a spreadsheet leaves of a Unix time: the day is lost.
    digits = text.str.extract(r"^(\d+(?:[.,]\d+)?|\d\.\d{6,}e\+?\d+)$").str.replace(",", ".")
    return digits.cast(pl.Float64, strict=False)


def is_excel_day(count: pl.Expr) -> pl.Expr:
    return count.is_between(10_000, 99_999)


def unix_seconds(count: pl.Expr) -> pl.Expr:
    """From seconds down to nanoseconds, told apart by their size."""
    units = (1, 1e3, 1e6, 1e9)
    return pl.coalesce(
        pl.when(count.is_between(3e8 * unit, 1e10 * unit)).then(count / unit) for unit in units
    )
