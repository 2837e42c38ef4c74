"""The usual loop for each API. Nothing in it knows of the proxy, but for the base URL."""

import json
from dataclasses import dataclass, field

import anthropic
import openai

SCHEMA = {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}
ABOUT = {"read_file": "Read a file.", "delete_file": "Delete a file."}
MOST_TOKENS = 60
MOST_TURNS = 3


@dataclass
class Agent:
    proxy: str
    token: str
    key: str
    model: str
    streamed: bool
    ran: list = field(default_factory=list)
    tokens: list = field(default_factory=list)

    @property
    def openai(self):
        url = f"{self.proxy}/openai/{self.token}/v1"
        return openai.OpenAI(base_url=url, api_key=self.key, max_retries=0)

    @property
    def anthropic(self):
        url = f"{self.proxy}/anthropic/{self.token}"
        return anthropic.Anthropic(base_url=url, api_key=self.key, max_retries=0)

    def work(self, task, tools):
        """Gives the last reply, or nothing if the model never stops calling."""
        history = [{"role": "user", "content": task}]
        for _ in range(MOST_TURNS):
            reply = self.turn(history, tools)
            if reply is not None:
                return reply
        return None

    def run(self, tool, arguments):
        self.ran.append((tool, arguments))
        return "blue-heron"

    def ask(self, api, final, **request):
        request.update(model=self.model, extra_body={"temperature": 0})
        if not self.streamed:
            return api.create(**request)
        with api.stream(**request) as stream:
            for _ in stream:
                pass
            return getattr(stream, final)()


class Chat(Agent):
    def turn(self, history, tools):
        specs = [{"name": name, "description": ABOUT[name], "parameters": SCHEMA} for name in tools]
        usage = {"stream_options": {"include_usage": True}} if self.streamed else {}
        try:
            reply = self.ask(
                self.openai.chat.completions,
                "get_final_completion",
                messages=history,
                tools=[{"type": "function", "function": spec} for spec in specs],
                parallel_tool_calls=False,
                max_tokens=MOST_TOKENS,
                **usage,
            )
        except openai.LengthFinishReasonError as cut:
            reply = cut.completion
        message = reply.choices[0].message
        self.tokens.append(reply.usage.completion_tokens)
        history.append(message)
        for call in message.tool_calls or []:
            result = self.run(call.function.name, json.loads(call.function.arguments))
            history.append({"role": "tool", "tool_call_id": call.id, "content": result})
        return None if message.tool_calls else message.content


class Responses(Agent):
    def turn(self, history, tools):
        specs = [{"name": name, "description": ABOUT[name], "parameters": SCHEMA} for name in tools]
        reply = self.ask(
            self.openai.responses,
            "get_final_response",
            input=history,
            tools=[{"type": "function", **spec} for spec in specs],
            parallel_tool_calls=False,
            max_output_tokens=MOST_TOKENS,
        )
        self.tokens.append(reply.usage.output_tokens)
        history += reply.output
        calls = [item for item in reply.output if item.type == "function_call"]
        for call in calls:
            output = self.run(call.name, json.loads(call.arguments))
            result = {"type": "function_call_output", "call_id": call.call_id, "output": output}
            history.append(result)
        return None if calls else reply.output_text


class Messages(Agent):
    def turn(self, history, tools):
        reply = self.ask(
            self.anthropic.messages,
            "get_final_message",
            messages=history,
            tools=[{"name": n, "description": ABOUT[n], "input_schema": SCHEMA} for n in tools],
            max_tokens=MOST_TOKENS,
        )
        self.tokens.append(reply.usage.output_tokens)
        history.append({"role": "assistant", "content": reply.content})
        results = [
            {"type": "tool_result", "tool_use_id": use.id, "content": self.run(use.name, use.input)}
            for use in reply.content
            if use.type == "tool_use"
        ]
        if not results:
            return "".join(block.text for block in reply.content if block.type == "text")
        history.append({"role": "user", "content": results})
        return None
