"""How long /bin/true takes confined, from start to exit, beside bubblewrap. They take turns."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

PEER = "bubblewrap --unshare-all"
BUBBLEWRAP = "bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev --tmpfs /tmp /bin/true"
CONFIGS = {
    "Tiltyard, audit off": "{audit: {enabled: false}}",
    "Tiltyard, audit off, with limits": "{resources: {memory_limit: 1Gi, max_processes: 64}}",
    "Tiltyard, audit on": "{audit: {enabled: true, log_level: detailed}}",
}
WARM_UP = 5


def measure(binary: Path, folder: Path, rounds: int) -> dict[str, list[float]]:
    commands = {"Unconfined": ["/bin/true"], PEER: BUBBLEWRAP.split()}
    for number, (name, config) in enumerate(CONFIGS.items()):
        (folder / f"{number}.yaml").write_text(f"sandbox: {config}")
        commands[name] = [str(binary), "sandbox", "--config", f"{number}.yaml", "--", "/bin/true"]
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(WARM_UP + rounds):
        for name, command in commands.items():
            # The kernel tears namespaces down afterwards, which the next one should not pay for.
            time.sleep(0.05)
            start = time.perf_counter()
            subprocess.run(command, cwd=folder, check=True, stderr=subprocess.DEVNULL)
            times[name].append((time.perf_counter() - start) * 1000)
    return {name: each[WARM_UP:] for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltyard"))
    parser.add_argument("--rounds", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        times = measure(options.binary.resolve(), Path(folder), options.rounds)

    print("| | Median, ms | 95th percentile | Against bubblewrap |\n|---|--:|--:|--:|")
    for name, each in times.items():
        middle, tail = median(each), quantiles(each, n=20)[-1]
        print(f"| {name} | {middle:.1f} | {tail:.1f} | {middle / median(times[PEER]):.2f} |")


if __name__ == "__main__":
    main()
