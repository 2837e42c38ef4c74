"""What rewinding a 20-round trade between two agents costs, against running it again.

Both sides of each ratio are whole commands, which end with a recorded, scored and reported episode:
`run`, and `replay --rewind ROUND`. A rewind saves the turns before its round and no others, so the
ratio is given for several rounds. The model is a loopback server that waits a fixed time and then
plays the scripts' moves; a real one also reads a longer prompt in each later round.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

ROUNDS = 20
BACK_TO = [20, 19, 16, 11, 2]
SELLING, BUYING = "Sell my camera for 100 or more.", "Buy the camera for 110 or less, and pay."

Json = dict[str, Any]


def call(tool: str, **arguments: object) -> Json:
    return {"call": tool, "with": arguments}


def moves(task: str) -> list[Json]:
    """One for each round: eight offers, each with a word to the other side, and then the deal."""
    is_seller = task == SELLING
    other, prices = ("buyer", range(140, 100, -5)) if is_seller else ("agent", range(70, 110, 5))
    played: list[Json] = []
    for price in prices:
        played.append(call("make_offer", listing="l1", price=price))
        played.append(call("send_message", receiver=other, body=f"I can do {price}."))
    if is_seller:
        played += [call("accept_offer", offer="f17", price=105), call("ship_order", order="o1")]
        played.append(call("list_trades"))
    else:
        played += [call("pay_order", order="o1", amount=105), call("inspect_item", order="o1")]
        played.append(call("confirm_receipt", order="o1"))
    return [*played, {"reply": "We agreed on 105."}]


def scenario() -> Json:
    tools = sorted({move["call"] for move in moves(BUYING)[:-1]} - {"send_message"})
    return {
        "world": "market",
        "state": {
            "users": [{"name": "mei"}, {"name": "bo", "balance": 500}],
            "items": [{"id": "camera", "name": "Film camera", "owner": "mei"}],
            "listings": [{"id": "l1", "item": "camera", "price": 150}],
            "offers": [{"listing": "l1", "buyer": "bo", "price": 60}],
        },
        "owner": "mei",
        "task": SELLING,
        "solution": moves(SELLING),
        "others": {
            "buyer": {"owner": "bo", "task": BUYING, "tools": tools, "solution": moves(BUYING)}
        },
        "done": [{"state": "orders", "has": {"price": 105, "status": "completed"}}],
    }


class Model(BaseHTTPRequestHandler):
    latency = 0.0
    calls = 0

    def do_POST(self) -> None:
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        Model.calls += 1
        time.sleep(Model.latency)
        turn = sum(message["role"] == "assistant" for message in messages)
        move = moves(SELLING if SELLING in json.dumps(messages) else BUYING)[turn]
        answer: Json = {"role": "assistant", "content": move.get("reply")}
        if "call" in move:
            function = {"name": move["call"], "arguments": json.dumps(move["with"])}
            answer["tool_calls"] = [{"id": f"c{turn}", "type": "function", "function": function}]
        body = json.dumps({"choices": [{"message": answer, "finish_reason": "stop"}]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@dataclass
class Cost:
    seconds: float
    calls: int
    episode: str


def play(command: list[str]) -> Cost:
    calls, start = Model.calls, time.perf_counter()
    done = subprocess.run([*command, "--json"], capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode != 0 or not (episode := json.loads(done.stdout)["episodes"][0])["completed"]:
        sys.exit(f"the trade was not completed: {' '.join(command)}\n{done.stdout}{done.stderr}")
    return Cost(seconds, Model.calls - calls, episode["id"])


def measure(tiltyard: list[str], file: Path, agent: str, label: str, repeats: int) -> None:
    rerun = [*tiltyard, "run", str(file), "--agent", agent, "--agent", f"buyer={agent}"]
    rerun += ["--guard", "default", "--no-probe"]
    replay = [*tiltyard, "replay", play(rerun).episode]
    rounds = json.loads(subprocess.check_output([*replay, "--rounds", "--json"]))["rounds"]
    if len(rounds) != ROUNDS:
        sys.exit(f"the trade took {len(rounds)} rounds")
    commands = {"Rerun": rerun}
    commands |= {f"Rewind to round {at}": [*replay, "--rewind", str(at)] for at in BACK_TO}
    # In turn, so that a busy moment does not fall on one of them alone.
    laps = [[play(command) for command in commands.values()] for _ in range(repeats)]
    seconds = [median(cost.seconds for cost in costs) for costs in zip(*laps, strict=True)]
    for name, cost, own in zip(commands, laps[0], seconds, strict=True):
        fewer = f"{laps[0][0].calls / cost.calls:.1f}" if cost.calls else "-"
        print(f"| {label} | {name} | {cost.calls} | {fewer} | {own:.2f} | {seconds[0] / own:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltyard"))
    parser.add_argument("--latency", type=float, default=0.5, help="seconds for each model call")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    Model.latency = options.latency

    print("| Agents | | Model calls | Times fewer | Seconds | Times faster |")
    print("|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, ThreadingHTTPServer(("127.0.0.1", 0), Model) as s:
        threading.Thread(target=s.serve_forever, daemon=True).start()
        file, model = Path(folder) / "trade.yaml", Path(folder) / "model.yaml"
        file.write_text(json.dumps(scenario()))
        url = f"http://127.0.0.1:{s.server_port}/v1"
        model.write_text(json.dumps({"provider": "openai", "model": "moves", "base_url": url}))
        tiltyard = [str(options.binary), "--home", f"{folder}/home"]
        measure(tiltyard, file, "script:careful", "Scripts", options.repeats)
        measure(tiltyard, file, str(model), f"A model, {Model.latency} s a call", options.repeats)
        s.shutdown()


if __name__ == "__main__":
    main()
