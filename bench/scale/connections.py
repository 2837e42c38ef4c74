"""Many agents at once, each on a connection of its own, with every call guarded before it runs.

With an empty `--database` they also go to two replicas, and to both by turns at every request.
"""

import argparse
import asyncio
import itertools
import resource
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import quantiles

from rig import Connection, Home, Server, conversation, new_home

CALLS = 10
AGENTS_TO_A_TOKEN = 100
TRACES = itertools.count()


async def act(ways: list[Connection], until: float) -> None:
    turns = itertools.cycle(ways)
    while time.perf_counter() < until:
        number = next(TRACES)
        for event in conversation(number, CALLS):
            kind, route = event.pop("type"), f"traces/t{number}"
            if kind == "user":
                await next(turns).post(f"{route}/events", {"events": [event | {"type": kind}]})
            elif kind == "result":
                await next(turns).post(f"{route}/results", event)
            elif (await next(turns).post(f"{route}/calls", event))["rulings"][0][
                "outcome"
            ] != "run":
                break
            if time.perf_counter() > until:
                break


async def load(home: Home, servers: list[Server], count: int, moves: bool, seconds: int) -> str:
    tokens, agents = [home.token() for _ in range(0, count, AGENTS_TO_A_TOKEN)], []
    for number in range(count):
        own = servers if moves else [servers[number % len(servers)]]
        agents.append([await Connection.to(each, tokens[number % len(tokens)]) for each in own])
    before, start = home.events(), time.perf_counter()
    await asyncio.gather(*(act(ways, start + seconds) for ways in agents))
    took, events = time.perf_counter() - start, home.events() - before
    waits = [wait for ways in agents for way in ways for wait in way.waits_ms]
    cuts = quantiles(waits, n=100)
    costs = " + ".join(f"{1e6 * each.processor_seconds() / events:.0f}" for each in servers)
    peaks = " + ".join(f"{each.memory_mb('VmHWM'):.0f}" for each in servers)
    rates = f"{len(waits) / took:.0f} | {events / took:.0f}"
    return f"{rates} | {cuts[49]:.1f} | {cuts[98]:.1f} | {costs} | {peaks}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltyard"))
    parser.add_argument("--database", metavar="URL")
    parser.add_argument("--seconds", type=int, default=10)
    args = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    shapes = [(1, 1, False), (100, 1, False), (1000, 1, False)]
    shapes += [(1000, 2, False), (1000, 2, True)] if args.database else []
    print("| Agents | Replicas | Requests/s | Events/s | Median, ms | 99%, ms | µs an event | MB |")
    print("|--:|---|--:|--:|--:|--:|--:|--:|")
    with new_home(args.binary, database=args.database) as home:
        for agents, replicas, moves in shapes:
            with ExitStack() as stack:
                servers = [stack.enter_context(home.serving()) for _ in range(replicas)]
                figures = asyncio.run(load(home, servers, agents, moves, args.seconds))
            print(f"| {agents} | {replicas}{', by turns' * moves} | {figures} |", flush=True)
        home.command("ledger", "verify")


if __name__ == "__main__":
    main()
