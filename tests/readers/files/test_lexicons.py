import pytest

from coburst.blocks import read_phrases
from coburst.decipher.lexicon import read_lexicon

RED, PLAIN = "\x1b[01;31m\x1b[K", "\x1b[m\x1b[K"  # as grep colours a match


@pytest.mark.parametrize("separator", ["\t", ",", " "])
@pytest.mark.parametrize("marked", ["<b>{}</b>&nbsp;", "<p><i>{}</i></p>", "**{}**", RED + "{}" + PLAIN])
def test_tags_and_colour_codes_are_no_part_of_a_term(tmp_path, separator, marked):
    pairs = [("塔利萨", "Talisa"), ("研发", "R&D"), ("小于", "<")]
    rows = [map(marked.format, pairs[0]), *pairs[1:]]
    path = tmp_path / "terms.txt"
    path.write_text("\n".join(map(separator.join, rows)), "utf-8")
    assert read_lexicon(path).rows() == [(*pair, pair[1][0].isupper()) for pair in pairs]
    assert [pair[:2] for pair in read_phrases(path)] == pairs


def test_coloured_lines_of_cedict(tmp_path):
    (tmp_path / "found.txt").write_text(f"渡輪 {RED}渡轮{PLAIN} [du4 lun2] /{RED}ferry{PLAIN}/\n", "utf-8")
    assert read_lexicon(tmp_path / "found.txt").rows() == [("渡轮", "ferry", False)]
