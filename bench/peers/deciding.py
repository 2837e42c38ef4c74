"""Tiltyard's guard, timed in its own process by the `decide` benchmark."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from places import ROOT, Json, scratch

CARGO = ["cargo", "bench", "-q", "-p", "tiltyard-guard", "--bench", "decide", "--"]


@dataclass
class Timing:
    decide_us: float
    observe_us: float

    @property
    def both_us(self) -> float:
        return self.decide_us + self.observe_us


def decide(guard: Path, case: Json, expected: str) -> Timing:
    program = [built] if (built := os.environ.get("TILTYARD_DECIDE")) else CARGO
    with scratch() as folder:
        file = folder / "case.json"
        file.write_text(json.dumps(case))
        said = json.loads(subprocess.check_output([*program, guard, file], cwd=ROOT))
    assert said["decision"] == expected, f"{guard.name} should {expected} {case['call']}: {said}"
    return Timing(said["decide_us"], said["observe_us"])
