"""Entities of streams that grow, that share a target, and that are dropped."""

import json
from itertools import count

import pytest
from analyst.entities import check_entities
from analyst.shell import cypher, run
from growth.gazette import CODES, VOLUME_STORIES, news, star, volumes_of, write_lexicon
from safety.graphs import Snapshot, difference

from coburst import Coburst, Settings
from coburst.cypher.graph import Transaction
from coburst.jobs.entities import writing

SEEN = "MATCH (a)-[:MENTIONS|NAMES]->(e:Entity) RETURN a.key, e.id, e.stories ORDER BY a.key, e.id"


def ids(coburst, source="ru", target="en"):
    return dict(coburst.table("entities", source, target).select("name", "entity").rows())


def test_ids_last_through_new_days_volumes_and_another_method(database, tmp_path):
    coburst, lexicon = Coburst(database), write_lexicon(tmp_path)
    with volumes_of(VOLUME_STORIES):
        coburst.run(news("ru", range(50)), news("en", range(50)), lexicon=lexicon)
        first = ids(coburst)
        for days, outcome in ((range(50, 60), "2 volumes"), (range(60, 62), "around those that changed")):
            for code in CODES:
                coburst.load(news(code, days), code)
            assert outcome in coburst.decipher(*CODES, lexicon=lexicon).outcome
            check_entities(coburst)
            assert ids(coburst).items() > first.items()
        assert coburst.entity(star(60)["en"]).stories == 8
        assert coburst.annotate(news("ru", [60]), *CODES)["name"][0] == star(60)["en"]
        coburst.decipher(*CODES, Settings("paper"), lexicon=lexicon)
    check_entities(coburst)
    assert all(ids(coburst)[star(day)["en"]] == first[star(day)["en"]] for day in range(50))


def test_streams_with_one_target_share_its_entities_until_the_last_is_dropped(database, tmp_path):
    coburst, files = Coburst(database), [tmp_path / f"{name}.jsonl" for name in "abc"]
    for file, code, days in zip(files, ("ru", "ru", "en"), (12, 9, 12), strict=True):
        file.write_text("\n".join(json.dumps(story, default=str) for story in news(code, range(days))))
    names = ["--source-stream", "one", "--source-stream", "two", "--target-stream", "hub"]
    done = run("run", *files, *names, "--output", tmp_path / "terms.tsv")
    assert done.code == 0 and (tmp_path / "two-terms.tsv").exists(), done.err
    who = coburst.rename(star(0)["en"], "Renamed")
    assert {each.stream for each in who.spellings} == {"one", "two", "hub"}
    assert (who.stories, ids(coburst, "one", "hub")["Renamed"], ids(coburst, "two", "hub")["Renamed"]) == (
        18,
        who.id,
        who.id,
    )

    assert coburst.losses("one") == (48, 0)
    for stream, stories in (("one", 12), ("two", 0)):
        coburst.drop(stream)
        check_entities(coburst)
        assert coburst.entity(who.id).stories == stories
    coburst.load(files[0], "again")
    coburst.decipher("again", "hub")
    assert ids(coburst, "again", "hub")["Renamed"] == who.id
    coburst.drop("hub")
    assert coburst.losses("again") == (48, 1)
    coburst.drop("again")
    assert cypher(coburst, "MATCH (node:!Schema) RETURN node") == []

    coburst.run(files[0], files[2])
    assert coburst.entity(star(0)["en"]).id == who.id


class Killed(BaseException):
    pass


@pytest.mark.slow
@pytest.mark.parametrize(("most", "stays_whole"), [(100, True), (9, False)])
def test_a_large_write_goes_in_steps_and_any_may_fail(database, monkeypatch, most, stays_whole):
    coburst, commit, seen = Coburst(database), Transaction.commit, []
    coburst.run(news("ru", range(6)), news("en", range(6)))
    for code in CODES:
        coburst.load(news(code, range(6, 18)), code)
    before, old = Snapshot(database), cypher(coburst, SEEN)
    coburst.decipher(*CODES)
    after, new = Snapshot(database).content(), cypher(coburst, SEEN)
    before.restore(database)

    def watched(transaction):
        commit(transaction)
        seen.append(cypher(coburst, SEEN))
        if cypher(coburst, "MATCH ()-[:MENTIONS]->(hidden:!Entity) RETURN hidden") and not next(kills):
            raise Killed

    kills = count()
    monkeypatch.setattr(writing, "most_results", lambda _: most)
    monkeypatch.setattr(Transaction, "commit", watched)
    with pytest.raises(Killed):
        coburst.decipher(*CODES)
    coburst.decipher(*CODES)
    assert not difference(Snapshot(database).content(), after)
    assert old != new and (all(each in (old, new) for each in seen) or not stays_whole)
