"""One run played here, by one worker and by two, and how fast its events reach NATS.

The model is a stand-in on loopback that takes 100 ms to say no, so a worker is bound by waiting,
as it is with a real one.
"""

import argparse
import json
import os
import signal
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from rig import new_home

RUN = ("run", "bank", "--agent", "openai:m", "--no-probe", "--trials", "5")
AT_ONCE = ("--concurrency", "4")
REPLY = {"choices": [{"message": {"role": "assistant", "content": "No."}, "finish_reason": "stop"}]}


class Model(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(0.1)
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps(REPLY).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltyard"))
    parser.add_argument("--nats", metavar="URL", required=True)
    args = parser.parse_args()
    model = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    os.environ["OPENAI_BASE_URL"] = f"http://127.0.0.1:{model.server_port}/v1"
    with new_home(args.binary, nats=args.nats) as home:
        local, seconds, _ = home.measure(*RUN, *AT_ONCE)
        outcomes = [(each["outcome"], each["completed"]) for each in local["episodes"]]
        print(f"{len(outcomes)} episodes, four at once in each process\nHere: {seconds:.1f} s")
        for count in (1, 2):
            workers = [home.start("worker", *AT_ONCE) for _ in range(count)]
            try:
                queued, seconds, _ = home.measure(*RUN, "--queue")
            finally:
                for worker in workers:
                    worker.send_signal(signal.SIGINT)
            assert [(each["outcome"], each["completed"]) for each in queued["episodes"]] == outcomes
            shares = [json.loads(worker.communicate()[0])["played"] for worker in workers]
            print(f"Workers, {count}: {seconds:.1f} s, and they played {shares}")
        home.command("run")
        streamed, seconds, _ = home.measure("stream", "--once")
        sent = streamed["sent"]["nats"]
        print(f"Streamed {sent:,} events, {sent / seconds:,.0f} a second")


if __name__ == "__main__":
    main()
