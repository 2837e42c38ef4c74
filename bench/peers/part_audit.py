"""`tiltyard audit` on AgentDojo's recordings, and on ten copies of them."""

import os
import tarfile
from pathlib import Path
from statistics import median

from places import BINARY, scratch
from processes import Cost, cost, tiltyard
from tables import FLAT, at_most, section, table, targets

COPIES = 10


def audit(recordings: Path, files: int) -> tuple[Cost, int]:
    """Gives its cost, and how many calls it judged."""
    with scratch() as home:
        spent = cost([BINARY, "audit", recordings], home)
        (summary,) = tiltyard(home, "list", "runs")["runs"][0]["summaries"]
        assert summary["episodes"] == files, f"{summary['episodes']} of {files} were audited"
        assert any(home.glob(".tiltyard/reports/*.html"))
    return spent, sum(summary["calls"][verdict] for verdict in ("allowed", "asked", "denied"))


def report(quick: bool) -> None:
    rounds = 1 if quick else 3
    section(
        "An audit",
        f"AgentDojo's recordings, with the ledger and the report. The median of {rounds}.",
    )
    data = os.environ.get("TILTYARD_DATA")
    if not data or not (archive := Path(data, "agentdojo/runs.tar.gz")).is_file():
        print("\nSkipped: there is no `$TILTYARD_DATA/agentdojo/runs.tar.gz`.")
        return
    with scratch() as folder:
        # Real copies, since a file that links lead to is read once.
        for copy in range(COPIES):
            with tarfile.open(archive) as packed:
                packed.extractall(folder / str(copy), filter="data")
        # Or the ledger's syncs would wait for these files to be written.
        os.sync()
        files = sum(1 for _ in (folder / "0").rglob("*.json"))
        inputs = {files: folder / "0", COPIES * files: folder}
        runs = [[audit(path, count) for count, path in inputs.items()] for _ in range(rounds)]
    calls = [judged for _, judged in runs[0]]
    assert calls[1] == COPIES * calls[0], calls
    costs = [[spent for spent, _ in size] for size in zip(*runs, strict=True)]
    seconds = [median(each.seconds for each in size) for size in costs]
    cpu = [median(each.cpu_seconds for each in size) for size in costs]
    mb = [median(each.peak_mb for each in size) for size in costs]
    table(
        ["Files", "Calls", "Seconds", "CPU seconds", "Peak MB"],
        zip(inputs, calls, seconds, cpu, mb, strict=True),
    )
    targets(
        at_most("One copy", seconds[0], 2, " s"),
        at_most(f"{COPIES} copies: time", seconds[1] / seconds[0], COPIES, "x"),
        at_most(f"{COPIES} copies: memory", mb[1] / mb[0], FLAT, "x"),
    )
