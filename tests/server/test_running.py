"""What the local server shows to the machine it runs on."""

import ipaddress
import json
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import sync_playwright


def test_status_says_how_to_sign_in_but_keeps_the_password(server):
    command = [sys.executable, "-m", "coburst", "db", "status"]
    text = subprocess.check_output(command, text=True)
    data = subprocess.check_output([*command, "--json"], text=True)
    for shown in (server.uri, server.browser, str(server.password_file)):
        assert shown in text
        assert shown in json.loads(data).values()
    assert server.password() not in text + data


def test_the_password_is_in_one_private_file(server):
    password = server.password()
    process = psutil.Process(server.pid)
    assert password not in str([process.cmdline(), process.environ()])
    assert server.password_file.stat().st_mode & 0o777 == 0o600
    assert server.folder.stat().st_mode & 0o777 == 0o700
    files = [*server.folder.glob("*"), *server.folder.glob("conf/*"), *server.folder.glob("logs/*")]
    holders = [file for file in files if file.is_file() and password.encode() in file.read_bytes()]
    assert holders == [server.password_file]


def test_it_has_two_ports_and_only_on_loopback(server):
    addresses = {socket.laddr for socket in psutil.Process(server.pid).net_connections()}
    assert {port for _, port in addresses} == {urlsplit(server.uri).port, urlsplit(server.browser).port}
    assert all(ipaddress.ip_address(ip.removeprefix("::ffff:")).is_loopback for ip, _ in addresses)


def test_it_reports_nothing(database):
    query = "SHOW SETTINGS WHERE name =~ '.*(usage_report|telemetry|fleet_[a-z]*)([.]enabled)?'"
    settings = {row["name"]: row["value"] for row in database.execute_query(query).records}
    assert "dbms.usage_report.enabled" in settings
    assert set(settings.values()) == {"false"}


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_neo4j_browser_signs_in_and_queries_without_the_web(server, database):
    database.execute_query("CREATE (:Term {text: 'Henin'})")
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(90_000)
        page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", refuse)
        page.goto(server.browser)
        page.get_by_test_id("username").fill(server.username)
        page.get_by_test_id("password").fill(server.password())
        page.get_by_test_id("connect").click()
        page.get_by_text("You are connected").first.wait_for()
        page.locator("#monaco-main-editor").click()
        page.keyboard.insert_text("MATCH (term:Term) RETURN term.text")
        page.keyboard.press("Control+Enter")
        page.get_by_text('"Henin"').wait_for()
    assert outside == []
