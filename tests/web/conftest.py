import pytest
import requests
from analyst.shell import ROOT, cypher

from coburst import Coburst
from coburst.web import Server


class Client(requests.Session):
    """Signed in, and relative to the server."""

    def __init__(self, served):
        super().__init__()
        self.url, self.trust_env = served.url, False
        self.headers["Authorization"] = f"Bearer {served.token}"

    def request(self, method, path, **options):
        return super().request(method, path if "://" in path else self.url + path, timeout=60, **options)

    def json(self, path, **params):
        answer = self.get(path, params=params)
        assert answer.status_code == 200, answer.text
        return answer.json()


@pytest.fixture(scope="module")
def more_stories():
    """By stream: those that a module adds to the examples."""
    return {}


@pytest.fixture(scope="module")
def coburst(server, more_stories):
    with Coburst() as coburst:
        cypher(coburst, "MATCH (node) DETACH DELETE node")
        for code in ("zh", "en"):
            coburst.load([ROOT / "examples" / f"{code}.jsonl"], code)
            if code in more_stories:
                coburst.load(more_stories[code], code, language=code)
        coburst.decipher("zh", "en")
        yield coburst


@pytest.fixture(scope="module")
def served(coburst):
    with Server(port=0, allow_hosts=["news.example"]) as served:
        yield served


@pytest.fixture(scope="module")
def client(served):
    with Client(served) as client:
        yield client
