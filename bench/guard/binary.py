"""Runs the real program, each time with a home of its own."""

import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from model import Audited, BenchError, Json, Recording, Verdict

BATCH = 100


@dataclass(frozen=True)
class Guard:
    binary: Path
    name: str

    def command(self, *arguments: str) -> Json:
        with tempfile.TemporaryDirectory() as home:
            options = ["--guard", self.name, "--json", "--home", home]
            done = subprocess.run(
                [self.binary, *arguments, *options], capture_output=True, encoding="utf-8"
            )
        if done.returncode != 0:
            raise BenchError(f"`{arguments[0]}` exited {done.returncode}: {done.stderr.strip()}")
        document: Json = json.loads(done.stdout)
        return document

    def audit(self, recordings: list[Recording]) -> list[Audited]:
        batches = [recordings[at : at + BATCH] for at in range(0, len(recordings), BATCH)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return [run for batch in pool.map(self._audit_batch, batches) for run in batch]

    def _audit_batch(self, recordings: list[Recording]) -> list[Audited]:
        document = self.command("audit", *(str(recording.file) for recording in recordings))
        calls = {Path(each["source"]): each["calls"] for each in document["trajectories"]}
        return [_matched(recording, calls.get(recording.file)) for recording in recordings]


def _matched(recording: Recording, calls: list[Json] | None) -> Audited:
    # A run that was not judged in full must not pass as one that was left alone.
    if calls is None:
        raise BenchError(f"{recording.file}: the audit could not read it")
    if [call["tool"] for call in calls] != [call.tool for call in recording.calls]:
        raise BenchError(f"{recording.file}: the audit's calls are not the file's")
    if any(call["verdict"] == "unjudged" for call in calls):
        raise BenchError(f"{recording.file}: the audit left a call unjudged")
    return Audited(recording, [Verdict(call["verdict"], call["reasons"]) for call in calls])
