"""Single entities, and the user's corrections of them. It imports nothing heavy, for lookup's sake."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import date

from coburst.cypher.graph import Reader
from coburst.cypher.keys import key

CORRECTION_KINDS = ("merge", "split", "rename", "retype", "set-kb-id")


@dataclass(frozen=True)
class Spelling:
    stream: str
    text: str
    display: str
    score: float


@dataclass(frozen=True)
class Entity:
    id: str
    name: str
    type: str
    kb_id: str | None
    stories: int
    first: date | None
    last: date | None
    #: Commonest first within each stream. There are none if no story shows the entity any more.
    spellings: list[Spelling]


@dataclass(frozen=True)
class EntityCorrection:
    #: One of `CORRECTION_KINDS`.
    kind: str
    entity: str
    #: The survivor's id, the id of what was split off, or the new name, type or kbId.
    value: str
    #: The spellings that were split off, as the stream and the text of each.
    streams: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    #: The other entities that those spellings named, and still name.
    others: list[str] = field(default_factory=list, repr=False)
    made: date = field(default_factory=date.today)

    @property
    def key(self) -> int:
        """An entity may be split many times. Any other correction replaces its like."""
        return key("entity correction", self.kind, self.entity, self.value * (self.kind == "split"))


def entity_key(id: str) -> int:
    return key("entity", "", id)


def entities_of(graph: Reader, keys: Iterable[int]) -> dict[int, list[Entity]]:
    """By the key of each term or entity, with the one in most stories first."""
    found = defaultdict(list)
    for row in graph.rows("entities_read", keys=list(keys)):
        stored = row["entity"]
        stored |= {day: stored[day].to_native() for day in ("first", "last") if stored[day]}
        found[row["key"]].append(Entity(**stored, spellings=[Spelling(*each) for each in row["spellings"]]))
    return found


def entity_by_id(graph: Reader, typed: str) -> Entity | None:
    """A former id gives its survivor."""
    wanted = entity_key(typed.capitalize())
    return next(iter(entities_of(graph, [wanted])[wanted]), None)


def read_entity_corrections(graph: Reader) -> list[EntityCorrection]:
    stored = (row["correction"] for row in graph.rows("entity_corrections_read"))
    return [EntityCorrection(**each | {"made": each["made"].to_native()}) for each in stored]


def write_entity_corrections(transaction: Reader, corrections: Sequence[EntityCorrection]) -> None:
    numbered = [asdict(each) | {"key": each.key, "number": place} for place, each in enumerate(corrections)]
    transaction.rows("entity_corrections_write", corrections=numbered)
