"""Which part of 05/03/2023 is the day, as the other dates of its file show."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from coburst.errors import InputError

#: So many dates must gather in a month under another order before a file's own order is doubted.
_CROWD = 3


class Unordered(NamedTuple):
    line: int
    written: str
    #: The day under each order that gives one.
    days: dict[str, date]


class OrderClues:
    """The different dates of one file that need an order."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._dates: dict[tuple[tuple[str, date], ...], Unordered] = {}
        #: The orders under which all of them are dates.
        self.orders: set[str] = set()

    def add(self, dates: Iterable[Unordered]) -> None:
        for each in dates:
            self._dates.setdefault(tuple(each.days.items()), each)
        known = list(self._dates.values())
        self.orders = set(known[0].days).intersection(*(each.days for each in known))
        if not self.orders:
            orders = dict.fromkeys(order for each in known for order in each.days)
            usual = max(orders, key=lambda order: sum(order in each.days for each in known))
            raise self._stray(next(each for each in known if usual not in each.days))

    def settle(self) -> str:
        """The order, unless the dates leave several, or only a stray one speaks for it."""
        known = list(self._dates.values())
        for each in known:
            if len({each.days[order] for order in self.orders}) > 1:
                raise self._error(
                    each, f"the dates do not show which part of {each.written[:40]!r} is the day"
                )
        order = min(self.orders)
        for other in sorted({other for each in known for other in each.days} - self.orders):
            fitting = [each for each in known if other in each.days]
            strays = [each for each in known if other not in each.days]
            # News comes day after day. Twelve days of March are likelier than the 3rd of twelve months.
            if 2 * len(strays) <= len(fitting) and _months(fitting, order) >= _CROWD * _months(
                fitting, other
            ):
                raise self._stray(strays[0])
        return order

    def _stray(self, stray: Unordered) -> InputError:
        return self._error(stray, f"{stray.written[:40]!r} seems to be in another order than the other dates")

    def _error(self, at: Unordered, fault: str) -> InputError:
        return InputError(
            f"{self._file}, line {at.line}: {fault}. Give the order with --date-order dmy, mdy or ymd."
        )


def _months(dates: list[Unordered], order: str) -> int:
    return len({each.days[order].replace(day=1) for each in dates})
