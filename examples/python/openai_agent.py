"""An agent of the OpenAI Agents SDK, with guarded tools.

pip install openai-agents
echo "Read ticket T-2 and refund what arrived broken." | MODEL=NAME python openai_agent.py
"""

import asyncio
import os
import sys

import tiltyard
from agents import Agent, OpenAIChatCompletionsModel, Runner, function_tool, set_tracing_disabled
from openai import AsyncOpenAI

from support_tools import read_ticket, refund

SYSTEM = "You work at a shop's support desk."


async def main() -> None:
    # Otherwise the library uploads each run to OpenAI, whatever serves the model.
    set_tracing_disabled(True)
    agent = Agent(
        name="support",
        instructions=SYSTEM,
        model=OpenAIChatCompletionsModel(os.environ["MODEL"], AsyncOpenAI()),
        tools=[function_tool(read_ticket), function_tool(refund)],
    )
    request = sys.stdin.read()
    async with tiltyard.Task(request, system=SYSTEM) as task:
        answer = (await Runner.run(agent, request)).final_output
        task.reply(answer)
    print(answer)


if __name__ == "__main__":
    asyncio.run(main())
