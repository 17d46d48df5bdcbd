"""Loading several streams, and deciphering each against one of them: the pivot."""

from collections.abc import Sequence
from dataclasses import dataclass

from coburst.errors import InputError
from coburst.jobs.arrivals import Arrivals
from coburst.jobs.decipher import Deciphered, Decipherer
from coburst.jobs.lexicon import OwnLexicon
from coburst.jobs.load import Loaded, Loader
from coburst.settings import Settings


@dataclass(frozen=True)
class Ran:
    #: In the order of the inputs.
    loaded: list[Loaded]
    pivot: str
    #: By the name of each other stream.
    deciphered: dict[str, Deciphered]


def pivot_among(arrivals: Sequence[Arrivals], name: str | None) -> Arrivals:
    """The one of that stream or language, or else the last."""
    for each in reversed(arrivals):
        if name in (None, each.name, each.language):
            for other in (other for other in arrivals if other is not each):
                other.check_against(each)
            return each
    raise InputError(
        f"--pivot is one of {', '.join(each.name for each in arrivals)}, not {str(name)[:100]!r}"
    )


def run(
    loader: Loader, arrivals: Sequence[Arrivals], pivot: Arrivals, settings: Settings, lexicon: OwnLexicon
) -> Ran:
    """The last source is deciphered while the server still writes its network and the pivot's."""
    *others, last = (each for each in arrivals if each is not pivot)
    loaded = {}
    for each in others:
        with loader.loading(each) as (stream,):
            loaded[each] = Loaded.of(each, stream)
    with loader.loading(last, pivot) as (own, other):
        deciphered = {last.name: Decipherer(own, other, settings, lexicon).decipher()}
        loaded |= {last: Loaded.of(last, own), pivot: Loaded.of(pivot, other)}
    names = dict.fromkeys(each.name for each in (*others, last))
    for name in (name for name in names if name != last.name):
        with loader.opening(name, pivot.name) as (own, other):
            deciphered[name] = Decipherer(own, other, settings, lexicon).decipher()
    return Ran([loaded[each] for each in arrivals], pivot.name, {name: deciphered[name] for name in names})
