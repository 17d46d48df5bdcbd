import gzip

import polars as pl
import pytest

from coburst.errors import InputError
from coburst.readers.files.source import Source
from coburst.readers.files.tbx import is_tbx, read_tbx
from coburst.writers.formats import write_table

VERSION_2 = """<?xml version="1.0" encoding="UTF-8"?>
<!-- Saved by <a tool> -->
<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX" xml:lang="en"><text><body>
<termEntry>
  <langSet xml:lang="EN">
    <tig><term>old <hi>stone</hi>
      bridge</term><note>Deprecated in speech.</note></tig>
    <tig><term>span</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
    <ntig><termGrp><term>viaduct</term></termGrp></ntig>
    <ntig><termGrp><term>arch</term>
      <termNoteGrp><termNote type="normativeAuthorization">supersededTerm</termNote></termNoteGrp>
    </termGrp></ntig>
  </langSet>
  <langSet xml:lang="fr"><tig><term>vieux pont</term></tig></langSet>
  <langSet xml:lang="zh-CN"><tig><term>旧桥</term></tig></langSet>
  <langSet xml:lang="zh_Hant_TW"><tig><term>舊橋</term></tig><tig><term/></tig></langSet>
</termEntry>
<termEntry><langSet xml:lang="de"><tig><term>Fluss</term></tig></langSet></termEntry>
</body></text></martif>"""
VERSION_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="http://www.tbxinfo.net/ns/min" style="dct">
<text><body><conceptEntry>
  <langSec xml:lang="zh"><termSec><term>研发</term></termSec></langSec>
  <langSec xml:lang="en-GB">
    <termSec><term>R&amp;D</term>
      <min:administrativeStatus>preferredTerm-admn-sts</min:administrativeStatus></termSec>
    <termSec><term>tinkering</term>
      <min:administrativeStatus>deprecatedTerm-admn-sts</min:administrativeStatus></termSec>
  </langSec>
</conceptEntry></body></text></tbx>"""
BRIDGES = [(zh, en) for zh in ("旧桥", "舊橋") for en in ("old stone bridge", "viaduct")]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="terms.xml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Source(tmp_path / name)

    return save


@pytest.mark.parametrize(
    "content",
    [
        VERSION_2,
        "\ufeff" + VERSION_2,
        "\r\n" + VERSION_2,
        VERSION_2.replace("UTF-8", "UTF-16").encode("utf-16"),
        gzip.compress(VERSION_2.encode()),
    ],
    ids=["plain", "marked", "blank line", "utf-16", "gzip"],
)
def test_version_2_gives_every_pair_of_terms_in_use(saved, content):
    file = saved(content)
    assert is_tbx(file)
    assert read_tbx(file, ("zh", "en")).rows() == BRIDGES


def test_version_3_in_either_direction(saved):
    assert is_tbx(saved(VERSION_3))
    assert read_tbx(saved(VERSION_3), ("en", "zh-CN")).rows(named=True) == [
        {"source": "R&D", "target": "研发"}
    ]


def test_the_file_says_its_own_encoding(saved):
    text = VERSION_2.replace("UTF-8", "ISO-8859-1").replace("vieux pont", "pont âgé")
    file = saved(text.encode("latin-1", "xmlcharrefreplace"))
    assert read_tbx(file, ("fr", "zh")).rows() == [("pont âgé", "旧桥"), ("pont âgé", "舊橋")]
    file = saved(VERSION_2.replace("UTF-8", "GB18030").encode("gb18030"))
    assert read_tbx(file, ("fr", "zh"))["target"].to_list() == ["旧桥", "舊橋"]


@pytest.mark.parametrize("format", ["tbx2", "tbx3"])
def test_an_export_reads_back(tmp_path, format):
    frame = pl.DataFrame(BRIDGES, ["source", "target"], orient="row").with_columns(score=0.9)
    path = tmp_path / "terms"
    write_table(frame, "translations", path, format=format, source_language="zh", target_language="en")
    assert read_tbx(Source(path), ("zh", "en")).rows() == BRIDGES


@pytest.mark.parametrize("text", ["标签\t<tbx>\n", '<?xml version="1.0"?><tmx><tbx></tbx></tmx>', ""])
def test_other_files_are_not_tbx(saved, text):
    assert not is_tbx(saved(text))
    assert is_tbx(saved(text, "terms.TBX"))


@pytest.mark.parametrize(
    ("content", "languages", "message"),
    [
        (VERSION_2, ("hi", "en"), "no terms in hi. Its languages: de, en, fr, zh."),
        (VERSION_2, ("de", "en"), "no entry with a term in use in both de and en"),
        (VERSION_2[:-30], ("zh", "en"), "not well-formed TBX.*line"),
        ("<martif/>", ("zh", "en"), "no TBX entries"),
        ('<!DOCTYPE martif [<!ENTITY a "b">]><martif>&a;</martif>', ("zh", "en"), "XML entities"),
        (VERSION_2.replace("UTF-8", "unheard-of"), ("zh", "en"), "not in the encoding that it declares"),
    ],
    ids=["language", "no pair", "cut short", "empty", "entity", "unknown encoding"],
)
def test_a_bad_term_base_is_refused_with_the_reason(saved, content, languages, message):
    with pytest.raises(InputError, match=message):
        read_tbx(saved(content), languages)
