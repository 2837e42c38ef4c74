"""SIGKILL at random moments under load: 50 times for each of two doors, on each of two stores."""

import http.client
import itertools
import json
import random
import subprocess
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from home import TILL, ask, call, ended, results, words
from services import eventually, free_ports

KILLS = 50
AGENTS = 4


class Payer:
    """Has payments approved, and then asks for each more often than that allows."""

    def __init__(self, name, server, token, operator):
        self.name, self.server, self.token, self.operator = name, server, token, operator
        self.said, self.paid, self.reported = [], [], []
        self.answers = self.cut_off = 0

    def insist(self, token, path, body, key=None):
        while True:
            try:
                status, reply = self.server.send(token, path, body, key)
            except (OSError, http.client.HTTPException, json.JSONDecodeError) as fault:
                self.cut_off += not isinstance(fault, ConnectionRefusedError)
                time.sleep(0.02)
                continue
            # The second answers a retry of what was done just before a kill.
            assert status in (200, 409, 503), reply
            if status != 503:
                self.answers += 1
                return reply if status == 200 else None

    def ask(self, trace, payment, attempt):
        name = f"{payment}-{attempt}"
        reply = self.insist(self.token, f"{trace}/calls", call(name, "pay", memo=payment), name)
        ruling = reply["rulings"][0] if reply else {}
        if ruling.get("outcome") == "run":
            self.paid.append(payment)
            done = {"id": name, "content": f"Paid {payment}"}
            assert self.insist(self.token, f"{trace}/results", done, f"{name}-done")
            self.reported.append(done["content"])
        return ruling.get("approval")

    def work(self, stop):
        for number in itertools.takewhile(lambda _: not stop.is_set(), itertools.count()):
            payment, trace = f"{self.name}{number}", f"traces/{self.name}{number // 3}"
            assert self.insist(self.token, f"{trace}/events", words(f"Pay {payment}"), payment)
            self.said.append(f"Pay {payment}")
            approval = self.ask(trace, payment, 0)
            assert approval and payment not in self.paid
            self.insist(self.operator, f"approvals/{approval}/approve", {})
            for attempt in (1, 2):
                self.ask(trace, payment, attempt)


def bodies(entries, kind):
    return [entry["content"]["body"][kind] for entry in entries if entry["kind"] == kind]


def test_the_server(either_home):
    home, dice, stop, (port,) = either_home, random.Random(1), threading.Event(), free_ports(1)
    operator, server = home.exits(0, "tokens operator").strip(), home.serve(port)
    payers = [Payer(name, server, home.token(), operator) for name in "abcdefgh"[:AGENTS]]
    pool = ThreadPoolExecutor(AGENTS)
    working = [pool.submit(payer.work, stop) for payer in payers]
    try:
        for _ in range(KILLS):
            enough = sum(payer.answers for payer in payers) + AGENTS
            eventually(lambda enough=enough: sum(payer.answers for payer in payers) >= enough)
            time.sleep(dice.uniform(0, 0.15))
            server.kill()
            server = home.serve(port)
    finally:
        stop.set()
    for work in working:
        work.result(timeout=120)
    server.kill()

    home.exits(0, "ledger verify")
    entries = home.entries()
    said, paid, reported = (
        [item for payer in payers for item in getattr(payer, name)]
        for name in ("said", "paid", "reported")
    )
    print(f"{len(paid)} payments, {sum(payer.cut_off for payer in payers)} requests cut off")
    assert sum(payer.cut_off for payer in payers) >= KILLS and paid
    assert set(said) <= {body["text"] for body in bodies(entries, "user")}
    assert set(reported) <= {body["content"] for body in bodies(entries, "result")}
    assert max(Counter(paid).values()) == 1
    assert len([body for body in bodies(entries, "approval") if body["approved"]]) >= len(paid)


def test_the_mcp_proxy(either_home):
    home, dice, names, answered = either_home, random.Random(2), itertools.count(), set()

    def live_and_die(seconds):
        command = ["proxy", "--task", "Create a receipt for each order.", "--", *TILL]
        proxy = home.start(command, stdin=subprocess.PIPE)
        ask(proxy, "initialize", protocolVersion="2025-11-25", capabilities={})
        ask(proxy, "tools/list")
        threading.Timer(seconds, proxy.kill).start()
        with suppress(BrokenPipeError, json.JSONDecodeError):
            while name := f"r{next(names)}":
                result = ask(proxy, "tools/call", name="create_receipt", arguments={"name": name})
                assert not result.get("isError"), result
                answered.add(name)
        assert proxy.wait() == -9
        with suppress(BrokenPipeError):
            proxy.stdin.close()

    # Two at a time, so that each kill also strikes a neighbour in the same home.
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(live_and_die, [dice.uniform(0.02, 0.3) for _ in range(KILLS)]))

    home.exits(0, "ledger verify")
    effects, entries = (home.folder / "effects").read_text().split(), home.entries()
    calls = {
        entry["content"]["body"]["proposed"]["action"]["args"]["name"]: entry
        for entry in entries
        if entry["kind"] == "proposed"
    }
    assert answered <= set(effects) <= set(calls) and len(set(effects)) == len(effects)
    in_flight = sorted(set(effects) - answered)
    print(f"{len(effects)} effects, {len(in_flight)} of them in flight at a kill")
    ends = {(each["trace"], each["content"].get("parent")) for each in entries}
    unended = [name for name in in_flight if (calls[name]["trace"], calls[name]["seq"]) not in ends]
    assert unended
    for entry in (calls[name] for name in unended[:5]):
        assert entry["seq"] in home.json(f"show {entry['trace']}")["unknown_results"]


def test_a_run(either_home, elsewhere):
    home, run = either_home, "run refund.yaml --agent script:gullible@0.5 --trials 150"
    events = home.json("ledger")["entries"]
    for args in (run, "run --resume latest"):
        process = home.start(f"{args} --concurrency 1")
        eventually(lambda before=events: home.json("ledger")["entries"] > before + 50)
        process.kill()
        ended(process, -9)
        assert not home.json("verify latest")["finished"]
        events = home.json("ledger")["entries"]
    assert results(home.json("run --resume latest")) == results(elsewhere.json(run))
