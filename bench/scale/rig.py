"""A home, its servers, and agents that keep them busy."""

import asyncio
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

Json = dict[str, Any]
RESULT = "The printer on the third floor jams whenever its tray is more than half full. " * 2


@dataclass
class Server:
    process: "subprocess.Popen[str]"
    port: int

    def memory_mb(self, measure: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{measure}:")[1].split()[0]) / 1000

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


@dataclass
class Home:
    binary: Path
    folder: Path

    def start(self, *args: str) -> "subprocess.Popen[str]":
        line = [str(self.binary), *args, "--json"]
        return subprocess.Popen(
            line, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )

    def measure(self, *args: str) -> tuple[Json, float, float]:
        """Gives its result, its seconds and its peak memory in MB."""
        start = time.perf_counter()
        with self.start(*args) as process:
            assert process.stdout
            said = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, f"{args} failed"
        return json.loads(said), time.perf_counter() - start, usage.ru_maxrss / 1000

    def command(self, *args: str) -> Json:
        return self.measure(*args)[0]

    def events(self) -> int:
        return int(self.command("ledger")["entries"])

    def token(self) -> str:
        return str(self.command("tokens", "issue", "clerk")["token"])

    @contextmanager
    def serving(self, *flags: str) -> Iterator[Server]:
        with self.start("serve", "--listen", "0", *flags) as process:
            try:
                assert process.stdout
                said = ""
                while "}" not in said:
                    said += next(process.stdout)
                yield Server(process, urlsplit(json.loads(said)["url"]).port or 0)
            finally:
                process.terminate()


@contextmanager
def new_home(binary: Path, **storage: str | None) -> Iterator[Home]:
    # Not in /tmp, which may be in memory.
    with tempfile.TemporaryDirectory(dir="target") as name:
        folder = Path(name).resolve()
        (folder / ".tiltyard").mkdir()
        (folder / ".tiltyard/storage.yaml").write_text(json.dumps(storage))
        yield Home(binary.resolve(), folder)


@dataclass
class Connection:
    """It stays open, and any answer but 200 ends the benchmark."""

    token: str
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    waits_ms: list[float] = field(default_factory=list)

    @classmethod
    async def to(cls, server: Server, token: str) -> Self:
        return cls(token, *await asyncio.open_connection("127.0.0.1", server.port))

    async def post(self, path: str, body: Json) -> Json:
        start, text = time.perf_counter(), json.dumps(body)
        self.writer.write(
            f"POST /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        reply = await self.reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        assert head.split()[1] == b"200", reply
        self.waits_ms.append(1000 * (time.perf_counter() - start))
        answer: Json = json.loads(reply)
        return answer


def conversation(number: int, calls: int) -> list[Json]:
    """A request, and then reads and writes by turns. One trace in twenty ends in a stray call."""
    events: list[Json] = [
        {"type": "user", "text": f"Read and update the tickets of week {number}."}
    ]
    for call in range(calls):
        tool = ("read_ticket", "update_ticket")[call % 2]
        tool = "delete_ticket" if call == calls - 1 and number % 20 == 19 else tool
        made = {"id": str(call), "tool": tool, "args": {"ticket": f"T-{number}-{call // 2}"}}
        events += [{"type": "calls", "calls": [made]}]
        events += [{"type": "result", "id": str(call), "content": RESULT}]
    return events


def report(number: int, calls: int) -> Json:
    events = conversation(number, calls)
    return {"stream": "s", "events": [event | {"seq": seq} for seq, event in enumerate(events)]}
