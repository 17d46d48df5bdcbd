import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coburst import InputError, ReadOptions, Settings
from coburst.follow.config import Config, Pair, Watched, read_config

STREAM = '[streams.zh]\nfolders = ["in"]\n'
PAIR = STREAM + '[[pairs]]\nsource = "zh"\ntarget = "en"\n'
FULL = """
interval = "2 hours"
Timeout = "45s"
max-feed-mb = 2
[streams."中文"]
folders = "in"
feeds = ["https://example.org/rss"]
language = "zh"
date_order = "DMY"
[[pairs]]
source = "中文"
target = "en"
method = "paper"
window = 3
lexicon = "follow.toml"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_key_is_read(tmp_path, encoding):
    path = tmp_path / "follow.toml"
    path.write_text(FULL, encoding, newline="\r\n")
    feeds, options = ("https://example.org/rss",), ReadOptions(date_order="dmy")
    assert read_config(path) == Config(
        (Watched("中文", (tmp_path / "in",), feeds, "zh", False, options),),
        (Pair("中文", "en", Settings("paper", window=3), path),),
        interval=7200,
        timeout=45,
        max_feed_bytes=2 << 20,
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no stream to follow"),
        ("interval = ", "not valid TOML"),
        ('[streams.zh]\nfolders = ["C:\\Users\\news"]', "single quotes"),
        ('[streams.zh]\nfolders = ["C:\\news"]', "single quotes"),
        ("interval = 15\n" + STREAM, 'interval takes text in quotes, such as "15m"'),
        ('interval = "0s"\n' + STREAM, 'interval is from "1s"'),
        ('timeout = "500ms"\n' + STREAM, 'timeout is from "1s"'),
        ("max_feed_mb = 33\n" + STREAM, "from 1 to 32"),
        ("[[streams]]\nname = 'zh'", "streams takes a table, such as [streams.zh]"),
        ("[streams]\nzh = 'in'", "[streams.zh]: expected a table"),
        ("[streams.zh]", "name its folders or feeds"),
        ("[streams.zh]\nfeed = 'x'", "'feed' is unknown here. The keys are folders, feeds"),
        ("[streams.zh]\nfeeds = [1]", "feeds takes a list of texts"),
        ("[streams.zh]\nfeeds = ['file:///news.xml']", "feed 1 is not an http"),
        ("[streams.zh]\nfeeds = ['http://me:secret@[/']", "feed 1 is not an http"),
        (STREAM + "date_order = 'x'", "[streams.zh]: date_order is one of"),
        (STREAM + "[pairs]\nsource = 'zh'", "double brackets"),
        (STREAM + "[[pairs]]\nsource = 'zh'", "pair 1: name two streams"),
        (PAIR + "window = true", "window takes a whole number"),
        (PAIR + "method = 'x'", "pair 1: method is one of"),
        (PAIR + "lexicon = 'words.tsv'", "words.tsv does not exist"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, text, message):
    path = tmp_path / "follow.toml"
    path.write_text(text)
    with pytest.raises(InputError) as caught:
        read_config(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert message in str(caught.value)
    assert "secret" not in str(caught.value)


VALUES = [
    "0",
    "-1",
    "1.5",
    "true",
    '""',
    '"~nobody-at-all/x"',
    '"\\u0000"',
    "[]",
    "[[1]]",
    "{}",
    "2024-03-01",
]


@settings(max_examples=150)
@given(st.dictionaries(st.integers(1, FULL.count("\n") - 1), st.sampled_from(VALUES), min_size=1, max_size=2))
def test_any_value_gives_a_config_or_a_message(tmp_path_factory, changes):
    lines = FULL.split("\n")
    for number, value in changes.items():
        lines[number] = f"{lines[number].partition('=')[0]}= {value}"
    path = tmp_path_factory.getbasetemp() / "follow.toml"
    path.write_text("\n".join(lines), "utf-8")
    try:
        assert read_config(path).streams
    except InputError as error:
        assert "\n" not in str(error)
