"""Starting and stopping real servers. A start takes seconds, so one test meets many mishaps in turn."""

import json
import os
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import psutil
import pytest

from coburst import server as local
from coburst.cypher import connection
from coburst.cypher.connection import clear_errors, connect
from coburst.errors import DatabaseError
from coburst.server import config
from coburst.server.home import Home


@pytest.fixture
def home(server, monkeypatch, tmp_path):
    """A second home, beside that of the running test server."""
    monkeypatch.setenv("COBURST_HOME", str(tmp_path / "it's my 新闻 #2"))
    monkeypatch.setenv("COBURST_HEAP", "256m")
    monkeypatch.setattr(connection, "RETRY_SECONDS", 0)
    yield Home.from_environment()
    local.stop()


def db(*arguments):
    command = [sys.executable, "-m", "coburst", "db", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def finish(command):
    output, _ = command.communicate()
    return command.returncode, output


def servers(home):
    return list(filter(home.owns, psutil.pids()))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def notes(driver):
    return [row[0] for row in driver.execute_query("MATCH (note:Note) RETURN note.text").records]


@pytest.mark.parametrize("content", ["", "junk", "-1", "4194305", "9" * 30, "{pid}"])
def test_a_stale_pid_file_names_no_server(home, content):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        home.folder.mkdir(parents=True)
        home.pid_file.write_text(content.format(pid=bystander.pid))
        assert local.status() is None
        assert local.stop() is False
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_a_server_that_cannot_start_says_why(home, monkeypatch):
    monkeypatch.setitem(config.SETTINGS, "no.such.setting", "1")
    with pytest.raises(DatabaseError, match=r"did not start: .*no\.such\.setting"):
        local.start()
    assert servers(home) == []


@pytest.mark.slow
def test_a_home_survives_one_mishap_after_another(database, server, home, monkeypatch):
    code, output = finish(db("status", "--json"))
    assert (code, json.loads(output)) == (3, {"running": False})

    # The first command is killed while it waits; two more start at once and share its server.
    interrupted = db("start")
    wait_until(lambda: servers(home))
    launched = servers(home)
    interrupted.kill()
    finish(interrupted)
    results = [finish(command) for command in [db("start"), db("start")]]
    assert [code for code, _ in results] == [0, 0], results
    first = local.status()
    assert servers(home) == launched == [first.pid]
    assert first.password() != server.password()

    driver, _ = connect()
    with driver:
        driver.execute_query("CREATE (:Note {text: 'committed'})")
        assert notes(database) == []

        with pytest.raises(DatabaseError, match="COBURST_HEAP"), clear_errors():
            driver.execute_query("UNWIND range(1, 100000000) AS n RETURN size(collect([n, n, n]))")

        psutil.Process(first.pid).kill()
        with pytest.raises(DatabaseError, match="stopped answering"), clear_errors():
            notes(driver)

    # Since the crash, its pid has gone to another process, and its Bolt port to another program,
    # which takes it just after coburst has found it free. The password is lost too.
    home.password_file.unlink()
    wait_until(lambda: not psutil.pid_exists(first.pid))
    home.pid_file.write_text(str(os.getpid()))
    too_early, free_ports = [config.saved_ports(home)], config.free_ports
    monkeypatch.setattr(
        config, "free_ports", lambda ports: too_early.pop() if too_early else free_ports(ports)
    )
    with socket.create_server(("127.0.0.1", urlsplit(first.uri).port)):
        driver, _ = connect()
    with driver:
        assert notes(driver) == ["committed"]
    second = local.status()
    assert second.uri != first.uri
    assert second.browser == first.browser

    home.password_file.write_text("changed in the Browser")
    with pytest.raises(DatabaseError, match="refused the password in"):
        connect()

    assert finish(db("stop")) == (0, "Stopped the local Neo4j.\n")
    assert servers(home) == []
    assert notes(database) == []


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file sizes")
def test_a_full_disk_is_named_and_the_server_recovers_once_there_is_room(home, monkeypatch):
    driver, _ = connect()
    broken = local.status()
    with driver, driver.session() as session, monkeypatch.context() as full_disk:
        session.run("CREATE (:Kept)").consume()
        # Filling a real disk takes root. Writes fail in the same way at a limit on the size of files.
        psutil.Process(broken.pid).rlimit(psutil.RLIMIT_FSIZE, (1, 1))
        with pytest.raises(DatabaseError, match="disk or quota is full") as failure, clear_errors():
            session.run("CREATE (:Lost)").consume()
        full_disk.setattr("coburst.server.home.LEAST_FREE_MB", 1 << 40)
        with pytest.raises(DatabaseError, match=r"The disk that holds .* is full .* Make room"):
            connect()

        full_disk.setenv("NEO4J_URI", broken.uri)
        full_disk.setenv("NEO4J_PASSWORD", broken.password())
        with pytest.raises(DatabaseError, match=r"its disk is full.* restart it"), clear_errors():
            raise failure.value.__cause__
        with pytest.raises(DatabaseError, match=r"its disk is full.* restart it"):
            connect()
        assert servers(home) == [broken.pid]

    driver, _ = connect()
    with driver:
        assert [row[0] for row in driver.execute_query("MATCH (node) RETURN labels(node)").records] == [
            ["Kept"]
        ]
    assert local.restart(broken).pid == local.status().pid != broken.pid

    monkeypatch.setattr("coburst.server.home.LEAST_FREE_MB", 1 << 40)
    assert local.stop()
    with pytest.raises(DatabaseError, match="is full"):
        local.start()
    assert not servers(home)
