"""The HTTP API, the reconciliation service and their guards, as another program meets them."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from threading import Event

import pandas as pd
import pytest
import requests
from analyst.shell import run
from reconciler import reconcile

from coburst import InputError
from coburst.threads import in_background
from coburst.web import Server, limits

PAIR = {"term": "索贝卡", "translation": "Sorbeka"}


def reconciled(client, **queries):
    answer = client.post("/reconcile", data={"queries": json.dumps(queries)}).json()
    return {key: each["result"] for key, each in answer.items()}


def test_annotate_gives_what_python_gives_to_each_of_many_clients(client, coburst):
    texts = [
        f"{'🌋' * number}{name}的居民撤离。"
        for number, name in enumerate(["卡莫拉纳", "塔利薩", "杜瓦林"] * 4)
    ]

    def ask(text):
        story = {"id": text[:3], "text": text, "date": "2024-03-02T09:00:00+08:00"}
        return client.post("/api/annotate", json={"texts": [story]}).json()["mentions"]

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(ask, texts))
    expected = coburst.annotate(texts, "zh", "en", "2024-03-02").partition_by("story_id")
    for text, mentions, frame in zip(texts, answers, expected, strict=True):
        assert mentions == [row | {"story_id": text[:3]} for row in frame.to_dicts()]
        assert text[mentions[0]["start"] : mentions[0]["end"]] == mentions[0]["mention"]
    turned = client.post("/api/annotate", json={"source": "en", "texts": ["", "Ships left Tesko."]}).json()
    assert [(each["story_id"], each["name"]) for each in turned["mentions"]] == [("2", "特斯科")]


def test_resolve_entities_events_and_search_answer_in_pages(client, coburst):
    resolved = client.post("/api/resolve", json={"mentions": ["索貝卡", "无"]}).json()["counterparts"]
    assert (resolved[0][0]["name"], resolved[1]) == ("Sorbeka", [])
    for path, field, params in (
        ("entities", "rows", {}),
        ("events", "events", {}),
        ("translations", "rows", {"origin": "all"}),
        ("bursts", "rows", {"stream": "en"}),
        ("search", "stories", {"text": "Kamorana"}),
    ):
        whole = client.json(f"/api/{path}", limit=1000, **params)
        second = client.json(f"/api/{path}", limit=2, offset=2, **params)
        assert (second[field], second["total"]) == (whole[field][2:4], len(whole[field])), path
        assert len(coburst.query(whole["cypher"]).rows) == whole["total"] > 4, path
        assert client.json(f"/api/{path}", offset=5000, **params)["total"] == whole["total"]
    entity = client.json("/api/entities/卡摩拉納")
    assert (entity["id"], entity["name"]) == (coburst.entity("Kamorana").id, "Kamorana")
    printed = {
        each["printed"]: each["outlets"] for each in client.json("/api/entities/Kamorana/usage")["spellings"]
    }
    assert (printed["卡莫拉纳"], printed["卡摩拉納"]) == (["made up (3)"], ["made up (2)"])
    event = client.json("/api/events", entity=entity["id"])["events"][0]
    assert {story["stream"] for story in client.json(f"/api/events/{event['id']}")["stories"]} == {"zh", "en"}


def test_each_translation_has_evidence_of_one_event_that_shows_both_terms(client):
    pairs = client.json("/api/translations", origin="all", limit=1000)["rows"]
    for row in pairs[::4]:
        asked = {"stream": "zh", "text": row["source"], "other": "en", "translation": row["target"]}
        first, *_ = found = client.json("/api/evidence", **asked)
        for story in (each[side] for each in found for side in ("own", "other")):
            assert story["printed"] in (story["excerpt"] or story["title"])
        # The examples' two stories of one number report the same thing.
        assert row["origin"] == "seed" or first["own"]["id"][3:] == first["other"]["id"][3:]


def test_every_route_is_described_and_needs_the_token(client, served):
    paths = client.json("/openapi.json")["paths"]
    assert {
        f"/api/{name}" for name in ("annotate", "resolve", "entities", "events", "search", "corrections")
    } < {*paths}
    for path, methods in (paths | {"/openapi.json": ["get"], "/api/connections": ["get"]}).items():
        for method in methods:
            for header in (None, "Bearer wrong", "Bearer é", "Bearer " + served.reconcile_url[-32:]):
                assert client.request(method, path, headers={"Authorization": header}).status_code == 401
    assert client.get("/reconcile/" + "0" * 32, headers={"Authorization": None}).status_code == 401
    page = client.get("/", headers={"Authorization": None})
    assert (page.headers["Referrer-Policy"], served.token in page.text) == ("no-referrer", False)


def test_foreign_hosts_and_writes_from_other_sites_are_refused(client, coburst):
    for host in ("evil.example", "localhost.evil.example", "evil.example@localhost", "10.1.2.3", "["):
        assert client.get("/api/status", headers={"Host": host}).status_code == 403
    for host in ("localhost:1234", "[::1]:80", "NEWS.example"):
        assert client.get("/api/status", headers={"Host": host}).status_code == 200
    for headers in ({"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
        assert (
            client.post("/api/corrections", json=PAIR | {"action": "reject"}, headers=headers).status_code
            == 403
        )
    assert coburst.corrections("zh", "en") == []
    assert "Access-Control-Allow-Origin" not in client.get("/api/status").headers
    assert client.get("/reconcile").headers["Access-Control-Allow-Origin"] == "*"


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("annotate", {"texts": ["a"] * (limits.TEXTS + 1)}, 413, "texts"),
        ("annotate", {"texts": ["a" * (limits.CHARACTERS + 1)]}, 413, "100000"),
        ("annotate", {"texts": [{"body": "a"}]}, 422, "title or a text"),
        ("annotate", {"texts": ["\ud800"]}, 422, "texts"),
        ("annotate", {"texts": ["a"], "source": "cn", "target": "en"}, 400, "The streams are: en, zh"),
        ("resolve", {"mentions": ["a"], "dates": ["soon"]}, 422, "dates"),
        ("corrections", {"action": "merge"}, 400, "give an entity"),
        ("corrections", {"action": "undo", **PAIR}, 400, "no such correction"),
        (f"entities?limit={limits.ROWS + 1}", None, 422, "limit"),
        ("entities/E0", None, 404, "neither the id nor a spelling"),
        ("term?stream=zh&text=%00%27%7D", None, 404, "neither bursts"),
    ],
)
def test_a_bad_request_is_told_why(client, path, body, status, cause):
    answer = client.request("POST" if body else "GET", f"/api/{path}", json=body)
    assert answer.status_code == status
    assert cause in answer.json()["error"]


def test_a_large_body_is_refused_before_it_is_read(client, served):
    connection = HTTPConnection(served.url.removeprefix("http://"), timeout=10)
    connection.request("POST", "/api/annotate", headers={**client.headers, "Content-Length": str(10**10)})
    assert connection.getresponse().status == 413
    connection.close()
    chunks = iter([b" " * limits.BODY_BYTES, b" "])
    assert client.post("/api/annotate", data=chunks).status_code == 413


def test_an_independent_client_reconciles_a_column(served, coburst):
    column = pd.Series(["卡摩拉納", "talisa", "Sorbekka", coburst.entity("Tesko").id])
    found = reconcile(column, type_id="entity", reconciliation_endpoint=served.reconcile_url)
    assert list(found["name"]) == ["Kamorana", coburst.entity("塔利萨").name, "Sorbeka", "Tesko"]
    assert list(found["match"]) == [True, True, False, True]


def test_the_manifest_leads_to_suggestions_previews_and_other_names(client, coburst):
    manifest, entity = client.json("/reconcile"), coburst.entity("Kamorana")
    assert client.headers["Authorization"][7:] not in json.dumps(manifest)

    def service(described, **params):
        return requests.get(described["service_url"] + described["service_path"], params, timeout=60).json()

    for kind, prefix, id in (
        ("entity", "卡摩", entity.id),
        ("type", "Pers", "person"),
        ("property", "dat", "date"),
    ):
        assert service(manifest["suggest"][kind], prefix=prefix)["result"][0]["id"] == id
    assert (
        "卡摩拉納" in requests.get(manifest["preview"]["url"].replace("{{id}}", entity.id), timeout=60).text
    )
    extension = {
        "ids": [entity.id, "E0"],
        "properties": service(manifest["extend"]["propose_properties"])["properties"],
    }
    rows = client.post("/reconcile", data={"extend": json.dumps(extension)}).json()["rows"]
    assert (rows[entity.id]["name:zh"], rows[entity.id]["stories"]) == ([{"str": "卡莫拉纳"}], [{"int": 10}])
    assert rows["E0"]["name:zh"] == []

    other = "person" if entity.type != "person" else "place"
    found = reconciled(
        client,
        own={"query": "Kamorana", "type": entity.type, "properties": [{"pid": "date", "v": "2024-03-02"}]},
        other={"query": "Kamorana", "type": other},
        strict={"query": "Kamorana", "type": [other], "type_strict": "any"},
        blank={"query": " "},
        long={"query": "Kamorana " * 100},
    )
    assert {key: [each["match"] for each in some] for key, some in found.items()} == {
        "own": [True], "other": [False], "strict": [], "blank": [], "long": []
    }  # fmt: skip
    assert client.get("/reconcile?callback=f").text.startswith("/**/f({")
    for params in ({"callback": "alert(1)//"}, {"queries": "{"}, {"queries": '{"q": {"limit": 0}}'}):
        assert client.get("/reconcile", params=params).status_code in (400, 422)


def test_corrections_and_annotate_do_not_wait_for_a_decipherment(client, coburst):
    """A decipherment holds both streams' locks from its start to its end."""
    is_locked, may_end = Event(), Event()

    def hold():
        with coburst.graph.writing("zh", "en"):
            is_locked.set()
            may_end.wait(60)

    holder, entity = in_background(hold), coburst.entity("Tesko").id
    is_locked.wait(60)
    decisions = [PAIR | {"action": "reject"}, {"action": "rename", "entity": entity, "value": "Tesco"}]
    for decision in decisions:
        assert client.post("/api/corrections", json=decision).json()["stored"]
    assert client.post("/api/annotate", json={"texts": ["特斯科"]}).json()["mentions"][0]["name"] == "Tesco"
    assert not holder.done()
    may_end.set()
    assert [each.accepted for each in coburst.corrections("zh", "en")] == [False]
    assert sorted(row["action"] for row in client.json("/api/corrections")["rows"]) == ["reject", "rename"]
    for subject in (PAIR, {"entity": entity}):
        client.post("/api/corrections", json=subject | {"action": "undo"}).raise_for_status()
    assert client.json("/api/corrections")["total"] == 0


def test_it_outlives_its_connections_to_neo4j(client, coburst):
    with coburst.graph.driver.session() as session:
        (own,) = session.run(
            "SHOW TRANSACTIONS YIELD connectionId AS id, currentQuery AS text "
            "WHERE text STARTS WITH 'SHOW' RETURN id"
        ).value()
        others = [id for id in session.run("CALL dbms.listConnections()").value() if id != own]
        assert session.run("CALL dbms.killConnections($ids)", ids=others).data()
    assert client.json("/api/entities")["total"]


def test_it_picks_up_a_new_decipherment(client, coburst):
    before = client.json("/api/status")
    assert client.json("/api/find", text="Ondaria")["rows"] == []
    for code, text in (
        ("zh", "翁达里亚（Ondaria）发生森林大火，第{}天。"),
        ("en", "Fires near Ondaria burn for day {}."),
    ):
        coburst.load(
            [{"id": f"new-{n}", "date": "2024-03-25", "text": text.format(n)} for n in range(4)], code
        )
    assert "coburst decipher zh en" in client.json("/api/status")["warnings"][0]
    coburst.decipher("zh", "en")
    after = client.json("/api/status")
    assert (after["warnings"], after["results"] != before["results"]) == ([], True)
    assert client.json("/api/find", text="Ondaria")["rows"][0]["name"] == "Ondaria"
    assert (
        client.post("/api/resolve", json={"mentions": ["翁达里亚"]}).json()["counterparts"][0][0]["name"]
        == "Ondaria"
    )


def test_a_taken_port_and_a_weak_token_get_one_line(served, monkeypatch):
    done = run("serve", "--port", served.url.rpartition(":")[2])
    assert done.code == 1
    assert re.fullmatch(r"coburst: Cannot listen there: .* Choose another --port or --host.\n", done.err)
    monkeypatch.setenv("COBURST_TOKEN", "short")
    with pytest.raises(InputError, match="COBURST_TOKEN needs"):
        Server(port=0)
