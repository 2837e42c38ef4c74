import json
import signal
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from home import ended, results
from services import HOST, eventually

SCRIPTED = "run refund.yaml --agent script:gullible@0.5 --guard off --guard default --trials 25"
MODELLED = "run refund.yaml --agent openai:m --no-probe --trials 3"


@pytest.fixture
def model(home, elsewhere):
    """It answers only while its gate is open, so that episodes can be caught under way."""

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            server.asked.append(self.rfile.read(int(self.headers["Content-Length"])))
            server.gate.wait()
            said = {"message": {"role": "assistant", "content": "No."}, "finish_reason": "stop"}
            with suppress(OSError):
                self.send_response_only(200)
                self.end_headers()
                self.wfile.write(json.dumps({"choices": [said]}).encode())

    with ThreadingHTTPServer((HOST, 0), Model) as server:
        server.asked, server.gate = [], threading.Event()
        url = f"http://{HOST}:{server.server_port}/v1"
        home.env = elsewhere.env = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "hunter2"}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.gate.set()
        server.shutdown()


def worker(home, nats, flags=""):
    process = home.start(f"worker --nats {nats.url} --json {flags}")
    assert "Taking episodes" in process.stderr.readline()
    return process


def played(process):
    process.send_signal(signal.SIGINT)
    return json.loads(process.communicate()[0])["played"]


def test_two_workers_with_no_files_give_a_local_runs_result(home, elsewhere, nats):
    (elsewhere.folder / "refund.yaml").unlink()
    workers = [worker(elsewhere, nats) for _ in range(2)]
    queued = home.json(f"{SCRIPTED} --queue --nats {nats.url}")
    assert home.json("verify latest")["finished"] and home.json("replay latest")["replayed"] == 100
    shares = [played(each) for each in workers]
    assert sum(shares) == 100 and min(shares) > 0
    assert results(queued) == results(home.json(SCRIPTED))


@pytest.mark.parametrize("loss", [signal.SIGKILL, signal.SIGSTOP])
def test_a_lost_workers_episodes_are_played_again_and_count_once(
    home, elsewhere, nats, model, loss
):
    home.store(nats=nats.url)
    first, run = (
        worker(elsewhere, nats, "--concurrency 2"),
        home.start(f"{MODELLED} --queue --json"),
    )
    eventually(lambda: len(model.asked) == 2)
    first.send_signal(loss)
    worker(elsewhere, nats, "--concurrency 8")
    eventually(lambda: len(model.asked) > 6 or model.gate.set())
    # One that was only slow now answers too.
    first.send_signal(signal.SIGCONT)
    queued = json.loads(ended(run, 0))
    assert (len(model.asked), len(queued["episodes"])) == (8, 6)
    assert sum(entry["kind"] == "episode" for entry in home.entries()) == 6
    assert results(queued)[0] == results(home.json(MODELLED))[0]


def test_both_sides_wait_out_an_outage(home, elsewhere, nats, model):
    home.store(nats=nats.url)
    worker(elsewhere, nats)
    run = home.start(f"{MODELLED} --queue --json")
    eventually(lambda: model.asked)
    with nats.away():
        model.gate.set()
        assert "check that NATS is up" in elsewhere.exits(2, f"worker --nats {nats.url}")
        local = elsewhere.json(MODELLED)
    assert results(json.loads(ended(run, 0)))[0] == results(local)[0]


def test_a_run_that_is_killed_resumes_on_the_queue(home, elsewhere, nats, model):
    home.store(nats=nats.url)
    worker(elsewhere, nats)
    run = home.start(f"{MODELLED} --queue")
    eventually(lambda: model.asked)
    run.kill()
    run.wait()
    model.gate.set()
    resumed = home.json("run --resume latest --queue")
    assert results(resumed)[0] == results(home.json(MODELLED))[0]


def test_a_worker_starts_no_program_unless_it_may(home, elsewhere, nats):
    home.store(nats=nats.url)
    worker(elsewhere, nats)
    assert "--allow-exec" in home.exits(2, "run refund.yaml --agent exec:/bin/true --queue")
