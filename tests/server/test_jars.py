import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from coburst.errors import DatabaseError
from coburst.server.jars import Jar, fetch, pinned_jars
from coburst.server.releases import RELEASES

CONTENT = b"the pinned bytes" * 1000
JAR = Jar("org.example", "thing", "1.0", "", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


class Mirror(BaseHTTPRequestHandler):
    """Spoils one download for each of the server's `faults`, and then behaves."""

    def do_GET(self):
        if self.path != "/org/example/thing/1.0/thing-1.0.jar":
            self.send_error(404)
            return
        self.server.downloads += 1
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "absent":
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"cut": CONTENT[:100], "altered": CONTENT.upper(), None: CONTENT}[fault])

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as web:
        web.faults, web.downloads = [], 0
        threading.Thread(target=web.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("COBURST_MAVEN_MIRROR", f"http://me:hunter2@127.0.0.1:{web.server_port}/")
        yield web
        web.shutdown()


def test_commands_that_fetch_at_once_download_once(mirror, tmp_path):
    with ThreadPoolExecutor() as pool:
        list(pool.map(fetch, [[JAR]] * 3, [tmp_path] * 3))
    assert (tmp_path / JAR.filename).read_bytes() == CONTENT
    assert mirror.downloads == 1


def test_a_broken_download_is_tried_again(mirror, tmp_path):
    mirror.faults = ["cut", "altered"]
    fetch([JAR], tmp_path)
    assert (tmp_path / JAR.filename).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("altered", "pinned checksum"), ("cut", "connection failed"), ("absent", "does not offer it")],
)
def test_a_download_that_stays_broken_is_refused_and_not_kept(mirror, tmp_path, fault, cause):
    mirror.faults = [fault] * 10
    with pytest.raises(DatabaseError, match=cause) as refusal:
        fetch([JAR], tmp_path)
    assert "hunter2" not in str(refusal.value)
    assert not list(tmp_path.rglob("*.jar"))


def test_a_damaged_cache_is_repaired(mirror, tmp_path):
    (tmp_path / JAR.filename).write_bytes(CONTENT.upper())
    (tmp_path / "unpinned.jar").touch()
    fetch([JAR], tmp_path)
    assert [jar.read_bytes() for jar in tmp_path.glob("*.jar")] == [CONTENT]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.version)
def test_each_release_has_its_manifest(release):
    jars = pinned_jars(release)
    assert ("neo4j", release.version) in {(jar.artifact, jar.version) for jar in jars}
    assert len({jar.filename for jar in jars}) == len(jars)
