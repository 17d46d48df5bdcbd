"""What every method is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from coburst.decipher.linking.nearest import Window
from coburst.decipher.scored import Period
from coburst.loader.network import Network


@dataclass(frozen=True)
class Streams:
    """Two networks, and how to ask the graph which of their bursts and stories are close in time."""

    source: Network
    target: Network
    #: Asked for late, so that the server may still be writing the bursts meanwhile.
    periods: Callable[[], Sequence[Period]]
    #: For stories that are at most so many days apart.
    windows: Callable[[int], Sequence[Window]]
