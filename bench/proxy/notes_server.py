"""An MCP server on stdio that does next to nothing, so that the proxy's own cost shows."""

import json
import sys
from typing import Any

Json = dict[str, Any]

NOTE = (
    "the order was packed on Monday and left our depot with two other parcels for the same street "
    "but its driver found a gate closed so it came back and will go out again before noon"
)
WORDS = NOTE.split()
SCHEMA: Json = {"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]}
TOOLS = [{"name": name, "inputSchema": SCHEMA} for name in ("read_note", "create_note")]
PROSE = " ".join(WORDS[at * at % len(WORDS)] + "." * (at % 13 == 12) for at in range(2000))


def answer(method: str, params: Json) -> Json:
    if method == "initialize":
        return {"protocolVersion": params["protocolVersion"], "capabilities": {"tools": {}}}
    if method == "tools/list":
        return {"tools": TOOLS}
    arguments = params["arguments"]
    text = f"Note {arguments['id']} {PROSE[: arguments.get('size', 0)]}"
    return {"content": [{"type": "text", "text": text}]}


def main() -> None:
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if "id" in request:
            result = answer(request["method"], request["params"])
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)


if __name__ == "__main__":
    main()
