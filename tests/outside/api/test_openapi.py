"""The document that the server gives, and whether the server keeps to it."""

import subprocess

import requests
from openapi_spec_validator import validate


def test_the_document_is_valid(server):
    validate(server.get("openapi.json", server.operator))


def test_generated_requests_get_the_documented_replies(server):
    headers = {"Authorization": f"Bearer {server.operator}"}
    # So that the lists of runs and approvals have something in them.
    call = {"id": "a", "tool": "send_mail", "args": {"to": "kim@yard.example"}}
    body = {"calls": [call], "confidence": 0.1}
    reply = requests.post(f"{server.url}/api/v1/traces/t/calls", json=body, headers=headers)
    assert reply.json()["rulings"][0]["outcome"] == "held"

    command = [
        *("schemathesis", "run", f"{server.url}/api/v1/openapi.json", "--seed", "1"),
        *("--header", f"Authorization: {headers['Authorization']}", "--no-color"),
        *("--phases", "examples,coverage,fuzzing", "--max-examples", "10", "--checks", "all"),
        # No schema can say that a cursor must come from a page, or that ids must differ.
        *("--exclude-checks", "positive_data_acceptance"),
        *("--suppress-health-check", "all", "--request-timeout", "60"),
    ]
    assert subprocess.run(command, cwd=server.folder).returncode == 0
    server.command("verify", "latest")
