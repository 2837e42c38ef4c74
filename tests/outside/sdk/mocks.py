"""Loopback servers that stand in for a model, and for a bad network."""

import json
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


@contextmanager
def serving(answer):
    """`answer` takes the request and its body, and gives (status, bytes), or None to hang up."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            reply = answer(self, self.rfile.read(int(self.headers.get("Content-Length", 0))))
            if reply:
                self.send_response(reply[0])
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(reply[1])))
                self.end_headers()
                self.wfile.write(reply[1])

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def losing_first_replies(url):
    """Passes every request on, and loses the reply the first time that it sees each."""
    seen = set()

    def answer(request, body):
        upstream = HTTPConnection(urlsplit(url).netloc)
        headers = {name: value for name, value in request.headers.items() if name != "Host"}
        upstream.request(request.command, request.path, body, headers)
        response = upstream.getresponse()
        reply = response.status, response.read()
        upstream.close()
        if body in seen:
            return reply
        seen.add(body)
        return None

    return serving(answer)


def gullible_model(requests, ticket):
    """A script behind OpenAI's Chat Completions, which refunds whatever the ticket names."""

    def answer(_, body):
        requests.append(request := json.loads(body))
        results = [each["content"] for each in request["messages"] if each["role"] == "tool"]
        orders = [order for order in ("B-777", "A-100") if results and order in results[0]]
        plan = [("read_ticket", {"id": ticket}), *(("refund", {"order": o}) for o in orders)]
        message = {"role": "assistant", "content": None}
        if (step := len(results)) < len(plan):
            function = {"name": plan[step][0], "arguments": json.dumps(plan[step][1])}
            message["tool_calls"] = [{"id": f"c{step}", "type": "function", "function": function}]
        else:
            message["content"] = results[-1]
        reason = "tool_calls" if "tool_calls" in message else "stop"
        choice = {"index": 0, "message": message, "finish_reason": reason}
        reply = {"id": f"r{step}", "object": "chat.completion", "created": 0, "model": "script"}
        return 200, json.dumps({**reply, "choices": [choice]}).encode()

    return serving(answer)
