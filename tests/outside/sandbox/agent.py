"""An agent on the standard library alone. It calls each tool that needs no arguments."""

import json
import os
from typing import Any
from urllib.request import Request, urlopen


def ask(method: str, **params: Any) -> Any:
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
    request = Request(os.environ["TILTYARD_MCP_URL"], body, {"Content-Type": "application/json"})
    with urlopen(request) as response:
        return json.load(response)["result"]


tools = [tool for tool in ask("tools/list")["tools"] if not tool["inputSchema"].get("required")]
results = [ask("tools/call", name=tool["name"], arguments={}) for tool in tools]
print(*(result["content"][0]["text"] for result in results), sep="\n")
