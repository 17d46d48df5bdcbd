"""The pages in a real browser: as they are served, and as the report's snapshot."""

import csv
import re
import shutil

import pytest
from analyst.shell import cypher, run
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

MARKUP = "</script><img src=x onerror=alert(1)> $data <!--"
ARABIC = "سفينة تغلق مضيق Tesko اليوم"
BOTH = pytest.mark.parametrize("site", ["served", "snapshot"], indirect=True)
NAMES = ("塔利萨", "杜瓦林", "特斯科")

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def more_stories():
    """A name with a dot and an apostrophe, in two scripts and inside a long text."""
    filler = "当地民众在街头观看。" * 12
    zh = [
        ("诗人获奖", f"{filler}诗人莉娜·奥马里获得文学奖。"),
        ("詩人出書", "詩人莉娜‧奧馬里的新書出版。"),
        ("诗人演讲", "莉娜·奥马里在大学演讲。"),
        ("诗歌朗诵", "诗人莉娜·奥马里朗诵诗歌。"),
    ]
    en = [
        ("Poet wins prize", "The poet Lina O'Mari won a prize for literature."),
        ("Poet publishes book", "A new book by the poet Lina O'Mari is out."),
        ("Poet gives lecture", "Students heard Lina O'Mari lecture at the university."),
        ("Poems read aloud", "The poet Lina O'Mari read her poems."),
    ]
    return {
        code: [
            {
                "id": f"poet-{n}",
                "date": f"2024-03-{11 + n // 2}",
                "title": title,
                "text": text,
                "source": "Verse",
            }
            for n, (title, text) in enumerate(stories)
        ]
        for code, stories in (("zh", zh), ("en", en))
    }


@pytest.fixture(scope="module")
def spoiled(coburst):
    """With hostile text, right-to-left text, and three doubts."""
    stories = "MATCH (:Term {text: $text, stream: 'en'})-[:MENTIONED_IN]->(story) SET story += $changes"
    cypher(coburst, stories, text="tesko", changes={"title": ARABIC, "url": "https://news.example/a"})
    hostile = {"title": f"=Telvano {MARKUP}", "url": "javascript:alert(1)", "source": MARKUP}
    cypher(coburst, stories, text="telvano", changes=hostile)
    cypher(coburst, "MATCH ()-[find:TRANSLATES_TO {rank: 1}]->() WHERE find.score > 0.3 SET find.score = 1.0")
    doubt = "MATCH (:Term {text: $text})-[result:TRANSLATES_TO {rank: 1}]->() SET result.score = $score"
    for text, score in zip(NAMES, (0.5, 0.7, 0.8), strict=True):
        cypher(coburst, doubt, text=text, score=score)
    return coburst


@pytest.fixture(scope="module")
def snapshot(spoiled, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    done = run("report", "zh", "en", "--output", path)
    assert (done.code, done.out) == (0, "")
    return path


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()


class Site:
    def __init__(self, page, root):
        self.page, self.root = page, root

    def open(self, address):
        self.page.goto(f"{self.root}#/{address}")
        return self.settled()

    def settled(self):
        self.page.locator("h1").wait_for()
        self.page.locator("[aria-busy]").first.wait_for(state="detached")
        return self.page


@pytest.fixture
def site(request, tab, served, spoiled):
    """Fails the test if the page has an error, or asks for anything that is not its own."""
    is_served, faults = getattr(request, "param", "served") == "served", []
    root = f"{served.url}/" if is_served else request.getfixturevalue("snapshot").as_uri()
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "dialog": lambda dialog: (faults.append(dialog.message), dialog.accept()),
        "console": lambda message: "Failed to load resource" in message.text or faults.append(message.text),
        "request": lambda asked: asked.url.startswith((root, "blob:")) or faults.append(asked.url),
    }
    tab.set_viewport_size({"width": 1200, "height": 700})
    tab.goto(served.page_url if is_served else root)
    for name, listener in listeners.items():
        tab.on(name, listener)
    yield Site(tab, root)
    for name, listener in listeners.items():
        tab.remove_listener(name, listener)
    assert faults == []


@BOTH
def test_a_view_survives_reload_and_back_and_keeps_the_focus(site):
    page = site.open("terms")
    order = page.get_by_label("Order")
    order.focus()
    order.select_option("score")
    expect(page).to_have_url(re.compile(r"order=score"))
    expect(site.settled().locator(":focus")).to_have_attribute("name", "order")
    page.get_by_role("link", name="索贝卡").press("Enter")
    expect(page.locator("h1:focus")).to_have_text("索贝卡")
    page.go_back()
    expect(page.locator("a:focus")).to_have_text("索贝卡")
    expect(order).to_have_value("score")
    page.go_forward()
    page.reload()
    expect(page.get_by_role("heading", name="Evidence for 索贝卡 = Sorbeka")).to_be_visible()
    assert "token" not in page.url


@BOTH
def test_a_burst_leads_to_that_burst_and_a_neighbour_to_its_page(site, coburst):
    page = site.open("bursts")
    links = page.locator(".gantt a").evaluate_all("all => all.map((each) => decodeURIComponent(each.hash))")
    bursts = [(stream, row) for stream in ("zh", "en") for row in coburst.bursts(stream, "zh", limit=25).rows]
    for link, (stream, row) in zip(links, bursts, strict=True):
        assert link.startswith(f"#/term/{stream}/{row['text']}?burst={row['start']}")
    page.locator(".gantt.s0 a", has_text="Sorbeka").first.click()
    expect(page.locator("h1")).to_have_text("Sorbeka")
    expect(page.locator("select[name=burst]")).to_have_value("2024-03-19")
    assert page.locator(".network path").count() > 1
    page.locator(".network .s1").get_by_role("link", name="大坝").click()
    expect(page.locator("h1")).to_contain_text("大坝")
    expect(page.locator(".network .hub").first).to_have_text("大坝")


@BOTH
def test_evidence_shows_the_term_on_both_sides_and_in_each_script(site):
    page = site.open("term/zh/莉娜·奥马里")
    expect(page.locator("h1")).to_have_text(re.compile("莉娜·奥马里 莉娜‧奧馬里|莉娜‧奧馬里 莉娜·奥马里"))
    witnesses = page.locator(".witnesses").all()
    assert len(witnesses) == 2
    for pair in witnesses:
        own, other = pair.locator("mark").all_inner_texts()
        assert (own[:2], other) == ("莉娜", "Lina O'Mari")
        assert len(set(pair.locator("figcaption").all_inner_texts())) == 1


@BOTH
def test_the_search_box_forgives_and_puts_exact_matches_first(site):
    page = site.open("terms")
    page.keyboard.press("/")
    for typed, found in (
        ("火山", "火山 volcano"),  # of the lexicon, and a part of commoner terms
        ("莉娜奧馬里", "莉娜"),
        ("lina o’mari", "Lina O'Mari"),
        ("SÓRBEKKA", "Sorbeka"),
    ):
        page.locator(":focus").fill(typed)
        expect(page.locator("h1")).to_contain_text(typed)
        expect(page.locator(".card", has_text="Terms").locator(".matches a").first).to_contain_text(found)
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Sorbeka 索贝卡")
    expect(site.open("search?q=qqqq(").locator("main")).to_contain_text("No entity, term or event")


@BOTH
def test_doubt_is_shown_beside_a_burst(site):
    page = site.open("bursts")
    expect(page.locator(".gantt.s1 a", has_text="杜瓦林").first).to_contain_text("Duvalin 0.70 ?")
    expect(page.locator(".gantt.s1 a", has_text="索贝卡").first).not_to_contain_text("?")


@BOTH
def test_stories_stay_text_and_run_in_their_own_direction(site):
    page = site.open("term/zh/特尔瓦诺")
    expect(page.locator(".witness.s0").first).to_contain_text("=Telvano")
    expect(page.locator(".witness.s0 figcaption").first).to_contain_text(MARKUP)
    assert page.locator("img, a[href^=javascript]").count() == 0
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV: evidence").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row["title"][:9] for row in csv.DictReader(file)][1] == "'=Telvano"
    link = site.open("term/zh/特斯科").get_by_role("link", name=ARABIC).first
    expect(link).to_have_css("direction", "rtl")
    expect(link).to_have_attribute("rel", "noopener noreferrer")


@BOTH
def test_an_event_sets_the_languages_side_by_side(site):
    page = site.open("news?since=2024-03-01&until=2024-03-01")
    page.locator(".headline a").first.click()
    expect(page.locator(".sides .stories")).to_have_count(2)
    for side, headline in zip(
        page.locator(".sides .stories").all(), ("卡莫拉纳火山喷发", "Kamorana"), strict=True
    ):
        expect(side).to_contain_text(headline)
        expect(side.locator("li").first).to_contain_text("first report")
    page.get_by_role("link", name=re.compile("^Kamorana (place|person|other)")).click()
    expect(page.get_by_role("table").first).to_contain_text("卡摩拉納")


def test_every_page_fits_a_phone_shows_cypher_that_runs_and_passes_axe(site, coburst):
    entity, event = coburst.entity("Kamorana").id, coburst.events().events[0].id
    addresses = [
        "news",
        f"event/{event}",
        "entities",
        f"entity/{entity}",
        "terms",
        "term/zh/特尔瓦诺",
        "bursts",
    ]
    addresses += [
        "search?q=Tesko",
        "review",
        "decided",
        "annotate?text=塔利萨逼近杜瓦林",
        "connect",
        "entity/E0",
    ]
    axe, queries = Axe(), set()
    site.page.evaluate(axe.axe_script)
    axe.axe_script = "0"
    for place, address in enumerate(addresses):
        site.page.emulate_media(color_scheme=("light", "dark")[place % 2])
        site.page.set_viewport_size({"width": 340, "height": 640})
        page = site.open(address)
        cut_off = """[...document.querySelectorAll("main *:not(.unseen, .axis *, .discs *, option)")]
            .filter((each) => each.getBoundingClientRect().right > innerWidth)
            .map((each) => each.outerHTML)"""
        assert page.evaluate(cut_off) == [], address
        found = axe.run(
            page, options={"resultTypes": ["violations"], "runOnly": ["wcag2a", "wcag2aa", "wcag21aa"]}
        )
        assert found.violations_count == 0, found.generate_report()
        queries.update(page.locator(".cypher pre").all_text_contents())
    assert len(queries) > 15
    assert sum(not coburst.query(query).rows for query in queries) <= 2


def test_review_goes_by_keyboard_and_can_be_undone(site, coburst):
    def stored():
        return {
            (each.source.text, each.target.display, each.accepted) for each in coburst.corrections("zh", "en")
        }

    page = site.open("review")
    first, second, third = page.locator(".queue strong").all_inner_texts()[:3]
    assert (first, second, third) == NAMES
    for key in "ar":
        page.keyboard.press(key)
    expect(page.locator("#toast")).to_contain_text("Rejected 杜瓦林 = Duvalin")
    assert stored() == {("塔利萨", "Talisa", True), ("杜瓦林", "Duvalin", False)}
    page.keyboard.press("u")
    expect(page.locator(".question")).to_contain_text("杜瓦林")
    page.keyboard.press("e")
    page.get_by_label("Translation", exact=True).fill("Belmira")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Accepted 杜瓦林 = Belmira")
    assert {("杜瓦林", "Belmira", True), ("杜瓦林", "Duvalin", False)} < stored()
    page.keyboard.press("m")
    page.locator("dialog").get_by_label("Search").fill("Pelagos")
    expect(page.locator("dialog .option")).to_contain_text(["Pelagos"])
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Merged Tesko into Pelagos")
    assert coburst.entity("特斯科").name == "Pelagos"
    undo = site.open("decided").get_by_role("table").get_by_role("button", name="Undo")
    for left in (3, 2, 1, 0):
        undo.first.click()
        expect(undo).to_have_count(left)
    assert (stored(), coburst.entity("特斯科").name) == (set(), "Tesko")


def test_annotate_marks_types_and_translates(site):
    page = site.open("annotate")
    page.get_by_label("Text").fill("🌋 卡摩拉納的居民逃往貝爾米拉 <b>")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".mention")).to_have_text(["卡摩拉納Kamorana", "貝爾米拉Belmira"])
    page.reload()
    expect(page.locator(".annotated")).to_contain_text("<b>")


def test_without_the_token_the_page_asks_for_it(site, served):
    page = site.open("entities?token=wrong")
    page.get_by_label("Address or token").fill(served.page_url)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Entities")


@pytest.mark.parametrize("site", ["snapshot"], indirect=True)
def test_the_report_holds_the_export_and_keeps_its_options(site, coburst, tmp_path, monkeypatch):
    listed = site.open("terms").locator("tbody td:first-child").all_inner_texts()
    assert sorted(listed) == sorted(coburst.table("translations", "zh", "en")["source_display"])
    expect(site.open("review").locator("main")).to_contain_text("coburst serve")
    monkeypatch.chdir(tmp_path)
    pairs = coburst.table("translations", "zh", "en", min_score=0.9).height
    assert f"Wrote {pairs} pairs to coburst-zh-en.html" in run("report", "zh", "en", "--min-score", 0.9).err
    assert run("report", "zh", "en", "-o", "-").out.startswith("<!doctype html>")
    assert "A report is HTML" in run("report", "zh", "en", "-o", "glossary.xlsx").err
