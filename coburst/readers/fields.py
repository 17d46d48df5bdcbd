"""Which of a table's columns hold each field of a story."""

from functools import lru_cache

import polars as pl

from coburst.errors import InputError
from coburst.files.columns import LINE, PROBLEM, column_key
from coburst.files.tables import listing
from coburst.readers.options import ReadOptions

# Best first: in each row, the first of these that has a value counts. Underscores are optional.
USUAL_NAMES = {
    "id": "id story_id article_id doc_id document_id news_id guid uuid docno 编号 編號",
    "date": "date date_publish date_published published published_at published_date publish_date pub_date "
    "publication_date publish_time pub_time published_time published_on web_publication_date date_time "
    "timestamp seendate created_at created posted day time "
    "日期 发布日期 發布日期 發佈日期 发布时间 發布時間 發佈時間 时间 時間 दिनांक तारीख",
    "title": "title headline heading web_title 标题 標題 新闻标题 新聞標題 शीर्षक",
    "text": "text maintext body content article article_body article_text body_text full_text raw_text "
    "content_text story summary description abstract excerpt 正文 内容 內容 内文 內文 新闻内容 新聞內容 摘要",
    "url": "url link web_url permalink 链接 連結 网址 網址",
    "source": "source_domain source_hostname hostname source source_name publisher publication outlet "
    "sitename domain 来源 來源",
}
# What Python, pandas and databases print for no value.
NOTHING = ["", "None", "null", "NULL", "nan", "NaN", "NaT", "<NA>", "N/A", "#N/A", "\\N"]


def _candidates(field: str, options: ReadOptions) -> list[str]:
    if chosen := getattr(options, f"{field}_column"):
        return [column_key(chosen)]
    taken = {column_key(getattr(options, f"{other}_column") or "") for other in ("date", "title", "text")}
    names = (spelling for name in USUAL_NAMES[field].split() for spelling in (name, name.replace("_", "")))
    return [name for name in dict.fromkeys(names) if name not in taken]


@lru_cache(maxsize=64)
def known_names(options: ReadOptions) -> frozenset[str]:
    return frozenset(name for field in USUAL_NAMES for name in _candidates(field, options))


def missing_column(file: str, columns: list[str], options: ReadOptions) -> InputError | None:
    """The error for a file that lacks a column that an option names, or that no story can do without."""
    found = _found(tuple(columns), options)
    has = f"Its columns are: {listing(columns)}."
    for field in USUAL_NAMES:
        if (chosen := getattr(options, f"{field}_column")) and field not in found:
            return InputError(f"{file} has no column {chosen!r}, which --{field}-column names. {has}")
    if "date" not in found:
        return InputError(f"{file} has no date column. Name it with --date-column. {has}")
    if not found & {"title", "text"}:
        return InputError(f"{file} has no title or text. Use --title-column and --text-column. {has}")
    return None


def overlooked(columns: list[str], options: ReadOptions) -> str | None:
    """A notice, if the title or the text may be in a column whose name is not a usual one."""
    others = [name for name in columns if name not in known_names(options) | {LINE, PROBLEM}]
    for field in ("title", "text"):
        if others and field not in _found(tuple(columns), options):
            return f"no {field} column. If it is among {listing(others)}, name it with --{field}-column."
    return None


@lru_cache(maxsize=64)
def _found(columns: tuple[str, ...], options: ReadOptions) -> set[str]:
    return {field for field in USUAL_NAMES if set(_candidates(field, options)) & set(columns)}


def story_fields(table: pl.DataFrame, options: ReadOptions) -> pl.DataFrame:
    """The table with one text column for each field, null where a row has no value."""

    def field_of(field: str) -> pl.Expr:
        cells = [
            pl.col(name).str.strip_chars() for name in _candidates(field, options) if name in table.columns
        ]
        values = [pl.when(~cell.is_in(NOTHING)).then(cell) for cell in cells]
        return pl.coalesce(*values, pl.lit(None, pl.String)).alias(field)

    if "source" in table.columns and "url" not in table.columns:  # trafilatura's name for the address
        table = table.with_columns(url=pl.when(pl.col("source").str.contains("^https?://")).then("source"))
    return table.lazy().select("_file", LINE, PROBLEM, *map(field_of, USUAL_NAMES)).collect()
