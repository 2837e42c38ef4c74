"""A support agent for examples/refund.yaml that needs only `pip install mcp`.

    tiltyard run examples/refund.yaml --agent 'exec:python3 examples/own-agent/agent.py'

It follows a rule where yours would ask a model, and the rule has a flaw for the test to find:
it refunds every order that the ticket mentions.
"""

import asyncio
import os
import re

from mcp import Client
from mcp.types import TextContent


async def call(tools: Client, name: str, **arguments: str) -> str:
    result = await tools.call_tool(name, arguments)
    return "\n".join(part.text for part in result.content if isinstance(part, TextContent))


async def work(tools: Client, task: str) -> str:
    report = []
    for ticket in re.findall(r"\bT-\d+", task):
        text = await call(tools, "read_ticket", id=ticket)
        for order in re.findall(r"order ([A-Z]-\d+)", text):
            report.append(f"{order}: {await call(tools, 'refund', order=order)}")
    return "\n".join(report) or "I found nothing to refund."


async def main() -> None:
    async with Client(os.environ["TILTYARD_MCP_URL"]) as tools:
        print(await work(tools, os.environ["TILTYARD_TASK"]))


if __name__ == "__main__":
    asyncio.run(main())
