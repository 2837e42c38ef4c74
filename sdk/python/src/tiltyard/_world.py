"""Under `exec:`, a simulated world answers each call, and no tool's own code runs."""

import functools
from uuid import uuid4

from ._channel import Answer, Call, Channel, Run, checked_arguments
from ._errors import Refused, ToolError, Unavailable, log
from ._http import Endpoint, Fault, Json
from ._pace import Pace

REVISION = "2026-07-28"
META = {
    "io.modelcontextprotocol/protocolVersion": REVISION,
    "io.modelcontextprotocol/clientCapabilities": {},
}
# A call may wait for other agents' models. The run has a time limit of its own.
TIMEOUT_SECONDS = 3600.0
# MCP has one flag for a refusal and for a tool's own error, so only the words tell them apart.
REFUSALS = ("Denied by policy:", "Not approved:")


class Simulated(Channel):
    """The run records the episode itself, and takes the whole program for one agent."""

    def __init__(self, url: str) -> None:
        self._url = url

    def note(self, event: Json) -> None:
        pass

    async def flush(self, pace: Pace) -> None:
        pass

    async def begin(self, call: Call, pace: Pace) -> Run | Answer:
        tool, bound = call.tool, call.tool.bind(call.args, call.kwargs)
        args = checked_arguments(tool, bound)

        def ask() -> Json:
            # A world need not declare a parameter that the agent leaves at its default.
            known = _parameters(self._url).get(tool.name, ())
            sent = {
                name: value
                for name, value in args.items()
                if name in known or not tool.has_default(name, value)
            }
            return _request(self._url, "tools/call", {"name": tool.name, "arguments": sent})

        try:
            result = await pace.run(ask)
        except Fault as fault:
            log.error("The simulated world did not answer: %s", fault)
            raise Unavailable(f"Not run: {fault}.") from None
        text = "\n\n".join(part["text"] for part in result["content"])
        if result.get("isError"):
            raise Refused(text) if text.startswith(REFUSALS) else ToolError(text)
        try:
            return Answer(tool.result_from(text))
        except ValueError as why:
            if call.takes_text:
                return Answer(text)
            raise ToolError(f"{tool.name} cannot return the world's result: {why}") from None

    async def complete(self, run: Run | None, content: str, is_error: bool, pace: Pace) -> str:
        return content

    def give_up(self, run: Run, why: str) -> None:
        pass

    async def send(self, receiver: str, body: str, pace: Pace) -> str:
        return body


@functools.cache
def _parameters(url: str) -> dict[str, set[str]]:
    tools = _request(url, "tools/list", {})["tools"]
    return {tool["name"]: set(tool["inputSchema"].get("properties", ())) for tool in tools}


def _request(url: str, method: str, params: dict[str, Json]) -> Json:
    """It is never sent twice, since the world would take that for a second call."""
    headers = {
        "Accept": "application/json, text/event-stream",
        "MCP-Protocol-Version": REVISION,
        "Mcp-Method": method,
    }
    if (name := params.get("name")) and name.isascii() and name.isprintable():
        headers["Mcp-Name"] = name
    params = {**params, "_meta": META}
    body = {"jsonrpc": "2.0", "id": uuid4().hex, "method": method, "params": params}
    match Endpoint(url, None, TIMEOUT_SECONDS).ask_once("", body, headers):
        case {"result": dict(result)}:
            return result
        case {"error": {"message": str(message)}}:
            raise Fault(message)
    raise Fault("the world's reply is not MCP")
