import csv
import json
from threading import Thread

import openpyxl
import polars as pl
import pytest
from analyst.shell import cypher, decipher_examples, load_examples, run

from coburst import InputError, Settings
from coburst.cypher.graph import ALL_RESULTS

PAIR = ("zh", "en")


@pytest.fixture(autouse=True)
def fresh_results(coburst):
    """Takes each test's corrections back, and its results."""
    yield
    decipher_examples(coburst)


def table(coburst, kind="translations"):
    return coburst.table(kind, *PAIR, min_score=0)


def targets(coburst, source, kind="translations"):
    return table(coburst, kind).filter(source=source)["target"].to_list()


def verdicts(coburst):
    return {(each.source.display, each.target.display, each.accepted) for each in coburst.corrections(*PAIR)}


def edited(coburst, path, **changes):
    """An export in which the best rows of some sources have other cells."""
    rows = coburst.table("translations", *PAIR).cast(pl.String).to_dicts()
    rows = [row | changes.get(row["source"], {}) if row["rank"] == "1" else row for row in rows]
    pl.DataFrame(rows).write_csv(path)
    return path


def test_a_rejection_shows_at_once_in_every_result(coburst):
    assert "Kamorana" in targets(coburst, "卡摩拉纳", "alignments")
    assert targets(coburst, "卡摩拉纳", "synonyms")
    assert run("reject", *PAIR, "卡摩拉納", "kamorana") == (0, "", "Rejected 卡摩拉納 → Kamorana.\n")
    for kind in ("translations", "alignments"):
        assert "Kamorana" not in targets(coburst, "卡摩拉纳", kind)
        assert "Kamorana" in targets(coburst, "卡莫拉纳", kind)
    assert not targets(coburst, "卡摩拉纳", "synonyms")
    assert "卡摩拉納" not in [each.name for each in coburst.resolve("Kamorana", "en", "zh")]
    assert coburst.lookup("Kamorana", "en")[0].rejected == ["卡摩拉納"]


def test_an_acceptance_ranks_first_at_once_and_undo_puts_all_back(coburst):
    before = table(coburst)
    assert run("accept", *PAIR, "塔利萨", "Tesko").code == 0
    rows = table(coburst).filter(source="塔利萨").sort("rank").select("target", "rank", "accepted").rows()
    assert rows[:2] == [("Tesko", 1, True), ("Talisa", 2, None)]
    assert coburst.resolve("塔利萨", *PAIR)[0] == ("Tesko", 1, "accepted")
    assert coburst.accept(*PAIR, "塔利萨", "tesko").unchanged == 1
    coburst.accept(*PAIR, "塔利萨", "Talisa")
    coburst.reject("en", "zh", "Talisa", "塔利萨")
    assert verdicts(coburst) == {("塔利萨", "Tesko", True), ("塔利萨", "Talisa", False)}
    assert "Talisa" not in targets(coburst, "塔利萨")

    assert run("undo", *PAIR, "塔利薩", "tesko").code == 0
    assert verdicts(coburst) == {("塔利萨", "Talisa", False)}
    coburst.undo(*PAIR, "塔利萨")
    assert table(coburst).rows() == before.rows()
    assert run("undo", *PAIR, "塔利萨").code == 1


@pytest.mark.parametrize("method", ["learned", "paper"])
def test_corrections_survive_reruns_and_reloads(coburst, method):
    coburst.decipher(*PAIR, Settings(method))
    assert "Sorbeka" in targets(coburst, "索贝卡")
    coburst.reject(*PAIR, "索贝卡", "Sorbeka")
    coburst.reject(*PAIR, "地震", "earthquake")
    coburst.accept(*PAIR, "贝尔米拉", "Kamorana")
    assert "no term of 'en'" in run("accept", *PAIR, "杜瓦林", "Duwalin City").err
    made = verdicts(coburst)

    load_examples(coburst)
    story = {"id": method, "date": "2024-03-20", "title": f"Sorbeka dam opens its {method} gates"}
    coburst.load([story], "en")
    coburst.decipher(*PAIR, Settings(method))
    assert verdicts(coburst) == made
    for kind in ("translations", "alignments"):
        assert "Sorbeka" not in targets(coburst, "索贝卡", kind)
    assert "earthquake" not in [each.name for each in coburst.resolve("地震", *PAIR, min_score=0)]
    accepted = table(coburst).filter("accepted").select("source", "target", "rank", "score")
    assert set(accepted.rows()) == {("贝尔米拉", "Kamorana", 1, 1), ("杜瓦林", "Duwalin City", 1, 1)}
    assert table(coburst, "alignments").filter(source="贝尔米拉", target="Kamorana")["seed"].any()

    coburst.undo(*PAIR, "杜瓦林", "Duwalin City")
    assert table(coburst).filter(source="杜瓦林", rank=1)["target"].to_list() == ["Duvalin"]


def test_lookup_gives_the_parts_of_the_papers_score(coburst):
    coburst.decipher(*PAIR, Settings("paper"))
    best = coburst.lookup("Sorbeka")[0].translations[0]
    parts = sum(best.weights[clue] * value for clue, value in best.clues.items())
    assert min(parts, 1) == pytest.approx(best.score, abs=0.001)
    assert "Score's parts" in run("lookup", "Sorbeka").out


def test_a_term_without_a_node_is_found_in_the_stories(coburst):
    cypher(coburst, "MATCH (term:Term {text: 'tugboat'}) DETACH DELETE term")
    assert run("accept", *PAIR, "货轮", "tugboats").err.count("\n") == 1
    stored = "MATCH (:Term {text: '货轮'})-[{accepted: true}]->(term) RETURN term.text, term.stories > 0"
    assert cypher(coburst, stored) == [("tugboat", True)]


def test_a_spreadsheet_with_marks_and_an_edited_target(coburst, tmp_path):
    path = tmp_path / "glossary.xlsx"
    coburst.export("translations", *PAIR, path)
    assert "Nothing changed" in run("correct", *PAIR, path).err
    book = openpyxl.load_workbook(path)
    header, *rows = book.active.iter_rows()
    cells = {row[0].value: dict(zip((cell.value for cell in header), row, strict=True)) for row in rows[::-1]}
    cells["塔利萨"]["accepted"].value = True
    cells["特斯科"]["accepted"].value = "✓"
    cells["索贝卡"]["accepted"].value = 0
    cells["卢梅卡"]["target"].value = "Lumeka probe"
    cells["杜瓦林"]["target"].value = "Duvalin. "
    book.save(path)

    done = run("correct", *PAIR, path, "--json")
    assert "3 accepted, 2 rejected, 0 already so." in done.err
    assert ["索贝卡", "Sorbeka"] in json.loads(done.out)["rejected"]
    expected = {("塔利萨", "Talisa", True), ("特斯科", "Tesko", True), ("索贝卡", "Sorbeka", False)}
    expected |= {("卢梅卡", "Lumeka probe", True), ("卢梅卡", "Lumeka", False)}
    assert verdicts(coburst) == expected

    coburst.decipher(*PAIR)
    assert not coburst.correct(*PAIR, path).accepted
    assert verdicts(coburst) == expected

    (tmp_path / "kept.tsv").write_text(run("corrections", *PAIR).out, encoding="utf-8")
    cypher(coburst, "MATCH (c:Correction) DELETE c")
    coburst.correct(*PAIR, tmp_path / "kept.tsv")
    assert verdicts(coburst) == expected


def test_x_on_only_the_wrong_rows_applies_nothing(coburst, tmp_path):
    path = edited(coburst, tmp_path / "review.csv", 塔利萨={"accepted": "x"}, 索贝卡={"target": "Tesko"})
    done = run("correct", *PAIR, path)
    assert (done.code, "may tick a row or cross it out" in done.err, verdicts(coburst)) == (1, True, set())


@pytest.mark.parametrize("mark", [None, "yes"])
@pytest.mark.parametrize("form", ["TALISA", "Talissa", "Thalisa"])
def test_other_capitals_or_a_house_style_set_the_preferred_form(coburst, tmp_path, form, mark):
    def shown():
        return {
            *coburst.table("translations", *PAIR).filter(source="塔利萨")["target"],
            coburst.resolve("塔利萨", *PAIR)[0].name,
            coburst.lookup("塔利萨")[0].translations[0].display,
        }

    path = edited(coburst, tmp_path / "review.csv", 塔利萨={"target": form, "accepted": mark})
    assert vars(coburst.correct(*PAIR, path)) == {
        "accepted": [("塔利萨", form)],
        "rejected": [],
        "unchanged": 0,
    }
    assert shown() == {form}
    assert coburst.resolve("Talisa", "en", "zh")[0] == ("塔利萨", 1, "accepted")
    assert "Talisa" in targets(coburst, "塔利萨", "alignments")
    assert not coburst.correct(*PAIR, path).accepted

    (tmp_path / "kept.tsv").write_text(run("corrections", *PAIR).out, encoding="utf-8")
    coburst.undo(*PAIR, "塔利萨", form)
    assert shown() == {"Talisa"}
    coburst.correct(*PAIR, tmp_path / "kept.tsv")
    assert shown() == {form}
    if mark:
        coburst.decipher(*PAIR)
        assert shown() == {form}
    assert not coburst.correct(*PAIR, edited(coburst, tmp_path / "again.csv")).accepted
    coburst.correct(*PAIR, edited(coburst, tmp_path / "back.csv", 塔利萨={"target": "Talisa"}))
    assert shown() == {"Talisa"}


def test_accept_keeps_capitals_and_takes_any_preferred_form(coburst):
    assert run("accept", *PAIR, "特斯科", "TESKO").err == "Accepted 特斯科 → TESKO.\n"
    assert coburst.accept(*PAIR, "特斯科", "tesko").unchanged == 1
    run("accept", *PAIR, "塔利萨", "Talisa", "--preferred", "Typhoon No. 4")
    assert (targets(coburst, "特斯科")[0], targets(coburst, "塔利萨")[0]) == ("TESKO", "Typhoon No. 4")
    coburst.reject(*PAIR, "塔利萨", "Typhoon No. 4")
    assert verdicts(coburst) == {("特斯科", "Tesko", True), ("塔利萨", "Talisa", False)}


def test_a_column_put_in_one_letter_case_accepts_nothing(coburst, tmp_path):
    shouted = coburst.table("translations", *PAIR).with_columns(pl.col("target").str.to_uppercase())
    shouted.write_csv(tmp_path / "review.csv")
    coburst.correct(*PAIR, tmp_path / "review.csv")
    assert verdicts(coburst) == set()


def test_a_like_spelling_that_the_lexicon_has_for_another_word_is_another_translation(coburst, tmp_path):
    seed = """
    MATCH (own:Term {stream: 'zh', text: $own}), (other:Term {stream: 'en', text: $other})
    CREATE (own)-[:TRANSLATES_TO {score: 1.0, rank: 1, seed: true, invented: true}]->(other)
    """
    coburst.accept(*PAIR, "火山灰", "Tasko")
    for own, other in (("火山", "tesko"), ("台风", "tasko")):
        cypher(coburst, seed, own=own, other=other)
    done = coburst.correct(*PAIR, edited(coburst, tmp_path / "review.csv", 特斯科={"target": "Tasko"}))
    cypher(coburst, "MATCH ()-[seed {invented: true}]->() DELETE seed")
    assert (done.accepted, done.rejected) == ([("特斯科", "Tasko")], [("特斯科", "Tesko")])


def test_a_rejected_pair_leaves_the_dictionary_until_it_is_undone(coburst):
    coburst.link(*PAIR)
    before = table(coburst, "dictionary")
    source, target = before.row(0)[:2]
    stored = "MATCH (:Term {text: $source})-[entry:CORRESPONDS_TO]->(:Term {text: $target}) RETURN entry"
    coburst.reject(*PAIR, source, target)
    assert target not in targets(coburst, source, "dictionary")
    assert not cypher(coburst, stored, source=source, target=target)
    coburst.undo(*PAIR, source)
    assert table(coburst, "dictionary").equals(before)
    coburst.reject(*PAIR, source, target)
    coburst.link(*PAIR)
    assert not cypher(coburst, stored, source=source, target=target)


@pytest.mark.parametrize("text", ["=SUM(1)", "@SUM(1)", "+cmd|x", '"=1+1"', "'=1", "-ism", 'a "b" c'])
def test_listed_corrections_are_no_formulas_and_read_back_unchanged(coburst, tmp_path, text):
    coburst.accept(*PAIR, "塔利萨", "Talisa", preferred=text)
    coburst.accept(*PAIR, "特斯科", f"{text} strait")
    made, listed = coburst.corrections(*PAIR), run("corrections", *PAIR).out
    cells = [cell for row in csv.reader(listed.splitlines(), delimiter="\t") for cell in row]
    assert not [cell for cell in cells if cell[:1] in set("=+@")]
    (tmp_path / "kept.tsv").write_text(listed, encoding="utf-8")
    assert coburst.correct(*PAIR, tmp_path / "kept.tsv").unchanged == 2
    assert coburst.corrections(*PAIR) == made


def test_an_old_export_is_not_taken_for_edits(coburst, tmp_path):
    path = edited(coburst, tmp_path / "old.csv", 塔利萨={"target": "Tesko", "score": "0.61"})
    done = run("correct", *PAIR, path)
    assert "not among the stored results" in done.err
    assert verdicts(coburst) == set()


def test_a_copied_row_adds_a_translation(coburst, tmp_path):
    row = table(coburst).filter(source="塔利萨", rank=1)
    pl.concat([row, row.with_columns(target=pl.lit("Tesko"))]).write_csv(tmp_path / "two.csv")
    coburst.correct(*PAIR, tmp_path / "two.csv")
    assert verdicts(coburst) == {("塔利萨", "Tesko", True)}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"accepted": "no", "target": "Tesko"}, "the target was 'Talisa'"),
        (
            {"accepted": "no", "source": "索貝卡", "target": "sorbeka", "score": ""},
            "both accepted and rejected",
        ),
        ({"accepted": "yes", "source": "???", "target": "???"}, "Neither"),
        ({"accepted": "yes", "source": "Talisa", "target": "塔利萨"}, "swap them"),
    ],
)
def test_a_file_with_one_unclear_row_changes_nothing(coburst, tmp_path, change, message):
    path = edited(coburst, tmp_path / "review.csv", 塔利萨=change, 索贝卡={"accepted": "yes"})
    with pytest.raises(InputError, match=rf"line \d+: .*{message}"):
        coburst.correct(*PAIR, path)
    assert verdicts(coburst) == set()


def test_a_correction_waits_while_results_are_written(coburst):
    correcting = Thread(target=coburst.reject, args=(*PAIR, "塔利萨", "Talisa"))
    with coburst.graph.writing(ALL_RESULTS):
        correcting.start()
        correcting.join(1)
        assert correcting.is_alive()
    correcting.join()
    assert verdicts(coburst) == {("塔利萨", "Talisa", False)}


def test_a_verdict_holds_in_both_directions_until_a_stream_is_dropped(coburst):
    def pairs():
        return cypher(coburst, "MATCH (:Term {text: '塔利萨'})-[r:TRANSLATES_TO]-({text: 'talisa'}) RETURN r")

    coburst.decipher("en", "zh")
    assert len(pairs()) == 2
    coburst.reject(*PAIR, "塔利萨", "Talisa")
    assert not pairs()
    coburst.decipher("en", "zh")
    assert not pairs()

    assert "1 of your corrections" in run("drop", "en", "--yes").err
    assert not cypher(coburst, "MATCH (c:Correction) RETURN c")
    load_examples(coburst)
    coburst.accept(*PAIR, "塔利萨", "Tesko")  # before any decipherment
    coburst.decipher(*PAIR)
    assert targets(coburst, "塔利萨") == ["Tesko"]
