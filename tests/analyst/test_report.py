import json
import re
import shutil

import pytest
from analyst.shell import cypher, run
from playwright.sync_api import expect, sync_playwright

from coburst.writers.report import render

MARKUP = "</script><img src=x onerror=alert(1)> $data <!--"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def report(coburst, tmp_path_factory):
    stories = "MATCH (:Term {text: 'tesko'})-[:MENTIONED_IN]->(story) SET story += $changes"
    cypher(coburst, stories, changes={"title": MARKUP, "url": "javascript:alert(1)"})
    cypher(coburst, "MATCH (term:Term {text: 'tesko'}) SET term.display = $text", text=f"Tesko {MARKUP}")
    path = tmp_path_factory.mktemp("report") / "report.html"
    done = run("report", "zh", "en", "--output", path)
    assert (done.code, done.out) == (0, "")
    return path


@pytest.fixture
def page(browser, report):
    """Fails the test if the page logs an error or asks for anything but a file of its own."""
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.endswith(".html") or faults.append(request.url))
    page.goto(report.as_uri())
    yield page
    page.close()
    assert faults == []


def column(page, number):
    return page.locator(f"#rows td:nth-child({number})").all_inner_texts()


def test_the_glossary_is_the_export_and_can_be_searched_and_sorted(page, coburst):
    assert sorted(column(page, 1)) == sorted(coburst.table("translations", "zh", "en")["source_display"])
    for typed, found in (("索貝", "索贝卡"), ("卡摩拉纳", "卡摩拉納"), (" SÓRB", "索贝卡")):
        page.fill("#search", typed)
        assert column(page, 1)[0] == found
    page.fill("#search", "(nothing")
    expect(page.locator("#pair")).to_have_text("No pair matches the search.")
    page.fill("#search", "")
    for descending in (True, False):
        page.get_by_role("button", name="Stories").first.click()
        counts = list(map(int, column(page, 4)))
        assert counts == sorted(counts, reverse=descending)


def test_a_pair_shows_its_bursts_neighbours_clues_and_evidence(page, coburst):
    page.get_by_role("cell", name="索贝卡", exact=True).click()
    (entry,) = coburst.lookup("索贝卡")
    best = entry.translations[0]
    expect(page.locator("#pair h2")).to_contain_text(f"索贝卡 → Sorbeka score {best.score:.2f}")
    for side, term, neighbour in (("source", entry, "大坝"), ("target", best, "dam")):
        expect(page.locator(f".timeline.{side} .burst")).to_have_attribute(
            "title", re.compile(f"{term.periods[0].start} to {term.periods[0].end}")
        )
        assert neighbour in page.locator(f"#network ul.{side} li").all_inner_texts()
        expect(page.locator(f".evidence.{side}")).to_contain_text(term.evidence[0].title)
    expect(page.get_by_title(re.compile("^大坝: .* aligned with .*dam"))).to_be_visible()
    assert page.locator("#network path.across").count() > 1
    values = list(map(float, page.locator("#clues .number").all_inner_texts()))
    assert values == pytest.approx(list(best.clues.values()), abs=0.0051)


def test_it_works_by_keyboard(page):
    second = column(page, 1)[1]
    for key in ("/", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#pair h2")).to_contain_text(second)
    page.keyboard.press("/")
    page.keyboard.type("卡莫拉纳")
    for key in ("Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_text(re.compile("卡摩拉納|Kamorana"))


def test_what_burst_when_leads_to_the_pair(page):
    page.get_by_role("button", name="What burst when").click()
    page.select_option("#month", "2024-03")
    expect(page.locator(".chart.source")).to_contain_text("索贝卡 Sorbeka")
    page.locator(".chart.target").get_by_role("button", name="Sorbeka", exact=True).click()
    expect(page.locator("#pair h2")).to_contain_text("→ Sorbeka")


def test_the_users_text_stays_text_and_fits_a_narrow_screen(page):
    page.set_viewport_size({"width": 340, "height": 640})
    page.get_by_role("cell", name="特斯科", exact=True).click()
    expect(page.locator("#pair h2")).to_contain_text(MARKUP)
    expect(page.locator(".evidence.target")).to_contain_text(MARKUP)
    assert page.locator("img, a").count() == 0
    for view in ("What burst when", "Glossary"):
        page.get_by_role("button", name=view).click()
        assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_ten_thousand_pairs_are_drawn_as_they_are_reached(page, report, tmp_path):
    content = json.loads(page.locator("#data").text_content())
    first, (_, target, _, *rest) = len(content["terms"]), content["pairs"][0]
    content["terms"] += [[f"词{number}", "", 1, []] for number in range(10_000)]
    content["pairs"] = [[first + number, target, 0.9, *rest] for number in range(10_000)]
    (tmp_path / "large.html").write_text(render(content), encoding="utf-8")
    page.goto((tmp_path / "large.html").as_uri())
    expect(page.locator("#count")).to_have_text("10,000 pairs")
    expect(page.locator("#rows tr")).to_have_count(100)
    page.locator("#rows tr").last.scroll_into_view_if_needed()
    expect(page.locator("#rows tr")).to_have_count(200)
    page.fill("#search", "词9999")
    assert column(page, 1) == ["词9999"]


def test_a_report_without_pairs_or_bursts_says_so(page, coburst, tmp_path, monkeypatch):
    cypher(coburst, "MATCH (node) WHERE node:Burst OR node:Term DETACH DELETE node")
    monkeypatch.chdir(tmp_path)
    assert "Wrote 0 pairs to coburst-zh-en.html" in run("report", "zh", "en").err
    page.goto((tmp_path / "coburst-zh-en.html").as_uri())
    expect(page.locator("#pair")).to_contain_text("--min-score")
    assert run("report", "zh", "en", "-o", "-").out.startswith("<!doctype html>")
    assert "A report is HTML" in run("report", "zh", "en", "-o", "glossary.xlsx").err
