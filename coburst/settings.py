"""How to decipher. Light enough for the command line to import."""

from collections.abc import Iterable
from dataclasses import dataclass

from coburst.errors import InputError

METHODS, LINK_METHODS = ("learned", "paper"), ("bootstrap", "paper")
#: Each clue's name, which is also its property in the graph, and its abbreviation in Ge et al.'s style.
CLUES = {"sound": "pv", "translation": "tv", "neighbour": "nv", "burst": "cv", "story": "sv", "gloss": "gv"}
PAPER_CLUES = ("sound", "translation", "neighbour", "burst")
PAPER_WEIGHTS = (0.8, 0.4, 0.4, 0.2)
EXPERIMENTS = ("clues", "lexicon", "span", "grid")
LOW_RESOURCE_LEXICON = 1000
LONGEST_WINDOW = 366
#: The window that the data sets is between these.
USUAL_WINDOW, WIDEST_MEASURED_WINDOW = 2, 14


@dataclass(frozen=True)
class Settings:
    """Each field is the command-line option of the same name."""

    method: str = "learned"
    #: Names or abbreviations from `CLUES`; empty for all that the method has.
    clues: tuple[str, ...] = ()
    #: How many days apart two stories about one event may be; None to measure that in the streams.
    window: int | None = None
    #: Use the entries of only so many of the source stream's commonest words.
    lexicon_size: int | None = None
    #: The paper's weights for `PAPER_CLUES`.
    weights: tuple[float, ...] = PAPER_WEIGHTS

    def __post_init__(self) -> None:
        object.__setattr__(self, "method", self.method.lower())
        if self.method not in METHODS:
            raise InputError(f"--method is one of {', '.join(METHODS)}, not {self.method!r}")
        object.__setattr__(
            self, "clues", _clue_names(self.clues, PAPER_CLUES if self.method == "paper" else CLUES)
        )
        if not 0 <= (self.window or 0) <= LONGEST_WINDOW:
            raise InputError(f"--window is from 0 to {LONGEST_WINDOW} days")
        if self.lexicon_size is not None and self.lexicon_size < 0:
            raise InputError("--lexicon-size cannot be negative")
        if len(self.weights) != len(PAPER_CLUES) or not all(0 <= weight <= 1 for weight in self.weights):
            raise InputError(f"--weights takes four numbers from 0 to 1, for {', '.join(PAPER_CLUES)}")
        if self.method != "paper" and tuple(self.weights) != PAPER_WEIGHTS:
            raise InputError("--weights is for --method paper; the default method learns its own")


def widest(window: int | None) -> int:
    """How many days apart linked stories may turn out to be."""
    return WIDEST_MEASURED_WINDOW if window is None else window


def _clue_names(given: Iterable[str], allowed: Iterable[str]) -> tuple[str, ...]:
    wanted = {clue.strip().lower() for clue in given}
    if unknown := wanted - {spelling for name in allowed for spelling in (name, CLUES[name])}:
        choices = ", ".join(f"{name} ({CLUES[name]})" for name in allowed)
        raise InputError(f"This method has no clue {min(unknown)!r}. --clues takes {choices}")
    return tuple(name for name in allowed if not wanted or wanted & {name, CLUES[name]})


@dataclass(frozen=True)
class LinkSettings:
    method: str = "bootstrap"
    #: How many days apart two linked stories may be; None to measure that, or for the paper's window.
    window: int | None = None
    #: How many links to keep for each source story; None for the best one and any others with a chance.
    keep: int | None = None

    def __post_init__(self) -> None:
        if self.method not in LINK_METHODS:
            raise InputError(
                f"'{self.method}' is no linking method: --method takes {' or '.join(LINK_METHODS)}"
            )
        Settings(window=self.window)
        if self.keep is not None and not 1 <= self.keep <= 100:
            raise InputError("--keep takes a number of links from 1 to 100")
