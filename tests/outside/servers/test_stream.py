"""Events for other systems, read back with the official NATS client and OTLP's own messages."""

import asyncio
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import nats as client
from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
from services import HOST, eventually


def published(nats):
    async def read():
        async with await client.connect(nats.url) as connection:
            streams = connection.jetstream()
            count = (await streams.stream_info("TILTYARD_EVENTS")).state.messages
            feed = await streams.subscribe("tiltyard.events.>", ordered_consumer=True)
            return [await feed.next_msg(timeout=60) for _ in range(count)]

    messages = asyncio.run(read())
    events = [json.loads(message.data) for message in messages]
    assert [each.subject for each in messages] == [f"tiltyard.events.{e['kind']}" for e in events]
    return events


def by_trace(events, content):
    """Each trace's events in the order of their first arrival."""
    traces = {}
    for event in events:
        if event["trace"] != "admin":
            first = (event["seq"], event["hash"], event[content])
            traces.setdefault(event["trace"], {}).setdefault(event["seq"], first)
    return {trace: list(firsts.values()) for trace, firsts in traces.items()}


def wait_until_sent(home):
    eventually(lambda: not any(home.json("ledger")["unsent"].values()))


def test_all_arrive_in_order_through_outages_and_kills(home, nats):
    home.store(nats=nats.url)
    token, server = home.token(), home.serve()
    assert server.note(token, "before") == 200
    wait_until_sent(home)
    with nats.away():
        assert server.note(token, "during") == 200
        server.says("events wait in the ledger")
        home.exits(0, "run refund.yaml --trials 100")
        assert home.json("ledger")["unsent"]["nats"] > 4000
        server.kill()
        assert "check that NATS is up" in home.exits(2, "stream --once")
    # Each side is killed while the backlog is on its way.
    for victim in ("server", "nats", "server"):
        behind, server = home.json("ledger")["unsent"]["nats"], home.serve()
        eventually(lambda behind=behind: home.json("ledger")["unsent"]["nats"] < max(behind, 1))
        if victim == "nats":
            with nats.away():
                assert server.note(token, "again") == 200
            wait_until_sent(home)
        server.kill()
    home.exits(0, "stream --once")
    assert by_trace(published(nats), "event") == by_trace(home.entries(), "content")


def test_of_two_replicas_one_sends_and_the_other_takes_over(home, nats, postgres):
    home.store(nats=nats.url, database=postgres.create())
    token, first = home.token(), home.serve()
    wait_until_sent(home)
    second = home.serve()
    assert "another process is sending" in home.exits(2, "stream --once")
    assert [each.note(token, text) for each, text in ((first, "one"), (second, "two"))] == [200] * 2
    first.kill()
    assert second.note(token, "three") == 200
    wait_until_sent(home)
    assert by_trace(published(nats), "event") == by_trace(home.entries(), "content")


def test_what_is_too_large_or_private_or_archived(home, nats):
    token, server = home.token(), home.serve()
    assert server.note(token, "Write to kim@yard.example") == 200
    assert server.note(token, "so " * 400_000) == 200
    server.kill()
    home.store(archive="cold")
    home.exits(0, "ledger archive --older-than 0s")
    assert "uthorization" in home.exits(
        2, f"stream --once --nats {nats.url.replace('yard', 'eve')}"
    )
    home.exits(0, f"stream --once --nats {nats.url}")
    small, large = [event["event"] for event in published(nats) if event["kind"] == "user"]
    assert large is None and "Write to" in str(small) and "kim@" not in str(small)


def test_otlp(home):
    logs, statuses = [], [503]

    class Collector(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            status = statuses.pop() if statuses else 200
            if (status, self.path, self.headers["Key"]) == (200, "/v1/logs", "a b"):
                (resource,) = ExportLogsServiceRequest.FromString(body).resource_logs
                logs.extend(resource.scope_logs[0].log_records)
            self.send_response(status)
            self.end_headers()

    def event(log):
        said = {
            each.key: each.value.string_value or each.value.int_value for each in log.attributes
        }
        names = {"trace": "tiltyard.trace", "seq": "tiltyard.seq", "hash": "log.record.uid"}
        return {ours: said[name] for ours, name in names.items()} | {
            "event": json.loads(log.body.string_value)
        }

    with HTTPServer((HOST, 0), Collector) as collector:
        threading.Thread(target=collector.serve_forever, daemon=True).start()
        home.store(otlp=f"http://{HOST}:{collector.server_port}")
        home.env = {"OTEL_EXPORTER_OTLP_HEADERS": "key=a%20b"}
        home.exits(0, "run refund.yaml")
        assert "it answered 503" in home.exits(2, "stream --once")
        assert home.json("stream --once")["sent"] == {"otlp": len(logs)}
        assert home.json("stream --once")["sent"] == {"otlp": 0}
        collector.shutdown()
    assert by_trace(map(event, logs), "event") == by_trace(home.entries(), "content")
