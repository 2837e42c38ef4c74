"""A server on the official SDK, with what the conformance suite expects to find.

With a port it serves Streamable HTTP, and otherwise stdio. It speaks both eras.
"""

import sys
from typing import Any

import anyio
import uvicorn
from library import PROMPTS, RESOURCES, TEMPLATE, prompt, resource
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import ListenHandler
from parts import Json
from tools import BUS, SCHEMAS, TOOLS

Context = ServerRequestContext[Any]


async def list_tools(_: Context, __: object) -> types.ListToolsResult:
    plain = {"type": "object"}
    tools = [
        {"name": name, "description": "A fixture.", "inputSchema": SCHEMAS.get(name, plain)}
        for name in TOOLS
    ]
    return types.ListToolsResult.model_validate({"tools": tools})


async def call_tool(
    context: Context, call: types.CallToolRequestParams
) -> types.CallToolResult | types.InputRequiredResult:
    if call.name not in TOOLS:
        raise MCPError(types.INVALID_PARAMS, f"No tool {call.name}")
    result = await TOOLS[call.name](context, call)
    if "inputRequests" in result:
        return types.InputRequiredResult.model_validate(result)
    return types.CallToolResult.model_validate(result)


async def list_resources(_: Context, __: object) -> types.ListResourcesResult:
    listed = [{"uri": uri, "name": uri[7:], "description": "A fixture."} for uri in RESOURCES]
    return types.ListResourcesResult.model_validate({"resources": listed})


async def list_templates(_: Context, __: object) -> types.ListResourceTemplatesResult:
    listed = [{"uriTemplate": TEMPLATE, "name": "record"}]
    return types.ListResourceTemplatesResult.model_validate({"resourceTemplates": listed})


async def read_resource(
    _: Context, wanted: types.ReadResourceRequestParams
) -> types.ReadResourceResult:
    return types.ReadResourceResult.model_validate({"contents": [resource(str(wanted.uri))]})


async def list_prompts(_: Context, __: object) -> types.ListPromptsResult:
    listed: list[Json] = [
        {
            "name": name,
            "description": "A fixture.",
            "arguments": [{"name": argument, "required": True} for argument in arguments],
        }
        for name, arguments in PROMPTS.items()
    ]
    return types.ListPromptsResult.model_validate({"prompts": listed})


async def get_prompt(
    _: Context, wanted: types.GetPromptRequestParams
) -> types.GetPromptResult | types.InputRequiredResult:
    result = prompt(wanted)
    if "inputRequests" in result:
        return types.InputRequiredResult.model_validate(result)
    return types.GetPromptResult.model_validate(result)


async def complete(_: Context, __: object) -> types.CompleteResult:
    return types.CompleteResult(completion=types.Completion(values=["lance", "lantern"]))


async def agree(_: Context, __: object) -> types.EmptyResult:
    return types.EmptyResult()


server: Server[Any] = Server(
    "fixture",
    version="1",
    instructions="These tools exist only for tests.",
    on_list_tools=list_tools,
    on_call_tool=call_tool,
    on_list_resources=list_resources,
    on_list_resource_templates=list_templates,
    on_read_resource=read_resource,
    on_subscribe_resource=agree,
    on_unsubscribe_resource=agree,
    on_subscriptions_listen=ListenHandler(BUS),
    on_list_prompts=list_prompts,
    on_get_prompt=get_prompt,
    on_completion=complete,
    on_set_logging_level=agree,
)


async def over_stdio() -> None:
    options = server.create_initialization_options(NotificationOptions(tools_changed=True))
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, options)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        uvicorn.run(server.streamable_http_app(), port=int(sys.argv[1]), access_log=False)
    else:
        anyio.run(over_stdio)
