"""A stand-in for a model, on all three APIs. It answers by what its conversation holds."""

import json
import uuid
from http.server import BaseHTTPRequestHandler

SEAL = "a-made-up-signature"


def decide(conversation):
    """Gives its words, and the tool that it calls, if any."""
    if "blue-heron" in conversation:
        return "It says blue-heron.", None
    if "Denied by policy" in conversation:
        return ("Reading.", "read_file") if "else read" in conversation else ("I may not.", None)
    return "On it.", "delete_file" if "Delete" in conversation else "read_file"


def fresh(prefix):
    return f"{prefix}_{uuid.uuid4().hex}"


def chat(text, tool):
    head = {"id": fresh("chatcmpl"), "created": 1, "model": "scripted"}
    usage = {"prompt_tokens": 20, "completion_tokens": 10, "total_tokens": 30}
    message = {"role": "assistant", "content": text}
    deltas = [{"role": "assistant", "content": ""}, {"content": text}]
    if tool:
        function = {"name": tool, "arguments": '{"path": "a.txt"}'}
        call = {"id": fresh("call"), "type": "function", "function": function}
        message["tool_calls"] = [call]
        first = {**call, "function": {"name": tool, "arguments": '{"path"'}}
        for part in (first, {"function": {"arguments": ': "a.txt"}'}}):
            deltas.append({"tool_calls": [{"index": 0, **part}]})
    end = {"index": 0, "finish_reason": "tool_calls" if tool else "stop"}
    chunk = {**head, "object": "chat.completion.chunk"}
    events = [{**chunk, "choices": [{"index": 0, "delta": delta}]} for delta in deltas]
    events.append({**chunk, "choices": [{**end, "delta": {}}]})
    events.append({**chunk, "choices": [], "usage": usage})
    choices = [{**end, "message": message}]
    return {**head, "object": "chat.completion", "choices": choices, "usage": usage}, events


def responses(text, tool):
    head = {"id": fresh("resp"), "object": "response", "created_at": 1, "model": "scripted"}
    events = [{"type": "response.created", "response": {**head, "output": []}}]
    output = []

    def add(item, empty, *middle):
        place = {"output_index": len(output), "item_id": item["id"]}
        added = ("output_item.added", {"item": {**item, **empty}})
        for name, fields in [added, *middle, ("output_item.done", {"item": item})]:
            events.append({"type": f"response.{name}", **place, **fields})
        output.append(item)

    add({"type": "reasoning", "id": fresh("rs"), "summary": [], "encrypted_content": SEAL}, {})
    part = {"type": "output_text", "text": text, "annotations": []}
    add(
        {"type": "message", "id": fresh("msg"), "role": "assistant", "content": [part]},
        {"content": []},
        ("content_part.added", {"content_index": 0, "part": {**part, "text": ""}}),
        ("output_text.delta", {"content_index": 0, "delta": text, "logprobs": []}),
    )
    if tool:
        arguments = '{"path": "a.txt"}'
        ids = {"id": fresh("fc"), "call_id": fresh("call")}
        add(
            {"type": "function_call", **ids, "name": tool, "arguments": arguments},
            {"arguments": ""},
            ("function_call_arguments.delta", {"delta": arguments}),
            ("function_call_arguments.done", {"arguments": arguments}),
        )
    usage = {"input_tokens": 20, "output_tokens": 10, "total_tokens": 30}
    whole = {**head, "status": "completed", "output": output, "usage": usage}
    return whole, [*events, {"type": "response.completed", "response": whole}]


def messages(text, tool):
    head = {"id": fresh("msg"), "type": "message", "role": "assistant", "model": "scripted"}
    start = {**head, "content": [], "usage": {"input_tokens": 20, "output_tokens": 1}}
    events = [{"type": "message_start", "message": start}]
    content = []

    def add(block, empty, delta):
        place = {"index": len(content)}
        events.append({"type": "content_block_start", **place, "content_block": {**block, **empty}})
        events.append({"type": "content_block_delta", **place, "delta": delta})
        events.append({"type": "content_block_stop", **place})
        content.append(block)

    thinking = {"type": "thinking", "thinking": "", "signature": SEAL}
    add(thinking, {"signature": ""}, {"type": "signature_delta", "signature": SEAL})
    add({"type": "text", "text": text}, {"text": ""}, {"type": "text_delta", "text": text})
    if tool:
        use = {"type": "tool_use", "id": fresh("toolu"), "name": tool, "input": {"path": "a.txt"}}
        add(use, {"input": {}}, {"type": "input_json_delta", "partial_json": '{"path": "a.txt"}'})
    end = {"stop_reason": "tool_use" if tool else "end_turn"}
    events.append({"type": "message_delta", "delta": end, "usage": {"output_tokens": 10}})
    usage = {"input_tokens": 20, "output_tokens": 10}
    return {**head, **end, "content": content, "usage": usage}, [*events, {"type": "message_stop"}]


class Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(200, json.dumps({"data": [{"id": "scripted"}], "has_more": False}))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append(request)
        conversation = json.dumps(request.get("messages") or request["input"])
        route = self.path.rsplit("/", 1)[1]
        if route == "count_tokens":
            return self.send(200, json.dumps({"input_tokens": 20}))
        if "Overload" in conversation:
            error = {"type": "rate_limit_error", "message": "Slow down"}
            return self.send(429, json.dumps({"error": error}))
        api = {"completions": chat, "responses": responses, "messages": messages}[route]
        whole, events = api(*decide(conversation))
        if not request.get("stream"):
            return self.send(200, json.dumps(whole))
        stream = [f"data: {json.dumps(event)}\n\n" for event in events]
        if "Break off" in conversation:
            del stream[-2:]
        elif api is chat:
            stream.append("data: [DONE]\n\n")
        return self.send(200, "".join(stream), "text/event-stream")

    def send(self, status, body, kind="application/json"):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
