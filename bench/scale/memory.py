"""Memory and speed as one server's ledger grows from a million events to ten million.

The events come through the side-car route, so each is decided, redacted, signed and made durable.
"""

import argparse
import asyncio
import itertools
import time
from pathlib import Path

from rig import Connection, Home, Server, new_home, report

CALLS = 33
SENDERS = 16
TRACES = itertools.count()


async def fill(home: Home, server: Server, size: int) -> None:
    async def send(connection: Connection) -> None:
        for number in itertools.islice(TRACES, 200):
            await connection.post(f"traces/t{number}/report", report(number, CALLS))

    token = home.token()
    connections = [await Connection.to(server, token) for _ in range(SENDERS)]
    while home.events() < size:
        await asyncio.gather(*map(send, connections))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltyard"))
    parser.add_argument("--millions", type=float, nargs="+", default=[1, 3, 6, 10])
    args = parser.parse_args()
    with new_home(args.binary) as home, home.serving() as server:
        for millions in args.millions:
            before, start = home.events(), time.perf_counter()
            asyncio.run(fill(home, server, int(millions * 1e6)))
            events = home.events()
            rate, peak = (
                (events - before) / (time.perf_counter() - start),
                server.memory_mb("VmHWM"),
            )
            print(f"At {events:,} events\n  serve: {rate:,.0f} a second, peak {peak:.0f} MB")
            print(f"  serve, just now: {server.memory_mb():.0f} MB")
            for command in ("ledger verify", "verify latest"):
                verified, seconds, peak = home.measure(*command.split())
                rate = verified["entries"] / seconds
                print(f"  {command}: {rate:,.0f} a second, peak {peak:.0f} MB")
            _, seconds, peak = home.measure("show", "latest.1")
            print(f"  show: {1000 * seconds:.0f} ms, peak {peak:.0f} MB")
            size = (home.folder / ".tiltyard/ledger.sqlite").stat().st_size
            print(f"  in SQLite: {size / events:.0f} bytes each", flush=True)
        (home.folder / ".tiltyard/storage.yaml").write_text("archive: cold")
        moved, seconds, peak = home.measure("ledger", "archive", "--older-than", "0s")
        size = sum(file.stat().st_size for file in Path(home.folder, moved["folder"]).iterdir())
        print(f"ledger archive: {moved['entries'] / seconds:,.0f} a second, peak {peak:.0f} MB")
        print(f"  in Parquet: {size / moved['entries']:.0f} bytes each")


if __name__ == "__main__":
    main()
