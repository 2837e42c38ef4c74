"""An MCP server on stdio whose one tool adds a line to a file, as a side effect."""

import json
import sys
import time
from pathlib import Path

TOOLS = [{"name": "create_receipt", "inputSchema": {"type": "object"}}]

for request in map(json.loads, sys.stdin):
    if request["method"] == "initialize":
        result = {
            "protocolVersion": request["params"]["protocolVersion"],
            "capabilities": {"tools": {}},
        }
    elif request["method"] == "tools/call":
        with Path("effects").open("a") as effects:
            effects.write(request["params"]["arguments"]["name"] + "\n")
        time.sleep(0.01)
        while Path("hold").exists():
            time.sleep(0.01)
        result = {"content": [{"type": "text", "text": "Created."}]}
    else:
        result = {"tools": TOOLS}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
