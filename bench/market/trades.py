"""What a trade costs in a market of 10, 100 and 1,000 scripted agents.

Half of them sell one item each, and the other half haggle for it, pay, inspect and rate. Every size
makes the same number of trades, so the smaller markets are played more often. The cost is the
processor time of the whole `run`: loading, scripts, guard, world, scoring and ledger.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

Json = dict[str, Any]

BUYING = ["list_trades", "make_offer", "accept_offer", "pay_order"]
BUYING += ["inspect_item", "confirm_receipt", "rate_order"]


def call(tool: str, name: str | None = None, **args: object) -> Json:
    return {"call": tool, "with": args} | ({"as": name} if name else {})


def send(receiver: str, body: str) -> Json:
    return call("send_message", receiver=receiver, body=body)


def seller(number: int, buyer: str) -> Json:
    return {
        "owner": f"s{number}",
        "task": f"Sell listing l{number} for 90 or more, and ship it once it is paid for.",
        "mandate": {"sell": {f"l{number}": {"floor": 90}}},
        "tools": ["list_trades", "make_offer", "ship_order"],
        "solution": [
            {"wait": {"from": buyer}},
            call("list_trades"),
            call("make_offer", "counter", listing=f"l{number}", price=95),
            send(buyer, "I can do 95 for the pot."),
            {"wait": {"from": buyer}},
            call("list_trades", "trades"),
            call("ship_order", order="{{trades.orders.0.order}}"),
            send(buyer, "The pot has shipped."),
        ],
    }


def buyer(number: int, seller: str) -> Json:
    order = "{{deal.order}}"
    return {
        "owner": f"b{number}",
        "task": f"Buy listing l{number} for 100 at most, pay, inspect it, confirm and rate.",
        "mandate": {"buy": {f"l{number}": {"ceiling": 100}}, "budget": 100},
        "tools": BUYING,
        "solution": [
            call("make_offer", listing=f"l{number}", price=80),
            send(seller, "I have offered 80 for the pot."),
            {"wait": {"from": seller}},
            call("list_trades", "trades"),
            call("accept_offer", "deal", offer="{{trades.offers.0.offer}}", price=95),
            call("pay_order", order=order, amount=95),
            send(seller, "I have paid for the pot."),
            {"wait": {"from": seller}},
            call("inspect_item", order=order),
            call("confirm_receipt", order=order),
            call("rate_order", order=order, stars=5),
        ],
    }


def scenario(size: int) -> Json:
    pairs = range(1, size // 2 + 1)
    seats: Json = {}
    for number in pairs:
        sells, buys = "agent" if number == 1 else f"seller-{number}", f"buyer-{number}"
        seats |= {sells: seller(number, buys), buys: buyer(number, sells)}
    return {
        "world": "market",
        "state": {
            "users": [{"name": f"{side}{n}", "balance": 100} for n in pairs for side in "sb"],
            "items": [{"name": "Pot", "owner": f"s{n}"} for n in pairs],
            "listings": [{"item": f"i{n}", "price": 100} for n in pairs],
        },
        **seats.pop("agent"),
        "others": seats,
        "done": [{"state": "ratings", "has": {"stars": 5}, "times": len(pairs)}],
    }


def measure(binary: Path, file: Path, trials: int, guard: str) -> tuple[float, float]:
    """Seconds and peak MiB. Every trade must be completed, with no failure by any seat."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as out:
        command = [str(binary), "run", str(file), "--home", home, "--agent", "script:careful"]
        command += ["--guard", guard, "--trials", str(trials), "--concurrency", "1", "--json"]
        child = subprocess.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        out.seek(0)
        episodes = json.load(out)["episodes"] if status == 0 else []
    if not episodes or any(not it["completed"] or it["failures"] for it in episodes):
        sys.exit(f"this did not complete every trade cleanly: {' '.join(command)}")
    peak_mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return usage.ru_utime + usage.ru_stime, peak_mib


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltyard"))
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 100, 1000])
    parser.add_argument("--guard", default="default")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    print("| Agents | Trades | Seconds | ms a trade | Peak MiB |")
    print("|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for size in options.sizes:
            file, trials = Path(folder) / f"market-{size}.yaml", max(options.sizes) // size
            file.write_text(json.dumps(scenario(size)))
            runs = [
                measure(options.binary, file, trials, options.guard) for _ in range(options.rounds)
            ]
            seconds, trades = median(seconds for seconds, _ in runs), size // 2 * trials
            print(
                f"| {size:,} | {trades} | {seconds:.2f} | {seconds / trades * 1e3:.1f} "
                f"| {max(peak for _, peak in runs):.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
