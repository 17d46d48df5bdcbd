import pytest

from coburst.blocks.reading import read_sentence_pairs
from coburst.readers.files import read_pairs

PAIRS = [
    ("渡轮复航。", "The ferry sailed."),
    ("码头完工。", "The pier is built."),
    ("船队回港。", "The fleet is home."),
]


def read(folder, *texts, encoding="utf-8"):
    paths = [folder / str(number) for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text.encode(encoding))
    return [(pair.source, pair.target) for pair in read_sentence_pairs(*paths)]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", [None, " ||| ", "\t"])
def test_a_stray_carriage_return_ends_no_line(tmp_path, ending, separator):
    pairs = [(zh, en if ending == "\r" else en.replace(" is built", "\ris built")) for zh, en in PAIRS]
    sides = [map(separator.join, pairs)] if separator else zip(*pairs, strict=True)
    assert read(tmp_path, *(ending.join(lines) + ending for lines in sides)) == PAIRS


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (",sentence,translation", "{0},{1},{2}"),
        (",0,1", "{0},{1},{2}"),
        (",a,b", "{0}.0,{1},{2}"),
        ("Unnamed: 0,sentence,translation", "{0},{1},{2}"),
        (",Unnamed: 0,a,b", "{0},{0},{1},{2}"),
        ('"","V1","V2"', '"{0}","{1}","{2}"'),
        ('"en"\t"zh"', '"{0}"\t"{2}"\t"{1}"'),
        ("V1\tV2", "{0}\t{1}\t{2}"),
        ("id,en,zh", "{0},{2},{1}"),
        ("", "{0}\t{1}\t{2}"),
    ],
)
def test_row_numbers_are_not_sentences(tmp_path, header, row):
    text = "\n".join([header, *(row.format(number, *pair) for number, pair in enumerate(PAIRS))])
    assert read(tmp_path, text) == PAIRS


def test_a_lexicon_may_have_numbers_as_terms(tmp_path):
    for text in ("1,one\n2,two\n", "source,target,score\n1,one,0.5\n2,two,0.5\n"):
        (tmp_path / "a.csv").write_text(text)
        assert read_pairs(tmp_path / "a.csv").select("source", "target").rows() == [
            ("1", "one"),
            ("2", "two"),
        ]


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        *((name, name) for name in ("utf-8", "utf-16", "utf-16be", "utf-16le", "gb18030")),
        ("gb2312", "gbk"),
        ("utf-16", "utf-8"),
        ("utf-8", "utf-16"),
    ],
)
def test_tmx_in_the_encoding_that_it_declares(tmp_path, declared, encoding):
    unit = '<tu><tuv xml:lang="zh"><seg>{}</seg></tuv><tuv xml:lang="en"><seg>{}</seg></tuv></tu>'
    units = "".join(unit.format(*pair) for pair in PAIRS)
    text = f'<?xml version="1.0" encoding="{declared}"?>\n<tmx><body>{units}</body></tmx>'
    assert read(tmp_path, text, encoding=encoding) == PAIRS
