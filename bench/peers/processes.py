"""Running a program in a folder of its own, and what that costs."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from places import BINARY, HERE

Command = list[str | Path]


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mb: float


def environment(folder: Path, **more: str) -> dict[str, str]:
    """None of the caller's keys, hooks or settings, so that no peer has anywhere to report to."""
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **more}


def output(command: Command, folder: Path, **variables: str) -> str:
    env = environment(folder, **variables)
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    return done.stdout


def cost(command: Command, folder: Path, **variables: str) -> Cost:
    launched: Command = [sys.executable, "-IS", HERE / "launcher.py", *command]
    return Cost(*map(float, output(launched, folder, **variables).split()))


def tiltyard(folder: Path, *args: str | Path) -> Any:
    return json.loads(output([BINARY, *args, "--json"], folder))
