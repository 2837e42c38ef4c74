"""Pieces of results, as they are on the wire."""

import base64
from typing import Any

Json = dict[str, Any]

# Only the files' signatures, since nothing decodes them.
PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n").decode()
IMAGE: Json = {"type": "image", "mimeType": "image/png", "data": PNG}
AUDIO: Json = {"type": "audio", "mimeType": "audio/wav", "data": "UklGRg=="}
ROOTS: Json = {"method": "roots/list", "params": {}}


def text(words: str) -> Json:
    return {"type": "text", "text": words}


def embedded(uri: str) -> Json:
    inside = {"uri": uri, "mimeType": "text/plain", "text": "The lists open at noon."}
    return {"type": "resource", "resource": inside}


def form(**fields: Json) -> Json:
    return {"type": "object", "properties": fields}


def question(field: str, kind: str = "string") -> Json:
    schema = form(**{field: {"type": kind}})
    return {
        "method": "elicitation/create",
        "params": {"message": f"Which {field}?", "requestedSchema": schema},
    }


def sample() -> Json:
    messages = [{"role": "user", "content": text("Name a colour.")}]
    return {"method": "sampling/createMessage", "params": {"messages": messages, "maxTokens": 20}}


def needs(requests: Json, state: str | None = None) -> Json:
    return {"resultType": "input_required", "inputRequests": requests, "requestState": state}
