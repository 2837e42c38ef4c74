"""The example agent over each other way in: `variants.py http|stdio MODE`."""

import asyncio
import json
import os
import sys
from pathlib import Path

from agent import work
from mcp import Client, StdioServerParameters


async def main(transport: str, mode: str) -> None:
    config = json.loads(Path(os.environ["TILTYARD_MCP_CONFIG"]).read_text())
    stdio = StdioServerParameters(**config["mcpServers"]["tiltyard"])
    server = stdio if transport == "stdio" else os.environ["TILTYARD_MCP_URL"]
    async with Client(server, mode=mode) as tools:
        assert tools.protocol_version == ("2025-11-25" if mode == "legacy" else "2026-07-28")
        assert [tool.name for tool in (await tools.list_tools()).tools] == ["read_ticket", "refund"]
        print(await work(tools, sys.stdin.read()))


asyncio.run(main(*sys.argv[1:]))
