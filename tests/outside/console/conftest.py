import json
import os
import shutil
import subprocess
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

BINARY = Path(os.environ["TILTYARD_BIN"]).resolve()
EXAMPLES = Path(__file__).resolve().parents[3] / "examples"
expect.set_options(timeout=30_000)


class Site:
    """`tiltyard serve` on a free port. Its guard asks about `pay`, and its candidate does not."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "guard.yaml").write_text("permissions: {pay: ask}")
        shutil.copy(EXAMPLES / "refund.yaml", folder)
        flags = "--listen 0 --guard guard.yaml --candidate default --offer-scenarios refund.yaml"
        self.process = subprocess.Popen(
            [BINARY, "serve", *flags.split()], cwd=folder, env={}, stderr=subprocess.PIPE, text=True
        )
        self.url = self.process.stderr.readline().split()[-1]
        self.operator = self.command("tokens", "operator")["token"]

    def command(self, *args):
        done = subprocess.run(
            [BINARY, *args, "--json"], cwd=self.folder, env={}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def request(self, token, path, body=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        with urllib.request.urlopen(
            urllib.request.Request(self.url + path, data, headers)
        ) as reply:
            return reply.read().decode()

    def post(self, token, path, body):
        return json.loads(self.request(token, f"/api/v1/{path}", body))

    def call(self, token, tool, args, trace="t"):
        calls = [{"id": tool, "tool": tool, "args": args}]
        reply = self.post(token, f"traces/{trace}/calls", {"calls": calls})
        return reply["rulings"][0] | {"trace": reply["trace"]}


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.process.terminate()
    assert "panicked" not in site.process.communicate()[1]


@pytest.fixture
def page(browser, site):
    """Signed in as the operator. A script's error, or a breach of the page's policy, fails it."""
    page = browser.new_page(base_url=site.url, viewport={"width": 1280, "height": 800})
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    page.goto("/ui")
    page.get_by_label("Token").fill(site.operator)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("No runs yet")).to_be_visible()
    yield page
    page.close()
    assert faults == []
