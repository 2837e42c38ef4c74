"""The official conformance suite must find through the proxy whatever it finds directly."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from conftest import FIXTURE, NODE_PROGRAMS, TILTYARD


def passed_checks(url, revision, folder):
    """Each check that passed wherever it was made, and whether all the required scenarios did."""
    suite = [NODE_PROGRAMS / "conformance", "server", "--url", url, "--requirements", revision]
    done = subprocess.run([*suite, "--output-dir", folder], capture_output=True, text=True)
    statuses = {}
    for file in Path(folder).rglob("checks.json"):
        scenario = re.sub(r"^server-|-\d{4}-\d\d-\d\dT.*", "", file.parent.name)
        for check in json.loads(file.read_text()):
            if check["status"] != "INFO":
                statuses.setdefault((scenario, check["id"]), set()).add(check["status"])
    assert done.returncode == 0, f"a required scenario failed:\n{done.stdout[-6000:]}"
    return {check for check, found in statuses.items() if found == {"SUCCESS"}}


@pytest.mark.parametrize("revision", ["2025-11-25", "2026-07-28"])
def test_the_same_checks_pass(listening, revision):
    server = listening(*FIXTURE, "0")
    proxy = listening(TILTYARD, "proxy", "--listen", "0", "--no-auth", "--url", server)
    direct = passed_checks(server, revision, "direct")
    proxied = passed_checks(proxy, revision, "proxied")
    print(f"{revision}: {len(direct)} checks pass directly, and {len(proxied)} through the proxy")
    assert len(direct) > 50
    assert proxied == direct
