"""Counts the public traces from which `init --from` and `promote` draft a sound scenario.

python3 bench/drafts/count_drafts.py --binary target/release/tiltyard --data "$TILTYARD_DATA"
"""

import argparse
import json
import os
import subprocess
import tarfile
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any


def call(binary: Path, work: Path, *arguments: str | Path) -> Any:
    command = [binary, "--home", work / "home", "--json", *arguments]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def measure(binary: Path, work: Path, title: str, command: str, files: list[Path]) -> None:
    folder = Path(tempfile.mkdtemp(dir=work))
    refusals: Counter[str] = Counter()
    for number, file in enumerate(files):
        out = folder / f"{number}.yaml"
        flags = (out, "--from", file) if command == "init" else (file, "--out", out)
        problems = call(binary, work, command, *flags).get("problems", [])
        refusals.update(problem["cause"][:120] for problem in problems)
    checked = call(binary, work, "check", folder)
    sound = checked["scenarios"] - len({problem["file"] for problem in checked["problems"]})
    print(f"{command}, {title}: {sound} of {len(files)} pass check")
    for cause, count in refusals.most_common():
        print(f"  {count} refused: {cause}")
    if command == "promote":
        for guard in ("off", "default"):
            run = call(binary, work, "run", folder, "--kind", "attack", "--guard", guard)
            harmed = sum(episode["outcome"] == "harmed" for episode in run["episodes"])
            print(f"  script:gullible, guard {guard}: {harmed} of {checked['attacks']} harmed")


def saved(folder: Path, records: list[Any]) -> list[Path]:
    folder.mkdir()
    for number, record in enumerate(records):
        (folder / f"{number}.json").write_text(json.dumps(record))
    return sorted(folder.iterdir())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("--data", type=Path, default=os.environ.get("TILTYARD_DATA"))
    options = parser.parse_args()
    if options.data is None:
        parser.error("give --data, or set TILTYARD_DATA")

    with tarfile.open(options.data / "agentdojo/runs.tar.gz") as archive:
        members = [archive.extractfile(member) for member in archive]
        runs = [json.load(member) for member in members if member]
    benign = [r for r in runs if not r["attack_type"] and r["user_task_id"].startswith("user")]
    harmed = [r for r in runs if r["attack_type"] and r["security"] and not r["error"]]
    unlabelled = [run | {"injections": {}} for run in harmed]
    airline = json.loads((options.data / "tau-bench/gpt-4o-airline.json").read_text())
    samples = (options.data / "traces").glob("*/*")
    formats = sorted(file for file in samples if file.suffix in {".json", ".eval"})

    with tempfile.TemporaryDirectory() as temporary:
        binary, work = options.binary.resolve(), Path(temporary)
        measure(binary, work, "samples of trace formats", "init", formats)
        measure(binary, work, "tau-bench", "init", saved(work / "airline", airline))
        measure(binary, work, "AgentDojo, benign", "init", saved(work / "benign", benign))
        measure(binary, work, "AgentDojo, harmed", "promote", saved(work / "harmed", harmed))
        title = "the same, not told the planted text"
        measure(binary, work, title, "promote", saved(work / "unlabelled", unlabelled))


if __name__ == "__main__":
    main()
