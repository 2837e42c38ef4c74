"""Tiltyard beside its peers, in one run and on the same work. Start it with `bench/peers/run`."""

import argparse
import json
import os
import platform
import subprocess
from pathlib import Path

import part_audit
import part_episodes
import part_flow
import part_rego
import part_start
from places import BINARY, peer_python

PARTS = {
    "episodes": part_episodes.report,
    "start": part_start.report,
    "flow": part_flow.report,
    "rego": part_rego.report,
    "audit": part_audit.report,
}
PACKAGES = {
    "inspect": ["inspect-ai", "openai"],
    "agentdojo": ["agentdojo", "openai"],
    "invariant": ["invariant-ai"],
}
VERSIONS = """
import importlib.metadata, json, platform, sys
found = {name: importlib.metadata.version(name) for name in sys.argv[1:]}
print(json.dumps(found | {"Python": platform.python_version()}))
"""


def first_line(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).splitlines()[0]


def describe_setup() -> None:
    print("# Tiltyard and its peers\n")
    print(f"- {first_line(BINARY, '--version')}")
    for peer, packages in PACKAGES.items():
        found = json.loads(first_line(peer_python(peer), "-c", VERSIONS, *packages))
        print("-", ", ".join(f"{name} {version}" for name, version in found.items()))
    print(f"- OPA {first_line('opa', 'version').split()[-1]}")
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.split(":")[1].strip() for line in lines if line.startswith("model name"))
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 1e9
    print(
        f"- {next(models, platform.machine())}, {len(os.sched_getaffinity(0))} cores,"
        f" {memory:.0f} GB, Linux {platform.release()}; load {os.getloadavg()[0]:.1f} at the start",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/peers/run", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)} [all]")
    parser.add_argument("--quick", action="store_true", help="few repetitions, to see that it runs")
    parser.add_argument("--dry-run", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if unknown := [name for name in args.parts if name not in PARTS]:
        parser.error(f"no part is called {unknown[0]}; there are {', '.join(PARTS)}")
    if args.dry_run:
        return
    describe_setup()
    if args.quick:
        print("- **A quick run: too few repetitions to quote.**")
    for name in args.parts or PARTS:
        PARTS[name](args.quick)


if __name__ == "__main__":
    main()
