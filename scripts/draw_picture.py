"""Draw docs/serve.png from the examples, on a Neo4j of its own: python scripts/draw_picture.py"""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from coburst import Coburst, server
from coburst.web import Server

ROOT = Path(__file__).parent.parent


def draw():
    with Coburst() as coburst:
        coburst.run([ROOT / "examples/zh.jsonl"], [ROOT / "examples/en.jsonl"])
    with Server(port=0) as served, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1240, "height": 1240})
        page.goto(f"{served.url}/#/term/zh/卡莫拉纳?token={served.token}")
        page.locator(".network").wait_for()
        page.locator("[aria-busy]").first.wait_for(state="detached")
        page.screenshot(path=ROOT / "docs/serve.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"COBURST_HOME": home, "NEO4J_URI": ""}
        try:
            draw()
        finally:
            server.stop()
