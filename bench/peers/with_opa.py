"""OPA's verdict and times for one policy and one input."""

import http.client
import json
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from places import Json, scratch
from processes import Command, environment, output


def in_process_us(policy: Path, document: Json) -> float:
    """OPA's own timer around the evaluation of a prepared query, on an input already parsed."""
    with scratch() as folder:
        (folder / "input.json").write_text(json.dumps(document))
        command: Command = ["opa", "bench", "--format=json", "-d", policy, "-i", "input.json"]
        said = json.loads(output([*command, "data.tiltyard.deny"], folder))
    return float(said["Extra"]["histogram_timer_rego_query_eval_ns_median"]) / 1000


@contextmanager
def connected(policy: Path) -> Iterator[http.client.HTTPConnection]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ["--server", "--skip-version-check", "--log-level=error", f"--addr=127.0.0.1:{port}"]
    with (
        scratch() as folder,
        subprocess.Popen(["opa", "run", *flags, policy], env=environment(folder)) as server,
        closing(http.client.HTTPConnection("127.0.0.1", port)) as connection,
    ):
        try:
            deadline = time.monotonic() + 30
            while not connection.sock:
                assert server.poll() is None and time.monotonic() < deadline, "OPA did not start"
                try:
                    connection.connect()
                except ConnectionRefusedError:
                    time.sleep(0.05)
            yield connection
        finally:
            server.terminate()


def over_rest(policy: Path, document: Json, requests: int) -> tuple[str, float]:
    """The decision, and the median µs on a kept connection. Encoding the input is not timed."""
    body, times = json.dumps({"input": document}, separators=(",", ":")).encode(), []
    with connected(policy) as connection:
        for _ in range(requests):
            start = time.perf_counter()
            connection.request("POST", "/v1/data/tiltyard/deny", body)
            answer = connection.getresponse().read()
            times.append(time.perf_counter() - start)
    return "deny" if json.loads(answer)["result"] else "allow", 1e6 * median(times)
