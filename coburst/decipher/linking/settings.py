"""The choices that a linking run can be given."""

from dataclasses import dataclass

from coburst.errors import InputError

#: Each method's usual window, in days either way.
METHODS = {"bootstrap": 2, "paper": 10}
WIDEST_WINDOW = 366
#: From this score up, an entry may seed deciphering.
SEED_SCORE = 0.8


@dataclass(frozen=True)
class LinkSettings:
    method: str = "bootstrap"
    #: How many days apart two linked stories may be; None for the method's usual window.
    window: int | None = None
    #: How many links to keep for each source story; None for the best one and any others with a chance.
    keep: int | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"'{self.method}' is no linking method: --method takes {' or '.join(METHODS)}")
        if not 0 <= self.days <= WIDEST_WINDOW:
            raise InputError(f"--window takes a number of days from 0 to {WIDEST_WINDOW}")
        if self.keep is not None and not 1 <= self.keep <= 100:
            raise InputError("--keep takes a number of links from 1 to 100")

    @property
    def days(self) -> int:
        return METHODS[self.method] if self.window is None else self.window
