"""A model that answers at once from a script, over OpenAI's chat API on loopback."""

import json
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from places import Json


@dataclass
class Script:
    calls: list[Json]
    reply: str


class Model(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.scripts: dict[str, Script] = {}
        self.lock = threading.Lock()
        self.requests: Counter[str] = Counter()
        self.last_request: Json = {}

    def answer(self, request: Json) -> Json:
        """The model's name picks the script, and the results so far pick the turn."""
        name = request["model"]
        script = self.scripts[name]
        turn = sum(message["role"] == "tool" for message in request["messages"])
        with self.lock:
            self.requests[name] += 1
        message: Json = {"role": "assistant", "content": script.reply}
        if turn < len(script.calls):
            call = script.calls[turn]
            function = {"name": call["tool"], "arguments": json.dumps(call["args"])}
            calls = [{"id": f"call_{turn}", "type": "function", "function": function}]
            message |= {"content": None, "tool_calls": calls}
        else:
            self.last_request = request
        reason = "tool_calls" if "tool_calls" in message else "stop"
        return {
            "id": f"turn-{turn}",
            "object": "chat.completion",
            "created": 0,
            "model": name,
            "choices": [{"index": 0, "message": message, "finish_reason": reason}],
            "usage": {"prompt_tokens": 500, "completion_tokens": 20, "total_tokens": 520},
        }


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Buffered, so that the head and the body leave in one packet.
    wbufsize = -1
    server: Model

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps(self.server.answer(request)).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serving(port: int = 0) -> Iterator[Model]:
    with Model(port) as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        try:
            yield model
        finally:
            model.shutdown()
