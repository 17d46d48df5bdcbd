import pytest

from coburst import server as local
from coburst.errors import DatabaseError, InputError
from coburst.server import config
from coburst.server.releases import CURRENT, OLDEST, chosen_release


@pytest.mark.parametrize(("text", "megabytes"), [("512m", 512), ("4G", 4096), (" 1.5 GB ", 1536)])
def test_heap_as_users_write_it(monkeypatch, text, megabytes):
    monkeypatch.setattr(config, "memory_mb", lambda: 16384)
    monkeypatch.setenv("COBURST_HEAP", text)
    assert config.heap_mb() == megabytes


@pytest.mark.parametrize("text", ["4", "lots", "-1g", "10m", "1g -Xss1m", "999999g"])
def test_an_unusable_heap_is_refused(monkeypatch, text):
    monkeypatch.setenv("COBURST_HEAP", text)
    with pytest.raises(InputError, match="COBURST_HEAP"):
        config.heap_mb()


@pytest.mark.parametrize(("memory", "heap"), [(512, 256), (6144, 2048), (65536, 8192)])
def test_the_default_heap_follows_the_memory(monkeypatch, memory, heap):
    monkeypatch.delenv("COBURST_HEAP")
    monkeypatch.setattr(config, "memory_mb", lambda: memory)
    assert config.heap_mb() == heap


@pytest.mark.parametrize(("text", "release"), [("", CURRENT), ("5.26", OLDEST), (OLDEST.version, OLDEST)])
def test_choosing_a_release(monkeypatch, text, release):
    monkeypatch.setenv("COBURST_NEO4J_VERSION", text)
    assert chosen_release() == release


def test_a_release_that_is_not_pinned_is_refused(monkeypatch):
    monkeypatch.setenv("COBURST_NEO4J_VERSION", "5.2")
    with pytest.raises(InputError, match=OLDEST.version):
        chosen_release()


def test_a_home_that_is_a_file_is_refused(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("COBURST_HOME", str(tmp_path / "file"))
    with pytest.raises(DatabaseError, match="COBURST_HOME"):
        local.start()
