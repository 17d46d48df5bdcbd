"""The user's corrections of entities. Each takes effect at once, and in every later decipherment."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import polars as pl

from coburst.cypher.entities import ENTITIES
from coburst.cypher.entity_records import CORRECTION_KINDS, Entity, EntityCorrection
from coburst.cypher.graph import ALL_RESULTS, Graph
from coburst.cypher.lookup import named_entity
from coburst.cypher.streams import find_stream
from coburst.cypher.term_search import LONGEST_TERM, term_texts, tidy
from coburst.errors import InputError
from coburst.jobs.entities.directory import Directory
from coburst.jobs.entities.writing import read_directory, write_directory
from coburst.languages.naming import TYPES
from coburst.lasting import minted


class EntityCorrector:
    """An entity is given by its id, or by a spelling that names no other. Methods return it as it then is."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def merge(self, entity: str, into: str) -> Entity:
        with self._correcting(entity, into) as (directory, (merged, survivor)):
            if merged.id == survivor.id:
                raise InputError(f"Both are {survivor.name} ({survivor.id}) already.")
            return self._add(directory, EntityCorrection("merge", merged.id, survivor.id), survivor.id)

    def split(self, entity: str, spellings: Sequence[str]) -> Entity:
        with self._correcting(entity) as (directory, (whole,)):
            chosen = sorted({each for typed in spellings for each in self._spelled(whole, tidy(typed))})
            if not 0 < len(chosen) < len(whole.spellings):
                raise InputError(f"Name some spellings of {whole.name}, but not all: {_listed(whole)}")
            streams, texts = ([each[place] for each in chosen] for place in (0, 1))
            named = directory.all_spellings().join(
                pl.DataFrame({"stream": streams, "text": texts}), ["stream", "text"]
            )
            others = sorted(set(named.filter(pl.col("entity") != whole.id)["found"]))
            (new,) = minted("E", pl.Series([" ".join([whole.id, *sorted(texts)])]), directory.entities["id"])
            row = pl.DataFrame({"id": [new], "found_type": [whole.type]})
            entities = pl.concat([directory.entities, row], how="diagonal").cast(ENTITIES)
            split = EntityCorrection("split", whole.id, new, streams, texts, others)
            return self._add(replace(directory, entities=entities), split, new)

    def rename(self, entity: str, name: str) -> Entity:
        return self._set("rename", entity, _checked(name, "A name"))

    def retype(self, entity: str, type: str) -> Entity:
        if (type := tidy(type).lower().replace("organization", "organisation")) not in TYPES:
            raise InputError(f"The types are {', '.join(TYPES)}.")
        return self._set("retype", entity, type)

    def set_kb_id(self, entity: str, kb_id: str | None) -> Entity:
        return self._set("set-kb-id", entity, "" if kb_id is None else _checked(kb_id, "A kbId"))

    def undo(self, entity: str, kind: str | None) -> list[EntityCorrection]:
        if kind not in (None, *CORRECTION_KINDS):
            raise InputError(f"The kinds of correction are {', '.join(CORRECTION_KINDS)}.")
        with self._correcting(entity, even_former=True) as (directory, (found,)):

            def concerning(is_it: Callable[[str], bool]) -> list[EntityCorrection]:
                of_kind = (each for each in directory.corrections if kind in (None, each.kind))
                return [each for each in of_kind if any(map(is_it, _ids_in(each)))]

            # An id that has been merged away stands for its own corrections, not for all of its survivor's.
            typed = tidy(entity).capitalize()
            undone = (
                concerning(typed.__eq__)
                if typed != found.id and _is_id(typed, directory)
                else concerning(lambda id: directory.survivor(id) == found.id)
            )
            if not undone:
                raise InputError("There is no such correction. List them: coburst entity corrections")
            # What was split off leads back to where it came from.
            back = {each.value: each.entity for each in undone if each.kind == "split"}
            leads = pl.col("id").replace_strict(
                back, default=pl.col("found_survivor"), return_dtype=pl.String
            )
            is_void = [each in undone or each.entity in back for each in directory.corrections]
            kept = [each for each, void in zip(directory.corrections, is_void, strict=True) if not void]
            entities = directory.entities.with_columns(found_survivor=leads)
            write_directory(
                self._graph, replace(directory, entities=entities, corrections=kept), everywhere=True
            )
            return [each for each in directory.corrections if each not in kept]

    @contextmanager
    def _correcting(self, *typed: str, even_former: bool = False) -> Iterator[tuple[Directory, list[Entity]]]:
        with self._graph.writing(ALL_RESULTS):
            found = [named_entity(self._graph, each) for each in typed]
            for each in (each for each in found if not each.spellings and not even_former):
                raise InputError(f"No story shows {each.name} ({each.id}) any more.")
            yield read_directory(self._graph), found

    def _set(self, kind: str, entity: str, value: str) -> Entity:
        with self._correcting(entity) as (directory, (found,)):
            return self._add(directory, EntityCorrection(kind, found.id, value), found.id)

    def _add(self, directory: Directory, new: EntityCorrection, shown: str) -> Entity:
        corrections = [*(each for each in directory.corrections if each.key != new.key), new]
        moves_mentions = new.kind in ("merge", "split")
        write_directory(self._graph, replace(directory, corrections=corrections), everywhere=moves_mentions)
        return named_entity(self._graph, shown)

    def _spelled(self, entity: Entity, typed: str) -> list[tuple[str, str]]:
        """The stream and text of each of its spellings that is written so."""
        found = [each for each in entity.spellings if typed in (each.display, each.text)]
        for stream in (
            () if found or not 0 < len(typed) <= LONGEST_TERM else {each.stream for each in entity.spellings}
        ):
            (texts,) = term_texts(find_stream(self._graph, stream), [typed])
            found += [each for each in entity.spellings if each.stream == stream and each.text in texts]
        if not found:
            raise InputError(f"{typed[:80]!r} is no spelling of {entity.name}. It has: {_listed(entity)}")
        return [(each.stream, each.text) for each in found]


def _is_id(typed: str, directory: Directory) -> bool:
    return typed in directory.entities["id"]


def _ids_in(correction: EntityCorrection) -> list[str]:
    return [correction.entity, *([correction.value] if correction.kind in ("merge", "split") else [])]


def _listed(entity: Entity) -> str:
    return ", ".join(dict.fromkeys(each.display for each in entity.spellings))


def _checked(typed: str, what: str) -> str:
    if not 0 < len(value := tidy(typed)) <= LONGEST_TERM:
        raise InputError(f"{what} has from 1 to {LONGEST_TERM} characters.")
    return value
