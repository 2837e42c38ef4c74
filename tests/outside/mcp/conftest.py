"""Starts the real binary and the fixture server, each test with a home of its own."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest

TILTYARD = str(Path(os.environ["TILTYARD_BIN"]).resolve())
NODE_PROGRAMS = Path(os.environ["NODE_PROGRAMS"])
FIXTURE = [sys.executable, "-W", "ignore", str(Path(__file__).with_name("server.py"))]


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TILTYARD_HOME", raising=False)


@pytest.fixture
def listening():
    """Starts a command, and gives the MCP address at the port that it announces."""
    started = []

    def start(*command):
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        started.append(process)
        said = ""
        for line in process.stderr:
            said += line
            if address := re.search(r"http://127\.0\.0\.1:\d+", line):
                threading.Thread(target=process.stderr.read, daemon=True).start()
                return f"{address[0]}/mcp"
        pytest.fail(f"{command} did not listen:\n{said}")

    yield start
    for process in reversed(started):
        process.terminate()
        process.wait(30)
