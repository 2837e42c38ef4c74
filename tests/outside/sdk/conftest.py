import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
import tiltyard
from tiltyard.testing import Yard

pytest_plugins = ["pytester"]

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    """No test may reach a server, a model or a vendor that the machine is set up for."""
    for name in list(os.environ):
        is_ours = name.startswith(("TILTYARD_", "OPENAI_", "LANGCHAIN_", "LANGSMITH_", "OTEL_"))
        if (is_ours and name != "TILTYARD_BIN") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    yield
    tiltyard.configure()


@pytest.fixture
def examples():
    return ROOT / "examples"


@pytest.fixture
def guarded_by(tmp_path):
    """Gives a yard with this profile."""

    def start(profile, **options):
        path = tmp_path / "profile.yaml"
        path.write_text(profile)
        return Yard(guard=path, **options)

    return start


@pytest.fixture
def python():
    def run(*arguments, env, stdin="", status=0):
        done = subprocess.run(
            [sys.executable, *arguments],
            env=os.environ | env,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=150,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def eventually():
    def wait(find):
        deadline = time.monotonic() + 90
        while not (found := find()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return found

    return wait
