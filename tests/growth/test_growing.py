"""Streams that grow by the day, and streams of several volumes."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from analyst.entities import check_entities
from analyst.shell import run
from growth.gazette import CODES, FIRST_DAY, news, star, story, volumes_of, write_lexicon
from safety.graphs import ENTITIES, RESULTS, Snapshot, difference, remembered

from coburst import Coburst, ReadOptions, Settings
from coburst.jobs import decipher
from coburst.loader.cutting import CUT_VERSION

RECENT = "around those that changed"
NETWORK = ("OF", "CO_OCCURS", "PRECEDES")
STRANGER = {"ru": "Золбакрен", "en": "Zolbakren"}


class Desk:
    """Each step is taken by a new `Coburst`, as a command would."""

    def __init__(self, driver, lexicon):
        self.driver, self.lexicon = driver, lexicon

    def add(self, days=(), more=lambda code: []):
        for code in CODES:
            stories, options = news(code, days) + more(code), ReadOptions(trust_ids=True)
            Coburst(self.driver).load(stories, code, language=code, options=options)

    def decipher(self, settings=None, **options):
        return Coburst(self.driver).decipher(*CODES, settings, lexicon=self.lexicon, **options)

    def glossary(self):
        return dict(
            Coburst(self.driver)
            .table("translations", *CODES)
            .filter(rank=1)[["source_display", "target"]]
            .rows()
        )

    def rows(self, query, **parameters):
        return [tuple(record) for record in self.driver.execute_query(query, parameters).records]

    def bursts(self, who):
        found = self.rows(
            "MATCH (b:Burst {stream: 'en'})-[:OF]->(t {display: $name}) "
            "RETURN b.start, b.end, b.stories, t.stories",
            name=who["en"],
        )
        return [
            ((start.to_native() - FIRST_DAY).days, (end.to_native() - FIRST_DAY).days, *rest)
            for start, end, *rest in found
        ]

    def relationships(self, *kinds):
        return Snapshot(self.driver).results(*kinds)

    def start_again(self):
        self.check_counts()
        self.rows("MATCH (node) DETACH DELETE node")

    def check_counts(self):
        for stream in Coburst(self.driver).streams():
            counted = self.rows(
                """
                RETURN COUNT { (:Story {stream: $name}) },
                  COUNT { (b:Burst {stream: $name}) WHERE b.retired IS NULL },
                  COUNT { (:Burst {stream: $name})-[:CO_OCCURS]->() }
                """,
                name=stream.name,
            )
            assert (stream.state, [(stream.stories, stream.bursts, stream.edges)]) == ("ready", counted)


@pytest.fixture
def desk(database, tmp_path):
    with volumes_of(1000):
        desk = Desk(database, write_lexicon(tmp_path))
        yield desk
        desk.check_counts()


@pytest.fixture
def season(desk):
    """120 days, loaded and deciphered."""

    def build():
        desk.add(range(120))
        assert RECENT not in desk.decipher().outcome

    remembered(desk.driver, "season", build)
    return desk


def stars(days):
    return {star(day)["ru"]: star(day)["en"] for day in days}


def test_new_days_are_deciphered_alone_and_earlier_finds_stay(season):
    before = season.glossary()
    assert before.items() >= stars(range(120)).items()
    season.add([120, 121])
    graph = Snapshot(season.driver).content()
    done = run("plan", *CODES, "--lexicon", season.lexicon, "--json")
    assert [(step["action"], step["part"]) for step in json.loads(done.out)] == [("decipher", "recent days")]
    assert not difference(Snapshot(season.driver).content(), graph)
    result = season.decipher()
    assert RECENT in result.outcome
    assert result.new["target"].to_list() == [star(120)["en"]]
    assert season.glossary() == before | stars([120])
    assert season.bursts(star(120)) == [(120, 121, 4, 4)]
    season.add([122])
    assert season.decipher().new.is_empty()
    assert season.bursts(star(120)) == [(120, 122, 6, 6)]
    (entry,) = Coburst(season.driver).lookup(star(120)["ru"], "ru")
    assert entry.evidence


@pytest.mark.slow
def test_days_give_the_same_results_one_by_one_as_together(season):
    before = Snapshot(season.driver)
    for day in range(120, 127):
        season.add([day])
        assert RECENT in season.decipher().outcome
    season.rows("MATCH ()-[result:TRANSLATES_TO]->() REMOVE result.firstFound")
    one_by_one = season.relationships(*RESULTS["decipher"])
    season.check_counts()
    before.restore(season.driver)
    season.add(range(120, 127))
    season.decipher()
    season.rows("MATCH ()-[result:TRANSLATES_TO]->() REMOVE result.firstFound")
    assert not difference(one_by_one, season.relationships(*RESULTS["decipher"]))


@pytest.mark.slow
@pytest.mark.parametrize(("last", "options"), [(124, {"afresh": True}), (150, {})])
def test_afresh_or_after_many_days_the_graph_is_that_of_one_load(season, last, options):
    season.add([120, 121])
    season.decipher()
    season.add(range(122, last))
    assert RECENT not in season.decipher(**options).outcome
    grown = season.relationships(*NETWORK, *RESULTS["decipher"])
    season.start_again()
    season.add(range(last))
    season.decipher()
    assert not difference(grown, season.relationships(*NETWORK, *RESULTS["decipher"]))


@pytest.mark.slow
def test_other_settings_or_undoing_what_was_learned_decipher_everything_again(season):
    season.add([120])
    Coburst(season.driver).reject(*CODES, star(0)["ru"], star(0)["en"])
    assert RECENT not in season.decipher(Settings(window=1)).outcome
    season.add([121])
    assert RECENT in season.decipher(Settings(window=1)).outcome
    assert star(0)["ru"] not in season.glossary()
    Coburst(season.driver).undo(*CODES, star(0)["ru"])
    assert RECENT not in season.decipher(Settings(window=1)).outcome
    assert star(0)["ru"] in season.glossary()


def test_corrections_are_applied_to_the_last_findings_and_undone_without_a_trace(season):
    coburst, kinds = Coburst(season.driver), (*RESULTS["decipher"], *RESULTS["link"], *ENTITIES)
    before, glossary = season.relationships(*kinds), season.glossary()
    coburst.reject(*CODES, star(0)["ru"], star(0)["en"])
    coburst.accept(*CODES, star(3)["ru"], star(6)["en"])
    coburst.reject(*CODES, star(9)["ru"], star(9)["en"])
    coburst.undo(*CODES, star(9)["ru"])
    assert "Applied the corrections" in season.decipher().outcome
    del glossary[star(0)["ru"]]
    assert season.glossary() == glossary | {star(3)["ru"]: star(6)["en"]}
    aligned = set(coburst.table("alignments", *CODES)["target"])
    assert [star(day)["en"] in aligned for day in (0, 3, 9)] == [False, False, True]
    for day in (0, 3):
        coburst.undo(*CODES, star(day)["ru"])
    assert "Applied the corrections" in season.decipher().outcome
    assert not difference(season.relationships(*kinds), before)


def test_corrections_do_not_wait_for_a_decipherment_and_outlive_it(season, monkeypatch):
    coburst, real = Coburst(season.driver), decipher.findings_of

    def correct():
        coburst.reject(*CODES, star(0)["ru"], star(0)["en"])
        coburst.accept(*CODES, star(3)["ru"], "Never Printed")
        return coburst.merge(star(6)["en"], star(9)["en"])

    def meanwhile(*arguments):
        merged.append(ThreadPoolExecutor().submit(correct).result(60))
        return real(*arguments)

    merged = []
    monkeypatch.setattr(decipher, "findings_of", meanwhile)
    season.decipher()
    assert star(0)["ru"] not in season.glossary()
    assert season.glossary()[star(3)["ru"]] == "Never Printed"
    assert [coburst.entity(star(6)["en"])] == merged
    check_entities(coburst)


@pytest.mark.slow
def test_sealed_days_keep_their_finds_and_counts_and_are_not_read_again(season):
    coburst = Coburst(season.driver)
    for days in (range(120, 127), range(127, 134), range(134, 136)):
        season.add(days)
        assert coburst.plan(*CODES, lexicon=season.lexicon)[0].stories <= 4 * 9
        assert RECENT in season.decipher().outcome
    assert season.glossary().items() >= stars(range(135)).items()
    for day in range(120, 135, 3):
        assert season.bursts(star(day)) == [(day, day + 2, 6, 6)]
        assert coburst.entity(star(day)["en"]).stories == 12
    check_entities(coburst)


def test_late_stories_are_found_and_corrected_ones_withdrawn(season):
    season.add(more=lambda code: [story(code, 57, number, STRANGER) for number in (7, 8, 9)])
    assert RECENT in season.decipher().outcome
    assert season.glossary()[STRANGER["ru"]] == STRANGER["en"]
    assert season.bursts(STRANGER) == [(57, 57, 3, 3)]

    renamed = {"ru": "Дунгелмир", "en": "Dungelmir"}
    season.add(
        more=lambda code: [story(code, day, number, renamed) for day in (60, 61, 62) for number in (0, 1)]
    )
    assert RECENT in season.decipher().outcome
    glossary = season.glossary()
    assert glossary.items() >= {(who["ru"], who["en"]) for who in (STRANGER, renamed, star(63))}
    assert star(60)["ru"] not in glossary
    assert season.bursts(star(60)) == []


@pytest.mark.slow
def test_a_burst_that_began_long_ago_runs_on(desk):
    def saga(days):
        return lambda code: [story(code, day, number, STRANGER) for day in days for number in (7, 8)]

    desk.add(range(120), saga(range(105, 120)))
    desk.add([120], saga([120]))
    assert desk.bursts(STRANGER) == [(105, 120, 32, 32)]


@pytest.mark.slow
def test_volumes_make_one_network_and_one_glossary(desk):
    with volumes_of(170):
        desk.add(range(122))
        assert desk.decipher().outcome.startswith("Deciphered 3 volumes")
        assert desk.glossary().items() >= stars(range(120)).items()
        for day in range(0, 120, 3):
            assert desk.bursts(star(day)) == [(day, day + 2, 6, 6)]

        desk.add(range(122, 135))
        assert "volumes" not in desk.decipher().outcome, "only the last has changed"
        assert desk.glossary().items() >= stars(range(135)).items()

        coburst = Coburst(desk.driver)
        coburst.link(*CODES, lexicon=desk.lexicon)
        links = coburst.table("stories", *CODES, min_score=0).filter(rank=1)
        assert links["source_id"].n_unique() == links.height == 4 * 135
        assert (links["source_id"] == links["target_id"]).mean() > 0.95


@pytest.mark.slow
def test_links_too_many_for_one_transaction_end_up_the_same(season, monkeypatch):
    Coburst(season.driver).link(*CODES, lexicon=season.lexicon)
    at_once = season.relationships(*RESULTS["link"])
    Coburst(season.driver).link(*CODES, method="paper")
    monkeypatch.setattr("coburst.cypher.links.most_results", lambda _: 100)
    Coburst(season.driver).link(*CODES, lexicon=season.lexicon)
    assert len(at_once) > 400 and not difference(at_once, season.relationships(*RESULTS["link"]))


@pytest.mark.slow
def test_a_dense_target_splits_the_sources_volume(desk):
    with volumes_of(170):
        Coburst(desk.driver).load(
            [each for each in news("ru", range(120)) if each["id"][-1] in "01"], language="ru"
        )
        Coburst(desk.driver).load(news("en", range(120)))
        assert desk.decipher().outcome.startswith("Deciphered 3 volumes")
        assert len(desk.glossary().items() & stars(range(120)).items()) >= 38


@pytest.mark.parametrize("cut_version", [1, CUT_VERSION])
def test_a_graph_without_tables_opens_whole(season, cut_version):
    """The first release stored none. One that cut stories differently has its own calendar."""
    season.rows("MATCH (node:Table|Entity|FormerEntity|Event|FormerEvent) DETACH DELETE node")
    season.rows("MATCH (story:Story) SET story.cutVersion = $version", version=cut_version)
    yesterday = (FIRST_DAY - timedelta(1)).isoformat()
    season.rows("MATCH (finds:Finds) SET finds.days = [day IN finds.days | date($day)]", day=yesterday)
    cut = [step.stories for step in Coburst(season.driver).plan(*CODES) if step.action == "cut"]
    assert cut == ([] if cut_version == CUT_VERSION else [480, 480])
    loaded = Coburst(season.driver).load(news("en", range(118, 123)), "en")
    assert (loaded.added, loaded.corrected, loaded.unchanged) == (12, 0, 8)
    season.add(range(120, 123))
    assert season.decipher().new["target"].to_list() == [star(120)["en"]]
    upgraded = season.relationships(*NETWORK)
    assert season.rows("MATCH (story:Story) RETURN DISTINCT story.cutVersion") == [(CUT_VERSION,)]
    season.start_again()
    season.add(range(123))
    assert not difference(upgraded, season.relationships(*NETWORK))
