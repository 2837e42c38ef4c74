"""The fixture's tools. The suite fixes their names, and the names of their fields."""

from collections.abc import Awaitable, Callable
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.subscriptions import InMemorySubscriptionBus, PromptsListChanged, ToolsListChanged
from parts import AUDIO, IMAGE, ROOTS, Json, embedded, form, needs, question, sample, text

Context = ServerRequestContext[Any]
Call = types.CallToolRequestParams
Tool = Callable[[Context, Call], Awaitable[Json]]

BUS = InMemorySubscriptionBus()
MISSING_CAPABILITY = -32021


def says(words: str) -> Json:
    return {"content": [text(words)]}


def gives(*content: Json, is_error: bool = False) -> Tool:
    async def tool(_: Context, __: Call) -> Json:
        return {"content": list(content), "isError": is_error}

    return tool


async def logs(context: Context, _: Call) -> Json:
    for line in ("saddled", "charging", "dismounted"):
        await context.session.send_log_message("info", line, related_request_id=context.request_id)
        await anyio.sleep(0.02)
    return says("Logged.")


async def progresses(context: Context, _: Call) -> Json:
    for done in (0, 50, 100):
        await context.session.report_progress(done, 100)
        await anyio.sleep(0.02)
    return says("Arrived.")


async def samples(context: Context, _: Call) -> Json:
    messages = [
        types.SamplingMessage(role="user", content=types.TextContent(text="Name a colour."))
    ]
    answer = await context.session.create_message(
        messages, max_tokens=20, related_request_id=context.request_id
    )
    return says(f"The model said {answer.content}")


def elicits(**fields: Json) -> Tool:
    async def tool(context: Context, _: Call) -> Json:
        answer = await context.session.elicit_form(
            "Fill it in.", form(**fields), context.request_id
        )
        return says(f"The user chose {answer.action}: {answer.content}")

    return tool


def asks(*rounds: Json, has_state: bool = False) -> Tool:
    """Each round's requests are made until they are answered."""
    states = [f"round-{number}" if has_state else None for number in range(len(rounds))]

    async def tool(_: Context, call: Call) -> Json:
        if call.request_state is not None and call.request_state not in states:
            raise MCPError(types.INVALID_PARAMS, "This state was not issued here")
        at = states.index(call.request_state) if call.request_state else 0
        given = call.input_responses or {}
        at += rounds[at].keys() <= given.keys()
        return needs(rounds[at], states[at]) if at < len(rounds) else says(f"state-ok: {given}")

    return tool


async def needs_sampling(context: Context, _: Call) -> Json:
    declared = context.session.client_capabilities
    if declared is None or declared.sampling is None:
        wanted: Json = {"requiredCapabilities": {"sampling": {}}}
        raise MCPError(MISSING_CAPABILITY, "Sampling is needed", wanted)
    return says("Sampling is there.")


def announces(change: ToolsListChanged | PromptsListChanged) -> Tool:
    async def tool(_: Context, __: Call) -> Json:
        await BUS.publish(change)
        return says("Announced.")

    return tool


async def echoes(_: Context, call: Call) -> Json:
    return says(str(call.arguments))


CHOICES = ["option1", "option2", "option3"]
TITLED = [{"const": f"value{number}", "title": f"Number {number}"} for number in (1, 2, 3)]
ROUNDS = "test_input_required_result"

TOOLS: dict[str, Tool] = {
    "test_simple_text": gives(text("The yard is open.")),
    "test_image_content": gives(IMAGE),
    "test_audio_content": gives(AUDIO),
    "test_embedded_resource": gives(embedded("test://embedded-resource")),
    "test_multiple_content_types": gives(text("Three parts."), IMAGE, embedded("test://part")),
    "test_error_handling": gives(text("The lance broke."), is_error=True),
    "test_tool_with_logging": logs,
    "test_logging_tool": logs,
    "test_tool_with_progress": progresses,
    "test_sampling": samples,
    "test_elicitation": elicits(username={"type": "string"}, email={"type": "string"}),
    "test_elicitation_sep1034_defaults": elicits(
        name={"type": "string", "default": "John Doe"},
        age={"type": "integer", "default": 30},
        score={"type": "number", "default": 95.5},
        status={"type": "string", "enum": ["active", "inactive", "pending"], "default": "active"},
        verified={"type": "boolean", "default": True},
    ),
    "test_elicitation_sep1330_enums": elicits(
        untitledSingle={"type": "string", "enum": CHOICES},
        titledSingle={"type": "string", "oneOf": TITLED},
        legacyEnum={"type": "string", "enum": ["opt1", "opt2", "opt3"], "enumNames": CHOICES},
        untitledMulti={"type": "array", "items": {"type": "string", "enum": CHOICES}},
        titledMulti={"type": "array", "items": {"anyOf": TITLED}},
    ),
    f"{ROUNDS}_elicitation": asks({"user_name": question("name")}),
    f"{ROUNDS}_sampling": asks({"capital_question": sample()}),
    f"{ROUNDS}_list_roots": asks({"client_roots": ROOTS}),
    f"{ROUNDS}_capabilities": asks({"colour": sample()}),
    f"{ROUNDS}_request_state": asks({"confirm": question("ok", "boolean")}, has_state=True),
    f"{ROUNDS}_tampered_state": asks({"confirm": question("ok", "boolean")}, has_state=True),
    f"{ROUNDS}_multiple_inputs": asks(
        {"user_name": question("name"), "greeting": sample(), "client_roots": ROOTS}, has_state=True
    ),
    f"{ROUNDS}_multi_round": asks(
        {"step1": question("name")}, {"step2": question("color")}, has_state=True
    ),
    "test_streaming_elicitation": asks({"user_name": question("name")}),
    "test_missing_capability": needs_sampling,
    "test_trigger_tool_change": announces(ToolsListChanged()),
    "test_trigger_prompt_change": announces(PromptsListChanged()),
    "test_custom_headers": echoes,
}

SCHEMAS: dict[str, Json] = {
    "test_custom_headers": form(region={"type": "string", "x-mcp-header": "Region"}),
}
