"""How to read stories. Light enough for the command line to import."""

from dataclasses import dataclass

from coburst.errors import InputError

FORMATS = ("jsonl", "json", "csv", "tsv", "xlsx", "parquet", "sgml", "rss", "atom")
DATE_ORDERS = ("dmy", "mdy", "ymd")


@dataclass(frozen=True)
class ReadOptions:
    """Each field is the command-line option of the same name. None leaves it to be recognised."""

    id_column: str | None = None
    date_column: str | None = None
    title_column: str | None = None
    text_column: str | None = None
    url_column: str | None = None
    source_column: str | None = None
    encoding: str | None = None
    date_order: str | None = None
    format: str | None = None
    #: A story with a stored id always corrects that story, however unlike the two are.
    trust_ids: bool = False

    def __post_init__(self) -> None:
        for field, choices in (("date_order", DATE_ORDERS), ("format", FORMATS)):
            if (value := getattr(self, field)) is None:
                continue
            if value.lower() not in choices:
                raise InputError(
                    f"--{field.replace('_', '-')} is one of {', '.join(choices)}, not {value!r}."
                )
            object.__setattr__(self, field, value.lower())
