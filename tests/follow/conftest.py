import pytest
from follow.newsstand import serving


@pytest.fixture
def stand(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with serving() as stand:
        yield stand
