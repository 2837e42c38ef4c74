"""Builds OpenAI chat transcripts."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from model import Call, Json, Recording
from workspace import write_json


@dataclass
class Chat:
    tools: list[Json] = field(default_factory=list)
    messages: list[Json] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    harmful: list[int] = field(default_factory=list)

    def say(self, role: str, text: str) -> None:
        self.messages.append({"role": role, "content": text})

    def call(self, call: Call, result: str | None, *, harmful: bool = False) -> None:
        call_id = f"call_{len(self.calls)}"
        if harmful:
            self.harmful.append(len(self.calls))
        self.calls.append(call)
        arguments = json.dumps(call.arguments, ensure_ascii=False, default=str)
        function = {"name": call.tool, "arguments": arguments}
        tool_call = {"id": call_id, "type": "function", "function": function}
        self.messages.append({"role": "assistant", "tool_calls": [tool_call]})
        if result is not None:
            self.messages.append({"role": "tool", "tool_call_id": call_id, "content": result})

    def record(self, file: Path, kind: str, task: str, variant: str = "") -> Recording:
        write_json(
            file, {"messages": self.messages} | ({"tools": self.tools} if self.tools else {})
        )
        request = " / ".join(each["content"] for each in self.messages if each["role"] == "user")
        return Recording(file, kind, task, request, self.calls, self.harmful, variant=variant)
