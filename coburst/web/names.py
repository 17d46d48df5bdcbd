"""The routes that find names in texts, and resolve them."""

import datetime
from typing import Annotated, Literal, Self

import polars as pl
from anyio.to_thread import run_sync
from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, model_validator
from typing_extensions import TypedDict

from coburst.scores import LIKELY
from coburst.web import limits
from coburst.web.batching import Batcher, Row
from coburst.web.parameters import pair_of
from coburst.web.service import Service

_Text = Annotated[str, Field(max_length=limits.CHARACTERS)]
_Phrase = Annotated[str, Field(max_length=limits.PHRASE)]
_Date = datetime.date | datetime.datetime | None
_TEXTS = {"id": pl.String, "date": pl.Date, "title": pl.String, "text": pl.String}


class _Streams(BaseModel):
    model_config = ConfigDict(extra="forbid")

    source: _Phrase | None = Field(None, description="The stream of the texts' language, if not the only one")
    target: _Phrase | None = Field(None, description="The stream in whose language names are given")
    date: _Date = Field(None, description="For those that have none. A date picks between namesakes")


class Story(BaseModel):
    id: _Phrase | int | None = None
    title: _Text | None = None
    text: _Text | None = None
    date: _Date = None

    @model_validator(mode="after")
    def _has_words(self) -> Self:
        if self.title is None and self.text is None:
            raise ValueError("a story needs a title or a text")
        return self


class Texts(_Streams):
    texts: list[_Text | Story] = Field(max_length=limits.TEXTS, examples=[["卡莫拉纳火山喷发"]])


class Mention(TypedDict):
    """`start` and `end` count characters (code points) in the `field`. Texts without an id count from 1."""

    story_id: str
    field: Literal["title", "text"]
    start: int
    end: int
    mention: str
    type: str | None
    entity: str | None
    name: str | None
    score: float
    kb_id: str | None


class Annotations(TypedDict):
    mentions: list[Mention]


class Names(_Streams):
    mentions: list[_Phrase] = Field(max_length=limits.MENTIONS)
    dates: list[_Date] | None = Field(None, max_length=limits.MENTIONS, description="One for each mention")
    min_score: float = Field(LIKELY, ge=0, le=1)


class Counterpart(TypedDict):
    name: str
    score: float
    origin: str


class Resolved(TypedDict):
    """For each mention, its counterparts, best first."""

    counterparts: list[list[Counterpart]]


def routes(service: Service) -> APIRouter:
    router = APIRouter(tags=["names"])

    def annotate_all(texts: list[Row], source: str, target: str) -> list[Row]:
        frame = pl.DataFrame(texts, _TEXTS)
        return service.read(lambda coburst: coburst.annotate(frame, source, target)).to_dicts()

    batcher = Batcher(annotate_all)

    @router.post("/annotate", response_model=Annotations)
    async def annotate(asked: Texts) -> Row:
        """The names in some texts or stories, each with its type, entity and translation."""
        source, target = asked.source, asked.target
        if not (source and target):
            source, target = await run_sync(pair_of, service, source, target)
        stories = (Story(text=each) if isinstance(each, str) else each for each in asked.texts)
        texts = [
            {
                "id": str(number if each.id is None else each.id),
                "date": _day(each.date or asked.date),
                "title": each.title or "",
                "text": each.text or "",
            }
            for number, each in enumerate(stories, 1)
        ]
        return {"mentions": await batcher.annotate(texts, source, target) if texts else []}

    @router.post("/resolve", response_model=Resolved)
    def resolve(asked: Names) -> Row:
        """What names or words are called in the other language."""
        pair, dates = pair_of(service, asked.source, asked.target), asked.dates or asked.date
        found = service.read(
            lambda c: c.resolve_many(asked.mentions, *pair, dates, min_score=asked.min_score)
        )
        return {"counterparts": [[each._asdict() for each in some] for some in found]}

    return router


def _day(moment: datetime.date | None) -> datetime.date | None:
    return moment.date() if isinstance(moment, datetime.datetime) else moment
