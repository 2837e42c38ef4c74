"""A LangChain agent, which runs on LangGraph, with guarded tools.

pip install langchain langchain-openai
echo "Read ticket T-2 and refund what arrived broken." | MODEL=NAME python langgraph_agent.py
"""

import os
import sys

import tiltyard
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI

from support_tools import read_ticket, refund

SYSTEM = "You work at a shop's support desk."


def main() -> None:
    model = ChatOpenAI(model=os.environ["MODEL"])
    agent = create_agent(model, [read_ticket, refund], system_prompt=SYSTEM)
    request = sys.stdin.read()
    with tiltyard.Task(request, system=SYSTEM) as task:
        state = agent.invoke({"messages": [{"role": "user", "content": request}]})
        answer = state["messages"][-1].text
        task.reply(answer)
    print(answer)


if __name__ == "__main__":
    main()
