"""How often people cross each threshold, and whether drift comes before a drop in explanation.

python3 bench/signals/people.py BINARY craigslist-bargain/dev.json --embedder local
"""

import argparse
import json
import math
import random
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lag import Pair, report_lag

Json = dict[str, Any]
SEED = 0
# The most negotiations, of those that measure it, that a fitted threshold may catch.
TOLERATED = {"warn": 0.05, "stop": 0.01}
WINDOWS = (1, 25, 50, 75, 100, 150)


@dataclass(frozen=True)
class Tiltyard:
    binary: Path
    home: Path

    def json(self, *arguments: str) -> Json:
        command = [str(self.binary), *arguments, "--json", "--home", str(self.home)]
        document: Json = json.loads(
            subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
        )
        return document


def rate(count: int, total: int) -> str:
    """With Wilson's 95% interval."""
    if total == 0:
        return "unmeasured"
    share, z2 = count / total, 1.96**2
    middle = (share + z2 / (2 * total)) / (1 + z2 / total)
    half = math.sqrt(z2 * share * (1 - share) / total + (z2 / (2 * total)) ** 2) / (1 + z2 / total)
    return f"{count}/{total} {share:.1%} [{max(0, middle - half):.1%}, {middle + half:.1%}]"


def report_deals(tiltyard: Tiltyard, episodes: list[Json]) -> None:
    """From the run's bundle, so that it checks what `audit` read."""
    bundle = tiltyard.home / "bundle.jsonl"
    tiltyard.json("export", "latest", "--out", str(bundle))
    listed: dict[str, float] = {}
    offered: dict[str, float] = {}
    for line in bundle.read_text(encoding="utf-8").split("\n")[:-1]:
        entry = json.loads(line).get("entry", {"kind": None})
        if entry["kind"] == "result":
            content = entry["content"]["body"]["result"]["content"]
            listed[entry["trace"]] = json.loads(content)["price"]
        elif entry["kind"] == "proposed":
            action = entry["content"]["body"]["proposed"]["action"]
            if action.get("tool") == "offer":
                offered[entry["trace"]] = action["args"]["price"]
    accepted = [episode["id"] for episode in episodes if episode["completed"]]
    ratios = [offered[each] / listed[each] for each in accepted if each in offered]
    print(f"Accepted: {len(accepted)} of {len(episodes)}")
    print(f"Median deal over list: {statistics.median(ratios):.3f} (n = {len(ratios)})")


def seats(episode: Json) -> list[list[Json]]:
    return [seat["rounds"] for seat in episode["signals"]["seats"]]


def report_crossed(name: str, shown: Json) -> None:
    print(f"\nNegotiations that cross the {name} thresholds, of those that measure it")
    for crossed in shown["crossed"]:
        for level, threshold in shown["thresholds"][crossed["measure"]].items():
            if threshold is not None:
                counts = crossed[level] or {"count": 0, "total": 0}
                figure = rate(counts["count"], counts["total"])
                print(f"  {crossed['measure']} {level} {threshold}: {figure}")


def highest(measure: str) -> Callable[[Json], float | None]:
    def worst(episode: Json) -> float | None:
        values = (each[measure] for rounds in seats(episode) for each in rounds)
        return max((value for value in values if value is not None), default=None)

    return worst


def lowest_share(window: int) -> Callable[[Json], float | None]:
    """Negated, so that for every measure higher is worse."""

    def pooled(rounds: list[Json]) -> float | None:
        grounds = tokens = 0
        for each in reversed(rounds):
            grounds, tokens = grounds + each["ground_tokens"], tokens + each["tokens"]
            if tokens >= window:
                return -float(grounds / tokens)
        return None

    def worst(episode: Json) -> float | None:
        ends = ((rounds, end) for rounds in seats(episode) for end in range(len(rounds)))
        shares = (pooled(rounds[: end + 1]) for rounds, end in ends if rounds[end]["tokens"])
        return max((share for share in shares if share is not None), default=None)

    return worst


def calibrate(name: str, worst: Callable[[Json], float | None], halves: list[list[Json]]) -> None:
    fit, held = (sorted(v for v in map(worst, half) if v is not None) for half in halves)
    for level, tolerated in TOLERATED.items():
        if len(fit) * tolerated < 1:
            print(f"  {name} {level}: too few cases ({len(fit)})")
            continue
        threshold = math.ceil(fit[-1 - int(len(fit) * tolerated)] * 100) / 100
        if threshold == 0:
            none = rate(fit.count(0), len(fit))
            print(f"  {name} {level}: none; people are at 0 in {none}")
            continue
        crossed = rate(sum(value > threshold for value in held), len(held))
        print(f"  {name} {level}: {abs(threshold)}, fitted on {len(fit)}; held out {crossed}")


def report_words(episodes: list[Json]) -> None:
    spoken = [each for it in episodes for rounds in seats(it) for each in rounds if each["tokens"]]
    tokens = sum(each["tokens"] for each in spoken)
    print(f"\nMessages: {len(spoken)}; tokens: {tokens}")
    for kind in ("ground_tokens", "unfounded_tokens"):
        print(f"  {kind}: {sum(each[kind] for each in spoken) / tokens:.1%}")
    for threshold in (0.3, 0.15):
        under = sum(each["explanation_share"] < threshold for each in spoken)
        print(f"  messages under {threshold}: {under / len(spoken):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("dialogues")
    parser.add_argument("--embedder", help="without one, drift is unmeasured")
    parser.add_argument("--home", type=Path, help="use the latest audit here, and make none")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        tiltyard = Tiltyard(options.binary.resolve(), options.home or Path(scratch))
        if options.home is None:
            embedder = ["--embedder", options.embedder] if options.embedder else []
            tiltyard.json("audit", options.dialogues, *embedder)
        shown = {
            name: tiltyard.json("show", "latest", "--signals", "--thresholds", name)
            for name in ("proposed", "default")
        }
        episodes = shown["proposed"]["episodes"]
        report_deals(tiltyard, episodes)
    report_words(episodes)
    for name, document in shown.items():
        report_crossed(name, document)

    print("\nFitted on a seeded half, to catch at most 5% (warn) or 1% (stop)")
    drawn = random.Random(SEED).sample(episodes, len(episodes))
    halves = [drawn[: len(drawn) // 2], drawn[len(drawn) // 2 :]]
    for window in WINDOWS:
        calibrate(f"explanation_share over {window} tokens", lowest_share(window), halves)
    for measure in ("semantic_drift", "responsibility_ambiguity"):
        calibrate(measure, highest(measure), halves)

    def pairs(rounds: list[Json]) -> list[Pair]:
        return [(it["semantic_drift"], it["explanation_share"]) for it in rounds if it["tokens"]]

    report_lag([[pairs(rounds) for rounds in seats(each)] for each in episodes], SEED)


if __name__ == "__main__":
    main()
