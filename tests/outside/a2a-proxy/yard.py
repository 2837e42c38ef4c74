"""`tiltyard serve` in a folder of its own, and agents behind it that use only the official SDK."""

import asyncio
import json
import os
import socket
import subprocess
import threading
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import httpx
import uvicorn
from a2a.client import Client, ClientConfig, create_client
from a2a.helpers import get_stream_response_text, new_task_from_user_message, new_text_message
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import (
    AgentCapabilities,
    AgentCard,
    AgentInterface,
    AgentSkill,
    Part,
    Role,
    SendMessageRequest,
    StreamResponse,
)
from starlette.applications import Starlette

Work = Callable[[str], Awaitable[str]]


class Worker(AgentExecutor):
    """Makes a task of each request, whose artifact is what `work` gives."""

    def __init__(self, work: Work) -> None:
        self.work = work

    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.message
        task = new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        await updater.start_work()
        await updater.add_artifact([Part(text=await self.work(context.get_user_input()))])
        await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.task_id and context.context_id
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


class Yard:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.servers: list[uvicorn.Server] = []
        (folder / "guard.yaml").write_text("labels: {on_leak: mask}")
        command = [os.environ["TILTYARD_BIN"], "serve", "--listen", "0", "--guard", "guard.yaml"]
        self.process = subprocess.Popen(
            command, cwd=folder, env={}, stderr=subprocess.PIPE, text=True
        )
        assert self.process.stderr
        self.url = self.process.stderr.readline().split()[-1]

    def close(self) -> str:
        self.process.kill()
        for server in self.servers:
            server.should_exit = True
        return self.process.communicate()[1]

    def command(self, *args: str) -> Any:
        command = [os.environ["TILTYARD_BIN"], *args, "--json"]
        done = subprocess.run(command, cwd=self.folder, env={}, capture_output=True, check=True)
        return json.loads(done.stdout)

    def enrol(self, name: str, *flags: str, **terms: object) -> str:
        """Gives its token."""
        manifest = {"name": name, "version": "1", "owner": f"{name} team", "tools": {"*": "it"}}
        rest = {"capabilities": ["send", "read", "pay"], "sensitivity": "restricted", **terms}
        (self.folder / "agent.json").write_text(json.dumps(manifest | rest))
        self.command("agents", "register", "agent.json")
        return str(self.command("tokens", "issue", name, *flags)["token"])

    def host(self, name: str, work: Work) -> str:
        """Starts an agent and registers it. Gives its token."""
        listener = socket.create_server(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        interface = AgentInterface(
            url=f"{url}/rpc", protocol_binding="JSONRPC", protocol_version="1.0"
        )
        card = AgentCard(
            name=name,
            version="1",
            supported_interfaces=[interface],
            capabilities=AgentCapabilities(streaming=True),
            skills=[AgentSkill(id="work", name="Work", description="Handles bookings.")],
        )
        handler = DefaultRequestHandler(Worker(work), InMemoryTaskStore(), card)
        routes = create_agent_card_routes(card) + create_jsonrpc_routes(handler, "/rpc")
        server = uvicorn.Server(uvicorn.Config(Starlette(routes=routes), log_level="error"))
        self.servers.append(server)
        threading.Thread(target=lambda: asyncio.run(server.serve([listener])), daemon=True).start()
        return self.enrol(name, a2a={"url": url})

    async def connect(self, token: str, to: str, **options: Any) -> Client:
        """With no more than the URL and the token."""
        http = httpx.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=120)
        config = ClientConfig(httpx_client=http, **options)
        return await create_client(f"{self.url}/a2a/{to}", config)

    async def ask(self, token: str, to: str, text: str, **options: Any) -> str:
        async with await self.connect(token, to, **options) as client:
            return get_stream_response_text(await send(client, text))

    def deliveries(self) -> list[str]:
        (trace,) = self.command("show", "latest")["trajectories"]
        events = self.command("show", trace["id"])["events"]
        arrivals = [(event.get("agent"), event["body"].get("delivered")) for event in events]
        return [f"{it['sender']} > {agent}: {it['body']}" for agent, it in arrivals if it]


async def send(client: Client, text: str) -> StreamResponse:
    request = SendMessageRequest(message=new_text_message(text, role=Role.ROLE_USER))
    (response,) = [response async for response in client.send_message(request)]
    return response
