import gzip
import json
from datetime import date

import pytest

from coburst.errors import InputError
from coburst.readers import ReadOptions, read_feed, read_stories
from coburst.readers.files.columns import FEED
from coburst.readers.sources import field_batches, inputs

SGML = """<DOC id="XIN_CMN_20230305.0001" type="story" >
<HEADLINE>
渡轮复航
</HEADLINE>
<DATELINE>
新华社电
</DATELINE>
<TEXT>
<P>
停航多月的渡
轮今天复航。
</P>
<P>
Ships &amp;
boats
</P>
</TEXT>
</DOC>
<DOC id="XIN_CMN_20230305.0002" type="story" >
<TEXT>
Cut short
"""
RSS = """<?xml version="1.0" encoding="{}"?>
<rss version="2.0"><channel><title>Harbour Post</title>
<item><guid>a</guid><title>大橋 &amp; ferry</title><link>https://example.org/a</link>
<pubDate>Sun, 05 Mar 2023 23:30:00 -0800</pubDate>
<description><![CDATA[<p>It <b>opens</b>&nbsp;today.</p><script>x()</script><p>1 &lt; 2</p>]]>
</description></item>
<item><title>Undated</title></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Harbour Post</title>
<entry><id>a</id><title>大橋 &amp; ferry</title><link href="https://example.org/a"/>
<published>2023-03-05T00:30:00+08:00</published><updated>2023-04-01T00:00:00Z</updated>
<summary>It opens.</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>It opens today.</p><p>1 &lt; 2</p></div>
</content>
</entry><entry><title>Undated</title></entry></feed>"""
STORY = (
    "a",
    date(2023, 3, 5),
    "大橋 & ferry",
    "It opens today.\n1 < 2",
    "https://example.org/a",
    "Harbour Post",
)


def test_gigaword(tmp_path):
    (tmp_path / "xin_cmn_202303.gz").write_bytes(gzip.compress(SGML.encode()))
    stories = read_stories(tmp_path)
    text = "停航多月的渡轮今天复航。\nShips & boats"
    assert stories.frame.rows() == [
        ("XIN_CMN_20230305.0001", date(2023, 3, 5), "渡轮复航", text, None, "XIN_CMN", None)
    ]
    assert [row[1:] for row in stories.skipped] == [(19, "a <DOC> that is not closed")]


@pytest.mark.parametrize(
    "data",
    [
        ATOM.encode(),
        *(
            RSS.format(name).encode(name)
            for name in ("utf-8", "big5", "gb18030", "utf-16", "utf-16be", "utf-16le", "utf-32")
        ),
    ],
)
def test_feeds(tmp_path, data):
    (tmp_path / "feed.xml").write_bytes(data)
    for stories in (read_feed(data), read_stories(tmp_path)):
        assert stories.frame.drop("time").rows() == [STORY]
        assert [row[1:] for row in stories.skipped] == [(2, "no date")]


@pytest.mark.parametrize(("id", "url"), [("urn:a", None), ("https://example.org/b",) * 2])
def test_an_id_stands_for_a_missing_link_only_if_it_is_an_address(id, url):
    feed = ATOM.replace('<link href="https://example.org/a"/>', "").replace(">a<", f">{id}<")
    assert read_feed(feed.encode()).frame.select("id", "url").rows() == [(id, url)]


def test_a_picture_is_not_the_text():
    feed = ATOM.replace("<summary>", f'<content type="image/png">{"iVBORw0KGgoA" * 9}</content><summary>')
    assert read_feed(feed.encode()).frame.drop("time").rows() == [STORY]


def test_a_feed_in_an_encoding_that_it_does_not_declare(tmp_path):
    (tmp_path / "feed.rss").write_bytes(RSS.format("utf-8").encode("big5"))
    with pytest.raises(InputError, match="--encoding"):
        read_stories(tmp_path)
    assert read_stories(tmp_path, ReadOptions(encoding="big5")).frame.drop("time").rows() == [STORY]


def test_a_stray_ampersand_is_forgiven_but_a_cut_is_not():
    assert read_feed(RSS.format("utf-8").replace("&amp;", "&").encode()).frame.drop("time").rows() == [STORY]
    with pytest.raises(InputError, match="breaks off"):
        read_feed(ATOM.encode()[:-60])


def test_a_reference_to_no_character(tmp_path):
    with pytest.raises(InputError, match="too broken"):
        read_feed(ATOM.replace("&amp;", "&#99999999999;").encode())
    (tmp_path / "a.sgml").write_text(SGML.replace("&amp;", f"&#{'9' * 5000};"), "utf-8")
    assert read_stories(tmp_path).frame["text"][0].endswith("Ships boats")


def test_a_feed_is_never_taken_for_a_path(tmp_path):
    (tmp_path / "feed.xml").write_bytes(ATOM.encode())
    for data in (
        bytes(tmp_path / "feed.xml"),
        (tmp_path / "feed.xml").as_uri().encode(),
        b"<html></html>",
        b"",
    ):
        with pytest.raises(InputError, match="not an RSS or Atom feed"):
            read_feed(data)


@pytest.mark.parametrize(
    ("wrapped", "whole"),
    [
        ("唐纳德·\n特朗普说“\n好”", "唐纳德·特朗普说“好”"),
        ("渡 \r\n  轮于20\n23年加入NA\nTO", "渡轮于2023年加入NATO"),
        ("抵达New\nYork", "抵达New York"),
        ("An anti-\nterror drill -\nthe\nfirst", "An anti-terror drill - the first"),
    ],
)
def test_gigaword_lines_are_joined(tmp_path, wrapped, whole):
    (tmp_path / "a.sgml").write_bytes(
        f'<DOC id="X_20230305.1"><TEXT>\n<P>\n{wrapped}\n</P></TEXT></DOC>'.encode()
    )
    assert read_stories(tmp_path).frame["text"].to_list() == [whole]


@pytest.mark.parametrize(
    ("label", "codec", "title"),
    [
        ("big5", "cp950", "恒碁‧€"),
        ("gb2312", "gbk", "朱镕基"),
        ("GBK", "gb18030", "𠮷€"),
        ("euc-kr", "cp949", "똠방"),
        ("Shift_JIS", "cp932", "①髙"),
        ("ISO-8859-1", "cp1252", "“œuvre” €"),
    ],
)
def test_a_label_stands_for_its_windows_superset(label, codec, title):
    feed = RSS.replace("大橋 &amp; ferry", title)
    assert read_feed(feed.format(label).encode(codec)).frame["title"][0] == title
    assert read_feed(feed.format("utf-8").encode(codec), encoding=label).frame["title"][0] == title


def test_json_feed(tmp_path):
    item = {"id": "a", "title": STORY[2], "url": STORY[4], "summary": "It opens."}
    item |= {"content_html": "<p>It opens today.</p><p>1 &lt; 2</p>", "date_modified": "2023-03-05T09:30:00Z"}
    feed = {"items": [item], "title": "Harbour Post", "version": "https://jsonfeed.org/version/1.1"}
    (tmp_path / "feed.json").write_text(json.dumps(feed))
    for stories in (read_feed(json.dumps(feed).encode()), read_stories(tmp_path)):
        assert stories.frame.rows() == [(*STORY, "09:30:00+00:00")]
    with pytest.raises(InputError, match="without a list of items"):
        read_feed(json.dumps(feed | {"items": 1}).encode())


def test_the_rows_of_a_feed_are_marked(tmp_path):
    (tmp_path / "a.xml").write_bytes(ATOM.encode())
    (tmp_path / "b.csv").write_text("date,title,_feed\n2023-03-05,a,true\n")
    (rows,) = field_batches(inputs(tmp_path, ReadOptions()), ReadOptions())
    assert rows[FEED].to_list() == [True, True, False]
