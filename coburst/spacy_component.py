"""The component of `nlp.add_pipe("coburst")`, which spaCy imports by an entry point."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from coburst.errors import InputError

if TYPE_CHECKING:
    from coburst.api import Coburst

LABELS = {"person": "PERSON", "place": "LOC", "organisation": "ORG", "other": "MISC"}
#: What to do where a name starts or ends inside a token.
ALIGNMENTS = ("split", "expand", "strict")

Mention = Mapping[str, Any]


@Language.factory("coburst", assigns=["doc.ents", "token.ent_iob", "token.ent_type", "token.ent_kb_id"])
def make_component(
    nlp: Language,
    name: str,
    source: str,
    target: str,
    alignment: str = "split",
    overwrite: bool = True,
) -> "EntityLinker":
    if alignment not in ALIGNMENTS:
        raise InputError(f"alignment is one of {', '.join(ALIGNMENTS)}, not {alignment!r}.")
    return EntityLinker(source, target, alignment, overwrite)


class EntityLinker:
    """Its settings are saved with the pipeline's config. All that it knows stays in the graph."""

    def __init__(self, source: str, target: str, alignment: str, overwrite: bool) -> None:
        self.source, self.target = source, target
        self.alignment, self.overwrite = alignment, overwrite
        #: By process, for a forked worker cannot share its parent's sockets.
        self._connections: dict[int, Coburst] = {}
        _add_extensions()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_connections": {}}

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(LABELS.values())

    @property
    def coburst(self) -> "Coburst":
        """Connected at first use. Set it to use a driver of your own."""
        from coburst.api import Coburst

        if os.getpid() not in self._connections:
            self.coburst = Coburst()
        return self._connections[os.getpid()]

    @coburst.setter
    def coburst(self, coburst: "Coburst") -> None:
        self._connections[os.getpid()] = coburst

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        _add_extensions()  # a worker that was spawned has none
        rest = iter(docs)
        while batch := list(islice(rest, batch_size)):
            stories = [
                {"id": str(number), "text": doc.text, "date": doc._.coburst_date}
                for number, doc in enumerate(batch)
                if doc.text.strip()
            ]
            found: list[list[Mention]] = [[] for _ in batch]
            if stories:
                table = self.coburst.annotate(stories, self.source, self.target)
                for mention in table.iter_rows(named=True):
                    found[int(mention["story_id"])].append(mention)
            for doc, mentions in zip(batch, found, strict=True):
                set_entities(doc, mentions, self.alignment, self.overwrite)
                yield doc


def _add_extensions() -> None:
    for owner, name in ((Doc, "coburst_date"), (Span, "coburst_name"), (Span, "coburst_score")):
        if not owner.has_extension(name):
            owner.set_extension(name, default=None)


def set_entities(doc: Doc, mentions: Sequence[Mention], alignment: str, overwrite: bool) -> None:
    """Where ours overlap the entities that the doc has, `overwrite` says which stay."""
    if not overwrite:
        taken = {place for span in doc.ents for place in range(span.start_char, span.end_char)}
        mentions = [each for each in mentions if taken.isdisjoint(range(each["start"], each["end"]))]
    if alignment == "split":
        _split_tokens(doc, {mention[edge] for mention in mentions for edge in ("start", "end")})
    spans = []
    for mention in mentions:
        entity = mention["entity"] or ""
        span = doc.char_span(
            mention["start"],
            mention["end"],
            LABELS[mention["type"]],
            kb_id=mention["kb_id"] or entity,
            span_id=entity,
            alignment_mode="strict" if alignment == "strict" else "expand",
        )
        if span is not None:
            span._.coburst_name, span._.coburst_score = mention["name"], mention["score"]
            spans.append(span)
    first, second = (filter_spans(spans), list(doc.ents))[:: 1 if overwrite else -1]
    held = {token.i for span in first for token in span}
    doc.set_ents([*first, *(span for span in second if held.isdisjoint(token.i for token in span))])


def _split_tokens(doc: Doc, edges: set[int]) -> None:
    """The text stays as it is. A token's first piece takes its place in the parse."""
    is_parsed = doc.has_annotation("DEP")
    with doc.retokenize() as retokenizer:
        for token in doc:
            if cuts := [cut for cut in range(1, len(token)) if token.idx + cut in edges]:
                pieces = [token.text[start:stop] for start, stop in pairwise([0, *cuts, len(token)])]
                heads: list[Any] = [(token, 0 if is_parsed else place) for place in range(len(pieces))]
                if token.head != token:
                    heads[0] = token.head
                deps: dict[Any, Any] = {"DEP": [token.dep_, *["dep"] * len(cuts)]} if is_parsed else {}
                retokenizer.split(token, pieces, heads, deps)
