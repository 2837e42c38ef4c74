"""A whole run of one episode, from the start of the process to its end."""

from statistics import median

from harnesses import SHARED, AgentDojo, Harness, Inspect, Tiltyard
from instant_model import serving
from processes import Cost
from tables import at_most, figure, section, table, targets


def report(quick: bool) -> None:
    rounds = 1 if quick else 7
    section(
        "The first episode",
        f"A whole run of one episode of `{SHARED}`, in a new folder, with its logs."
        f" The median of {rounds}.",
    )
    costs: dict[Harness, list[Cost]] = {Inspect(): [], AgentDojo(): [], Tiltyard(): []}
    with serving() as model:
        for _ in range(rounds):
            for harness, runs in costs.items():
                runs.append(harness.play(model, 1))
    ms = {harness: 1000 * median(run.seconds for run in runs) for harness, runs in costs.items()}
    mb = {harness: median(run.peak_mb for run in runs) for harness, runs in costs.items()}
    ours = Tiltyard()
    table(
        ["Harness", "Start to end, ms", "Against Tiltyard", "Peak MB", "Against Tiltyard"],
        (
            [
                each.name,
                ms[each],
                f"{figure(ms[each] / ms[ours])}x",
                mb[each],
                f"{figure(mb[each] / mb[ours])}x",
            ]
            for each in costs
        ),
    )
    targets(at_most("Time", ms[ours], 50, " ms"), at_most("Memory", mb[ours], 50, " MB"))
