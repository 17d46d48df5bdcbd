import gzip
import json
from pathlib import Path

import pytest
from lxml import etree
from translate.storage.tmx import tmxfile
from typer.testing import CliRunner

import coburst.cli.blocks  # noqa: F401
from coburst.blocks import read_phrases, read_sentence_pairs
from coburst.cli.app import app
from coburst.errors import InputError

EXAMPLE = Path(__file__).parents[2] / "examples" / "sentences.txt"
PAIRS = [("他说：“好。”", 'He said, "Good."'), ("猫在睡觉。", "The cat is sleeping.")]
TMX = """<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header/><body>
<tu><tuv xml:lang="EN-US">
<seg>He said, <bpt i="1">&lt;b&gt;</bpt>"Good."<ept i="1">&lt;/b&gt;</ept></seg></tuv>
<tuv xml:lang="fr"><seg>Bien.</seg></tuv><tuv xml:lang="zh-CN"><seg>他说：<hi>“好。”</hi></seg></tuv></tu>
<tu><tuv lang="zh"><seg>猫在睡觉。</seg></tuv><tuv lang="en"><seg>The cat
  is sleeping.</seg></tuv></tu></body></tmx>"""


def blocks(*arguments, input=None):
    result = CliRunner().invoke(app, ["blocks", *map(str, arguments)], input=input, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.txt", '他说：“好。” ||| He said, "Good."\n猫在睡觉。|||The cat is sleeping.', "utf-8"),
        (
            "a.txt",
            '他说：“好。” ||| He said, "Good." ||| 1\r\n猫在睡觉。 ||| The cat is sleeping.\r\n',
            "utf-8-sig",
        ),
        ("a.tsv", '他说：“好。”\tHe said, "Good."\n猫在睡觉。\tThe cat is sleeping.\n', "utf-8"),
        (
            "a.csv",
            'English,Chinese\n"He said, ""Good.""",他说：“好。”\nThe cat is sleeping.,猫在睡觉。\n',
            "utf-8",
        ),
        ("a.tmx", TMX, "utf-16"),
    ],
)
def test_every_input_format_gives_the_same_pairs(tmp_path, name, text, encoding):
    assert [pair[:2] for pair in read_sentence_pairs(saved(tmp_path, name, text, encoding))] == PAIRS


def test_parallel_files(tmp_path):
    chinese = saved(tmp_path, "a.zh", "猫\u2028狗\n\n鱼\n")
    english = saved(tmp_path, "a.en", "cat dog\nnothing\nfish")
    assert read_sentence_pairs(chinese, english) == [
        ("猫\u2028狗", "cat dog", 1),
        ("", "nothing", 2),
        ("鱼", "fish", 3),
    ]
    with pytest.raises(InputError, match=r"has 3 lines and .* has 1"):
        read_sentence_pairs(chinese, saved(tmp_path, "b.en", "cat\n"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<tmx><body><tu>", "not well-formed"),
        ('<!DOCTYPE tmx [<!ENTITY a "b">]><tmx>&a;</tmx>', "entities"),
        ('<tmx><tu><tuv lang="fr"><seg>chat</seg></tuv></tu></tmx>', "both Chinese"),
    ],
)
def test_bad_tmx_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_sentence_pairs(saved(tmp_path, "a.tmx", text))


def test_an_empty_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="no sentence pairs"):
        read_sentence_pairs(saved(tmp_path, "a.txt", ""))


def test_output_has_a_line_for_every_input_line(caplog):
    text = "猫 睡觉 ||| cats sleep\n\n狗 |||\nno bars\n鱼 游泳|||fish swim\n"
    assert blocks("-", "--tokenized", "--format", "pharaoh", input=text) == "0-0 1-1\n\n\n\n0-0 1-1\n"
    assert [message.split()[1] for message in caplog.messages] == ["2", "3", "4"]


def test_json_lines_spans_point_at_the_tokens(tmp_path):
    blocks(EXAMPLE, "--output", tmp_path / "b.jsonl.gz")
    records = [
        json.loads(line) for line in gzip.decompress((tmp_path / "b.jsonl.gz").read_bytes()).splitlines()
    ]
    assert len(records) == len(EXAMPLE.read_text(encoding="utf-8").splitlines())
    block = records[1]["blocks"][0]
    assert records[1]["target_tokens"][slice(*block["target"])] == ["The", "engineers"]
    assert (block["type"], block["source_text"]) == ("noun", "工程师们")


def test_brackets_and_swap():
    view = blocks("-", "--format", "brackets", "--swap", input="The old bridge\x1b ||| 旧桥")
    assert view.splitlines()[:2] == ["[旧桥]₁", "[The old bridge]₁ "]


def test_phrase_table_counts_and_tmx_is_read_by_others(tmp_path):
    text = "旧 桥 ||| old bridge\n" * 2 + "R&D 中心 ||| R&D centre\n"
    table = blocks("-", "--tokenized", "--format", "phrases", input=text)
    assert [line.split("\t")[:4] for line in table.splitlines()] == [
        ["source", "target", "type", "count"],
        ["旧桥", "old bridge", "noun", "2"],
        ["R&D中心", "R&D centre", "noun", "1"],
    ]
    blocks("-", "--tokenized", "--output", tmp_path / "m.tmx", input=text)
    units = tmxfile.parsefile(str(tmp_path / "m.tmx")).units
    assert [(unit.source, unit.target) for unit in units] == [
        ("旧桥", "old bridge"),
        ("R&D中心", "R&D centre"),
    ]


@pytest.mark.parametrize("name", ["b.jsonl", "b.tsv", "b.csv", "b.tmx"])
def test_earlier_output_feeds_the_phrase_list(tmp_path, name):
    blocks(EXAMPLE, "--output", tmp_path / name)
    assert ("必须", "must") not in [pair[:2] for pair in read_phrases(tmp_path / name)]
    record = json.loads(
        blocks("-", "--phrases", tmp_path / name, input="旧桥塌了 ||| The old bridge collapsed")
    )
    assert (record["blocks"][0]["type"], record["blocks"][0]["source_text"]) == ("fixed", "旧桥")


def test_a_failed_run_leaves_the_old_output(tmp_path):
    output = saved(tmp_path, "b.jsonl", "old")
    with pytest.raises(InputError, match="--swap"):
        blocks("-", "--output", output, input="The cat ||| 猫")
    assert output.read_text() == "old"
    with pytest.raises(InputError, match="--format"):
        blocks(EXAMPLE, "--output", tmp_path / "b.doc")


@pytest.mark.parametrize(("name", "options"), [("m.sentences.tmx", ()), ("m.tmx", ("--format", "sentences"))])
def test_whole_sentences_as_tmx(tmp_path, name, options):
    pairs = [*PAIRS, ("研发 <中心>", "R&D <centre>"), ("鱼在游泳。", "Taxes rose again.")]
    text = "".join(f"{source} ||| {target}\n" for source, target in [*pairs, PAIRS[0], ("狗", "")])

    def units(*more):
        blocks("-", "--output", tmp_path / name, *options, *more, input=text)
        return [(unit.source, unit.target) for unit in tmxfile.parsefile(str(tmp_path / name)).units]

    assert units() == pairs
    assert etree.parse(tmp_path / name).find("header").get("segtype") == "sentence"
    assert units("--min-score", 0.4) == pairs[:-1]
